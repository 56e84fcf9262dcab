"""Coloured marks and drawn routes, and the end points that they show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Cell
from mazewalk.vision.arrays import Integers
from mazewalk.vision.findings import Ends, NoMazeError
from mazewalk.vision.hues import START_FIRST, hue_name
from mazewalk.vision.upright.colours import TINGED
from mazewalk.vision.upright.lattice import Axis, Fit, MismatchError, pixels_at

_SAME_TINT = 0.93  # The cosine of about 20 degrees.
_MOST_OFFSETS = 24  # Pixels looked at from a cell's centre to its side. These four bound the time.
_MOST_TINTS = 8
_MOST_PIXELS = 16_000_000
_MOST_CELLS = 300_000
_LONGEST_WORD = 40  # Cells.
_CLEAR_PAINT = 1.15  # Just over what is paint at all, to leave out its faded edge.
_LEAST_AREA = 4  # Pixels of paint in a cell, or an eighth of a small cell. Fewer are noise.
_USUAL_AREA = 0.25  # Of a paint's median area. A cell with less has only its spill.
_CORE = 0.5  # Of a paint's full strength: its true edge.
_ECHO_SHARE, _ECHO_PAINT = 0.4, 1.8  # JPEG's echo of a bright colour is under both of these.
_ECHO_AREA = 0.1  # And it covers less than this share of a cell.
_BLEND_AREA = 6  # Where two paints meet, their blend has this many times fewer pixels.
_FILLED, _LARGE_CELL = 0.97, 100  # A round mark never covers this share of so many pixels.
_MOST_MARKED = 4  # Cells. A mark may spill over so many, and more are shading or a route.
_OWN_PAINTS = 3  # Our drawings have a start, goals and a route. A fourth colour is shading.
_ROOM_FOR_MARK, _ROOM_FOR_PATCH = 4, 6  # Pixels of corridor that show a mark, or a 3x3 patch.
_MOST_STEPS = 400  # These are enough to tell a route from marks.
_DOTTED = 1.6  # Dots in a line have two neighbours each, less the ends and a few that are missed.


class _Paint(NamedTuple):
    """One colour, the pixels that it has in each cell, and whether it is a route or marks."""

    name: str
    areas: dict[Cell, int]
    is_route: bool = False
    is_patch: bool = False  # One mark that spills over a few cells.

    @property
    def cell(self) -> Cell | None:
        """The one cell that it stands for as a start, unless it is in several places."""
        alone = self.is_patch or len(self.areas) == 1
        return max(self.areas, key=self.areas.__getitem__) if alone else None


def painted_ends(fit: Fit, openings: Sequence[Cell], *, ours: bool) -> Ends:
    """Find the end points from marks or a drawn route. `openings` are the gaps in the border."""
    maze = Maze(fit.layout)
    paints = _paints(fit, maze)
    filled = _filled_cells(fit, paints)
    # In our own drawings only shading fills a cell or adds a colour, and any gap may be a goal.
    if (ours and (filled or len(paints) > _OWN_PAINTS)) or (
        filled > _MOST_MARKED and sum(paint.is_route for paint in paints) > 1
    ):
        by_gaps = len(openings) == 2 and not (ours and fit.xs.room > _ROOM_FOR_MARK)
        return Ends() if by_gaps else Ends(doubt="the floor's colours hide any marks")
    marks = [paint for paint in paints if not paint.is_route]
    routes = [paint for paint in paints if paint.is_route]
    if fit.symbols and len(marks) < 2 and len(openings) != 2:
        marks.append(_Paint("plain", dict.fromkeys(fit.symbols, 1)))
    marks.sort(key=lambda mark: START_FIRST.index(mark.name))
    greens = [mark for mark in marks if mark.name == "green"]
    reds = [mark for mark in marks if mark.name in ("orange", "red")]
    if len(greens) == len(reds) == 1 and greens[0].cell and not _is_echo(fit, greens[0], openings):
        marks = greens + reds
    elif len(openings) == 2 and (routes or not marks or _is_clutter(marks)):
        return Ends()
    if len(marks) == 2:
        if marks[0].name != "green" or not marks[0].cell:
            marks.sort(key=lambda mark: (mark.cell is None, len(mark.areas) > 1))
        first, second = marks
        if first.cell:
            reason = f"the {first.name} mark as the start and the {second.name} as the goal"
            return Ends([first.cell], sorted(second.areas), reason)
    cells = sorted({cell for mark in marks for cell in ([mark.cell] if mark.cell else mark.areas)})
    if len(marks) == 1 and len(cells) == 2:
        return Ends(cells[:1], cells[1:], "the upper mark as the start and the other as the goal")
    drawn = {cell for paint in paints for cell in paint.areas}
    tips = _tips(maze, drawn) if routes and not _lies_in_room(maze, drawn) else []
    if not cells and len(tips) == 2:
        return Ends(tips[:1], tips[1:], "the end points from the drawn route", marked=False)
    if len(cells) == 1 and len(others := set(tips or openings) - set(cells)) == 1:
        mark = f"the {marks[0].name} mark"
        if greens:
            return Ends(cells, [*others], f"{mark} as the start, and goal {min(others)}")
        return Ends([*others], cells, f"start {min(others)}, and {mark} as the goal")
    if paints or marks:
        return Ends(doubt="the marks in the picture do not show one start and its goals")
    if len(openings) != 2 and _has_faint_marks(fit):
        return Ends(doubt="some cells may be marks, in colours too near those of the maze")
    return Ends()


def _has_faint_marks(fit: Fit) -> bool:
    """Whether a few cells are tinged all over, which noise does not do."""
    if fit.xs.room < _ROOM_FOR_PATCH:
        return False
    tinged = np.ones((fit.ys.cells, fit.xs.cells), bool)
    for rows in fit.ys.probes():
        for cols in fit.xs.probes():
            tinged &= fit.inking.sample(rows, cols)[1] > TINGED
    return 0 < int(np.count_nonzero(tinged)) <= _MOST_MARKED


def _inner_area(fit: Fit) -> float:
    """Return how many pixels of each cell are looked at."""
    return len(_inner_pixels(fit.ys)[0]) * len(_inner_pixels(fit.xs)[0]) / fit.layout.grid.count


def _is_echo(fit: Fit, mark: _Paint, openings: Sequence[Cell]) -> bool:
    """Whether a mark is too slight to overrule two gaps: JPEG leaves green specks beside red."""
    return len(openings) == 2 and sum(mark.areas.values()) < _ECHO_AREA * _inner_area(fit)


def _filled_cells(fit: Fit, paints: list[_Paint]) -> int:
    """Count the cells that paint covers right into the corners, where they are large enough."""
    whole = _inner_area(fit)
    if whole <= _LARGE_CELL:
        return 0
    areas = sum((Counter(paint.areas) for paint in paints), Counter[Cell]())
    return sum(area > _FILLED * whole for area in areas.values())


def _is_clutter(marks: list[_Paint]) -> bool:
    """Whether this is more than two marks would be, such as a broken route or decoration."""
    return sum(1 if mark.cell else len(mark.areas) for mark in marks) > 2


def _tips(maze: Maze, cells: set[Cell]) -> list[Cell]:
    return sorted(cell for cell in cells if len(cells.intersection(maze.neighbors(cell))) < 2)


def _lies_in_room(maze: Maze, cells: set[Cell]) -> bool:
    """Whether paint keeps to open floor, as a word does. A drawn route passes between walls."""

    def is_open(cell: Cell) -> bool:
        """Whether it is one of four cells that have no wall between them."""
        beyond = Counter(far for near in maze.neighbors(cell) for far in maze.neighbors(near))
        return any(ways > 1 for far, ways in beyond.items() if far != cell)

    return len(cells) <= _LONGEST_WORD and all(map(is_open, cells))


def _paints(fit: Fit, maze: Maze) -> list[_Paint]:
    paints: list[_Paint] = []
    heaviest: dict[Cell, int] = {}
    for name, codes, areas in sorted(_tints(fit), key=lambda tint: -sum(tint[2].values())):
        own = {
            cell: area for cell, area in areas.items() if _BLEND_AREA * area > heaviest.get(cell, 0)
        }
        if own:
            paints.append(_sorted_out(fit, maze, _Paint(name, own), codes))
            heaviest |= {cell: max(area, heaviest.get(cell, 0)) for cell, area in own.items()}
    return paints


def _tints(fit: Fit) -> Iterator[tuple[str, Integers, dict[Cell, int]]]:
    """Yield each paint's name, the codes of its blends, and its area in each cell."""
    inking, raster = fit.inking, fit.inking.raster
    painted = (inking.paint > _CLEAR_PAINT) & (raster.counts > 0)
    if not painted.any():
        return
    (ys, row_of), (xs, col_of) = _inner_pixels(fit.ys), _inner_pixels(fit.xs)
    codes = raster.at(ys, xs)
    found = painted[codes]
    if np.count_nonzero(found) > _MOST_PIXELS:
        raise MismatchError("its floor has too much colour to tell marks from it")
    down, across = np.nonzero(found)
    codes, cells = codes[down, across], row_of[down] * fit.xs.cells + col_of[across]
    weights = np.bincount(codes, minlength=len(painted)) * inking.paint**2
    least_area = min(_LEAST_AREA, max(1, found.size // fit.layout.grid.count // 8))
    strongest = 0.0
    for _ in range(_MOST_TINTS):
        if not weights.any():
            return
        chief = int(weights.argmax())
        alike = (inking.tint @ inking.tint[chief] > _SAME_TINT) & (weights > 0)
        weights[alike] = 0
        strongest = max(strongest, inking.paint[chief])
        if inking.paint[chief] < min(_ECHO_SHARE * strongest, _ECHO_PAINT):
            continue
        strong = alike & (inking.paint > _CORE * inking.paint[chief])
        numbers, areas = np.unique(cells[strong[codes]], return_counts=True)
        kept = areas >= max(least_area, _USUAL_AREA * np.median(areas))
        places = map(fit.layout.grid.cell, numbers[kept][:_MOST_CELLS].tolist())
        areas_of = dict(zip(places, areas[kept].tolist(), strict=False))
        yield hue_name(raster.rgb[chief]), np.flatnonzero(strong), areas_of


def _inner_pixels(axis: Axis) -> tuple[Integers, Integers]:
    """Return pixels that are well inside the cells, and the cell of each."""
    stride = max(1, int(axis.reach / _MOST_OFFSETS))
    offsets = np.arange(stride, axis.reach + 0.01, stride)
    offsets = np.concatenate([-offsets[::-1], [0], offsets])
    pixels = pixels_at(axis.centres[:, None] + offsets).ravel()
    return pixels, np.repeat(np.arange(axis.cells), len(offsets))


def _sorted_out(fit: Fit, maze: Maze, paint: _Paint, codes: Integers) -> _Paint:
    """Tell a route, which runs from cell to cell, from marks."""
    areas = paint.areas
    ys, xs = fit.ys.centres, fit.xs.centres

    def is_between(one: Cell, other: Cell) -> bool:
        y, x = int((ys[one[0]] + ys[other[0]]) / 2), int((xs[one[1]] + xs[other[1]]) / 2)
        near = int(fit.xs.room >= _ROOM_FOR_PATCH)
        patch = fit.inking.raster.codes[y - near : y + near + 1, x - near : x + near + 1]
        return bool(np.isin(patch, codes).any())

    steps = [(cell, to) for cell in areas for to in maze.neighbors(cell) if to in areas]
    joined = any(is_between(*step) for step in steps[:_MOST_STEPS])
    if joined and not any(is_between(cell, cell) for cell in list(areas)[:_MOST_STEPS]):
        raise NoMazeError("there are symbols between its cells, such as one-way arrows")
    if joined and np.ptp(list(areas), axis=0).max() <= 1 and len(areas) != 3:
        covered = {cell: area for cell, area in areas.items() if 2 * area > max(areas.values())}
        return _Paint(paint.name, covered, is_patch=True)
    dotted = len(areas) > _MOST_MARKED and len(steps) >= _DOTTED * (len(areas) - 1)
    return paint._replace(is_route=joined or dotted)
