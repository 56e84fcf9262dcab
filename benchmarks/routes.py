"""Routes on game maps and over costs, beside pyastar2d, dijkstra3d and tcod.

The maps are made to be like seven families of the MovingAI benchmarks. pyastar2d's diagonal steps
cost 1 and may cut corners, so its routes differ; ours are checked against our A*.
"""

import math
import pickle
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial

import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy.ndimage import gaussian_filter, label

import mazewalk as mw
from benchmarks.harness import DEFINE_PEAK, Row, agree, duration, faster, side_by_side

Walls = NDArray[np.bool_]
Query = tuple[tuple[int, int], tuple[int, int]]

SIZE = 512
QUERIES = 100
PREPARING = f"""{DEFINE_PEAK}
import pickle, sys, time, mazewalk as mw
maze, diagonal = pickle.load(sys.stdin.buffer)
mw.Router(mw.generate(2))
before, began = peak(), time.process_time()
mw.Router(maze, diagonal).route((0, 0), (511, 511))
print(peak() - before, time.process_time() - began)
"""


def rooms(random: np.random.Generator) -> Walls:
    walls = np.zeros((SIZE, SIZE), bool)
    walls[::16] = walls[:, ::16] = True
    for lines in walls, walls.T:
        for line in range(16, SIZE, 16):
            doors = np.arange(0, SIZE, 16) + random.integers(1, 16, SIZE // 16)
            lines[line, doors[random.random(len(doors)) < 0.8]] = False
    return walls


def hills(random: np.random.Generator, width: float) -> NDArray[np.float64]:
    heights = gaussian_filter(random.normal(size=(SIZE, SIZE)), width)
    return heights / heights.std()


def cliffs(random: np.random.Generator) -> Walls:
    """Lakes and ridges with ragged edges, as in a strategy game."""
    ragged = 0.07 * hills(random, 2)
    ridges = (abs(hills(random, 45) + ragged) < 0.06) & (hills(random, 14) < 0.9)
    return ridges | (hills(random, 28) + ragged > 0.55)


def city(random: np.random.Generator) -> Walls:
    """Buildings that are not square to the grid."""
    picture = Image.new("1", (SIZE, SIZE))
    for _ in range(90):
        corners = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
        corners = corners.real * random.uniform(8, 45) + 1j * corners.imag * random.uniform(4, 14)
        corners *= np.exp(1j * random.choice([0.6, 0.6 + math.pi / 2, 0.9]))
        corners += complex(*random.uniform(0, SIZE, 2))
        ImageDraw.Draw(picture).polygon([(point.real, point.imag) for point in corners], fill=1)
    return np.array(picture)


def dungeon(random: np.random.Generator) -> Walls:
    """Rough halls and passages in solid rock, as in a role-playing game."""
    plan = mw.generate(63, "dungeon", room=9, seed=1).to_numpy("tiles")
    rock = np.pad(plan, (0, 64 - len(plan)), constant_values=1).repeat(8, 0).repeat(8, 1)
    return gaussian_filter(rock.astype(float), 1.5) + 0.13 * hills(random, 1.5) > 0.5


def maze(corridor: int, random: np.random.Generator) -> Walls:
    cells = (SIZE - 1) // (corridor + 1)
    carved = mw.generate(cells, "growing-tree", newest=0.9, seed=1).as_tiles(
        corridor_width=corridor
    )
    return np.pad(carved.to_numpy("tiles"), (0, SIZE - carved.rows), constant_values=1) > 0


MAPS: dict[str, Callable[[np.random.Generator], Walls]] = {
    "Rooms": rooms,
    "Cliffs": cliffs,
    "City": city,
    "Dungeon": dungeon,
    "Maze, corridors 4 wide": partial(maze, 4),
    "Maze, corridors 1 wide": partial(maze, 1),
    "10 % blocks": lambda random: random.random((SIZE, SIZE)) < 0.1,
}


def queries_on(walls: Walls, router: mw.Router, random: np.random.Generator) -> list[Query]:
    """Choose pairs in the largest piece, with lengths spread evenly from 0 to the longest."""
    pieces, _ = label(~walls)
    cells = np.argwhere(pieces == np.bincount(pieces[pieces > 0]).argmax())
    starts, goals = random.choice(cells, (2, 50 * QUERIES))
    costs = router.costs(starts, goals)
    wanted = np.linspace(0, costs.max(), QUERIES)
    chosen = abs(costs - wanted[:, None]).argmin(axis=1)
    return [(tuple(starts[pair].tolist()), tuple(goals[pair].tolist())) for pair in chosen]


def race(walls: Walls, router: mw.Router, queries: list[Query]) -> list[float]:
    """Return the mean time of a query by pyastar2d, `jps` and the router."""
    tiles = mw.Maze.from_tiles(walls)
    weights = np.where(walls, np.float32(np.inf), np.float32(1))

    def solved(method: str, start: tuple[int, int], goal: tuple[int, int]) -> mw.Route:
        return mw.solve(tiles.with_endpoints(start, [goal]), method, diagonal=True)

    for query in queries:
        costs = {solved("astar", *query).cost, solved("jps", *query).cost}
        agree(costs == {router.route(*query).cost}, f"the costs of {query}")

    def answer_all(solver: Callable[..., object]) -> None:
        for query in queries:
            np.asarray(solver(*query))

    peer = partial(pyastar2d.astar_path, weights, allow_diagonal=True)
    works = (partial(answer_all, solver) for solver in (peer, partial(solved, "jps"), router.route))
    return [time / len(queries) for time in side_by_side(*works, rounds=2)]


def game_maps() -> Iterator[Row]:
    times = []
    for name, make in MAPS.items():
        random = np.random.default_rng(1)
        walls = make(random)
        router = mw.Router(mw.Maze.from_tiles(walls), diagonal=True)
        times.append(race(walls, router, queries_on(walls, router, random)))
        peer, jumping, routed = times[-1]
        yield faster(f"{name}, `jps`", jumping, "pyastar2d", peer, None)
        yield faster(f"{name}, `Router.route`", routed, "pyastar2d", peer, 4)
    peer, jumping, routed = map(statistics.geometric_mean, zip(*times, strict=True))
    yield faster("Geometric mean, `jps`", jumping, "pyastar2d", peer, 12)
    yield faster("Geometric mean, `Router.route`", routed, "pyastar2d", peer, 40)


def preparing() -> Iterator[Row]:
    random = np.random.default_rng(1)
    costly = mw.Maze.from_costs(random.integers(1, 10, (SIZE, SIZE)))
    jobs = {name: (mw.Maze.from_tiles(make(random)), True) for name, make in MAPS.items()}
    jobs["Costs 1 to 9"] = costly, False
    jobs["Costs 1 to 9, diagonal"] = costly, True
    jobs["One-way passages"] = mw.generate(SIZE, "directed", p=0.8, seed=1), False
    jobs["Open hexagons"] = mw.generate(SIZE, "bond", p=0.9, shape="hex", seed=1), False
    peaks, times = {}, {}
    for name, job in jobs.items():
        output = subprocess.check_output([sys.executable, "-c", PREPARING], input=pickle.dumps(job))
        peaks[name], times[name] = map(float, output.split())
    work = f"Preparing a `Router` at {SIZE}x{SIZE}, the most of {len(jobs)} maps"
    slowest, largest = max(times, key=times.get), max(peaks, key=peaks.get)
    yield Row(f"{work} ({slowest})", duration(times[slowest]), "", times[slowest], "s", at_most=2)
    yield Row(f"{work} ({largest})", "", "", peaks[largest] / 1e6, "MB", at_most=100)


def over_costs(work: str, costs: NDArray[np.generic], targets: dict[str, float]) -> Iterator[Row]:
    """Go from corner to corner by straight steps, with the array in and the route out."""
    start, goal = (0, 0), (len(costs) - 1, len(costs) - 1)
    peers = {
        "dijkstra3d": lambda: dijkstra3d.dijkstra(costs, start, goal, connectivity=4),
        "pyastar2d": lambda: pyastar2d.astar_path(costs.astype("f4", copy=False), start, goal),
        "tcod": lambda: np.array([start, *tcod.path.AStar(costs, 0).get_path(*start, *goal)]),
    }

    def ours() -> NDArray[np.int32]:
        return np.asarray(mw.solve(mw.Maze.from_costs(costs)))

    def cost_of(route: NDArray[np.integer]) -> float:
        return costs[tuple(route[1:].T)].sum(dtype=float)

    for name in targets:  # The peers add in single precision.
        agree(0 <= cost_of(peers[name]()) - cost_of(ours()) < 0.1, f"costs by {name}")
    time, *others = side_by_side(ours, *map(peers.get, targets), rounds=3)
    for (name, target), theirs in zip(targets.items(), others, strict=True):
        yield faster(work, time, name, theirs, target)


def measure() -> Iterator[Row]:
    yield from game_maps()
    yield from preparing()
    random = np.random.default_rng(1)
    whole = random.integers(1, 10, (1000, 1000), np.uint8)
    yield from over_costs("1000x1000, costs 1 to 9", whole, {"dijkstra3d": 5})
    fractional = random.uniform(1, 9, (1000, 1000)).astype(np.float32)
    targets = dict.fromkeys(["dijkstra3d", "tcod", "pyastar2d"], 1.0)
    yield from over_costs("1000x1000, fractional costs", fractional, targets)
