"""Course 1: cells with thin walls, searched depth first on a linked stack.

>>> Maze(MazeBuilder.load_maze_random(p=1, rows=2, columns=2)).find_path()
The maze has a traversing path.
The length of the path is 3
Cells on the traversing path:
(0,0)
(0,1)
(1,1)
True
"""

from typing import TypeAlias

import mazewalk as mw
from mazewalk.classroom.questions import Ask, Tell, ask_number
from mazewalk.classroom.stack import Stack
from mazewalk.model.maze import layout_of
from mazewalk.support.checks import probability, whole_number
from mazewalk.support.files import PathLike

__all__ = ["Cell", "Maze", "MazeBuilder", "Stack"]

NORTH, EAST, SOUTH, WEST = range(4)
STEPS = {NORTH: (-1, 0), EAST: (0, 1), SOUTH: (1, 0), WEST: (0, -1)}
MAX_CELLS = 25_000_000  # Each is an object, and this many take about 5 GB.


class Cell:
    """A place in the maze, and the cells to which one may step from it."""

    def __init__(self, row: int, column: int) -> None:
        self.row = row
        self.column = column
        self.visited = False
        self.last_out = -1  # The last side tried: none so far.
        self.neighbor: list[Cell | None] = [None, None, None, None]  # North, east, south, west.

    def __str__(self) -> str:
        return f"({self.row},{self.column})"

    def __repr__(self) -> str:
        return f"Cell({self.row}, {self.column})"


Grid: TypeAlias = list[list[Cell]]


class Maze:
    """A grid of cells, entered at the top left and left at the bottom right."""

    def __init__(self, grid: Grid) -> None:
        if not grid or not grid[0] or any(len(row) != len(grid[0]) for row in grid):
            raise mw.MazeError("a grid needs at least one cell, and rows of equal length")
        self.grid = grid
        self.rows = len(grid)
        self.columns = len(grid[0])
        self.entrance = grid[0][0]
        self.exit = grid[-1][-1]
        self.path_found = False
        self.path: Stack[Cell] = Stack()

    def find_path(self, *, tell: Tell = print) -> bool:
        """Search depth first, `tell` the verdict, print the path, and say whether there is one."""
        self._forget_last_search()
        self._visit(self.entrance)
        while not self.path.is_empty() and self.path.peek() is not self.exit:
            neighbor = _next_neighbor(self.path.peek())
            if neighbor is None:
                self.path.pop()
            else:
                self._visit(neighbor)
        self.path_found = not self.path.is_empty()
        self._report(tell)
        return self.path_found

    def _visit(self, cell: Cell) -> None:
        self.path.push(cell)
        cell.visited = True

    def _forget_last_search(self) -> None:
        self.path = Stack()
        for row in self.grid:
            for cell in row:
                cell.visited, cell.last_out = False, -1

    def _report(self, tell: Tell) -> None:
        if self.path_found:
            tell("The maze has a traversing path.")
            print(f"The length of the path is {self.path.size()}")
            print("Cells on the traversing path:")
            self.path.display()
        else:
            tell("No traversing path was found.")


def _next_neighbor(cell: Cell) -> Cell | None:
    """Try the sides that a cell has left, until one leads somewhere new."""
    while cell.last_out < WEST:
        cell.last_out += 1
        neighbor = cell.neighbor[cell.last_out]
        if neighbor is not None and not neighbor.visited:
            return neighbor
    return None


class MazeBuilder:
    """Two ways to get a grid."""

    @staticmethod
    def load_maze_random(
        p: float | None = None,
        rows: int | None = None,
        columns: int | None = None,
        *,
        seed: int | None = None,
        ask: Ask | None = None,
    ) -> Grid:
        """Open each passage with probability `p`, each direction apart. Ask what is not given."""
        ask = ask or input
        if p is None:
            p = ask_number(ask, "Probability that a passage is open (0 to 1):", float, 0, 1)
        p = probability(p, "p")
        if rows is None:
            rows = ask_number(ask, "Number of rows:", int, 1, MAX_CELLS)
        rows = whole_number(rows, "rows", least=1)
        if columns is None:
            columns = ask_number(ask, "Number of columns:", int, 1, max(MAX_CELLS // rows, 1))
        _check_size(rows, whole_number(columns, "columns", least=1))
        return _grid_of(mw.generate((rows, columns), "directed", p=p, seed=seed))

    @staticmethod
    def load_maze_from_files(to_east: PathLike, to_south: PathLike) -> Grid:
        """Read the walls to the east and to the south of each cell. Passages work both ways."""
        return _grid_of(mw.load(to_east, south=to_south))


def _grid_of(maze: mw.Maze) -> Grid:
    """Make a cell for each one of the engine's maze, and link it to its neighbours."""
    _check_size(maze.rows, maze.cols)
    grid = [[Cell(row, column) for column in range(maze.cols)] for row in range(maze.rows)]
    for (row, column), open_sides in zip(maze.cells(), layout_of(maze).cells, strict=True):
        for side, (down, right) in STEPS.items():
            if open_sides & (1 << side):
                grid[row][column].neighbor[side] = grid[row + down][column + right]
    return grid


def _check_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        advice = "mazewalk's own generate and solve take more"
        raise mw.MazeError(f"{rows}x{columns} is over the limit of {MAX_CELLS:,} cells; {advice}")
