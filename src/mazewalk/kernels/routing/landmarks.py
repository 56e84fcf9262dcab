"""Lower bounds from the costs to a few far-off nodes (Goldberg and Harrelson, 2005)."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.prelude import (
        INFINITY,
        Done,
        Doubles,
        Ints,
        ReadBytes,
        f64,
        i32,
        i64,
        poll_after,
    )
    from mazewalk.kernels.routing.graph import ArcGraph
    from mazewalk.kernels.searching.containers import CostHeap, IntList

from mazewalk.kernels.core.buffers import doubles, zeros


@cython.final
@cython.cclass
class Landmarks:
    """The cost from each of `count` landmarks to each node of a graph's core.

    A route from a to b costs at least what a landmark's route to b costs more than its route to
    a. A core node's costs are `costs[rows[node] * count :]`; another node's row is -1.
    """

    graph: ArcGraph
    count: i32
    rows: Ints
    costs: Doubles
    core: IntList
    heap: CostHeap
    latest: Doubles
    work: i64

    def __init__(self, graph: ArcGraph, in_core: ReadBytes, count: i32) -> None:
        self.graph = graph
        self.count = count
        self.rows = zeros(graph.count, "i")
        self.core = IntList()
        self.heap = CostHeap()
        self.work = 0
        node: i32
        for node in range(graph.count):
            self.rows[node] = self.core.size if in_core[node] else -1
            if in_core[node]:
                self.core.append(node)
        self.costs = doubles(self.core.size * count)
        self.latest = doubles(graph.count)
        if self.core.size:
            with cython.nogil:
                self.choose()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def choose(self) -> Done:
        """Measure from a node in the middle, and then always from the one farthest from all."""
        mark: i32
        self.measure(self.core.items[self.core.size >> 1], 0)
        for mark in range(self.count):
            self.measure(self.farthest(max(mark, 1)), mark)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def farthest(self, marks: i32) -> i32:
        """Return the node farthest from the first landmarks, or one of many that they miss."""
        farthest: i32 = 0
        most: f64 = -1
        missed: i32 = 0
        one_missed: i32 = 0
        row: i64
        mark: i32
        for row in range(self.core.size):
            least: f64 = INFINITY
            for mark in range(marks):
                least = min(least, self.costs[row * self.count + mark])
            if least == INFINITY:
                missed += 1
                if missed <= self.core.size >> 3:
                    one_missed = row
            elif least > most:
                farthest, most = row, least
        return self.core.items[one_missed if missed > self.core.size >> 2 else farthest]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def measure(self, node: i32, mark: i32) -> Done:
        """Fill in one landmark's costs, by Dijkstra's algorithm."""
        row: i64
        arc: i32
        for row in range(self.core.size):
            self.latest[self.core.items[row]] = INFINITY
        self.latest[node] = 0
        self.heap.push(0, node)
        while self.heap.size:
            poll_after(self.work, 16)
            self.work += 16
            cost: f64 = self.heap.keys[1]
            node = self.heap.pop()
            if cost > self.latest[node]:
                continue
            for arc in range(self.graph.firsts[node], self.graph.stop(node)):
                further: f64 = cost + self.graph.weights[arc]
                if further < self.latest[self.graph.ends[arc]]:
                    self.latest[self.graph.ends[arc]] = further
                    self.heap.push(further, self.graph.ends[arc])
        for row in range(self.core.size):
            self.costs[row * self.count + mark] = self.latest[self.core.items[row]]
