import math

import networkx as nx
import numpy as np
import pytest

import mazewalk as mw
from tests.solvers.reference import (
    assert_cheapest,
    random_maze,
    random_tiles,
    sampled,
    seeds,
    weighted_graph,
)


@sampled(80, 300)
def test_the_route_ends_on_the_cheapest_of_the_nearest_tiles(count):
    for seed in seeds(count):
        random = np.random.default_rng(seed)
        costs = random.integers(1, 5, (tiles := random_tiles(random)).shape) * ~tiles
        costs[0, 0] = 1
        goals = random.integers(costs.shape, size=(1 + seed % 2, 2)).tolist()
        maze, diagonal = mw.Maze.from_costs(costs, goals=goals), seed % 3 == 0
        graph = weighted_graph(maze, diagonal)
        reached = nx.descendants(graph, (0, 0)) | {(0, 0)}
        gaps = {cell: min(math.dist(cell, goal) for goal in goals) for cell in reached}
        least = min(gaps.values())
        nearest = [cell for cell in reached if math.isclose(gaps[cell], least)]
        assert_cheapest(graph, mw.solve(maze, diagonal=diagonal, nearest=True), (0, 0), nearest)


@sampled(80, 200)
def test_every_shape_gives_a_legal_route_and_the_usual_one_if_there_is_a_path(count):
    for seed in seeds(count):
        maze, diagonal = random_maze(seed)
        route = mw.solve(maze, diagonal=diagonal, nearest=True)
        assert route == (mw.solve(maze, diagonal=diagonal) or route)
        assert_cheapest(weighted_graph(maze, diagonal), route, maze.start, [route[-1]])


@pytest.mark.parametrize("method", ["bfs", "dfs", "astar", "jps", "tremaux"])
def test_every_method_can_come_near(method):
    assert mw.solve(mw.Maze.from_tiles([[0, 0, 1, 0]]), method, nearest=True) == [(0, 0), (0, 1)]


def test_nearness_goes_round_the_back_of_a_wrapped_maze():
    wrapped = mw.generate((1, 9), "bond", p=1, wrap=True, mask=[[1] * 6 + [0] * 3])
    assert mw.solve(wrapped.with_endpoints((0, 3), [(0, 8)]), nearest=True)[-1] == (0, 0)


def test_no_route_starts_in_a_wall():
    assert mw.solve(mw.Maze.from_tiles([[1, 0]]), nearest=True) is None
