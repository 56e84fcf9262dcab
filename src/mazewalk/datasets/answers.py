"""Matching a model's answers to the mazes of a split. What an answer says is grading's business."""

import codecs
import io
import json
import os
import re
from collections.abc import Iterator, Mapping, Set
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from mazewalk.support.checks import shown, whole_number
from mazewalk.support.errors import MazeError, MazeFormatError
from mazewalk.support.listing import is_several
from mazewalk.support.regular_files import file_name

MAX_LINE = 10_000_000  # In characters.
_ID = re.compile(r"([\w-]{1,64})-(\d{1,10})-[0-9a-f]{8}", re.ASCII)
_EXAMPLE = '{"index": 0, "answer": "..."}'


class AnswerLine(NamedTuple):
    """`place` says where the answer stood, and `id` is the id that came with it, if any."""

    place: str
    id: str | None
    answer: Any


def read_entries(answers: Any, split: str, count: int) -> dict[int, AnswerLine]:
    """Return the answers by index. A repeated or unknown index is an error that names its place."""
    entries: dict[int, AnswerLine] = {}
    for place, record in _records(answers):
        try:
            index, id = _index_and_id(record, split, count)
            if index in entries:
                first = entries[index].place.rpartition(", ")[2]
                raise MazeError(f"index {index} is repeated; its first answer is at {first}")
        except MazeError as error:
            raise MazeFormatError(f"{place}: {error}") from None
        entries[index] = AnswerLine(place, id, record["answer"])
    return entries


def _records(answers: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(answers, str | os.PathLike):
        with file_name(answers).open("rb") as stream:
            yield from _file_records(stream, os.fspath(answers))
    elif hasattr(answers, "readline"):
        yield from _file_records(answers, str(getattr(answers, "name", "the answers")))
    elif hasattr(answers, "items"):  # A pandas Series, too, has its indices as keys.
        for key, answer in answers.items():
            if isinstance(key, str) and re.fullmatch("[0-9]{1,10}", key):  # As JSON has its keys.
                key = int(key)
            name = "id" if isinstance(key, str) else "index"
            yield f"answers[{key!r}]", {name: key, "answer": answer}
    elif is_several(answers) and not isinstance(answers, Set):  # A set has no order.
        for place, item in enumerate(answers):
            keyed = isinstance(item, Mapping) and ("index" in item or "id" in item)
            yield f"answers[{place}]", item if keyed else {"index": place, "answer": item}
    else:
        raise MazeError(f"answers must be a file, a list or a dict, not {type(answers).__name__}")


def _file_records(stream: Any, name: str) -> Iterator[tuple[str, Any]]:
    with _as_text(stream) as text:
        for number, line in enumerate(iter(partial(text.readline, MAX_LINE), ""), 1):
            place = f"{name}, line {number}"
            if len(line) == MAX_LINE:
                raise MazeFormatError(f"{place}: longer than the limit of {MAX_LINE:,} characters")
            if line := line.lstrip("\ufeff").strip():
                yield place, _parsed(line, place)


@contextmanager
def _as_text(stream: Any) -> Iterator[Any]:
    """Decode a binary file, and leave it open for its owner."""
    if isinstance(stream.read(0), str):
        yield stream
        return
    buffered = io.BufferedReader(stream)
    # PowerShell writes UTF-16. A stray byte spoils at most the answer that it is in.
    wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    text = io.TextIOWrapper(buffered, "utf-16" if wide else "utf-8", "replace")
    try:
        yield text
    finally:
        if not text.closed:
            text.detach()
            buffered.detach()


def _parsed(line: str, place: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is too large or too deeply nested")
        expected = f"expected one object a line, such as {_EXAMPLE}"
        raise MazeFormatError(f"{place}: not JSON ({cause}); {expected}") from None


def _index_and_id(record: Any, split: str, count: int) -> tuple[int, str | None]:
    if not isinstance(record, Mapping):
        raise MazeError(f"expected one object a line, such as {_EXAMPLE}")
    if "answer" not in record:
        raise MazeError(f'"answer" is missing; expected an object such as {_EXAMPLE}')
    if str(record.get("split", split)) != split:
        raise MazeError(f"this answer is for the split {shown(record['split'])}, not for {split}")
    id = record.get("id")
    ours = isinstance(id, str) and _ID.fullmatch(id)
    if ours and ours[1] != split:
        raise MazeError(f"the id {id!r} is from the split {ours[1]}, not from {split}")
    if "index" in record:  # Beside an index, an id of another form is the user's own.
        index = whole_number(record["index"], "the index")
    elif ours:
        index = int(ours[2])
    elif id is not None:
        raise MazeError(f"unknown id {shown(id)}; give the maze's id column, or its index")
    else:
        raise MazeError(f'"index" is missing; expected an object such as {_EXAMPLE}')
    if not 0 <= index < count:
        raise MazeError(f"unknown index {index}; the split {split} has 0 to {count - 1}")
    return index, id if ours else None
