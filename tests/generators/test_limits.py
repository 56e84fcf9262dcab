"""Edge values give a maze or a MazeError, large ones are refused at once, and Ctrl-C is heard."""

import random

import networkx as nx
import numpy as np
import pytest

import mazewalk as mw
from mazewalk.shapes.table import SHAPES
from tests.mutation import ODD_VALUES
from tests.processes import run_capped, stops_on_ctrl_c

TOO_LARGE = [
    ({"size": 1415, "shape": "organic"}, "2 million cells for the organic shape"),
    ({"size": 20_001, "shape": "cairo"}, "400 million cells"),
    ({"size": 1, "floors": 1001}, "limit of 1000"),
    ({"size": 3163, "weave": 0.1}, "10 million cells for weave"),
    ({"size": 20_000, "algorithm": "puzzle"}, "10 million cells for puzzle"),
    ({"size": 20_000, "reveal": "star"}, "10 million cells for reveal"),
    ({"size": 20_000, "reveal": [[1]]}, "10 million cells for reveal"),
    ({"size": 3000, "text": "ANNA"}, "10 million cells for text"),
    ({"size": 3000, "shape": "triangle", "outline": "star"}, "10 million cells for an outline"),
    ({"size": 20_000, "mask": [[1]], "keep_proportions": True}, "10 million cells for a mask"),
    ({"size": 20_000, "endpoints": "rim"}, "10 million cells for end points on the rim"),
]


def test_past_a_limit_a_maze_is_refused_before_memory_is_taken():
    program = f"""
import mazewalk as mw
for options, _ in {TOO_LARGE}:
    try:
        mw.generate(**options)
    except mw.MazeError as error:
        print(error)
"""
    lines = run_capped("-c", program, megabytes=500).stdout.splitlines()
    for line, (_, message) in zip(lines, TOO_LARGE, strict=True):
        assert message in line


@pytest.mark.parametrize(
    "arguments",
    [
        "3000, 'puzzle', level=5",
        pytest.param("3000, reveal='heart'", marks=pytest.mark.slow),
        pytest.param("1400, shape='organic', outline='heart'", marks=pytest.mark.slow),
    ],
)
def test_ctrl_c_stops_a_long_design(arguments):
    assert stops_on_ctrl_c("mw.generate(2)", f"mw.generate({arguments})", after=0.2)


def edge_options(rng):
    size = rng.choice([1, 2, 3, 9]), rng.choice([1, 2, 4, 11])
    noise = np.random.default_rng(rng.getrandbits(32)).random((2, *size)) < 0.7
    choices = [
        {"shape": rng.choice(list(SHAPES))},
        {"algorithm": rng.choice(["puzzle", "kruskal", "wilson"])},
        {"floors": 3},
        {"weave": 1},
        {"wrap": True},
        {"mask": noise[0], "pieces": rng.choice(["join", "largest"])},
        {"mask": noise[0, :2], "keep_proportions": True, "pieces": "join"},
        {"outline": "star"},
        {"reveal": noise[1]},
        {"endpoints": rng.choice(["rim", "random", "farthest"])},
    ]
    options = {"size": size, "seed": rng.getrandbits(64)}
    for choice in rng.sample(choices, 3):
        options |= choice
    if rng.random() < 0.2:
        options[rng.choice(list(options))] = rng.choice([*ODD_VALUES, np.arange(2)])
    return options


def test_any_mixture_of_edge_values_gives_a_spanning_tree_or_a_refusal():
    rng, made = random.Random(1), 0
    for _ in range(400):
        try:
            maze = mw.generate(**edge_options(rng))
        except (mw.MazeError, FileNotFoundError):
            continue
        made += 1
        tree = maze.to_networkx()
        assert nx.is_tree(tree)
        assert {maze.start, *maze.goals} <= set(tree)
    assert made >= 80
