"""Lower bounds from the costs to a few far-off nodes (Goldberg and Harrelson, 2005)."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.interruptible import Interruptible
    from mazewalk.kernels.core.prelude import INFINITY, Done, Doubles, f64, i32, i64
    from mazewalk.kernels.routing.graph import ArcGraph
    from mazewalk.kernels.searching.containers import CostHeap

from mazewalk.kernels.core.buffers import doubles


@cython.final
@cython.cclass
class Landmarks(Interruptible):
    """The cost from each of `count` landmarks to each node of a graph's core.

    A route from a to b costs at least what a landmark's route to b costs more than its route to
    a. A node's costs begin at `costs[node * count]`.
    """

    graph: ArcGraph
    count: i32
    costs: Doubles
    heap: CostHeap
    latest: Doubles

    def __init__(self, graph: ArcGraph, count: i32) -> None:
        """Measure from a node in the middle, and then always from the one farthest from all."""
        Interruptible.__init__(self)
        self.graph = graph
        self.count = count
        self.costs = doubles(graph.core * count)
        self.heap = CostHeap()
        self.latest = doubles(graph.core)
        mark: i32
        if graph.core:
            with cython.nogil:
                self.measure(graph.core >> 1, 0)
                for mark in range(count):
                    self.measure(self.farthest(max(mark, 1)), mark)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def farthest(self, marks: i32) -> i32:
        """Return the node that is farthest from the first `marks` landmarks.

        If they have no way to a quarter of the core, return a node from within that part.
        """
        farthest: i32 = 0
        most: f64 = -1
        missed: i32 = 0
        one_missed: i32 = 0
        node: i64
        mark: i32
        for node in range(self.graph.core):
            least: f64 = INFINITY
            for mark in range(marks):
                least = min(least, self.costs[node * self.count + mark])
            if least == INFINITY:
                missed += 1
                if missed <= self.graph.core >> 3:
                    one_missed = node
            elif least > most:
                farthest, most = node, least
        return one_missed if missed > self.graph.core >> 2 else farthest

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def measure(self, landmark: i32, mark: i32) -> Done:
        """Fill in one landmark's costs, by Dijkstra's algorithm."""
        node: i64
        arc: i32
        for node in range(self.graph.core):
            self.latest[node] = INFINITY
        self.latest[landmark] = 0
        self.heap.push(0, landmark)
        while self.heap.size:
            self.spend(16)
            cost: f64 = self.heap.keys[1]
            node = self.heap.pop()
            if cost > self.latest[node]:
                continue
            for arc in range(self.graph.firsts[node], self.graph.stop(node)):
                further: f64 = cost + self.graph.weights[arc]
                if further < self.latest[self.graph.ends[arc]]:
                    self.latest[self.graph.ends[arc]] = further
                    self.heap.push(further, self.graph.ends[arc])
        for node in range(self.graph.core):
            self.costs[node * self.count + mark] = self.latest[node]
