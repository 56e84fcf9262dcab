"""How hard a maze is for a person, who sees its walls and none of its costs."""

from typing import NamedTuple

from mazewalk.kernels.core.buffers import zeros
from mazewalk.kernels.core.counting import count_degrees
from mazewalk.kernels.searching.branches import Branches
from mazewalk.kernels.searching.effort import Person, measure_bearings
from mazewalk.kernels.searching.search import measure_distances
from mazewalk.model.grid import Grid
from mazewalk.model.layout import warn_if_slow
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route, indices_of
from mazewalk.solvers.solving import solve

_MOST_WALKS = 32
_CELLS_TO_WALK = 1 << 18  # A large maze gets fewer walks, to save time.


class PerfectMaze(NamedTuple):
    """The only route of a perfect maze, and what hangs from it."""

    route: Route
    branches: Branches


def as_perfect(maze: Maze, degrees: list[int]) -> PerfectMaze | None:
    """Take apart a perfect maze with one goal, and give None for any other.

    `degrees` says how many open cells have 0, 1, 2 and more ways out.
    """
    layout = layout_of(maze)
    grid, cells = layout.grid, sum(degrees)
    ways_out = sum(degree * count for degree, count in enumerate(degrees))
    if len(maze.goals) > 1 or ways_out != 2 * (cells - 1):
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

    def steps_from(start: int, goals: list[int]) -> int:
        return Person(grid.lattice, layout.cells, _bearings(grid, goals), 1).steps_from(
            start, walks
        )

    start, goal = indices_of(route)[0], indices_of(route)[-1]
    steps = steps_from(start, [goal, *map(grid.number, maze.goals)])
    least = walks * route.steps
    if not one_way and steps > least:
        steps = min(steps, steps_from(goal, [start]))
    return round(steps / walks - route.steps, 2)


def effort_in_perfect(grid: Grid, perfect: PerfectMaze) -> float:
    """Return what `effort_along` would, many times as fast."""
    route, branches = perfect
    cells, walks = indices_of(route), _walks(grid)
    steps = min(
        branches.steps(_bearings(grid, [cells[-1]]), False, walks),
        branches.steps(_bearings(grid, [cells[0]]), True, walks),
    )
    return round(steps / walks - route.steps, 2)


def _walks(grid: Grid) -> int:
    return max(1, min(_MOST_WALKS, _CELLS_TO_WALK // grid.count))


def _bearings(grid: Grid, goals: list[int]) -> memoryview:
    """Return each cell's steps to the first goal if there were no walls, and 0 for any goal."""
    bearings = zeros(grid.count, "i")
    if grid.plain:
        measure_bearings(grid.lattice, goals[0], bearings)
    else:
        measure_distances(grid.lattice, grid.allowed_sides(), goals[0], bearings)
    for goal in goals:
        bearings[goal] = 0
    return bearings
