"""Maze JSON version 2."""

import json

import pytest

import mazewalk as mw
from mazewalk.formats import native
from tests.mutation import damaged_bytes, damaged_documents

COSTS = mw.Maze.from_costs([[1, 2.5], [0, 1]])
FLOORS = mw.generate(2, floors=2, seed=1)
WEAVE = mw.generate(6, weave=1, seed=2)
DUNGEON = mw.generate(14, "dungeon", seed=1)
ROOM = {"top": 0, "left": 0, "rows": 1, "cols": 2, "doors": []}


def fields(maze):
    return json.loads(mw.dumps(maze, format="json"))


def test_version_2_is_written_only_where_version_1_would_lose_something():
    older = [mw.generate(5, shape="hex"), mw.generate(2, weave=1), mw.generate(20, "dungeon")]
    newer = [COSTS, FLOORS, WEAVE, mw.generate(3, shape="cairo")]
    assert [fields(maze)["version"] for maze in older + newer] == [1] * 3 + [2] * 4


def test_version_1_still_ignores_fields_that_it_did_not_know():
    maze = mw.generate(3, seed=1)
    theirs = {"costs": "high", "floors": 7, "crossings": [[1, 1]], "rooms": ["hall"]}
    assert mw.loads(json.dumps(fields(maze) | theirs)) == maze


@pytest.mark.parametrize(
    ("maze", "changes", "message"),
    [
        (COSTS, {"costs": [[1, 1]]}, 'expected 2 rows in "costs"'),
        (COSTS, {"costs": [[1, True], [0, 1]]}, "row 0 .* list of 2 numbers"),
        (COSTS, {"costs": [[1, 10**400], [0, 1]]}, "too large"),
        (COSTS, {"costs": [[1, -2], [0, 1]]}, r"cell \(0, 1\) is -2"),
        (COSTS, {"floors": 2, "grid": ["..", "#."] * 2}, "on one floor"),
        (COSTS, {"crossings": [[1, 1]]}, "do not wrap or cross"),
        (COSTS, {"rows": 10**400}, '"rows" has too many digits'),
        (COSTS, {"rooms": [ROOM | {"rows": 2}]}, "room 0 has a wall tile"),
        (COSTS, {"rooms": [ROOM | {"cols": 3}]}, "room 0 is empty, or reaches outside"),
        (COSTS, {"rooms": [ROOM] * 3}, "more tiles than the maze"),
        (FLOORS, {"rows": 10**4, "cols": 10**4}, 'expected 20000 rows in "grid", found 4'),
        (FLOORS, {"floors": 1, "shape": "organic", "rows": 2000, "cols": 2000}, "2 million"),
        (FLOORS, {"floors": 1, "shape": "polar", "rows": 10**9}, "limit of 3000"),
        (FLOORS, {"floors": 3}, 'expected 6 rows in "grid"'),
        (FLOORS, {"floors": 10**12}, "400 million"),
        (FLOORS, {"grid": ["00", "00", "g0", "00"]}, r"\(1, 0, 0\) has a passage that leaves"),
        (FLOORS, {"crossings": [[0, 0, 0]]}, "cannot be woven"),
        (WEAVE, {"crossings": [*WEAVE.crossings, (0, 0)]}, r"\(0, 0\) is no straight corridor"),
        (WEAVE, {"crossings": WEAVE.crossings[1:]}, "is not listed"),
        (WEAVE, {"crossings": 0}, '"crossings" must be a list'),
        (WEAVE, {"version": 3}, "newer mazewalk"),
    ],
)
def test_a_fault_is_named(maze, changes, message):
    with pytest.raises(mw.MazeFormatError, match=message):
        mw.loads(json.dumps(fields(maze) | changes))


def test_broken_json_names_the_line_and_the_column():
    with pytest.raises(mw.MazeFormatError, match=r"line 2: .* string starting at column 3$"):
        mw.loads('{"format": "mazewalk",\n  "ver')


def test_a_long_text_is_read_as_a_short_one_is(monkeypatch):
    monkeypatch.setattr(native, "_LONG_TEXT", 0)
    assert mw.loads(mw.dumps(COSTS)) == COSTS


@pytest.mark.parametrize(
    "maze", [COSTS, FLOORS, WEAVE, DUNGEON, mw.generate(2, shape="cairo", seed=1)]
)
def test_a_damaged_file_is_refused_or_read_as_it_stands(maze):
    sound = fields(maze)
    texts = [*map(json.dumps, damaged_documents(sound, 150))]
    texts += damaged_bytes(json.dumps(sound).encode(), 100)
    read = 0
    for text in texts:
        try:
            found = fields(mw.loads(text, format="json"))
        except mw.MazeFormatError:
            continue
        read += 1
        stated = json.loads(text if isinstance(text, str) else text.decode("latin-1"))
        assert (found["grid"], found["start"]) == (stated["grid"], stated["start"])
    assert 0 < read < len(texts) / 2
