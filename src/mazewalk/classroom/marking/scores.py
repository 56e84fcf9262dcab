"""Points, the faults that cost them, and the feedback that a student gets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import NamedTuple


class Criterion(NamedTuple):
    """One line of a marking scheme. `part` is the column of the table that it counts towards."""

    part: str
    name: str
    points: int


class Fault(NamedTuple):
    """What went wrong on one maze. `maze` is its text, and `size` its number of cells."""

    reason: str
    maze: str = ""
    size: int = 0
    file: str | None = None  # In the student's folder of the kit.


class Credit(NamedTuple):
    """The points that a student has earned on one criterion."""

    criterion: Criterion
    points: int
    fault: Fault | None  # The one on the smallest maze.


def score(criterion: Criterion, trials: Iterable[Fault | None], untried: str = "") -> Credit:
    """Give the share of the points that the trials without a fault have, rounded down."""
    results = list(trials)
    if not results:
        return Credit(criterion, 0, Fault(untried))
    faults = [fault for fault in results if fault]
    points = criterion.points * (len(results) - len(faults)) // len(results)
    return Credit(criterion, points, min(faults, key=lambda fault: fault.size, default=None))


@dataclass(frozen=True)
class Grade:
    """A student's scores. `problem` says why there was nothing to judge."""

    student: str
    scores: Sequence[Credit]
    problem: str | None = None

    @property
    def points(self) -> int:
        return sum(credit.points for credit in self.scores)

    @property
    def parts(self) -> dict[str, int]:
        totals = {credit.criterion.part: 0 for credit in self.scores}
        for credit in self.scores:
            totals[credit.criterion.part] += credit.points
        return totals

    @property
    def out_of(self) -> int:
        """The most points that can be had, extra ones included."""
        return sum(credit.criterion.points for credit in self.scores)

    @property
    def faults(self) -> list[tuple[Credit, Fault]]:
        return [(credit, credit.fault) for credit in self.scores if credit.fault]

    @property
    def feedback(self) -> str:
        """A line for each criterion that lost points, and each maze once, below its first line."""
        if self.problem:
            return f"No points: {self.problem}."
        lines, shown = [], {""}
        for (criterion, points, _), fault in self.faults:
            where = f" ({fault.file})" if fault.file else ""
            lines.append(
                f"{criterion.name}, {points} of {criterion.points}: {fault.reason}{where}."
            )
            if fault.maze not in shown:
                shown.add(fault.maze)
                lines.append(indent(fault.maze.rstrip("\n"), "    "))
        untried = " The extra points were not tried for." if self.points < self.out_of else ""
        return "\n".join(lines) or f"No fault was found.{untried}"


class NothingToGradeError(Exception):
    """A student's record is missing or garbled, or their code could not be run."""


def excerpt(text: str, length: int = 100) -> str:
    """Make a submission's text fit to stand in a line of feedback."""
    line = " ".join(text.split(maxsplit=length)[:length])[: length + 1]
    line = "".join(char if char.isprintable() else "?" for char in line)
    return line if len(line) <= length else line[: length - 3] + "..."
