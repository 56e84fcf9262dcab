"""Course 1's cell, maze and builder."""

import io
import subprocess
import sys

import pytest

import mazewalk as mw
from mazewalk.classroom.cells import Cell, Maze, MazeBuilder, Stack

# +---+---+---+
# |       |   |
# +   +---+   +
# |           |
# +---+---+---+
EAST = "2 3\n0 1 1\n0 0 1\n"
SOUTH = "0 1 0\n1 1 1\n"


@pytest.fixture
def from_files(tmp_path):
    def load(east=EAST, south=SOUTH):
        (tmp_path / "east.txt").write_text(east)
        (tmp_path / "south.txt").write_text(south)
        return MazeBuilder.load_maze_from_files(tmp_path / "east.txt", str(tmp_path / "south.txt"))

    return load


def drain(path):
    cells = [path.pop() for _ in range(path.size())]
    return [(cell.row, cell.column) for cell in reversed(cells)]


def links(grid):
    return [[[to and str(to) for to in cell.neighbor] for cell in row] for row in grid]


def test_importing_the_package_gives_both_courses():
    code = "import mazewalk.classroom as c; print(*c.cells.__all__, *c.tiles.__all__)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout == "Cell Maze MazeBuilder Stack Maze MazeFormatException\n"


def test_1_1_a_new_cell():
    cell = Cell(2, 7)
    assert (cell.row, cell.column, cell.visited, cell.last_out) == (2, 7, False, -1)
    assert cell.neighbor == [None] * 4
    assert cell.neighbor is not Cell(2, 7).neighbor
    assert (str(cell), repr(cell)) == ("(2,7)", "Cell(2, 7)")


def test_1_1_neighbours_are_north_east_south_west():
    grid = MazeBuilder.load_maze_random(1, 3, 3)
    assert grid[1][1].neighbor == [grid[0][1], grid[1][2], grid[2][1], grid[1][0]]
    assert grid[0][0].neighbor == [None, grid[0][1], grid[1][0], None]


def test_1_4_a_new_maze():
    grid = [[Cell(row, column) for column in range(3)] for row in range(2)]
    maze = Maze(grid)
    assert maze.grid is grid
    assert (maze.rows, maze.columns, maze.entrance, maze.exit) == (2, 3, grid[0][0], grid[1][2])
    assert maze.path_found is False
    assert isinstance(maze.path, Stack)
    assert maze.path.is_empty()


@pytest.mark.parametrize("grid", [[], [[]], [[Cell(0, 0)], []]])
def test_1_4_an_empty_or_ragged_grid_is_refused(grid):
    with pytest.raises(mw.MazeError, match="rows of equal length"):
        Maze(grid)


def test_1_5_the_search_backs_out_of_a_dead_end(from_files):
    maze = Maze(from_files())
    assert maze.find_path() is maze.path_found is True
    assert drain(maze.path) == [(0, 0), (1, 0), (1, 1), (1, 2)]
    assert [[cell.visited for cell in row] for row in maze.grid] == [[1, 1, 0], [1, 1, 1]]
    assert [[cell.last_out for cell in row] for row in maze.grid] == [[2, 3, -1], [1, 1, -1]]


def test_1_5_a_one_way_passage_is_not_walked_backwards():
    entrance, last = Cell(0, 0), Cell(0, 1)
    last.neighbor[3] = entrance
    maze = Maze([[entrance, last]])
    assert maze.find_path() is maze.path_found is False
    assert maze.path.is_empty()


def test_1_5_equals_the_engine_in_order_nesw():
    verdicts = set()
    for seed in range(400):
        size, p = (1 + seed % 9, 1 + seed // 9 % 11), (0.5, 0.7, 0.9)[seed % 7 % 3]
        maze = Maze(MazeBuilder.load_maze_random(p, *size, seed=seed))
        route = mw.solve(mw.generate(size, "directed", p=p, seed=seed), "dfs", order="NESW")
        verdicts.add(maze.find_path())
        assert drain(maze.path) == list(route or [])
    assert verdicts == {True, False}


def test_1_6_the_messages_and_a_second_search(from_files, capsys):
    maze = Maze(from_files())
    for _ in range(2):
        maze.find_path()
        assert capsys.readouterr().out.splitlines() == [
            "The maze has a traversing path.",
            "The length of the path is 4",
            "Cells on the traversing path:",
            *["(0,0)", "(1,0)", "(1,1)", "(1,2)"],
        ]
    Maze(from_files(south="1 1 1\n1 1 1\n")).find_path()
    assert capsys.readouterr().out == "No traversing path was found.\n"


def test_1_7_asks_again_after_a_bad_answer(monkeypatch, capsys):
    answers = ["", "much", "1.5", "nan", " 0.75 ", "0", "2.5", "4", "-1", "9" * 12, "6"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(answers)))
    grid = MazeBuilder.load_maze_random(seed=3)
    assert links(grid) == links(MazeBuilder.load_maze_random(0.75, 4, 6, seed=3))
    said = capsys.readouterr().out
    assert [said.count(word) for word in ("Probability", "rows", "columns")] == [5, 3, 3]
    assert "Expected a number from 0 to 1, found 'much'." in said


def test_1_7_asks_only_what_is_not_given():
    asked = []
    grid = MazeBuilder.load_maze_random(0, columns=2, ask=lambda text: asked.append(text) or "3")
    assert (asked, len(grid), len(grid[0])) == (["Number of rows: "], 3, 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((1.5, 2, 2), "p must be a number from 0 to 1"),
        ((0.5, 0, 2), "rows must be at least 1"),
        ((0.5, 2, "2"), "columns must be a whole number"),
        ((0.5, 10_000, 10_000), "over the limit"),
    ],
)
def test_1_7_bad_arguments_raise(arguments, cause):
    with pytest.raises(mw.MazeError, match=cause):
        MazeBuilder.load_maze_random(*arguments)


@pytest.mark.parametrize("p", [0.2, 0.5, 0.8])
def test_1_7_directions_open_independently(p):
    grid = MazeBuilder.load_maze_random(p, 100, 100, seed=5)
    ways = [
        (grid[r][c].neighbor[side] is not None) + (beyond.neighbor[(side + 2) % 4] is not None)
        for r in range(99)
        for c in range(99)
        for side, beyond in ((1, grid[r][c + 1]), (2, grid[r + 1][c]))
    ]
    shares = [ways.count(n) / len(ways) for n in range(3)]
    assert shares == pytest.approx([(1 - p) ** 2, 2 * p * (1 - p), p**2], abs=0.015)


def test_1_8_the_files_give_an_undirected_maze(from_files):
    assert links(from_files()) == [
        [[None, "(0,1)", "(1,0)", None], [None, None, None, "(0,0)"], [None, None, "(1,2)", None]],
        [
            ["(0,0)", "(1,1)", None, None],
            [None, "(1,2)", None, "(1,0)"],
            ["(0,2)", None, None, "(1,1)"],
        ],
    ]


def test_1_8_a_gap_in_the_outer_wall_warns_and_stays_a_wall(from_files):
    with pytest.warns(UserWarning, match="outer wall"):
        grid = from_files("2 3\n0 1 0\n0 0 1\n", "0 1 0\n1 1 0\n")
    assert links(grid) == links(from_files())


@pytest.mark.parametrize(
    ("files", "culprit"),
    [
        ({"east": "2 3\n0 1 1\n0 0\n"}, "east.txt"),
        ({"south": "0 1 0\n1 1\n"}, "south.txt"),
        ({"south": SOUTH + "1 1 1\n"}, "south.txt"),
    ],
)
def test_1_8_a_wrong_count_names_the_file(from_files, files, culprit):
    with pytest.raises(mw.MazeFormatError, match=culprit):
        from_files(**files)


@pytest.mark.parametrize("rows", [3, pytest.param(1001, marks=pytest.mark.slow)])
def test_a_maze_of_1001_columns_solves_and_prints(capsys, rows):
    limit = sys.getrecursionlimit()
    # With no inner walls, the search runs along the top and down the right.
    assert Maze(MazeBuilder.load_maze_random(1, rows, 1001)).find_path()
    lines = capsys.readouterr().out.splitlines()
    assert lines[1] == f"The length of the path is {rows + 1000}"
    assert (len(lines), lines[3], lines[-1]) == (rows + 1003, "(0,0)", f"({rows - 1},1000)")
    assert sys.getrecursionlimit() == limit


def test_1_7_a_bad_probability_is_refused_before_any_question():
    with pytest.raises(mw.MazeError, match="p must be a number from 0 to 1"):
        MazeBuilder.load_maze_random(2, ask=pytest.fail)
