"""Time and memory as mazes grow, and the start-up of the command."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import mazewalk as mw
from benchmarks.harness import DEFINE_PEAK, Row, best_time, duration, side_by_side, slower

SMALL, LARGE = 1000, 3162  # Ten times the cells.
EXAMPLE = Path(__file__).parents[1] / "examples" / "course-tiles.txt"

PEAK_PROGRAM = f"""{DEFINE_PEAK}
import sys, time, mazewalk as mw
mw.solve(mw.generate(2))
before, began = peak(), time.perf_counter()
assert mw.solve(mw.generate(10_000, sys.argv[1], seed=1))
print(peak() - before, time.perf_counter() - began)
"""


def growth(work: str, job_of_size: Callable[[int], Callable[[], object]]) -> Row:
    small, large = side_by_side(job_of_size(SMALL), job_of_size(LARGE), rounds=4)
    return slower(f"{work}, {LARGE}x{LARGE}", large, f"{SMALL}x{SMALL}", small, 15)


def generating(algorithm: str) -> Callable[[int], Callable[[], object]]:
    return lambda side: lambda: mw.generate(side, algorithm, seed=1)


def solving(side: int) -> Callable[[], object]:
    # The farthest goal makes both searches visit every cell.
    maze = mw.generate(side, "kruskal", seed=1, endpoints="farthest")
    return lambda: mw.solve(maze)


def memory(algorithm: str) -> Row:
    printed = subprocess.check_output([sys.executable, "-c", PEAK_PROGRAM, algorithm])
    peak, seconds = map(float, printed.split())
    work = f"`{algorithm}` then `bfs`, 10,000x10,000"
    each = peak / 10_000**2
    return Row(work, duration(seconds), "", each, "bytes a cell", at_most=16, megabytes=peak / 1e6)


def process_time(*words: object) -> float:
    command = list(map(str, words))
    return best_time(lambda: subprocess.run(command, check=True, capture_output=True), 40)


def measure() -> Iterator[Row]:
    for algorithm in ("backtracker", "kruskal", "prim", "hunt-and-kill", "wilson"):
        yield growth(f"`{algorithm}`", generating(algorithm))
    yield growth("`bfs`", solving)
    if sys.platform == "linux":
        yield from map(memory, ("backtracker", "kruskal"))
    ours = process_time(Path(sys.executable).with_name("mazewalk"), "solve", EXAMPLE)
    bare = process_time(sys.executable, "-c", "pass")
    yield slower("`mazewalk solve`, a small file, whole process", ours, "`python -c pass`", bare, 6)
