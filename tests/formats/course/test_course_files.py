"""Pairs of wall files, and the strict reader of course tiles."""

import pytest

import mazewalk as mw
from mazewalk.formats.course.tiles import read_strictly
from mazewalk.formats.source import Source
from tests.formats.dialects import THIN, lines


@pytest.mark.parametrize(
    ("east", "south"),
    [
        ("2 3/0 0 1/0 0 1", "1 1 0/1 1 1"),
        ("T T F/T T F", "2 3/F F T/F F F"),
        ("2/3/0 0 1 0 0 1", "1/1/0/1/1/1"),
        ("East walls/2 3/001/001", "2 3/1,1,0/1,1,1//my notes: 7 8 9"),
    ],
)
def test_wall_pairs(east, south):
    assert mw.loads(lines(east), south=lines(south)) == THIN


def test_an_open_outer_wall_warns_and_stays_closed():
    with pytest.warns(UserWarning, match="south text: the last south row"):
        assert mw.loads(lines("2 3/0 0 1/0 0 1"), south=lines("1 1 0/1 0 1")) == THIN


@pytest.mark.parametrize(
    ("east", "south", "message"),
    [
        ("2 3/0 0 1/0 0 1", "1 1 0", "south text, line 1: expected 2 rows of south walls"),
        ("2 3/0 0 1/0 1", "1 1 0/1 1 1", "^text, line 3: expected 3 values, found 2"),
        ("2 3/0 0 1/0 0 1", "1 1 0/1 1 1/1 1 1", "south text, line 3: there are more values"),
        ("2 3/0 0 1/0 5 1", "1 1 0/1 1 1", "line 3: expected 0 or 1, found '5'"),
        ("0 0 1/0 0 1", "1 1 0/1 1 1", "expected the size"),
        ("2 3/0 0 1/0 0 1", "3 2/1 1/0 1/1 1", "the size differs"),
        ("0 0 0/0 0 0/1 1 1", "3 3/0 0 1/0 0 1/0 0 1", "look like the south walls"),
    ],
)
def test_broken_wall_pairs(east, south, message):
    with pytest.raises(mw.MazeFormatError, match=message):
        mw.loads(lines(east), south=lines(south))


@pytest.mark.parametrize(
    "text", ["", "0 0/0 0", "0", "2/0 0", "2/0 0/0 0 0", "2/0 2/0 0", "2 2/0 0/0 0", "2/00/00"]
)
def test_the_strict_course_parser_refuses(text):
    with pytest.raises(mw.MazeFormatError):
        read_strictly(Source("maze", lines(text).encode()))


def test_the_strict_course_parser_allows_ordinary_text():
    maze = read_strictly(Source("maze", "\ufeff2\r\n\r\n0\t1\r\n0 0".encode()))
    assert maze == mw.Maze.from_tiles([[0, 1], [0, 0]])
