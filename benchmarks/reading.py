"""Loading course files: against NumPy, and how time and memory grow with the size."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import mazewalk as mw
from benchmarks.harness import DEFINE_PEAK, Row, agree, best_time, faster, slower

SIDES = (2000, 6325)  # Of files of 8 and 80 MB.
PEAK_PROGRAM = f"""{DEFINE_PEAK}
import sys, mazewalk as mw
mw.loads("3\\n" + "0 0 0\\n" * 3)
before = peak()
mw.load(sys.argv[1])
print(peak() - before)
"""


def peak_megabytes(path: Path) -> float:
    return int(subprocess.check_output([sys.executable, "-c", PEAK_PROGRAM, path])) / 1e6


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        small, large = paths = [Path(folder, f"{side}.txt") for side in SIDES]
        for side, path in zip(SIDES, paths, strict=True):
            mw.save(mw.generate(side, "tiles-b", seed=1), path)

        def loadtxt() -> np.ndarray:
            return np.loadtxt(small, np.uint8, skiprows=1)

        agree(np.array_equal(mw.load(small).to_numpy("tiles"), loadtxt()), "the tiles of a file")
        ours = best_time(lambda: mw.load(small))
        yield faster("load an 8 MB course file", ours, "numpy.loadtxt", best_time(loadtxt), 3)
        # Linear growth gives 10, or more as only the small file fits the cache; square, 100.
        yield slower("load 80 MB", best_time(lambda: mw.load(large)), "8 MB", ours, 15)
        if sys.platform != "linux":
            return
        little, much = peak_megabytes(small), peak_megabytes(large)
        other = f"8 MB: {little:.0f} MB"
        yield Row("memory to load 80 MB", "", other, much / little, "× as much", None, 11, much)
