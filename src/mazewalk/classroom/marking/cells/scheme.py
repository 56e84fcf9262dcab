"""Course 1's marking scheme, applied to a program's output."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mode

from mazewalk.classroom.marking.cells.cases import WallFiles, wall_files
from mazewalk.classroom.marking.cells.reports import Output, Report, read_output
from mazewalk.classroom.marking.scores import Credit, Criterion, Fault, NothingToGradeError, score
from mazewalk.formats.source import counted
from mazewalk.grading.answers.claims import CellList
from mazewalk.grading.checking.checker import Checker
from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Cell
from mazewalk.solvers.solving import solve

CRITERIA = (
    VERDICT := Criterion("verdict", "The verdict", 30),
    BAD_FILES := Criterion("verdict", "Bad files", 10),
    LENGTH := Criterion("length", "The length", 20),
    ROUTE := Criterion("route", "The path", 20),
    DEPTH_FIRST := Criterion("route", "Depth-first order", 20),
)


def judge(seed: int, folder: Path) -> list[Credit]:
    outputs = {pair: read_output(folder / pair.folder / "output.txt") for pair in wall_files(seed)}
    if all(output.problem for output in outputs.values()):
        pair, output = next(iter(outputs.items()))
        raise NothingToGradeError(f"{pair.folder}/{output.problem}, and no other can be read")
    # The program also searches a random maze, and may report on that one first or last.
    choices = [_scores(outputs, place) for place in (-1, 0)]
    return max(choices, key=lambda choice: sum(credit.points for credit in choice))


def _scores(outputs: dict[WallFiles, Output], place: int) -> list[Credit]:
    """Judge the report that has this place in each output."""
    counts = [len(output.reports) for pair, output in outputs.items() if pair.maze]
    usual = mode([count for count in counts if count] or [0])
    trials: dict[Criterion, list[Fault | None]] = {criterion: [] for criterion in CRITERIA}
    for pair, (reports, problem) in outputs.items():
        if pair.maze is None:
            reason = problem or _bad_file_fault(pair, len(reports), usual)
            trials[BAD_FILES].append(pair.fault(reason))
            continue
        # With a report too few, the one that is there may be about the random maze.
        report = reports[place] if reports and len(reports) >= usual else Report()
        for criterion, reason in _search_faults(pair.maze, report):
            trials[criterion].append(pair.fault(problem or reason))
    return [score(criterion, trials[criterion]) for criterion in CRITERIA]


def _bad_file_fault(pair: WallFiles, reports: int, usual: int) -> str | None:
    if not usual:
        return "not judged, as good files got no verdict either"
    return f"it gave a verdict on files with {pair.defect}" if reports >= usual else None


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


def _order_fault(cells: Sequence[Cell], route: Sequence[Cell]) -> str | None:
    # The right cells from the top of the stack down are a fault of printing, not of the search.
    if route in (cells, cells[::-1]):
        return None
    order = "trying north, east, south and west"
    for before, expected, cell in zip(route, route[1:], cells[1:], strict=False):
        if cell != expected and cells[0] == route[0]:
            return f"it went from {before} to {cell}, and {order} leads to {expected}"
    return f"{order} gives {counted(len(route), 'cell')}, from {route[0]} to {route[-1]}"
