"""Whether 1 is the wall in a grid of 0 and 1. In many exercises it is the floor."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from operator import and_

from mazewalk.formats.text.tiles import SIDES, encloses, joined_to, places, rim_of, steps
from mazewalk.shapes.shape import Cell

ONLY_ONES_JOIN = "only the 1s join the end points"
CORNERS_JOINED = "the corners are 1s, and the 1s join them"
_CORRIDORS = "the 1s form corridors between the end points"
_ONLY_ONES = defaultdict(lambda: "0", {ord("1"): "1"})
_TILES_A_BLOCK = 5  # Corridors have fewer squares of four 1s than one for so many 1s.
_MOST_FLOODED = 100_000
_LEAST_RIM = 16  # A shorter rim is often open all round by chance.
_LEAST_UNMARKED_RIM = 24  # Without marks the rim is the only sign, so it must be longer.


def marked_sign(rows: list[str], start: Cell, goals: Sequence[Cell]) -> str | None:
    """Return the sign, if there is one, that 1 is the floor between marked end points."""
    rim = rim_of(rows)
    corners = set(product((0, len(rows) - 1), (0, len(rows[0]) - 1)))
    cornered = bool(corners & {start, *goals})  # As no end point of a bordered maze is.
    ringed = bool(rim) and len(rim) - rim.count("0") <= 2 and not cornered
    if ringed and _fill_the_inside(rows) and (len(rim) >= _LEAST_RIM or "1" not in rim):
        return "the 0s form a border"
    walled = not cornered and 3 * rim.count("1") >= 2 * len(rim) > 0
    if not all(_touch_a_one(rows, ends) for ends in ([start], goals)):
        return None
    if walled:
        # A floor of 1s covers most of the rim too, but leaves gaps all round it.
        mostly_ones = 2 * sum(row.count("1") for row in rows) > len(rows) * len(rows[0])
        gappy = mostly_ones and not encloses("1" + _marks(rows, start, goals), rows)
        return ONLY_ONES_JOIN if gappy and only_ones_join(rows, start, goals) else None
    through_ones = steps(rows, "0", start, goals)
    if through_ones is None or through_ones < 2:
        return None
    ones, joined = sum(row.count("1") for row in rows), _share_joined(rows, "1", start)
    if 5 * rim.count("0") >= 4 * len(rim) > 0 and through_ones > 3 and joined >= 2 / 3:
        return _CORRIDORS
    if steps(rows, "1", start, goals) is None:
        return ONLY_ONES_JOIN if ones > 3 and joined >= 1 / 2 else None
    scattered = 2 * ones > len(rows) * len(rows[0]) and _share_joined(rows, "0", start) < 2 / 3
    return _CORRIDORS if scattered and joined == 1 else None


def only_ones_join(rows: list[str], start: Cell, goals: Sequence[Cell]) -> bool:
    """Say whether a route leads over the 1s and none over the 0s, in a grid without a border.

    Inside a border the walls are all joined, so there it would say nothing.
    """
    if _has_border(rows) or not all(_touch_a_one(rows, ends) for ends in ([start], goals)):
        return False
    return steps(rows, "1", start, goals) is None and steps(rows, "0", start, goals) is not None


def ones_join_corners(rows: list[str]) -> bool:
    """Say whether a route leads over the 1s from corner to corner, in a grid without a border."""
    if not rows[0][0] == "1" == rows[-1][-1] or _has_border(rows):
        return False
    return bool(steps(rows, "0", (0, 0), [(len(rows) - 1, len(rows[0]) - 1)]))


def _has_border(rows: list[str]) -> bool:
    """Say whether 1s close the rim, or leave only doors in it and are as thin as walls."""
    return has_only_doors(rows) and ("0" not in rim_of(rows) or _are_narrow(rows))


def has_only_doors(rows: list[str]) -> bool:
    """Say whether the rim has at most two 0s, and none at a corner."""
    rim, corners = rim_of(rows), rows[0][0] + rows[0][-1] + rows[-1][0] + rows[-1][-1]
    return bool(rim) and rim.count("0") <= 2 and "0" not in corners


def _marks(rows: list[str], start: Cell, goals: Sequence[Cell]) -> str:
    return "".join(rows[row][col] for row, col in [start, *goals]).replace("0", "")


def is_strong(rows: list[str], start: Cell, goals: Sequence[Cell]) -> bool:
    """Say whether all signs show, which chance seldom gives.

    The 0s form a border and reach the start, as walls would, and narrow 1s join the end points.
    """
    if not has_open_border(rows) or (steps(rows, "0", start, goals) or 0) <= 2:
        return False
    return _are_narrow(rows) and steps(rows, "1", start, [(0, 0)]) is not None


def _are_narrow(rows: list[str]) -> bool:
    """Say whether the 1s are mostly one tile wide, like corridors, and no blocks in a room."""
    ones = [int(row.translate(_ONLY_ONES) or "0", 2) for row in rows]
    blocks = sum((both & both >> 1).bit_count() for both in map(and_, ones, ones[1:]))
    return _TILES_A_BLOCK * blocks < sum(map(int.bit_count, ones))


def unmarked_sign(rows: list[str]) -> str | None:
    """Return the sign, if there is one, that 1 is the floor of a grid without marks."""
    rim, last = rim_of(rows), (len(rows) - 1, len(rows[0]) - 1)
    if rows[0][0] == "1" == rows[-1][-1] and (not rim or 4 * rim.count("0") > len(rim)):
        joined = any("0" in row for row in rows) and steps(rows, "0", (0, 0), [last])
        return CORNERS_JOINED if joined else None
    roomy = min(last) >= 4 and len(rim) >= _LEAST_UNMARKED_RIM
    # Without gaps for a way in and out, this is a room with something in it, as it always was.
    walled = roomy and "1" in rim and has_open_border(rows)
    if walled and _fill_the_inside(rows) and _are_narrow(rows):
        first = next((at, row.index("1")) for at, row in enumerate(rows) if "1" in row)
        return "the 0s form a border" if _share_joined(rows, "1", first) >= 0.9 else None
    return None


def has_open_border(rows: list[str]) -> bool:
    """Say whether 0 closes the border, but for two gaps, round a maze's share of others."""
    rim = rim_of(rows)
    if len(rim) < _LEAST_RIM or rim.count("0") < len(rim) - 2:
        return False
    tiles = "".join(rows)
    return 3 * (len(tiles) - tiles.count("0")) > len(tiles) - len(rim)


def _touch_a_one(rows: list[str], cells: Sequence[Cell]) -> bool:
    """Say whether a 1 lies beside any of the cells. Without one, a search is not worth its time."""
    near = ((row + down, col + right) for row, col in cells for down, right in SIDES)
    return any(
        0 <= row < len(rows) and col >= 0 and rows[row][col : col + 1] == "1" for row, col in near
    )


def _fill_the_inside(rows: list[str]) -> bool:
    """Say whether enough of what lies inside the rim is not 0 to be the floor of a maze."""
    inside = "".join(row[1:-1] for row in rows[1:-1])
    return "1" in inside and 5 * inside.count("0") <= 3 * len(inside)


def _share_joined(rows: list[str], symbol: str, start: Cell) -> float:
    """Return the share of a symbol's tiles that they and the marks join to the start."""
    if len(rows) * len(rows[0]) > _MOST_FLOODED:
        return 1  # In so large a grid, the other signs are no accident.
    tiles = places(rows, symbol)
    marks = places(rows, "".join(set("".join(rows)) - {"0", "1"}))
    return len(joined_to(start, tiles + marks).intersection(tiles)) / max(len(tiles), 1)
