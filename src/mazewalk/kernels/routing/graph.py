"""A weighted graph on some of a maze's cells, in lists of arcs that can grow and shrink."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.prelude import (
        Done,
        Doubles,
        Flag,
        Ints,
        ReadBytes,
        f64,
        i32,
        poll,
        poll_after,
    )

from mazewalk.kernels.core.buffers import doubles, zeros


class GraphTooLargeError(Exception):
    """The arcs do not fit in the room that was allowed for them."""


@cython.final
@cython.cclass
class ArcGraph:
    """Nodes are numbered from 0, and each stands for a cell. The first `core` are not contracted.

    List `node` holds the arcs that leave a node, and list `inward + node` those that enter it.
    Where every arc has an equal twin the other way, `inward` is 0 and one list serves as both.
    An arc has the node at its other end, a weight, and the node that it skips if it is a
    shortcut, else -1. All lists share one pool: a full list moves to the end, with more room.
    """

    count: i32
    core: i32
    inward: i32
    cell_of: Ints
    node_of: Ints
    firsts: Ints
    sizes: Ints
    rooms: Ints
    ends: Ints
    skips: Ints
    weights: Doubles
    used: i32

    def __init__(self, cell_of: Ints, count: i32, cells: i32, two_way: Flag, arcs: i32) -> None:
        self.count = self.core = count
        self.inward = 0 if two_way else count
        self.cell_of = cell_of
        self.node_of = zeros(cells, "i")
        self.firsts = zeros(count + self.inward, "i")
        self.sizes = zeros(count + self.inward, "i")
        self.rooms = zeros(count + self.inward, "i")
        self.ends = zeros(arcs, "i")
        self.skips = zeros(arcs, "i")
        self.weights = doubles(arcs)
        self.used = 0
        node: i32
        with cython.nogil:
            for node in range(count):
                poll(node)
                self.node_of[cell_of[node]] = node

    def core_size(self) -> int:
        return self.core

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def stop(self, arcs: i32) -> i32:
        """Return the place after a list's last arc."""
        return self.firsts[arcs] + self.sizes[arcs]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def make_room(self, arcs: i32, room: i32) -> Done:
        if room > len(self.ends) - self.used:
            with cython.gil:
                raise GraphTooLargeError
        place: i32
        for place in range(self.sizes[arcs]):
            self.move(self.firsts[arcs] + place, self.used + place)
        self.firsts[arcs] = self.used
        self.rooms[arcs] = room
        self.used += room

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def move(self, arc: i32, place: i32) -> Done:
        self.ends[place] = self.ends[arc]
        self.skips[place] = self.skips[arc]
        self.weights[place] = self.weights[arc]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def append(self, arcs: i32, end: i32, weight: f64, skip: i32) -> Done:
        if self.sizes[arcs] == self.rooms[arcs]:
            self.make_room(arcs, 2 * self.sizes[arcs] + 2)
        arc: i32 = self.stop(arcs)
        self.sizes[arcs] += 1
        self.ends[arc] = end
        self.skips[arc] = skip
        self.weights[arc] = weight

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, arcs: i32, end: i32) -> i32:
        """Return the place of a list's arc to or from `end`, or -1."""
        arc: i32
        for arc in range(self.firsts[arcs], self.stop(arcs)):
            if self.ends[arc] == end:
                return arc
        return -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def put(self, arcs: i32, end: i32, weight: f64, skip: i32) -> Done:
        """Add an arc to a list, in place of a dearer one with the same end."""
        arc: i32 = self.find(arcs, end)
        if arc < 0:
            self.append(arcs, end, weight, skip)
        elif weight < self.weights[arc]:
            self.skips[arc] = skip
            self.weights[arc] = weight

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def remove(self, arcs: i32, end: i32) -> Done:
        self.move(self.stop(arcs) - 1, self.find(arcs, end))
        self.sizes[arcs] -= 1


def with_core_first(old: ArcGraph, in_core: ReadBytes) -> ArcGraph:
    """Copy a contracted graph without its gaps, and with the core's nodes numbered first.

    Queries spend their time in the core, which then lies together in the cache. They never follow
    arcs backwards there, so its nodes' lists of entering arcs are left empty.
    """
    core: i32 = bytes(in_core).count(1, 0, old.count)
    cell_of: Ints = zeros(old.count, "i")
    in_place: i32 = 0
    arcs: i32 = 0
    node: i32
    with cython.nogil:
        for node in range(old.count):
            poll(node)
            cell_of[in_place if in_core[node] else core + node - in_place] = old.cell_of[node]
            in_place += in_core[node]
            arcs += old.sizes[node]
            if old.inward and not in_core[node]:
                arcs += old.sizes[old.inward + node]
    graph: ArcGraph = ArcGraph(cell_of, old.count, len(old.node_of), old.inward == 0, arcs)
    graph.core = core
    with cython.nogil:
        for node in range(old.count):
            _copy_arcs(old, old.node_of[cell_of[node]], graph, node)
        for node in range(core, old.inward):
            _copy_arcs(old, old.inward + old.node_of[cell_of[node]], graph, old.inward + node)
    return graph


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def _copy_arcs(old: ArcGraph, old_arcs: i32, graph: ArcGraph, arcs: i32) -> Done:
    poll_after(graph.used, old.sizes[old_arcs])
    graph.make_room(arcs, old.sizes[old_arcs])
    arc: i32
    for arc in range(old.firsts[old_arcs], old.stop(old_arcs)):
        skip: i32 = old.skips[arc]
        skip = graph.node_of[old.cell_of[skip]] if skip >= 0 else -1
        graph.append(arcs, graph.node_of[old.cell_of[old.ends[arc]]], old.weights[arc], skip)
