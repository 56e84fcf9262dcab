import itertools
import logging
import os
import socket
import subprocess
import sys
import threading
import time

import pytest

from mazewalk import MazeError
from mazewalk.parallel import cluster
from mazewalk.parallel.cluster import cluster_executor
from mazewalk.parallel.runner import run_in_order
from mazewalk.support.blocks import spans

PATIENT_COMMAND = """
import runpy
from mazewalk.parallel import cluster
cluster.CONNECT_SECONDS = cluster.FIRST_WORKER_SECONDS = 40
runpy.run_module("mazewalk", run_name="__main__")
"""


@pytest.fixture
def impatient(monkeypatch):
    """Only for addresses at which nothing answers: a busy scheduler could take longer."""
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)


def test_a_cluster_within_this_process():
    """The slow tests start real processes, which they can kill."""
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "threads_per_worker": 1, "processes": False, "protocol": "tcp"}
    options |= {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(**options) as local,
        cluster_executor(local.scheduler_address) as executor,
    ):
        assert list(run_in_order(sum, spans(4, 10), executor=executor)) == [6, 22, 17]


def test_no_address_means_local_threads():
    with cluster_executor(None) as executor:
        assert executor is None


@pytest.mark.slow
def test_results_survive_a_stopped_worker(dask_cluster):
    found = []
    with cluster_executor(dask_cluster.address) as executor:
        for result in run_in_order(sum, spans(10, 400), executor=executor):
            found.append(result)
            if len(found) == 10:
                dask_cluster.stop_worker()
    assert found == list(map(sum, spans(10, 400)))


@pytest.mark.slow
def test_equal_chunks_are_separate_calls_on_dasks_own_executor(dask_cluster):
    """If they shared a key, they would share a result, and releasing one could cancel another."""
    with dask_cluster.client() as client:
        results = run_in_order(os.urandom, [16] * 20, executor=client.get_executor())
        assert len(set(results)) == 20


@pytest.mark.slow
def test_an_error_in_the_work_reaches_the_caller(dask_cluster):
    with cluster_executor(dask_cluster.address) as executor, pytest.raises(ValueError, match="x"):
        list(run_in_order(int, ["1", "x"], executor=executor))


@pytest.mark.slow
def test_work_for_a_closed_connection_is_refused(dask_cluster):
    with cluster_executor(dask_cluster.address) as executor:
        executor._client.close()
        with pytest.raises(MazeError, match="lost the connection"):
            executor.submit(abs, 1)


@pytest.mark.slow
def test_workers_of_another_version_are_refused(dask_cluster, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "0.0")
    with pytest.raises(MazeError, match="has mazewalk"), cluster_executor(dask_cluster.address):
        pass


def test_nothing_answers(impatient):
    pytest.importorskip("distributed")
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unanswered.getsockname()[1]}"
        with pytest.raises(MazeError, match="no Dask scheduler answers"), cluster_executor(address):
            pass


@pytest.mark.parametrize("address", ["", "127.0.0.1:port", "maze://127.0.0.1", "127.0.0.1"])
def test_a_malformed_address_leaves_no_client_running(address, impatient):
    pytest.importorskip("distributed")
    threads = set(threading.enumerate())
    with pytest.raises(MazeError, match="expected one such as"), cluster_executor(address):
        pass
    assert "IO loop" not in [thread.name for thread in set(threading.enumerate()) - threads]


@pytest.mark.parametrize("name", ["distributed.client", "tornado.application", "asyncio"])
def test_no_logger_repeats_a_failure_as_a_traceback(name):
    pytest.importorskip("distributed")
    with pytest.raises(MazeError), cluster_executor(""):
        pass
    assert not logging.getLogger(name).isEnabledFor(logging.ERROR)


def test_a_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(MazeError, match="'cluster' extra"), cluster_executor("unused"):
        pass


@pytest.mark.slow
def test_no_workers(empty_cluster, monkeypatch):
    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 0.5)
    with pytest.raises(MazeError, match="has no workers"), cluster_executor(empty_cluster.address):
        pass


@pytest.mark.slow
@pytest.mark.parametrize(("loss", "message"), [("stop_worker", "workers"), ("stop", "connection")])
def test_a_lost_cluster_is_an_error_not_a_hang(empty_cluster, monkeypatch, loss, message):
    monkeypatch.setattr(cluster, "NEW_WORKER_SECONDS", 0.5)
    empty_cluster.staff(1)
    with cluster_executor(empty_cluster.address) as executor:
        results = run_in_order(time.sleep, itertools.repeat(0.01), executor=executor)
        next(results)
        getattr(empty_cluster, loss)()
        with pytest.raises(MazeError, match=message):
            list(results)


@pytest.mark.slow
def test_the_command_reports_a_lost_scheduler_without_a_traceback(empty_cluster):
    empty_cluster.staff(1)
    words = ["experiment", "--size", "100", "--trials", "1e12", "--scheduler"]
    command = [sys.executable, "-c", PATIENT_COMMAND, *words, empty_cluster.address]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as running:
        try:
            with empty_cluster.client() as client:
                while running.poll() is None and not any(client.processing().values()):
                    time.sleep(0.1)
            empty_cluster.stop()
            messages = running.communicate(timeout=300)[1].decode()
        finally:
            running.kill()
    assert running.returncode == 2
    assert "error: lost the connection" in messages
    assert "Traceback" not in messages
