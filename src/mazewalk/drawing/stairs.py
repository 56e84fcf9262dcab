"""The names of the floors, and the stairs between them.

Stairs are a sign that points up at their foot and one that points down at their head. Both have the
same colour and number, and lie at the same place on their floors.
"""

from collections.abc import Iterator

import numpy as np

from mazewalk.drawing.layers import Captions, Fill, Layer, Stroke
from mazewalk.drawing.style import Palette, blend
from mazewalk.kernels.core.constants import DOWN, UP
from mazewalk.model.layout import Layout
from mazewalk.shapes.paths import Floats, Path

_MOST_NUMBERED = 99
_HUES = ("#e69f00", "#56b4e9", "#cc79a7", "#8fc93a", "#9d8df1", "#f0e442", "#3fc1b0", "#f4846a")
# A sign that points up, with room for a number, and a plain arrowhead.
_SIGN = np.array([(0, -0.95), (0.8, -0.2), (0.8, 0.68), (-0.8, 0.68), (-0.8, -0.2), (0, -0.95)])
_ARROW = np.array([(0, -0.72), (0.5, -0.14), (-0.5, -0.14), (0, -0.72)])


def stairs(layout: Layout, palette: Palette, room: float) -> tuple[list[Layer], list[Captions]]:
    """Return the signs, and their numbers with the floors' names. Many stairs get only arrows."""
    grid = layout.grid
    cells = np.frombuffer(layout.cells, np.uint8)
    feet, heads = (np.flatnonzero(cells >> side & 1) for side in (UP, DOWN))
    paired = np.array_equal(feet + grid.rows * grid.cols, heads)  # Not so with one-way stairs.
    numbered = paired and len(feet) <= _MOST_NUMBERED and not len(np.intersect1d(feet, heads))
    layers: list[Layer] = []
    labels = [_floor_names(layout, palette)]
    for ends, scale in ((feet, room), (heads, -room)):
        centres = grid.geometry.centres(ends)
        if numbered:
            layers += _signs(centres, scale, palette)
            numbers = [str(number + 1) for number in range(len(ends))]
            size = (1.2 if len(ends) < 10 else 1) * room
            labels.append(
                Captions(palette.wall, centres + np.array([0, 0.08 * scale]), numbers, size)
            )
        else:
            arrows = Path.of_figures(centres[:, None] + scale * _ARROW)
            layers.append(Fill("stairs", blend(palette.background, palette.wall, 0.6), arrows))
    return layers, labels


def _signs(centres: Floats, scale: float, palette: Palette) -> Iterator[Layer]:
    figures = centres[:, None] + scale * _SIGN
    for first, hue in enumerate(_HUES):
        color = blend(palette.background, hue, 0.55)
        yield Fill("stairs", color, Path.of_figures(figures[first :: len(_HUES)]))
    yield Stroke("stairs", palette.wall, Path.of_figures(figures), 0.09 * abs(scale))


def _floor_names(layout: Layout, palette: Palette) -> Captions:
    """Name each floor above its middle, by the number that its cells have."""
    points, size = layout.grid.tiling.captions()
    names = [f"Floor {floor}" for floor in range(layout.grid.floors)]
    return Captions(palette.wall, np.array(points), names, size)
