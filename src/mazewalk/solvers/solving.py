"""Finding a route."""

from array import array

from mazewalk.kernels.core.recorder import Recorder
from mazewalk.kernels.searching.astar import AStar
from mazewalk.kernels.searching.search import Search
from mazewalk.kernels.searching.square_bfs import SquareBreadthFirst
from mazewalk.kernels.searching.walkers import WallFollower
from mazewalk.model.layout import warn_if_slow
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route
from mazewalk.shapes.shape import COMPASS
from mazewalk.solvers.table import METHODS
from mazewalk.support.checks import choose
from mazewalk.support.errors import MazeError, UndecidedError


def solve(
    maze: Maze, method: str = "bfs", *, order: str = "NESW", diagonal: bool = False
) -> Route | None:
    """Return a route from the start to a goal, or None if there is none.

    `bfs`, `astar` and `dead-end-fill` give a shortest route; `dfs`, `tremaux` and `wall-follower`
    give any. `order` is the order in which sides are tried. With `diagonal`, a route through tiles
    may step diagonally, at a cost of √2, where both tiles beside the step are free.
    A method that cannot tell whether there is a route raises `UndecidedError`.

    >>> room = Maze.from_tiles([[0, 0], [0, 0]])
    >>> solve(room).moves, solve(room, "dfs", order="SENW").moves, solve(room, diagonal=True).moves
    ('ES', 'SE', 'SE')
    """
    return run_search(maze, method, order, diagonal)


def run_search(
    maze: Maze, method: str, order: str, diagonal: bool, recorder: Recorder | None = None
) -> Route | None:
    layout = layout_of(maze)
    grid = layout.grid
    search = _search(maze, choose(method, METHODS, "method"), order, bool(diagonal), bool(recorder))
    if layout.is_solid(grid.index(maze.start)):
        return None
    if recorder:
        search.set_recorder(recorder)
    warn_if_slow(grid.count)
    goals = memoryview(array("i", map(grid.index, maze.goals)))
    packed = search.route(grid.index(maze.start), goals)
    if packed:
        return Route(grid, packed, bool(diagonal))
    if isinstance(search, WallFollower) and not _goals_solid(maze) and not search.saw_everything():
        raise UndecidedError(
            "wall-follower cannot decide: it came back to the start, and parts of the maze do not"
            " touch the wall that it followed; use bfs"
        )
    return None


def no_path_reason(maze: Maze) -> str:
    """Say why a maze without a route has none."""
    layout = layout_of(maze)
    several = len(maze.goals) > 1
    if layout.is_solid(layout.grid.index(maze.start)):
        return f"the start {maze.start} is a wall"
    if _goals_solid(maze):
        return "every goal is a wall" if several else f"the goal {maze.goals[0]} is a wall"
    goal = "any goal" if several else f"the goal {maze.goals[0]}"
    return f"no way leads from the start {maze.start} to {goal}"


def _goals_solid(maze: Maze) -> bool:
    layout = layout_of(maze)
    return all(layout.is_solid(layout.grid.index(goal)) for goal in maze.goals)


def _search(maze: Maze, method: str, order: str, diagonal: bool, recorded: bool) -> Search:
    layout = layout_of(maze)
    arguments = layout.grid.lattice, layout.cells, _side_order(maze, order)
    if diagonal and maze.kind != "tiles":
        raise MazeError("diagonal steps need a tile maze, and this one has thin walls")
    if diagonal and method not in ("bfs", "astar"):
        raise MazeError(f"{method} takes no diagonal steps; use bfs or astar")
    if diagonal or method == "astar":
        places = (divmod(layout.grid.number(goal), maze.cols) for goal in maze.goals)
        rows, cols = zip(*places, strict=True)
        return AStar(*arguments, (min(rows), min(cols), max(rows), max(cols)), diagonal)
    if method == "bfs" and layout.grid.tiling.uniform and len(maze.goals) == 1 and not recorded:
        return SquareBreadthFirst(*arguments, layout.grid.index(maze.goals[0]))
    if not METHODS[method].one_way and layout.has_one_way():
        sound = ", ".join(name for name, entry in METHODS.items() if entry.one_way)
        raise UndecidedError(f"{method} cannot decide a maze with one-way passages; use {sound}")
    return METHODS[method].kernel(*arguments)


def _side_order(maze: Maze, order: object) -> bytes:
    if not isinstance(order, str) or sorted(order.upper()) != sorted("NESW"):
        raise MazeError(f"order must be the letters N, E, S and W in any order, not {order!r}")
    if order.upper() != "NESW" and layout_of(maze).grid.tiling.sides[:4] != COMPASS:
        raise MazeError(f"the sides of a {maze.shape} maze are always tried clockwise; drop order")
    return bytes([*map("NESW".index, order.upper()), 4, 5])
