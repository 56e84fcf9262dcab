from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

import mazewalk as mw
from mazewalk.api.generating import make_recipe
from mazewalk.generators.table import ALGORITHMS
from mazewalk.kernels.carving.generator import MazeGenerator
from mazewalk.kernels.carving.kruskal import Kruskal, wall_rank
from mazewalk.kernels.carving.square_kruskal import SquareKruskal
from mazewalk.kernels.core.constants import PLACE_GIVEN
from tests.mazes import grid_of, masked_grids, seeds, sizes

PERFECT = [name for name, entry in ALGORITHMS.items() if entry.perfect and entry.kind == "walls"]
ANY_GRID = [name for name in PERFECT if ALGORITHMS[name].any_grid]
ROWS_ONLY = [name for name in PERFECT if name not in ANY_GRID]
compiled_only = pytest.mark.skipif(not mw.COMPILED, reason="takes minutes uncompiled")


@given(grid=masked_grids(), seed=seeds)
def test_a_spanning_tree_on_every_shape_and_mask(grid, seed):
    cells = set(mw.generate(algorithm="bond", p=1, **grid).cells())
    assert "mask" not in grid or len(cells) == grid["mask"].sum()
    for algorithm in ANY_GRID:
        assert_spanning_tree(mw.generate(algorithm=algorithm, seed=seed, **grid), cells)


@given(size=sizes | st.sampled_from([(1, 1), (1, 40), (40, 1), (2, 30), (13, 17)]), seed=seeds)
def test_a_spanning_tree_on_every_rectangle(size, seed):
    for algorithm in PERFECT:
        maze = mw.generate(size, algorithm, seed=seed)
        assert_spanning_tree(maze, set(np.ndindex(size)))
        assert (maze.start, maze.goals) == ((0, 0), ((size[0] - 1, size[1] - 1),))


def assert_spanning_tree(maze, cells):
    tree = maze.to_networkx()
    assert not tree.is_directed()
    assert nx.is_tree(tree)
    assert set(tree) == cells


@pytest.mark.parametrize("algorithm", ROWS_ONLY)
@pytest.mark.parametrize("grid", [{"shape": "hex"}, {"wrap": True}, {"mask": np.ones((4, 4))}])
def test_generators_that_need_rows_say_so(algorithm, grid):
    with pytest.raises(mw.MazeError, match=f"{algorithm} needs whole rows.*these can: backtracker"):
        mw.generate(4, algorithm, **grid)


def assert_is_kruskals_tree(grid, seed):
    graph = mw.generate(algorithm="bond", p=1, **grid).to_networkx()
    cells = grid_of(**grid)
    for one, other, data in graph.edges(data=True):
        lower, higher = sorted([one, other])
        data["weight"] = wall_rank(seed, cells.index(lower), cells.beside(*lower).index(higher))
    expected = nx.minimum_spanning_tree(graph, algorithm="kruskal")
    found = mw.generate(algorithm="kruskal", seed=seed, **grid).to_networkx()
    assert nx.utils.edges_equal(found.edges, expected.edges)


@given(masked_grids(), seeds)
def test_kruskal_is_the_tree_that_networkx_finds_for_the_same_order(grid, seed):
    assert_is_kruskals_tree(grid, seed)


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "polar"])
def test_kruskal_is_that_tree_after_many_rounds_too(shape):
    assert_is_kruskals_tree({"size": 22 if shape == "polar" else 40, "shape": shape}, 7)


@given(masked_grids(), st.integers(2, 5), st.integers(1, 3), seeds)
def test_kruskal_in_bands_equals_the_plain_version(grid, band_rows, threads, seed):
    recipe = make_recipe(**{**grid, "wrap": False})
    if recipe.grid.tiling.uniform:
        assert_bands_equal_plain(recipe, band_rows, threads, seed)


@compiled_only
@pytest.mark.parametrize("shape", ["square", "triangle"])
@pytest.mark.parametrize(("size", "band_rows"), [((301, 290), 0), ((90, 70), 7), ((2, 5000), 0)])
def test_kruskal_in_bands_equals_it_where_ranks_tie_in_their_top_byte(size, band_rows, shape):
    for seed in range(5):
        assert_bands_equal_plain(make_recipe(size, shape=shape), band_rows, 2, seed)


def assert_bands_equal_plain(recipe, band_rows, threads, seed):
    banded = SquareKruskal(recipe.grid.lattice, recipe.allowed, band_rows)
    banded.set_threads(threads)
    plain = Kruskal(recipe.grid.lattice, recipe.allowed)
    generators = [MazeGenerator(carver, PLACE_GIVEN, 0, 0) for carver in (banded, plain)]
    for each in seed, seed ^ 1:  # The second uses the buffers again.
        assert generators[0].run(each) == generators[1].run(each)


@compiled_only
@pytest.mark.parametrize(
    ("algorithm", "options", "percent"),
    [
        ("backtracker", {}, 10.02),
        pytest.param("hunt-and-kill", {}, 9.40, marks=pytest.mark.slow),
        pytest.param("division", {}, 26.94, marks=pytest.mark.slow),
        pytest.param("binary-tree", {}, 25.00, marks=pytest.mark.slow),
        pytest.param("sidewinder", {}, 27.66, marks=pytest.mark.slow),
        ("eller", {}, 29.51),
        pytest.param("wilson", {}, 29.32, marks=pytest.mark.slow),
        pytest.param("aldous-broder", {}, 29.32, marks=pytest.mark.slow),
        ("kruskal", {}, 30.56),
        pytest.param("prim", {}, 35.60, marks=pytest.mark.slow),
        pytest.param("growing-tree", {"newest": 0}, 27.58, marks=pytest.mark.slow),
        pytest.param("growing-tree", {"newest": 1}, 10.02, marks=pytest.mark.slow),
    ],
)
def test_dead_end_shares_match_the_reference(algorithm, options, percent):
    """The reference is a mean over 500 mazes of 100x100; ours has a standard error under 0.03."""
    mazes = (mw.generate(100, algorithm, seed=seed, **options) for seed in range(150))
    dead_ends = [np.isin(maze.to_numpy(), [1, 2, 4, 8]).mean() for maze in mazes]
    assert 100 * np.mean(dead_ends) == pytest.approx(percent, abs=0.1)


@pytest.mark.parametrize("algorithm", ["wilson", "aldous-broder"])
@pytest.mark.parametrize(("size", "shape"), [(3, "square"), ((2, 3), "hex"), (2, "polar")])
@compiled_only
def test_uniform_generators_give_every_tree_evenly(algorithm, size, shape):
    whole = mw.generate(size, "bond", p=1, shape=shape).to_networkx()
    trees = round(nx.number_of_spanning_trees(whole))
    assert shape != "square" or trees == 192
    generator = make_recipe(size, algorithm, shape=shape).generator()
    counts = Counter(bytes(generator.run(seed)[0]) for seed in range(25 * trees))
    assert len(counts) == trees
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_seeded_calls_never_affect_each_other():
    def make(job):
        return mw.generate(60 if mw.COMPILED else 8, job[0], seed=job[1])

    jobs = [(algorithm, seed) for seed in range(4) for algorithm in ALGORITHMS]
    alone = list(map(make, jobs))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(make, jobs[::-1])) == alone[::-1]
    assert len(set(alone)) == len(jobs)
