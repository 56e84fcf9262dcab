"""The walls of a weave.

They are thick and hollow, which leaves the corridors narrower than their cells. So there is room at
a crossing to show the tunnel's mouths on both sides of the bridge:

        │ │
    ────┤ ├────
       ▒│ │▒
    ────┤ ├────
        │ │
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mazewalk.drawing.layers import Fill, Layer, Stroke
from mazewalk.drawing.style import Palette, blend
from mazewalk.drawing.walls import wall_path
from mazewalk.kernels.core.constants import LEVEL
from mazewalk.model.grid import Grid
from mazewalk.shapes.paths import Floats, Path
from mazewalk.shapes.weave import Weave

HALF_BRIDGE = Weave.room  # From the middle of a corridor to the middle of its outline.


def woven_walls(
    grid: Grid, closed: NDArray[np.uint8], palette: Palette, width: float
) -> Iterator[Layer]:
    sides = np.frombuffer(grid.crossings, np.uint8)
    walls = wall_path(grid.geometry, closed & ~sides)
    # A corner of a crossing may touch no wall, and still needs its post.
    posts = _round_crossings(grid, [[(x, y)] * 2 for x in (-0.5, 0.5) for y in (-0.5, 0.5)])
    walls = Path(np.vstack([walls.points, posts.points]), np.append(walls.verbs, posts.verbs))
    thickness = 1 - 2 * HALF_BRIDGE
    yield Stroke("walls", palette.wall, walls, thickness + width, square=True)
    yield Stroke("walls", palette.wall, rails(grid), width, square=True)
    if thickness > width:
        filling = blend(palette.background, palette.wall, 0.55)
        yield Stroke("walls", filling, walls, thickness - width, square=True)


def rails(grid: Grid) -> Path:
    """Return the two sides of each bridge."""
    return _round_crossings(grid, [[(x, -0.5), (x, 0.5)] for x in (-HALF_BRIDGE, HALF_BRIDGE)])


def tunnels(grid: Grid, reach: float) -> Path:
    """Return the middle line of each tunnel, to this distance from the middle of its bridge."""
    return _round_crossings(grid, [[(-reach, 0), (reach, 0)]])


def bridge_shadows(grid: Grid, palette: Palette, y: float) -> Iterator[Layer]:
    """Darken the tunnel's mouths, to `y` on either side, more deeply towards the bridge."""
    for reach, depth in ((0.36, 0.08), (0.26, 0.16), (0.16, 0.26)):
        x = HALF_BRIDGE + reach
        outline = np.array(
            [(HALF_BRIDGE, -y), (x, -y), (x, y), (HALF_BRIDGE, y), (HALF_BRIDGE, -y)]
        )
        color = blend(palette.background, palette.wall, depth)
        yield Fill("shadows", color, _round_crossings(grid, np.stack([outline, -outline])))


def _round_crossings(grid: Grid, figures: Floats | list[list[tuple[float, float]]]) -> Path:
    """Repeat figures at each crossing. They are given for a tunnel that runs along the x axis."""
    sides = np.frombuffer(grid.crossings, np.uint8)
    cells = np.flatnonzero(sides)
    given = np.asarray(figures)
    turned = np.where((sides[cells] == LEVEL)[:, None, None, None], given, given[..., ::-1])
    placed = grid.geometry.centres(cells)[:, None, None] + turned
    return Path.of_figures(placed.reshape(-1, *given.shape[1:]))
