"""The estimate that guides A*."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import (
        DIAGONAL_COST,
        METRIC_LARGER,
        METRIC_NONE,
        METRIC_ROWS,
        STRAIGHT_COST,
    )
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import Flag, ReadInts, i32, i64


@cython.final
@cython.cclass
class GoalBox:
    """The rows and columns that the goals span. No route to a goal is shorter than that to it."""

    lattice: Lattice
    diagonal: Flag
    top: i32
    left: i32
    bottom: i32
    right: i32

    def __init__(self, lattice: Lattice, goals: ReadInts, diagonal: Flag) -> None:
        self.lattice = lattice
        self.diagonal = diagonal
        self.top, self.left, self.bottom, self.right = lattice.rows, lattice.cols, 0, 0
        place: i32
        for place in range(len(goals)):
            row: i32 = goals[place] // lattice.cols
            col: i32 = goals[place] % lattice.cols
            self.top, self.bottom = min(self.top, row), max(self.bottom, row)
            self.left, self.right = min(self.left, col), max(self.right, col)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def estimate(self, cell: i32) -> i64:
        """Return the distance to the box on the open grid, where a step is STRAIGHT_COST."""
        rows: i64 = self.gap(cell // self.lattice.cols, self.top, self.bottom, self.lattice.rows)
        cols: i64 = self.gap(cell % self.lattice.cols, self.left, self.right, self.lattice.cols)
        if self.diagonal:
            return abs(rows - cols) * STRAIGHT_COST + min(rows, cols) * DIAGONAL_COST
        if self.lattice.metric == METRIC_NONE:
            return 0
        if self.lattice.metric == METRIC_ROWS:
            return rows * STRAIGHT_COST
        if self.lattice.metric == METRIC_LARGER:
            return max(rows, cols) * STRAIGHT_COST
        return (rows + cols) * STRAIGHT_COST

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def gap(self, place: i32, low: i32, high: i32, length: i32) -> i32:
        """Return how far `place` is from the range low to high, round the back if that is less."""
        direct: i32 = max(low - place, place - high, 0)
        if self.lattice.wraps:
            return min(direct, length - (high - low) - direct)
        return direct
