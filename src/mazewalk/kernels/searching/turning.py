"""Cheapest routes where each change of direction costs something too."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import EVENT_ADD, EVENT_REMOVE, GOAL, SEEN, STRAIGHT_COST
    from mazewalk.kernels.core.prelude import (
        INFINITY,
        Bytes,
        Done,
        Doubles,
        ReadBytes,
        ReadInts,
        f64,
        i32,
        i64,
        poll,
        poll_after,
    )
    from mazewalk.kernels.core.recorder import Recorder
    from mazewalk.kernels.searching.containers import IntList
    from mazewalk.kernels.searching.goal_box import GoalBox
    from mazewalk.kernels.searching.labels import Labels
    from mazewalk.kernels.searching.step_costs import StepCosts

from mazewalk.kernels.core.buffers import doubles, zeros


@cython.final
@cython.cclass
class TurningSearch:
    """A* over states: `8 * cell + side` is a cell that was entered by that side. It is used once.

    A state is dropped if its cell is known at a cost that is lower by a whole turn, as turning
    from there does at least as well. That leaves little more than one state a cell.
    """

    steps: StepCosts
    order: ReadBytes
    box: GoalBox
    turn_cost: f64
    labels: Labels
    marks: Bytes  # GOAL, and SEEN once a state of the cell has been expanded.
    recorder: Recorder
    after_turn: Doubles  # Each cell's least cost with a turn added; 0 until it is reached.

    def __init__(self, steps: StepCosts, order: ReadBytes, box: GoalBox, turn_cost: f64) -> None:
        self.steps = steps
        self.order = order
        self.box = box
        self.turn_cost = turn_cost * steps.straight
        self.labels = Labels(8 * steps.lattice.count)
        self.marks = zeros(steps.lattice.count)
        self.after_turn = doubles(steps.lattice.count)

    def route(self, start: i32, goals: ReadInts, recorder: Recorder) -> tuple[bytes, int] | None:
        """Return the cells from `start` to a goal, and the number of turns, or None."""
        self.recorder = recorder
        backwards: IntList = IntList()
        route: IntList = IntList()
        turns: i32 = 0
        work: i64 = 0
        place: i32
        with cython.nogil:
            for place in range(len(goals)):
                self.marks[goals[place]] = GOAL
            self.offer(start, 0, 0, -1)
            self.after_turn[start] = -1  # Any way back to the start is dearer than staying.
            label: i32 = self.labels.take(INFINITY)
            while label >= 0 and not self.visit(label) & GOAL:
                poll_after(work, 16)
                work += 16
                self.expand(label)
                label = self.labels.take(INFINITY)
            while label >= 0:
                state: i32 = self.labels.nodes[label]
                poll(backwards.size)
                backwards.append(state >> 3)
                label = self.labels.parents[label]
                if label >= 0:
                    side: i32 = self.steps.lattice.back(state >> 3, state & 7)
                    turns += 1 - (self.straight_on(label) >> side & 1)
            while backwards.size:
                route.append(backwards.pop())
        return (route.packed(), turns) if route.size else None

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def visit(self, label: i32) -> i32:
        """Mark a state's cell as seen, and return its marks. A replay shows each cell once."""
        cell: i32 = self.labels.nodes[label] >> 3
        if self.recorder.on and not self.marks[cell] & SEEN:
            parent: i32 = max(self.labels.parents[label], 0)
            self.recorder.note(EVENT_REMOVE, cell, self.labels.nodes[parent] >> 3)
        self.marks[cell] |= SEEN
        return self.marks[cell]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def straight_on(self, label: i32) -> i32:
        """Return the sides that leave a state without a turn. From the start, all do."""
        state: i32 = self.labels.nodes[label]
        if label == 0:
            return 255
        if self.steps.diagonal:
            return 1 << self.steps.lattice.back(state >> 3, state & 7)
        return self.steps.lattice.straight_on(state >> 3, state & 7)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def expand(self, label: i32) -> Done:
        cell: i32 = self.labels.nodes[label] >> 3
        sides: i32 = self.steps.exits(cell)
        straight: i32 = self.straight_on(label)
        turn: i32
        for turn in range(self.steps.sides):
            side: i32 = self.order[turn]
            if sides >> side & 1:
                beyond: i32 = self.steps.lattice.neighbour(cell, side)
                cost: f64 = self.labels.costs[label] + self.steps.of_step(side, beyond)
                cost += 0 if straight >> side & 1 else self.turn_cost
                if cost < self.after_turn[beyond] or self.after_turn[beyond] == 0:
                    self.offer(beyond, self.steps.lattice.back(cell, side), cost, label)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def offer(self, cell: i32, entry: i32, cost: f64, parent: i32) -> Done:
        label: i32 = self.labels.find(8 * cell + entry)
        if label < 0:
            distance: f64 = self.box.estimate(cell)
            estimate: f64 = distance / STRAIGHT_COST * self.steps.straight * self.steps.least
            label = self.labels.add(8 * cell + entry, estimate)
        if self.labels.improve(label, cost, parent):
            self.labels.enqueue(label)
            if self.recorder.on and not self.marks[cell] & SEEN:
                self.recorder.note(EVENT_ADD, cell, self.labels.nodes[max(parent, 0)] >> 3)
            if cost + self.turn_cost < self.after_turn[cell] or self.after_turn[cell] == 0:
                self.after_turn[cell] = cost + self.turn_cost
