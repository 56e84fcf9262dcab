"""Contraction hierarchies (Geisberger, Sanders, Schultes and Delling, 2008)."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.interruptible import Interruptible
    from mazewalk.kernels.core.prelude import (
        INFINITY,
        Bytes,
        Done,
        Doubles,
        Flag,
        Ints,
        f64,
        i32,
        i64,
        poll_after,
    )
    from mazewalk.kernels.routing.graph import ArcGraph
    from mazewalk.kernels.searching.containers import CostHeap, IntList

from mazewalk.kernels.core.buffers import doubles, zeros

# A node with more arcs than this, in and out, stays in the core: a full hierarchy answers slower.
_CROWD = cython.declare(i32, 40)
_FORK_ARCS = cython.declare(i32, 6)  # Those of a fork where three two-way corridors meet.


@cython.final
@cython.cclass
class Contraction(Interruptible):
    """Takes nodes out of a graph one by one, adding shortcuts so that no cost changes.

    A node that is taken out keeps its own lists, which lead only to nodes that stayed longer. Dead
    ends and corridors need the fewest shortcuts, and so go first. What is left is the core: the
    nodes with many arcs, and all that remain when the work or the room runs out. Landmarks guide a
    search only in the core, so of the last `least_core` nodes only those in corridors and forks go.
    """

    graph: ArcGraph
    in_core: Bytes
    levels: Ints
    near: Doubles
    touched: IntList
    shortcuts: IntList
    left: i32
    least_core: i32

    def __init__(self, graph: ArcGraph, least_core: i32) -> None:
        Interruptible.__init__(self)
        self.least_core = least_core
        self.graph = graph
        self.in_core = bytearray(b"\1" * max(graph.count, 1))
        self.levels = zeros(graph.count, "i")
        self.near = doubles(graph.count)
        self.touched = IntList()
        self.shortcuts = IntList()
        self.left = graph.count

    def run(self, most_work: i64) -> bytes:
        """Contract until so many arcs have been looked at. Return 1 for each node of the core."""
        heap: CostHeap = CostHeap()
        turns: i64 = 0
        node: i32
        with cython.nogil:
            for node in range(self.graph.count):
                self.near[node] = INFINITY
            for node in range(self.graph.count):
                self.spend(16)
                heap.push(self.priority(node), node)
            while heap.size and self.progress < most_work:
                # Crowded nodes add nothing to `progress`, so it cannot serve for Ctrl-C alone.
                poll_after(turns, 256)
                turns += 256
                key: f64 = heap.keys[1]
                node = heap.pop()
                # Priorities change as neighbours go, but are brought up to date only here.
                priority: f64 = self.priority(node)
                if priority > key + 1:
                    heap.push(priority, node)
                elif not self.is_crowded(node) and self.has_room(node):
                    self.contract(node)
        return bytes(self.in_core)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_crowded(self, node: i32) -> Flag:
        """Say whether a node has too many arcs, in and out, to be worth taking out."""
        arcs: i32 = self.graph.sizes[node] + self.graph.sizes[self.graph.inward + node]
        return arcs > (_CROWD if self.left > self.least_core else _FORK_ARCS)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def priority(self, node: i32) -> f64:
        """Return how late a node should go: by its level, its shortcuts an arc, and its arcs.

        The level keeps the hierarchy shallow. The weights did best on the benchmark's maps.
        """
        arcs: i32 = self.graph.sizes[node]
        if self.graph.inward:
            arcs += self.graph.sizes[self.graph.inward + node]
        shortcuts: f64 = 3 * arcs
        if not self.is_crowded(node):
            self.find_shortcuts(node, False)
            shortcuts = self.shortcuts.size >> 1
        return self.levels[node] + 16 * shortcuts / max(arcs, 1) + 0.3 * arcs

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def find_shortcuts(self, node: i32, thorough: Flag) -> Done:
        """List the pairs of arcs into and out of a node for which no way round it is as cheap.

        The ways that are tried have two arcs, or three if `thorough`. To miss a longer one only
        adds a shortcut that was not needed.
        """
        inward: i32 = self.graph.inward
        entry: i32
        leaving: i32
        self.shortcuts.size = 0
        self.spend(100)
        for entry in range(self.graph.firsts[inward + node], self.graph.stop(inward + node)):
            source: i32 = self.graph.ends[entry]
            # Where arcs are two-way, each pair is met once.
            first: i32 = self.graph.firsts[node] if inward else entry + 1
            if first == self.graph.stop(node):
                break
            self.near[source] = 0
            self.touched.append(source)
            self.spread(source, node)
            to_spread: i64 = self.touched.size if thorough else 0
            for leaving in range(first, self.graph.stop(node)):
                cost: f64 = self.graph.weights[entry] + self.graph.weights[leaving]
                if self.has_witness(self.graph.ends[leaving], cost):
                    continue
                if to_spread:
                    while to_spread > 1:
                        to_spread -= 1
                        self.spread(self.touched.items[to_spread], node)
                    to_spread = 0
                    if self.has_witness(self.graph.ends[leaving], cost):
                        continue
                self.shortcuts.append(entry)
                self.shortcuts.append(leaving)
            while self.touched.size:
                self.near[self.touched.pop()] = INFINITY

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def spread(self, node: i32, avoided: i32) -> Done:
        """Carry a node's cost in `near` one arc further."""
        cost: f64 = self.near[node]
        arc: i32
        self.spend(self.graph.sizes[node] + 4)
        self.touched.reserve(self.graph.sizes[node])
        size: i64 = self.touched.size
        for arc in range(self.graph.firsts[node], self.graph.stop(node)):
            end: i32 = self.graph.ends[arc]
            known: f64 = self.near[end]
            self.near[end] = min(known, cost + self.graph.weights[arc])
            self.touched.items[size] = end
            size += (known == INFINITY) & (end != avoided)
        self.touched.size = size
        self.near[avoided] = INFINITY

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def has_witness(self, target: i32, cost: f64) -> Flag:
        """Say whether `near` and at most one more arc reach a node for no more than `cost`."""
        self.progress += 2
        if self.near[target] <= cost:
            return True
        arcs: i32 = self.graph.inward + target
        arc: i32
        self.progress += self.graph.sizes[arcs] + 4
        for arc in range(self.graph.firsts[arcs], self.graph.stop(arcs)):
            if self.near[self.graph.ends[arc]] + self.graph.weights[arc] <= cost:
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_room(self, node: i32) -> Flag:
        """Say whether the pool would last if each neighbour's list had to take every shortcut."""
        entering: i32 = self.graph.inward + node
        gained: i64 = self.graph.sizes[node] + self.graph.sizes[entering]
        needed: i64 = 0
        arc: i32
        for arc in range(self.graph.firsts[node], self.graph.stop(node)):
            needed += self.graph.sizes[self.graph.inward + self.graph.ends[arc]] + gained + 1
        for arc in range(self.graph.firsts[entering], self.graph.stop(entering)):
            needed += self.graph.sizes[self.graph.ends[arc]] + gained + 1
        return 4 * needed <= len(self.graph.ends) - self.graph.used

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def contract(self, node: i32) -> Done:
        inward: i32 = self.graph.inward
        if self.shortcuts.size:
            self.find_shortcuts(node, True)
        self.in_core[node] = 0
        self.left -= 1
        self.detach(node, node, inward)
        if inward:
            self.detach(node, inward + node, 0)
        while self.shortcuts.size:
            leaving: i32 = self.shortcuts.pop()
            entry: i32 = self.shortcuts.pop()
            source: i32 = self.graph.ends[entry]
            target: i32 = self.graph.ends[leaving]
            cost: f64 = self.graph.weights[entry] + self.graph.weights[leaving]
            self.graph.put(source, target, cost, node)
            self.graph.put(inward + target, source, cost, node)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def detach(self, node: i32, arcs: i32, twins: i32) -> Done:
        """Remove the twins of a list's arcs, which are in the lists from `twins` on."""
        arc: i32
        for arc in range(self.graph.firsts[arcs], self.graph.stop(arcs)):
            end: i32 = self.graph.ends[arc]
            self.graph.remove(twins + end, node)
            self.levels[end] = max(self.levels[end], self.levels[node] + 1)
