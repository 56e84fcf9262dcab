"""The graph with a node for each open cell and an arc for each step."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import SOLID
    from mazewalk.kernels.core.prelude import Done, Flag, f64, i32, i64, poll
    from mazewalk.kernels.routing.graph import ArcGraph
    from mazewalk.kernels.searching.containers import IntList
    from mazewalk.kernels.searching.step_costs import StepCosts


def graph_of_cells(steps: StepCosts, two_way: Flag, arcs: i32) -> ArcGraph:
    """Make the graph with room for so many arcs, and list those that leave each node.

    If it is to be `two_way`, an arc weighs the mean of the costs at its ends. A route of straight
    steps then weighs its cost, plus half its start's cost, less half its goal's.
    """
    cells: IntList = IntList()
    cell: i32
    with cython.nogil:
        for cell in range(len(steps.cells)):
            poll(cell)
            if steps.cells[cell] != SOLID:
                cells.append(cell)
    graph: ArcGraph = ArcGraph(cells.items, cells.size, len(steps.cells), two_way, arcs)
    with cython.nogil:
        _list_steps(graph, steps, False)
    return graph


def list_entering_arcs(graph: ArcGraph, steps: StepCosts) -> bool:
    """Complete the graph for contraction, unless that leaves no room for it. Say which."""
    if graph.inward and 3 * graph.used > len(graph.ends):
        return False
    if graph.inward:
        with cython.nogil:
            _list_steps(graph, steps, True)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def _list_steps(graph: ArcGraph, steps: StepCosts, entering: Flag) -> Done:
    node: i64
    side: i32
    for node in range(graph.count):
        poll(node)
        cell: i32 = graph.cell_of[node]
        arcs: i32 = graph.inward + node if entering else node
        sides: i32 = steps.entrances(cell) if entering else steps.exits(cell)
        count: i32 = 0
        for side in range(steps.sides):
            count += sides >> side & 1
        graph.make_room(arcs, count)
        for side in range(steps.sides):
            if sides >> side & 1:
                beyond: i32 = steps.lattice.neighbour(cell, side)
                weight: f64 = steps.of_step(side, cell if entering else beyond)
                if not graph.inward:
                    weight = (weight + steps.of_step(side, cell)) / 2
                graph.put(arcs, graph.node_of[beyond], weight, -1)
