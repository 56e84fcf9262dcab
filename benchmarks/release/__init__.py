"""This version beside an earlier release, which is built from the clone's history."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

from benchmarks.harness import DEFINE_PEAK, Row, best_time, faster, slower

VERSION, COMMIT = "1.0.0", "0975f74"
ROOT = Path(__file__).parents[2]
SPEED_UPS = {"`kruskal`, 1000x1000": 2, "`kruskal`, 3162x3162": 2.5}
NOISE = 1.05
LEAST_ROUNDS, SECONDS_A_JOB = 5, 3

PEAK_PROGRAM = f"""{DEFINE_PEAK}
import mazewalk as mw
mw.generate(2)
before = peak()
mw.generate(3162, "kruskal", seed=1)
print(peak() - before)
"""


def install_release(folder: str) -> dict[str, str]:
    """Install the release without its dependencies, and return an environment that uses it."""
    source = f"git+{ROOT.as_uri()}@{COMMIT}"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", folder, source]
    subprocess.run(pip, check=True)
    return {**os.environ, "PYTHONPATH": folder}


@contextmanager
def job_server(environment: dict[str, str]) -> Iterator[subprocess.Popen[str]]:
    command = [sys.executable, Path(__file__).with_name("jobs.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, env=environment, cwd=folder, **pipes) as server,
    ):
        yield server


def time_job(server: subprocess.Popen[str], name: str) -> float:
    print(name, file=server.stdin, flush=True)
    return float(server.stdout.readline())


def job_times(environments: list[dict[str, str]]) -> dict[str, list[float]]:
    """Return each job's least time with each of two versions, which take turns."""
    least = {}
    with job_server(environments[0]) as ours, job_server(environments[1]) as theirs:
        theirs.stdout.readline()
        for name in ours.stdout.readline().rstrip("\n").split("\t"):
            rounds: list[list[float]] = []
            while len(rounds) < LEAST_ROUNDS or sum(map(sum, rounds)) < SECONDS_A_JOB:
                rounds.append([time_job(server, name) for server in (ours, theirs)])
            least[name] = [min(times) for times in zip(*rounds, strict=True)]
            print(f"{name}: {least[name][0] / least[name][1]:.2f}× as long", file=sys.stderr)
    return least


def start_up(environments: list[dict[str, str]]) -> Row:
    command = [Path(sys.executable).with_name("mazewalk"), "solve", "examples/course-tiles.txt"]
    run = partial(subprocess.run, command, cwd=ROOT, check=True, capture_output=True)
    # A process's least time is mostly luck, so this takes the medians.
    rounds = [[best_time(partial(run, env=each), 1) for each in environments] for _ in range(100)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    return slower("`mazewalk solve`, a small file, whole process", ours, VERSION, theirs, NOISE)


def memory(environments: list[dict[str, str]]) -> Row:
    command = [sys.executable, "-c", PEAK_PROGRAM]
    ours, theirs = (int(subprocess.check_output(command, env=each)) for each in environments)
    other, each = f"{VERSION}: {theirs / 1e6:.0f} MB", ours / 3162**2
    work = "Memory for `kruskal`, 3162x3162"
    return Row(work, "", other, each, "bytes a cell", at_most=8, megabytes=ours / 1e6)


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        environments = [dict(os.environ), install_release(folder)]
        times = job_times(environments)
        for name, at_least in SPEED_UPS.items():
            ours, theirs = times.pop(name)
            yield faster(name, ours, VERSION, theirs, at_least)
        if sys.platform == "linux":
            yield memory(environments)
        yield start_up(environments)
    ours, theirs = map(geometric_mean, zip(*times.values(), strict=True))
    yield slower(f"The geometric mean of {len(times)} other jobs", ours, VERSION, theirs, NOISE)
    worst = max(times, key=lambda name: times[name][0] / times[name][1])
    yield slower(f"The worst of them ({worst})", times[worst][0], VERSION, times[worst][1], NOISE)
