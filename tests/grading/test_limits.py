"""Answers that are damaged, endless or of strange types get a verdict, and get it soon."""

import itertools
import json
import random

import numpy as np
import pytest

import mazewalk as mw
from mazewalk.grading.checking.checker import check
from tests.grading import phrasings
from tests.mutation import damaged_bytes, damaged_documents

MAZE = mw.Maze.from_tiles([[0, 0, 0], [0, 1, 0], [1, 0, 0]])
PIECES = [*'ES012(),[]{}:.-\n "', "no path", "answer:", "(0,0)", "right", "to", "row", "col"]
PIECES += [*"*→↓|#\x1b", "(2,2)", " ", "path", " or ", "but ", "steps", "move", "twice", "start"]


def damaged_answers():
    chance = random.Random(1)
    for _ in range(200):
        yield "".join(chance.choices(PIECES, k=chance.randrange(30)))
    for seed, answer in enumerate(phrasings.RIGHT + phrasings.NO_PATH):
        for damaged in damaged_bytes(answer.encode(), 1, seed):
            yield damaged.decode(errors="surrogateescape")
    fields = {"solved": True, "path": [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]], "steps": 4}
    for damaged in damaged_documents(fields, 50):
        yield from (damaged, json.dumps(damaged))


def test_a_damaged_answer_gets_a_verdict_that_is_safe_to_print():
    for answer in damaged_answers():
        verdict = check(MAZE, answer)
        assert verdict.message.isprintable(), answer
        assert verdict.readable == (verdict.form is not None), answer


# With a pattern that backtracks, or work done again for each sentence, these take minutes or years.
@pytest.mark.parametrize(
    "text",
    [
        "path " * 2000,
        "(1" + " " * 200_000 + "x",
        '{"path":' * 900 + "1" + "}" * 900,
        "I think that " * 40 + "nothing",
        "2xR" * 60 + "2",
        "Rx2" * 60 + "é",
        "Go right 99999 steps. " * 10_000,
        "Final answer: RRDD\nExplanation: " + "a-" * 50_000 + " wrong",
    ],
    ids=lambda text: text[:12],
)
def test_a_model_that_loops_is_unreadable(text):
    assert not check(MAZE, text).readable


@pytest.mark.parametrize(
    "make",
    [
        lambda: "EW" * 1_100_000 + "EESS",
        pytest.param(lambda: "ﷺ" * 120_000, marks=pytest.mark.slow),  # Each is 18 letters.
        lambda: itertools.repeat((0, 0)),
        lambda: {"moves": itertools.repeat("E")},
        lambda: {"path": range(10**30)},
        lambda: np.broadcast_to(0, (10**9, 2)),
    ],
)
def test_an_answer_over_the_limit_is_not_read(make):
    assert "over the limit of 2,000,900" in check(MAZE, make()).message


def test_a_huge_count_is_refused_before_it_is_spelt_out():
    assert "over 1,000,000 steps" in check(MAZE, "right 999999999999, down 2").message


@pytest.mark.parametrize(
    "answer",
    [
        [(0, 0), (10**5000, 0)],
        {"moves": "EESS", "steps": 10**5000},
        {"moves": "EESS", "steps": float("nan")},
        {"format": "mazewalk", "rows": np.zeros(2)},
        {"path": np.array(1)},
        [[np.zeros(2), np.zeros(2)]],
        [(0, 0), (float("inf"), 0)],
        np.full((2, 2), np.nan),
    ],
    ids=lambda answer: type(answer).__name__,
)
def test_strange_values_are_unreadable(answer):
    assert not check(MAZE, answer).readable
