"""Errors about symbols. Any guess at the wall may be the mistake, so they offer each reading."""

import re
import shlex
from collections.abc import Sequence

from mazewalk.formats.text.conventions import FLOORS, GOALS, STARTS, WALLS
from mazewalk.formats.text.table import Table
from mazewalk.formats.text.tiles import is_mostly, rim_of
from mazewalk.support.errors import MazeFormatError

_MOST_SHOWN = 10
_MOST_READINGS = 6
_MOST_LONE_NUMBERS = 3  # Two marks, and a slip of the hand.
_NUMBER = r"-?\d+(\.\d+)?"


def refusal(table: Table, counts: dict[str, int], cause: str, symbol: str = "") -> MazeFormatError:
    """Make the error that lists the symbols and their readings, at the first row with `symbol`."""
    message = f"{cause}; {found(table, counts)}; {_choices(table, counts)}"
    if not symbol:
        return table.source.error(message)
    return table.error(message, next(at for at, row in enumerate(table.rows) if symbol in row))


def found(table: Table, counts: dict[str, int]) -> str:
    shown = [f"{table.alphabet.shown(symbol)} ({count})" for symbol, count in counts.items()]
    if len(shown) > _MOST_SHOWN:
        shown[_MOST_SHOWN - 1 :] = [f"{len(shown) - _MOST_SHOWN + 1} more"]
    return f"the symbols are {listed(shown)}"


def flag(table: Table, name: str, symbols: str) -> str:
    """Spell a flag so that it can be pasted into a shell."""
    value = table.alphabet.flag(symbols)
    return f"--{name}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"


def unknown_mark(shown: str) -> str:
    return f"{shown} may mark an end point, as --start-mark or --goal-mark would say"


def two_goal_marks(marks: Sequence[str]) -> str:
    return f"both {marks[0]!r} and {marks[1]!r} may mark the goal, as --goal-mark would say"


def listed(items: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def may_be_costs(table: Table, counts: dict[str, int]) -> bool:
    """Say whether the numbers are more than a wall, a floor and a few marks."""
    numbers = {
        value: count
        for symbol, count in counts.items()
        if re.fullmatch(_NUMBER, value := table.alphabet.value(symbol))
    }
    if len(numbers) < 2 or 2 * sum(numbers.values()) < sum(counts.values()):
        return False
    others = [count for value, count in numbers.items() if value not in ("0", "1")]
    if "0" not in numbers and " " not in counts:
        return True
    tiles = len(numbers) - len(others) + sum(count > 1 for count in others)
    return (
        others.count(1) > _MOST_LONE_NUMBERS or tiles - bool(_border(table, counts).strip("01")) > 2
    )


def _border(table: Table, tiles: dict[str, int]) -> str:
    rim = rim_of([row.strip() for row in table.rows if row.strip()])
    return "".join(s for s in tiles if s != " " and rim and is_mostly(s, rim))


def _choices(table: Table, counts: dict[str, int]) -> str:
    # A symbol that stands once is likely a mark, and two such are likely the ends.
    lone = [s for s, count in counts.items() if count == 1 and s not in "01 ." + WALLS[:2]]
    odd = [symbol for symbol in lone if symbol not in STARTS + GOALS]
    tiles = {s: count for s, count in counts.items() if s not in {*lone, "S", "G"}}
    advice = _wall_advice(table, tiles, strays="".join(odd) if len(lone) != 2 else "")
    if odd:
        advice += _mark_advice(table, lone)
    if not may_be_costs(table, counts):
        return advice
    edges = " (or an edge list, which is not read)" * (len(table.rows[0]) <= 4 < len(table.rows))
    return f"the numbers seem to be costs{edges}: if so give --from costs, and if not {advice}"


def _wall_advice(table: Table, tiles: dict[str, int], strays: str) -> str:
    readings = _plausible_walls(table, tiles, strays)[:_MOST_READINGS]
    choices = ["--wall"]
    if readings and len(tiles) <= _MOST_READINGS:
        choices = [flag(table, "wall", walls) for walls in readings]
    return f"name the walls with {listed(choices, 'or')}, or the floor with --passable"


def _mark_advice(table: Table, lone: list[str]) -> str:
    shown = [table.alphabet.shown(mark) for mark in lone]
    if len(lone) == 2:
        start, goal = sorted(lone, key=lambda mark: (mark not in STARTS, mark in GOALS, mark))
        marks = f"{flag(table, 'start-mark', start)} {flag(table, 'goal-mark', goal)}"
        return f"; if {listed(shown)} are the ends, add {marks}"
    if len(lone) > _MOST_READINGS or {"S", "G"} <= set(lone):
        return ""
    remedy = "add --start-mark and --goal-mark to say which"
    return f"; if an end is marked by {listed(shown, 'or')}, {remedy}"


def _plausible_walls(table: Table, tiles: dict[str, int], strays: str) -> list[str]:
    """List the sets of symbols that may be the walls: a main one, alone or with the others."""
    border = _border(table, tiles)
    sure = "".join([symbol for symbol in tiles if symbol in WALLS][:1])
    unclear = [s for s in tiles if s not in FLOORS or s == "0" or s in border]
    if sure and border in ("", sure) and not {"0", "1"} <= set(tiles):
        mains = [sure]
    elif {"0", "1"} <= set(tiles):
        fixed = "".join(dict.fromkeys(sure + border.strip("01")))
        mains = [fixed + "1", fixed + "0", *[fixed] * bool(fixed)]
    else:
        mains = list(dict.fromkeys([*border, *sure, *(unclear or tiles)]))[:2]
    floors = "01" if {"0", "1"} <= set(tiles) or sure else ""
    others = [s for s in unclear if s not in "".join(mains) + floors] + list(strays)
    extras = ["", *(others if len(others) <= 2 else []), "".join(others)]
    if sure and not others:
        extras += [s for s in tiles if s != sure and s != " "][1:]
    readings = dict.fromkeys(main + extra for extra in extras for main in mains)
    return [walls for walls in readings if len(tiles) == 1 or not set(tiles) <= set(walls)]
