import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import mazewalk as mw
from mazewalk.solvers import analysis
from mazewalk.solvers.analysis import difficulty_of
from mazewalk.solvers.effort import effort_of
from tests.mazes import any_mazes
from tests.solvers.reference import GRIDS, seeds, with_random_ends


def tee(depth, length=21, **ends):
    """A corridor along the top, with one false branch down from its middle."""
    tiles = np.ones((depth + 1, length))
    tiles[0] = tiles[:, length // 2] = 0
    return mw.Maze.from_tiles(tiles, **{"goals": [(0, length - 1)], **ends})


def decoys_by_networkx(maze):
    graph, route = maze.to_networkx().to_undirected(), set(mw.solve(maze))
    depths = nx.multi_source_dijkstra_path_length(graph, route)
    return sum(
        nx.cut_size(graph, piece) == 1
        and max(depths[cell] for cell in piece) >= 10
        and not piece & set(maze.goals)
        for piece in nx.connected_components(graph.subgraph(set(depths) - route))
    )


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "polar"])
@pytest.mark.parametrize("braid", [0, 0.05])
def test_decoys_match_networkx(shape, braid):
    mazes = [mw.generate(14, "wilson", shape=shape, braid=braid, seed=seed) for seed in range(4)]
    expected = [decoys_by_networkx(maze) for maze in mazes]
    assert [mw.analyze(maze).decoys for maze in mazes] == expected
    assert any(expected)


def test_a_decoy_is_ten_cells_deep_and_holds_no_goal():
    assert [mw.analyze(tee(depth)).decoys for depth in (9, 10)] == [0, 1]
    assert mw.analyze(tee(15, goals=[(0, 20), (15, 10)])).decoys == 0


def test_a_corridor_and_an_open_room_take_no_effort():
    snake = np.zeros((9, 9))
    snake[1::4, :-1] = snake[3::4, 1:] = 1
    rooms = [mw.generate(14, "bond", p=1, shape=shape) for shape in ("square", "hex")]
    for maze in mw.Maze.from_tiles(snake), mw.generate(1), *rooms:
        assert (mw.analyze(maze).decoys, mw.analyze(maze).effort) == (0, 0)


def test_only_a_dead_end_out_of_sight_wastes_steps():
    assert effort_of(tee(3)) == 0
    # At most there and back, less the three cells that are in sight, and less often than not.
    assert 0 < effort_of(tee(4)) < effort_of(tee(23)) < 2 * (23 - 3) / 2


def test_a_branch_that_heads_for_the_goal_tempts_more():
    def hook(fork_row):
        tiles = np.ones((31, 21))
        tiles[10:21, 0] = tiles[10:21, 20] = tiles[10] = 0
        tiles[fork_row : fork_row + 10, 10] = 0
        return mw.Maze.from_tiles(tiles, start=(20, 0), goals=[(20, 20)])

    assert effort_of(hook(11)) > 2 * effort_of(hook(0)) > 0


def test_the_easier_end_counts():
    def mean(algorithm):
        return np.mean([effort_of(mw.generate(16, algorithm, seed=seed)) for seed in range(4)])

    assert mean("binary-tree") < mean("wilson") / 3  # From its goal, north and west always work.
    maze = mw.generate(12, seed=1)
    assert effort_of(maze) == effort_of(maze.with_endpoints(maze.goals[0], [maze.start]))


@given(any_mazes())
def test_any_maze_with_a_path_has_an_effort_within_bounds(maze):
    found = mw.analyze(maze)
    assert (found.effort, found.difficulty) == (effort_of(maze), difficulty_of(maze))
    if found.solvable:
        assert 0 <= found.effort <= 2 * (found.cells - found.route_cells)
        assert found.decoys == decoys_by_networkx(maze)
    else:
        assert (found.decoys, found.effort) == (None, None)


@pytest.mark.parametrize("grid", [*GRIDS, {"weave": 0.5}], ids=str)
def test_the_fast_path_for_perfect_mazes_equals_the_plain_one(grid, monkeypatch):
    mazes = [mw.generate(4 + seed % 9, "kruskal", seed=seed, **grid) for seed in seeds(12)]
    mazes += [with_random_ends(maze, np.random.default_rng(maze.seed)) for maze in mazes]
    fast = list(map(mw.analyze, mazes))
    monkeypatch.setattr(analysis, "as_perfect", lambda *_: None)
    assert fast == list(map(mw.analyze, mazes))
    assert any(found.effort for found in fast) or not mw.COMPILED


@pytest.mark.parametrize(
    "passages",
    [
        [[6, 12, 0], [3, 11, 8]],  # A loop, and a cell that is cut off.
        [[6, 14, 12], [1, 3, 0]],  # Two one-way passages into the goal, which close a loop.
        [[6, 14, 8], [2, 3, 8]],  # The same round a corner, off the route.
    ],
)
def test_a_maze_with_as_many_passages_as_a_perfect_one_need_not_be_one(passages):
    maze = mw.Maze.from_passages(passages)
    found, graph = mw.analyze(maze), maze.to_networkx()
    assert not found.perfect
    assert found.solvable == nx.has_path(graph, maze.start, maze.goals[0])
