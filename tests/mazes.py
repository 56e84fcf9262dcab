"""Random mazes for property tests, and reference answers that share no code with the kernels."""

import networkx as nx
import numpy as np
from hypothesis import strategies as st

import mazewalk as mw
from mazewalk.model.grid import Grid
from mazewalk.shapes import table

SHAPES = list(table.SHAPES)
seeds = st.integers(0, 2**64 - 1)
sizes = st.tuples(st.integers(1, 9), st.integers(1, 9))


@st.composite
def grids(draw):
    """Draw the arguments of `generate` that choose a grid: size, shape and wrap."""
    shape = draw(st.sampled_from(SHAPES))
    size = draw(st.integers(1, 7) if shape == "polar" else sizes)
    if shape == "triangle" and size[0] > 2:
        size = size[0], max(2, size[1])
    return {"size": size, "shape": shape, "wrap": shape == "square" and draw(st.booleans())}


@st.composite
def masked_grids(draw):
    """Draw a grid, and half of the time a mask: the largest piece of some random cells."""
    arguments = draw(grids())
    if draw(st.booleans()):
        return arguments
    whole = mw.generate(algorithm="bond", p=1, **arguments)
    random = np.random.default_rng(draw(seeds))
    kept = [cell for cell in whole.cells() if random.random() < 0.8] or [(0, 0)]
    mask = np.zeros((whole.rows, whole.cols), bool)
    for cell in max(nx.connected_components(whole.to_networkx().subgraph(kept)), key=len):
        mask[cell] = True
    return {**arguments, "mask": mask}


@st.composite
def any_mazes(draw, one_way=True):
    """Draw a maze of any kind, with random end points. It may have loops, or no path."""
    kind = draw(st.sampled_from(["braided", "bond", "site", *["directed"] * one_way]))
    p, seed = draw(st.sampled_from([0, 0.4, 0.6, 0.8, 1])), draw(seeds)
    if kind == "site":
        maze = mw.generate(draw(sizes), "site", p=p, seed=seed)
    elif kind == "braided":
        maze = mw.generate(braid=p, seed=seed, **draw(masked_grids()))
    else:
        maze = mw.generate(algorithm=kind, p=p, seed=seed, **draw(masked_grids()))
    cells = st.sampled_from(list(maze.cells()))
    return maze.with_endpoints(draw(cells), draw(st.lists(cells, min_size=1, max_size=2)))


def grid_of(size, shape="square", wrap=False, mask=None):
    return Grid.of_size(size, shape, wrap)


def fewest_steps(maze):
    """Return NetworkX's distance to the nearest goal, or None."""
    steps = nx.single_source_shortest_path_length(maze.to_networkx(), maze.start)
    return min((steps[goal] for goal in maze.goals if goal in steps), default=None)


def assert_legal(maze, route):
    assert route[0] == maze.start
    assert route[-1] in maze.goals
    assert len(set(route)) == len(route)
    assert nx.is_path(maze.to_networkx(), list(route))
