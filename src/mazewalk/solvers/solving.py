"""Finding a route."""

import math
from array import array
from typing import Any, NamedTuple

from mazewalk.kernels.core.recorder import Recorder
from mazewalk.kernels.searching.astar import AStar
from mazewalk.kernels.searching.cheapest import CheapestFirst, SquareCheapestFirst
from mazewalk.kernels.searching.goal_box import GoalBox
from mazewalk.kernels.searching.jump_points import JumpPointSearch
from mazewalk.kernels.searching.search import Search
from mazewalk.kernels.searching.square_bfs import SquareBreadthFirst
from mazewalk.kernels.searching.turning import TurningSearch
from mazewalk.kernels.searching.walkers import WallFollower
from mazewalk.model.layout import Layout, warn_if_slow
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route
from mazewalk.shapes.shape import COMPASS
from mazewalk.solvers.pricing import check_diagonal, is_level, priced_route, step_costs
from mazewalk.solvers.table import CHEAPEST, METHODS
from mazewalk.support.checks import choose, yes_or_no
from mazewalk.support.errors import MazeError, UndecidedError

MAX_TURNING_CELLS = 50_000_000  # A search that counts turns takes up to 100 bytes a cell.
_MOST_TURN_COST = 1e290  # A sum over the longest route then stays below the largest float.
_MOST_CELLS_KEPT_READY = 1 << 24  # Jump point search keeps 5 bytes a cell or more with its maze.
_CLOCKWISE = bytes(range(8))
_NO_RECORDER = Recorder()


def solve(
    maze: Maze,
    method: str = "bfs",
    *,
    order: str = "NESW",
    diagonal: bool = False,
    turn_cost: float = 0,
    nearest: bool = False,
) -> Route | None:
    """Return a route from the start to a goal, or None if there is none.

    `bfs`, `astar` and `jps` give a cheapest route, which without costs is a shortest one.
    `dead-end-fill` gives one of fewest steps, and `dfs`, `tremaux` and `wall-follower` give any.
    `order` is the order in which sides are tried. With `diagonal`, a route through tiles may step
    diagonally, at √2 times the cost, where both tiles beside the step are free. `turn_cost` is
    added for each change of direction. With `nearest`, a route that cannot reach a goal ends as
    near to one as it can. A method that cannot tell whether there is a route raises
    `UndecidedError`.

    >>> room = Maze.from_tiles([[0, 0], [0, 0]])
    >>> solve(room).moves, solve(room, "dfs", order="SENW").moves, solve(room, diagonal=True).moves
    ('ES', 'SE', 'SE')
    >>> solve(room, turn_cost=0.5).cost
    2.5
    """
    rules = checked_rules(maze, method, order, diagonal, turn_cost)
    nearest = yes_or_no(nearest, "nearest")
    route = run_search(maze, rules)
    if route is None and nearest:
        from mazewalk.solvers.nearest import nearest_reachable

        end = nearest_reachable(maze, rules.diagonal)
        return None if end is None else run_search(maze.with_endpoints(goals=[end]), rules)
    return route


class SearchRules(NamedTuple):
    """The arguments of `solve` that steer a search. `order` lists the sides by number."""

    method: str
    order: bytes
    diagonal: bool
    turn_cost: float


def checked_rules(
    maze: Maze, method: str, order: str, diagonal: bool, turn_cost: float
) -> SearchRules:
    """Check a user's arguments, and that the method can take them and this maze."""
    layout = layout_of(maze)
    rules = SearchRules(
        choose(method, METHODS, "method"),
        _side_order(maze, order),
        check_diagonal(layout, diagonal),
        _checked_turn_cost(turn_cost),
    )
    if method not in CHEAPEST and (rules.diagonal or rules.turn_cost):
        fault = "takes no diagonal steps" if rules.diagonal else "does not count turns"
        raise MazeError(f"{method} {fault}; use bfs or astar")
    if rules.turn_cost and layout.grid.count > MAX_TURNING_CELLS:
        size = layout.grid.tiling.describe("cells")
        limit = f"the limit of {MAX_TURNING_CELLS // 10**6} million for a turn cost"
        raise MazeError(f"{size} are more than {limit}")
    if not METHODS[method].one_way and layout.has_one_way():
        sound = ", ".join(name for name, entry in METHODS.items() if entry.one_way)
        raise UndecidedError(f"{method} cannot decide a maze with one-way passages; use {sound}")
    return rules


def run_search(maze: Maze, rules: SearchRules, recorder: Recorder = _NO_RECORDER) -> Route | None:
    """Search by the quickest kernel that follows the rules, and price the route."""
    layout = layout_of(maze)
    grid = layout.grid
    start = grid.number(maze.start)
    if layout.is_solid(start):
        return None
    warn_if_slow(grid.count)
    goals = memoryview(array("i", map(grid.number, maze.goals)))
    turns = 0
    if rules.turn_cost:
        box = GoalBox(grid.lattice, goals, rules.diagonal)
        steps = step_costs(layout, rules.diagonal)
        turning = TurningSearch(steps, rules.order, box, rules.turn_cost)
        packed, turns = turning.route(start, goals, recorder) or (None, 0)
    elif rules.method == "jps" and is_level(layout):
        packed = _jump(layout, start, goals, rules.diagonal, recorder)
    else:
        search = _search(layout, goals, rules, recorded=recorder is not _NO_RECORDER)
        search.set_recorder(recorder)
        packed = search.route(start, goals)
        if not packed and isinstance(search, WallFollower):
            _check_decided(maze, search)
    return priced_route(layout, packed, rules.diagonal, turns * rules.turn_cost) if packed else None


def _search(layout: Layout, goals: memoryview, rules: SearchRules, recorded: bool) -> Search:
    """Choose among the kernels that search cell by cell, and count no turns."""
    method, order, diagonal, _ = rules
    lattice = layout.grid.lattice
    simplest = method == "bfs" and not diagonal and len(goals) == 1 and layout.grid.tiling.uniform
    if layout.costs and method in CHEAPEST:
        steps = step_costs(layout, diagonal)
        if simplest and layout.costs.code == "B":
            return SquareCheapestFirst(steps, order, goals[0])
        return CheapestFirst(steps, GoalBox(lattice, goals, diagonal), method != "bfs")
    if diagonal or METHODS[method].kernel is AStar:
        return AStar(lattice, layout.cells, order, GoalBox(lattice, goals, diagonal), diagonal)
    if simplest and not recorded:
        return SquareBreadthFirst(lattice, layout.cells, order, goals[0])
    return METHODS[method].kernel(lattice, layout.cells, order)


def _jump(
    layout: Layout, start: int, goals: memoryview, diagonal: bool, recorder: Recorder
) -> bytes | None:
    """Run jump point search. The layout keeps idle searches, so that each thread has its own."""
    grid = layout.grid
    idle: list[JumpPointSearch] = layout.prepared.setdefault("jump point searches", [])
    try:
        search = idle.pop()
    except IndexError:
        search = JumpPointSearch(grid.rows, grid.cols, layout.cells)
    packed = search.route(start, goals, GoalBox(grid.lattice, goals, diagonal), recorder)
    if grid.count <= _MOST_CELLS_KEPT_READY and recorder is _NO_RECORDER:
        idle.append(search)
    return packed


def _check_decided(maze: Maze, follower: WallFollower) -> None:
    if not _goals_solid(maze) and not follower.saw_everything():
        raise UndecidedError(
            "wall-follower cannot decide: it came back to the start, and parts of the maze do not"
            " touch the wall that it followed; use bfs"
        )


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


def _side_order(maze: Maze, order: object) -> bytes:
    if isinstance(order, str) and order == "NESW":
        return _CLOCKWISE
    if not isinstance(order, str) or sorted(order.upper()) != sorted("NESW"):
        raise MazeError(f"order must be the letters N, E, S and W in any order, not {order!r}")
    if order.upper() != "NESW" and layout_of(maze).grid.tiling.sides[:4] != COMPASS:
        raise MazeError(f"the sides of {maze.shape} cells are always tried clockwise; drop order")
    return bytes([*map("NESW".index, order.upper()), *_CLOCKWISE[4:]])


def _checked_turn_cost(value: Any) -> float:
    try:
        cost = math.nan if isinstance(value, str | bytes) else float(value)
    except (TypeError, ValueError, OverflowError):
        cost = math.nan
    if not 0 <= cost < math.inf:
        raise MazeError(f"turn_cost must be a finite number of at least 0, not {value!r}")
    if cost > _MOST_TURN_COST:
        raise MazeError(f"turn_cost {cost:g} is so large that sums overflow; scale the costs down")
    return cost
