import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import mazewalk as mw
from mazewalk.api.generating import make_recipe
from mazewalk.generators.table import ALGORITHMS
from mazewalk.generators.tracing import trace_carving
from mazewalk.model.trace import Event
from tests.mazes import masked_grids, seeds


def dead_ends(maze):
    return sum(degree == 1 for _, degree in maze.to_networkx().degree)


@pytest.mark.parametrize("share", [0.1, 0.5, 1])
@pytest.mark.parametrize("grid", [{}, {"shape": "hex"}, {"shape": "polar"}, {"wrap": True}])
def test_braiding_removes_that_share_of_dead_ends_and_no_passage(share, grid):
    plain = mw.generate(16, "prim", seed=1, **grid)
    braided = mw.generate(16, "prim", seed=1, braid=share, **grid)
    assert dead_ends(braided) == pytest.approx((1 - share) * dead_ends(plain), abs=1.5)
    assert not (plain.to_numpy() & ~braided.to_numpy()).any()


def test_tiles_braid_too():
    assert dead_ends(mw.generate(21, "tiles-b", seed=1, braid=1)) == 0


@given(masked_grids(), seeds)
def test_the_farthest_pair_of_a_perfect_maze_is_its_diameter(grid, seed):
    maze = mw.generate(seed=seed, endpoints="farthest", **grid)
    assert mw.solve(maze).steps == nx.diameter(maze.to_networkx(), usebounds=True)


@given(masked_grids(), seeds)
def test_random_end_points_are_two_open_cells_of_the_same_maze(grid, seed):
    maze = mw.generate(seed=seed, endpoints="random", **grid)
    cells = set(maze.cells())
    assert len({maze.start, *maze.goals} & cells) == min(2, len(cells))
    assert (maze.to_numpy() == mw.generate(seed=seed, **grid).to_numpy()).all()


def test_a_mask_sets_the_size_and_the_end_points():
    maze = mw.generate(None, mask=[[0, 1, 1], [1, 1, 0]])
    assert (maze.rows, maze.cols, maze.start, maze.goals) == (2, 3, (0, 1), ((1, 1),))


def test_a_drawn_seed_is_reported_and_makes_the_maze_again():
    maze = mw.generate(9)
    assert mw.generate(9, seed=maze.seed) == maze != mw.generate(9)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"algorithm": "krusal"}, "unknown algorithm 'krusal'; choose from backtracker, kruskal"),
        ({"p": 0.5}, "backtracker has no option 'p'; it takes seed.*belongs to directed"),
        ({"algorithm": "directed", "q": 1}, "it takes p, seed"),
        ({"algorithm": "directed", "p": 1.5}, "p must be a number from 0 to 1"),
        ({"algorithm": "directed", "p": float("nan")}, "p must be a number from 0 to 1"),
        ({"algorithm": "directed", "p": "0.5"}, "p must be a number from 0 to 1"),
        ({"algorithm": "directed", "braid": 0.5}, "cannot be braided"),
        ({"algorithm": "dungeon", "room": 1}, "room must be at least 2"),
        ({"braid": -0.1}, "braid must be"),
        ({"seed": -1}, r"from 0 to 2\*\*64 - 1"),
        ({"seed": 2**64}, r"from 0 to 2\*\*64 - 1"),
        ({"seed": 1.0}, "whole number"),
        ({"endpoints": "far"}, "corners, random, farthest"),
        ({"endpoints": "random", "start": (0, 0)}, "not both"),
        ({"goals": [(3, 3)]}, "outside"),
        ({"mask": np.eye(3)}, "3 separate pieces"),
        ({"mask": np.zeros((3, 3))}, "leaves no cell"),
        ({"mask": np.ones((3, 4))}, "the mask is 3x4, but the maze is 3x3"),
        ({"mask": np.tri(3), "start": (0, 2)}, "left out by the mask"),
        ({"endpoints": np.arange(2)}, "unknown endpoints"),
        ({"wrap": np.arange(2)}, "True or False"),
        ({"mask": np.tri(3), "invert_mask": "no"}, "True or False"),
        ({"keep_proportions": np.arange(2)}, "True or False"),
        ({"pieces": np.arange(2)}, "unknown choice of pieces"),
        ({"mask": "\0"}, "no file name"),
        ({"reveal": "\ud800.png"}, "no file name"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.generate(3, **options)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_replaying_a_carving_trace_gives_the_maze(algorithm):
    for seed, size in enumerate([(1, 1), (1, 7), (6, 1), (2, 2), (3, 8), (7, 4), (9, 9), (12, 11)]):
        assert_trace_gives_the_maze(algorithm, seed, size)


def assert_trace_gives_the_maze(algorithm, seed, size):
    braid = 0.5 * ALGORITHMS[algorithm].braids
    trace = trace_carving(make_recipe(size, algorithm, braid=braid), seed)
    assert trace.maze == mw.generate(size, algorithm, seed=seed, braid=braid)
    before = mw.Maze(trace.before)
    floor = set(before.cells())
    ways = set(before.to_networkx().to_directed().edges)
    for event, *numbers in trace.steps:
        cell, other = (divmod(number, size[1]) for number in numbers)
        both = {(cell, other), (other, cell)}
        ways |= {Event.OPEN: both, Event.OPEN_ONE_WAY: {(cell, other)}}.get(event, set())
        ways -= both if event == Event.CLOSE else set()
        floor |= {cell} if event == Event.CLEAR else set()
        floor -= {cell} if event == Event.BLOCK else set()
    assert floor == set(trace.maze.cells())
    assert trace.maze.kind == "tiles" or ways == set(trace.maze.to_networkx().to_directed().edges)
