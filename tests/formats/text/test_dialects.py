"""Thousands of random small mazes in each dialect: none is misread, and nearly all are read."""

import json
import warnings
from collections import Counter
from random import Random

import pytest

import mazewalk as mw
from tests.formats.dialects import (
    OTHERS,
    SHEETS,
    maze_of,
    random_rows,
    refusals,
    spelt,
    with_border,
)
from tests.mutation import damaged_bytes

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
COUNTS = [100, pytest.param(3000, marks=pytest.mark.slow)]


def length(maze):
    route = mw.solve(maze)
    return route and len(route)


def share_read(write, count, seed):
    """Return the share read exactly. The others must give an error or a warning.

    Only a blank edge, which no file can tell from a margin, may be lost, and only with no effect.
    """
    random, read = Random(seed), 0
    for _ in range(count):
        rows = random_rows(random)
        text, maze = write(rows, random), maze_of(rows)
        try:
            with warnings.catch_warnings(action="error"):
                found = mw.loads(text)
        except (mw.MazeFormatError, UserWarning):
            continue
        edges = [rows[0], rows[-1], *("".join(row[at] for row in rows) for at in (0, -1))]
        blank_edge = any(set(edge) == {"."} for edge in edges)
        assert found == maze or (blank_edge and length(found) == length(maze)), text
        read += found == maze
    return read / count


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("name", SHEETS)
def test_spreadsheets(name, count):
    assert share_read(SHEETS[name], count, name) >= 0.95


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("name", OTHERS)
def test_other_dialects(name, count):
    if name == "spaced spaces":  # Few symbols are in doubt, as the blanks may be floor.
        assert share_read(OTHERS[name], max(count, 250), name) >= 0.6
    else:
        assert share_read(OTHERS[name], count, name) >= 0.9


@pytest.mark.parametrize("count", COUNTS)
def test_flags_describe_any_symbols(count):
    random = Random(1)
    for _ in range(count):
        rows = random_rows(random)
        wall, floor, start, goal = symbols = random.sample("abcdqrtwxSGE#.+-=|*~<>v_@$%01237é█", 4)
        tiles = random.choice([{"wall": wall}, {"passable": floor}])
        text = spelt(rows, symbols, random.choice(["", "", ",", " "]))
        assert mw.loads(text, **tiles, start_mark=start, goal_mark=goal) == maze_of(rows), text


def test_a_blank_line_inside_a_marked_grid_is_passed_over():
    """Only blocks of one height, or with a border each, are taken for floors or mazes."""

    def with_blank_line(rows, random):
        lines = spelt(rows, *random.choice([("#0SG", ""), ("X0SE", " ")])).splitlines()
        lines.insert(random.randint(1, len(rows) - 1), "")
        return "\n".join(lines)

    assert share_read(with_blank_line, 250, 5) >= 0.9


def test_two_grids_never_become_one():
    random, tried = Random(3), Counter()
    for _ in range(1500):
        one, other = random_rows(random), random_rows(random)
        if len(one[0]) == len(other[0]):
            way = random.choice([("1000", " "), ("1000", ","), ("#...", ""), ("10SG", "")])
            tried[way] += 1
            with pytest.raises(mw.MazeFormatError, match="second maze"):
                mw.loads(spelt(one, *way) + "\n" + spelt(other, *way), start=(0, 0), goals=[(1, 1)])
    assert min(tried.values()) > 20


@pytest.mark.parametrize("name", SHEETS | OTHERS)
def test_damage_raises_only_format_errors(name):
    random = Random(name)
    text = (SHEETS | OTHERS)[name](with_border(["S.#", "..G"]), random)
    assert len(refusals(damaged_bytes(text.encode(), 30))) > 5


@pytest.mark.parametrize("order", ["rows", "y upwards", "columns"])
def test_cells_with_a_position_and_four_sides(order):
    for seed in range(20):
        maze = mw.generate((3, 5), seed=seed)
        cells = []
        for row, col in maze.cells():
            x, y = {"rows": (col, row), "y upwards": (col, 2 - row), "columns": (row, col)}[order]
            near = {
                "N": (row - 1, col),
                "E": (row, col + 1),
                "S": (row + 1, col),
                "W": (row, col - 1),
            }
            walls = {side: cell not in maze.neighbors((row, col)) for side, cell in near.items()}
            cells.append({"x": x, "y": y, "walls": walls})
        assert mw.loads(json.dumps(cells)) == maze
