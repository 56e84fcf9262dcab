"""What the symbols of a grid mean: wall, floor, an end point or a route already drawn."""

import re
from typing import NamedTuple

from mazewalk.formats.records import Caution
from mazewalk.formats.source import quoted
from mazewalk.formats.text.rows import Table
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeFormatError

BLOCKS = "█▓▒■"
_WALLS = "#%XW@" + BLOCKS + "🧱⬛"
_FLOORS = "0.-_ ·░□⬜"
_STARTS = "SAP🚩"
_GOALS = "GEFB🏁"
_MOST_MARKS = 4  # More of a letter, other than S and G, are terrain and no marks.
_MOST_SYMBOLS = 40
_LEGEND = re.compile(r"\d+x\d+(\D).{2}(.)(.)$", re.MULTILINE)
_ZERO_AS_WALL = re.compile(
    r"\b0s?[^\w,;\n]{0,4}(is|are|for|means?|represents?)?\W{0,2}(a )?wall|wall\w*\s?[=:]\s?0", re.I
)


class Meaning(NamedTuple):
    """Each field but the last two holds symbols. All that are no walls are open."""

    walls: str
    start: str
    goal: str
    doubt: str | None
    notes: list[str]


def census(table: Table) -> dict[str, int]:
    """Count each symbol, most frequent first. Spaces count only between other symbols."""
    rest = "".join(row.strip() for row in table.rows)
    counts: dict[str, int] = {}
    while rest:
        if len(counts) == _MOST_SYMBOLS:
            raise table.source.error("found no maze: there are too many different symbols")
        before, symbol = len(rest), rest[0]
        rest = rest.translate({ord(symbol): None})
        counts[symbol] = before - len(rest)
    return dict(sorted(counts.items(), key=lambda item: -item[1]))


def rim_of(rows: list[str]) -> str:
    """Return the symbols on the four sides, or none where there is nothing inside them."""
    if len(rows) < 3 or len(rows[0]) < 3:
        return ""
    return rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows[1:-1])


def places(rows: list[str], symbols: str) -> list[Cell]:
    if not symbols:
        return []
    pattern = re.compile(f"[{re.escape(symbols)}]")
    marked = [(at, row) for at, row in enumerate(rows) if any(mark in row for mark in symbols)]
    return [(at, match.start()) for at, row in marked for match in pattern.finditer(row)]


def interpret(table: Table, counts: dict[str, int], wall: str | None) -> Meaning:
    """Give every symbol its meaning, or refuse. With `wall`, all other symbols are open."""
    if wall is None and (legend := _LEGEND.match(table.prose.lower())):
        walls, start, goal = (symbol.upper() for symbol in legend.groups())
        return Meaning(walls, start, goal, None, [f"read {walls!r} as wall, as the legend says"])
    notes: list[str] = []
    walls = _likeliest_wall(table, counts) if wall is None else wall.upper()
    if wall is None and walls and not (walls == "1" and table.header):
        notes.append(f"read {walls!r} as wall")
    if wall is not None and not any(symbol in counts for symbol in walls):
        notes.append(Caution(f"{table.source.name} has no {wall!r}, so it has no walls"))
    rest = {symbol: count for symbol, count in counts.items() if symbol not in walls}
    start = _marks(rest, _STARTS)[:1]
    goals = _marks(rest, _GOALS)
    unknown = [symbol for symbol in rest if symbol not in _FLOORS + start + goals]
    doubt = None
    if start == "P" and (walls == "%" or (rest.get(".") == 1 and not goals)):
        # Pacman, whose G is a ghost and whose dots are food.
        goals, unknown = "." * (rest.get(".") == 1), [mark for mark in unknown if mark != "O"]
        doubt = None if goals else "this Pacman layout has no single dot to go to"
    if unknown and rest[unknown[0]] > 1 and not any(symbol in _FLOORS for symbol in rest):
        _take_floor(unknown, walls, notes)
    routes = [symbol for symbol in unknown if _is_route(table, symbol, rest, start + goals)]
    routes = [symbol for symbol in routes if walls or symbol in "O2"]
    unknown = [symbol for symbol in unknown if symbol not in routes]
    if wall is None:
        notes += _check_floors(table, rest, walls, routes)
    lone = [symbol for symbol in unknown if rest[symbol] == 1]
    lone = sorted(lone) if "".join(lone).isdigit() else lone
    if lone and len([*lone, *start, *goals]) == 2 and _may_be_ends(lone, walls):
        start, goals = (start, lone[0]) if start else (lone[0], goals or lone[1])
        notes.append(f"read {start!r} as the start and {goals!r} as the goal")
        unknown = [symbol for symbol in unknown if symbol not in lone]
    elif lone and not (start and goals) and (wall or lone in (["2"], ["9"])):
        doubt = f"{lone[0]!r} may mark an end point"
        unknown = [symbol for symbol in unknown if symbol not in lone]
    if unknown and wall is None:
        raise _unknown(table, unknown[0], walls)
    if len(goals) > 1:
        goals, doubt = "", f"both {goals[0]!r} and {goals[1]!r} may mark the goal"
    return Meaning(walls, start, goals, doubt, notes)


def _likeliest_wall(table: Table, counts: dict[str, int]) -> str:
    """Pick the commonest sure wall symbol; 1 and * are walls only where there is none."""
    sure = [symbol for symbol in counts if symbol in _WALLS]
    unsure = [symbol for symbol in counts if symbol in ("1" if {"0", "1"} <= set(counts) else "1*")]
    if sure and not (unsure and counts[sure[0]] == 1 and sure[0] in "X@W"):
        return sure[0]
    if unsure[:1] == ["1"] and _ZERO_AS_WALL.search(table.prose):
        raise table.source.error("the text says that 0 is a wall; give --wall 0, or --wall 1")
    floors = [symbol for symbol in counts if symbol in _FLOORS]
    if not unsure and len(floors) > 1:
        shown = " and ".join(map(repr, floors[:2]))
        raise table.source.error(f"cannot tell which of {shown} is the wall; give --wall")
    return "".join(unsure[:1])


def _marks(counts: dict[str, int], candidates: str) -> str:
    found = [mark for mark in candidates if mark in counts]
    return "".join(mark for mark in found if mark in "SG" or counts[mark] <= _MOST_MARKS)


def _take_floor(unknown: list[str], walls: str, notes: list[str]) -> None:
    """Beside a sure wall and no known floor, the commonest other symbol is the floor."""
    if walls and walls in _WALLS and unknown[0] not in _WALLS:
        notes.append(f"read {unknown.pop(0)!r} as floor")


def _check_floors(table: Table, counts: dict[str, int], walls: str, routes: list[str]) -> list[str]:
    """Where several symbols are open, one may be a wall. Refuse one that draws the border."""
    floors = [symbol for symbol in counts if symbol in _FLOORS and counts[symbol] > 1]
    rim = rim_of([row.strip() for row in table.rows if row.strip()])
    for symbol in floors + routes:
        encloses = len(rim) > 12 and rim.count(symbol) >= len(rim) - 2
        if encloses and symbol != "2" and set(floors) - {symbol}:
            advice = f"give --wall={symbol!r} if it is the wall"
            raise table.source.error(f"the border is drawn with {symbol!r}; {advice}")
    notes = [f"read {symbol!r} as a route, which is open" for symbol in routes if symbol != "2"]
    if len(floors) > 1:
        notes.append(f"read {' and '.join(map(repr, floors))} as floor")
    return notes


def _may_be_ends(lone: list[str], walls: str) -> bool:
    """Among digits only 2 and 3 are usual marks; any other may be a slip of the hand."""
    if walls == "1" and all(map(str.isdigit, lone)):
        return lone == ["2", "3"]
    return bool(walls)


def _is_route(table: Table, symbol: str, counts: dict[str, int], marks: str) -> bool:
    """Say whether a symbol's tiles and the marks form one trail."""
    if symbol in _WALLS.replace("X", "1") or (counts[symbol] == 1 and len(marks) < 2):
        return False
    if symbol == "2" and counts[symbol] > 1 and (table.header or counts[symbol] > 10_000):
        return True
    if (len(marks) < 2 and symbol not in "2*") or counts[symbol] > 1_000_000:
        return False
    left = set(places(table.rows, symbol))
    ends = [places(table.rows, mark) for mark in marks]
    left.update(*ends)
    trail = [ends[0][0] if ends else min(left)]
    left.remove(trail[0])
    for row, col in trail:
        near = left & {(row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1)}
        trail += near
        left -= near
    return left <= set().union(*ends) and not any(left.issuperset(cells) for cells in ends)


def _unknown(table: Table, symbol: str, walls: str) -> MazeFormatError:
    row = next(at for at, row in enumerate(table.rows) if symbol in row)
    if not walls:
        return table.error(f"cannot tell whether {quoted(symbol)} is a wall; give --wall", row)
    advice = f"give --wall {walls!r} if it is open, or --wall {walls + symbol!r} if it is a wall"
    return table.error(f"unknown symbol {quoted(symbol)}; {advice}", row)
