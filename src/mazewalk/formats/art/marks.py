"""The symbols inside line art, and the end points that they mark."""

import re
from collections import defaultdict

from mazewalk.formats.art.lattice import Artwork, irregular
from mazewalk.formats.art.strokes import ARROWS
from mazewalk.formats.records import Caution, Found, Options
from mazewalk.formats.source import Source, quoted
from mazewalk.formats.text import advice
from mazewalk.formats.text.conventions import BLOCKS
from mazewalk.kernels.core.constants import EAST, NORTH, SOUTH, WEST
from mazewalk.model.grid import Grid
from mazewalk.shapes.shape import Cell

_STARTS, _GOALS = "SAP", "GEFB"
_FILLS = "#%" + BLOCKS
_TRAILS = ".*·•"


def with_marks(source: Source, art: Artwork, found: Found, options: Options) -> Found:
    """Add the end points that letters mark, or arrows through the outer wall."""
    start_flag, goal_flag = (options.start_mark or "").upper(), (options.goal_mark or "").upper()
    named = start_flag + goal_flag
    marks, notes = _cells_by_mark(source, art, found.layout.grid, named)
    has_values = marks.keys() - {*_STARTS, *_GOALS, *named}
    if has_values and found.layout.grid.count > 1 and not any(found.layout.cells):
        cause = "every cell is walled in, so this seems to be a ruled table of tiles"
        raise source.error(f"{cause}; save its values as CSV", art.numbers[0])
    for flag in filter(None, (start_flag, goal_flag)):
        if marks.keys().isdisjoint(flag):
            shown = ", ".join(f"{mark!r} ({len(cells)})" for mark, cells in marks.items())
            raise source.error(f"no cell has the mark {flag!r}; found {shown or 'none'}")
    start_marks = start_flag or [mark for mark in _STARTS if mark not in named]
    goal_marks = goal_flag or [mark for mark in _GOALS if mark not in named]
    starts = next((marks[mark] for mark in start_marks if mark in marks), [])
    goals = [mark for mark in goal_marks if mark in marks]
    if set(starts).intersection(cell for goal in goals for cell in marks[goal]) and not found.gaps:
        # Two marks share a cell only if the lattice was taken to be too coarse.
        raise irregular(source, art.lines, art.across + art.upright + "+")
    found = found._replace(starts=starts, notes=notes)
    if len(goals) > 1:
        return found._replace(doubt=advice.two_goal_marks(goals))
    lone = [mark for mark in marks if mark not in _STARTS + _GOALS and len(marks[mark]) == 1]
    if len(lone) in (1, 2) and not found.gaps:
        found = found._replace(doubt=advice.unknown_mark(repr(lone[0])))
    return found._replace(goals=marks[goals[0]] if goals else [])


def _cells_by_mark(
    source: Source, art: Artwork, grid: Grid, named: str
) -> tuple[dict[str, list[Cell]], list[str]]:
    """Return the cells of each symbol that is no stroke and no trail, and notes."""
    trails = "".join(trail for trail in _TRAILS if trail not in named)
    pattern = re.compile(f"[^ +{re.escape(art.across + art.upright + trails)}]")
    marks: dict[str, list[Cell]] = defaultdict(list)
    notes: list[str] = []
    for y, line in enumerate(art.lines):
        on_level = y % art.height == 0
        if on_level and art.posts.strip("+"):
            line = line.translate(dict.fromkeys(map(ord, art.posts), " "))
        for match in pattern.finditer(line):
            symbol, x = match[0], match.start()
            cell = max(y - 1, 0) // art.height, max(x - 1, 0) // art.width
            side = _rim_side(grid, art, y, x)
            if symbol.upper() in named:
                pass
            elif side is not None:
                if symbol in ARROWS:
                    symbol = "G" if ARROWS[symbol] == side else "S"
            elif _is_unclear(art, symbol, on_level, x % art.width == 0):
                cause = f"cannot tell whether {quoted(symbol)} is a wall; give --wall to read tiles"
                raise source.error(cause, art.numbers[y])
            elif art.across == "_" and on_level and not notes:
                notes = [Caution(f"line {art.numbers[y]}: took no wall to lie under {symbol!r}")]
            if cell not in marks[symbol.upper()][-2:]:
                marks[symbol.upper()].append(cell)
    return marks, notes


def _rim_side(grid: Grid, art: Artwork, y: int, x: int) -> int | None:
    rims = {
        NORTH: y == 0,
        EAST: x == grid.cols * art.width,
        SOUTH: y == grid.rows * art.height,
        WEST: x == 0,
    }
    return next((side for side, on_rim in rims.items() if on_rim), None)


def _is_unclear(art: Artwork, symbol: str, on_level: bool, on_column: bool) -> bool:
    """Say whether a symbol may block the way: a filled cell, or a sign in place of a wall."""
    if symbol in _FILLS:
        return True
    in_wall = (on_level and art.height > 1) != on_column
    return in_wall and art.across != "_" and symbol.upper() not in _STARTS + _GOALS + "OX"
