"""Simulating a sweep of sizes and probabilities."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from typing import Any

from mazewalk.experiments.estimate import Estimate, estimate_of
from mazewalk.experiments.exact import check_model, check_reach, exact_values
from mazewalk.experiments.models import Point, checked_points
from mazewalk.experiments.sampling import TRIALS_PER_WORD, TrialChunk, chunk_size, count_solved
from mazewalk.model.layout import warn_if_slow
from mazewalk.parallel.progress import progress_bar
from mazewalk.parallel.runner import run_in_order, worker_count
from mazewalk.shapes.shape import Size
from mazewalk.support.blocks import spans
from mazewalk.support.checks import probability, truth, whole_number
from mazewalk.support.errors import MazeError
from mazewalk.support.intervals import trials_for_width
from mazewalk.support.seeds import checked_seed

DEFAULT_TRIALS = 10_000
MAX_TRIALS = 10**18
FINEST_PRECISION = 1e-8

# A run to a precision adds trials in rounds. Changing their sizes would change a seed's counts.
_FIRST_ROUND = 256
_MOST_GROWTH = 16
_CHUNKS_A_WORKER = 8  # So that all workers finish at about the same time.


def experiment(
    sizes: Iterable[Size] | int,
    ps: Iterable[float] | float | None = None,
    *,
    model: str = "directed",
    trials: int | None = None,
    precision: float | None = None,
    exact: bool = False,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> list[Estimate]:
    """Estimate how often a random maze has a path, for each size and, within it, each p.

    `model` is "directed", "bond", "site", or "tiles-a", which takes no `ps`. Each estimate rests
    on `trials` mazes (10,000 by default), or on as many as make `high - low` at most `precision`.
    `exact` adds the value of `exact_solvability`. The trials run on `workers` threads (all cores
    by default) or on an `executor`; a seed gives the same counts either way.

    >>> small, large = experiment([5, (20, 30)], [0.8], trials=1000, seed=1)
    >>> large.rows, large.cols, large.solved
    (20, 30, 888)
    >>> large.low < 0.882 < large.high
    True
    """
    points = checked_points(sizes, ps, model)
    sweep = Experiment(points, trials, precision, seed, exact=exact)
    sweep.run(workers, executor)
    return sweep.estimates


class Experiment:
    """A checked experiment. It can be interrupted: `estimates` covers the trials so far.

    `exact` asks for the exact value of every point, and `exact_up_to` for those of the points
    whose shorter side is at most that.
    """

    def __init__(
        self,
        points: list[Point],
        trials: int | None,
        precision: float | None,
        seed: int | None,
        *,
        exact: bool = False,
        exact_up_to: int | None = None,
    ) -> None:
        if trials is not None and precision is not None:
            raise MazeError("give either trials or a precision, not both")
        self.points = points
        self.precision = None if precision is None else _checked_precision(precision)
        self.first_round = _FIRST_ROUND if self.precision else _checked_trials(trials)
        self.seed = checked_seed(seed)
        self.exact_points = points if truth(exact, "exact") else []
        if exact_up_to is not None:
            check_model(points[0].model)
            widest = whole_number(exact_up_to, "the largest exact size", least=1)
            self.exact_points = [point for point in points if min(point.rows, point.cols) <= widest]
        for point in self.exact_points:
            check_reach(point)
        self._counted: dict[int, Estimate] = {}
        self._exact: dict[Point, float] = {}

    @property
    def estimates(self) -> list[Estimate]:
        """List an estimate for each point that has any trials so far."""
        return [
            replace(estimate, exact=self._exact.get(self.points[slot]))
            for slot, estimate in self._counted.items()
        ]

    def run(self, workers: int | None = None, executor: Executor | None = None) -> None:
        count = worker_count(workers, executor)
        wanted = dict.fromkeys(range(len(self.points)), range(self.first_round))
        while wanted:
            self._run_round(wanted, count, executor)
            wanted = {slot: more for slot in wanted if (more := self._more(slot))}
        self._exact.update(exact_values(self.exact_points, None if executor else workers))

    def _run_round(self, wanted: dict[int, range], workers: int, executor: Executor | None) -> None:
        sides = {slot: self.points[slot].rows + self.points[slot].cols for slot in wanted}
        warn_if_slow(sum(len(trials) * sides[slot] for slot, trials in wanted.items()))
        chunks = self._chunks(wanted, workers, remote=executor is not None)
        results = run_in_order(count_solved, chunks, workers=workers, executor=executor)
        total = sum(max(trials.stop, self._needed(slot)) for slot, trials in wanted.items())
        done = sum(trials.start for trials in wanted.values())
        with closing(results), progress_bar(total, "mazes", done=done) as advance:
            for chunk, solved in results:
                before = self._counted[chunk.slot].solved if chunk.trials.start else 0
                estimate = estimate_of(chunk.point, chunk.trials.stop, before + solved, self.seed)
                self._counted[chunk.slot] = estimate
                advance(len(chunk.trials))

    def _chunks(self, wanted: dict[int, range], workers: int, remote: bool) -> Iterator[TrialChunk]:
        for slot, trials in wanted.items():
            point = self.points[slot]
            size = chunk_size(point, len(trials) // (_CHUNKS_A_WORKER * workers), remote)
            for span in spans(size, trials.stop, trials.start):
                yield TrialChunk(slot, point, self.seed, span)

    def _needed(self, slot: int) -> int:
        """Estimate the trials that a point takes in all rounds together, or give 0 at first."""
        if self.precision is None or slot not in self._counted:
            return 0
        needed = trials_for_width(self._counted[slot].share, self.precision)
        return needed + needed // 100  # A margin of 1 % usually saves one more round.

    def _more(self, slot: int) -> range:
        """Return the trials of the next round. They depend on the counts alone, not on timing."""
        estimate = self._counted[slot]
        if self.precision is None or estimate.high - estimate.low <= self.precision:
            return range(0)
        goal = min(max(self._needed(slot), estimate.trials + 1), _MOST_GROWTH * estimate.trials)
        return range(estimate.trials, goal + -goal % TRIALS_PER_WORD)


def _checked_trials(trials: Any) -> int:
    count = DEFAULT_TRIALS if trials is None else whole_number(trials, "trials", least=1)
    if count > MAX_TRIALS:
        raise MazeError("trials must be at most 10**18")
    return count


def _checked_precision(precision: Any) -> float:
    width = probability(precision, "precision")
    if width < FINEST_PRECISION:
        meaning = "it is the width of the interval, such as 0.01"
        raise MazeError(f"precision must be at least {FINEST_PRECISION}, not {width}; {meaning}")
    return width
