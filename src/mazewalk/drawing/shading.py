"""Colouring the floor by a number for each cell: its distance from the start, or its cost."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mazewalk.drawing.layers import Layer
from mazewalk.drawing.style import Palette, blend
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.paths import Floats, Integers
from mazewalk.solvers.distances import distances

# Makes the layer that gives these cells, which are in order, a colour.
Shader: TypeAlias = Callable[[Integers, str], Layer]

_HEAT_SHADES = 96
_COST_SHADES = 24


def heat_map(maze: Maze, palette: Palette, shader: Shader) -> Iterator[Layer]:
    steps = distances(maze).ravel()
    cells = np.flatnonzero(steps >= 0)
    shades = np.rint(steps[cells] * ((_HEAT_SHADES - 1) / max(steps.max(), 1))).astype(np.uint8)
    colors = [_between(palette.heat, shade / _HEAT_SHADES) for shade in range(_HEAT_SHADES)]
    return _fills(shader, cells, shades, colors)


def cost_map(maze: Maze, palette: Palette, shader: Shader) -> Iterator[Layer]:
    """Leave the cheapest cells plain, and deepen the colour towards the dearest."""
    layout = layout_of(maze)
    costs = np.asarray(layout.costs.view() if layout.costs else (), np.float64)
    cells = np.flatnonzero(costs)
    if not len(cells):
        return iter(())
    shades = np.ceil(_dearness(costs[cells]) * (_COST_SHADES - 1)).astype(np.uint8)
    stops = palette.background, *palette.terrain
    colors = [_between(stops, shade / _COST_SHADES) for shade in range(_COST_SHADES)]
    return _fills(shader, cells[shades > 0], shades[shades > 0], colors)


def _dearness(costs: Floats) -> Floats:
    """Place costs from 0 to 1 by their ratio, so that one huge cost does not hide the others."""
    ratios: Floats = np.log(costs) - np.log(costs.min())
    return ratios / (ratios.max() or 1)


def _between(stops: Sequence[str], share: float) -> str:
    """Return the colour that lies a share, below 1, of the way along a row of colours."""
    stop, rest = divmod(share * (len(stops) - 1), 1)
    return blend(stops[int(stop)], stops[int(stop) + 1], rest)


def _fills(
    shader: Shader, cells: Integers, shades: NDArray[np.uint8], colors: Sequence[str]
) -> Iterator[Layer]:
    bounds = np.bincount(shades, minlength=len(colors)).cumsum()[:-1]
    groups = np.split(cells[shades.argsort(kind="stable")], bounds)
    for color, chosen in zip(colors, groups, strict=True):
        if len(chosen):
            yield shader(chosen, color)
