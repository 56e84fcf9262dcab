"""Reading an answer, in any of its forms, into what it claims."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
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
_ROUTE_FIELDS = ("path", "route", "moves", "solution", "answer")
_RARE_ROUTE_FIELDS = ("final_answer", "directions", "actions")
_TRUTH_FIELDS = ("solved", "solvable", "path_found", "has_path", "found", "reachable")
_APPROVAL_FIELDS = ("valid", "correct", "success")
_STATUS_FIELDS = ("status", "result", "error")
_HUGE = 10**18
_LENGTH_FIELDS: dict[str, Unit] = {"steps": "steps", "length": "any", "path_length": "any"}


def longest_answer(maze_cells: int) -> int:
    """Return the most characters, or items, that an answer to a maze of so many cells may have."""
    # A picture in tiles has four values a cell, and NumPy saves each in 25 characters.
    return 2_000_000 + 100 * maze_cells


def _check_size(size: int, rules: Rules) -> None:
    if size > (limit := longest_answer(rules.grid.count)):
        raise UnreadableError(f"the answer is over the limit of {limit:,} characters or items")


def read_answer(answer: Any, rules: Rules) -> Answer:
    """Return what an answer claims, or raise `UnreadableError`."""
    if isinstance(answer, str):
        _check_size(len(answer), rules)
        return _read_plain(answer, rules) or _read_text(answer, rules)
    if type(answer) is list:
        _check_size(len(answer), rules)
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
    if hasattr(answer, "tolist"):
        _check_size(getattr(answer, "size", 0), rules)
        return read_answer(answer.tolist(), rules)
    return read_answer(_listed(answer, rules), rules)


def _listed(items: Iterable[Any], rules: Rules) -> list[Any]:
    """Take no more than it needs to pass the limit, as a generator may never end."""
    return list(islice(items, longest_answer(rules.grid.count) + 1))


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
        if rules.maze.start in rules.maze.goals and not part.strip("[] \n"):
            return Answer([Moves([])])
        fields = _json_object(part)
        return _read_plain(part, rules) if fields is None else read_answer(fields, rules)

    text = tidy(text)
    _check_size(len(text), rules)  # One sign may have become many letters.
    if not text.strip("[] ") and rules.maze.start not in rules.maze.goals:
        raise UnreadableError("the answer is empty")
    return read_text(text, rules, read_data)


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
        line_before = blocks[0].rstrip().rpartition("\n")[2]
        _refuse_doubts(line_before + blocks[2], "the text round the JSON")
    return value


def _refuse_doubts(text: str, what: str) -> None:
    from mazewalk.grading.answers.prose.english import LIKE_NO_PATH
    from mazewalk.grading.answers.prose.remarks import casts_doubt

    if casts_doubt(text) or LIKE_NO_PATH.search(text):
        raise UnreadableError(f"cannot tell what {what} does to the answer")


def _read_fields(fields: Mapping[Any, Any], rules: Rules) -> Answer:
    """Read an object such as `solve --json` prints."""
    values = [fields[name] for name in _ROUTE_FIELDS + _RARE_ROUTE_FIELDS if name in fields]
    values = [_listed(value, rules) if isinstance(value, Iterator) else value for value in values]
    routes = [value for value in values if _has_items(value)]
    answers = [read_answer(route, rules) for route in routes]
    claims = [claim for answer in answers for claim in answer.claims]
    truths = [fields[name] for name in _TRUTH_FIELDS if isinstance(fields.get(name), bool)]
    if False in truths or (values and all(value is None for value in values) and not truths):
        claims.append(NoPath())
    if not values and fields.get("format") == "mazewalk" and _has_size_and_ends(fields, rules.maze):
        claims.append(NoPath(in_words=False))
    if not claims:
        raise UnreadableError(f"found no route in any of the fields {', '.join(_ROUTE_FIELDS)}")
    if True in truths and any(isinstance(claim, NoPath) for claim in claims):
        raise UnreadableError("one field says that there is a path, and another that there is none")
    if routes:
        _check_status(fields)
    lengths = [length for answer in answers for length in answer.lengths]
    for name, unit in _LENGTH_FIELDS.items():
        if type(fields.get(name)) in (int, float):
            _check_numbers([fields[name]])
            lengths.append(Length(fields[name], unit))
    rivals = [rival for answer in answers for rival in answer.rivals]
    return Answer(claims, rivals, "".join(answer.stray for answer in answers), lengths)


def _has_items(value: Any) -> bool:
    try:
        return any(True for _ in value)
    except TypeError:
        return False


def _check_status(fields: Mapping[Any, Any]) -> None:
    """Refuse a route beside a field such as `"valid": 0` or `"status": "failed"`."""
    for name in _TRUTH_FIELDS + _APPROVAL_FIELDS + _STATUS_FIELDS:
        value = fields.get(name)
        if name in _TRUTH_FIELDS and value is False:
            continue  # That claims that there is no path, as the route may too.
        if isinstance(value, int) and name not in _STATUS_FIELDS:
            value = bool(value)
        if value is False or isinstance(value, str | list | dict):
            _refuse_doubts(str(value), f"the field {name!r}")


def _check_numbers(numbers: Iterable[float]) -> None:
    """Python refuses to print a huge integer, so no message could quote one."""
    if max(map(abs, numbers), default=0) >= _HUGE:
        raise UnreadableError("it holds a number of over 18 digits")


def _has_size_and_ends(fields: Mapping[Any, Any], maze: Maze) -> bool:
    expected = [maze.rows, maze.cols, list(maze.start), [list(goal) for goal in maze.goals]]
    # As text, since an array does not answer `==` with yes or no.
    return str([fields.get(name) for name in ("rows", "cols", "start", "goals")]) == str(expected)


def _read_items(items: list[Any], rules: Rules) -> Answer:
    if all(isinstance(item, str) for item in items):
        return read_answer("\n".join(items), rules)
    first_row = items[0] if isinstance(items[0], list | tuple) else ()
    if "*" in (value for value in first_row if isinstance(value, str)):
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
    if set(map(type, items)) <= {list, tuple}:
        values = list(chain.from_iterable(items))
        if set(map(type, values)) <= {int}:  # The usual case, which needs no look at each item.
            _check_numbers(set(values))
            return list(map(tuple, items))
    rows = list(map(_numbers, items))
    _check_numbers(chain.from_iterable(rows))
    return rows


def _numbers(item: Any) -> tuple[int, ...]:
    try:
        if isinstance(item, Mapping):
            floor = [item["floor"]] if "floor" in item else []
            item = *floor, item["row"], item.get("col", item.get("column"))
        values = list(item)
        if all(int(value) == value for value in values):
            return tuple(map(int, values))
    except (TypeError, ValueError, KeyError, OverflowError):
        pass
    raise UnreadableError(f"expected a cell as (row, col), found {item!r:.40}")
