"""An executor for the workers of a Dask scheduler."""

import logging
import pkgutil
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from mazewalk import __version__
from mazewalk.support.errors import MazeError
from mazewalk.support.extras import missing_extra

Result = TypeVar("Result")

# How long a run waits for the scheduler, for a first worker, and for one after the last has left.
CONNECT_SECONDS = 10.0
FIRST_WORKER_SECONDS = 10.0
NEW_WORKER_SECONDS = 60.0
_REPLY_SECONDS = 60.0
_CHECK_SECONDS = 0.5


@contextmanager
def cluster_executor(address: str | None) -> Iterator[Executor | None]:
    """Connect to the scheduler at `address`. Without one give None, which means local threads."""
    if address is None:
        yield None
        return
    with _connect(address) as client:
        _check_workers(client, address)
        with _Cluster(client, address) as executor:
            yield executor


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise missing_extra("cluster", "a Dask scheduler") from None
    # Dask and its event loop log tracebacks of the failures that are reported here in a line.
    # They do so even after closing.
    for name in list(logging.root.manager.loggerDict):
        if name.partition(".")[0] in ("distributed", "tornado", "asyncio"):
            logging.getLogger(name).disabled = True
    example = "such as tcp://127.0.0.1:8786"
    if not address.strip():  # Dask would start a cluster of its own.
        raise MazeError(f"the scheduler's address is empty; expected one {example}")
    try:
        return _started(Client, address)
    except OSError:
        advice = "start one with 'dask scheduler'"
        raise MazeError(f"no Dask scheduler answers at {address}; {advice}") from None
    except (ValueError, TypeError, RuntimeError) as error:
        reason = f"cannot use the scheduler address {address!r} ({error})"
        raise MazeError(f"{reason}; expected one {example}") from None


def _started(client_type: Any, address: str) -> Any:
    """Make a client, and close it if it fails to start: left half open, it hangs at exit."""
    client = client_type.__new__(client_type)
    try:
        client.__init__(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except BaseException:
        with suppress(Exception):
            client.close()
        raise
    return client


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError:
        advice = f"start some with 'dask worker {address}'"
        raise MazeError(f"the scheduler at {address} has no workers; {advice}") from None
    versions = client.run(pkgutil.resolve_name, "mazewalk:__version__", on_error="return")
    for worker, version in versions.items():
        # Any other error means that the worker has just left, which does no harm.
        if isinstance(version, ImportError | str) and version != __version__:
            found = f"mazewalk {version}" if isinstance(version, str) else "no mazewalk"
            raise MazeError(f"the worker at {worker} has {found}; install {__version__} there")


class _Cluster(Executor):
    """Dask's executor, but it raises an error once the scheduler or all workers are lost.

    Dask itself repeats the work of a lost worker, and would wait for ever if none is left.
    """

    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address
        self._executor = client.get_executor(pure=False)
        self._pending: set[Future[Any]] = set()
        self._failure: MazeError | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._watch, name="mazewalk", daemon=True).start()

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        if self._failure:
            raise self._failure
        try:
            remote = self._executor.submit(fn, *args, **kwargs)
        except Exception:
            if self._client.status == "running":
                raise
            raise self._lost_scheduler() from None
        future: Future[Result] = Future()
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        future.add_done_callback(lambda _: remote.cancel())
        remote.add_done_callback(lambda _: self._pass_on(remote, future))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()

    def _pass_on(self, remote: Future[Result], future: Future[Result]) -> None:
        from distributed import KilledWorker

        with suppress(InvalidStateError):
            error = self._lost_scheduler() if remote.cancelled() else remote.exception()
            if isinstance(error, KilledWorker):
                error = MazeError("several workers died on the same chunk; they may lack memory")
            if error is None:
                future.set_result(remote.result())
            else:
                future.set_exception(error)

    def _watch(self) -> None:
        workers_last_seen = time.monotonic()
        while not self._closed.wait(_CHECK_SECONDS):
            try:
                if self._client.nthreads(callback_timeout=_REPLY_SECONDS):
                    workers_last_seen = time.monotonic()
                elif time.monotonic() - workers_last_seen > NEW_WORKER_SECONDS:
                    self._failure = MazeError(f"the scheduler at {self._address} lost all workers")
            except Exception:  # Dask has many kinds of error for a broken connection.
                self._failure = self._lost_scheduler()
            if self._failure:
                for future in self._pending.copy():
                    with suppress(InvalidStateError):
                        future.set_exception(self._failure)

    def _lost_scheduler(self) -> MazeError:
        return MazeError(f"lost the connection to the scheduler at {self._address}")
