import math
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import mazewalk as mw
from mazewalk.model.maze import layout_of
from mazewalk.model.trace import Event
from mazewalk.solvers.tracing import trace_search
from tests.solvers.reference import (
    COSTS,
    assert_cheapest,
    least_cost,
    random_maze,
    sampled,
    seeds,
    weighted_graph,
)


@sampled(250, 2000)
def test_routes_cost_what_networkx_says_on_every_shape(count):
    for seed in seeds(count):
        maze, diagonal = random_maze(seed)
        graph = weighted_graph(maze, diagonal)
        least = least_cost(graph, maze.start, maze.goals)
        for method in "bfs", "astar", "jps":
            route = mw.solve(maze, method, diagonal=diagonal)
            assert_cheapest(graph, route, maze.start, maze.goals, least)


@pytest.mark.parametrize("draw", COSTS)
def test_a_wide_field_whose_buckets_grow_costs_what_scipy_says(draw):
    size = 300 if mw.COMPILED else 60
    costs = draw(np.random.default_rng(1), (size, size)).astype(float)
    cells = np.arange(size * size).reshape(size, size)
    one = np.concatenate([cells[:, :-1], cells[:-1]], axis=None)
    other = np.concatenate([cells[:, 1:], cells[1:]], axis=None)
    tails, heads = np.append(one, other), np.append(other, one)
    middle = size // 2, size // 2
    least = dijkstra(csr_array((costs.ravel()[heads], (tails, heads))), indices=cells[middle])[-1]
    for method in "bfs", "astar":
        route = mw.solve(mw.Maze.from_costs(costs, start=middle), method)
        assert route.cost == pytest.approx(least, rel=1e-11)


def test_a_step_costs_the_cell_that_it_enters():
    maze = mw.Maze.from_costs([[7, 9], [2, 3]])
    assert (mw.solve(maze).moves, repr(mw.solve(maze).cost)) == ("SE", "5")
    assert mw.solve(maze, diagonal=True).cost == 3 * math.sqrt(2)


def test_methods_that_ignore_costs_still_state_what_their_route_costs():
    route = mw.solve(mw.Maze.from_costs([[7, 9.5], [2, 3]]), "dfs")
    assert (route.moves, route.cost) == ("ES", 12.5)


@pytest.mark.parametrize("cost", [5e-324, 1e-300, 1e298])
def test_extreme_costs_are_added_up(cost):
    maze = mw.Maze.from_costs([[cost, 9 * cost, cost], [cost, cost, cost]], goals=[(0, 2)])
    for route in mw.solve(maze), mw.solve(maze, "astar"), mw.Router(maze).route((0, 0), (0, 2)):
        assert (route.moves, route.cost) == ("SEEN", 4 * cost)


@pytest.mark.parametrize("turn_cost", [0, 0.5])
def test_a_replay_ends_on_the_same_route_and_takes_out_only_what_it_put_in(turn_cost):
    for seed in seeds(150):
        maze, diagonal = random_maze(seed, costs=seed % 3 > 0)
        for method in "bfs", "astar", "jps":
            search = {"method": method, "diagonal": diagonal, "turn_cost": turn_cost}
            trace, added = trace_search(maze, **search), set()
            assert trace.route == mw.solve(maze, **search)
            for event, cell, _ in trace.steps:
                assert event == Event.ADD or cell in added
                added.add(cell)


def turning_graph(maze, diagonal, turn_cost):
    """Make a graph whose nodes are the maze's steps, and "start" and "goal"."""
    graph, tiling = weighted_graph(maze, diagonal), layout_of(maze).grid.tiling

    def is_straight(last, cell, to):
        if maze.kind == "tiles":
            return np.subtract(cell, last).tolist() == np.subtract(to, cell).tolist()
        grid = layout_of(maze).grid
        beside = grid.beside(*cell)
        onward = tiling.straight_on(*divmod(grid.number(cell), grid.cols))[beside.index(last)]
        return onward >> beside.index(to) & 1

    steps = nx.DiGraph()
    steps.add_nodes_from(["start", "goal"])
    for cell, to, weight in graph.edges(data="weight"):
        if cell == maze.start:
            steps.add_edge("start", (cell, to), weight=weight)
        if to in maze.goals:
            steps.add_edge((cell, to), "goal", weight=0)
        for last in graph.predecessors(cell):
            turn = 0 if is_straight(last, cell, to) else turn_cost
            steps.add_edge((last, cell), (cell, to), weight=weight + turn)
    return steps


@sampled(120, 300)
def test_turns_cost_what_networkx_says(count):
    for seed in seeds(count):
        maze, diagonal = random_maze(seed, most=7, costs=seed % 2)
        if maze.start in maze.goals:
            continue
        turn_cost = [0.01, 0.7, 3, 1000, 1][seed % 5]
        steps = turning_graph(maze, diagonal, turn_cost)
        least = least_cost(steps, "start", ["goal"])
        route = mw.solve(maze, diagonal=diagonal, turn_cost=turn_cost)
        assert (route.cost if route else math.inf) == pytest.approx(least, rel=1e-11)
        if route:
            walked = nx.path_weight(steps, ["start", *pairwise(route), "goal"], "weight")
            assert walked == pytest.approx(least, rel=1e-11)


def test_a_small_turn_cost_picks_the_straightest_of_the_shortest_routes():
    maze = mw.Maze.from_tiles([[0, 0, 1], [0, 0, 0], [0, 0, 0]])
    assert mw.solve(maze).moves == "ESES"
    route = mw.solve(maze, turn_cost=0.01)
    assert (route.moves, route.cost) == ("SSEE", 4.01)


def test_a_large_turn_cost_buys_a_detour():
    rows = [".....", "..##.", "#..#.", "##..."]
    maze = mw.Maze.from_tiles([[tile == "#" for tile in row] for row in rows], goals=[(3, 3)])
    assert mw.solve(maze, turn_cost=0.1).moves == "ESSESE"
    assert mw.solve(maze, turn_cost=2).moves == "EEEESSSW"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"turn_cost": bad}, "at least 0") for bad in (-1, math.nan, math.inf, "1", None)),
        ({"turn_cost": 1e305}, "overflow"),
        ({"turn_cost": 1, "method": "dfs"}, "does not count turns"),
    ],
)
def test_a_bad_turn_cost_is_refused(options, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.solve(mw.generate(3), **options)
