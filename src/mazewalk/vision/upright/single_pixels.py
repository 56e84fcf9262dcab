"""Telling whether a picture has one pixel a tile."""

import numpy as np

from mazewalk.model.layout import Layout
from mazewalk.vision.arrays import Flags
from mazewalk.vision.upright.boxes import BoundingBox, around_ink, whole
from mazewalk.vision.upright.colours import Inking
from mazewalk.vision.upright.lattice import Axis, Fit, rim_of
from mazewalk.vision.upright.tiles import has_border, is_speckled

_SMALL = 48  # Pixels a side. There is little room for any other kind of drawing.
_TINY = 7  # Pixels a side. Such a picture can be nothing else, even with an open rim.
_THIN, _MOSTLY_THIN = 0.2, 0.55  # The most breadth of lines one pixel wide, and with some rooms.
_LEAST_WALL, _MOST_WALL = 0.25, 0.7  # Shares of the tiles. A maze has about half.
_LEAST_BORDERED = 5  # Tiles a side, for a border with more than a corridor in it.
_MOST_ROWS = 1000  # These are enough to measure breadth.


def fit_pixels(inking: Inking, solid: Flags, box: BoundingBox) -> Fit:
    tiles = box.of(solid)
    layout = Layout.of_tiles(tiles.shape[0], tiles.shape[1], np.ravel(tiles).view(np.uint8).data)
    ys, xs = np.arange(box.top, box.bottom + 1.0), np.arange(box.left, box.right + 1.0)
    return Fit(layout, Axis(ys), Axis(xs), inking)


def evident_box(solid: Flags) -> BoundingBox | None:
    """Return where the maze is if both its walls and its corridors are one pixel wide."""
    box = _without_margin(solid)
    tiles = box.of(solid)
    if min(tiles.shape) < 3 or _breadth(tiles) > _THIN or _breadth(~tiles) > _THIN:
        return None
    return box if has_border(tiles) or (rim_of(tiles).any() and not is_speckled(tiles)) else None


def is_negative(solid: Flags) -> bool:
    """Whether the floor's colour forms the border and every corner post, as walls do."""
    if not all(length % 2 and length > _LEAST_BORDERED for length in solid.shape):
        return False
    lattice = not solid[::2, ::2].any() and solid[1::2, 1::2].all()
    return bool(lattice and has_border(~solid) and _without_margin(solid) == whole(solid))


def plausible_box(solid: Flags) -> BoundingBox | None:
    """Return where the maze is if pixels could be tiles, in a picture that shows no lattice."""
    box = _without_margin(solid)
    tiles = box.of(solid)
    if max(solid.shape) <= _SMALL:
        return box if rim_of(tiles).any() or max(solid.shape) < _TINY else None
    if box == whole(solid) and has_border(tiles) and _LEAST_WALL < tiles.mean() < _MOST_WALL:
        return box if _breadth(~tiles) < _MOSTLY_THIN else None
    return None


def _without_margin(solid: Flags) -> BoundingBox:
    box = around_ink(solid, whole(solid))
    bordered = box and min(box.of(solid).shape) >= _LEAST_BORDERED and has_border(box.of(solid))
    return box if box and bordered else whole(solid)


def _breadth(flags: Flags) -> float:
    """Return the 2x2 blocks for each flag: none in a thin line, nearly one in a wide area."""
    # An odd stride meets both the rows of walls and the others.
    stride = len(flags) // _MOST_ROWS | 1
    upper, lower = flags[:-1:stride], flags[1::stride]
    both = upper & lower
    return int(np.count_nonzero(both[:, :-1] & both[:, 1:])) / max(1, int(np.count_nonzero(upper)))
