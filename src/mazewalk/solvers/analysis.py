"""The numbers that describe a maze."""

from collections import Counter
from dataclasses import asdict, dataclass
from decimal import Decimal

from mazewalk.kernels.core.counting import count_components, count_degrees
from mazewalk.kernels.searching.routes import cells_before, count_decisions, count_turns
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import indices_of, sides_of
from mazewalk.solvers.distances import flat_distances
from mazewalk.solvers.solving import solve


@dataclass(frozen=True)
class Analysis:
    """What `analyze` finds. Without a path, the route's figures and the difficulty are None.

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
    shortest_routes: int
    difficulty: float | None

    def __repr__(self) -> str:
        # Python refuses to print an int of over 4,300 digits, which `shortest_routes` can be.
        figures: dict[str, object] = asdict(self)
        figures["shortest_routes"] = Decimal(self.shortest_routes)
        return f"Analysis({', '.join(f'{name}={value}' for name, value in figures.items())})"


def analyze(maze: Maze) -> Analysis:
    """Count a maze's features, and measure the shortest route that `solve` gives.

    `difficulty` is a heuristic for ranking mazes of one kind: the route's steps, plus its turns,
    plus twice its decision points, all divided by 10.

    >>> found = analyze(Maze.from_tiles([[0, 0], [0, 0]]))
    >>> found.loops, found.perfect, found.shortest_routes
    (1, False, 2)
    """
    layout = layout_of(maze)
    two_way, one_way = layout.two_way()
    degrees = count_degrees(two_way)
    cells = sum(degrees)
    passages = sum(degree * count for degree, count in enumerate(degrees)) // 2
    components = count_components(layout.grid.lattice, two_way)
    loops = passages - cells + components
    route = solve(maze)
    turns = decisions = difficulty = None
    routes = 0
    if route:
        turns = count_turns(layout.grid.lattice, indices_of(route), sides_of(route))
        decisions = count_decisions(layout.grid.lattice, layout.cells, indices_of(route))
        difficulty = (route.steps + turns + 2 * decisions) / 10
        only_one = loops == 0 and len(maze.goals) == 1
        routes = 1 if only_one else _count_shortest_routes(maze, route.steps)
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
    )


def _count_shortest_routes(maze: Maze, length: int) -> int:
    """Add up routes backwards from the nearest goals, in Python's unbounded integers."""
    layout = layout_of(maze)
    lattice, steps = layout.grid.lattice, flat_distances(maze)
    routes = Counter(goal for goal in map(layout.grid.index, maze.goals) if steps[goal] == length)
    for _ in range(length):
        earlier: Counter[int] = Counter()
        for cell, count in routes.items():
            for before in cells_before(lattice, layout.cells, steps, cell):
                earlier[before] += count
        routes = earlier
    return routes.total()
