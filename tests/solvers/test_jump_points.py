import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mazewalk as mw
from tests.solvers.reference import (
    assert_cheapest,
    random_tiles,
    sampled,
    seeds,
    weighted_graph,
    with_random_ends,
)


@pytest.mark.parametrize("diagonal", [False, True])
@sampled(80, 250)
def test_routes_cost_what_networkx_says_query_after_query(diagonal, count):
    for seed in seeds(count):
        random = np.random.default_rng(seed)
        tiles = random_tiles(random, 16)
        tiles[0, 0] = False
        maze = mw.Maze.from_tiles(tiles)
        graph = weighted_graph(maze, diagonal)
        for _ in range(4):
            maze = with_random_ends(maze, random)
            assert_cheapest(graph, mw.solve(maze, "jps", diagonal=diagonal), maze.start, maze.goals)


@pytest.mark.parametrize("rows", [1, 63, 64, 65, 130])
@pytest.mark.parametrize("cols", [1, 63, 64, 65, 130])
def test_scans_cross_the_ends_of_words(rows, cols):
    random = np.random.default_rng(rows * cols)
    for walls in 0, 0.002, 0.03, 0.3:
        maze = mw.Maze.from_tiles(random.random((rows, cols)) < walls)
        for seed in seeds(6):
            start, goal = random.integers((rows, cols), size=(2, 2))
            query, diagonal = maze.with_endpoints(start, [goal]), seed % 2 == 0
            jumped, plain = (mw.solve(query, way, diagonal=diagonal) for way in ("jps", "astar"))
            assert (jumped and jumped.cost) == (plain and plain.cost)


def test_goals_that_are_walls_are_passed_over():
    maze = mw.Maze.from_tiles([[0, 1], [0, 0]], goals=[(0, 1), (1, 1)])
    assert mw.solve(maze, "jps", diagonal=True).moves == "S E"


def test_threads_share_a_maze():
    cave = mw.generate(80, "cave", seed=1)
    random = np.random.default_rng(1)
    queries = [with_random_ends(cave, random) for _ in seeds(100)]
    with ThreadPoolExecutor(4) as pool:
        routes = list(pool.map(lambda query: mw.solve(query, "jps"), queries))
    assert [route.steps for route in routes] == [mw.solve(query).steps for query in queries]


def test_what_a_search_keeps_with_a_maze_is_no_part_of_its_value():
    maze = mw.generate(20, "cave", seed=1)
    before = pickle.dumps(maze)
    mw.solve(maze, "jps")
    assert pickle.dumps(maze) == before
    assert maze == pickle.loads(before)
