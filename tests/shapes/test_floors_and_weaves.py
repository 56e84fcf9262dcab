import pickle
import re
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mazewalk as mw
from mazewalk.generators.table import ALGORITHMS
from tests.mazes import assert_legal, fewest_steps, seeds, sizes

PERFECT = [name for name, entry in ALGORITHMS.items() if entry.perfect and entry.kind == "walls"]
ON_ANY_GRID = [name for name in PERFECT if ALGORITHMS[name].any_grid]
SHORTEST = ["bfs", "astar", "dead-end-fill"]


def apart(one, other):
    return tuple(abs(a - b) for a, b in zip(one, other, strict=True))


def assert_solved_and_stored(maze):
    for method in *SHORTEST, "dfs", "tremaux":
        route = mw.solve(maze, method)
        assert_legal(maze, route)
        assert method not in SHORTEST or route.steps == fewest_steps(maze)
    assert mw.check(maze, mw.solve(maze)).shortest
    assert mw.distances(maze)[maze.goals[0]] == fewest_steps(maze)
    assert mw.loads(mw.dumps(maze)) == pickle.loads(pickle.dumps(maze)) == maze


@settings(max_examples=30)
@given(sizes, st.integers(2, 4), st.sampled_from(ON_ANY_GRID), st.booleans(), seeds)
def test_floors_are_one_tree_of_level_steps_and_stairs(size, floors, algorithm, triangles, seed):
    size = size[0], size[1] + 1
    shape = "triangle" if triangles else "square"
    maze = mw.generate(size, algorithm, floors=floors, shape=shape, seed=seed)
    graph = maze.to_networkx()
    assert set(graph) == set(np.ndindex(floors, *size))
    assert nx.is_tree(graph)
    for one, other in map(sorted, graph.edges):
        assert sum(apart(one, other)) == 1
        if triangles and one[1] != other[1]:  # Only a triangle that points up has a south side.
            assert (one[1] + one[2]) % 2 == 0
    assert (maze.start, maze.goals) == ((0, 0, 0), ((floors - 1, size[0] - 1, size[1] - 1),))
    assert np.asarray(mw.solve(maze)).tolist() == [list(cell) for cell in mw.solve(maze)]
    assert_solved_and_stored(maze)


def test_stairs_are_few_unless_the_generator_promises_its_odds():
    def stairs(*algorithm, **options):
        edges = mw.generate(16, *algorithm, floors=2, seed=1, **options).to_networkx().edges
        return sum(one[0] != other[0] for one, other in edges)

    assert 1 <= stairs("kruskal") <= 16
    assert stairs("bond", p=1) == 256


def test_stairs_are_called_up_and_down():
    maze = mw.generate(1, floors=3)
    assert mw.solve(maze).moves == "UP UP"
    assert mw.solve(maze.with_endpoints((2, 0, 0), (1, 0, 0))).moves == "DOWN"


def test_a_mask_cuts_every_floor():
    maze = mw.generate(None, mask=[[0, 1, 1], [1, 1, 0]], floors=3, seed=1)
    assert nx.is_tree(maze.to_networkx())
    assert {cell[1:] for cell in maze.cells()} == {(0, 1), (0, 2), (1, 0), (1, 1)}


@settings(max_examples=30)
@given(sizes, st.sampled_from(PERFECT), st.sampled_from([0.3, 1]), st.sampled_from([0, 0.7]), seeds)
def test_a_weave_steps_two_cells_just_under_its_crossings(size, algorithm, weave, braid, seed):
    size = size[0] + 3, size[1] + 3
    maze = mw.generate(size, algorithm, weave=weave, braid=braid, endpoints="farthest", seed=seed)
    graph = maze.to_networkx()
    assert not graph.is_directed()
    assert nx.is_connected(graph) if braid else nx.is_tree(graph)
    assert {apart(*edge) for edge in graph.edges} <= {(0, 1), (1, 0), (0, 2), (2, 0)}
    tunnels = {
        ((one[0] + other[0]) // 2, (one[1] + other[1]) // 2): apart(one, other)
        for one, other in graph.edges
        if 2 in apart(one, other)
    }
    assert sorted(tunnels) == list(maze.crossings)
    for crossing, under in tunnels.items():
        assert apart(*graph[crossing]) == under[::-1]
    assert braid or fewest_steps(maze) == nx.diameter(graph)
    assert_solved_and_stored(maze)


def test_more_weave_gives_more_crossings():
    counts = [len(mw.generate(40, weave=share, seed=1).crossings) for share in (0, 0.1, 0.3, 1)]
    assert 0 == counts[0] < counts[1] < counts[2] / 2 < counts[3] / 3


def test_no_tunnel_leads_into_a_masked_cell():
    mask = np.ones((15, 15), bool)
    mask[2::4, 2::4] = False
    maze = mw.generate(None, mask=mask, weave=1, seed=1)
    assert maze.crossings
    assert nx.is_tree(maze.to_networkx())
    assert set(maze.to_networkx()) == set(map(tuple, np.argwhere(mask).tolist()))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"floors": 0}, "at least 1"),
        ({"floors": 2.0}, "whole number"),
        ({"floors": 10**9}, "400 million"),
        ({"floors": 2, "shape": "hex"}, "hex maze cannot have floors"),
        ({"floors": 2, "wrap": True}, "wrapped maze cannot have floors"),
        ({"floors": 2, "algorithm": "eller"}, "cannot take floors"),
        ({"floors": 2, "start": (0, 0)}, r"\(floor, row, col\)"),
        ({"floors": 2, "start": (2, 0, 0)}, "outside the 2x5x5 grid"),
        ({"weave": 2}, "from 0 to 1"),
        ({"weave": 0.5, "shape": "triangle"}, "triangle maze cannot be woven"),
        ({"weave": 0.5, "wrap": True}, "wrapped maze cannot be woven"),
        ({"weave": 0.5, "floors": 2}, "2-floor maze cannot be woven"),
        ({"weave": 0.5, "algorithm": "cave"}, "cave cannot be woven"),
    ],
)
def test_what_cannot_work_is_refused(options, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.generate(5, **options)


def test_both_ends_of_stairs_have_one_number(tmp_path):
    maze = mw.generate(8, floors=3, seed=1)
    stairs = sum(one[0] != other[0] for one, other in maze.to_networkx().edges)
    mw.draw(maze, tmp_path / "a.svg", route=mw.solve(maze))
    texts = [node.text for node in ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}text")]
    numbers = [str(number + 1) for number in range(stairs)]
    assert texts == ["Floor 0", "Floor 1", "Floor 2", *numbers, *numbers]


def test_a_drawn_route_is_broken_under_each_bridge(tmp_path):
    maze = mw.generate(14, weave=0.6, seed=1)
    route = mw.solve(maze)
    underpasses = int((abs(np.diff(route, axis=0)) == 2).sum())
    mw.draw(maze, tmp_path / "a.svg", route=route)
    line = re.search(r'class="route".*\n(.*)', (tmp_path / "a.svg").read_text())[1]
    assert line.count("M") == underpasses + 1 > 1


def test_the_terminal_shows_stairs_and_bridges(cli):
    floors, weave = mw.generate(4, floors=2, seed=1), mw.generate(6, weave=1, seed=2)
    shown = cli("draw", "-", input=mw.dumps(floors)).stdout
    stairs = sum(one[0] != other[0] for one, other in floors.to_networkx().edges)
    assert shown.split()[:4] == ["Floor", "0", "Floor", "1"]
    assert shown.count("▲") == shown.count("▼") == stairs
    shown = cli("draw", "-", input=mw.dumps(weave)).stdout
    assert shown.count("║") + shown.count("═══") == 2 * len(weave.crossings) > 0
