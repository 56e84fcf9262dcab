"""What it means when cells between ruled lines are filled with ink."""

import numpy as np

from mazewalk.model.layout import Layout
from mazewalk.vision.arrays import Flags
from mazewalk.vision.upright.colours import Inking
from mazewalk.vision.upright.lattice import (
    Anomalies,
    Axis,
    Fit,
    MismatchError,
    pixels_at,
    refuse_any,
)

_VIVID = 100  # Between the most and the least of red, green and blue.
# With more walls than this, tiles leave no way through: the colours are swapped.
_MOST_SOLID = 0.75
_INKED_BEYOND = 0.4  # With this much ink outside a side, the tiles go on there.


def ruled_tiles(inking: Inking, ys: Axis, xs: Axis, solid: Flags) -> Fit:
    """Take a lattice with every wall in place as tiles with lines ruled between them."""
    if not solid.any():
        raise MismatchError("it shows a grid without any passage")
    if solid.mean() > _MOST_SOLID:
        raise MismatchError
    layout = Layout.of_tiles(ys.cells, xs.cells, solid.tobytes())
    return Fit(layout, ys, xs, inking, Anomalies(light_walls=inking.light_walls))


def only_fills_block(west: Flags, north: Flags, solid: Flags) -> bool:
    """Whether no line parts two open cells, so that these are tiles in a thin frame."""
    upright = west[:, 1:-1] & ~solid[:, :-1] & ~solid[:, 1:]
    level = north[1:-1] & ~solid[:-1] & ~solid[1:]
    return bool(solid.any() and not upright.any() and not level.any())


def framed_tiles(walls: Fit, solid: Flags) -> Fit:
    """Take the filled cells inside a thin frame as tiles."""
    return walls._replace(layout=Layout.of_tiles(walls.ys.cells, walls.xs.cells, solid.tobytes()))


def refuse_doubtful_fills(inking: Inking, ys: Axis, xs: Axis, solid: Flags) -> None:
    """Filled cells may be a page, tiles that go on past the rim, or marks in the walls' hue."""
    if solid[[0, -1]].all(axis=1).any() or solid[:, [0, -1]].all(axis=0).any():
        raise MismatchError
    height, width = inking.raster.codes.shape
    rows, cols = pixels_at(ys.centres), pixels_at(xs.centres)
    down, across = ys.beyond(ys.pitch / 2), xs.beyond(xs.pitch / 2)
    beyond = [
        *inking.sample(down[(down >= 0) & (down < height)], cols)[0],
        *inking.sample(rows, across[(across >= 0) & (across < width)])[0].T,
    ]
    if 0 < sum(side.mean() > _INKED_BEYOND for side in beyond) < 4:
        raise MismatchError
    if solid.sum() <= 2:
        colours = inking.raster.rgb[inking.raster.codes[np.ix_(rows, cols)][solid]]
        if np.ptp(colours, axis=1).max() > _VIVID:
            refuse_any(solid, ys.centres, xs.centres, "a filled cell that may be a mark or a wall")
