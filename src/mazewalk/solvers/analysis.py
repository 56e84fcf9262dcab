"""The numbers that describe a maze."""

from array import array
from collections import Counter
from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import NamedTuple

from mazewalk.kernels.core.counting import count_components, count_degrees
from mazewalk.kernels.searching.decoys import count_decoys
from mazewalk.kernels.searching.routes import cells_before, count_decisions, count_turns
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route, indices_of, sides_of
from mazewalk.solvers.distances import flat_distances
from mazewalk.solvers.effort import (
    PerfectMaze,
    as_perfect,
    effort_along,
    effort_in_perfect,
    shortest_route,
    ways_out,
)
from mazewalk.solvers.solving import solve
from mazewalk.support.checks import yes_or_no


@dataclass(frozen=True)
class Analysis:
    """What `analyze` finds. Without a path, the figures that need one are None.

    Dead ends, junctions, loops and components count a one-way passage like any other.
    """

    cells: int
    passages: int
    one_way_passages: int
    dead_ends: int
    junctions: int
    loops: int
    components: int
    perfect: bool
    solvable: bool
    route_cells: int | None
    route_steps: int | None
    turns: int | None
    decision_points: int | None
    shortest_routes: int | None
    difficulty: float | None
    decoys: int | None
    effort: float | None

    def __repr__(self) -> str:
        # Python refuses to print an int of over 4,300 digits, which `shortest_routes` can be.
        figures: dict[str, object] = asdict(self)
        if self.shortest_routes is not None:
            figures["shortest_routes"] = Decimal(self.shortest_routes)
        return f"Analysis({', '.join(f'{name}={value}' for name, value in figures.items())})"


def analyze(maze: Maze, *, count_routes: bool = True) -> Analysis:
    """Count a maze's features, and measure the route that `solve` gives.

    `decoys` counts the false branches off the route that go at least ten cells deep. `effort` is a
    heuristic for how hard a maze is: the steps that a simulated person wastes. `difficulty` is one
    for how long it is: the route's steps, plus its turns, plus twice its decision points, all
    divided by 10. `count_routes=False` leaves `shortest_routes` None, which saves most of the time
    in a large open room. With costs the route is the cheapest, while `shortest_routes`, `decoys`
    and `effort` look at the walls alone.

    >>> found = analyze(Maze.from_tiles([[0, 0], [0, 0]]))
    >>> found.loops, found.perfect, found.shortest_routes
    (1, False, 2)
    """
    count_routes = yes_or_no(count_routes, "count_routes")
    degrees = count_degrees(layout_of(maze).cells)
    perfect = as_perfect(maze, degrees)
    survey = _survey_perfect(maze, degrees, perfect) if perfect else _survey(maze, degrees)
    degrees, one_way, components, route, shortest, decoys, effort = survey
    cells = sum(degrees)
    passages = ways_out(degrees) // 2
    loops = passages - cells + components
    turns, decisions, difficulty = _route_figures(maze, route)
    routes = None
    if count_routes:
        only_one = loops == 0 and len(maze.goals) == 1
        routes = 0 if not shortest else 1 if only_one else _count_shortest_routes(maze, shortest)
    return Analysis(
        cells=cells,
        passages=passages,
        one_way_passages=one_way,
        dead_ends=degrees[1],
        junctions=sum(degrees[3:]),
        loops=loops,
        components=components,
        perfect=components == 1 and loops == 0 and one_way == 0,
        solvable=route is not None,
        route_cells=len(route) if route else None,
        route_steps=route.steps if route else None,
        turns=turns,
        decision_points=decisions,
        shortest_routes=routes,
        difficulty=difficulty,
        decoys=decoys,
        effort=effort,
    )


class _Survey(NamedTuple):
    """What takes a pass over the maze. `route` is the cheapest, and `shortest` ignores costs."""

    degrees: list[int]  # How many cells have 0, 1, 2 and more passages.
    one_way: int
    components: int
    route: Route | None
    shortest: Route | None
    decoys: int | None
    effort: float | None


def _survey(maze: Maze, degrees: list[int]) -> _Survey:
    layout = layout_of(maze)
    grid = layout.grid
    two_way, one_way = layout.two_way()
    if one_way:
        degrees = count_degrees(two_way)
    route = solve(maze)
    shortest = route if layout.costs is None else shortest_route(maze)
    decoys, effort, connected = None, None, False
    if shortest:
        goals = memoryview(array("i", map(grid.number, maze.goals)))
        decoys, off_route = count_decoys(grid.lattice, two_way, indices_of(shortest), goals)
        connected = len(shortest) + off_route == sum(degrees)
        effort = effort_along(maze, shortest, one_way > 0)
    components = 1 if connected else count_components(grid.lattice, two_way)
    return _Survey(degrees, one_way, components, route, shortest, decoys, effort)


def _survey_perfect(maze: Maze, degrees: list[int], perfect: PerfectMaze) -> _Survey:
    """Return what `_survey` would, in about the time of one search."""
    route, branches = perfect
    effort = effort_in_perfect(layout_of(maze).grid, perfect)
    return _Survey(degrees, 0, 1, route, route, branches.decoys(), effort)


def difficulty_of(maze: Maze) -> float | None:
    """Return the `difficulty` of `analyze` alone."""
    return _route_figures(maze, solve(maze))[2]


def _route_figures(maze: Maze, route: Route | None) -> tuple[int | None, int | None, float | None]:
    """Return a route's turns, decision points and difficulty."""
    if route is None:
        return None, None, None
    layout, cells = layout_of(maze), indices_of(route)
    turns = count_turns(layout.grid.lattice, cells, sides_of(route))
    decisions = count_decisions(layout.grid.lattice, layout.cells, cells)
    return turns, decisions, (route.steps + turns + 2 * decisions) / 10


def _count_shortest_routes(maze: Maze, shortest: Route) -> int:
    """Add up routes backwards from the nearest goals, in Python's unbounded integers."""
    layout = layout_of(maze)
    lattice, steps, length = layout.grid.lattice, flat_distances(maze), shortest.steps
    routes = Counter(goal for goal in map(layout.grid.index, maze.goals) if steps[goal] == length)
    for _ in range(length):
        earlier: Counter[int] = Counter()
        for cell, count in routes.items():
            for before in cells_before(lattice, layout.cells, steps, cell):
                earlier[before] += count
        routes = earlier
    return routes.total()
