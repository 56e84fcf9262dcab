import math
from itertools import permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mazewalk as mw
from mazewalk.model.trace import Event
from mazewalk.solvers.solving import no_path_reason
from mazewalk.solvers.table import METHODS
from mazewalk.solvers.tracing import trace_search
from tests.mazes import any_mazes, assert_legal, fewest_steps, masked_grids, seeds, sizes
from tests.solvers.reference import sampled

orders = st.sampled_from(["".join(order) for order in permutations("NESW")])
STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


@pytest.mark.parametrize("method", METHODS)
@sampled(25, 150)
def test_every_method_agrees_with_networkx(method, count):
    mazes = any_mazes(one_way=METHODS[method].one_way)
    settings(max_examples=count)(given(mazes)(lambda maze: check_method(method, maze)))()


def check_method(method, maze):
    fewest = fewest_steps(maze)
    try:
        route = mw.solve(maze, method)
    except mw.UndecidedError:
        assert method == "wall-follower"
        assert not nx.is_forest(maze.to_networkx())
        return
    assert (route is None) == (fewest is None)
    if route:
        assert_legal(maze, route)
        assert route.steps == fewest or not METHODS[method].shortest


def graph_in_order(maze, order):
    graph = nx.DiGraph()
    for row, col in maze.cells():
        graph.add_node((row, col))
        beside = [(row + STEPS[side][0], col + STEPS[side][1]) for side in order]
        graph.add_edges_from(((row, col), to) for to in beside if to in maze.neighbors((row, col)))
    return graph


@pytest.mark.parametrize(("method", "tree"), [("bfs", nx.bfs_tree), ("dfs", nx.dfs_tree)])
@settings(max_examples=300)
@given(
    size=sizes,
    seed=seeds,
    order=orders,
    model=st.sampled_from(["directed", "site"]),
    p=st.sampled_from([0.6, 0.8, 1]),
)
def test_the_route_is_the_textbook_one_cell_for_cell(method, tree, size, seed, order, model, p):
    maze = mw.generate(size, model, p=p, seed=seed, endpoints="random")
    routes = nx.shortest_path(tree(graph_in_order(maze, order), maze.start), maze.start)
    assert mw.solve(maze, method, order=order) == routes.get(maze.goals[0])


@pytest.mark.parametrize(("algorithm", "shape"), [("site", "square"), ("directed", "triangle")])
@sampled(30, 200)
def test_the_fast_search_of_wide_grids_gives_the_general_search_s_route(algorithm, shape, count):
    for seed in range(count if mw.COMPILED else 10):
        maze = mw.generate((30, 70), algorithm, p=0.8, shape=shape, seed=seed, endpoints="random")
        order = ["NESW", "SWEN", "WNSE"][seed % 3]
        assert mw.solve(maze, order=order) == trace_search(maze, order=order).route


@pytest.mark.parametrize("braid", [0, 0.5, 1])
def test_the_fast_search_keeps_its_order_when_its_queue_slides(braid):
    maze = mw.generate((110, 130), "prim", braid=braid, seed=1, endpoints="farthest")
    assert mw.solve(maze) == trace_search(maze).route


def test_astar_goes_round_the_back_of_a_wrapped_maze():
    maze = mw.generate(15, "bond", p=1, wrap=True)
    assert mw.solve(maze, "astar").steps == 2


@pytest.mark.parametrize("method", ["bfs", "astar"])
@given(size=sizes, seed=seeds)
def test_diagonal_costs_match_dijkstra(method, size, seed):
    maze = mw.generate(size, "site", p=0.8, seed=seed, endpoints="random")
    graph = maze.to_networkx()
    for row, col in list(graph):
        for right in (-1, 1):
            if all(
                c in graph for c in [(row + 1, col), (row, col + right), (row + 1, col + right)]
            ):
                graph.add_edge((row, col), (row + 1, col + right), weight=math.sqrt(2))
    costs = nx.single_source_dijkstra_path_length(graph, maze.start)
    route = mw.solve(maze, method, diagonal=True)
    assert (route and route.cost) == pytest.approx(costs.get(maze.goals[0]))
    assert route is None or nx.is_path(graph, list(route))


@given(masked_grids(), seeds)
def test_a_wall_follower_solves_every_perfect_maze(grid, seed):
    maze = mw.generate(seed=seed, endpoints="random", **grid)
    assert mw.solve(maze, "wall-follower") == mw.solve(maze)


@given(sizes, seeds, orders)
def test_a_wall_follower_gets_from_corner_to_corner_past_any_loops(size, seed, order):
    assert mw.solve(mw.generate(size, seed=seed, braid=0.8), "wall-follower", order=order)


def test_a_wall_follower_that_circles_says_that_it_cannot_decide():
    room = mw.Maze.from_tiles(np.zeros((5, 5)), goals=[(2, 2)])
    with pytest.raises(mw.UndecidedError, match="cannot decide"):
        mw.solve(room, "wall-follower")


@pytest.mark.parametrize("method", ["tremaux", "wall-follower", "dead-end-fill"])
def test_methods_that_need_two_way_passages_say_so(method):
    with pytest.raises(mw.UndecidedError, match="one-way passages; use bfs, dfs, astar, jps"):
        mw.solve(mw.Maze.from_passages([[2, 0]]), method)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("tiles", "reason"),
    [
        ([[1]], "the start (0, 0) is a wall"),
        ([[0, 1]], "the goal (0, 1) is a wall"),
        ([[0, 1, 0]], "no way leads from the start (0, 0) to the goal (0, 2)"),
    ],
)
def test_no_path_has_a_reason(method, tiles, reason):
    maze = mw.Maze.from_tiles(tiles)
    assert (mw.solve(maze, method), no_path_reason(maze)) == (None, reason)


@pytest.mark.parametrize(
    ("shape", "options", "message"),
    [
        ("square", {"method": "dijkstra"}, "choose from bfs, dfs"),
        ("square", {"order": "NNSW"}, "N, E, S and W"),
        ("square", {"order": None}, "N, E, S and W"),
        ("square", {"diagonal": True}, "need a tile maze"),
        ("hex", {"order": "SENW"}, "clockwise"),
    ],
)
def test_bad_options_are_refused(shape, options, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.solve(mw.generate(3, shape=shape), **options)


@given(any_mazes())
def test_distances_match_networkx(maze):
    expected = np.full((maze.rows, maze.cols), -1)
    for cell, steps in nx.shortest_path_length(maze.to_networkx(), maze.start).items():
        expected[cell] = steps
    assert (mw.distances(maze) == expected).all()


def test_nothing_is_reachable_from_a_wall():
    assert mw.distances(mw.Maze.from_tiles([[0, 1]]), (0, 1)).tolist() == [[-1, -1]]


@given(any_mazes())
def test_a_trace_uses_its_container_as_the_textbook_does(maze):
    for method, end in ("bfs", 0), ("dfs", -1):
        trace, waiting = trace_search(maze, method), []
        for event, cell, _ in trace.steps:
            if event == Event.ADD:
                waiting.append(cell)
            else:
                assert waiting.pop(end) == cell
        assert trace.route == mw.solve(maze, method)
    assert [divmod(cell, maze.cols) for cell in waiting] == list(trace.route or [])
