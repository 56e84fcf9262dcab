"""From candidates to batches, a round at a time."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor
from contextlib import closing
from typing import NamedTuple

from mazewalk.datasets.arrays import Arrays, Batch, count_of, cut, join, take
from mazewalk.datasets.candidates import chunks
from mazewalk.datasets.columns import public_columns
from mazewalk.datasets.sieve import Sieve
from mazewalk.datasets.splits import Round, deal
from mazewalk.model.layout import warn_if_slow


class Dealt(NamedTuple):
    """A round's batches, and the number of candidates that all rounds so far have used."""

    batches: list[Batch]
    candidates: int


def make_rounds(
    sieve: Sieve,
    rounds: Iterable[Round],
    workers: int | None,
    executor: Executor | None,
    advance: Callable[[int], object] = lambda _: None,
) -> Generator[Dealt, None, None]:
    """Make the mazes that the sieve still lacks. `advance` is told of each few that are found."""
    plan = sieve.plan
    needed = plan.count - sieve.found
    warn_if_slow(needed * plan.recipe.grid.count)
    waiting: list[Arrays] = []
    spare = 0
    with closing(chunks(plan, sieve.next_candidate, needed, workers, executor)) as supply:
        for spans in rounds:
            size = sum(map(len, spans.values()))
            while spare < size:
                chunk = next(supply)
                picked = sieve.pick(chunk)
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
                Batch(name, public_columns(plan, take(mazes, places)))
                for name, places in deal(plan.splits, spans).items()
            ]
            yield Dealt(batches, int(mazes["number"][-1]) + 1)
