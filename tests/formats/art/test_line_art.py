"""Marks and conventions of line art."""

import re

import pytest

import mazewalk as mw
from mazewalk.api.reading import read
from mazewalk.formats.art.reading import symbols_in
from mazewalk.formats.source import Source
from tests.formats.dialects import lines


def test_the_symbols_inside_the_cells_of_line_art():
    text = lines("+---+---+/| S * * |/+---+ * +/| G   v |/+---+---+")
    cells = symbols_in(Source("maze", text.encode()))
    assert cells == {"S": [(0, 0)], "*": [(0, 1)], "G": [(1, 0)], "v": [(1, 1)]}


def test_a_line_with_only_posts_still_parts_two_rows():
    maze = mw.loads(lines("+-----+--+/|     |  |/|  +  |  |/|  |     |/+--+-----+"))
    assert maze == mw.Maze.from_passages([[6, 12, 4], [1, 3, 9]])


def test_marks_in_line_art():
    maze = mw.loads(
        lines("+---+---+/| S   * |/+---+   +/| o     |/+---+---+"), start_mark="o", goal_mark="*"
    )
    assert (maze.start, maze.goals) == ((1, 0), ((0, 1),))


def test_a_simulators_micromouse_map_gets_a_warning():
    passages = mw.generate(16, "kruskal", seed=1).to_numpy().copy()
    for cell, sides in {(7, 7): 6, (7, 8): 12, (8, 7): 3, (8, 8): 9, (14, 0): 4}.items():
        passages[cell] |= sides
    passages[15, 0], passages[15, 1] = 1, passages[15, 1] & 7
    text = re.sub("[SG]", " ", mw.dumps(mw.Maze.from_passages(passages), format="art"))
    with pytest.warns(UserWarning, match=r"simulator's micromouse map.*--from micromouse"):
        assert mw.loads(text).start == (0, 0)
    assert mw.loads(text, format="micromouse").start == (15, 0)


def test_box_drawing_is_no_simulators_map():
    text = re.sub("[SG]", " ", mw.dumps(mw.generate(16, seed=1), format="box"))
    assert "micromouse" not in str(read(Source("maze", text.encode())).notes)


def test_other_unmarked_line_art_of_that_size_gets_a_note():
    text = re.sub("[SG]", " ", mw.dumps(mw.generate(16, seed=1), format="art"))
    assert "--from micromouse" in read(Source("maze", text.encode())).notes[0]
