"""Reading an answer, in any of its forms, into what it claims."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from mazewalk.grading.answers.claims import (
    TAKEN,
    Answer,
    Coordinates,
    Moves,
    NoPath,
    UnreadableError,
)
from mazewalk.grading.answers.drawings import take_drawings
from mazewalk.grading.answers.grids import is_grid, marks_of, take_grids, wrong_size
from mazewalk.grading.answers.prose import read_prose
from mazewalk.grading.answers.words import CELL
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.support.errors import MazeError

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ARROWS = str.maketrans("↑→↓←", "NESW")
_EXPONENT = re.compile(r"\b\d(?:\.\d+)?e[+-]\d+", re.IGNORECASE)  # As numpy.savetxt writes.
_COLUMN_FIRST = re.compile(r"^[^\w\n]*+col(?:umn)?[^\w\n]++row[^\w\n]*+$", re.I | re.M)
_LATEX = re.compile(r"\\(?:text\w*|mathrm|rightarrow|to|left|right|quad)\b")
_FINAL = re.compile(
    r"<answer>(?P<tagged>[^<]*)</answer>|\\boxed\{(?P<boxed>(?:[^{}]|\{[^{}]*\})*)\}"
    r"|\b(?:final\s+answer[ *]*(?::|is\b|\n)|answer[ *]*(?:is[ *]*)?:)|(?P<weak>\banswer\s+is\b)",
    re.IGNORECASE,
)
_COURSE_VERDICT = re.compile(r"^.*(?:has a traversing path|No traversing path).*$", re.I | re.M)
# What `solve` says on standard error, for those who catch both streams.
_SUMMARY = re.compile(r"^(?:Path of [\d,]+ cells? \(|No path: ).*\.$", re.M)
_ROUTE_FIELDS = ("path", "route", "moves", "solution", "answer")


def read_answer(answer: Any, maze: Maze, diagonal: bool) -> Answer:
    """Return what an answer claims, or raise `UnreadableError`."""
    if answer is None or answer is False:
        return Answer([NoPath()])
    if isinstance(answer, Route):
        return Answer([Coordinates(answer)])
    if isinstance(answer, str):
        return _read_text(answer, maze, diagonal)
    if isinstance(answer, Mapping):
        try:
            return _read_fields(answer, maze, diagonal)
        except RecursionError:
            raise UnreadableError("the fields are nested too deeply") from None
    if isinstance(answer, bytes | bytearray | set | frozenset) or not isinstance(answer, Iterable):
        expected = "text (not a file's name), cells, moves, a grid, or None for no path"
        raise MazeError(f"an answer is {expected}, not {type(answer).__name__}")
    return _read_items(answer, maze, diagonal)


def _read_fields(fields: Mapping[Any, Any], maze: Maze, diagonal: bool) -> Answer:
    """Read an object such as `solve --json` prints."""
    values = [fields[name] for name in _ROUTE_FIELDS if name in fields]
    values = [list(value) if isinstance(value, Iterator) else value for value in values]
    routes = [value for value in values if isinstance(value, Iterable) and len(list(value))]
    answers = [read_answer(route, maze, diagonal) for route in routes]
    claims = [claim for answer in answers for claim in answer.claims]
    solved = fields.get("solved", fields.get("solvable"))
    all_null = bool(values) and all(value is None for value in values)
    if solved is False or (all_null and solved is None):
        claims.append(NoPath())
    if not values and fields.get("format") == "mazewalk" and _has_size_and_ends(fields, maze):
        claims.append(NoPath(in_words=False))
    if not claims:
        raise UnreadableError(f"found no route in any of the fields {', '.join(_ROUTE_FIELDS)}")
    return Answer(claims, "".join(answer.stray for answer in answers))


def _has_size_and_ends(fields: Mapping[Any, Any], maze: Maze) -> bool:
    expected = [maze.rows, maze.cols, list(maze.start), [list(goal) for goal in maze.goals]]
    return [fields.get(name) for name in ("rows", "cols", "start", "goals")] == expected


def _read_items(answer: Any, maze: Maze, diagonal: bool) -> Answer:
    items = answer.tolist() if hasattr(answer, "tolist") else list(answer)
    if not isinstance(items, list):
        return read_answer(items, maze, diagonal)
    if all(isinstance(item, str) for item in items):
        return _read_text("\n".join(items), maze, diagonal)
    rows = [_numbers(item) for item in items]
    if len({len(row) for row in rows}) > 1:
        raise UnreadableError("expected cells of two numbers each, or a grid with equal rows")
    if all(0 <= value <= 2 for row in rows for value in row):
        digits = ["".join(map(str, row)) for row in rows]
        if is_grid(digits, maze) and (marks := marks_of(digits)).cells:
            return Answer([marks])
    if len(rows[0]) == 2:
        return Answer([Coordinates([(row, col) for row, col in rows])])
    if (len(rows), len(rows[0])) != (maze.rows, maze.cols):
        raise wrong_size(len(rows), len(rows[0]), maze)
    raise UnreadableError("expected a grid of 0 and 1 with the route marked as 2")


def _numbers(item: Any) -> list[int]:
    try:
        if isinstance(item, Mapping):
            item = item["row"], item.get("col", item.get("column"))
        if all(int(value) == value for value in item):
            return [int(value) for value in item]
    except (TypeError, ValueError, KeyError, OverflowError):
        pass
    raise UnreadableError(f"expected a cell as (row, col), found {item!r:.40}")


def _read_text(text: str, maze: Maze, diagonal: bool) -> Answer:
    text = unicodedata.normalize("NFKC", _COLOUR.sub("", text)).replace("\ufeff", "")
    text = "\n".join(text.replace("−", "-").splitlines()).rpartition("</think>")[2].strip()
    if "<think>" in text:
        raise UnreadableError("the text ends inside <think>, before any answer")
    if not text.strip("[]"):
        if maze.start in maze.goals:
            return Answer([Moves([])])
        raise UnreadableError("the answer is empty")
    if text.lower().strip(".") in ("none", "null", "false"):
        return Answer([NoPath()])
    if (fields := _json_object(text)) is not None:
        return read_answer(fields, maze, diagonal)
    for marker in reversed(list(_FINAL.finditer(text))[-2:]):
        final = marker["tagged"] or marker["boxed"] or text[marker.end() :]
        try:
            return _read_text(_FINAL.sub(" ", final), maze, diagonal)
        except UnreadableError:
            if not marker["weak"]:  # "I hope that this answer is useful" marks nothing.
                raise
    return _read_unmarked(text, maze, diagonal)


def _read_unmarked(text: str, maze: Maze, diagonal: bool) -> Answer:
    if not re.search(r"\w", text):
        text = " ".join(text.translate(_ARROWS))
    text = _EXPONENT.sub(lambda number: f"{float(number[0]):.15g}", text)
    text = re.sub(CELL, lambda cell: cell[0].replace("\n", " "), text)
    text = _without_random_maze(_LATEX.sub(" ", text), maze)
    drawn, has_bare_maze, rest = take_drawings(text, maze, diagonal)
    if has_bare_maze and not drawn and set(rest.split()) == {TAKEN}:
        return Answer([NoPath(in_words=False)])
    grids, rest = take_grids(rest, maze)
    grids += drawn
    claims, stray = read_prose(rest, maze, diagonal)
    if not grids and not claims:
        raise UnreadableError(
            "found no grid marked with 2, coordinates or moves, and no claim that there is no path"
        )
    if _COLUMN_FIRST.search(rest):
        claims = [_transposed(c) if isinstance(c, Coordinates) else c for c in claims]
    return Answer([*grids, *claims], stray)


def _transposed(claim: Coordinates) -> Coordinates:
    return Coordinates([(row, col) for col, row in claim.cells])


def _json_object(text: str) -> dict[str, Any] | None:
    """Return the object that is the whole text, or the whole of its one code block."""
    blocks = text.split("```")
    text = _SUMMARY.sub("", text)
    try:
        value = json.loads(blocks[1].removeprefix("json") if len(blocks) == 3 else text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _without_random_maze(text: str, maze: Maze) -> str:
    """Course 1's program also searches a random maze, which is rarely the one that is checked."""
    verdicts = list(_COURSE_VERDICT.finditer(text))
    if len(verdicts) != 2:
        return text
    first, second = verdicts
    if f"{maze.rows}x{maze.cols}, seed {maze.seed}:" in text[: first.start()]:
        return text[: second.start()].rsplit("\n\n", 1)[0]
    if re.search("random|probability", text[: first.end()], re.IGNORECASE):
        return text[second.start() :]
    if re.search("random|probability", text[first.end() : second.end()], re.IGNORECASE):
        return text[: second.start()]
    return text
