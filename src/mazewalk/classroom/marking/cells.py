"""Marking course 1, by what a student's program prints for each pair of wall files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from mazewalk.api.writing import dumps
from mazewalk.classroom.marking.scores import (
    Credit,
    Criterion,
    Fault,
    NothingToGradeError,
    score,
)
from mazewalk.classroom.marking.seeding import Sampler, has_no_path, has_path, needs
from mazewalk.classroom.marking.stored import read_limited
from mazewalk.formats.source import Source, counted
from mazewalk.grading.answers.claims import CellList
from mazewalk.grading.checking.checker import Checker
from mazewalk.model.maze import Maze
from mazewalk.solvers.solving import solve
from mazewalk.support.errors import MazeFormatError

CRITERIA = (
    VERDICT := Criterion("verdict", "The verdict", 30),
    BAD_FILES := Criterion("verdict", "Bad files", 10),
    LENGTH := Criterion("length", "The length", 20),
    ROUTE := Criterion("route", "The path", 20),
    DEPTH_FIRST := Criterion("route", "Depth-first order", 20),
)
MOST_MEGABYTES = 1

_VERDICT = re.compile(
    r"(?P<none>\b(?:no|not have a)\s+(?:traversing\s+)?path\b|\bpath\s+(?:was\s+)?not\s+found)"
    r"|\bhas\s+a\s+(?:traversing\s+)?path\b|\bpath\s+(?:was\s+)?found\b",
    re.IGNORECASE,
)
_LENGTH = re.compile(r"\blength\b[^\d\n]{0,40}(\d{1,9})", re.IGNORECASE)
_NUMBER = r"(-?\d{1,9})"
_CELL = re.compile(rf"[(\[<] *{_NUMBER}(?: *[,;] *| +|\]\[){_NUMBER} *[)\]>]")
_LONE_CELL = re.compile(rf"(?i)(?:\W|cell|row|r)*?{_NUMBER}(?:\W|column|col|c)+?{_NUMBER}\W*")


class WallFiles(NamedTuple):
    """The two files in one folder. `maze` is None if they have a `defect`."""

    folder: str
    east: str
    south: str
    maze: Maze | None
    defect: str = ""

    def fault(self, reason: str | None) -> Fault | None:
        if reason is None:
            return None
        if self.maze is None:
            return Fault(reason, file=self.folder)
        return Fault(
            reason, dumps(self.maze, format="art"), self.maze.rows * self.maze.cols, self.folder
        )


@dataclass
class Report:
    """What a program prints about one search."""

    has_path: bool | None = None
    length: int | None = None
    cells: list[tuple[int, int]] = field(default_factory=list)


def files(seed: int) -> dict[str, str]:
    return {
        f"{pair.folder}/{name}": text
        for pair in _wall_files(seed)
        for name, text in [("east.txt", pair.east), ("south.txt", pair.south)]
    }


def _wall_files(seed: int) -> Iterator[WallFiles]:
    sampler = Sampler(seed)
    mazes = [
        sampler.maze(has_path, 2, "bond", p=0.6),
        sampler.maze(has_no_path, 2, "bond", p=0.6),
        sampler.maze(_order_matters, (2, 3), "bond", p=0.8),
        sampler.maze(needs("N"), (3, 4), "kruskal"),
        sampler.maze(needs("W"), (4, 3), "kruskal"),
        sampler.maze(_order_matters, 5, "bond", p=0.75),
        sampler.maze(has_no_path, (5, 6), "bond", p=0.65),
        sampler.maze(_order_matters, 10, "bond", p=0.7),
        sampler.maze(has_no_path, 11, "bond", p=0.6),
        sampler.maze(_order_matters, (15, 20), "bond", p=0.65),
    ]
    # The two tables of the one-file form have an empty line between them.
    texts = [dumps(maze, format="walls").split("\n\n") for maze in mazes]
    for number, (maze, (east, south)) in enumerate(zip(mazes, texts, strict=True), 1):
        yield WallFiles(f"maze-{number:02}", f"{east}\n", south, maze)
    east, south = texts[5]
    yield WallFiles("maze-11", east.rpartition("\n")[0] + "\n", south, None, "a row too few")
    yield WallFiles("maze-12", f"{east}\n", f"x{south[1:]}", None, "a letter among the values")


def _order_matters(maze: Maze) -> bool:
    """Say whether breadth first, or south before east, would find another route."""
    route = solve(maze, "dfs")
    others = [solve(maze, "dfs", order="SENW"), *([solve(maze)] if maze.rows > 2 else [])]
    return route is not None and route not in others


def judge(seed: int, folder: Path) -> list[Credit]:
    pairs = list(_wall_files(seed))
    outputs = [_read_output(folder / pair.folder / "output.txt") for pair in pairs]
    if all(isinstance(output, str) for output in outputs):
        raise NothingToGradeError(f"{pairs[0].folder}/{outputs[0]}, and no other can be read")
    # The program also searches a random maze, and may report on that one first or last.
    choices = [_scores(pairs, outputs, place) for place in (-1, 0)]
    return max(choices, key=lambda scores: sum(score.points for score in scores))


def _read_output(path: Path) -> list[Report] | str:
    """Return the reports in a program's output, or why there are none to read."""
    try:
        source = Source(path.name, read_limited(path, MOST_MEGABYTES))
    except MazeFormatError as error:
        return str(error)
    try:
        return _reports(source.lines)
    except MazeFormatError:
        return f"{path.name} is garbled: it is not text"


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
            lone = _LONE_CELL.fullmatch(line) if len(line) < 40 else None
            cells = [lone.groups()] if lone else _CELL.findall(line)
            reports[-1].cells += [(int(row), int(col)) for row, col in cells]
    return [report for report in reports if report != Report()]


def _scores(pairs: list[WallFiles], outputs: list[list[Report] | str], place: int) -> list[Credit]:
    good = [output for pair, output in zip(pairs, outputs, strict=True) if pair.maze]
    usual = mode([len(output) for output in good if output and isinstance(output, list)] or [0])
    trials: dict[Criterion, list[Fault | None]] = {criterion: [] for criterion in CRITERIA}
    for pair, output in zip(pairs, outputs, strict=True):
        if pair.maze is None:
            trials[BAD_FILES].append(pair.fault(_bad_file_fault(pair, output, usual)))
            continue
        # With a report too few, the one that is there may be about the random maze.
        whole = isinstance(output, list) and len(output) >= max(usual, 1)
        report = output[place] if whole and isinstance(output, list) else Report()
        for criterion, reason in _search_faults(pair.maze, report):
            trials[criterion].append(pair.fault(output if isinstance(output, str) else reason))
    return [score(criterion, trials[criterion]) for criterion in CRITERIA]


def _bad_file_fault(pair: WallFiles, output: list[Report] | str, usual: int) -> str | None:
    if isinstance(output, str):
        return output
    if not usual:
        return "not judged, as good files got no verdict either"
    return f"it gave a verdict on files with {pair.defect}" if len(output) >= usual else None


def _search_faults(maze: Maze, report: Report) -> Iterator[tuple[Criterion, str | None]]:
    route = solve(maze, "dfs")
    if report.has_path is None:
        yield VERDICT, "it printed no verdict"
    else:
        claim = "there is a path, but there is none" if report.has_path else "there is no path"
        yield VERDICT, None if report.has_path == bool(route) else f"it said that {claim}"
    if route is None:
        return
    # A length that fits the printed cells is right, even if they are not.
    if report.length is None:
        yield LENGTH, "it printed no length"
    elif report.length in (len(route), len(report.cells) or None):
        yield LENGTH, None
    else:
        cells = counted(len(report.cells) or len(route), "cell")
        yield LENGTH, f"it gave the length as {report.length}, and the path has {cells}"
    if not report.cells:
        yield from [(ROUTE, "it printed no cells"), (DEPTH_FIRST, "it printed no cells")]
        return
    verdict = Checker(maze).judge(CellList(report.cells))
    yield ROUTE, None if verdict else verdict.message
    yield DEPTH_FIRST, _order_fault(report.cells, list(route))


def _order_fault(cells: Sequence[tuple[int, ...]], route: Sequence[tuple[int, ...]]) -> str | None:
    # The right cells from the top of the stack down are a fault of printing, not of the search.
    if route in (cells, cells[::-1]):
        return None
    same = next(
        (at for at, pair in enumerate(zip(cells, route, strict=False)) if len({*pair}) > 1), None
    )
    order = "trying north, east, south and west"
    if not same:
        return f"{order} gives {counted(len(route), 'cell')}, from {route[0]} to {route[-1]}"
    return f"it went from {route[same - 1]} to {cells[same]}, and {order} leads to {route[same]}"
