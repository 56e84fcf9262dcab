"""Routes that are already drawn in a grid, and whose symbols are therefore floor."""

from itertools import product

from mazewalk.formats.art.strokes import ARROWS
from mazewalk.formats.text.conventions import MOST_MARKS, WALLS
from mazewalk.formats.text.table import Table
from mazewalk.formats.text.tiles import SIDES, joined_to, places

_AROUND = list(product((-1, 0, 1), repeat=2))
_SURE_TWOS = 10_000  # So many 2s are taken for a route without being followed.
_LONGEST_TRAIL = 1_000_000


def route_symbols(
    table: Table, unknown: list[str], counts: dict[str, int], start: str, goals: str
) -> list[str]:
    """Return those of the unknown symbols that draw a route."""
    if len(unknown) > MOST_MARKS + len(SIDES):
        return []
    arrows = [symbol for symbol in unknown if symbol in ARROWS]
    trails = [s for s in unknown if s not in arrows and _is_trail(table, s, counts, start + goals)]
    return trails + (arrows if arrows and _lead_to_goal(table, arrows, start, goals) else [])


def _is_trail(table: Table, symbol: str, counts: dict[str, int], marks: str) -> bool:
    """Say whether a symbol's tiles and the marks form one trail."""
    if symbol in WALLS.replace("X", "1") or table.alphabet.value(symbol) != symbol:
        return False
    if counts[symbol] == 1 and (len(marks) < 2 or symbol not in "2*+OX•"):
        return False  # One tile between the marks may as well be a door.
    if symbol == "2" and counts[symbol] > 1 and (table.header or counts[symbol] > _SURE_TWOS):
        return True
    if (len(marks) < 2 and symbol not in "2*") or counts[symbol] > _LONGEST_TRAIL:
        return False
    tiles = places(table.rows, symbol)
    ends = [cells for mark in marks if (cells := places(table.rows, mark))]
    first = ends[0][0] if ends else tiles[0]
    trail = joined_to(first, set(tiles).union(*ends), _AROUND)
    return trail.issuperset(tiles) and not any(map(trail.isdisjoint, ends))


def _lead_to_goal(table: Table, arrows: list[str], start: str, goals: str) -> bool:
    """Say whether following the arrows from beside the start uses them all and ends at a goal."""
    pointing = {
        cell: SIDES[ARROWS[table.rows[cell[0]][cell[1]]]]
        for cell in places(table.rows, "".join(arrows))
    }
    ends = set(places(table.rows, goals))
    for (row, col), (down, right) in product(places(table.rows, start)[:1], SIDES):
        left, cell = dict(pointing), (row + down, col + right)
        while move := left.pop(cell, None):
            cell = cell[0] + move[0], cell[1] + move[1]
        if cell in ends and not left:
            return True
    return False
