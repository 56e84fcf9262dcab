"""Run chunks of work in parallel, and hand back their results in order.

Item i of a batch is made from `mix(seed, i)`, and a chunk is a range of items. So neither the
size of the chunks nor the number of workers can change a result.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from queue import SimpleQueue
from typing import Any, TypeVar

from mazewalk.support.checks import whole_number
from mazewalk.support.cores import usable_cores
from mazewalk.support.errors import MazeError

Task = TypeVar("Task")
Result = TypeVar("Result")

# On Windows, Ctrl-C gets through only between waits.
_WAIT_SECONDS = 0.1
_MOST_THREADS = 64  # Unless there are more cores. Each holds chunks in memory, and gains nothing.


def worker_count(workers: int | None = None, executor: Executor | None = None) -> int:
    """Check a user's `workers` and `executor`, and return how many chunks can run at once."""
    if executor is not None and not isinstance(executor, Executor):
        kind = "a concurrent.futures.Executor (for Dask, client.get_executor())"
        raise MazeError(f"executor must be {kind}, not {executor!r}")
    if workers is not None:
        return whole_number(workers, "workers", least=1)
    # Executors have no public way to tell their size. These serve the standard ones and Dask's.
    if size := getattr(executor, "_max_workers", None):
        return int(size)
    if client := getattr(executor, "_client", None):
        return max(sum(client.nthreads().values()), usable_cores())
    return usable_cores()


def run_in_order(
    work: Callable[[Task], Result],
    chunks: Iterable[Task],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Generator[Result, None, None]:
    """Yield `work(chunk)` for each chunk, in order, with at most two chunks a worker under way.

    `chunks` may be endless, and is read only as results are taken. The work runs on local threads
    unless there is an `executor`, which is left open; then `work`, the chunks and the results must
    be picklable. Closing the generator cancels the chunks that have not started, and does not
    wait for the others.

    >>> list(run_in_order(sum, [range(4), range(4, 8), range(8, 10)], workers=2))
    [6, 22, 17]
    """
    count = worker_count(workers, executor)
    if executor is not None:
        return _on_executor(work, chunks, executor, count)
    if count == 1:
        return (work(chunk) for chunk in chunks)
    return _on_threads(work, chunks, min(count, max(usable_cores(), _MOST_THREADS)))


def _on_threads(
    work: Callable[[Task], Result], chunks: Iterable[Task], workers: int
) -> Generator[Result, None, None]:
    with _Threads(workers) as threads:
        yield from _on_executor(work, chunks, threads, workers)


def _on_executor(
    work: Callable[[Task], Result], chunks: Iterable[Task], executor: Executor, workers: int
) -> Generator[Result, None, None]:
    pending: deque[Future[Result]] = deque()
    try:
        for chunk in chunks:
            pending.append(executor.submit(_run_once, work, chunk, os.urandom(16)))
            if len(pending) >= 2 * workers:
                yield _take_first(pending)
        while pending:
            yield _take_first(pending)
    except (BrokenExecutor, CancelledError) as error:
        raise MazeError("the workers stopped before the work was done") from error
    finally:
        for future in pending:
            future.cancel()


def _run_once(work: Callable[[Task], Result], chunk: Task, unique: bytes) -> Result:
    """Do the work. `unique` is there because Dask names a call by its arguments.

    Equal calls would share one name, and releasing an old one can then cancel a new one.
    """
    return work(chunk)


def _take_first(pending: deque[Future[Result]]) -> Result:
    while not pending[0].done():
        wait([pending[0]], _WAIT_SECONDS)
    return pending.popleft().result()


class _Threads(Executor):
    """A pool of daemon threads, which are not joined at exit.

    Python joins a ThreadPoolExecutor's threads at exit, and only the main thread sees signals. So
    with that pool, Ctrl-C would have to wait for the longest kernel.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._started = 0
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = Future()
        self._jobs.put((future, lambda: fn(*args, **kwargs)))
        if self._started < self._limit:
            self._started += 1
            try:
                threading.Thread(target=self._serve, name="mazewalk", daemon=True).start()
            except RuntimeError:
                raise MazeError(f"cannot start {self._limit} threads; use fewer workers") from None
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for _ in range(self._started):
            self._jobs.put(None)

    def _serve(self) -> None:
        for future, job in iter(self._jobs.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except BaseException as error:
                    future.set_exception(error)
