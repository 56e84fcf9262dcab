"""The steps that a maze allows, and what is wrong with one that it does not."""

from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise

from mazewalk.model.grid import DIAGONAL_NAMES
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.steps import exits
from mazewalk.shapes.shape import Cell
from mazewalk.solvers.pricing import priced_route

_SLANTS = dict(zip(DIAGONAL_NAMES, [(-1, 1), (1, 1), (1, -1), (-1, -1)], strict=True))
_OFFSETS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)} | _SLANTS
_SIDES = {offset: side for side, offset in _OFFSETS.items()}


class WrongError(Exception):
    """An answer is wrong. `step` is the first bad one: from 1, or 0 for a bad start."""

    def __init__(self, message: str, step: int | None = None) -> None:
        super().__init__(message)
        self.step = step


class Rules:
    """The rules of walking through one maze. A route that obeys them is a list of cell numbers."""

    def __init__(self, maze: Maze, diagonal: bool) -> None:
        self.maze = maze
        self.diagonal = diagonal
        self._layout = layout_of(maze)
        self.grid = self._layout.grid

    def is_wall(self, cell: Cell) -> bool:
        return self._layout.is_solid(self.grid.number(cell))

    def exits(self, cell: Cell) -> list[Cell]:
        """List the cells to which one may step, clockwise, with the diagonal ones last."""
        return exits(self._layout, cell, self.diagonal)

    def follow_cells(self, cells: Iterable[Cell]) -> list[int]:
        """Return the route that these cells make, or raise `WrongError` at its first fault."""
        first, *rest = cells
        if first != self.maze.start:
            raise WrongError(f"the route begins at {first}, not at the start {self.maze.start}", 0)
        route = self._begin()
        if self.grid.plain:
            self._walk_on_squares(route, self.sides_along([first, *rest]))
        for cell in rest[len(route) - 1 :]:
            self._step(route, cell)
        return self._finish(route)

    def follow_moves(self, sides: Sequence[str]) -> list[int]:
        """Do the same for moves from the start."""
        route = self._begin()
        if self.grid.plain:
            self._walk_on_squares(route, sides)
        for side in sides[len(route) - 1 :]:
            self._step(route, self._beyond(self.grid.cell(route[-1]), side, len(route)), side)
        return self._finish(route)

    def _walk_on_squares(self, route: list[int], sides: Iterable[str]) -> None:
        """Follow moves as far as they pass open sides. It does what `_step` does, but quickly."""
        cells, cols, at = self._layout.cells, self.grid.cols, route[-1]
        ways = {"N": (1, -cols), "E": (2, 1), "S": (4, cols), "W": (8, -1)}
        with suppress(KeyError):  # Diagonal steps and jumps are left to `_step`.
            for bit, offset in map(ways.__getitem__, sides):
                if not cells[at] & bit:
                    break
                route.append(at := at + offset)

    def trail(self, sides: Iterable[str], origin: Cell | None = None) -> list[Cell]:
        """Return the cells that moves lead to with no regard for walls, as far as there are any."""
        cells = [origin or self.maze.start]
        if self.grid.plain:
            row, col = cells[0]
            for side in sides:
                down, right = _OFFSETS[side]
                cells.append((row := row + down, col := col + right))
            return cells
        with suppress(WrongError):
            for side in sides if self.grid.contains(*cells[0]) else ():
                cells.append(self._beyond(cells[-1], side, len(cells)))
        return cells

    def sides_along(self, cells: Sequence[Cell]) -> list[str]:
        """Name the side that each step takes, with "" for a jump."""
        if self.grid.plain:
            return [_SIDES.get((to[0] - at[0], to[1] - at[1]), "") for at, to in pairwise(cells)]
        sides = []
        for cell, beyond in pairwise(cells):
            around = self.grid.beside(*cell) if self.grid.contains(*cell) else []
            names = self.grid.side_names(self.grid.number(cell)) if beyond in around else None
            sides.append(names[around.index(beyond)] if names else "")
        return sides

    def cost(self, route: Sequence[int]) -> float:
        """Return what a legal route costs, as `solve` reckons it."""
        return priced_route(self._layout, array("i", route).tobytes(), self.diagonal).cost

    def _begin(self) -> list[int]:
        start = self.grid.number(self.maze.start)
        if self._layout.is_solid(start):
            raise WrongError(f"the start {self.maze.start} is a wall", 0)
        return [start]

    def _beyond(self, cell: Cell, side: str, step: int) -> Cell:
        names = self.grid.side_names(self.grid.number(cell))
        if side not in names:
            raise WrongError(f"step {step}, {side} from {cell}, takes a side that it lacks", step)
        if self.grid.plain and side in _SLANTS:
            return cell[0] + _SLANTS[side][0], cell[1] + _SLANTS[side][1]
        beyond = self.grid.beside(*cell)[names.index(side)]
        if beyond is None:
            fault = "leaves the grid" if self.grid.plain else "leads to no cell"
            raise WrongError(f"step {step}, {side} from {cell}, {fault}", step)
        return beyond

    def _step(self, route: list[int], beyond: Cell, side: str = "") -> None:
        cell, step = self.grid.cell(route[-1]), len(route)
        if beyond not in self.exits(cell):
            where = f"{side} from {cell} to {beyond}".lstrip()
            raise WrongError(f"step {step}, {where}, {self.fault(cell, beyond)}", step)
        route.append(self.grid.number(beyond))

    def fault(self, cell: Cell, beyond: Cell) -> str:
        """Say why one may not step from one cell to another."""
        if not self.grid.contains(*beyond):
            return "leaves the grid"
        if beyond == cell:
            return "stays on the spot"
        slanted = self.grid.plain and abs(cell[0] - beyond[0]) == abs(cell[1] - beyond[1]) == 1
        if slanted and not self.diagonal:
            return "is diagonal"
        if not slanted and beyond not in self.grid.beside(*cell):
            return "jumps to a cell that is no neighbour"
        if self.is_wall(beyond):
            return "runs into a wall"
        if slanted:
            return "cuts the corner of a wall"
        return "goes against a one-way passage" if cell in self.exits(beyond) else "crosses a wall"

    def _finish(self, route: list[int]) -> list[int]:
        goals = set(map(self.grid.number, self.maze.goals))
        if route[-1] in goals:
            return route
        end = f"the route ends at {self.grid.cell(route[-1])}"
        if goals.isdisjoint(route):
            raise WrongError(f"{end}, short of {self.goal_words()}")
        step = next(step for step, number in enumerate(route, 1) if number in goals)
        goal = self.grid.cell(route[step - 1])
        raise WrongError(f"step {step} leaves the goal {goal}, and {end}", step)

    def goal_words(self) -> str:
        goals = self.maze.goals
        return f"the goal {goals[0]}" if len(goals) == 1 else "any goal"
