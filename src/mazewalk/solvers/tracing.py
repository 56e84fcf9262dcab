"""Recording a search as it runs."""

from mazewalk.kernels.core.recorder import Recorder
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.model.trace import SearchTrace, record
from mazewalk.solvers.solving import no_path_reason, run_search
from mazewalk.solvers.table import METHODS
from mazewalk.support.errors import UndecidedError


def trace_search(
    maze: Maze, method: str = "bfs", *, order: str = "NESW", diagonal: bool = False
) -> SearchTrace:
    """Solve as `solve` does, and return the steps. An undecided search gives that as its reason."""

    def search(recorder: Recorder) -> tuple[Route | None, str]:
        try:
            route = run_search(maze, method, order, diagonal, recorder)
        except UndecidedError as undecided:
            return None, str(undecided)
        return route, "" if route else no_path_reason(maze)

    (route, reason), steps = record(search)
    return SearchTrace(
        method, "heap" if diagonal else METHODS[method].container, steps, route, reason
    )
