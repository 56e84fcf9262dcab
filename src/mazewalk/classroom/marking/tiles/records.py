"""The record that a driver writes: what each call returned, printed, wrote and threw."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from mazewalk.classroom.marking.scores import NothingToGradeError, excerpt
from mazewalk.classroom.marking.stored import garbled, read_document
from mazewalk.classroom.marking.tiles.cases import Case, Tiles, cases_of, fingerprint
from mazewalk.support.errors import MazeFormatError

MOST_MEGABYTES = 32
_LONGEST_TEXT = 16_000  # The drivers keep no more.
_FIELDS = ("outcome", "value", "printed", "errors", "exception", "message")
_SEPARATORS = re.compile(r"(?:[^\S\r\n]|[,;|\[\]])++")
_MISHAPS = {
    "timeout": "did not end in time",
    "exited": "ended the program",
    "skipped": "could not be called",
}


@dataclass
class Call:
    """`value` is what the method returned, or for `write` what the file then held."""

    method: str
    outcome: str
    value: bool | str | None = None
    printed: str = ""
    errors: str = ""
    exception: Sequence[str] = ()  # The name of its class, and those of the classes above that.
    message: str = ""

    @property
    def returned(self) -> bool:
        return self.outcome == "returned"

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @cached_property
    def shown(self) -> Tiles:
        """The maze in what `toString` returned, `write` wrote or `solve` printed, if any."""
        return _last_square(self.printed if self.method == "solve" else self.text)

    @property
    def mishap(self) -> str:
        """What happened instead of a return."""
        if self.outcome != "threw":
            return _MISHAPS[self.outcome]
        if "NoSuchMethodException" in self.exception:
            return "is not defined as the course asks"
        name, message = excerpt("".join(self.exception[:1]), 50), excerpt(self.message, 80)
        return f"threw {name} ({message})" if message else f"threw {name}"


class Execution(NamedTuple):
    """A case, and what its calls did."""

    case: Case
    calls: Sequence[Call]

    def all(self, method: str) -> list[Call]:
        return [call for call in self.calls if call.method == method]

    def first(self, method: str) -> Call:
        return self.all(method)[0]

    @property
    def making(self) -> Call:
        """The call that was to give the object its maze."""
        return [call for call in self.calls if call.method in ("new", "open", "read")][-1]


def read_record(folder: Path, seed: int) -> list[Execution]:
    """Return a run for each of the student's cases, or raise `NothingToGradeError`."""
    path = folder / "record.json"
    try:
        fields = read_document(path, "mazewalk-record", MOST_MEGABYTES)
        if fields.get("mazes") != fingerprint(seed):
            raise MazeFormatError(f"{path.name} was made with another student's or kit's mazes")
        if isinstance(problem := fields.get("problem"), str):
            raise NothingToGradeError(excerpt(problem, 200))
        recorded = fields.get("cases")
        if not isinstance(recorded, dict):
            raise garbled(path, "it has no cases")
        runs = []
        for name, case in cases_of(seed).items():
            replies = recorded.get(name)
            if not isinstance(replies, list) or len(replies) != len(case.calls):
                raise garbled(path, f"it lacks calls of the case {name}")
            if not all(map(_is_reply, replies)):
                raise garbled(path, f"the case {name} holds something that is no call")
            runs.append(Execution(case, list(map(_call, case.calls, replies))))
    except MazeFormatError as error:
        raise NothingToGradeError(str(error)) from None
    return runs


def _is_reply(reply: Any) -> bool:
    if not isinstance(reply, dict) or reply.get("outcome") not in ("returned", "threw", *_MISHAPS):
        return False
    names, value = reply.get("exception", []), reply.get("value")
    if not isinstance(names, list):
        return False
    texts = [*names, *(reply.get(field, "") for field in ("printed", "errors", "message"))]
    texts += [] if value is None or isinstance(value, bool) else [value]
    return all(isinstance(text, str) and len(text) <= _LONGEST_TEXT for text in texts)


def _call(planned: str, reply: dict[str, Any]) -> Call:
    known = {field: reply[field] for field in _FIELDS if field in reply}
    return Call(planned.split()[0], **known)


def _last_square(text: str) -> Tiles:
    """Find the last of the largest squares of digits, however its values are separated."""
    lines = _SEPARATORS.sub("", text).split()
    largest: Tiles = ()
    for size, block in groupby(lines, lambda line: line.isascii() and line.isdigit() and len(line)):
        if size and len(largest) <= size <= len(rows := tuple(block)):
            largest = rows[-size:]
    return largest
