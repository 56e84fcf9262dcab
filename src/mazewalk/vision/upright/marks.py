"""Finding the coloured marks and drawn routes on the floor of an upright drawing."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Cell
from mazewalk.vision.arrays import Integers
from mazewalk.vision.findings import NoMazeError
from mazewalk.vision.hues import hue_name
from mazewalk.vision.upright.lattice import Axis, Fit, MismatchError, pixels_at

_SAME_TINT = 0.93  # The cosine of about 20 degrees.
# These bound the time: pixels from a cell's centre to its side, colours, painted pixels and cells.
_MOST_OFFSETS, _MOST_TINTS, _MOST_PIXELS, _MOST_CELLS = 24, 8, 16_000_000, 300_000
_CLEAR_PAINT = 1.15  # Just over what is paint at all, to leave out its faded edge.
_LEAST_AREA = 4  # Pixels of paint in a cell, or an eighth of a small cell. Fewer are noise.
_USUAL_AREA = 0.25  # Of a paint's median area. A cell with less has only its spill.
_CORE = 0.5  # Of a paint's full strength: its true edge.
_ECHO_SHARE, _ECHO_PAINT = 0.4, 1.8  # JPEG's echo of a bright colour is under both of these.
_BLEND_AREA = 6  # Where two paints meet, their blend has this many times fewer pixels.
MOST_MARKED = 4  # Cells. A mark may spill over so many, and more are shading or a route.
ROOM_FOR_PATCH = 6  # Pixels of corridor that show a patch of 3x3.
_MOST_STEPS = 400  # These are enough to tell a route from marks.
_DOTTED = 1.6  # Dots in a line have two neighbours each, less the ends and a few that are missed.


class Paint(NamedTuple):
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


def inner_area(fit: Fit) -> float:
    """Return how many pixels of each cell are looked at."""
    return len(_inner_pixels(fit.ys)[0]) * len(_inner_pixels(fit.xs)[0]) / fit.layout.grid.count


def find_paints(fit: Fit, maze: Maze) -> list[Paint]:
    """Return the colours on the floor, the commonest first, but not their blends."""
    paints: list[Paint] = []
    heaviest: dict[Cell, int] = {}
    for name, codes, areas in sorted(_tints(fit), key=lambda tint: -sum(tint[2].values())):
        own = {
            cell: area for cell, area in areas.items() if _BLEND_AREA * area > heaviest.get(cell, 0)
        }
        if own:
            paints.append(_classified(fit, maze, Paint(name, own), codes))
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


def _classified(fit: Fit, maze: Maze, paint: Paint, codes: Integers) -> Paint:
    """Tell a route, which runs from cell to cell, from marks."""
    areas = paint.areas
    ys, xs = fit.ys.centres, fit.xs.centres

    def is_between(one: Cell, other: Cell) -> bool:
        y, x = int((ys[one[0]] + ys[other[0]]) / 2), int((xs[one[1]] + xs[other[1]]) / 2)
        near = int(fit.xs.room >= ROOM_FOR_PATCH)
        patch = fit.inking.raster.codes[y - near : y + near + 1, x - near : x + near + 1]
        return bool(np.isin(patch, codes).any())

    steps = [(cell, to) for cell in areas for to in maze.neighbors(cell) if to in areas]
    joined = any(is_between(*step) for step in steps[:_MOST_STEPS])
    if joined and not any(is_between(cell, cell) for cell in list(areas)[:_MOST_STEPS]):
        raise NoMazeError("there are symbols between its cells, such as one-way arrows")
    # A round mark spills over two or four cells. Three in a corner are a short route.
    if joined and np.ptp(list(areas), axis=0).max() <= 1 and len(areas) != 3:
        covered = {cell: area for cell, area in areas.items() if 2 * area > max(areas.values())}
        return Paint(paint.name, covered, is_patch=True)
    dotted = len(areas) > MOST_MARKED and len(steps) >= _DOTTED * (len(areas) - 1)
    return paint._replace(is_route=joined or dotted)
