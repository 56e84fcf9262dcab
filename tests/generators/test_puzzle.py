import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazewalk as mw
from mazewalk.api.generating import make_recipe
from mazewalk.shapes.table import SHAPES
from tests.mazes import masked_grids, seeds

compiled_only = pytest.mark.skipif(not mw.COMPILED, reason="takes minutes uncompiled")


def branch_depths(maze):
    graph, route = maze.to_networkx(), set(mw.solve(maze))
    depths = nx.multi_source_dijkstra_path_length(graph, route)
    branches = nx.connected_components(graph.subgraph(set(graph) - route))
    return [max(depths[cell] for cell in branch) for branch in branches]


def puzzles(size, level, count, **options):
    return [mw.generate(size, "puzzle", level=level, seed=seed, **options) for seed in range(count)]


@given(masked_grids(), st.integers(1, 5), seeds, st.data())
def test_a_spanning_tree_at_every_level_between_any_end_points(grid, level, seed, data):
    cells = list(mw.generate(**grid).cells())
    start, goal = (data.draw(st.sampled_from(cells)) for _ in range(2))
    maze = mw.generate(
        algorithm="puzzle", level=level, seed=seed, start=start, goals=[goal], **grid
    )
    tree = maze.to_networkx()
    assert nx.is_tree(tree)
    assert set(tree) == set(cells)
    assert list(mw.solve(maze)) == nx.shortest_path(tree, start, goal)


@compiled_only
@pytest.mark.parametrize(
    "shape",
    ["square", *(pytest.param(name, marks=pytest.mark.slow) for name in ("hex", "triangle"))],
)
def test_level_5_has_many_decoys_and_few_short_branches(shape):
    depths = np.concatenate([branch_depths(maze) for maze in puzzles(30, 5, 12, shape=shape)])
    assert (depths >= 10).sum() / 12 >= 20
    assert (depths <= 3).mean() <= 0.2


@compiled_only
@pytest.mark.parametrize("size", [12, pytest.param(24, marks=pytest.mark.slow)])
@pytest.mark.parametrize("shape", SHAPES)
def test_effort_rises_with_each_level(shape, size):
    efforts = [
        np.mean([mw.analyze(maze).effort for maze in puzzles(size, level, 16, shape=shape)])
        for level in range(1, 6)
    ]
    assert (np.diff(efforts) > 0).all()


@compiled_only
@pytest.mark.parametrize("level", range(1, 6))
def test_the_route_goes_through_the_whole_area(level):
    for maze in puzzles(30, level, 10):
        assert len({(row // 10, col // 10) for row, col in mw.solve(maze)}) == 9


def test_level_1_has_choices_but_none_that_a_child_cannot_see_through():
    depths = [branch_depths(maze) for maze in puzzles(7, 1, 20)]
    assert min(map(len, depths)) >= 2
    assert max(map(max, depths)) <= 3


@pytest.mark.parametrize("level", [0, 6, 2.0, "hard"])
def test_a_level_is_a_whole_number_from_1_to_5(level):
    with pytest.raises(mw.MazeError, match="level must be"):
        mw.generate(5, "puzzle", level=level)


@given(st.integers(1, 5), st.sampled_from([0.2, 1]), seeds, st.booleans())
def test_a_woven_puzzle_is_a_spanning_tree(level, weave, seed, masked):
    options = {"outline": "heart"} if masked else {"endpoints": "random"}
    maze = mw.generate((9, 11), "puzzle", level=level, weave=weave, seed=seed, **options)
    tree = maze.to_networkx()
    assert nx.is_tree(tree)
    assert set(tree) == set(mw.generate((9, 11), **options).cells())
    tunnels = [edge for edge in tree.edges if np.abs(np.subtract(*edge)).sum() > 1]
    assert {tuple(np.add(*edge) // 2) for edge in tunnels} == set(maze.crossings)


@compiled_only
@pytest.mark.parametrize(
    "options", [{"weave": 0.3}, {"floors": 2}, {"endpoints": "random"}, {"wrap": True}]
)
def test_the_design_holds_with_other_options(options):
    mazes = puzzles(30, 5, 8, **options)
    assert np.mean([mw.analyze(maze).decoys for maze in mazes]) >= 20
    assert min(len(mw.solve(maze)) for maze in mazes) > 200


@pytest.mark.parametrize(
    "options",
    [
        {"algorithm": "puzzle", "endpoints": "random", "weave": 0.5, "braid": 0.2},
        {"algorithm": "puzzle", "outline": "star"},
        {"reveal": "star", "endpoints": "random"},
    ],
)
def test_a_generator_that_is_used_again_makes_the_same_mazes(options):
    recipe = make_recipe(12, **options)
    generator = recipe.generator()
    for seed in range(4):
        assert generator.run(seed) == recipe.generator().run(seed)
