"""What a maze looks like part of the way through a trace."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.trace import CarvingTrace, Event, SearchTrace, Step
from mazewalk.shapes.shape import Cell

PLAIN, ACTIVE, DONE, FILLED = range(4)  # From 1 on, in the order of `Shades`.
_SHADE_AFTER = {Event.ADD: ACTIVE, Event.REMOVE: DONE, Event.MOVE: DONE, Event.FILL: FILLED}


class Moment(NamedTuple):
    """The walls, a shade for each cell, and the cells of a line to draw."""

    maze: Maze
    shades: bytes
    line: Sequence[Cell] = ()


class Searching:
    """Waiting cells are active. A search that follows one path trails a line from the start."""

    def __init__(self, maze: Maze, trace: SearchTrace) -> None:
        self.maze, self.trace = maze, trace
        self.grid = layout_of(maze).grid
        self.shades = bytearray(self.grid.count)
        self.start = self.current = self.grid.index(maze.start)
        self.parents = {self.start: self.start}

    def after(self, steps: Iterable[Step]) -> Moment:
        """Take some more steps."""
        for event, cell, other in steps:
            self.shades[cell] = _SHADE_AFTER[event]
            if event == Event.MOVE:
                self.shades[other] = DONE
            parent = self.parents.setdefault(cell, other)
            self.current = parent if event == Event.REMOVE else cell
        if self.trace.container in ("queue", "heap"):
            return Moment(self.maze, bytes(self.shades))
        shades = self.shades.copy()
        if shades[self.current] and not self.trace.container:
            shades[self.current] = ACTIVE
        return Moment(self.maze, bytes(shades), self._way_back())

    def result(self) -> Moment:
        return Moment(self.maze, bytes(self.shades), self.trace.route or ())

    def _way_back(self) -> list[Cell]:
        cells = [self.current]
        while cells[-1] != self.start:
            cells.append(self.parents[cells[-1]])
        return [self.grid.cell(cell) for cell in reversed(cells)]


class Carving:
    """Cells that have just changed are active, and those with no passage yet are filled."""

    def __init__(self, trace: CarvingTrace) -> None:
        before = trace.before
        self.maze, self.grid = trace.maze, before.grid
        self.woven = layout_of(trace.maze).grid  # The same grid, with any crossings.
        self.tiles = before.kind == "tiles"
        self.cells = bytearray(before.solids() if self.tiles else before.cells)
        self.shades = bytearray(
            FILLED if sides == 0 and not self.tiles else PLAIN for sides in before.cells
        )

    def after(self, steps: Iterable[Step]) -> Moment:
        """Take some more steps."""
        self.shades = self.shades.replace(bytes([ACTIVE]), bytes([PLAIN]))
        for event, cell, other in steps:
            self.shades[cell] = self.shades[other] = ACTIVE
            if event in (Event.CLEAR, Event.BLOCK):
                self.cells[cell] = event == Event.BLOCK
            elif event != Event.MOVE:
                self._set_passage(cell, other, event != Event.CLOSE)
                if event != Event.OPEN_ONE_WAY:
                    self._set_passage(other, cell, event == Event.OPEN)
        return Moment(Maze(self._layout(), self.maze.start, self.maze.goals), bytes(self.shades))

    def _layout(self) -> Layout:
        if self.tiles:
            return Layout.of_tiles(self.grid.rows, self.grid.cols, self.cells)
        if not self.woven.crossings:
            return Layout.of_passages(self.grid, self.cells)
        # Every frame is drawn as a weave, so that all have one size and look.
        layout = Layout.of_woven_passages(self.grid, self.cells)
        crossings = layout.grid.crossings or bytes(self.grid.count)
        return Layout(self.grid.with_crossings(crossings), layout.cells, layout.kind, layout.costs)

    def result(self) -> Moment:
        return Moment(self.maze, bytes(self.grid.count))

    def _set_passage(self, cell: int, beyond: int, is_open: bool) -> None:
        here, there = self.grid.cell(cell), self.grid.cell(beyond)
        beside = self.grid.beside(*here)
        side = (beside if there in beside else self.woven.beside(*here)).index(there)
        self.cells[cell] = self.cells[cell] & ~(1 << side) | is_open << side
