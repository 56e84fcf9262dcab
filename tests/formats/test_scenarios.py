import pytest

import mazewalk as mw
from mazewalk.formats import scenarios
from mazewalk.formats.scenarios import read_scenarios
from mazewalk.formats.source import Source
from mazewalk.model.maze import layout_of
from tests.mutation import damaged_bytes

YARD = layout_of(mw.Maze.from_tiles([[0, 0, 0], [0, 1, 0]]))
ROW = "7\tmaps/yard.map\t3\t2\t0\t1\t2\t0\t3\n"


def read(text, encoding="utf-8"):
    return read_scenarios(Source("a.scen", text.encode(encoding)), YARD)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "version 1\n" + ROW,
        "Version 1.0\r\n\r\n7 C:\\my maps\\yard.map 3 2 0 1 2 0 3.00\r\n\r\n",
        ROW.strip(),
        "7 yard.map 0 1 2 0 3\n",
        "version 0\n7 yard.map 0 1 2 0 3e0\n",
    ],
)
def test_x_is_the_column_in_every_spelling(text, encoding):
    name, (row,) = read(text, encoding)
    assert (name, row.bucket, row.start, row.goal, row.length) == ("yard.map", 7, (1, 0), (0, 2), 3)


@pytest.mark.parametrize(
    ("stated", "right", "wrong"),
    [
        ("4.41421", 4.414213562, 4.4143),
        ("4.41", 4.414213562, 4.43),
        ("3858.69", 3858.6851, 3858.75),
        ("41.1", 41.10003, 41.142),
        ("8", 8, 8.001),
    ],
)
def test_a_length_is_as_exact_as_it_is_stated(stated, right, wrong):
    _, (row,) = read(f"0 yard.map 3 2 0 0 0 0 {stated}")
    assert (row.matches(right), row.matches(wrong)) == (True, False)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "found none"),
        ("version 1\n", "found none"),
        ("version 2\n" + ROW, "line 1: expected version 1, found '2'"),
        ("version\n" + ROW, "line 1: expected version 1"),
        (ROW + "0 yard.map 3 2 0 0 1", "line 2: expected 9 values .* found 7"),
        ("0 yard.map 3 2 0 0 1.5 0 1", "line 1: expected a whole number, found '1.5'"),
        ("0 yard.map 3 2 0 0 -1 0 1", "expected a whole number"),
        *((f"0 yard.map 3 2 0 0 1 0 {bad}", "expected a length") for bad in ("nan", "-1", "1e999")),
        ("0 yard.map 2 3 0 0 1 0 1", "another map: 'yard.map' is 2 wide and 3 high"),
        ("0 yard.map 3 2 0 0 3 0 1", "the goal at 3,0 is off the map"),
        ("0 yard.map 3 2 1 1 0 0 1", "the start at 1,1 is on a wall"),
        (ROW + ROW.replace("yard", "park"), "line 2: this scenario is for the map 'park.map'"),
    ],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(mw.MazeFormatError, match=message):
        read(text)


def test_the_size_is_limited(monkeypatch):
    monkeypatch.setattr(scenarios, "MAX_BYTES", 10)
    with pytest.raises(mw.MazeFormatError, match="at most"):
        read(ROW)


def test_damage_raises_only_format_errors():
    refused = 0
    for data in damaged_bytes(f"version 1\n{ROW}{ROW}".encode(), 500):
        try:
            read_scenarios(Source("a.scen", data), YARD)
        except mw.MazeFormatError:
            refused += 1
    assert 350 < refused < 500
