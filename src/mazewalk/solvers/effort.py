"""How hard a maze is for a person, who sees its walls and none of its costs."""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from mazewalk.kernels.core.buffers import zeros
from mazewalk.kernels.core.counting import count_degrees
from mazewalk.kernels.searching.branches import Branches
from mazewalk.kernels.searching.effort import Person
from mazewalk.kernels.searching.search import measure_distances
from mazewalk.model.grid import Grid
from mazewalk.model.layout import warn_if_slow
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route, indices_of
from mazewalk.solvers.solving import solve

_MOST_WALKS = 32
_CELLS_TO_WALK = 1 << 18  # A large maze gets fewer walks, to save time.
_ENDLESS = 1 << 62
_NO_BEARINGS = memoryview(b"").cast("i")


class PerfectMaze(NamedTuple):
    """The only route of a perfect maze, and what hangs from it."""

    route: Route
    branches: Branches


def ways_out(degrees: list[int]) -> int:
    """Add up the ways out of all cells. `degrees` says how many have 0, 1, 2 and more."""
    return sum(map(mul, degrees, range(len(degrees))))


def as_perfect(maze: Maze, degrees: list[int]) -> PerfectMaze | None:
    """Take apart a perfect maze with one goal, and give None for any other."""
    layout = layout_of(maze)
    grid, cells = layout.grid, sum(degrees)
    if len(maze.goals) > 1 or ways_out(degrees) != 2 * (cells - 1):
        return None
    start, goal = grid.number(maze.start), grid.number(maze.goals[0])
    if layout.is_solid(start) or layout.is_solid(goal):
        return None
    warn_if_slow(grid.count)
    branches = Branches(grid.lattice, layout.cells)
    packed = branches.route(start, goal, cells)
    return PerfectMaze(Route(grid, packed), branches) if packed else None


def shortest_route(maze: Maze) -> Route | None:
    """Return a route of the fewest steps, whatever its cells cost."""
    return solve(Maze(layout_of(maze).with_costs(None), maze.start, maze.goals))


def effort_of(maze: Maze) -> float | None:
    """Return the `effort` of `analyze` alone."""
    layout = layout_of(maze)
    if perfect := as_perfect(maze, count_degrees(layout.cells)):
        return effort_in_perfect(layout.grid, perfect)
    route = shortest_route(maze)
    return effort_along(maze, route, layout.has_one_way()) if route else None


def effort_along(maze: Maze, route: Route, one_way: bool) -> float:
    """Return the mean steps that a person takes beyond a shortest route's, from the easier end.

    Among one-way passages a person begins at the start.
    """
    layout = layout_of(maze)
    grid, walks = layout.grid, _walks(layout.grid)

    def steps_from(start: int, goal: int, others: Sequence[int], enough: int) -> int:
        person = Person(grid.lattice, layout.cells, goal, _bearings(grid, goal, others), 1)
        return person.steps_from(start, walks, enough)

    start, goal = indices_of(route)[0], indices_of(route)[-1]
    others = [number for number in map(grid.number, maze.goals) if number != goal]
    steps = steps_from(start, goal, others, _ENDLESS)
    if not one_way and steps > walks * route.steps:
        steps = steps_from(goal, start, (), steps)
    return round(steps / walks - route.steps, 2)


def effort_in_perfect(grid: Grid, perfect: PerfectMaze) -> float:
    """Return what `effort_along` would, many times as fast."""
    route, branches = perfect
    cells, walks = indices_of(route), _walks(grid)
    steps = branches.steps(_bearings(grid, cells[-1]), False, walks, _ENDLESS)
    steps = branches.steps(_bearings(grid, cells[0]), True, walks, steps)
    return round(steps / walks - route.steps, 2)


def _walks(grid: Grid) -> int:
    return max(1, min(_MOST_WALKS, _CELLS_TO_WALK // grid.count))


def _bearings(grid: Grid, goal: int, others: Sequence[int] = ()) -> memoryview:
    """Return the bearings of a `Person` who aims at one goal, and also stops at the others."""
    if grid.plain and not others:
        return _NO_BEARINGS
    bearings = zeros(grid.count, "i")
    measure_distances(grid.lattice, grid.allowed_sides(), goal, bearings)
    for other in others:
        bearings[other] = 0
    return bearings
