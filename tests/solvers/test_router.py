import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest

import mazewalk as mw
from mazewalk.model.maze import layout_of
from mazewalk.solvers import hierarchy
from tests.processes import stops_on_ctrl_c
from tests.solvers.reference import (
    COSTS,
    assert_cheapest,
    pick,
    random_maze,
    random_tiles,
    sampled,
    seeds,
    weighted_graph,
)

ROOM = mw.Maze.from_tiles([[0, 0, 0], [1, 1, 0], [0, 1, 0]])


def assert_agrees_with_networkx(maze, diagonal, random):
    router, graph = mw.Router(maze, diagonal), weighted_graph(maze, diagonal)
    cells = list(graph)
    start = pick(random, cells)
    least = nx.single_source_dijkstra_path_length(graph, start)
    expected = [least.get(cell, math.inf) for cell in cells]
    np.testing.assert_allclose(router.costs(start, cells), expected, rtol=1e-11)
    for goal in (pick(random, cells) for _ in range(5)):
        assert_cheapest(graph, router.route(start, goal), start, [goal], least.get(goal, math.inf))


@pytest.fixture(params=["as chosen", "no core", "half core", "all core"])
def contraction(request, monkeypatch):
    """Make small mazes take each way that large ones do."""
    if request.param in ("no core", "half core"):
        monkeypatch.setattr(hierarchy, "_LEAST_CORE", 0)
    if request.param in ("half core", "all core"):
        monkeypatch.setattr(hierarchy, "_BASE_NODES", 0)
        monkeypatch.setattr(hierarchy, "_ARCS_A_NODE", 10**6)
        monkeypatch.setattr(hierarchy, "_WORK_A_NODE", 400 * (request.param == "half core"))


@pytest.mark.usefixtures("contraction")
@sampled(30, 150)
def test_costs_and_routes_agree_with_networkx_on_every_shape(count):
    for seed in seeds(count):
        maze, diagonal = random_maze(seed, costs=seed % 4 > 0)
        assert_agrees_with_networkx(maze, diagonal, np.random.default_rng(seed))


@pytest.mark.usefixtures("contraction")
@sampled(20, 100)
def test_subgoals_lose_no_cheapest_route(count):
    for seed in seeds(count):
        random = np.random.default_rng(seed)
        tiles = random_tiles(random, 24)
        tiles[0, 0] = False
        assert_agrees_with_networkx(mw.Maze.from_tiles(tiles), seed % 2 == 0, random)


@pytest.mark.parametrize("draw", [None, *COSTS])
@pytest.mark.parametrize("diagonal", [False, True])
def test_a_large_map_agrees_with_plain_searches(draw, diagonal):
    random, size = np.random.default_rng(2), 90 if mw.COMPILED else 20
    maze = mw.Maze.from_tiles(random.random((size, size)) < 0.15)
    maze = maze.with_costs(draw(random, (size, size))) if draw else maze
    starts, goals = random.integers(size, size=(2, 20, 2))
    queries = map(maze.with_endpoints, starts, goals[:, None])
    routes = [mw.solve(query, diagonal=diagonal) for query in queries]
    expected = [route.cost if route else math.inf for route in routes]
    np.testing.assert_allclose(mw.Router(maze, diagonal).costs(starts, goals), expected, 1e-11)


@pytest.mark.parametrize(("limit", "value"), [("MAX_NODES", 0), ("_MOST_ARCS_A_CELL", 0)])
def test_a_maze_that_is_too_large_to_prepare_is_still_answered(limit, value, monkeypatch):
    monkeypatch.setattr(hierarchy, limit, value)
    for seed in seeds(30):
        maze, diagonal = random_maze(seed, most=6, costs=seed % 2)
        assert_agrees_with_networkx(maze, diagonal, np.random.default_rng(seed))


@sampled(100, 250)
def test_costs_to_agrees_with_networkx(count):
    for seed in seeds(count):
        maze, diagonal = random_maze(seed, costs=seed % 4 > 0)
        backward = weighted_graph(maze, diagonal).reverse(copy=False)
        expected = np.full(layout_of(maze).grid.dimensions, math.inf)
        for cell, cost in nx.multi_source_dijkstra_path_length(backward, set(maze.goals)).items():
            expected[cell] = cost
        np.testing.assert_allclose(mw.Router(maze, diagonal).costs_to(maze.goals), expected, 1e-11)


def test_threads_share_a_router_and_their_number_changes_nothing():
    router = mw.Router(mw.generate(60, "site", p=0.8, seed=1), diagonal=True)
    starts, goals = np.random.default_rng(1).integers(60, size=(2, len(seeds(1000)), 2))
    costs = router.costs(starts, goals, workers=1)
    assert (router.costs(starts, goals, workers=3) == costs).all()
    with ThreadPoolExecutor(4) as pool:
        routes = list(pool.map(router.route, starts, goals))
    assert routes == list(map(router.route, starts, goals))
    np.testing.assert_allclose([route.cost if route else math.inf for route in routes], costs)


def test_walls_and_cut_off_cells_have_no_route():
    router = mw.Router(ROOM)
    for start, goal in ((0, 0), (1, 0)), ((1, 0), (0, 0)), ((1, 0), (1, 0)), ((0, 0), (2, 0)):
        assert router.route(start, goal) is None
        assert router.costs([start], [goal]).tolist() == [math.inf]
    assert np.isinf(router.costs_to([(1, 0)])).all()
    assert mw.Router(mw.Maze.from_tiles([[1]])).route((0, 0), (0, 0)) is None


def test_a_cell_is_no_way_from_itself():
    assert mw.Router(ROOM).route((2, 0), (2, 0)) == [(2, 0)]


def test_batches_may_be_empty_or_come_in_any_form():
    router = mw.Router(ROOM)
    assert router.costs([], []).shape == (0,)
    starts = np.array([[0, 0], [0, 1]], ">u2").T[::-1]
    assert router.costs(starts, iter([(2, 2), (2, 2)])).tolist() == [3, 4]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda router: router.route((0, 0), (3, 0)), r"the goal \(3, 0\) is outside"),
        (lambda router: router.route((0.5, 0), (0, 0)), "whole number"),
        (lambda router: router.costs([(0, -1)], [(0, 0)]), r"the start \(0, -1\) is outside"),
        (lambda router: router.costs([(0, 0)], [(2**32, 0)]), "is outside"),
        (lambda router: router.costs([(0, 0)] * 2, [(0, 0)] * 3), "2 starts and 3 goals"),
        (lambda router: router.costs([(0, 0, 0)], [(0, 0)]), "n x 2"),
        (lambda router: router.costs([(0, 0), (0,)], [(0, 0)]), "differ in length"),
        (lambda router: router.costs([(0.5, 0)], [(0, 0)]), "type float64"),
        (lambda router: router.costs(None, None), "n x 2"),
        (lambda router: router.costs((0, 0), (0, 0), workers=0), "at least 1"),
        (lambda router: router.costs_to([]), "at least one goal"),
        (lambda router: mw.Router(np.zeros((2, 2))), "expected a Maze"),
        (lambda router: mw.Router(mw.generate(3), diagonal=True), "need a tile maze"),
    ],
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises(mw.MazeError, match=message):
        call(mw.Router(ROOM))


def test_a_router_can_be_sent_to_another_process():
    router = pickle.loads(pickle.dumps(mw.Router(mw.Maze.from_tiles(np.zeros((2, 2))), True)))
    assert router.route((0, 0), (1, 1)).moves == "SE"


@pytest.mark.skipif(not mw.COMPILED, reason="needs compiled kernels")
def test_ctrl_c_stops_every_thread_of_a_batch_that_would_run_for_long():
    setup = (
        "import numpy as np\n"
        "random = np.random.default_rng(1)\n"
        "router = mw.Router(mw.Maze.from_costs(random.uniform(1, 9, (120, 120))), diagonal=True)\n"
        "starts, goals = random.integers(120, size=(2, 3_000_000, 2), dtype=np.uint8)"
    )
    assert stops_on_ctrl_c(setup, "router.costs(starts, goals, workers=2)", after=0.6)
