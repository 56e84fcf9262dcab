import copy
import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazewalk as mw
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.maze import layout_of
from tests.mazes import any_mazes, seeds, sizes


@given(sizes, seeds)
def test_open_tiles_are_joined_to_their_open_neighbours(size, seed):
    tiles = np.random.default_rng(seed).random(size) < 0.3
    expected = nx.grid_2d_graph(*size)
    expected.remove_nodes_from(map(tuple, np.argwhere(tiles)))
    maze = mw.Maze.from_tiles(tiles)
    assert nx.utils.graphs_equal(maze.to_networkx(), expected)
    assert (maze.to_numpy("tiles") == tiles).all()


@given(sizes, seeds)
def test_passages_come_back_as_they_went_in(size, seed):
    maze = mw.generate(size, "directed", seed=seed)
    passages = maze.to_numpy("passages")
    assert passages.dtype == np.uint8
    assert mw.Maze.from_passages(passages) == mw.Maze.from_passages(passages.tolist()) == maze


@given(sizes, seeds)
def test_a_wall_that_either_cell_states_is_a_wall(size, seed):
    bits = np.random.default_rng(seed).integers(16, size=size, dtype=np.uint8)
    layout, disputed = Layout.of_wall_bits(Grid(*size), bits.tobytes())
    maze, states = mw.Maze(layout, (0, 0), [(0, 0)]), {}
    for one, other in nx.grid_2d_graph(*size).edges:
        there, back = (4, 1) if other[0] > one[0] else (2, 8)
        states[one, other] = bool(bits[one] & there) + bool(bits[other] & back)
    steps = {(cell, beside) for cell in maze.cells() for beside in maze.neighbors(cell)}
    assert steps == {way for pair in states if not states[pair] for way in (pair, pair[::-1])}
    assert disputed == list(states.values()).count(1)


def test_passage_bits_are_north_east_south_west():
    maze = mw.Maze.from_passages([[0, 0, 0], [0, 1 | 8, 0], [2, 0, 1]])
    assert maze.neighbors((1, 1)) == [(0, 1), (1, 0)]
    assert maze.neighbors((2, 0)) == [(2, 1)]
    assert maze.to_networkx().is_directed()


@given(sizes, seeds, st.booleans(), st.sampled_from([0, 0.5, 1]))
def test_tiles_and_walls_convert_without_loss(size, seed, border, p):
    maze = mw.generate(size, "bond", p=p, seed=seed, endpoints="random")
    tiles = maze.as_tiles(border)
    assert (tiles.kind, tiles.rows) == ("tiles", 2 * maze.rows + (1 if border else -1))
    assert tiles.as_walls() == maze
    walked, tiled = mw.solve(maze), mw.solve(tiles)
    assert (tiled and tiled.steps) == (walked and 2 * walked.steps)


def test_end_points_in_gaps_of_the_border_move_inside():
    tiles = [[1, 0, 1, 1, 1], [1, 0, 0, 0, 0], [1, 1, 1, 1, 1]]
    walls = mw.Maze.from_tiles(tiles, start=(0, 1), goals=[(1, 4)]).as_walls()
    assert walls == mw.Maze.from_passages([[2, 8]])


@pytest.mark.parametrize(
    ("convert", "message"),
    [
        (lambda: mw.Maze.from_passages([[2, 0]]).as_tiles(), "one-way"),
        (lambda: mw.generate(3, shape="hex").as_tiles(), "hex"),
        (lambda: mw.generate(3, wrap=True).to_numpy("tiles"), "wrapped"),
        (lambda: mw.Maze.from_tiles(np.zeros((2, 3))).as_walls(), "odd number"),
        (lambda: mw.Maze.from_tiles(np.zeros((3, 3))).as_walls(), "walls would meet"),
        (lambda: mw.Maze.from_tiles([[0, 0, 1]]).as_walls(), "leads to no cell"),
        (lambda: mw.Maze.from_tiles([[0, 0, 0]], start=(0, 1)).as_walls(), "between two cells"),
    ],
)
def test_a_conversion_that_would_lose_something_raises(convert, message):
    with pytest.raises(mw.MazeError, match=message):
        convert()


@given(any_mazes())
def test_mazes_and_routes_pickle_and_hash(maze):
    route = mw.solve(maze)
    for twin, its_route in pickle.loads(pickle.dumps((maze, route))), copy.deepcopy((maze, route)):
        assert (twin, hash(twin), twin.seed) == (maze, hash(maze), maze.seed)
        assert its_route == route == mw.solve(twin)


@pytest.mark.parametrize(
    "making", [{"floors": 2}, {"weave": 1}, {"shape": "organic"}, {"algorithm": "dungeon"}]
)
def test_a_pickle_keeps_floors_crossings_rooms_and_the_routes_cost(making):
    maze = mw.generate(14, seed=1, **making)
    route = mw.solve(maze, turn_cost=0.5)
    twin, its_route = pickle.loads(pickle.dumps((maze, route)))
    assert mw.dumps(twin, format="json") == mw.dumps(maze, format="json")
    assert (its_route, its_route.cost, its_route.moves) == (route, route.cost, route.moves)


def test_the_array_of_a_weave_warns_that_it_has_no_crossings():
    with pytest.warns(UserWarning, match="crossings"):
        assert mw.generate(6, weave=1, seed=2).to_numpy().shape == (6, 6)


@pytest.mark.parametrize(("passages", "one_way"), [([[2, 0]], True), ([[2, 8]], False)])
def test_one_way_passages_are_looked_for_once(passages, one_way):
    layout = layout_of(mw.Maze.from_passages(passages))
    assert layout.has_one_way() is one_way
    layout.two_way = None
    assert layout.has_one_way() is one_way


def test_a_maze_cannot_be_changed():
    tiles = np.zeros((2, 2), np.uint8)
    maze = mw.Maze.from_tiles(tiles)
    tiles[:] = 1
    maze.to_numpy("tiles")[:] = 1
    with pytest.raises(AttributeError):
        maze.start = (1, 1)
    assert len(list(maze.cells())) == 4


def test_goals_may_be_one_cell_or_several_in_any_form():
    maze = mw.generate(3, seed=1)
    assert maze.with_endpoints(goals=(1, 2)).goals == ((1, 2),)
    assert maze.with_endpoints(goals=np.array([[2, 0], [0, 1], [2, 0]])).goals == ((0, 1), (2, 0))
    assert maze.with_endpoints([1, 1]) != maze


@pytest.mark.parametrize(
    ("ends", "message"),
    [
        ({"start": (3, 0)}, r"the start \(3, 0\) is outside the 3x3 grid"),
        ({"start": (-1, 0)}, "outside"),
        ({"start": (0.5, 0)}, "whole number"),
        ({"start": 4}, "two whole numbers"),
        ({"goals": [(0, 2**70)]}, "outside"),
        ({"goals": [(0, 10**5000)]}, "too many digits"),
        ({"start": {1, 0}}, "two whole numbers"),
        ({"goals": {1, 0}}, "two whole numbers"),
        ({"start": {0: 2, 1: 2}}, "two whole numbers"),
        ({"goals": []}, "at least one goal"),
        ({"goals": 7}, "list of"),
    ],
)
def test_bad_end_points_are_refused(ends, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.generate(3, seed=1).with_endpoints(**ends)


def test_a_place_past_the_end_of_a_ring_is_no_cell():
    with pytest.raises(mw.MazeError, match="outside the 3-ring grid"):
        mw.generate(3, shape="polar").with_endpoints((1, 6))


def test_a_route_is_a_sequence_of_cells():
    route = mw.solve(mw.Maze.from_tiles([[0, 0, 1], [1, 0, 0]]))
    cells = [(0, 0), (0, 1), (1, 1), (1, 2)]
    assert route == cells
    assert (route[-1], route[1:3], list(reversed(route))) == ((1, 2), cells[1:3], cells[::-1])
    assert (len(route), route.steps, route.cost, route.moves) == (4, 3, 3, "ESE")
    assert np.asarray(route).tolist() == [list(cell) for cell in cells]
    assert (1, 1) in route
    assert (1, 0) not in route


@pytest.mark.parametrize(
    ("maze", "moves"),
    [
        (mw.generate((3, 1), seed=1), "SS"),
        (mw.generate((1, 5), "bond", p=1, wrap=True), "W"),
        (mw.generate(2, "bond", p=1, shape="hex"), "E SE"),
        (mw.generate(3, "bond", p=1, shape="polar"), "OUT6 OUT2"),
    ],
)
def test_moves_name_the_sides(maze, moves):
    assert mw.solve(maze).moves == moves
