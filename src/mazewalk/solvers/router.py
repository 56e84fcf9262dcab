"""Many cheapest routes through one maze."""

import math
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from mazewalk.kernels.routing.query import HierarchyQuery
from mazewalk.model.layout import warn_if_slow
from mazewalk.model.maze import Maze, checked_goals, describe, layout_of
from mazewalk.model.route import Route, indices_of
from mazewalk.shapes.shape import Cell
from mazewalk.solvers.hierarchy import prepare_queries
from mazewalk.solvers.pricing import check_diagonal, is_level, least_costs, priced_route
from mazewalk.solvers.solving import solve
from mazewalk.support.checks import whole_number, yes_or_no
from mazewalk.support.cores import usable_cores
from mazewalk.support.errors import MazeError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_PARTS_A_THREAD = 8
_LEAST_PART = 16  # Fewer pairs are not worth a thread.


class Router:
    """A maze prepared once for many queries. Its routes are always cheapest.

    It takes any shape, with costs and one-way passages too, and is safe to share among threads.
    With `diagonal`, routes through tiles may step diagonally, as in `solve`.

    >>> router = Router(Maze.from_tiles([[0, 0, 0], [1, 1, 0], [0, 1, 0]]))
    >>> router.route((0, 0), (2, 2)).moves
    'EESS'
    >>> router.costs([(0, 0), (0, 0)], [(1, 2), (2, 0)]).tolist()
    [3.0, inf]
    >>> router.costs_to([(0, 2)])[0].tolist()
    [2.0, 1.0, 0.0]
    """

    __slots__ = ("_diagonal", "_idle", "_layout", "_maze", "_new_query")

    def __init__(self, maze: Maze, diagonal: bool = False) -> None:
        self._maze = maze
        self._layout = layout_of(maze)
        self._diagonal = check_diagonal(self._layout, yes_or_no(diagonal, "diagonal"))
        warn_if_slow(16 * self._layout.grid.count)  # Preparing is the work of many searches.
        self._new_query = prepare_queries(self._layout, self._diagonal)
        self._idle: list[HierarchyQuery | _PlainQuery] = []

    def route(self, start: Cell, goal: Cell) -> Route | None:
        """Return a cheapest route between two cells, or None if there is none."""
        grid = self._layout.grid
        ends = grid.index(start, "the start"), grid.index(goal, "the goal")
        query = self._take_query()
        packed = query.route(*ends)
        self._idle.append(query)
        return priced_route(self._layout, packed, self._diagonal) if packed else None

    def costs(
        self, starts: "ArrayLike", goals: "ArrayLike", *, workers: int | None = None
    ) -> "NDArray[np.float64]":
        """Return the least cost from each start to its goal, or inf where there is no path.

        Each of the two is n cells, or one cell that stands for n. The work runs without the GIL,
        on one thread a core, or on at most `workers`.
        """
        import numpy as np

        threads = usable_cores()
        if workers is not None:
            threads = min(threads, whole_number(workers, "workers", least=1))
        firsts, lasts = self._numbers(starts, "start"), self._numbers(goals, "goal")
        if len(firsts) != len(lasts) and 1 not in (len(firsts), len(lasts)):
            counts = f"{len(firsts):,} starts and {len(lasts):,} goals"
            raise MazeError(f"each start needs one goal, but there are {counts}")
        ends = np.array(np.broadcast_arrays(firsts, lasts), np.int32)
        costs = np.empty(ends.shape[1])
        self._measure(ends[0].data, ends[1].data, costs.data, threads)
        return costs

    def costs_to(self, goals: Iterable[Cell]) -> "NDArray[np.float64]":
        """Return each cell's least cost to the nearest of the goals, or inf where none leads there.

        The array has the maze's rows and columns. From any cell, the neighbour whose entry plus
        the cost of the step is least lies on a cheapest route.
        """
        import numpy as np

        grid = self._layout.grid
        numbers = map(grid.number, checked_goals(grid, goals))
        costs = least_costs(self._layout, numbers, self._diagonal, backward=True)
        return np.asarray(costs).reshape(grid.dimensions)

    def _take_query(self) -> "HierarchyQuery | _PlainQuery":
        """Return working memory that no other thread has. One that is interrupted is not reused."""
        try:
            return self._idle.pop()
        except IndexError:
            if self._new_query is None:
                return _PlainQuery(self._maze, self._diagonal)
            return self._new_query()

    def _numbers(self, cells: "ArrayLike", what: str) -> "NDArray[np.intp]":
        import numpy as np

        from mazewalk.model.arrays import numbers_of

        grid = self._layout.grid
        parts = len(grid.dimensions)
        rule = f"{what}s must be n x {parts} whole numbers, a cell in each row"
        try:
            table = np.asarray(list(cells) if isinstance(cells, Iterator) else cells)
        except ValueError:
            raise MazeError(f"{rule}, but the rows differ in length") from None
        if table.shape in ((0,), (0, parts)):
            return np.zeros(0, np.intp)
        if table.ndim not in (1, 2) or table.shape[-1] != parts:
            raise MazeError(f"{rule}, not of shape {table.shape}")
        if table.dtype.kind not in "iu":
            raise MazeError(f"{rule}, not values of type {table.dtype}")
        return numbers_of(grid, table.reshape(-1, parts), f"the {what}")

    def _measure(self, starts: memoryview, goals: memoryview, costs: Any, threads: int) -> None:
        """Fill in `costs`. Each thread takes several parts in turn, so that all end together."""
        size = max(len(costs) // (_PARTS_A_THREAD * threads), _LEAST_PART)
        firsts = iter(range(0, len(costs), size))
        stop = bytearray(1)

        def work() -> None:
            query = self._take_query()
            for first in firsts:
                part = slice(first, first + size)
                query.measure(starts[part], goals[part], costs[part], stop)
            self._idle.append(query)

        try:
            _run_together(work, min(threads, math.ceil(len(costs) / size)))
        finally:
            stop[0] = 1

    def __reduce__(self) -> tuple[Any, ...]:
        return Router, (self._maze, self._diagonal)

    def __repr__(self) -> str:
        return f"<Router: {describe(self._maze)}{', with diagonal steps' * self._diagonal}>"


def _run_together(work: Callable[[], None], threads: int) -> None:
    """Call `work` on this thread and on further ones, and raise the first error.

    Only the main thread hears Ctrl-C, and one search of a huge maze takes many seconds. So the
    others are daemons, for which an exit does not wait as it does for a pool.
    """
    errors: list[Exception] = []

    def guarded() -> None:
        try:
            work()
        except Exception as error:
            errors.append(error)

    others = [threading.Thread(target=guarded, daemon=True) for _ in range(threads - 1)]
    for other in others:
        other.start()
    work()
    for other in others:
        other.join()
    if errors:
        raise errors[0]


class _PlainQuery:
    """Answers as a `HierarchyQuery` does, by a whole search each time."""

    def __init__(self, maze: Maze, diagonal: bool) -> None:
        self.maze = maze
        self.diagonal = diagonal

    def route(self, start: int, goal: int) -> bytes | None:
        route = self._solve(start, goal)
        return bytes(indices_of(route)) if route else None

    def measure(self, starts: memoryview, goals: memoryview, costs: Any, stop: bytearray) -> None:
        for pair, ends in enumerate(zip(starts, goals, strict=True)):
            if stop[0]:
                break
            route = self._solve(*ends)
            costs[pair] = float(route.cost) if route else math.inf

    def _solve(self, start: int, goal: int) -> Route | None:
        layout = layout_of(self.maze)
        maze = self.maze.with_endpoints(layout.grid.cell(start), [layout.grid.cell(goal)])
        return solve(maze, "jps" if is_level(layout) else "bfs", diagonal=self.diagonal)
