"""Telling the mazes of Algorithms A and B from each other, and from those of other methods."""

import pytest

import mazewalk as mw
from mazewalk.classroom.marking.tiles import algorithms
from mazewalk.classroom.marking.tiles.cases import tiles_of

SIZES = (7, 8, 21, 10, 11, 21, 16, 30, 21, 41)


def mazes(algorithm, seed):
    return [tiles_of(mw.generate(n, algorithm, seed=100 * seed + at)) for at, n in enumerate(SIZES)]


@pytest.mark.parametrize("seed", range(10))
def test_each_algorithm_passes_as_itself_and_not_as_the_other(seed):
    a, b = mazes("tiles-a", seed), mazes("tiles-b", seed)
    assert (algorithms.is_meant_as_a(a), algorithms.is_meant_as_a(b)) == (True, False)
    assert not any(map(algorithms.start_fault, a + b))
    assert not any([*map(algorithms.a_fault, a), *map(algorithms.b_fault, b)])
    assert all([*map(algorithms.a_fault, b), *map(algorithms.b_fault, a)])
    assert algorithms.a_bias(a) is algorithms.b_bias(b) is None
    assert "both odd" in algorithms.a_bias(b)


@pytest.mark.parametrize(
    ("algorithm", "words"), [("backtracker", "dead ends"), ("binary-tree", "whole side")]
)
def test_other_trees_are_not_in_random_order(algorithm, words):
    trees = [tiles_of(mw.generate(11, algorithm, seed=s).as_tiles(border=False)) for s in range(6)]
    assert not any(map(algorithms.b_fault, trees))
    assert words in algorithms.b_bias(trees)
