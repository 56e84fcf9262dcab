"""Maze JSON version 2."""

import json

import pytest

import mazewalk as mw

COSTS = mw.Maze.from_costs([[1, 2.5], [0, 1]])
FLOORS = mw.generate(2, floors=2, seed=1)
WEAVE = mw.generate(6, weave=1, seed=2)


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
        (FLOORS, {"floors": 3}, 'expected 6 rows in "grid"'),
        (FLOORS, {"floors": 10**12}, "400 million"),
        (FLOORS, {"grid": ["00", "00", "g0", "00"]}, r"\(1, 0, 0\) has a passage that leaves"),
        (FLOORS, {"crossings": [[0, 0, 0]]}, "cannot be woven"),
        (WEAVE, {"crossings": [*WEAVE.crossings, (0, 0)]}, r"\(0, 0\) is no straight corridor"),
        (WEAVE, {"crossings": WEAVE.crossings[1:]}, "is not listed"),
        (WEAVE, {"version": 3}, "newer mazewalk"),
    ],
)
def test_a_fault_is_named(maze, changes, message):
    with pytest.raises(mw.MazeFormatError, match=message):
        mw.loads(json.dumps(fields(maze) | changes))
