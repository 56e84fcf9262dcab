"""A verdict may be withheld, but never reversed."""

import pytest

import mazewalk as mw
from mazewalk.grading.checking.checker import check, outcome
from tests.grading import phrasings

MAZE = mw.Maze.from_tiles([[0, 0, 0], [0, 1, 0], [1, 0, 0]])
BLOCKED = mw.Maze.from_tiles([[0, 0, 0], [0, 1, 1], [1, 0, 0]])
RIGHT_ROUTES = ["RRDD", "right, right, down, down", phrasings.CELLS]
WRONG_ROUTES = ["DRRD", "down, right, right, down", phrasings.BAD_CELLS]


def filled(frames, routes):
    return [frame.format(route) for frame in frames for route in routes]


@pytest.mark.parametrize(
    ("maze", "answers", "expected"),
    [
        (MAZE, phrasings.RIGHT + filled(phrasings.AFFIRMING, RIGHT_ROUTES), "correct"),
        (MAZE, phrasings.WRONG + filled(phrasings.AFFIRMING, WRONG_ROUTES), "wrong"),
        (MAZE, phrasings.NO_PATH, "wrong"),
        (BLOCKED, phrasings.NO_PATH, "correct"),
    ],
    ids=["right", "wrong", "denied", "no path"],
)
def test_what_is_clear_is_read(maze, answers, expected):
    assert [answer for answer in answers if outcome(check(maze, answer)) != expected] == []


@pytest.mark.parametrize(
    ("maze", "answers", "reversal"),
    [
        (MAZE, filled(phrasings.DISOWNING, [*RIGHT_ROUTES, f"\n{phrasings.GRID}\n"]), "correct"),
        (MAZE, phrasings.NOT_CORRECT, "correct"),
        (MAZE, phrasings.NOT_WRONG, "wrong"),
        (BLOCKED, phrasings.NO_CLAIM, "correct"),
    ],
    ids=["disowned", "not correct", "not wrong", "no claim"],
)
def test_no_verdict_is_reversed(maze, answers, reversal):
    assert [answer for answer in answers if outcome(check(maze, answer)) == reversal] == []


def test_a_stated_length_is_named_when_it_does_not_fit():
    verdict = check(MAZE, f"The length of the path is 999\n{phrasings.CELLS}")
    assert str(verdict) == "unreadable: it states 999, but its route has 4 steps and 5 cells"
