"""Random trials against plain Python, and the cost of exact values."""

import random
import subprocess
import sys
from collections.abc import Iterator

import mazewalk as mw
from benchmarks.harness import DEFINE_PEAK, Row, agree, duration, faster, side_by_side

SIDE, P = 20, 0.8
OUR_TRIALS, PLAIN_TRIALS = 2_000_000, 2_000

# In a process of its own, so that the peak memory is this job's.
EXACT_SCRIPT = f"""{DEFINE_PEAK}
import resource, sys, time, mazewalk as mw
began = time.perf_counter()
chance = mw.exact_solvability(int(sys.argv[1]), 0.8)
# getrusage gives bytes on macOS.
most = peak() if sys.platform == "linux" else resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(chance, time.perf_counter() - began, most / 1e6)
"""


def plain_trial(draw: random.Random) -> bool:
    """Build a one-way maze and search it depth first."""
    chance, last = draw.random, SIDE - 1
    passages = [
        [
            (
                row > 0 and chance() < P,
                col > 0 and chance() < P,
                row < last and chance() < P,
                col < last and chance() < P,
            )
            for col in range(SIDE)
        ]
        for row in range(SIDE)
    ]
    seen, stack = {(0, 0)}, [(0, 0)]
    while stack:
        row, col = stack.pop()
        if row == col == last:
            return True
        beside = (row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1)
        for is_open, cell in zip(passages[row][col], beside, strict=True):
            if is_open and cell not in seen:
                seen.add(cell)
                stack.append(cell)
    return False


def plain_share() -> float:
    draw = random.Random(1)
    return sum(plain_trial(draw) for _ in range(PLAIN_TRIALS)) / PLAIN_TRIALS


def our_share(workers: int) -> float:
    return mw.experiment([SIDE], [P], trials=OUR_TRIALS, seed=1, workers=workers)[0].share


def exact(side: int) -> tuple[float, float]:
    """Return the seconds and megabytes of one exact value."""
    printed = subprocess.check_output([sys.executable, "-c", EXACT_SCRIPT, str(side)])
    chance, seconds, megabytes = map(float, printed.split())
    agree(abs(chance - 0.88205) < 1e-5, f"the exact value at {side}x{side}")
    return seconds, megabytes


def measure() -> Iterator[Row]:
    agree(abs(our_share(1) - plain_share()) < 0.03, "the share of mazes with a path")
    times = side_by_side(plain_share, lambda: our_share(1), lambda: our_share(2))
    plain, one, two = PLAIN_TRIALS / times[0], OUR_TRIALS / times[1], OUR_TRIALS / times[2]
    work = f"A million trials, {SIDE}x{SIDE} at p = {P}"
    yield faster(work, 1e6 / one, "plain Python", 1e6 / plain, 600)
    yield faster(f"{work}, two threads", 1e6 / two, "one thread", 1e6 / one, 1.7)
    seconds, peak = exact(12)
    yield Row("Exact value, 12x12", duration(seconds), "", seconds, "s", None, 20, peak)
    seconds, peak = exact(13)
    yield Row("Exact value, 13x13", duration(seconds), "", peak, "MB", None, 2000, peak)
