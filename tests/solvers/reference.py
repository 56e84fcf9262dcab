"""Random mazes with costs, and their cheapest routes by NetworkX."""

import math
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

import mazewalk as mw
from mazewalk.model.maze import layout_of

GRIDS = [
    {},
    {"wrap": True},
    {"floors": 2},
    *({"shape": shape} for shape in ("hex", "triangle", "polar", "cairo", "organic")),
]
# How to draw costs. They reach each queue: whole buckets, unsorted buckets, and the heap.
COSTS = [
    lambda random, size: random.integers(1, 3, size),
    lambda random, size: random.integers(1, 10, size),
    lambda random, size: random.choice([1, 200, 255], size),
    lambda random, size: random.integers(1, 100_000, size),
    lambda random, size: random.uniform(1, 9, size),
    lambda random, size: random.uniform(1e-9, 1, size),
    lambda random, size: 10 ** random.uniform(-30, 30, size),
]


def pick(random, choices):
    return choices[random.integers(len(choices))]


def random_tiles(random, most=12):
    """Scatter single tiles, or blocks, which leave open ground and long walls."""
    rows, cols = random.integers(1, most + 1, 2)
    if random.random() < 0.5:
        return random.random((rows, cols)) < pick(random, [0, 0.05, 0.15, 0.3, 0.4])
    tiles = np.zeros((rows, cols), bool)
    for _ in range(random.integers(most)):
        row, col, height, width = random.integers([rows, cols, 1 + rows // 3, 1 + cols // 3])
        tiles[row : row + height + 1, col : col + width + 1] = True
    return tiles


def random_maze(seed, most=9, costs=True):
    """Return a maze of any kind with random end points, and whether to step diagonally."""
    random = np.random.default_rng(seed)
    grid = pick(random, GRIDS)
    size = int(random.integers(2, most // 2 + 2))
    if grid.get("shape") != "polar":
        size = tuple(random.integers(2, most + 1, 2).tolist())
    kind = pick(random, ["tiles", "tiles", "directed", "bond", "braided", "weave"])
    if kind == "tiles":
        tiles = random_tiles(random, most)
        tiles[0, 0] = False
        maze = mw.Maze.from_tiles(tiles)
    elif kind == "weave":
        maze = mw.generate(size, weave=0.5, braid=0.5, seed=seed)
    elif kind == "braided":
        maze = mw.generate(size, braid=random.random(), seed=seed, **grid)
    else:
        maze = mw.generate(size, kind, p=pick(random, [0.6, 0.8, 1]), seed=seed, **grid)
    if costs:
        maze = maze.with_costs(pick(random, COSTS)(random, layout_of(maze).grid.dimensions))
    return with_random_ends(maze, random), kind == "tiles" and bool(random.integers(2))


def with_random_ends(maze, random):
    cells = list(maze.cells())
    goals = [pick(random, cells) for _ in range(pick(random, [1, 1, 3]))]
    return maze.with_endpoints(pick(random, cells), goals)


def weighted_graph(maze, diagonal):
    graph, costs = nx.DiGraph(), maze.costs
    graph.add_nodes_from(maze.cells())

    def link(cell, to, length):
        graph.add_edge(cell, to, weight=length * (1 if costs is None else float(costs[to])))

    for cell in maze.cells():
        for to in maze.neighbors(cell):
            link(cell, to, 1)
        for down, right in [(1, 1), (1, -1), (-1, 1), (-1, -1)] * diagonal:
            row, col = cell[0] + down, cell[1] + right
            if all(tile in graph for tile in [(row, cell[1]), (cell[0], col), (row, col)]):
                link(cell, (row, col), math.sqrt(2))
    return graph


def least_cost(graph, start, goals):
    costs = nx.single_source_dijkstra_path_length(graph, start)
    return min(costs.get(goal, math.inf) for goal in goals)


def assert_cheapest(graph, route, start, goals, least=None):
    """Check that a route is legal, costs what it says, and that none costs less."""
    least = least_cost(graph, start, goals) if least is None else least
    assert (route is None) == (least == math.inf)
    if route is not None:
        assert route[0] == start
        assert route[-1] in goals
        walked = sum(graph.edges[step]["weight"] for step in pairwise(route))
        assert math.isclose(walked, least, rel_tol=1e-11)
        assert math.isclose(route.cost, least, rel_tol=1e-11)


def seeds(count):
    """Return so many seeds, or a few where the kernels run uncompiled."""
    return range(count if mw.COMPILED else 1 + count // 10)


def sampled(quick, thorough):
    """Give a test a `count` of cases: a few in every run, and many among the slow tests."""
    counts = [quick, pytest.param(thorough, marks=pytest.mark.slow)]
    return pytest.mark.parametrize("count", counts)
