"""From candidates to batches: dropping repeated layouts, and knowing when to give up.

Both rules for giving up count candidates, never time, so a run ends the same way everywhere.
"""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor
from contextlib import closing
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazewalk.datasets.arrays import Arrays, Batch, count_of, cut, join, take
from mazewalk.datasets.candidates import CandidateChunk, chunks
from mazewalk.datasets.columns import public_columns
from mazewalk.datasets.exclusion import Exclusion
from mazewalk.datasets.spec import DatasetSpec
from mazewalk.datasets.splits import Round, deal
from mazewalk.kernels.bulk.datasets import LayoutIndex
from mazewalk.model.layout import warn_if_slow
from mazewalk.support.errors import MazeError

# Give up after a wait this many times as long as expected, which has a chance of e**-30.
_PATIENCE = 30
# Never give up before this many cells have gone into repeats, or into filtered-out mazes.
_CELLS_ON_REPEATS = 20_000_000
_CELLS_ON_FILTERS = 200_000_000


class RanOutError(MazeError):
    """No more mazes can be found that are new and pass the filters."""


class Selector:
    """Takes chunks in order, and picks the mazes that enter the data set."""

    def __init__(self, spec: DatasetSpec, exclusion: Exclusion | None) -> None:
        self.spec = spec
        self._exclusion = exclusion
        self.found = 0
        self._index = LayoutIndex()
        self._repeats = 0  # Since the last new layout.
        self._last_passed = -1
        cells = spec.recipe.grid.count
        self._least_repeats = min(_CELLS_ON_REPEATS // cells, 50_000)
        self._least_failures = max(100, min(_CELLS_ON_FILTERS // cells, 2_000_000))

    @property
    def next_candidate(self) -> int:
        return self._last_passed + 1

    def remember(self, hashes: NDArray[np.uint64]) -> NDArray[np.bool_]:
        """Add layouts to the index, and return whether each is new."""
        fresh = np.ones(len(hashes), np.uint8)
        if len(hashes):
            self._index.add_all(hashes.view(np.ulonglong).data, fresh.data)
        return fresh.view(np.bool_)

    def resume(self, found: int, candidates: int) -> None:
        """Go on after the mazes of an earlier run, which must have been remembered."""
        self.found, self._last_passed = found, candidates - 1

    def pick(self, chunk: CandidateChunk) -> NDArray[np.intp]:
        """Return the places of the chunk's mazes that are still needed, or raise `RanOutError`."""
        hashes = chunk.hashes
        excluded = self._exclusion.has(hashes) if self._exclusion else np.zeros(len(hashes), bool)
        # An excluded layout is a repeat only from its second time on. Else a run with the seed of
        # the excluded set, which begins with all of that set's mazes, would give up.
        watched = excluded | self.spec.distinct
        fresh = ~watched
        fresh[watched] = self.remember(hashes[watched])
        picked = np.flatnonzero(fresh & ~excluded)[: self.spec.count - self.found]
        finished = self.found + len(picked) == self.spec.count
        passed = chunk.numbers[: picked[-1] + 1] if finished else chunk.numbers
        # Count the candidates that failed the filters between each two that passed. The last gap
        # runs to the end of the chunk, unless the data set is finished.
        passes = np.r_[self._last_passed, passed, chunk.span.stop][: len(passed) + 2 - finished]
        failures = np.diff(passes) - 1
        found = self.found + np.searchsorted(picked, np.arange(len(failures)))
        usual_wait = (passes[:-1] + 1) // np.maximum(found, 1)
        limits = np.maximum(self._least_failures, _PATIENCE * usual_wait)
        too_long = np.flatnonzero(failures >= limits)

        # Likewise, count the repeats between each two new layouts.
        new = np.flatnonzero(fresh[: len(passed)])
        ends = np.r_[-1 - self._repeats, new, len(passed)][: len(new) + 2 - finished]
        repeats = np.diff(ends) - 1
        self._check_repeats(repeats, self.found + np.searchsorted(picked, ends[1:]))
        if len(too_long):
            raise self._filtered_out(int(found[too_long[0]]), int(limits[too_long[0]]))
        self.found += len(picked)
        self._repeats = int(repeats[-1])
        self._last_passed = int(passed[-1]) if len(passed) else self._last_passed
        return picked

    def _check_repeats(self, repeats: NDArray[np.int64], found: NDArray[np.intp]) -> None:
        """Give up if a run of repeats is too long to be chance.

        If just enough layouts existed, all equally likely, a new one would take on average their
        number divided by the number still missing.
        """
        missing = self.spec.count - found
        budget = _PATIENCE * (self.spec.count + len(self._exclusion or ())) + self._least_repeats
        limits = np.maximum(min(1000, self._least_repeats), budget // missing)
        for place in np.flatnonzero(repeats >= limits)[:1]:
            passing = f" with {self._wanted()}" if self._filters_length() else ""
            excluded = " or excluded" if self._exclusion else ""
            advice = "exclude fewer" if self._exclusion else "allow repeats"
            raise RanOutError(
                f"ran out of distinct mazes{passing}: found {found[place]:,} of"
                f" {self.spec.count:,}, and the next {limits[place]:,} were all repeats{excluded};"
                f" ask for fewer or larger mazes, or {advice}"
            )

    def _filtered_out(self, found: int, failures: int) -> RanOutError:
        advice = "widen the range of steps" if self._filters_length() else "allow unsolvable mazes"
        return RanOutError(
            f"ran out of mazes with {self._wanted()}: found {found:,} of {self.spec.count:,}, and"
            f" the next {failures:,} had none; {advice}, or change the generator's options"
        )

    def _filters_length(self) -> bool:
        return self.spec.min_steps > 0 or self.spec.max_steps is not None

    def _wanted(self) -> str:
        least, most = self.spec.min_steps, self.spec.max_steps
        if most is not None:
            return f"a route of {least} to {most} steps"
        return f"a route of at least {least} steps" if least else "a route"


class RoundOfBatches(NamedTuple):
    """A round's batches, and the number of candidates that all rounds so far have used."""

    batches: list[Batch]
    candidates: int


def make_rounds(
    selector: Selector,
    rounds: Iterable[Round],
    workers: int | None,
    executor: Executor | None,
    advance: Callable[[int], object] = lambda _: None,
) -> Generator[RoundOfBatches, None, None]:
    """Make the mazes that the selector still lacks. `advance` gets each count of new ones."""
    spec = selector.spec
    needed = spec.count - selector.found
    warn_if_slow(needed * spec.recipe.grid.count)
    waiting: list[Arrays] = []
    spare = 0
    with closing(chunks(spec, selector.next_candidate, needed, workers, executor)) as supply:
        for spans in rounds:
            size = sum(map(len, spans.values()))
            while spare < size:
                chunk = next(supply)
                picked = selector.pick(chunk)
                if len(picked):
                    waiting.append(take({**chunk.mazes, "number": chunk.numbers}, picked))
                spare += len(picked)
                advance(len(picked))
            spare -= size
            last = waiting.pop()
            used = count_of(last) - spare
            mazes = join([*waiting, cut(last, 0, used)])
            waiting = [cut(last, used, used + spare)]
            batches = [
                Batch(name, public_columns(spec, take(mazes, places), name, spans[name]))
                for name, places in deal(spec.splits, spans).items()
            ]
            yield RoundOfBatches(batches, int(mazes["number"][-1]) + 1)
