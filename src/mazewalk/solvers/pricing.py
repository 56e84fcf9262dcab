"""What steps and routes cost."""

import math
from array import array
from collections.abc import Iterable

from mazewalk.kernels.searching.cheapest import CheapestFirst
from mazewalk.kernels.searching.goal_box import GoalBox
from mazewalk.kernels.searching.step_costs import StepCosts
from mazewalk.model.layout import Layout
from mazewalk.model.route import Route
from mazewalk.support.checks import truth
from mazewalk.support.errors import MazeError


def check_diagonal(layout: Layout, diagonal: object) -> bool:
    """Return a user's `diagonal`, if the maze can have such steps."""
    wanted = truth(diagonal, "diagonal")
    if wanted and layout.kind != "tiles":
        raise MazeError("diagonal steps need a tile maze, and this one has thin walls")
    return wanted


def is_level(layout: Layout) -> bool:
    """Say whether these are tiles without costs, where routes bend only at the corners of walls."""
    return layout.kind == "tiles" and layout.costs is None


def step_costs(layout: Layout, diagonal: bool) -> StepCosts:
    """Return a layout's steps and their costs, as kernels take them."""
    name = f"step costs, diagonal={diagonal}"
    steps: StepCosts | None = layout.prepared.get(name)
    if steps is None:
        costs = layout.costs
        whole = costs.values if costs and costs.code == "B" else b""
        fractional = memoryview(costs.values if costs and costs.code == "d" else b"").cast("d")
        steps = StepCosts(layout.grid.lattice, layout.cells, whole, fractional, diagonal)
        layout.prepared[name] = steps
    return steps


def priced_route(layout: Layout, packed: bytes, diagonal: bool, extra: float = 0) -> Route:
    """Make a route of cell numbers, with its cost. Whole costs and straight steps give an int."""
    if layout.costs is None and not extra:
        return Route(layout.grid, packed, diagonal)
    straight, slanting = step_costs(layout, diagonal).of_route(memoryview(packed).cast("i"))
    cost = straight + slanting * math.sqrt(2) + extra
    whole = not (diagonal or extra or (layout.costs and layout.costs.code == "d"))
    return Route(layout.grid, packed, diagonal, int(cost) if whole else cost)


def least_costs(
    layout: Layout, sources: Iterable[int], diagonal: bool, *, backward: bool = False
) -> "memoryview[float]":
    """Return each cell's least cost from any of the sources, or to any, with inf for no way."""
    numbers = memoryview(array("i", sources))
    box = GoalBox(layout.grid.lattice, numbers, diagonal)
    search = CheapestFirst(step_costs(layout, diagonal), box, False)
    return memoryview(search.measure(numbers, backward))
