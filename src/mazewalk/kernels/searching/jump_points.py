"""Jump point search (Harabor and Grastien, 2011 and 2014), for tiles that all cost the same."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import EVENT_ADD, EVENT_REMOVE, SOLID
    from mazewalk.kernels.core.interruptible import Interruptible
    from mazewalk.kernels.core.prelude import (
        INFINITY,
        Bytes,
        Done,
        Flag,
        ReadBytes,
        ReadInts,
        f64,
        i32,
        lowest_bit,
    )
    from mazewalk.kernels.core.recorder import Recorder
    from mazewalk.kernels.searching.bitboard import Bitboard
    from mazewalk.kernels.searching.containers import IntList
    from mazewalk.kernels.searching.goal_box import GoalBox
    from mazewalk.kernels.searching.labels import Labels
    from mazewalk.kernels.searching.step_costs import DIAGONAL_UNIT, STAIR_UNIT, STRAIGHT_UNIT

from mazewalk.kernels.core.buffers import zeros


@cython.final
@cython.cclass
class JumpPointSearch(Interruptible):
    """A* that keeps only the tiles at which a cheapest route may have to turn.

    Of equal routes it follows the one that takes its diagonal steps first. Such a route leaves
    a straight line only where a wall beside it has just ended, at a jump point:

        # # # a b      Coming from the west, x is a jump point. Only through x are a and b
        > > > x c      reached at the least cost, so scans go on towards a, b and c.

    A diagonal scan starts two straight ones from each of its tiles. One search serves any number
    of routes through its maze, one at a time.
    """

    board: Bitboard
    labels: Labels
    stack: IntList
    path: IntList
    goal_rows: Bytes
    goals: ReadInts
    recorder: Recorder
    straight: f64
    slant: f64
    box: GoalBox

    def __init__(self, rows: i32, cols: i32, cells: ReadBytes) -> None:
        Interruptible.__init__(self)
        self.board = Bitboard(rows, cols, cells)
        self.labels = Labels(rows * cols)
        self.stack = IntList()
        self.path = IntList()
        self.goal_rows = zeros(rows)
        with cython.nogil:
            self.board.stop_past_walls(self.board.in_row(0, 0), rows, self.board.row_bits)
            self.board.stop_past_walls(self.board.in_col(0, 0), cols, self.board.col_bits)

    def route(self, start: i32, goals: ReadInts, box: GoalBox, recorder: Recorder) -> bytes | None:
        """Return the tiles from an open tile to the nearest of the goals, which are in order."""
        self.goals = goals
        self.box = box
        self.recorder = recorder
        self.straight = STRAIGHT_UNIT if box.diagonal else 1
        self.slant = DIAGONAL_UNIT if box.diagonal else STAIR_UNIT
        self.path.size = 0
        open_goals: i32 = 0
        place: i32
        with cython.nogil:
            # Scans stop at the goals for the time of the search. The stack keeps what was added.
            for place in range(len(goals)):
                open_goals += self.board.cells[goals[place]] != SOLID
                self.stack.append(15 ^ self.board.stops_at(goals[place]))
                self.flip_goal(goals[place], self.stack.items[place], 1)
            label: i32 = self.explore(start) if open_goals else -1
            for place in range(len(goals)):
                self.flip_goal(goals[place], self.stack.items[place], 0)
            self.stack.size = 0
            while label >= 0:
                self.stack.append(self.labels.nodes[label])
                label = self.labels.parents[label]
            if self.stack.size:
                self.path.append(self.stack.pop())
            while self.stack.size:
                self.board.lay_line(self.path, self.stack.pop(), box.diagonal)
        return self.path.packed() or None

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def flip_goal(self, goal: i32, sides: i32, present: i32) -> Done:
        self.board.flip_stops(goal, sides)
        self.goal_rows[goal // self.board.cols] = present

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_goal(self, row: i32, cell: i32) -> Flag:
        if not self.goal_rows[row]:
            return False
        low: i32 = 0
        high: i32 = len(self.goals) - 1
        while low < high:
            middle: i32 = (low + high) >> 1
            if self.goals[middle] < cell:
                low = middle + 1
            else:
                high = middle
        return self.goals[low] == cell

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def explore(self, start: i32) -> i32:
        """Return the label of the nearest goal, or -1."""
        cols: i32 = self.board.cols
        side: i32
        self.labels.clear()
        self.labels.enqueue(self.reach(start // cols, start % cols, 0, -1))
        label: i32 = self.labels.take(INFINITY)
        while label >= 0:
            self.spend(16)
            cell: i32 = self.labels.nodes[label]
            row: i32 = cell // cols
            col: i32 = cell % cols
            cost: f64 = self.labels.costs[label]
            parent: i32 = self.labels.nodes[max(self.labels.parents[label], 0)]
            self.recorder.note(EVENT_REMOVE, cell, parent)
            if self.is_goal(row, cell):
                return label
            sides: i32 = self.board.cells[cell]
            if label:
                # The jump ended on a straight line. Go on, or to a side that was walled behind.
                down: i32 = row - parent // cols
                right: i32 = col - parent % cols
                heading: i32 = 2 * (down > 0) if abs(down) > abs(right) else 1 + 2 * (right < 0)
                behind: i32 = self.board.cells[cell - self.board.offset(heading)]
                sides &= (~behind | 1 << heading) & ~(1 << (heading ^ 2))
            corners: i32 = sides & (sides >> 1 | sides << 3)
            while sides:
                side = lowest_bit(sides)
                sides &= sides - 1
                self.jump(row, col, side, cost, label)
            while corners:
                side = lowest_bit(corners)
                corners &= corners - 1
                self.jump_diagonally(row, col, side | 1, (side + 1) & 2, label)
            label = self.labels.take(INFINITY)
        return -1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def jump(self, row: i32, col: i32, side: i32, cost: f64, parent: i32) -> Done:
        steps: i32 = self.board.scan(row, col, side)
        if steps > 0:
            self.land(row, col, side, steps, cost, parent)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def land(self, row: i32, col: i32, side: i32, steps: i32, cost: f64, parent: i32) -> Done:
        """Offer the tile at the end of a jump. A corridor's bend leaves no choice, so jump on."""
        while steps > 0:
            row += steps * (side - 1) * (~side & 1)
            col += steps * (2 - side) * (side & 1)
            cost += steps * self.straight
            cell: i32 = row * self.board.cols + col
            label: i32 = self.reach(row, col, cost, parent)
            if label < 0:
                break
            onward: i32 = self.board.cells[cell] ^ 1 << (side ^ 2)
            if onward & (onward - 1) or self.is_goal(row, cell):
                self.labels.enqueue(label)
                break
            if self.recorder.on:
                self.recorder.note(EVENT_REMOVE, cell, self.labels.nodes[parent])
            self.spend(4)
            side, parent = lowest_bit(onward), label
            steps = self.board.scan(row, col, side)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def jump_diagonally(self, row: i32, col: i32, across: i32, down: i32, parent: i32) -> Done:
        """Go between the sides `across` (east or west) and `down` (north or south) up to a wall."""
        cost: f64 = self.labels.costs[parent]
        cell: i32 = self.labels.nodes[parent]
        down_step: i32 = (down - 1) * self.board.cols
        first_row: i32 = row
        while self.board.diagonal_is_free(cell, across, down):
            cell += down_step + 2 - across
            row += down - 1
            col += 2 - across
            cost += self.slant
            if self.is_goal(row, cell):
                label: i32 = self.reach(row, col, cost, parent)
                if label >= 0:
                    self.labels.enqueue(label)
                break
            self.jump(row, col, across, cost, parent)
            self.jump(row, col, down, cost, parent)
        self.spend(4 * abs(row - first_row))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-2)
    def reach(self, row: i32, col: i32, cost: f64, parent: i32) -> i32:
        """Return a tile's label if this is the cheapest way to it so far, or else -1."""
        cell: i32 = row * self.board.cols + col
        label: i32 = self.labels.find(cell)
        if label < 0:
            rows: i32 = max(self.box.top - row, row - self.box.bottom, 0)
            cols: i32 = max(self.box.left - col, col - self.box.right, 0)
            estimate: f64 = abs(rows - cols) * self.straight + min(rows, cols) * self.slant
            label = self.labels.add(cell, estimate)
        if not self.labels.improve(label, cost, parent):
            return -1
        if self.recorder.on:
            self.recorder.note(EVENT_ADD, cell, self.labels.nodes[max(parent, 0)])
        return label
