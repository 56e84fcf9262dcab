import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice
from multiprocessing import get_context

import pytest

from mazewalk import MazeError
from mazewalk.parallel.runner import run_in_order, worker_count
from mazewalk.support.blocks import spans
from tests.threads import started_threads


@pytest.mark.parametrize("workers", [1, 2, 5])
def test_results_keep_their_order_when_early_chunks_are_slow(workers):
    def work(chunk):
        time.sleep((12 - chunk) / 2000)
        return chunk

    assert list(run_in_order(work, range(12), workers=workers)) == list(range(12))


def test_processes_serve_and_stay_open():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert worker_count(executor=pool) == 2
        assert list(run_in_order(sum, spans(4, 10), executor=pool)) == [6, 22, 17]
        assert pool.submit(abs, -1).result() == 1


def test_endless_chunks_are_read_only_a_little_ahead():
    chunks = count()
    assert list(islice(run_in_order(abs, chunks, workers=3), 10)) == list(range(10))
    assert next(chunks) <= 10 + 2 * 3


def test_closing_cancels_the_chunks_that_have_not_started():
    started, release = [], threading.Event()

    def work(chunk):
        started.append(chunk)
        return chunk == 0 or release.wait()

    with ThreadPoolExecutor(1) as pool:
        results = run_in_order(work, count(), workers=4, executor=pool)
        next(results)
        results.close()
        release.set()
    assert started in ([0], [0, 1])


@pytest.mark.parametrize("workers", [1, 2])
def test_an_error_arrives_after_the_results_before_it(workers):
    results = run_in_order(lambda chunk: 6 // chunk, [3, 2, 0, 1], workers=workers)
    assert list(islice(results, 2)) == [2, 3]
    with pytest.raises(ZeroDivisionError):
        next(results)


@pytest.mark.parametrize("options", [{"workers": 0}, {"workers": 1.5}, {"executor": "dask"}])
def test_bad_arguments_raise_before_any_work(options):
    with pytest.raises(MazeError, match=next(iter(options))):
        run_in_order(abs, [1], **options)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_does_not_wait_for_busy_threads():
    script = """
import os, signal, time
from mazewalk.parallel.runner import run_in_order
signal.signal(signal.SIGINT, signal.default_int_handler)
def work(chunk):
    if chunk:
        os.kill(os.getpid(), signal.SIGINT)
    time.sleep(3600)
list(run_in_order(work, [0, 1], workers=2))
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=300)
    assert ended.returncode == -signal.SIGINT


def test_a_huge_number_of_workers_is_not_taken_at_its_word(monkeypatch):
    started = started_threads(monkeypatch)
    assert next(run_in_order(abs, count(), workers=10**9)) == 0
    assert len(started) == 64
