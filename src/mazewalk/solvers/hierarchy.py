"""Preparing a maze for many queries: the graph to build, and how much to spend on it."""

from collections.abc import Callable
from functools import partial

from mazewalk.kernels.core.constants import SOLID
from mazewalk.kernels.routing.cell_graph import graph_of_cells, list_entering_arcs
from mazewalk.kernels.routing.contraction import Contraction
from mazewalk.kernels.routing.graph import ArcGraph, GraphTooLargeError, with_core_first
from mazewalk.kernels.routing.landmarks import Landmarks
from mazewalk.kernels.routing.query import HierarchyQuery
from mazewalk.kernels.routing.subgoals import Subgoals
from mazewalk.model.layout import Layout
from mazewalk.solvers.pricing import is_level, step_costs

MAX_NODES = 4_200_000  # At up to 400 bytes a node.
# More landmarks pay in a core of some size. In a larger one they take too much time and memory.
_LANDMARKS, _MORE_LANDMARKS = 16, 32
_CORES_WITH_MORE = range(5000, 40_000)
_LEAST_CORE = 1500
# A two-way graph is half the work, but adds the start's cost to a route only to take it off again.
# Among very unequal costs, that could round away the rest.
_MOST_SPREAD = 4096
# The room for arcs, of 16 bytes each, and the arcs that contraction may look at. Up to 512 x 512
# cells they are fixed, so that preparing stays within 2 s and 100 MB. Beyond, they grow in step.
_BASE_NODES = 512 * 512
_ARCS_A_NODE = 11
_WORK_A_NODE = 900
_MOST_ARCS_A_CELL = 64  # A small maze cannot use more.


def prepare_queries(layout: Layout, diagonal: bool) -> Callable[[], HierarchyQuery] | None:
    """Return what makes a thread's query, or None if the maze is too large to prepare."""
    grid = layout.grid
    subgoals = Subgoals(grid.rows, grid.cols, layout.cells, diagonal) if is_level(layout) else None
    nodes = grid.count - layout.cells.count(SOLID) if subgoals is None else len(subgoals)
    if nodes > MAX_NODES:
        return None
    # Subgoals on wide open ground are few, but have many arcs each.
    share = min(max(nodes, _BASE_NODES, grid.count // 16), MAX_NODES)
    arcs = min(_ARCS_A_NODE * share, _MOST_ARCS_A_CELL * grid.count)
    steps = step_costs(layout, diagonal)
    try:
        graph = _cell_graph(layout, diagonal, arcs) if subgoals is None else subgoals.graph(arcs)
    except GraphTooLargeError:
        return None
    if list_entering_arcs(graph, steps):
        # Cells have short lists, so looking at an arc takes longer than among subgoals.
        work = _WORK_A_NODE * share * (2 if subgoals is None else 3) // 3
        graph = with_core_first(graph, Contraction(graph, _LEAST_CORE).run(work))
    more = graph.core_size() in _CORES_WITH_MORE
    landmarks = Landmarks(graph, _MORE_LANDMARKS if more else _LANDMARKS)
    # Each addition of fractional costs may be off in the last of 53 bits.
    rounding = nodes * 2**-52 if layout.costs and layout.costs.code == "d" else 0
    return partial(HierarchyQuery, steps, landmarks, subgoals, rounding)


def _cell_graph(layout: Layout, diagonal: bool, arcs: int) -> ArcGraph:
    steps = step_costs(layout, diagonal)
    two_way = not diagonal and steps.spread() <= _MOST_SPREAD and not layout.has_one_way()
    return graph_of_cells(steps, two_way, arcs)
