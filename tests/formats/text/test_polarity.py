"""Grids in which 1 may be the floor: stored mazes must open, and the others must not pass."""

import warnings
from collections import Counter
from random import Random

import numpy as np
import pytest

import mazewalk as mw
from mazewalk.api.writing import render
from tests.formats.dialects import corridors, lines, maze_of, random_rows, spelt, with_border


def outcome(text):
    """Return the maze or None, and whether an error or a warning named the other reading."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            maze = mw.loads(text)
        except mw.MazeFormatError as error:
            return None, "--wall 0" in str(error)
    return maze, any("--wall 0" in str(warning.message) for warning in caught)


def tiles_that_look_inverted(random):
    size, seed = (random.randint(1, 6), random.randint(1, 6)), random.randrange(1000)
    walls = mw.generate(size, seed=seed).to_numpy("tiles").astype(bool)
    inverted = ~walls
    inverted[0, 1] = inverted[-1, -2] = random.random() < 0.5
    scattered = np.random.default_rng(seed).random(walls.shape) < 0.7
    block = np.ones(size, bool)
    return random.choice(
        [inverted, ~walls[1:-1, 1:-1], np.pad(walls, 1), np.pad(block, 1), scattered]
    )


@pytest.mark.parametrize("format", ["tiles", "csv"])
@pytest.mark.parametrize("count", [150, pytest.param(3000, marks=pytest.mark.slow)])
def test_whatever_is_stored_opens(format, count):
    random = Random(1)
    for _ in range(count):
        maze = mw.Maze.from_tiles(tiles_that_look_inverted(random))
        if len(cells := list(maze.cells())) > 2 and random.random() < 0.7:
            start, *goals = random.sample(cells, random.randint(2, 3))
            maze = maze.with_endpoints(start, goals)
        written = render(maze, format, route=mw.solve(maze) if random.random() < 0.2 else None)
        if not written.notes:
            assert outcome(written.content)[0] == maze, written.content.decode()


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("0,S,1,1/1,1,1,0/0,0,1,G", [".S##", "###.", "..#G"]),
        ("4 5/0 0 0 0 0/S 1 1 1 0/0 1 0 1 G/0 0 0 0 0", [".....", "S###.", ".#.#G", "....."]),
    ],
)
def test_only_the_written_form_opens_against_a_strong_sign(text, rows):
    assert outcome(lines(text)) == (maze_of(rows), True)
    for changed in (
        text.replace("G", "E"),
        "A title/" + text,
        text.replace(" ", ",").replace(",", ", "),
    ):
        assert outcome(lines(changed)) == (None, True)


@pytest.mark.parametrize("text", ["1,0,1,1/1,1,1,0/0,0,1,1", "3 4/1 0 1 1/1 1 1 0/0 0 1 1"])
def test_a_stored_maze_whose_corners_are_walls_opens(text):
    tiles = [[1, 0, 1, 1], [1, 1, 1, 0], [0, 0, 1, 1]]
    assert outcome(lines(text)) == (mw.Maze.from_tiles(tiles), True)


def test_corridors_of_ones_are_refused_until_a_flag_says_so():
    random = Random(2)
    for _ in range(150):
        tiles = corridors(random, random.randint(2, 6), random.randint(3, 6))
        tiles[0][0], tiles[-1][-1] = "SG"
        rows = random.choice([with_border, list])(["".join(row) for row in tiles])
        symbols = random.choice(["01SG", "01SF", "0123"])
        text = spelt(rows, symbols, random.choice(["", " ", ", "]))
        with pytest.raises(mw.MazeFormatError, match="--wall 1 or --wall 0"):
            mw.loads(text)
        assert mw.loads(text, wall="0") == mw.loads(text, passable="1") == maze_of(rows)


def test_few_grids_are_taken_for_the_other_kind():
    """In a small grid both readings can make a sound maze, so neither share can be zero."""
    random, counts = Random(3), Counter()
    for _ in range(400):
        rows = random_rows(random)
        route = mw.solve(maze_of(rows))
        if route and route.steps > 1:
            counts["mazes"] += 1
            counts["opened"] += outcome(spelt(rows, "10SE"))[0] == maze_of(rows)
            counts["noticed"] += outcome(spelt(rows, "01SE"))[1]
    assert counts["opened"] >= 0.98 * counts["mazes"]
    assert counts["noticed"] >= 0.9 * counts["mazes"]


def test_no_path_comes_with_a_hint_where_only_the_ones_join_the_marks():
    random = Random(1)
    for _ in range(150):
        rows = [random.choices("110", k=8) for _ in range(7)]
        rows[1][1], rows[5][6] = "SG"
        text = "\n".join(map(" ".join, rows))
        if mw.solve(mw.loads(text, wall="0")) and not mw.solve(mw.loads(text, wall="1")):
            assert outcome(text)[1], text


@pytest.mark.parametrize("text", ["11110/11101/11111/10001/01111", "4 5/11011/01001/01111/10101"])
def test_ones_that_join_the_corners_are_refused(text):
    assert outcome(lines(text)) == (None, True)


@pytest.mark.parametrize("text", ["11111/1S101/10101/101G1/11111", "10111/10101/10101/10101/11101"])
def test_a_bordered_maze_may_have_no_path(text):
    maze, doubted = outcome(lines(text))
    assert (mw.solve(maze), doubted) == (None, False)


def test_thick_walls_between_two_doors_are_only_warned_about():
    maze, doubted = outcome(lines("11011/11011/11111/11111/11110/11111"))
    assert (mw.solve(maze), doubted) == (None, True)
