import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazewalk as mw
from mazewalk.api.generating import make_recipe
from tests.mazes import seeds, sizes

level_sizes = sizes | st.tuples(st.integers(1, 45), st.integers(1, 45))


@given(level_sizes, seeds)
def test_algorithm_b_opens_a_tree_through_every_starting_cell(size, seed):
    maze = mw.generate(size, "tiles-b", seed=seed)
    tiles = maze.to_numpy("tiles")
    assert nx.is_tree(maze.to_networkx())
    assert not tiles[::2, ::2].any()
    assert tiles[-1, -1] == 0


@given(sizes, seeds)
def test_algorithm_a_opens_exactly_half_of_the_remaining_walls(size, seed):
    rows, cols = size
    starting = -(-rows // 2) * -(-cols // 2) + (rows % 2 == 0) + (cols % 2 == 0)
    walls = rows * cols - starting
    tiles = mw.generate(size, "tiles-a", seed=seed).to_numpy("tiles")
    assert tiles.sum() == walls - walls // 2
    assert not tiles[::2, ::2].any()


@pytest.mark.parametrize(
    ("n", "exact"),
    [
        (4, 0.571429),
        (11, 0.165676),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [(3, 0.2), (5, 0.305828), (8, 0.301573)]
        ),
    ],
)
def test_algorithm_a_is_solvable_as_often_as_counting_says(n, exact):
    trials, recipe = 4000 if mw.COMPILED else 300, make_recipe(n, "tiles-a")
    solved = sum(bool(mw.solve(recipe.make(seed))) for seed in range(trials))
    assert solved / trials == pytest.approx(
        exact, abs=3.5 * math.sqrt(exact * (1 - exact) / trials)
    )


@pytest.mark.parametrize("p", [0, 0.3, 0.5, 0.8, 1])
def test_each_direction_of_a_directed_wall_is_drawn_on_its_own(p):
    passages = mw.generate(120, "directed", p=p, seed=1).to_numpy()
    onward = np.append(passages[:, :-1] & 2, passages[:-1] & 4) > 0
    back = np.append(passages[:, 1:] & 8, passages[1:] & 1) > 0
    assert (onward != back).mean() == pytest.approx(2 * p * (1 - p), abs=0.01)
    assert (onward.mean(), back.mean()) == pytest.approx((p, p), abs=0.01)


def test_bonds_and_sites_are_open_with_chance_p():
    bonds = mw.analyze(mw.generate(120, "bond", p=0.3, seed=1))
    assert bonds.one_way_passages == 0
    assert bonds.passages / (2 * 120 * 119) == pytest.approx(0.3, abs=0.01)
    tiles = mw.generate(120, "site", p=0.3, seed=1).to_numpy("tiles")
    assert 1 - tiles.mean() == pytest.approx(0.3, abs=0.01)
    assert list(mw.generate(4, "site", p=0).cells()) == [(0, 0), (3, 3)]


@given(level_sizes, seeds, st.data())
@pytest.mark.parametrize("algorithm", ["cave", "dungeon"])
def test_caves_and_dungeons_are_connected_and_reach_any_end_points(algorithm, size, seed, data):
    cells = st.none() | st.tuples(st.integers(0, size[0] - 1), st.integers(0, size[1] - 1))
    cave_options = {"p": st.sampled_from([0, 0.4, 0.53, 1])}
    options = cave_options if algorithm == "cave" else {"room": st.integers(2, 60)}
    given = data.draw(st.fixed_dictionaries({"start": cells, "goals": cells}, optional=options))
    maze = mw.generate(size, algorithm, seed=seed, **given)
    assert nx.is_connected(maze.to_networkx())
    assert mw.solve(maze)
