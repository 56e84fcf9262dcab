"""A real Dask scheduler and worker processes, on this computer's loopback address only."""

import itertools
import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mazewalk.parallel import cluster

# No test may depend on the speed of the machine, so this only keeps a fault from hanging.
STARTUP_SECONDS = 300


class DaskCluster:
    """`address` is the scheduler's. `stop_worker` kills a worker without notice."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.workers = {}
        self._names = map("worker-{}".format, itertools.count())
        self.scheduler = self._start(
            "scheduler", "--port", "0", "--scheduler-file", "scheduler.json"
        )

    def _start(self, role, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *options]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        with (self.folder / "log.txt").open("ab") as log:
            return subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)

    @property
    def address(self) -> str:
        return self._wait_for("the scheduler", self._published_address)

    def _published_address(self):
        try:
            return json.loads((self.folder / "scheduler.json").read_text())["address"]
        except (FileNotFoundError, ValueError):
            return None

    def client(self):
        from distributed import Client

        return Client(self.address, timeout=STARTUP_SECONDS, set_as_default=False)

    def staff(self, count: int) -> None:
        """Start workers until there are `count`, and wait until the scheduler lists just those."""
        options = [self.address, "--nthreads", "1", "--no-nanny", "--local-directory", "."]
        for name in itertools.islice(self._names, count - len(self.workers)):
            self.workers[name] = self._start("worker", *options, "--name", name)
        with self.client() as client:
            self._wait_for("the workers", lambda: _listed_workers(client) == set(self.workers))

    def _wait_for(self, what, found):
        deadline = time.monotonic() + STARTUP_SECONDS
        while not (result := found()):
            ended = any(
                each.poll() is not None for each in [self.scheduler, *self.workers.values()]
            )
            if ended or time.monotonic() > deadline:
                pytest.fail(f"{what} did not start:\n{(self.folder / 'log.txt').read_text()}")
            time.sleep(0.05)
        return result

    def stop_worker(self) -> None:
        _, worker = self.workers.popitem()
        worker.kill()
        worker.wait()

    def stop(self) -> None:
        self.scheduler.kill()
        self.scheduler.wait()
        while self.workers:
            self.stop_worker()


def _listed_workers(client):
    return {worker["name"] for worker in client.scheduler_info()["workers"].values()}


def _cluster(folder):
    pytest.importorskip("distributed")
    started = DaskCluster(folder)
    try:
        yield started
    finally:
        started.stop()


@pytest.fixture
def _patient(monkeypatch):
    # No longer: Dask may spend all of it on calling a scheduler that a test stopped.
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 40)
    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", STARTUP_SECONDS)


@pytest.fixture(scope="session")
def _shared_cluster(tmp_path_factory):
    yield from _cluster(tmp_path_factory.mktemp("dask"))


@pytest.fixture
def dask_cluster(_shared_cluster, _patient):
    """A scheduler with two workers. One that an earlier test stopped is replaced."""
    _shared_cluster.staff(2)
    return _shared_cluster


@pytest.fixture
def empty_cluster(tmp_path_factory, _patient):
    """A scheduler of the test's own, with no workers."""
    yield from _cluster(tmp_path_factory.mktemp("dask"))
