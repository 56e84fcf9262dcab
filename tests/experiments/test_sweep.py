import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial
from math import sqrt
from multiprocessing import get_context

import numpy as np
import pytest
from scipy.stats import binomtest, kstest

import mazewalk as mw
from mazewalk.experiments import sweep
from mazewalk.experiments.exact import exact_solvability
from mazewalk.experiments.models import MODELS, Point
from mazewalk.experiments.sampling import TrialChunk, count_solved
from mazewalk.experiments.sweep import experiment
from mazewalk.kernels.percolation.bit_parallel import BitParallelTrials
from mazewalk.kernels.percolation.trials import SearchTrials
from mazewalk.parallel.cluster import cluster_executor
from mazewalk.support.intervals import trials_for_width, wilson
from mazewalk.support.seeds import threshold
from tests.threads import started_threads

slow = partial(pytest.param, marks=pytest.mark.slow)
needs_speed = pytest.mark.skipif(not mw.COMPILED, reason="too many trials to run uncompiled")
TRIALS = 400_000 if mw.COMPILED else 1_000

# What a seed gives is a promise: these counts must never change.
FROZEN_SCRIPT = """
from mazewalk.experiments.sweep import experiment
for model in ("directed", "bond", "site", "tiles-a"):
    ps = None if model == "tiles-a" else [0.7]
    rows = experiment([6, (30, 30), (17, 53)], ps, model=model, trials=200, seed=1)
    print(*[row.solved for row in rows])
(row,) = experiment([4], [0.5], precision=0.02, seed=1)
print(row.trials, row.solved)
"""
FROZEN_COUNTS = """\
137 138 129
133 134 136
106 117 94
62 26 15
6080 1178
"""


def assert_near(solved, trials, chance):
    assert abs(solved - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance))


@pytest.mark.parametrize("uncompiled", ["", slow("1")])
def test_a_seed_gives_the_same_counts_for_ever(uncompiled):
    environment = {**os.environ, "MAZEWALK_UNCOMPILED": uncompiled}
    command = [sys.executable, "-c", FROZEN_SCRIPT]
    assert subprocess.check_output(command, env=environment, text=True) == FROZEN_COUNTS


@pytest.mark.parametrize(("solved", "trials"), [(0, 10), (10, 10), (1, 1), (3, 7), (882, 1000)])
def test_the_interval_is_wilsons(solved, trials):
    expected = binomtest(solved, trials).proportion_ci(method="wilson")
    assert wilson(solved, trials) == pytest.approx(tuple(expected), abs=1e-14)


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 1])
def test_the_planned_trials_give_the_width(share):
    trials = trials_for_width(share, 0.001)
    low, high = wilson(round(share * trials), trials)
    assert high - low == pytest.approx(0.001, rel=0.001)


@pytest.mark.parametrize("size", [(1, 1), (1, 2), (6, 1), (2, 2), (3, 7), slow((8, 5))])
@pytest.mark.parametrize("model", ["bond", "site"])
@pytest.mark.parametrize("p", [0, 0.5, 0.73, 1])
def test_both_kernels_agree_with_the_exact_value(size, model, p):
    arguments = (*size, threshold(p), model == "site")
    for kernel in (BitParallelTrials(*arguments), SearchTrials(*arguments, False)):
        assert_near(kernel.count(1, 0, TRIALS), TRIALS, exact_solvability(size, p, model=model))


@pytest.mark.slow
@needs_speed
def test_the_last_digits_of_p_count():
    p, trials = 1.5 / 2**16, 2 * 10**7
    arguments = (1, 2, threshold(p), False)
    for kernel in (BitParallelTrials(*arguments), SearchTrials(*arguments, False)):
        assert_near(kernel.count(1, 0, trials), trials, p)


def test_no_lane_uses_a_spare_bit_twice():
    # So near 1, only spare bits close walls, and a bit used twice would make paths likelier.
    kernel = BitParallelTrials(1, 100, threshold(0.992), False)
    assert_near(kernel.count(1, 0, TRIALS), TRIALS, 0.992**99)


@pytest.mark.parametrize(
    ("size", "chance"),
    [(3, 2 / 10), (4, 144 / 252), (5, 3936 / 12870), (6, 0.32889564), slow(11, 0.16567573)],
)
def test_algorithm_a_agrees_with_counting_every_maze(size, chance):
    (estimate,) = experiment([size], model="tiles-a", trials=TRIALS, seed=1)
    assert estimate.p is None
    assert_near(estimate.solved, TRIALS, chance)


@needs_speed
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("size", [(4, 5), *map(slow, [(1, 4), (7, 2), (6, 8), (31, 34)])])
def test_trials_agree_with_generating_and_solving(model, size):
    options = {"p": 0.65} if MODELS[model].takes_p else {}
    mazes = (mw.generate(size, model, seed=seed, **options) for seed in range(1500))
    solved = sum(mw.solve(maze) is not None for maze in mazes)
    (estimate,) = experiment([size], options.get("p"), model=model, trials=50_000, seed=1)
    assert_near(solved, 1500, estimate.share)


@needs_speed
@pytest.mark.parametrize("stop", [{"trials": 2000}, slow({"precision": 0.04})])
@pytest.mark.parametrize(("size", "p"), [(5, 0.5), slow((5, 200), 0.8)])
def test_intervals_cover_the_exact_value_95_times_in_100(size, p, stop):
    exact, runs = exact_solvability(size, p), 1000 if size == 5 else 200
    estimates = [experiment([size], [p], seed=seed, workers=1, **stop)[0] for seed in range(runs)]
    assert_near(sum(row.low <= exact <= row.high for row in estimates), runs, 0.95)
    scores = [(row.share - exact) * sqrt(row.trials / exact / (1 - exact)) for row in estimates]
    assert kstest(scores, "norm").pvalue > 0.001


@pytest.mark.parametrize("size", [5, 31])
def test_counts_do_not_depend_on_where_chunks_end(size):
    def count(*ends):
        return count_solved(TrialChunk(0, Point("bond", size, size, 0.6), 1, range(*ends)))[1]

    assert count(150) == sum(count(trial, trial + 1) for trial in range(150))
    assert count(150) == count(3) + count(3, 64) + count(64, 130) + count(130, 150)


@needs_speed
@pytest.mark.parametrize("stop", [{"trials": 20_001}, {"precision": 0.01}])
def test_counts_do_not_depend_on_workers(stop):
    arguments = {"sizes": [5, (20, 50)], "ps": [0.5, 0.8], "seed": 7, **stop}
    alone = experiment(**arguments, workers=1)
    assert experiment(**arguments, workers=2) == experiment(**arguments, workers=7) == alone


@pytest.mark.slow
@needs_speed
@pytest.mark.parametrize("stop", [{"trials": 100_001}, {"precision": 0.005}])
def test_processes_give_the_same_counts(stop):
    arguments = {"sizes": [5, (20, 50)], "ps": [0.5, 0.8], "seed": 7, **stop}
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert experiment(**arguments, executor=pool) == experiment(**arguments, workers=1)


@pytest.mark.slow
@needs_speed
def test_a_cluster_gives_the_same_counts_though_it_loses_a_worker(dask_cluster, monkeypatch):
    arguments = {"sizes": [5, 40], "ps": [0.5, 0.8], "trials": 200_000, "seed": 7}
    expected = experiment(**arguments)
    with dask_cluster.client() as client:
        assert experiment(**arguments, executor=client.get_executor()) == expected
    estimate_of = sweep.estimate_of

    def stop_midway(point, *counts):
        if point.rows == 40 and len(dask_cluster.workers) == 2:
            dask_cluster.stop_worker()
        return estimate_of(point, *counts)

    monkeypatch.setattr(sweep, "estimate_of", stop_midway)
    with cluster_executor(dask_cluster.address) as executor:
        assert experiment(**arguments, executor=executor) == expected
    assert len(dask_cluster.workers) == 1


def test_each_estimate_can_be_repeated_from_its_own_fields():
    estimates = experiment([3, (2, 5)], [0.4, 0.9], model="site", precision=0.05)
    assert [row.cols for row in estimates] == [3, 3, 5, 5]
    for row in estimates:
        again = {"model": row.model, "trials": row.trials, "seed": row.seed}
        assert experiment([(row.rows, row.cols)], [row.p], **again) == [row]


@pytest.mark.parametrize("p", [0, 0.3, 0.6, 1])
def test_precision_is_reached_without_much_waste(p):
    (estimate,) = experiment([4], [p], precision=0.005, seed=1)
    assert 0.004 < estimate.high - estimate.low <= 0.005


def test_the_bar_of_a_run_to_a_precision_counts_all_its_rounds(monkeypatch):
    bars = []

    def bar(total, unit, done):
        bars.append((done, total))
        return nullcontext(lambda _: None)

    monkeypatch.setattr(sweep, "progress_bar", bar)
    (estimate,) = experiment([2], [0.5], precision=0.005, seed=1)
    assert [done for done, _ in bars[:4]] == [0, 256, 4096, 65536]
    assert all(total == pytest.approx(estimate.trials, rel=0.1) for _, total in bars[1:])


def test_sizes_and_ps_may_be_any_sequences_or_single_values():
    expected = experiment([2, 3], [0.5, 1.0], trials=10, seed=1)
    assert experiment(range(2, 4), np.linspace(0.5, 1, 2), trials=10, seed=1) == expected
    assert experiment(np.array([[2, 2], [3, 3]]), (0.5, 1), trials=10, seed=1) == expected
    assert experiment(2, 0.5, trials=10, seed=1) == expected[:1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sizes": (5, 10)}, "ambiguous"),
        ({"sizes": []}, "at least one size"),
        ({"sizes": "5"}, "whole number"),
        ({"sizes": [5, 0]}, "at least 1"),
        ({"sizes": [10**5]}, "limit"),
        ({"sizes": [5] * 1000, "ps": [0.5] * 1000}, "100,000 points"),
        ({"ps": []}, "at least one p"),
        ({"ps": [0.5, float("nan")]}, "from 0 to 1"),
        ({"model": "tiles-a"}, "has no p"),
        ({"model": "prim"}, "choose from"),
        ({"trials": 0}, "at least 1"),
        ({"trials": 2**63}, "at most"),
        ({"trials": 10, "precision": 0.1}, "not both"),
        ({"precision": 0}, "width"),
        ({"sizes": [5, 50], "exact": True}, "50x50 is past"),
        ({"workers": 0}, "workers"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_arguments_raise_before_any_work(arguments, message, monkeypatch):
    monkeypatch.delattr(sweep, "run_in_order")
    with pytest.raises(mw.MazeError, match=message):
        experiment(**{"sizes": [5], "ps": [0.5], **arguments})


@pytest.mark.parametrize(("workers", "most"), [(1, 0), (3, 3)])
def test_no_more_threads_start_than_there_are_workers(monkeypatch, workers, most):
    started = started_threads(monkeypatch)
    experiment(range(2, 9), trials=100, seed=1, workers=workers)
    assert len(started) == most
