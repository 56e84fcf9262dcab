"""Recording a search as it runs."""

from mazewalk.kernels.core.recorder import Recorder
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route
from mazewalk.model.trace import SearchTrace, record
from mazewalk.solvers.solving import checked_rules, no_path_reason, run_search
from mazewalk.solvers.table import CHEAPEST, METHODS
from mazewalk.support.errors import UndecidedError


def trace_search(
    maze: Maze,
    method: str = "bfs",
    *,
    order: str = "NESW",
    diagonal: bool = False,
    turn_cost: float = 0,
) -> SearchTrace:
    """Solve as `solve` does, and return the steps. An undecided search gives that as its reason."""

    def search(recorder: Recorder) -> tuple[Route | None, str]:
        try:
            rules = checked_rules(maze, method, order, diagonal, turn_cost)
            route = run_search(maze, rules, recorder)
        except UndecidedError as undecided:
            return None, str(undecided)
        return route, "" if route else no_path_reason(maze)

    (route, reason), steps = record(search)
    weighs = method in CHEAPEST and (diagonal or turn_cost or layout_of(maze).costs)
    return SearchTrace(
        method, "heap" if weighs else METHODS[method].container, steps, route, reason
    )
