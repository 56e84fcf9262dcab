"""Cheapest routes through a contracted graph."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import SOLID
    from mazewalk.kernels.core.interruptible import Interruptible
    from mazewalk.kernels.core.prelude import (
        INFINITY,
        Bytes,
        Done,
        Doubles,
        Flag,
        ReadInts,
        f64,
        i32,
        i64,
    )
    from mazewalk.kernels.routing.graph import ArcGraph
    from mazewalk.kernels.routing.landmarks import Landmarks
    from mazewalk.kernels.routing.subgoals import Subgoals
    from mazewalk.kernels.searching.containers import IntList
    from mazewalk.kernels.searching.labels import Labels
    from mazewalk.kernels.searching.step_costs import StepCosts

from mazewalk.kernels.core.buffers import doubles


@cython.final
@cython.cclass
class HierarchyQuery(Interruptible):
    """One thread's working memory for queries. It only reads the graph, which threads share.

    Some cheapest route first climbs to nodes that were contracted ever later, perhaps crosses the
    core, and then descends. So one search climbs backwards from the goal as far as the core. A
    second climbs from the start, and crosses the core as A*, guided by the landmarks.
    """

    steps: StepCosts
    graph: ArcGraph
    landmarks: Landmarks
    subgoals: Subgoals | None
    rounding: f64
    forward: Labels
    backward: Labels
    to_goal: Doubles
    past_goal: Doubles
    goal: i32
    best: f64
    meeting: i32
    stack: IntList
    path: IntList

    def __init__(
        self, steps: StepCosts, landmarks: Landmarks, subgoals: Subgoals | None, rounding: f64
    ) -> None:
        """A sum of weights may be off by the share `rounding`."""
        Interruptible.__init__(self)
        self.steps = steps
        self.graph = landmarks.graph
        self.landmarks = landmarks
        self.subgoals = subgoals
        self.rounding = rounding
        self.forward = Labels(self.graph.count)
        self.backward = Labels(self.graph.count)
        self.to_goal = doubles(landmarks.count)
        self.past_goal = doubles(landmarks.count)
        self.stack = IntList()
        self.path = IntList()

    def route(self, start: i32, goal: i32) -> bytes | None:
        """Return the cells of a cheapest route as 32-bit integers, or None."""
        self.path.size = 0
        with cython.nogil:
            self.search(start, goal)
            if self.best < INFINITY:
                self.lay_route(start, goal)
        return self.path.packed() or None

    def measure(self, starts: ReadInts, goals: ReadInts, costs: Doubles, stop: Bytes) -> None:
        """Write the least cost from each start to its goal, until another thread sets `stop[0]`."""
        pair: i64
        with cython.nogil:
            for pair in range(len(costs)):
                if stop[0]:
                    break
                # A look along a straight line may cross the whole map.
                self.spend(1024 + self.steps.lattice.rows + self.steps.lattice.cols)
                self.search(starts[pair], goals[pair])
                costs[pair] = self.best / self.steps.straight
                if not self.graph.inward:
                    rise: f64 = self.steps.of_cell(goals[pair]) - self.steps.of_cell(starts[pair])
                    costs[pair] += rise / 2

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def search(self, start: i32, goal: i32) -> Done:
        """Set `best` to the least weight, and `meeting` to where the searches met, if they ran."""
        self.goal = goal
        self.best = INFINITY
        self.meeting = -1
        if self.steps.cells[start] != SOLID and self.steps.cells[goal] != SOLID:
            if self.subgoals is not None and self.subgoals.line_is_free(start, goal):
                self.best = self.subgoals.distance(start, goal)
            else:
                self.begin(self.backward, goal)
                self.climb(self.backward, self.graph.inward)
                self.locate_goal()
                self.begin(self.forward, start)
                self.climb(self.forward, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def begin(self, labels: Labels, cell: i32) -> Done:
        """Start a search at a cell's node, or else at the subgoals that the cell sees."""
        labels.clear()
        if self.subgoals is None or self.subgoals.is_off_corner(cell):
            self.offer(labels, self.graph.node_of[cell], 0, -1)
        else:
            self.spend(8 * self.subgoals.find_in_sight(cell, self.stack))
            while self.stack.size:
                other: i32 = self.stack.pop()
                cost: f64 = self.subgoals.distance(cell, other)
                self.offer(labels, self.graph.node_of[other], cost, -1)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def offer(self, labels: Labels, node: i32, cost: f64, parent: i32) -> Done:
        label: i32 = labels.find(node)
        if label < 0:
            label = labels.add(node, self.estimate(node) if labels is self.forward else 0)
        if labels.improve(label, cost, parent):
            goes_on: Flag = labels is self.forward or node >= self.graph.core
            if goes_on and cost + labels.estimates[label] < self.best:
                labels.enqueue(label)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def climb(self, labels: Labels, lists: i32) -> Done:
        arc: i32
        label: i32 = labels.take(self.best)
        while label >= 0:
            self.spend(16)
            node: i32 = labels.nodes[label]
            cost: f64 = labels.costs[label]
            other: i32 = self.backward.find(node) if labels is self.forward else -1
            if other >= 0 and cost + self.backward.costs[other] < self.best:
                self.best = cost + self.backward.costs[other]
                self.meeting = node
            for arc in range(self.graph.firsts[lists + node], self.graph.stop(lists + node)):
                self.offer(labels, self.graph.ends[arc], cost + self.graph.weights[arc], label)
            label = labels.take(self.best)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def locate_goal(self) -> Done:
        """Find each landmark's cost to the goal, through the core nodes that lead down to it.

        Where arcs are two-way, also find from what cost on a node lies beyond all of those.
        """
        count: i64 = self.landmarks.count
        mark: i32
        label: i32
        for mark in range(count):
            self.to_goal[mark] = INFINITY
            self.past_goal[mark] = INFINITY if self.graph.inward else -INFINITY
        for label in range(self.backward.count):
            node: i64 = self.backward.nodes[label]
            rest: f64 = self.backward.costs[label]
            for mark in range(count if node < self.graph.core else 0):
                cost: f64 = self.landmarks.costs[node * count + mark]
                self.to_goal[mark] = min(self.to_goal[mark], cost * (1 - self.rounding) + rest)
                self.past_goal[mark] = max(self.past_goal[mark], cost * (1 + self.rounding) - rest)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def estimate(self, node: i64) -> f64:
        """Return a lower bound on the cost from a node to the goal."""
        before: f64 = 0
        if self.subgoals is not None:
            before = self.subgoals.distance(self.graph.cell_of[node], self.goal)
        beyond: f64 = 0
        mark: i32
        for mark in range(self.landmarks.count if node < self.graph.core else 0):
            cost: f64 = self.landmarks.costs[node * self.landmarks.count + mark]
            # A landmark that reaches neither gives NaN, for which these tests are false.
            gap: f64 = self.to_goal[mark] - cost
            before = gap if gap > before else before
            gap = cost - self.past_goal[mark]
            beyond = gap if gap > beyond else beyond
        return max(before, beyond)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def lay_route(self, start: i32, goal: i32) -> Done:
        self.path.append(start)
        if self.meeting >= 0:
            label: i32 = self.forward.find(self.meeting)
            while label >= 0:
                self.stack.append(self.forward.nodes[label])
                label = self.forward.parents[label]
            node: i32 = self.stack.pop()
            self.walk_to(self.graph.cell_of[node])
            self.unpack(node, False)
            label = self.backward.find(self.meeting)
            while self.backward.parents[label] >= 0:
                self.stack.append(self.backward.nodes[self.backward.parents[label]])
                self.unpack(self.backward.nodes[label], True)
                label = self.backward.parents[label]
        self.walk_to(goal)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def unpack(self, node: i32, descends: Flag) -> Done:
        """Walk from a node through those on the stack, and through all that shortcuts skip.

        The end that was contracted first has kept an arc: its target, if the arc `descends`.
        """
        while self.stack.size:
            self.spend(16)
            target: i32 = self.stack.items[self.stack.size - 1]
            arc: i32 = (
                self.graph.find(self.graph.inward + target, node)
                if descends
                else self.graph.find(node, target)
            )
            # A shortcut descends to the node that it skips, and climbs from there.
            descends = self.graph.skips[arc] >= 0
            if descends:
                self.stack.append(self.graph.skips[arc])
            else:
                node = self.stack.pop()
                self.walk_to(self.graph.cell_of[node])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def walk_to(self, cell: i32) -> Done:
        if self.subgoals is not None:
            self.subgoals.board.lay_line(self.path, cell, self.subgoals.diagonal)
        elif cell != self.path.items[self.path.size - 1]:
            self.path.append(cell)
