"""Sharing the parts of one job among threads."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Result = TypeVar("Result")


def share_out(
    workers: Sequence[Callable[..., Result]], jobs: Sequence[tuple[Any, ...]]
) -> list[Result]:
    """Call a worker with the arguments of each job, and return the results in order.

    Each worker has a thread to itself, so it may keep buffers. The first has the caller's.
    """
    if len(workers) == 1:
        return [workers[0](*job) for job in jobs]
    from concurrent.futures import ThreadPoolExecutor

    waiting = deque(enumerate(jobs))
    results: dict[int, Result] = {}

    def work(worker: Callable[..., Result]) -> None:
        try:
            while job := _take(waiting):
                results[job[0]] = worker(*job[1])
        finally:
            waiting.clear()  # After an error or Ctrl-C, the others stop too.

    with ThreadPoolExecutor(len(workers) - 1) as pool:
        others = [pool.submit(work, worker) for worker in workers[1:]]
        work(workers[0])
    for other in others:
        other.result()
    return [results[number] for number in range(len(jobs))]


def _take(waiting: deque[Result]) -> Result | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None
