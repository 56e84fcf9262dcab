"""The state of a best-first search that touches few of many nodes, and is used again and again."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.prelude import INFINITY, Bytes, Done, Doubles, Flag, Ints, f64, i32
    from mazewalk.kernels.searching.containers import CostHeap, enlarged
    from mazewalk.kernels.searching.step_costs import TIE_BREAK

from mazewalk.kernels.core.buffers import doubles, zeros


@cython.final
@cython.cclass
class Labels:
    """Each node that a search has touched has a label, numbered in the order of touching.

    `label_of` is believed only where the label names the node in return. So clearing takes no
    time, and the labels in use lie together in the cache.
    """

    label_of: Ints
    nodes: Ints
    parents: Ints
    costs: Doubles
    estimates: Doubles
    waiting: Bytes
    count: i32
    heap: CostHeap

    def __init__(self, nodes: i32) -> None:
        self.label_of = zeros(nodes, "i")
        self.nodes = zeros(256, "i")
        self.parents = zeros(256, "i")
        self.costs = doubles(256)
        self.estimates = doubles(256)
        self.waiting = zeros(256)
        self.count = 0
        self.heap = CostHeap()

    def grow(self) -> None:
        self.nodes = enlarged(self.nodes, zeros(2 * self.count, "i"))
        self.parents = enlarged(self.parents, zeros(2 * self.count, "i"))
        self.costs = enlarged(self.costs, doubles(2 * self.count))
        self.estimates = enlarged(self.estimates, doubles(2 * self.count))
        self.waiting = enlarged(self.waiting, zeros(2 * self.count))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def clear(self) -> Done:
        self.count = 0
        self.heap.size = 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, node: i32) -> i32:
        """Return a node's label, or -1."""
        label: i32 = self.label_of[node]
        return label if label < self.count and self.nodes[label] == node else -1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def add(self, node: i32, estimate: f64) -> i32:
        if self.count == len(self.nodes):
            with cython.gil:
                self.grow()
        label: i32 = self.count
        self.count += 1
        self.label_of[node] = label
        self.nodes[label] = node
        self.costs[label] = INFINITY
        self.estimates[label] = estimate * TIE_BREAK
        return label

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def improve(self, label: i32, cost: f64, parent: i32) -> Flag:
        """Note a way to a label if it is cheaper than the known one."""
        if cost >= self.costs[label]:
            return False
        self.costs[label] = cost
        self.parents[label] = parent
        return True

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def enqueue(self, label: i32) -> Done:
        self.waiting[label] = 1
        self.heap.push(self.costs[label] + self.estimates[label], label)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def take(self, below: f64) -> i32:
        """Return the waiting label of least cost plus estimate, or -1 if none is below a bound."""
        while self.heap.size and self.heap.keys[1] < below:
            label: i32 = self.heap.pop()
            if self.waiting[label]:
                self.waiting[label] = 0
                return label
        return -1
