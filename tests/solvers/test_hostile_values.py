"""Extreme mazes and odd arguments give a right answer or a MazeError, also among threads."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mazewalk as mw
from tests.processes import run_capped
from tests.solvers.reference import assert_cheapest, least_cost, sampled, seeds, weighted_graph

# A bitboard's lines end at multiples of 64, and in one or two columns sides share their offsets.
LENGTHS = [1, 2, 3, 63, 64, 65, 128]
EXTREME_COSTS = [5e-324, 1e-300, 1e-17, 1, 255, 256, 1e17, 1e290]
ODD_VALUES = [
    *(None, "no", b"1", -1, 2, 0.5, math.nan, math.inf, 1e308, 10**400, 1j, [], [[]], object()),
    *(True, np.True_, np.int8(1), np.float16(1), np.array(1), np.array([1, 0]), np.zeros((0, 2))),
    *((0, 2**31), (-1, 0), (0.0, 0), (True, True), (0, 0, 0), [(2**64, 0)], [(None, 0)], {0: 0}),
    np.full((1, 2), 2**63, np.uint64),
]


def extreme_maze(seed):
    """Return a thin strip of tiles, perhaps with extreme costs, and ends that may be walls."""
    random = np.random.default_rng(seed)
    size = random.permutation([random.choice(LENGTHS), random.choice(LENGTHS[:3])])
    maze = mw.Maze.from_tiles(random.random(size) < random.choice([0, 0.02, 0.2, 1]))
    if seed % 3 == 0:
        maze = maze.with_costs(random.choice(random.choice(EXTREME_COSTS, 2), size))
    ends = random.integers(size, size=(random.choice([2, 2, 9]), 2))
    return maze.with_endpoints(ends[0], ends[1:]), seed % 2 == 0


def check_extreme_maze(seed):
    maze, diagonal = extreme_maze(seed)
    graph, router = weighted_graph(maze, diagonal), mw.Router(maze, diagonal)
    least = least_cost(graph, maze.start, maze.goals) if maze.start in graph else math.inf
    assert mw.analyze(maze).solvable == (least < math.inf)
    if maze.costs is not None and maze.costs.min() < 1e-300:
        least = None  # The smallest floats have too few digits to be multiplied by √2.
    routes = [mw.solve(maze, method, diagonal=diagonal) for method in ("bfs", "astar", "jps")]
    found = router.costs(maze.start, maze.goals).min(), router.costs_to(maze.goals)[maze.start]
    if least is not None:
        assert found == pytest.approx([least] * 2, rel=1e-11, abs=0)
        for route in routes:
            assert_cheapest(graph, route, maze.start, maze.goals, least)
    for turn_cost in 5e-324, 1, 1e290:
        route = mw.solve(maze, diagonal=diagonal, turn_cost=turn_cost, nearest=True)
        assert (route is not None) == (maze.start in graph)
        assert (route is not None and route[-1] in maze.goals) == (routes[0] is not None)


@sampled(100, 2000)
def test_thin_strips_and_extreme_costs(count):
    for seed in seeds(count):
        check_extreme_maze(seed)


@pytest.mark.parametrize(
    "call",
    [
        *(
            lambda maze, value, name=name: mw.solve(maze, **{name: value})
            for name in ("method", "order", "diagonal", "turn_cost", "nearest")
        ),
        lambda maze, value: mw.analyze(maze, count_routes=value),
        lambda maze, value: mw.distances(maze, value),
        lambda maze, value: mw.Router(maze, value),
        lambda maze, value: mw.Router(maze).route(value, (0, 0)),
        lambda maze, value: mw.Router(maze).costs(value, (0, 0)),
        lambda maze, value: mw.Router(maze).costs((0, 0), (0, 0), workers=value),
        lambda maze, value: mw.Router(maze).costs_to(value),
    ],
)
def test_odd_arguments_are_mostly_refused_and_never_with_another_error(call):
    maze, refused = mw.Maze.from_tiles([[0, 0], [1, 0]]), 0
    for value in ODD_VALUES:
        try:
            call(maze, value)
        except mw.MazeError:
            refused += 1
    assert refused >= 2


def test_threads_share_a_maze_whatever_they_ask_of_it():
    size = 120 if mw.COMPILED else 12
    tiles = mw.Maze.from_tiles(np.random.default_rng(0).random((size, size)) < 0.25)
    mazes = [tiles, tiles.with_costs(np.random.default_rng(1).uniform(1, 9, (size, size)))]
    ends = np.random.default_rng(2).integers(size, size=(24, 2, 2))

    def answers(number):
        maze = mazes[number % 2].with_endpoints(ends[number, 0], ends[number, 1:])
        jumped = mw.solve(maze, "jps", diagonal=number % 4 < 2, nearest=True)
        return jumped, mw.solve(maze, turn_cost=0.5), mw.analyze(maze, count_routes=False)

    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(answers, range(len(ends))))
    assert together == list(map(answers, range(len(ends))))


@pytest.mark.skipif(not mw.COMPILED, reason="needs compiled kernels")
def test_a_turn_cost_on_a_huge_maze_is_refused_at_once():
    program = (
        "import mazewalk as mw, numpy as np\n"
        "mw.solve(mw.Maze.from_tiles(np.zeros((7100, 7100), bool)), turn_cost=1)"
    )
    assert "more than the limit of 50 million" in run_capped("-c", program).stderr
