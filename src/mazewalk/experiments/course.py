"""Course 1's exercise: its measurements, and the conclusions that they support."""

from concurrent.futures import Executor
from textwrap import fill
from typing import NamedTuple

from mazewalk.api.generating import generate
from mazewalk.experiments.estimate import Estimate
from mazewalk.experiments.models import Point, checked_points
from mazewalk.experiments.reports.prose import dimensions, interval, percent
from mazewalk.experiments.sampling import point_seed
from mazewalk.experiments.sweep import Experiment
from mazewalk.experiments.tables import Table, aligned
from mazewalk.kernels.core.rng import mix
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.solvers.solving import solve
from mazewalk.support.checks import whole_number
from mazewalk.support.errors import MazeError
from mazewalk.support.intervals import wilson

RUNS = 10
SIZES = (5, 6, 8, 10, 12, 15, 20, 30, 50, 100)
LOW_P, HIGH_P = 0.5, 0.8
LARGE = 20
VERY_UNLIKELY = 0.01
TRIALS = 100_000
FEWEST_TRIALS = 1_000
EXACT_UP_TO = 12
# From this size on, the exact value at p = 0.8 is within 0.02 % of its limit.
_LEVEL_FROM = 8
_CURVE_SIZES = [5, 20, 100]
_TRIALS_TO_A_CURVE_TRIAL = 20
# From 0.2 to 1 in steps of 0.05, and twice as dense round the threshold.
_CURVE_PS = [step / 40 for step in (*range(8, 18, 2), *range(18, 24), *range(24, 41, 2))]


class Run(NamedTuple):
    maze: Maze
    route: Route | None


class Course:
    """`sweep` has the large samples, and `curves` smaller ones over all p."""

    def __init__(self, trials: int | None, exact_up_to: int | None, seed: int | None) -> None:
        self.trials = TRIALS if trials is None else whole_number(trials, "trials")
        if self.trials < FEWEST_TRIALS:
            raise MazeError(f"the course's conclusions need at least {FEWEST_TRIALS:,} trials")
        self.exact_up_to = EXACT_UP_TO if exact_up_to is None else exact_up_to
        whole_number(self.exact_up_to, "the course's largest exact size", least=SIZES[0])
        points = checked_points(list(SIZES), [LOW_P, HIGH_P], "directed")
        self.sweep = Experiment(points, self.trials, None, seed, exact_up_to=self.exact_up_to)
        curve_points = checked_points(_CURVE_SIZES, _CURVE_PS, "directed")
        curve_trials = self.trials // _TRIALS_TO_A_CURVE_TRIAL
        self.curves = Experiment(curve_points, curve_trials, None, self.sweep.seed)
        self.runs: dict[tuple[int, float | None], list[Run]] = {}

    def run(self, workers: int | None = None, executor: Executor | None = None) -> None:
        self.sweep.run(workers, executor)
        self.curves.run(workers, executor)
        self.runs = {(point.rows, point.p): self._ten_runs(point) for point in self.sweep.points}

    def _ten_runs(self, point: Point) -> list[Run]:
        """Build and search whole mazes, as the course does."""
        # The large sample numbers its trials from 0, so item 2**63 gives seeds that it never uses.
        seed = mix(point_seed(self.sweep.seed, point), 2**63)
        mazes = (
            generate(point.rows, "directed", p=point.p or 0, seed=mix(seed, i)) for i in range(RUNS)
        )
        return [Run(maze, solve(maze, "dfs")) for maze in mazes]

    def at(self, p: float) -> list[Estimate]:
        return [estimate for estimate in self.sweep.estimates if estimate.p == p]

    def failures(self, estimate: Estimate) -> int:
        return sum(run.route is None for run in self.runs[estimate.rows, estimate.p])

    def table(self, estimates: list[Estimate]) -> Table:
        headings = ["Size", "p", "Failed of 10", "With a path", "95% interval", "Exact"]
        return [headings] + [
            [
                f"{estimate.rows}x{estimate.cols}",
                str(estimate.p),
                str(self.failures(estimate)),
                percent(estimate.share, 2),
                interval(estimate.low, estimate.high, 2),
                "" if estimate.exact is None else percent(estimate.exact, 3),
            ]
            for estimate in estimates
        ]

    def pooled(self) -> tuple[float, float, float]:
        """Return the share, and its interval, over all the large mazes at the high p."""
        large = [estimate for estimate in self.at(HIGH_P) if estimate.rows >= LARGE]
        solved, trials = sum(row.solved for row in large), sum(row.trials for row in large)
        return solved / trials, *wilson(solved, trials)

    def level(self) -> float:
        """Return the best figure for the chance in a large maze at the high p."""
        exact = [row.exact for row in self.at(HIGH_P) if row.exact and row.rows >= _LEVEL_FROM]
        return exact[-1] if exact else self.pooled()[0]

    def conclusions(self) -> list[str]:
        low, high = self.at(LOW_P), self.at(HIGH_P)
        level, sealed = self.level(), sealed_chance(HIGH_P)
        return [
            f"At {dimensions(low[0])}, {self.failures(low[0])} of 10 mazes failed at p = {LOW_P} "
            f"and {self.failures(high[0])} of 10 at p = {HIGH_P}. The exact chances of failure "
            f"are {percent(failure_chance(low[0]))} and {percent(failure_chance(high[0]))}.",
            f"At p = {HIGH_P}, {_when_unlikely(high)}. The chance levels off near "
            f"{percent(level)}, and at {dimensions(high[-1])} it was {percent(high[-1].share)}. "
            f"A sealed entrance or exit explains {sealed / (1 - level):.0%} of the failures.",
            f"At p = {LOW_P}, the percolation threshold, {_when_unlikely(low)}. The chance fades "
            f"from {percent(low[0].share)} at {dimensions(low[0])} to {percent(low[-1].share)} "
            f"at {dimensions(low[-1])}.",
        ]

    def as_text(self) -> str:
        title = f"directed, seed {self.sweep.seed}: ten runs beside {self.trials:,} trials\n"
        tables = [aligned(self.table(self.at(p))) for p in (LOW_P, HIGH_P)]
        findings = [fill(text.replace("×", "x"), 79) + "\n" for text in self.conclusions()]
        return "\n".join([title, *tables, *findings])


def sealed_chance(p: float) -> float:
    """Return the chance that no passage leaves the entrance, or none enters the exit."""
    return 1 - (1 - (1 - p) ** 2) ** 2


def failure_chance(estimate: Estimate) -> float:
    return 1 - (estimate.share if estimate.exact is None else estimate.exact)


def _when_unlikely(estimates: list[Estimate]) -> str:
    meaning = f"very unlikely (below {VERY_UNLIKELY:.0%})"
    for estimate in estimates:
        if estimate.high < VERY_UNLIKELY:
            return f"a path becomes {meaning} by {dimensions(estimate)}"
    if estimates[-1].low > VERY_UNLIKELY:
        return f"a path never becomes {meaning}"
    return f"these samples are too small to tell where a path becomes {meaning}"
