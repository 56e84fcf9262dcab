"""Recording a maze as it is carved."""

from mazewalk.generators.recipe import Recipe
from mazewalk.generators.table import ALGORITHMS
from mazewalk.kernels.carving.kruskal import wall_rank
from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.trace import CarvingTrace, Step, record


def trace_carving(recipe: Recipe, seed: int) -> CarvingTrace:
    """Make the maze of a checked seed, and return the steps that made it."""
    maze, steps = record(lambda recorder: recipe.make(seed, recorder))
    if recipe.algorithm == "kruskal" and not recipe.picture:
        steps = _in_kruskal_order(steps, recipe, seed)
    if recipe.kind == "tiles":
        before = bytes([SOLID]) * recipe.grid.count
    elif ALGORITHMS[recipe.algorithm].starts_open:
        before = recipe.allowed
    else:
        before = bytes(sides & SOLID for sides in recipe.allowed)
    return CarvingTrace(Layout(recipe.grid, before, recipe.kind), steps, maze)


def _in_kruskal_order(steps: list[Step], recipe: Recipe, seed: int) -> list[Step]:
    """Sort the tree's walls by rank: the kernel finds the same walls, but in rounds."""
    walls = list(dict.fromkeys((event, min(ends), max(ends)) for event, *ends in steps))
    tree = recipe.grid.count - recipe.allowed.count(SOLID) - 1  # Weaving and braiding follow.
    walls[:tree] = sorted(walls[:tree], key=lambda step: _rank(recipe.grid, seed, *step[1:]))
    return walls


def _rank(grid: Grid, seed: int, lower: int, higher: int) -> int:
    return wall_rank(seed, lower, grid.beside(*grid.cell(lower)).index(grid.cell(higher)))
