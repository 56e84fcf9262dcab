"""What the symbols of a grid mean: wall, floor, an end point or a route already drawn."""

from typing import NamedTuple

from mazewalk.formats.art.strokes import ARROWS
from mazewalk.formats.records import Caution
from mazewalk.formats.text import advice
from mazewalk.formats.text.conventions import (
    FLOORS,
    GOALS,
    MOST_MARKS,
    STARTS,
    WALLS,
    convention_for,
)
from mazewalk.formats.text.flags import Named
from mazewalk.formats.text.legends import compact_legend, explained_marks
from mazewalk.formats.text.table import Table
from mazewalk.formats.text.tiles import DOORS, LEAST_BORDER, rim_of
from mazewalk.formats.text.trails import route_symbols
from mazewalk.formats.text.walls import likeliest_wall

_MOST_SYMBOLS = 40


class Meaning(NamedTuple):
    """The first three fields hold symbols. All that are no walls are open."""

    walls: str
    start: str
    goal: str
    doubt: str | None
    notes: list[str]


def interpret(table: Table, counts: dict[str, int], named: Named) -> Meaning:
    """Give every symbol its meaning. Refuse unclear ones, unless flags describe the tiles."""
    for name, mark in (("start", named.start), ("goal", named.goal)):
        if mark is not None and not any(symbol in counts for symbol in mark):
            cause = f"no tile has the {name} mark {table.alphabet.flag(mark)!r}"
            raise table.source.error(f"{cause}; {advice.found(table, counts)}")
    keyed = explained_marks(table.prose, counts, named)
    if keyed is None:
        return _interpret(table, counts, named)
    meaning = _interpret(table, counts, named._replace(start=keyed[0], goal=keyed[1]))
    note = f"read {keyed[0]!r} as the start and {keyed[1]!r} as the goal, as the legend says"
    return meaning._replace(notes=[*meaning.notes, note])


def _interpret(table: Table, counts: dict[str, int], named: Named) -> Meaning:
    if named.describes_tiles:
        return _described(table, counts, named)
    if len(counts) > _MOST_SYMBOLS and not advice.may_be_costs(table, counts):
        raise advice.refusal(table, counts, "found no maze: there are too many different symbols")
    if legend := compact_legend(table.prose):
        walls, start, goal = legend
        note = f"read {walls!r} as wall, as the legend says"
        return Meaning(walls, named.start or start, named.goal or goal, None, [note])
    walls = likeliest_wall(table, counts, named.marks)
    meaning, unknown = _open_symbols(table, counts, walls, named)
    if walls and not (walls == "1" and table.header):
        meaning.notes.insert(0, f"read {table.alphabet.shown(walls)} as wall")
    if arrow := _one_way(unknown):
        cause = f"{arrow!r} seems to be a one-way tile, and those are not read"
        raise table.source.error(f"{cause}; {advice.found(table, counts)}")
    if unknown:
        shown = table.alphabet.shown(unknown[0])
        cause = f"unknown symbol {shown}" if walls else f"cannot tell whether {shown} is a wall"
        raise advice.refusal(table, counts, cause, unknown[0])
    return meaning


def _described(table: Table, counts: dict[str, int], named: Named) -> Meaning:
    """Follow the flags. Only end points that they do not name are inferred."""
    if named.passable is None:
        walls = named.walls or ""
        meaning, unknown = _open_symbols(table, counts, walls, named)
        if not any(symbol in counts for symbol in walls):
            meaning.notes.append(Caution(f"{table.source.name} has no such walls, so it has none"))
        if arrow := _one_way(unknown):
            meaning.notes.append(Caution(f"read {arrow!r} as open in every direction"))
        return meaning
    # Marks are open whether or not they are listed, so look for them among the rare symbols.
    common = [s for s, count in counts.items() if count > MOST_MARKS and s not in "SG"]
    usual = [s for s in counts if s in "01 #%" or (s in FLOORS + WALLS and counts[s] > 1)]
    walls = "".join({*common, *usual, *(named.walls or "")} - set(named.passable + named.marks))
    meaning, _ = _open_symbols(table, counts, walls, named)
    usual_marks = _marks(counts, GOALS) if meaning.doubt and not named.goal else ""
    opened = named.passable + meaning.start + meaning.goal + usual_marks
    walls = "".join(symbol for symbol in {**counts, " ": 0} if symbol not in opened)
    notes = [note for note in meaning.notes if "the start" in note]
    if not any(symbol in counts or symbol == " " for symbol in named.passable):
        notes.append(Caution(f"{table.source.name} has no such floor, so it is all wall"))
    return meaning._replace(walls=walls, notes=notes)


def _open_symbols(
    table: Table, counts: dict[str, int], walls: str, named: Named
) -> tuple[Meaning, list[str]]:
    """Sort the symbols that are no walls into marks, floors and routes, and return the rest too."""
    rest = {symbol: count for symbol, count in counts.items() if symbol not in walls}
    unnamed = {symbol: count for symbol, count in rest.items() if symbol not in named.marks}
    floor = _other_floor(table, rest, walls, named.describes_tiles)
    marks = {symbol: count for symbol, count in rest.items() if symbol != floor}
    if walls and unnamed == rest and (conventional := _by_convention(walls, marks)):
        return conventional, []
    start = named.start or _marks(unnamed, STARTS)[:1]
    goals = named.goal or _marks(unnamed, GOALS)
    unknown = [symbol for symbol in marks if symbol not in FLOORS + start + goals]
    routes = route_symbols(table, unknown, rest, start, goals)
    routes = [symbol for symbol in routes if walls or symbol in "O2"]
    notes = []
    if not named.describes_tiles:
        notes = [f"read {table.alphabet.shown(floor)} as floor"] if floor else []
        notes += _check_floors(table, counts, rest, routes)
    unknown = [symbol for symbol in unknown if symbol not in routes]
    meaning = Meaning(walls, start, goals, None, notes)
    lone = [symbol for symbol in unknown if rest[symbol] == 1]
    if lone and (with_ends := _with_lone_symbols(table, meaning, lone, rest, named)):
        meaning, unknown = with_ends, [symbol for symbol in unknown if rest[symbol] > 1]
    elif lone and named.describes_tiles and unnamed == rest and (start, goals) != ("S", "G"):
        taken = f"read {start!r} as the start and {goals[0]!r} as the goal"
        notes.append(Caution(f"{taken}; if not, give --start-mark and --goal-mark"))
    if len(meaning.goal) > 1 and not named.goal:
        meaning = meaning._replace(goal="", doubt=advice.two_goal_marks(meaning.goal))
    return meaning, unknown


def _by_convention(walls: str, counts: dict[str, int]) -> Meaning | None:
    if not (fitting := convention_for(walls[:1], counts)):
        return None
    convention, goal = fitting
    if not goal:
        return Meaning(walls, convention.start, "", convention.no_goal, [])
    note = f"read {convention.start!r} as the start and {goal!r} as the goal ({convention.name})"
    return Meaning(walls, convention.start, goal, None, [note])


def _with_lone_symbols(
    table: Table, meaning: Meaning, lone: list[str], rest: dict[str, int], named: Named
) -> Meaning | None:
    """Take unknown symbols that occur once as the end points that lack a mark, or ask for those."""
    shown, start, goals = table.alphabet.shown, meaning.start, meaning.goal
    lone = sorted(lone) if "".join(lone).isdigit() else lone
    wanted = (not start) + (not goals)
    vouched = named.describes_tiles or any(mark in rest for mark in named.marks)
    if len(lone) == wanted and (vouched or _may_be_ends(lone, meaning.walls)):
        start, goals = (start, lone[0]) if start else (lone[0], goals or lone[1])
        note = f"read {shown(start[0])} as the start and {shown(goals[0])} as the goal"
        return meaning._replace(start=start, goal=goals, notes=[*meaning.notes, note])
    if wanted and (named.describes_tiles or (lone in (["2"], ["9"]) and len(rest) > 1)):
        return meaning._replace(doubt=advice.unknown_mark(shown(lone[0])))
    return None


def _one_way(symbols: list[str]) -> str | None:
    """Return the first arrow. A V is more often a letter."""
    return next((symbol for symbol in symbols if symbol in ARROWS and symbol != "V"), None)


def _other_floor(table: Table, rest: dict[str, int], walls: str, described: bool) -> str:
    """Beside a sure wall and no known floor, return the commonest other symbol that is no mark."""
    if table.sheet or any(symbol in FLOORS for symbol in rest):
        return ""
    marks = _marks(rest, STARTS)[:1] + _marks(rest, GOALS)
    floor = next((s for s, count in rest.items() if count > 1 and s not in marks), "")
    return floor if described or (walls and walls in WALLS and floor not in WALLS + "<>^") else ""


def _marks(counts: dict[str, int], candidates: str) -> str:
    found = [mark for mark in candidates if mark in counts]
    most = 1 if "G" in found else MOST_MARKS
    return "".join(mark for mark in found if mark in "SG" or counts[mark] <= most)


def _check_floors(
    table: Table, counts: dict[str, int], rest: dict[str, int], routes: list[str]
) -> list[str]:
    """Where several symbols are open, one may be a wall. Refuse one that draws the border."""
    floors = [symbol for symbol in rest if symbol in FLOORS and rest[symbol] > 1]
    rim = rim_of([row.strip() for row in table.rows if row.strip()])
    for symbol in floors + routes:
        closed = len(rim) > LEAST_BORDER and rim.count(symbol) >= len(rim) - DOORS
        if closed and symbol != "2" and set(floors) - {symbol}:
            raise advice.refusal(table, counts, f"the border is drawn with {symbol!r}")
    shown = [table.alphabet.shown(symbol) for symbol in routes if symbol != "2"]
    notes = [f"read {advice.listed(shown)} as a route, which is open"] if shown else []
    if len(floors) > 1:
        notes.append(f"read {' and '.join(map(repr, floors))} as floor")
    return notes


def _may_be_ends(lone: list[str], walls: str) -> bool:
    """Among digits only 2 and 3 are usual marks; any other may be a slip of the hand."""
    if walls == "1" and all(symbol.isdigit() or not symbol.isprintable() for symbol in lone):
        return lone == ["2", "3"]
    return bool(walls)
