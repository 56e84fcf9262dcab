"""Reading what a program printed about its searches, in the course's words or in like ones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mazewalk.classroom.marking.stored import read_limited
from mazewalk.formats.source import Source
from mazewalk.support.errors import MazeFormatError

_MOST_MEGABYTES = 1
_LONGEST_LONE_CELL = 40  # In characters, as in `Cell: row 10, column 12`.

_VERDICT = re.compile(
    r"(?P<none>\b(?:no|not have a)\s+(?:traversing\s+)?path\b|\bpath\s+(?:was\s+)?not\s+found)"
    r"|\bhas\s+a\s+(?:traversing\s+)?path\b|\bpath\s+(?:was\s+)?found\b",
    re.IGNORECASE,
)
_LENGTH = re.compile(r"\blength\b[^\d\n]{0,40}(\d{1,9})", re.IGNORECASE)
_NUMBER = r"(-?\d{1,9})"
_CELL = re.compile(rf"[(\[<] *{_NUMBER}(?: *[,;] *| +|\]\[){_NUMBER} *[)\]>]")
_LONE_CELL = re.compile(rf"(?i)(?:\W|cell|row|r)*?{_NUMBER}(?:\W|column|col|c)+?{_NUMBER}\W*")


@dataclass
class Report:
    """What a program prints about one search."""

    has_path: bool | None = None
    length: int | None = None
    cells: list[tuple[int, int]] = field(default_factory=list)


class Output(NamedTuple):
    """The reports in one file. `problem` says why it cannot be read."""

    reports: Sequence[Report] = ()
    problem: str | None = None


def read_output(path: Path) -> Output:
    try:
        source = Source(path.name, read_limited(path, _MOST_MEGABYTES))
    except MazeFormatError as error:
        return Output(problem=str(error))
    try:
        return Output(_reports(source.decoded.split("\n")))
    except MazeFormatError:
        return Output(problem=f"{path.name} is garbled: it is not text")


def _reports(lines: Sequence[str]) -> list[Report]:
    reports = [Report()]
    for line in lines:
        if verdict := _VERDICT.search(line):
            if reports[-1].has_path is not None:
                reports.append(Report())
            reports[-1].has_path = not verdict["none"]
        if length := _LENGTH.search(line):
            if reports[-1].length is not None or reports[-1].has_path is False:
                reports.append(Report())
            reports[-1].length = int(length[1])
        if reports[-1].has_path or reports[-1].length is not None:
            lone = _LONE_CELL.fullmatch(line) if len(line) < _LONGEST_LONE_CELL else None
            cells = [lone.groups()] if lone else _CELL.findall(line)
            reports[-1].cells += [(int(row), int(col)) for row, col in cells]
    return [report for report in reports if report != Report()]
