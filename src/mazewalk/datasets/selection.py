"""From candidates to batches: dropping repeated layouts, and knowing when to give up.

Both rules for giving up count candidates, never time, so a run ends the same way everywhere.
"""

from collections.abc import Callable, Collection, Generator, Iterable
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
# For very small or large mazes, those numbers of cells are held to these numbers of mazes.
_MOST_MAZES_ON_REPEATS = 50_000
_FEWEST_MAZES_ON_FILTERS, _MOST_MAZES_ON_FILTERS = 100, 2_000_000
_SHORTEST_RUN_OF_REPEATS = 1000  # A shorter one may be chance, however many mazes are missing.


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
        self._least_repeats = min(_CELLS_ON_REPEATS // cells, _MOST_MAZES_ON_REPEATS)
        self._least_failures = max(
            _FEWEST_MAZES_ON_FILTERS, min(_CELLS_ON_FILTERS // cells, _MOST_MAZES_ON_FILTERS)
        )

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
        # The end of the chunk closes a run of failures or repeats, as a maze would.
        passes = np.r_[self._last_passed, chunk.numbers, chunk.span.stop]
        news = np.r_[-1 - self._repeats, np.flatnonzero(fresh), len(fresh)]
        if self.found + len(picked) == self.spec.count:  # What follows the last maze is not needed.
            passes, news = passes[: picked[-1] + 2], news[news <= picked[-1]]
            self._last_passed = int(passes[-1])
        else:
            self._last_passed = int(passes[-2])
        self._check_repeats(news, picked)
        self._check_failures(passes, picked)
        self._repeats = int(news[-1] - news[-2] - 1)
        self.found += len(picked)
        return picked

    def _check_failures(self, passes: NDArray[np.int64], picked: NDArray[np.intp]) -> None:
        """Give up if too many candidates failed the filters between two that passed."""
        failures = np.diff(passes) - 1
        found = self.found + np.searchsorted(picked, np.arange(len(failures)))
        usual_wait = (passes[:-1] + 1) // np.maximum(found, 1)
        limits = np.maximum(self._least_failures, _PATIENCE * usual_wait)
        for place in np.flatnonzero(failures >= limits)[:1]:
            raise self._filtered_out(int(found[place]), int(limits[place]))

    def _check_repeats(self, news: NDArray[np.intp], picked: NDArray[np.intp]) -> None:
        """Give up if the run of repeats between two new layouts is too long to be chance.

        If just enough layouts existed, all equally likely, a new one would take on average their
        number divided by the number still missing.
        """
        repeats = np.diff(news) - 1
        found = self.found + np.searchsorted(picked, news[1:])
        budget = _PATIENCE * (self.spec.count + len(self._exclusion or ())) + self._least_repeats
        least = min(_SHORTEST_RUN_OF_REPEATS, self._least_repeats)
        limits = np.maximum(least, budget // (self.spec.count - found))
        for place in np.flatnonzero(repeats >= limits)[:1]:
            raise self._repeated(int(found[place]), int(limits[place]))

    def _repeated(self, found: int, repeats: int) -> RanOutError:
        passing = f" with {self._wanted()}" if self._filters_length() else ""
        excluded = " or excluded" if self._exclusion else ""
        advice = "exclude fewer" if self._exclusion else "allow repeats"
        return RanOutError(
            f"ran out of distinct mazes{passing}: found {found:,} of {self.spec.count:,}, and the"
            f" next {repeats:,} were all repeats{excluded}; ask for fewer or larger mazes, or"
            f" {advice}"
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
    splits: Collection[str],
    workers: int | None,
    executor: Executor | None,
    advance: Callable[[int], object] = lambda _: None,
) -> Generator[RoundOfBatches, None, None]:
    """Make the mazes that the selector still lacks, and give those of `splits` as batches.

    `advance` gets each count of new mazes.
    """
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
                if name in splits
            ]
            yield RoundOfBatches(batches, int(mazes["number"][-1]) + 1)
