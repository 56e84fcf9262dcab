"""Course 2's maze."""

import sys
from collections import Counter

import networkx as nx
import numpy as np
import pytest

import mazewalk as mw
from mazewalk.classroom import tiles
from mazewalk.classroom.tiles import Maze, MazeFormatException

ROWS = "0 1 0 0 0\n0 0 0 1 0\n1 0 1 1 0\n1 0 0 1 0\n1 0 1 1 0"
SOLVED = "2 1 2 2 2\n2 2 2 1 2\n1 0 1 1 2\n1 0 0 1 2\n1 0 1 1 2"

WRONG = {
    "empty": "",
    "no size line": "0 1\n0 0\n",
    "no size line, and a wall first": "1 0\n",
    "a word for the size": "two\n0 1\n0 0\n",
    "size 0": "0\n",
    "a negative size": "-2\n0 1\n0 0\n",
    "rows and columns": "2 2\n0 1\n0 0\n",
    "a size that lies": "19999\n0 1\n0 0\n",
    "a size past the limit": "999999999\n0\n",
    "no rows": "2\n",
    "too few": "2\n0 1\n0\n",
    "too many": "2\n0 1\n0 0 0\n",
    "a row too many": "2\n0 1\n0 0\n0 0\n",
    "a marked path": "2\n2 1\n2 2\n",
    "a symbol": "2\n0 #\n0 0\n",
    "a start mark": "2\nS 1\n0 0\n",
    "ten": "2\n0 10\n0 0\n",
    "binary": "\x00\x01\x02\xff",
}
FINE = {
    "CRLF": "2\r\n0 1\r\n0 0\r\n",
    "a byte-order mark": "\ufeff2\n0 1\n0 0\n",
    "tabs": "2\t\n0\t1\n\t0\t0\n",
    "blank lines": "\n2\n\n0 1\n \n0 0\n\n",
    "no final newline": "2\n0 1\n0 0",
}


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "maze.txt").write_bytes(text.encode())
        return tmp_path / "maze.txt"

    return write


def table(printed):
    return np.array([line.split(" ") for line in str(printed).splitlines()], np.uint8)


def test_2_1_a_random_maze_is_by_algorithm_b_unless_told():
    assert table(Maze(7)).shape == table(Maze(np.int64(7), algorithm="A")).shape == (7, 7)
    assert str(Maze(9, seed=4)) == str(Maze(9, "B", seed=4)) != str(Maze(9, "A", seed=4))
    fresh = Maze(21)
    assert str(Maze(21, seed=fresh.seed)) == str(fresh) != str(Maze(21))


@pytest.mark.parametrize("arguments", [(0,), (-3,), (2.5,), (None,), ((3, 3),), (5, "C")])
def test_2_1_bad_arguments_raise(arguments):
    with pytest.raises(mw.MazeError):
        Maze(*arguments)


def test_2_2_a_path_is_read(file, capsys):
    path = file(f"5\n{ROWS}\n")
    assert str(Maze(path)) == str(Maze(str(path))) == ROWS
    assert capsys.readouterr() == ("", "")


def test_2_2_a_bad_file_gives_a_message_and_a_random_maze(file, tmp_path, capsys):
    for path in (file("2\n0 1\n0\n"), tmp_path / "missing.txt", tmp_path):
        assert str(Maze(path, seed=2)) == str(Maze(11, seed=2))
        assert capsys.readouterr().err.startswith(f"error: {path}")


@pytest.mark.parametrize("text", WRONG.values(), ids=WRONG)
def test_2_3_a_wrong_file_raises_and_changes_nothing(file, text):
    maze = Maze(5, seed=1)
    with pytest.raises(MazeFormatException, match=r"maze\.txt"):
        maze.read(file(text))
    assert str(maze) == str(Maze(5, seed=1))


@pytest.mark.parametrize("text", FINE.values(), ids=FINE)
def test_2_3_harmless_variations_are_read(file, text):
    maze = Maze(5)
    maze.read(file(text))
    assert (str(maze), maze.seed) == ("0 1\n0 0", None)


def test_2_4_write_saves_the_format_also_after_solving(file, tmp_path):
    maze = Maze(file(f"5\n{ROWS}"))
    maze.solve()
    maze.write(tmp_path / "copy.txt")
    assert (tmp_path / "copy.txt").read_text() == f"5\n{ROWS}\n"


def test_2_5_solve_prints_the_path_and_changes_nothing(file, capsys):
    maze = Maze(file(f"5\n{ROWS}"))
    assert maze.solve() is maze.solve() is True
    assert capsys.readouterr().out == f"{SOLVED}\n" * 2
    assert str(maze) == ROWS


@pytest.mark.parametrize("text", ["1\n1", "2\n1 0\n0 0", "2\n0 0\n0 1", "2\n0 1\n1 0"])
def test_2_5_no_path_prints_nothing(file, text, capsys):
    maze = Maze(file(text))
    assert maze.solve() is False
    assert capsys.readouterr() == ("", "")


def test_2_5_the_helper_recurses_down_right_up_left(file, monkeypatch):
    calls, explore = [], tiles._explore
    monkeypatch.setattr(
        tiles, "_explore", lambda grid, *tile: calls.append(tile) or explore(grid, *tile)
    )
    Maze(file("2\n0 1\n1 0")).solve()
    assert calls == [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)]


def test_2_5_equals_the_engine_in_order_senw(tmp_path, capsys):
    maze, verdicts = Maze(1), set()
    for seed in range(300):
        engine = mw.generate(1 + seed % 14, "site", p=0.7, seed=seed)
        marked = engine.to_numpy("tiles")
        np.savetxt(tmp_path / "maze.txt", marked, "%d", header=str(engine.rows), comments="")
        maze.read(tmp_path / "maze.txt")
        route = mw.solve(engine, "dfs", order="SENW")
        verdicts.add(route is not None)
        assert maze.solve() == (route is not None)
        if route:
            marked[tuple(np.asarray(route).T)] = 2
            assert table(capsys.readouterr().out).tolist() == marked.tolist()
    assert verdicts == {True, False}


@pytest.mark.parametrize("algorithm", "AB")
@pytest.mark.parametrize("n", range(1, 10))
def test_2_6_the_starting_tiles_are_open(n, algorithm):
    grids = [table(Maze(n, algorithm, seed=seed)) for seed in range(40)]
    assert not any(grid[::2, ::2].any() or grid[-1, -1] for grid in grids)
    if n % 2 == 0:
        beside_exit = {(grid[-1, -2], grid[-2, -1]) for grid in grids}
        assert beside_exit - {(0, 0)} == {(0, 1), (1, 0)}


@pytest.mark.parametrize("n", range(1, 12))
def test_2_7_algorithm_a_opens_half_of_the_remaining_walls(n):
    remaining = n * n - ((n + 1) // 2) ** 2 - 2 * (n % 2 == 0)
    walls = {table(Maze(n, "A", seed=seed)).sum() for seed in range(10)}
    assert walls == {remaining - remaining // 2}


def test_2_7_algorithm_a_chooses_uniformly():
    mazes = [Maze(3, "A", seed=seed) for seed in range(2000)]
    counts = Counter(map(str, mazes))
    assert len(counts) == 10  # Two walls out of five. Two of these choices leave a path.
    assert all(155 < count < 245 for count in counts.values())
    assert 340 < sum(maze.solve() for maze in mazes) < 460


@pytest.mark.parametrize("n", range(1, 14))
def test_2_8_algorithm_b_makes_a_tree(n):
    for seed in range(5):
        graph = nx.grid_2d_graph(n, n)
        graph.remove_nodes_from(map(tuple, np.argwhere(table(Maze(n, seed=seed)))))
        assert nx.is_tree(graph)


@pytest.mark.parametrize("n", [101, pytest.param(1001, marks=pytest.mark.slow)])
def test_the_longest_path_solves_and_prints(tmp_path, capsys, n):
    limit = sys.getrecursionlimit()
    winding = np.zeros((n, n), np.uint8)
    winding[1::4, :-1] = winding[3::4, 1:] = 1
    np.savetxt(tmp_path / "maze.txt", winding, "%d", header=str(n), comments="")
    assert Maze(tmp_path / "maze.txt").solve()
    assert capsys.readouterr().out.count("2") == (winding == 0).sum() > n * n / 2
    assert sys.getrecursionlimit() == limit
