"""Data sets of 16x16 mazes with their routes, beside maze-dataset."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from itertools import islice

import numpy as np

import mazewalk as mw
from benchmarks.harness import Row, agree, best_time, duration, faster

SIZE = 16
COUNT = 100_000
PEER_COUNT = 400  # All 100,000 would take it twenty minutes.

# A process inherits the peak memory of its parent, so a small one starts the command.
_PEAK_OF_COMMAND = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak if sys.platform == "darwin" else peak * 1024)
"""


def measure() -> Iterator[Row]:
    peer, theirs = f"maze-dataset, scaled from {PEER_COUNT} mazes", _peer_time()
    work = f"{COUNT:,} mazes of {SIZE}x{SIZE} with routes"
    one = best_time(partial(_stream, workers=1), 3)
    yield faster(f"{work}, one thread", one, peer, theirs, at_least=500)
    yield faster(f"{work}, one thread, saved as npz", best_time(_save, 3), peer, theirs, None)
    two = best_time(partial(_stream, workers=2), 3)
    yield faster(f"{work}, two threads", two, "one thread", one, None)
    if sys.platform != "win32":
        yield _memory_for_a_million()


def _stream(workers: int) -> None:
    made = sum(batch.count for batch in mw.dataset(SIZE, COUNT, seed=1, workers=workers))
    agree(made == COUNT, "the number of mazes")


def _save() -> None:
    with tempfile.TemporaryDirectory() as folder:
        mw.dataset(SIZE, COUNT, seed=1, workers=1).save(folder)


def _peer_time() -> float | None:
    try:
        from maze_dataset import MazeDataset, MazeDatasetConfig
        from maze_dataset.generation import LatticeMazeGenerators
    except ImportError:
        return None
    config = MazeDatasetConfig(
        name="benchmark",
        grid_n=SIZE,
        n_mazes=PEER_COUNT,
        maze_ctor=LatticeMazeGenerators.gen_dfs,
        endpoint_kwargs={"allowed_start": [(0, 0)], "allowed_end": [(SIZE - 1, SIZE - 1)]},
    )
    began = time.perf_counter()
    made = MazeDataset.generate(config)
    seconds = time.perf_counter() - began
    for theirs in islice(made.mazes, 50):
        south, east = theirs.connection_list
        passages = np.roll(south, 1, 0) + 2 * east + 4 * south + 8 * np.roll(east, 1, 1)
        agree(mw.check(mw.Maze.from_passages(passages), theirs.solution).shortest, "a route")
    return seconds * COUNT / PEER_COUNT


def _memory_for_a_million() -> Row:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "mazewalk", "dataset", str(SIZE), "--count", "1000000"]
        command += ["-o", folder, "--seed", "1", "--split", "train=0.8,test=0.2"]
        began = time.perf_counter()
        peak = subprocess.check_output([sys.executable, "-c", _PEAK_OF_COMMAND, *command])
        seconds = time.perf_counter() - began
    work = f"Peak memory for a million mazes of {SIZE}x{SIZE}, saved as npz"
    return Row(work, duration(seconds), "", int(peak) / 1e6, "MB", None, 500, int(peak) / 1e6)
