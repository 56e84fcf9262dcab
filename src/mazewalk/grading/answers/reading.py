"""Reading an answer, in any of its forms, into what it claims."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from mazewalk.grading.answers.claims import (
    Answer,
    CellList,
    Length,
    Moves,
    NoPath,
    Unit,
    UnreadableError,
)
from mazewalk.grading.answers.grids import is_grid, marks_of, wrong_size
from mazewalk.grading.rules import Rules
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.shapes.shape import COMPASS
from mazewalk.support.errors import MazeError

_PLAIN_LETTERS = re.compile(
    "|".join(
        rf"[{letters}]++|[{letters}](?:(?:, ?| )[{letters}])++|[{letters}](?:\n[{letters}])++"
        for letters in ("NESW", "URDL", "nesw", "urdl")
    )
)
_PLAIN_WORDS = re.compile(
    "|".join(
        rf"(?:{words})(?:(?:, ?| )(?:{words}))++|(?:{words})(?:\n(?:{words}))*+"
        for words in ("north|east|south|west", "up|right|down|left")
    ),
    re.IGNORECASE | re.ASCII,
)
_AS_COMPASS = str.maketrans("URDL", "NESW", " ,\n")
_PAIR = r"[(\[]\d{1,9}, ?\d{1,9}[)\]]"
_PLAIN_CELLS = re.compile(rf"\[?{_PAIR}(?:(?:,? ?| ?-> ?){_PAIR})*+\]?")
_DIGITS = re.compile(r"\d+")
# What `solve` says on standard error, for those who catch both streams.
_SUMMARY = re.compile(r"^(?:Path of [\d,]+ cells? \(|No path: ).*\.$", re.M)
_ROUTE_FIELDS = (
    "path",
    "route",
    "moves",
    "solution",
    "answer",
    "final_answer",
    "directions",
    "actions",
)
_TRUTH_FIELDS = ("solved", "solvable", "path_found", "has_path", "found", "reachable")
_STATUS_FIELDS = ("valid", "correct", "success", "status", "result", "error")
_LENGTH_FIELDS: dict[str, Unit] = {"steps": "steps", "length": "any", "path_length": "any"}


def read_answer(answer: Any, rules: Rules) -> Answer:
    """Return what an answer claims, or raise `UnreadableError`."""
    if isinstance(answer, str):
        return _read_plain(answer, rules) or _read_text(answer, rules)
    if type(answer) is list:
        return _read_items(answer, rules)
    if answer is None or answer is False:
        return Answer([NoPath()])
    if isinstance(answer, Route):
        return Answer([CellList(answer)])
    if isinstance(answer, Mapping):
        try:
            return _read_fields(answer, rules)
        except RecursionError:
            raise UnreadableError("the fields are nested too deeply") from None
    if isinstance(answer, bytes | bytearray | set | frozenset) or not isinstance(answer, Iterable):
        expected = "text (not a file's name), cells, moves, a grid, or None for no path"
        raise MazeError(f"an answer is {expected}, not {type(answer).__name__}")
    items = answer.tolist() if hasattr(answer, "tolist") else list(answer)
    return read_answer(items, rules)


def _read_plain(text: str, rules: Rules) -> Answer | None:
    """Read a bare list of moves or cells. This is a quick path; `_read_text` gives the same."""
    grid, text = rules.grid, text.strip()
    if grid.tiling.sides == COMPASS and not rules.diagonal:
        if _PLAIN_LETTERS.fullmatch(text):
            return Answer([Moves(text.upper().translate(_AS_COMPASS))])
        if _PLAIN_WORDS.fullmatch(text):
            initials = "".join(word[0] for word in text.replace(",", " ").split())
            return Answer([Moves(initials.upper().translate(_AS_COMPASS))])
    if _PLAIN_CELLS.fullmatch(text) and grid.floors == 1 and grid.cols > 2:
        numbers = list(map(int, _DIGITS.findall(text)))
        # Steps that are given as pairs of cells repeat the second one.
        if tuple(numbers[:2]) == rules.maze.start and numbers[2:4] != numbers[4:6]:
            return Answer([CellList(list(zip(numbers[::2], numbers[1::2], strict=True)))])
    return None


def _read_text(text: str, rules: Rules) -> Answer:
    # Their patterns take some time to compile, which plain answers need not wait for.
    from mazewalk.grading.answers.text import read_text
    from mazewalk.grading.answers.tidying import tidy

    def read_data(part: str) -> Answer | None:
        fields = _json_object(part)
        return _read_plain(part, rules) if fields is None else read_answer(fields, rules)

    text = tidy(text)
    if text.strip("[] "):
        return read_text(text, rules, read_data)
    if rules.maze.start in rules.maze.goals:
        return Answer([Moves([])])
    raise UnreadableError("the answer is empty")


def _json_object(text: str) -> dict[str, Any] | None:
    """Return the object that is the whole text, or its one code block with no doubt round it."""
    blocks = text.split("```")
    inside = blocks[1].removeprefix("json") if len(blocks) == 3 else _SUMMARY.sub("", text)
    try:
        value = json.loads(inside)
    except (ValueError, RecursionError):
        return None
    if not isinstance(value, dict):
        return None
    if len(blocks) == 3:
        _refuse_doubts(
            blocks[0].rstrip().rpartition("\n")[2] + blocks[2], "the text round the JSON"
        )
    return value


def _refuse_doubts(text: str, what: str) -> None:
    from mazewalk.grading.answers.prose.english import LIKE_NO_PATH
    from mazewalk.grading.answers.prose.remarks import casts_doubt

    if casts_doubt(text) or LIKE_NO_PATH.search(text):
        raise UnreadableError(f"cannot tell what {what} does to the answer")


def _read_fields(fields: Mapping[Any, Any], rules: Rules) -> Answer:
    """Read an object such as `solve --json` prints."""
    values = [fields[name] for name in _ROUTE_FIELDS if name in fields]
    values = [list(value) if isinstance(value, Iterator) else value for value in values]
    routes = [value for value in values if isinstance(value, Iterable) and len(list(value))]
    answers = [read_answer(route, rules) for route in routes]
    claims = [claim for answer in answers for claim in answer.claims]
    truths = [fields[name] for name in _TRUTH_FIELDS if isinstance(fields.get(name), bool)]
    if False in truths or (values and all(value is None for value in values) and not truths):
        claims.append(NoPath())
    if not values and fields.get("format") == "mazewalk" and _has_size_and_ends(fields, rules.maze):
        claims.append(NoPath(in_words=False))
    if not claims:
        raise UnreadableError(f"found no route in any of the fields {', '.join(_ROUTE_FIELDS[:5])}")
    if True in truths and any(isinstance(claim, NoPath) for claim in claims):
        raise UnreadableError("one field says that there is a path, and another that there is none")
    for name in _STATUS_FIELDS if routes else ():
        if name in fields and fields[name] not in (None, True, ""):
            _refuse_doubts(str(fields[name]), f"the field {name!r}")
    lengths = [length for answer in answers for length in answer.lengths]
    for name, unit in _LENGTH_FIELDS.items():
        if type(fields.get(name)) in (int, float):
            lengths.append(Length(fields[name], unit))
    rivals = [rival for answer in answers for rival in answer.rivals]
    return Answer(claims, rivals, "".join(answer.stray for answer in answers), lengths)


def _has_size_and_ends(fields: Mapping[Any, Any], maze: Maze) -> bool:
    expected = [maze.rows, maze.cols, list(maze.start), [list(goal) for goal in maze.goals]]
    return [fields.get(name) for name in ("rows", "cols", "start", "goals")] == expected


def _read_items(items: list[Any], rules: Rules) -> Answer:
    if all(isinstance(item, str) for item in items):
        return read_answer("\n".join(items), rules)
    if all(isinstance(item, list | tuple) and "*" in item for item in items[:1]):
        return _read_text("\n".join(map(str, items)), rules)
    maze, dimensions = rules.maze, rules.grid.dimensions
    if len(dimensions) == 3 and all(map(_is_floor, items)):
        items = list(chain.from_iterable(items))
    rows = _rows(items)
    if len(set(map(len, rows))) > 1:
        numbers = "two" if len(dimensions) == 2 else "three"
        raise UnreadableError(
            f"expected cells of {numbers} numbers each, or a grid with equal rows"
        )
    may_be_grid = len(rows[0]) != len(dimensions) or maze.cols <= len(dimensions)
    if may_be_grid and all(0 <= value <= 2 for row in rows for value in row):
        digits = ["".join(map(str, row)) for row in rows]
        if is_grid(digits, maze) and (marks := marks_of(digits, maze)).cells:
            return Answer([marks])
    if len(rows[0]) == len(dimensions):
        return Answer([CellList(rows)])
    if (len(rows), len(rows[0])) != (rules.grid.count // maze.cols, maze.cols):
        raise wrong_size(len(rows), len(rows[0]), maze)
    raise UnreadableError("expected a grid of 0 and 1 with the route marked as 2")


def _is_floor(item: Any) -> bool:
    return isinstance(item, list | tuple) and set(map(type, item)) in ({list}, {tuple})


def _rows(items: list[Any]) -> list[tuple[int, ...]]:
    if set(map(type, items)) <= {list, tuple} and set(map(type, chain(*items))) <= {int}:
        return list(map(tuple, items))  # The usual case, which needs no look at each item.
    return list(map(_numbers, items))


def _numbers(item: Any) -> tuple[int, ...]:
    try:
        if isinstance(item, Mapping):
            floor = [item["floor"]] if "floor" in item else []
            item = *floor, item["row"], item.get("col", item.get("column"))
        if all(int(value) == value for value in item):
            return tuple(map(int, item))
    except (TypeError, ValueError, KeyError, OverflowError):
        pass
    raise UnreadableError(f"expected a cell as (row, col), found {item!r:.40}")
