"""What the symbols of a grid mean: wall, floor, an end point or a route already drawn."""

import re
from itertools import product
from typing import NamedTuple

from mazewalk.formats.art.strokes import ARROWS
from mazewalk.formats.records import Caution, Options
from mazewalk.formats.text import advice
from mazewalk.formats.text.conventions import FLOORS, GOALS, STARTS, WALLS, convention_for
from mazewalk.formats.text.table import Table
from mazewalk.formats.text.tiles import SIDES, encloses, joined_to, places, rim_of
from mazewalk.support.errors import MazeError

_MOST_MARKS = 4  # More of a letter, other than S and G, are terrain and no marks.
_MOST_SYMBOLS = 40
_AROUND = list(product((-1, 0, 1), repeat=2))
_LEGEND = r"(?m)\d+x\d+(\D).{2}(.)(.)$"
_END_WORDS = "START|ENTRANCE|ENTRY", "GOAL|END|EXIT|FINISH|TARGET"
_KEYS = (
    r"""(?<!\w)([^\s'"])['"]? ?(?:[-=:,\t]|IS|MARKS) ?(?:THE )?(?:%s)\b""",
    r"""\b(?:%s) ?[=:] ?['"]?([^\s\d'"(\[])(?!\w)""",
)
_MOST_PROSE = 10_000
_ZERO_AS_WALL = (
    r"(?i)\b0s?[^\w,;\n]{0,4}(is|are|for|means?|represents?)?\W{0,2}(a )?wall|wall\w*\s?[=:]\s?0"
)


class Named(NamedTuple):
    """The symbols that the user's flags name. None stands for a flag that was not given."""

    walls: str | None
    passable: str | None
    start: str | None
    goal: str | None

    @property
    def describes_tiles(self) -> bool:
        return self.walls is not None or self.passable is not None


class Meaning(NamedTuple):
    """The first three fields hold symbols. All that are no walls are open."""

    walls: str
    start: str
    goal: str
    doubt: str | None
    notes: list[str]


def in_one_case(table: Table, options: Options) -> tuple[Table, Named]:
    """Turn the rows and the flags to capitals, but for letters whose two cases a flag parts."""
    flags = options.wall, options.passable, options.start_mark, options.goal_mark
    named = [None if flag is None else table.alphabet.symbols(flag) for flag in flags]
    letters = {letter for symbols in named for letter in symbols or "" if letter.isalpha()}
    if options.describes_tiles:
        letters |= set("SG")
    if options.passable is None:
        letters -= set("xXwW")  # People type these walls in either case.
    tiles = "".join(table.rows) if letters else ""
    kept = {s.lower() for s in letters if s.lower() in tiles and s.upper() in tiles}

    def upper(text: str) -> str:
        if kept or len(capitals := text.upper()) != len(text):
            return "".join(s if s in kept or len(s.upper()) > 1 else s.upper() for s in text)
        return capitals

    walls, passable, start, goal = (symbols and upper(symbols) for symbols in named)
    if both := set(walls or "") & set((passable or "") + (start or "") + (goal or "")) - {","}:
        raise MazeError(f"{table.alphabet.shown(min(both))} cannot be both a wall and open")
    return table._replace(rows=list(map(upper, table.rows))), Named(walls, passable, start, goal)


def interpret(table: Table, counts: dict[str, int], named: Named) -> Meaning:
    """Give every symbol its meaning. Refuse unclear ones, unless flags describe the tiles."""
    for name, mark in (("start", named.start), ("goal", named.goal)):
        if mark is not None and not any(symbol in counts for symbol in mark):
            cause = f"no tile has the {name} mark {table.alphabet.flag(mark)!r}"
            raise table.source.error(f"{cause}; {advice.found(table, counts)}")
    keyed = _keyed_ends(table, counts, named) if table.prose else None
    if keyed is None:
        return _interpret(table, counts, named)
    meaning = _interpret(table, counts, named._replace(start=keyed[0], goal=keyed[1]))
    note = f"read {keyed[0]!r} as the start and {keyed[1]!r} as the goal, as the legend says"
    return meaning._replace(notes=[*meaning.notes, note])


def _keyed_ends(table: Table, counts: dict[str, int], named: Named) -> tuple[str, str] | None:
    """Return the two marks that a legend such as `E = entrance, X = exit` explains."""
    if named.start or named.goal:
        return None
    lone = {s for s, count in counts.items() if count == 1 and s not in (named.walls or "")}
    prose = table.prose[:_MOST_PROSE].upper()
    for pattern in _KEYS:
        starts, goals = (lone & set(re.findall(pattern % words, prose)) for words in _END_WORDS)
        if len(starts) == len(goals) == 1 and starts != goals:
            return starts.pop(), goals.pop()
    return None


def _interpret(table: Table, counts: dict[str, int], named: Named) -> Meaning:
    if named.describes_tiles:
        return _described(table, counts, named)
    if len(counts) > _MOST_SYMBOLS and not advice.may_be_costs(table, counts):
        raise advice.refusal(table, counts, "found no maze: there are too many different symbols")
    if legend := table.prose and re.match(_LEGEND, table.prose.lower()):
        walls, start, goal = (symbol.upper() for symbol in legend.groups())
        note = f"read {walls!r} as wall, as the legend says"
        return Meaning(walls, named.start or start, named.goal or goal, None, [note])
    marks = (named.start or "") + (named.goal or "")
    walls = _likeliest_wall(table, counts, marks)
    meaning, unknown = _open_symbols(table, counts, walls, named)
    if walls and not (walls == "1" and table.header):
        meaning.notes.insert(0, f"read {table.alphabet.shown(walls)} as wall")
    if arrows := [symbol for symbol in unknown if symbol in ARROWS and symbol != "V"]:
        cause = f"{arrows[0]!r} seems to be a one-way tile, and those are not read"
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
        if arrows := [symbol for symbol in unknown if symbol in ARROWS and symbol != "V"]:
            meaning.notes.append(Caution(f"read {arrows[0]!r} as open in every direction"))
        return meaning
    # Marks are open whether or not they are listed, so look for them among the rare symbols.
    common = [s for s, count in counts.items() if count > _MOST_MARKS and s not in "SG"]
    usual = [s for s in counts if s in "01 #%" or (s in FLOORS + WALLS and counts[s] > 1)]
    marks = (named.start or "") + (named.goal or "")
    walls = "".join({*common, *usual, *(named.walls or "")} - set(named.passable + marks))
    meaning, _ = _open_symbols(table, counts, walls, named)
    usual_marks = _marks(counts, GOALS) * (meaning.doubt is not None and not named.goal)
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
    shown, described = table.alphabet.shown, named.describes_tiles
    rest = {symbol: count for symbol, count in counts.items() if symbol not in walls}
    unnamed = {s: n for s, n in rest.items() if s not in (named.start or "") + (named.goal or "")}
    floor = _other_floor(table, rest, walls, described)
    marks = {symbol: count for symbol, count in rest.items() if symbol != floor}
    if walls and unnamed == rest and (fitting := convention_for(walls[:1], marks)):
        convention, goal = fitting
        note = f"read {convention.start!r} as the start and {goal!r} as the goal"
        notes = [f"{note} ({convention.name})"] * bool(goal)
        return Meaning(
            walls, convention.start, goal, None if goal else convention.no_goal, notes
        ), []
    start = named.start or _marks(unnamed, STARTS)[:1]
    goals = named.goal or _marks(unnamed, GOALS)
    unknown = [s for s in marks if s not in FLOORS + start + goals]
    notes = [f"read {shown(floor)} as floor"] if floor and not described else []
    routes = _routes(table, unknown, rest, start, goals)
    routes = [symbol for symbol in routes if walls or symbol in "O2"]
    unknown = [symbol for symbol in unknown if symbol not in routes]
    if not described:
        notes += _check_floors(table, counts, rest, routes)
    lone = [symbol for symbol in unknown if rest[symbol] == 1]
    lone = sorted(lone) if "".join(lone).isdigit() else lone
    doubt = None
    wanted = (not start) + (not goals)
    if lone and len(lone) == wanted and (described or unnamed != rest or _may_be_ends(lone, walls)):
        start, goals = (start, lone[0]) if start else (lone[0], goals or lone[1])
        notes.append(f"read {shown(start[0])} as the start and {shown(goals[0])} as the goal")
        unknown = [symbol for symbol in unknown if rest[symbol] > 1]
    elif lone and wanted and (described or (lone in (["2"], ["9"]) and len(rest) > 1)):
        doubt = f"{shown(lone[0])} may mark an end point, as --start-mark or --goal-mark would say"
        unknown = [symbol for symbol in unknown if rest[symbol] > 1]
    elif lone and described and unnamed == rest and (start, goals) != ("S", "G"):
        taken = f"read {start!r} as the start and {goals[0]!r} as the goal"
        notes.append(Caution(f"{taken}; if not, give --start-mark and --goal-mark"))
    if len(goals) > 1 and not named.goal:
        doubt = f"both {goals[0]!r} and {goals[1]!r} may mark the goal, as --goal-mark would say"
        goals = ""
    return Meaning(walls, start, goals, doubt, notes), unknown


def _other_floor(table: Table, rest: dict[str, int], walls: str, described: bool) -> str:
    """Beside a sure wall and no known floor, return the commonest other symbol that is no mark."""
    if table.sheet or any(symbol in FLOORS for symbol in rest):
        return ""
    marks = _marks(rest, STARTS)[:1] + _marks(rest, GOALS)
    floor = next((s for s, count in rest.items() if count > 1 and s not in marks), "")
    return floor if described or (walls and walls in WALLS and floor not in WALLS + "<>^") else ""


def _likeliest_wall(table: Table, counts: dict[str, int], marks: str) -> str:
    """Pick the commonest sure wall symbol; else 1, * or -1; else the symbol that draws a border."""
    symbols = [symbol for symbol in counts if symbol not in marks]
    sure = [symbol for symbol in symbols if symbol in WALLS]
    unsure = [
        symbol for symbol in symbols if symbol in ("1" if {"0", "1"} <= set(counts) else "1*")
    ]
    unsure = unsure or [symbol for symbol in symbols if table.alphabet.value(symbol) == "-1"]
    border = _border_wall(table, counts)
    if sure and not ((unsure or border) and counts[sure[0]] == 1 and sure[0] in "X@W"):
        return sure[0]
    if unsure[:1] == ["1"] and table.prose and re.search(_ZERO_AS_WALL, table.prose):
        raise advice.refusal(table, counts, "the text says that 0 is a wall")
    if border and not (unsure and counts[unsure[0]] > 1):
        return border
    floors = [symbol for symbol in symbols if symbol in FLOORS]
    if not unsure and set(floors) == {"0", " "}:
        return "0"
    if not unsure and len(floors) > 1:
        shown = " and ".join(map(repr, floors[:2]))
        raise advice.refusal(table, counts, f"cannot tell which of {shown} is the wall")
    return "".join(unsure[:1])


def _border_wall(table: Table, counts: dict[str, int]) -> str:
    """Return the symbol that closes the rim, if the only other common one is a known floor."""
    common = [symbol for symbol, count in counts.items() if count > 1]
    if len(common) != 2 or {*"SGO."} == set(counts):  # O may be a route that mazewalk drew.
        return ""
    for wall, floor in (common, common[::-1]):
        plausible = floor == " " if wall == "0" else floor in FLOORS and wall not in FLOORS + "12"
        if plausible and encloses(wall, [row.strip() for row in table.rows if row.strip()]):
            return wall
    return ""


def _marks(counts: dict[str, int], candidates: str) -> str:
    found = [mark for mark in candidates if mark in counts]
    most = 1 if "G" in found else _MOST_MARKS
    return "".join(mark for mark in found if mark in "SG" or counts[mark] <= most)


def _check_floors(
    table: Table, counts: dict[str, int], rest: dict[str, int], routes: list[str]
) -> list[str]:
    """Where several symbols are open, one may be a wall. Refuse one that draws the border."""
    floors = [symbol for symbol in rest if symbol in FLOORS and rest[symbol] > 1]
    rim = rim_of([row.strip() for row in table.rows if row.strip()])
    for symbol in floors + routes:
        closed = len(rim) > 12 and rim.count(symbol) >= len(rim) - 2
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


def _routes(
    table: Table, unknown: list[str], counts: dict[str, int], start: str, goals: str
) -> list[str]:
    """Return the symbols that draw a route."""
    if len(unknown) > _MOST_MARKS + len(SIDES):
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
    if symbol == "2" and counts[symbol] > 1 and (table.header or counts[symbol] > 10_000):
        return True
    if (len(marks) < 2 and symbol not in "2*") or counts[symbol] > 1_000_000:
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
