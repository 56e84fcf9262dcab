"""How hard a maze is for a person, who sees its walls and none of its costs."""

from array import array
from dataclasses import replace

from mazewalk.kernels.core.buffers import zeros
from mazewalk.kernels.core.prelude import ReadBytes
from mazewalk.kernels.searching.effort import Person, count_decoys
from mazewalk.kernels.searching.search import measure_distances
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route, indices_of
from mazewalk.solvers.solving import solve

_DECOY_DEPTH = 10
_MOST_WALKS = 32
# A large maze has so many forks that luck evens out within a walk, so it gets fewer walks.
_CELLS_TO_WALK = 1 << 18


def effort_of(maze: Maze) -> float | None:
    """Return the `effort` of `analyze` alone."""
    route = shortest_route(maze)
    return effort_along(maze, route, layout_of(maze).has_one_way()) if route else None


def shortest_route(maze: Maze) -> Route | None:
    """Return a route of the fewest steps, whatever its cells cost."""
    return solve(Maze(replace(layout_of(maze), costs=None), maze.start, maze.goals))


def decoys_along(maze: Maze, route: Route, two_way: ReadBytes) -> int:
    """Count the deep false branches off a shortest route. `two_way` is from `Layout.two_way`."""
    grid = layout_of(maze).grid
    goals = memoryview(array("i", map(grid.number, maze.goals)))
    return count_decoys(grid.lattice, two_way, indices_of(route), goals, _DECOY_DEPTH)


def effort_along(maze: Maze, route: Route, one_way: bool) -> float:
    """Return the mean steps that a person takes beyond a shortest route's, from the easier end.

    Among one-way passages a person begins at the start.
    """
    layout = layout_of(maze)
    start, goal = indices_of(route)[0], indices_of(route)[-1]
    walks = max(1, min(_MOST_WALKS, _CELLS_TO_WALK // layout.grid.count))
    steps = _steps(layout, start, [goal, *map(layout.grid.number, maze.goals)], walks)
    if not one_way:
        steps = min(steps, _steps(layout, goal, [start], walks))
    return round(steps / walks - route.steps, 2)


def _steps(layout: Layout, start: int, goals: list[int], walks: int) -> int:
    """Add up the steps of walks that aim at the first goal, and end at any."""
    grid = layout.grid
    bearings = zeros(grid.count, "i")
    measure_distances(grid.lattice, grid.allowed_sides(), goals[0], bearings)
    for goal in goals:
        bearings[goal] = 0
    return Person(grid.lattice, layout.cells, bearings).steps_from(start, walks)
