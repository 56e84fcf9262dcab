"""What a seed gives is fixed for good, on every platform, compiled or not.

seeds.json only ever gains entries: `python -m tests.release.test_seeds` adds those of new cases.
"""

import hashlib
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest

import mazewalk as mw
from mazewalk.generators.table import ALGORITHMS
from mazewalk.shapes.table import SHAPES
from mazewalk.solvers.table import METHODS

GOLDEN = Path(__file__).with_name("seeds.json")
SEEDS = [0, 1, 2**64 - 1]
HOLED = np.ones((13, 18), bool)
HOLED[:4, :5] = HOLED[6:9, 7:12] = False
GRIDS = {
    "square": {"size": (13, 18)},
    "even": {"size": 12},
    "hex": {"size": (13, 18), "shape": "hex"},
    "triangle": {"size": (13, 18), "shape": "triangle"},
    "polar": {"size": 8, "shape": "polar"},
    "wrapped": {"size": (13, 18), "wrap": True},
    "masked": {"size": None, "mask": HOLED},
    "cairo": {"size": (13, 18), "shape": "cairo"},
    "organic": {"size": (13, 18), "shape": "organic"},
    "floors": {"size": (6, 7), "floors": 3},
    "triangle floors": {"size": (6, 7), "floors": 2, "shape": "triangle"},
}
WHOLE_OPTIONS = {"room": 4, "level": 5, "closed": True, "corridor_width": 2}


def mazes(**options):
    made = [mw.generate(seed=seed, **options) for seed in SEEDS]
    return [[maze.to_numpy().tolist(), list(maze.cells()), maze.start, maze.goals] for maze in made]


def routes(method, making, **options):
    def route(seed):
        try:
            return list(mw.solve(mw.generate(seed=seed, **making), method, **options) or [])
        except mw.UndecidedError:
            return "undecided"

    return [route(seed) for seed in SEEDS]


def large(method=None, diagonal=False, **making):
    """Hash one maze, or its route, of a size at which kernels work in blocks and rounds."""
    if not mw.COMPILED:
        pytest.skip("takes minutes uncompiled")
    maze = mw.generate(seed=5, **{"size": (521, 530), **making})
    if method is None:
        return hashlib.sha256(maze.to_numpy().tobytes()).hexdigest()
    route = np.asarray(mw.solve(maze, method, diagonal=diagonal), "<i4")
    return hashlib.sha256(route.tobytes()).hexdigest()


def large_cases():
    for name in ALGORITHMS:
        yield f"{name} large", (large, {"algorithm": name})
    for method in METHODS:
        braid = 0 if method == "wall-follower" else 0.3
        yield f"{method} large", (large, {"method": method, "algorithm": "kruskal", "braid": braid})
    cave = {"algorithm": "cave", "p": 0.6}
    yield "astar large diagonal", (large, {"method": "astar", "diagonal": True, **cave})
    for name, making in {
        "woven": {"weave": 0.5},
        "floors": {"size": 300, "floors": 3},
        "cairo": {"shape": "cairo"},
        "organic": {"size": (201, 330), "shape": "organic"},
        "reveal": {"size": 260, "reveal": "star"},
        "outline": {"size": 100, "shape": "polar", "outline": "heart"},
    }.items():
        yield f"{name} large", (large, making)
    for grid in "hex", "triangle", "polar", "wrapped":
        making = {**GRIDS[grid], "size": 300 if grid == "polar" else (521, 530)}
        yield f"kruskal large {grid}", (large, {"algorithm": "kruskal", **making})
        yield f"astar large {grid}", (large, {"method": "astar", "braid": 0.5, **making})


def cases():
    for name, algorithm in ALGORITHMS.items():
        for grid in GRIDS if algorithm.any_grid else ["square", "even"]:
            yield f"{name} {grid}", (mazes, {"algorithm": name, **GRIDS[grid]})
        square = {"algorithm": name, **GRIDS["square"]}
        if algorithm.braids:
            yield f"{name} braided", (mazes, {**square, "braid": 0.6})
        if algorithm.perfect and algorithm.kind == "walls":
            yield f"{name} woven", (mazes, {**square, "weave": 0.6})
        for option in algorithm.options:
            yield f"{name} {option}", (mazes, {**square, option: WHOLE_OPTIONS.get(option, 0.7)})
    for grid, arguments in GRIDS.items():
        looped = {"algorithm": "kruskal", "braid": 0.8, **arguments}
        for endpoints in "random", "farthest":
            yield f"{endpoints} {grid}", (mazes, {**looped, "endpoints": endpoints})
        for method in METHODS:
            yield f"{method} {grid}", (routes, {"method": method, "making": looped})
    field = {"size": 20, "algorithm": "site", "p": 0.85, "endpoints": "random"}
    for method in METHODS:
        yield f"{method} ordered", (routes, {"method": method, "making": field, "order": "WSEN"})
    yield "bfs diagonal", (routes, {"method": "bfs", "making": field, "diagonal": True})


def figures(**making):
    made = [mw.generate(seed=seed, **making) for seed in SEEDS]
    return [[mw.analyze(maze).decoys, mw.analyze(maze).effort, maze.rooms] for maze in made]


def priced(making, scale=1, router=False, **options):
    def route(seed):
        maze = mw.generate(seed=seed, **making)
        shape = maze.to_numpy().shape
        maze = maze.with_costs((np.arange(np.prod(shape)).reshape(shape) ** 2 % 7 + 1) * scale)
        if router:
            return list(mw.Router(maze, **options).route(maze.start, maze.goals[0]) or [])
        return list(mw.solve(maze, **options) or [])

    return [route(seed) for seed in SEEDS]


def book(**options):
    with TemporaryDirectory() as folder:
        made = mw.book(Path(folder, "book.pdf"), 6, seed=1, **options)
    return [[maze.to_numpy().tolist(), maze.start, maze.goals] for maze in made]


def designed_cases():
    puzzle = {"algorithm": "puzzle", "size": 14}
    for level in 1, 2, 4:
        yield f"puzzle level {level}", (mazes, {**puzzle, "level": level})
    for outline in "circle", "triangle", "hexagon", "diamond", "star", "heart":
        yield f"outline {outline}", (mazes, {"size": 15, "outline": outline})
    for shape in SHAPES:
        heart = {"size": 9, "shape": shape}
        yield f"heart on {shape}", (mazes, {**heart, "outline": "heart"})
        yield f"reveal on {shape}", (mazes, {**heart, "size": 16, "reveal": "heart"})
        yield f"proportions on {shape}", (mazes, {**heart, "mask": HOLED, "keep_proportions": True})
    yield "reveal that strays", (mazes, {"size": 14, "shape": "triangle", "reveal": "star"})
    for grid in "wrapped", "masked":
        yield f"reveal {grid}", (mazes, {**GRIDS[grid], "algorithm": "prim", "reveal": HOLED[::-1]})
    for grid in "cairo", "organic", "floors", "triangle floors":
        yield f"rim {grid}", (mazes, {**GRIDS[grid], "endpoints": "rim"})
    yield "star on floors", (mazes, {"size": 10, "floors": 2, "outline": "star"})
    woven = {"size": 12, "weave": 0.5, "braid": 0.3, "endpoints": "random"}
    for name in "backtracker", "puzzle":
        yield f"{name} woven and braided", (mazes, {**woven, "algorithm": name})
    apart = HOLED & (np.arange(18) != 14)
    for pieces in "join", "largest":
        yield f"pieces {pieces}", (mazes, {"size": None, "mask": apart, "pieces": pieces})
    yield "rim", (mazes, {**GRIDS["masked"], "endpoints": "rim"})
    yield "effort", (figures, puzzle)
    yield "rooms", (figures, {"size": 24, "algorithm": "dungeon"})
    yield "book", (book, {"shapes": ["square", "polar"]})
    yield "book levels", (book, {"levels": "easy,hard", "shapes": ["square", "hex"]})


def priced_cases():
    field = {"size": 20, "algorithm": "site", "p": 0.85, "endpoints": "random"}
    for name, options in {
        "whole": {},
        "fractional": {"scale": 0.25},
        "astar": {"method": "astar", "diagonal": True},
        "turns": {"turn_cost": 0.5},
        "router": {"router": True},
    }.items():
        yield f"costs {name}", (priced, {"making": field, **options})
    yield "jps diagonal", (routes, {"method": "jps", "making": field, "diagonal": True})
    yield "nearest", (routes, {"method": "bfs", "making": {**field, "p": 0.5}, "nearest": True})


CASES = dict([*cases(), *large_cases(), *designed_cases(), *priced_cases()])


def digest(name):
    work, arguments = CASES[name]
    return hashlib.sha256(json.dumps(work(**arguments)).encode()).hexdigest()[:16]


@pytest.mark.filterwarnings("ignore:.*(weave|woven|crossing|tunnel)")
@pytest.mark.parametrize("name", sorted({*CASES, *json.loads(GOLDEN.read_text())}))
def test_a_seed_gives_what_it_always_gave(name):
    assert digest(name) == json.loads(GOLDEN.read_text())[name]


if __name__ == "__main__":
    added = {name: digest(name) for name in CASES} | json.loads(GOLDEN.read_text())
    GOLDEN.write_text(json.dumps(added, indent=1, sort_keys=True) + "\n")
