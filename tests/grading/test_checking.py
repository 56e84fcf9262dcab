"""Judging routes, against NetworkX and brute force."""

import math
import random
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest

import mazewalk as mw
from mazewalk.grading.checking import marks as checking_marks
from mazewalk.grading.checking.checker import check
from mazewalk.grading.rules import Rules

KINDS = [
    {"braid": 0.5},
    {"shape": "hex", "braid": 0.5},
    {"shape": "triangle", "braid": 0.5},
    {"shape": "polar", "braid": 0.5},
    {"shape": "cairo", "braid": 0.5},
    {"shape": "organic", "braid": 0.5},
    {"weave": 0.8, "braid": 0.5},
    {"floors": 3, "braid": 0.5},
    {"floors": 2, "shape": "triangle"},
    {"wrap": True, "braid": 0.5},
    {"algorithm": "directed", "p": 0.8},
    {"algorithm": "site", "p": 0.75},
    {"algorithm": "bond", "p": 0.7, "goals": [(0, 3), (3, 0)]},
    {"endpoints": "random"},
]
ROOM = mw.Maze.from_tiles([[0, 0, 0], [0, 1, 0], [0, 0, 0]])


def marked(maze, cells):
    size = (maze.floors, maze.rows, maze.cols)[maze.floors == 1 :]
    grid = maze.to_numpy("tiles") if maze.kind == "tiles" else np.zeros(size, np.uint8)
    grid[tuple(np.transpose(list(cells)))] = 2
    return grid


def as_text(grid):
    return "\n".join(" ".join(map(str, row)) for row in grid.reshape(-1, grid.shape[-1]))


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("method", ["bfs", "dfs"])
@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 8), marks=pytest.mark.slow)])
def test_every_form_of_a_solvers_route_passes(kind, method, seeds):
    for seed in seeds:
        maze = mw.generate(5, seed=seed, **kind)
        route = mw.solve(maze, method)
        assert check(maze, None).correct == (route is None)
        if route is None:
            continue
        lengths = nx.shortest_path_length(maze.to_networkx(), maze.start)
        least = min(lengths[goal] for goal in maze.goals if goal in lengths)
        grid, cells = marked(maze, route), np.asarray(route)
        forms = [route, list(route), cells, str(cells), str(list(route)), route.moves]
        forms += [
            f"The path is {route.moves}.",
            "\n".join(f"{a} -> {b}" for a, b in pairwise(route)),
        ]
        forms += [route.moves.lower(), route.moves.split(), grid, as_text(grid), str(grid.tolist())]
        for form in forms:
            verdict = check(maze, form)
            assert verdict, (form, verdict)
            assert (verdict.steps, verdict.shortest_steps) == (route.steps, least)
            assert verdict.shortest == (route.steps == least)


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("count", [12, pytest.param(60, marks=pytest.mark.slow)])
def test_the_first_bad_step_of_a_damaged_route_is_named(kind, count):
    chance = random.Random(1)
    for seed in range(count):
        maze = mw.generate(4, seed=seed, **kind)
        cells = list(mw.solve(maze) or [maze.start, maze.goals[0]])
        step = chance.randrange(1, len(cells))
        cells[step] = tuple(part + chance.randint(-1, 1) for part in cells[step])
        graph = maze.to_networkx()
        bad = [n for n, edge in enumerate(pairwise(cells), 1) if not graph.has_edge(*edge)]
        verdict = check(maze, cells)
        assert verdict.correct == (not bad and cells[-1] in maze.goals)
        assert verdict.readable
        assert not bad or verdict.bad_step == bad[0]


@pytest.mark.parametrize(
    "make",
    [
        lambda size: mw.Maze.from_tiles(np.zeros(size)),
        lambda size: mw.Maze.from_tiles(np.zeros(size), start=(1, 1), goals=[(0, 0), (1, 2)]),
        lambda size: mw.generate(size, "directed", p=0.85, seed=2),
        lambda size: mw.generate(size, "bond", p=1, shape="hex", seed=1),
    ],
)
@pytest.mark.parametrize("size", [(3, 3), pytest.param((3, 4), marks=pytest.mark.slow)])
def test_marks_pass_just_when_they_are_the_cells_of_a_simple_path(make, size):
    maze = make(size)
    paths = nx.all_simple_paths(maze.to_networkx(), maze.start, maze.goals)
    routes = {frozenset(path) for path in paths}
    assert routes
    others = [cell for cell in maze.cells() if cell != maze.start]
    for length in range(len(others) + 1):
        for cells in combinations(others, length):
            verdict = check(maze, marked(maze, [maze.start, *cells]))
            assert verdict.readable
            assert verdict.correct == (frozenset([maze.start, *cells]) in routes)


def test_a_route_that_winds_at_random_through_a_room_is_put_in_order():
    room = mw.Maze.from_tiles(np.zeros((20, 20)))
    for seed in range(10):
        route = mw.solve(mw.generate(20, seed=seed))
        assert check(room, marked(room, route)).steps == route.steps


def test_marks_too_tangled_to_order_are_not_called_wrong(monkeypatch):
    monkeypatch.setattr(checking_marks, "_EFFORT", -(10**6))
    room = mw.Maze.from_tiles(np.zeros((20, 20)))
    verdict = check(room, marked(room, mw.solve(mw.generate(20, seed=1))))
    assert not verdict.readable
    assert "coordinates or moves" in verdict.message


@pytest.mark.parametrize("border", [True, False])
def test_thin_walls_take_a_marked_picture_in_tiles(border):
    maze = mw.generate((4, 5), seed=3)
    tiles = maze.as_tiles(border)
    assert check(maze, as_text(marked(tiles, mw.solve(tiles)))).steps == mw.solve(maze).steps


@pytest.mark.parametrize(
    ("answer", "bad_step", "message"),
    [
        ("ES", 2, "step 2, S from (0, 1) to (1, 1), runs into a wall"),
        ("N", 1, "step 1, N from (0, 0), leaves the grid"),
        ("EES", None, "the route ends at (1, 2), short of the goal (2, 2)"),
        ("EESSW", 5, "step 5 leaves the goal (2, 2), and the route ends at (2, 1)"),
        ([(0, 1), (0, 2)], 0, "the route begins at (0, 1), not at the start (0, 0)"),
        ([(0, 0), (0, 0)], 1, "stays on the spot"),
        ([(0, 0), (0, -1)], 1, "leaves the grid"),
        ([(0, 0), (0, 2)], 1, "jumps to a cell that is no neighbour"),
        ([(0, 0), (0, 1), (1, 2)], 2, "is diagonal"),
        ([(1, 1), (1, 2), (1, 3), (2, 3), (3, 3)], 0, "right if read as counting from 1"),
        ([(2, 2), (1, 2), (0, 2), (0, 1), (0, 0)], 0, "right if read backwards"),
        ("220\n020\n022", 2, "step 2, from (0, 1) to (1, 1), runs into a wall"),
        ("222\n010\n002", 3, "the marks break off at (0, 2)"),
        ("222\n212\n002", None, "(1, 0) is a dead end"),
        ("222\n012\n202", None, "(2, 0) is marked, but is not on the route"),
        ("022\n012\n002", 0, "the start (0, 0) is not marked"),
        ("no path", None, "but one takes 4 steps"),
    ],
)
def test_faults_are_named(answer, bad_step, message):
    verdict = check(ROOM, answer)
    assert (bool(verdict), verdict.readable, verdict.bad_step) == (False, True, bad_step)
    assert message in verdict.message


def test_walls_and_one_way_passages():
    maze = mw.Maze.from_passages([[0, 8], [0, 0]])
    assert "goes against a one-way passage; this maze has no path" in check(maze, "ES").message
    assert "crosses a wall" in check(maze, "SE").message


def test_a_route_may_turn_back():
    verdict = check(ROOM, "EWSSEE")
    assert (verdict.correct, verdict.shortest, verdict.steps) == (True, False, 6)


def test_a_start_that_is_the_goal_or_a_wall():
    assert check(mw.Maze.from_tiles([[0]]), "").steps == 0
    assert check(mw.Maze.from_tiles([[0]]), "2").steps == 0
    assert check(mw.Maze.from_tiles([[1]]), [(0, 0)]).bad_step == 0
    assert check(mw.Maze.from_tiles([[1]]), "no path")


def test_diagonal_routes():
    for seed in range(20):
        maze = mw.generate(8, "site", p=0.85, seed=seed)
        if route := mw.solve(maze, diagonal=True):
            for form in route, route.moves, marked(maze, route):
                assert check(maze, form, diagonal=True).shortest
    room = mw.Maze.from_tiles(np.zeros((2, 3)), goals=[(0, 2)])
    assert check(room, "south-east, north-east", diagonal=True).shortest is False
    assert "cuts the corner" in check(ROOM, "E SE S", diagonal=True).message


@pytest.mark.parametrize("diagonal", [False, True])
def test_with_costs_the_shortest_route_is_the_cheapest(diagonal):
    costs = np.array([[1, 9, 1], [0.1, 9.5, 1], [0.2, 0.3, 1]])
    maze = mw.Maze.from_costs(costs, goals=[(0, 2)])
    graph = nx.grid_2d_graph(3, 3)
    if diagonal:
        graph.add_edges_from((a, b) for a, b in combinations(graph, 2) if math.dist(a, b) < 2)
    totals = {
        tuple(path): sum(costs[b] * math.dist(a, b) for a, b in pairwise(path))
        for path in nx.all_simple_paths(graph, (0, 0), (0, 2))
    }
    for path, total in totals.items():
        verdict = check(maze, path, diagonal=diagonal)
        assert verdict.correct
        assert verdict.shortest == math.isclose(total, min(totals.values()))
    assert check(maze, "EE").message == "a route of cost 10; the cheapest costs 3.6"
    assert check(maze, "SSEENN, at a cost of 3.6").shortest
    assert "a cost of 3.6" in check(maze, "SSEENN, at a cost of 6").message


def test_on_floors_up_and_down_are_stairs():
    maze = mw.generate(2, "bond", p=1, floors=2, seed=1)
    assert (maze.start, maze.goals) == ((0, 0, 0), ((1, 1, 1),))
    for answer in (
        "E S UP",
        "ESU",
        "east, upstairs, south",
        "up, down, up, E, S",
        "right, up, south",
    ):
        assert check(maze, answer), answer
    assert check(maze, "(0,0,0) (1,0,0) (1,0,1) (1,1,1)").shortest
    assert check(maze, "E S DOWN").bad_step == 3
    assert not check(maze, "right, down, upstairs").readable  # Here "down" may mean south.
    assert not check(maze, [[]]).readable
    assert "3 numbers" in check(maze, "(0,0) (0,1) (1,1)").message


def test_an_underpass_is_one_step():
    maze = mw.generate(8, weave=1, seed=1)
    under = next(edge for edge in maze.to_networkx().edges if math.dist(*edge) == 2)
    maze = maze.with_endpoints(under[0], [under[1]])
    assert check(maze, under).steps == check(maze, mw.solve(maze).moves).steps == 1
    crossing = tuple((a + b) // 2 for a, b in zip(*under, strict=True))
    assert check(maze, [under[0], crossing, under[1]]).bad_step == 1


def test_plain_answers_get_the_verdict_that_they_get_among_words():
    chance = random.Random(1)
    for seed in range(50):
        maze = mw.generate((3, 4), "bond", p=0.8, seed=seed)
        moves = "".join(chance.choices("EEESSSNW", k=5))
        cells = Rules(maze, diagonal=False).trail(moves)
        words = [{"N": "up", "E": "right", "S": "Down", "W": "LEFT"}[move] for move in moves]
        for plain in (
            moves,
            " ".join(moves.lower()),
            "\n".join(words),
            ", ".join(words),
            str(cells),
            " -> ".join(map(str, cells)),
        ):
            assert check(maze, plain) == check(maze, f"Path: {plain}")


def test_two_columns_can_be_a_grid_or_cells():
    maze = mw.Maze.from_tiles([[0, 0], [1, 0]])
    assert check(maze, [[2, 2], [1, 2]]).form == "grid"
    assert check(maze, "2\n2 2\n1 2").form == "grid"
    assert check(maze, "2 2\n2 2\n1 2").form == "grid"
    assert check(maze, [[0, 0], [0, 1]]).form == "coordinates"
    assert check(maze, "0 0\n0 1\n1 1").form == "coordinates"


@pytest.mark.parametrize("answer", [3, b"EESS", {(0, 0), (0, 1)}, object()])
def test_what_is_no_answer_at_all_raises(answer):
    with pytest.raises(mw.MazeError, match="an answer is text"):
        check(ROOM, answer)


def test_south_and_east_round_stairs_are_moves_and_no_labels():
    for seed in range(20):
        maze = mw.generate(2, floors=2, seed=seed)
        assert mw.check(maze, mw.solve(maze).moves).shortest
    assert not mw.check(mw.generate(1, floors=2), "S UP E").correct
