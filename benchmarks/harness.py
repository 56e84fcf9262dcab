"""What every benchmark shares. A figure is a ratio of two timings from the same run."""

import time
from collections.abc import Callable
from typing import NamedTuple

# Begins a child program on Linux. tracemalloc would miss mapped memory, and getrusage would count
# the parent's from before the exec.
DEFINE_PEAK = """
peak = lambda: int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
"""


class Row(NamedTuple):
    """One line of the table. `ours` is a time, and `figure` should keep within any bounds."""

    work: str
    ours: str
    other: str
    figure: float | None  # None where a peer is not installed.
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    megabytes: float | None = None

    @property
    def missed(self) -> bool:
        if self.figure is None:
            return False
        too_low = self.at_least is not None and self.figure < self.at_least
        return too_low or (self.at_most is not None and self.figure > self.at_most)


def best_time(work: Callable[[], object], repeats: int = 5) -> float:
    """Return the least wall time, in seconds, of several runs."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def side_by_side(*works: Callable[[], object], rounds: int = 7) -> list[float]:
    """Return each work's least time. They take turns, so a busy spell slows all of them."""
    times = [[best_time(work, 2) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def faster(work: str, ours: float, peer: str, theirs: float | None, at_least: float | None) -> Row:
    """Make a row that says how many times as fast we are as a peer."""
    if theirs is None:
        return Row(work, duration(ours), f"{peer}: not installed", None, "", at_least)
    other = f"{peer}: {duration(theirs)}"
    return Row(work, duration(ours), other, theirs / ours, "× as fast", at_least)


def slower(work: str, ours: float, baseline: str, theirs: float, at_most: float | None) -> Row:
    """Make a row that says how many times as long we take as a baseline."""
    other = f"{baseline}: {duration(theirs)}"
    return Row(work, duration(ours), other, ours / theirs, "× as long", at_most=at_most)


def agree(condition: object, what: str) -> None:
    """Stop if we and a peer gave different answers: their timings would mean nothing."""
    if not condition:
        raise SystemExit(f"the answers differ: {what}")
