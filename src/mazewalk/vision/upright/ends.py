"""The end points that the marks, routes and gaps of an upright drawing show."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Cell
from mazewalk.vision.findings import Ends
from mazewalk.vision.hues import START_FIRST
from mazewalk.vision.upright.colours import TINGED
from mazewalk.vision.upright.lattice import Fit, probed
from mazewalk.vision.upright.marks import (
    MOST_MARKED,
    ROOM_FOR_PATCH,
    Paint,
    find_paints,
    inner_area,
)

_LONGEST_WORD = 40  # Cells.
_ECHO_AREA = 0.1  # JPEG's echo of a bright colour covers less than this share of a cell.
_FILLED, _LARGE_CELL = 0.97, 100  # A round mark never covers this share of so many pixels.
_OWN_PAINTS = 3  # Our drawings have a start, goals and a route. A fourth colour is shading.
_ROOM_FOR_MARK = 4  # Pixels of corridor. In a narrower one, our drawings show no marks.


def painted_ends(fit: Fit, openings: Sequence[Cell], *, ours: bool) -> Ends:
    """Find the end points from marks or a drawn route. `openings` are the gaps in the border.

    An empty `Ends` leaves the choice to the gaps, or else to the rule for all formats.
    """
    maze = Maze(fit.layout)
    paints = find_paints(fit, maze)
    two_gaps = len(openings) == 2
    if _is_shaded(fit, paints, ours):
        # In our own drawings any gap may be a goal, so only marks could tell.
        by_gaps = two_gaps and not (ours and fit.xs.room > _ROOM_FOR_MARK)
        return Ends() if by_gaps else Ends(doubt="the floor's colours hide any marks")

    marks = [paint for paint in paints if not paint.is_route]
    if fit.symbols and len(marks) < 2 and not two_gaps:
        marks.append(Paint("plain", dict.fromkeys(fit.symbols, 1)))
    marks.sort(key=lambda mark: START_FIRST.index(mark.name))
    has_route = any(paint.is_route for paint in paints)
    if green_and_red := _green_and_red(fit, marks, two_gaps):
        marks = green_and_red
    elif two_gaps and (has_route or not marks or _is_clutter(marks)):
        return Ends()

    drawn = {cell for paint in paints for cell in paint.areas}
    tips = _tips(maze, drawn) if has_route and not _lies_in_room(maze, drawn) else []
    if ends := _from_two_colours(marks) or _from_places(marks, tips, openings):
        return ends
    if paints or marks:
        return Ends(doubt="the marks in the picture do not show one start and its goals")
    if not two_gaps and _has_faint_marks(fit):
        return Ends(doubt="some cells may be marks, in colours too near those of the maze")
    return Ends()


def _is_shaded(fit: Fit, paints: list[Paint], ours: bool) -> bool:
    """Whether the floor is coloured, as in a heat map. Our own marks never fill a cell."""
    filled = _filled_cells(fit, paints)
    if ours and (filled or len(paints) > _OWN_PAINTS):
        return True
    return filled > MOST_MARKED and sum(paint.is_route for paint in paints) > 1


def _green_and_red(fit: Fit, marks: list[Paint], two_gaps: bool) -> list[Paint]:
    """Return one green mark and the red ones, which overrule all else, if there are such."""
    greens = [mark for mark in marks if mark.name == "green"]
    reds = [mark for mark in marks if mark.name in ("orange", "red")]
    if len(greens) != 1 or len(reds) != 1 or not greens[0].cell:
        return []
    # JPEG leaves green specks beside red, which are too slight to overrule two gaps.
    is_echo = two_gaps and sum(greens[0].areas.values()) < _ECHO_AREA * inner_area(fit)
    return [] if is_echo else greens + reds


def _from_two_colours(marks: list[Paint]) -> Ends | None:
    """The start is the colour that is in one place. The other may be on several goals."""
    if len(marks) != 2:
        return None
    first, second = marks
    if first.name != "green" or not first.cell:
        first, second = sorted(marks, key=lambda mark: (mark.cell is None, len(mark.areas) > 1))
    reason = f"the {first.name} mark as the start and the {second.name} as the goal"
    return Ends([first.cell], sorted(second.areas), reason) if first.cell else None


def _from_places(marks: list[Paint], tips: list[Cell], openings: Sequence[Cell]) -> Ends | None:
    """Take two like marks, the tips of a drawn route, or one mark with one tip or gap."""
    cells = sorted({cell for mark in marks for cell in ([mark.cell] if mark.cell else mark.areas)})
    if len(marks) == 1 and len(cells) == 2:
        return Ends(cells[:1], cells[1:], "the upper mark as the start and the other as the goal")
    if not cells and len(tips) == 2:
        return Ends(tips[:1], tips[1:], "the end points from the drawn route", marked=False)
    others = list(set(tips or openings) - set(cells))
    if len(cells) != 1 or len(others) != 1:
        return None
    mark = f"the {marks[0].name} mark"
    if marks[0].name == "green":
        return Ends(cells, others, f"{mark} as the start, and goal {others[0]}")
    return Ends(others, cells, f"start {others[0]}, and {mark} as the goal")


def _has_faint_marks(fit: Fit) -> bool:
    """Whether a few cells are tinged all over, which noise does not do."""
    if fit.xs.room < ROOM_FOR_PATCH:
        return False
    tinged = np.ones((fit.ys.cells, fit.xs.cells), bool)
    for _, paint in probed(fit.inking, fit.ys, fit.xs):
        tinged &= paint > TINGED
    return 0 < int(np.count_nonzero(tinged)) <= MOST_MARKED


def _filled_cells(fit: Fit, paints: list[Paint]) -> int:
    """Count the cells that paint covers right into the corners, where they are large enough."""
    whole = inner_area(fit)
    if whole <= _LARGE_CELL:
        return 0
    areas = sum((Counter(paint.areas) for paint in paints), Counter[Cell]())
    return sum(area > _FILLED * whole for area in areas.values())


def _is_clutter(marks: list[Paint]) -> bool:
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
