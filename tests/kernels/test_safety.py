"""Hostile values through the public API give a right answer or a MazeError, never a crash."""

import os
import signal
import subprocess
import sys

import numpy as np
import pytest

import mazewalk as mw
from mazewalk.kernels.core.counting import count_components
from mazewalk.kernels.core.rng import mix
from mazewalk.model.maze import layout_of
from tests.processes import stops_on_ctrl_c

TILES = np.array([[0, 0, 1, 0], [1, 0, 1, 0], [0, 0, 0, 0]])


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "disguise",
    [
        np.asfortranarray,
        lambda values: np.repeat(values, 3, axis=1).astype(np.uint8)[:, ::3],
        lambda values: values[::-1, ::-1].astype(np.int8).copy()[::-1, ::-1],
        lambda values: read_only(values.astype(np.uint8)),
        lambda values: values.astype(">i8"),
        lambda values: values.astype(np.float16),
        lambda values: np.frombuffer(b"\0" + values.astype("i4").tobytes(), "i4", offset=1).reshape(
            values.shape
        ),
        lambda values: memoryview(values.astype(np.uint16)),
        lambda values: tuple(map(tuple, values.tolist())),
        lambda values: (row.tolist() for row in values),
    ],
)
def test_any_stride_and_type_gives_the_same_maze(disguise):
    maze = mw.Maze.from_tiles(TILES)
    assert mw.Maze.from_tiles(disguise(TILES)) == maze
    assert (mw.Maze.from_passages(disguise(maze.to_numpy())).to_numpy() == maze.to_numpy()).all()
    assert list(mw.generate(None, mask=disguise(1 - TILES)).cells()) == list(maze.cells())


@pytest.mark.parametrize("wall", [256, -1, 0.5, 2**40, float("inf")])
def test_every_value_but_zero_is_a_wall(wall):
    assert mw.Maze.from_tiles(np.where(TILES, wall, 0)) == mw.Maze.from_tiles(TILES)


@pytest.mark.parametrize(
    "values",
    [
        [],
        [[]],
        None,
        7,
        [0, 1],
        [[0, 1], [0]],
        ["01", "10"],
        [["0", "1"]],
        [[None]],
        [[float("nan")]],
        np.zeros((0, 5)),
        np.zeros((2, 2, 2)),
        np.zeros((2, 2), complex),
        np.broadcast_to(np.uint8(0), (30_000, 30_000)),
    ],
)
def test_what_is_no_table_of_numbers_is_refused(values):
    for make in mw.Maze.from_tiles, mw.Maze.from_passages:
        with pytest.raises(mw.MazeError):
            make(values)


@pytest.mark.parametrize("value", [1, 2, 4, 8, 16, 128, 256, -1, 0.5])
def test_no_passage_leaves_the_grid(value):
    with pytest.raises(mw.MazeError, match=r"cell \(0, 0\)"):
        mw.Maze.from_passages([[value]])


@pytest.mark.parametrize("work", [mw.solve, mw.analyze, mw.distances, mw.Maze])
def test_an_array_is_no_maze(work):
    with pytest.raises(mw.MazeError, match=r"Maze\.from_tiles"):
        work(TILES)


def test_a_vast_room_size_means_one_room():
    assert mw.generate(9, "dungeon", room=10**30, seed=1) == mw.generate(9, "dungeon", seed=1)


def test_the_generator_is_splitmix64():
    """Item i of seed 0 is SplitMix64's output number i from state 0."""
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [mix(0, index) for index in range(3)] == published


def test_ctrl_c_stops_a_kernel_that_would_run_for_hours():
    assert stops_on_ctrl_c("mw.generate(2)", "mw.generate((1, 900_000), 'aldous-broder', seed=1)")


@pytest.mark.skipif(os.name == "nt" or not mw.COMPILED, reason="needs timers and compiled kernels")
def test_a_flood_takes_signals_whichever_cells_are_solid():
    """No open cell here has a number just below a multiple of 2**20."""
    tiles = np.zeros((8192, 4096), np.uint8)
    tiles[:, -1] = 1
    layout = layout_of(mw.Maze.from_tiles(tiles))
    lattice, taken = layout.grid.lattice, []
    before = signal.signal(signal.SIGVTALRM, lambda *_: taken.append(None))
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.001)
    try:
        count_components(lattice, layout.cells)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert len(taken) > 3


def test_a_large_job_warns_once_when_it_runs_uncompiled():
    program = "import mazewalk as mw\nfor _ in 1, 2: mw.api.generating.make_recipe(1000)"
    done = subprocess.run(
        [sys.executable, "-c", "import mazewalk.api.generating\n" + program],
        env={**os.environ, "MAZEWALK_UNCOMPILED": "1"},
        capture_output=True,
        text=True,
    )
    assert done.stderr.count("RuntimeWarning: mazewalk is running uncompiled") == 1
