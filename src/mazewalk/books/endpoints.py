"""End points that differ from one maze of a book to the next."""

import numpy as np

from mazewalk.generators.recipe import Recipe
from mazewalk.kernels.core.constants import SOLID
from mazewalk.kernels.core.rng import mix
from mazewalk.shapes.shape import Cell

_FACING = 0.45  # The least share of a door's direction that is up, or down.
_BAND = 0.22  # The share of the maze's height, at its top and bottom, in which the ends may lie.


class VariedEnds:
    """Starts along the top of a maze and goals along its bottom, where a page has room for labels.

    Where the shape's own start lies deep inside, as the centre of rings does, every other maze
    has its goal there.
    """

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._starts = _rim(recipe, floor=0, downward=-1) or [recipe.start]
        self._goals = _rim(recipe, floor=recipe.grid.floors - 1, downward=1) or [*recipe.goals]
        grid = recipe.grid
        sides = recipe.allowed[grid.number(recipe.start)].bit_count()
        self._centre = (
            recipe.start if sides == grid.geometry.side_count == len(grid.tiling.sides) else None
        )

    def recipe_for(self, seed: int) -> Recipe:
        """Return the recipe with the ends of this seed, in opposite halves so that they are far."""
        starts, goals = self._starts, self._goals
        place = mix(seed, 1) % len(starts)
        half = (len(goals) + 1) // 2
        opposite = goals[-half:] if 2 * place < len(starts) else goals[:half]
        goal = opposite[mix(seed, 2) % half]
        if self._centre is not None and mix(seed, 3) % 2:
            goal = self._centre
        if goal == starts[place]:
            return self._recipe
        return self._recipe._replace(start=starts[place], goals=(goal,))


def _rim(recipe: Recipe, floor: int, downward: int) -> list[Cell]:
    """Return the cells at the top (-1) or bottom (1) of a floor that face that way, left first."""
    grid = recipe.grid
    geometry, allowed = grid.geometry, np.frombuffer(recipe.allowed, np.uint8)
    cells = np.flatnonzero(allowed != SOLID)
    cells = cells[geometry.levels(cells) == floor]
    # Rounding keeps the choice the same on platforms whose sines differ in the last digit.
    x, y = geometry.centres(cells).round(4).T
    y *= downward
    # Only the outermost cell of each strip counts, as the others are on the edge of a hole.
    strips = np.floor(x + 0.01).astype(int)
    outermost = {int(strips[place]): place for place in y.argsort(kind="stable")}
    band = y.max() - _BAND * np.ptp(y)
    cells = cells[[place for _, place in sorted(outermost.items()) if y[place] >= band]]
    facing = np.zeros(len(cells), bool)
    for side in range(geometry.side_count):
        on_rim = (allowed[cells] >> side & 1 == 0) & geometry.has_side(cells, side)
        if on_rim.any():
            facing |= on_rim & (downward * geometry.doors(cells, side)[1][:, 1] > _FACING)
    return [grid.cell(cell) for cell in cells[facing].tolist()]
