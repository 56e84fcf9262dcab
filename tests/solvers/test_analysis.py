import dataclasses
import math

import networkx as nx
import numpy as np
from hypothesis import given, settings

import mazewalk as mw
from tests.mazes import any_mazes, fewest_steps


def count_shortest_routes(maze):
    """Count walks of the shortest length by powers of the adjacency matrix."""
    cells = list(maze.cells())
    ways = nx.to_numpy_array(maze.to_networkx(), cells, dtype=np.int64)
    walks = np.array([cell == maze.start for cell in cells], np.int64)
    for _ in range(fewest_steps(maze)):
        walks = walks @ ways
    return sum(walks[cells.index(goal)] for goal in maze.goals)


@settings(max_examples=200)
@given(any_mazes())
def test_counts_match_networkx(maze):
    directed = maze.to_networkx().to_directed()
    graph = directed.to_undirected()
    degrees = [degree for _, degree in graph.degree]
    one_way = sum(not directed.has_edge(b, a) for a, b in directed.edges)
    found = mw.analyze(maze)
    assert (found.cells, found.passages) == (len(graph), len(graph.edges))
    assert (found.dead_ends, found.junctions) == (degrees.count(1), sum(d > 2 for d in degrees))
    assert (found.loops, found.one_way_passages) == (len(nx.cycle_basis(graph)), one_way)
    assert found.components == nx.number_connected_components(graph)
    assert found.perfect == (nx.is_tree(graph) and not one_way)
    assert found.route_steps == fewest_steps(maze)
    assert found.shortest_routes == (count_shortest_routes(maze) if found.solvable else 0)


def test_turns_and_decisions_of_a_maze_small_enough_to_count():
    found = mw.analyze(mw.Maze.from_tiles([[0, 0, 0, 0], [1, 0, 1, 1], [0, 0, 0, 0]]))
    assert (found.route_cells, found.turns, found.decision_points) == (6, 2, 2)
    assert found.difficulty == (5 + 2 + 2 * 2) / 10


def test_going_straight_out_of_a_polar_maze_is_no_turn():
    assert mw.analyze(mw.generate(4, "bond", p=1, shape="polar", goals=[(3, 13)])).turns == 0


def test_an_open_room_has_a_binomial_number_of_shortest_routes():
    assert mw.analyze(mw.Maze.from_tiles(np.zeros((60, 70)))).shortest_routes == math.comb(128, 59)


def test_a_maze_without_a_path_has_no_route_figures():
    found = mw.analyze(mw.Maze.from_tiles([[0, 1, 0]]))
    assert (found.solvable, found.route_cells, found.turns, found.difficulty) == (
        False,
        *[None] * 3,
    )


def test_the_count_of_routes_can_be_skipped():
    room = mw.Maze.from_tiles(np.zeros((5, 6)))
    skipped = mw.analyze(room, count_routes=False)
    assert skipped == dataclasses.replace(mw.analyze(room), shortest_routes=None)
    assert "shortest_routes=None" in repr(skipped)


def test_a_count_of_thousands_of_digits_can_be_printed():
    rooms = np.tile([[0, 0, 0, 1], [0, 1, 0, 0], [0, 0, 0, 1]], 15_000)
    found = mw.analyze(mw.Maze.from_tiles(rooms, start=(1, 0), goals=(1, 59_999)))
    assert found.shortest_routes == 2**15_000
    assert f"{pow(2, 15_000, 10**9)}, difficulty=" in repr(found)
