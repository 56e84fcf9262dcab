"""Signs that 1 is the floor in a grid of 0 and 1, as it is in many exercises.

A maze's walls close its rim, and its floor is all joined and leads from the start to the goal.
Each sign is a way in which the 0s behave like walls, or the 1s like a floor.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from operator import and_
from typing import NamedTuple

from mazewalk.formats.text.tiles import (
    DOORS,
    SIDES,
    encloses,
    is_mostly,
    joined_to,
    places,
    rim_of,
    steps,
)
from mazewalk.shapes.shape import Cell

_BORDER = "the 0s form a border"
_CORRIDORS = "the 1s form corridors between the end points"
_ONLY_ONES_JOIN = "only the 1s join the end points"
_CORNERS_JOINED = "the corners are 1s, and the 1s join them"

_LEAST_RIM = 16  # A shorter rim is often open all round by chance.
_LEAST_UNMARKED_RIM = 24  # Without marks the rim is the only sign, so it must be longer.
_LEAST_UNMARKED_SIDE = 5
_NEARLY_ALL_OF_RIM = 4 / 5
_LEAST_FLOOR = 2 / 5  # Of the tiles inside a border.
_LEAST_STEPS = 4  # A shorter route over the 1s is no corridor.
_MOSTLY_JOINED = 2 / 3
_NEARLY_ALL_JOINED = 9 / 10
_TILES_A_BLOCK = 5  # Corridors have fewer squares of four 1s than one for so many 1s.
_MOST_FLOODED = 100_000
_ONLY_ONES = defaultdict(lambda: "0", {ord("1"): "1"})


class Sign(NamedTuple):
    """What suggests that 1 is the floor. A maze with 1 as wall seldom shows a strong sign."""

    cause: str
    strong: bool


def marked_sign(rows: list[str], start: Cell, goals: Sequence[Cell]) -> Sign | None:
    """Return the sign, if there is one, in a grid with marked end points."""
    rim = rim_of(rows)
    corners = set(product((0, len(rows) - 1), (0, len(rows[0]) - 1)))
    may_have_border = bool(rim) and corners.isdisjoint([start, *goals])
    if may_have_border and _zeros_enclose_a_floor(rows, rim):
        return Sign(_BORDER, strong=True)
    if may_have_border and _ones_form_border(rows):
        return None  # A border joins the walls, so a route over them says nothing.
    if not (_touch_a_one(rows, [start]) and _touch_a_one(rows, goals)):
        return None
    over_ones = steps(rows, "0", start, goals)
    if over_ones is None or over_ones < 2:
        return None
    # Where 1s cover most of the rim, they may be a border with many doors.
    walled = may_have_border and is_mostly("1", rim)
    if steps(rows, "1", start, goals) is None:
        return Sign(_ONLY_ONES_JOIN, _ones_are_a_floor(rows, start, goals, walled))
    return _corridor_sign(rows, start, over_ones, walled)


def _ones_are_a_floor(rows: list[str], start: Cell, goals: Sequence[Cell], walled: bool) -> bool:
    """Tell a floor of 1s from the walls of an ordinary maze that has no path."""
    if walled:
        marks = "".join(rows[row][col] for row, col in [start, *goals]).replace("0", "")
        return _are_mostly_ones(rows) and not encloses("1" + marks, rows)
    ones = sum(row.count("1") for row in rows)
    return ones >= _LEAST_STEPS and _share_joined(rows, "1", start) >= 1 / 2


def _corridor_sign(rows: list[str], start: Cell, over_ones: int, walled: bool) -> Sign | None:
    """Where both digits lead to the goal, the floor is the one that is better joined."""
    rim = rim_of(rows)
    open_rim = over_ones >= _LEAST_STEPS and rim.count("0") >= _NEARLY_ALL_OF_RIM * len(rim) > 0
    if not (open_rim or _are_mostly_ones(rows)):
        return None
    ones, zeros = (_share_joined(rows, digit, start) for digit in "10")
    if ones < _MOSTLY_JOINED:
        return None
    if open_rim:
        return Sign(_CORRIDORS, strong=ones >= zeros and _ones_fill_the_inside(rows))
    return Sign(_CORRIDORS, strong=ones == 1 and not walled) if ones > zeros else None


def unmarked_sign(rows: list[str]) -> Sign | None:
    """Return the sign, if there is one, in a grid without marks."""
    rim = rim_of(rows)
    if rows[0][0] == "1" == rows[-1][-1]:
        # With 1s on most of the rim, the corners say little. `corner_sign` weighs those grids.
        open_rim = not rim or 4 * rim.count("0") > len(rim)
        if open_rim and any("0" in row for row in rows):
            return Sign(_CORNERS_JOINED, strong=True) if _ones_join_corners(rows) else None
    roomy = min(len(rows), len(rows[0])) >= _LEAST_UNMARKED_SIDE and len(rim) >= _LEAST_UNMARKED_RIM
    # Without gaps for a way in and out, this is a room with something in it.
    walled = roomy and "1" in rim and zeros_form_border(rows)
    if walled and _ones_fill_the_inside(rows) and _ones_are_narrow(rows):
        first = next((at, row.index("1")) for at, row in enumerate(rows) if "1" in row)
        if _share_joined(rows, "1", first) >= _NEARLY_ALL_JOINED:
            return Sign(_BORDER, strong=True)
    return None


def corner_sign(rows: list[str]) -> Sign | None:
    """Return a sign that counts only if the grid has no path with 1 as wall."""
    if not rows[0][0] == "1" == rows[-1][-1] or _ones_form_border(rows):
        return None
    return Sign(_CORNERS_JOINED, not _has_only_doors(rows)) if _ones_join_corners(rows) else None


def zeros_form_border(rows: list[str]) -> bool:
    """Say whether 0 closes the rim, but for doors, and over a third of the inside is not 0."""
    rim = rim_of(rows)
    if len(rim) < _LEAST_RIM or rim.count("0") < len(rim) - DOORS:
        return False
    tiles = "".join(rows)
    return 3 * (len(tiles) - tiles.count("0")) > len(tiles) - len(rim)


def _zeros_enclose_a_floor(rows: list[str], rim: str) -> bool:
    closed = len(rim) - rim.count("0") <= DOORS and (len(rim) >= _LEAST_RIM or "1" not in rim)
    return closed and _ones_fill_the_inside(rows)


def _ones_form_border(rows: list[str]) -> bool:
    """Say whether 1s close the rim, or leave only doors in it and are as thin as walls."""
    return _has_only_doors(rows) and ("0" not in rim_of(rows) or _ones_are_narrow(rows))


def _has_only_doors(rows: list[str]) -> bool:
    """Say whether the 0s of the rim are few enough to be doors, and none is at a corner."""
    rim, corners = rim_of(rows), rows[0][0] + rows[0][-1] + rows[-1][0] + rows[-1][-1]
    return bool(rim) and rim.count("0") <= DOORS and "0" not in corners


def _ones_join_corners(rows: list[str]) -> bool:
    return bool(steps(rows, "0", (0, 0), [(len(rows) - 1, len(rows[0]) - 1)]))


def _ones_are_narrow(rows: list[str]) -> bool:
    """Say whether the 1s are mostly one tile wide, like corridors, and no blocks in a room."""
    ones = [int(row.translate(_ONLY_ONES) or "0", 2) for row in rows]
    blocks = sum((both & both >> 1).bit_count() for both in map(and_, ones, ones[1:]))
    return _TILES_A_BLOCK * blocks < sum(map(int.bit_count, ones))


def _are_mostly_ones(rows: list[str]) -> bool:
    return 2 * sum(row.count("1") for row in rows) > len(rows) * len(rows[0])


def _ones_fill_the_inside(rows: list[str]) -> bool:
    """Say whether enough of what lies inside the rim is not 0 to be the floor of a maze."""
    inside = "".join(row[1:-1] for row in rows[1:-1])
    return "1" in inside and len(inside) - inside.count("0") >= _LEAST_FLOOR * len(inside)


def _touch_a_one(rows: list[str], cells: Sequence[Cell]) -> bool:
    """Say whether a 1 lies beside any of the cells. Without one, a search is not worth its time."""
    near = ((row + down, col + right) for row, col in cells for down, right in SIDES)
    return any(
        0 <= row < len(rows) and col >= 0 and rows[row][col : col + 1] == "1" for row, col in near
    )


def _share_joined(rows: list[str], symbol: str, start: Cell) -> float:
    """Return the share of a symbol's tiles that they and the marks join to the start."""
    if len(rows) * len(rows[0]) > _MOST_FLOODED:
        return 1  # In so large a grid, the other signs are no accident.
    tiles = places(rows, symbol)
    marks = places(rows, "".join(set("".join(rows)) - {"0", "1"}))
    return len(joined_to(start, tiles + marks).intersection(tiles)) / max(len(tiles), 1)
