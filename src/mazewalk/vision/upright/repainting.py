"""The last check of a reading: paint the maze again, and compare it with the picture."""

import numpy as np

from mazewalk.vision.arrays import Flags, Integers
from mazewalk.vision.upright.colours import TINGED, Inking
from mazewalk.vision.upright.lattice import Axis, MismatchError, pixels_at, spread

_MOST_PAINT = 0.5  # With more, the floor's colour was mistaken.
SPARE = 0.01  # The share of the ink that may be astray in any picture.
_INKED = 0.55  # Of a wall's ink: just over half, so that the edge of a wall is no fault.
_CORE, _EDGE = 0.35, 1.2  # A wall is solid for this share of its thickness, less these pixels.


def check_repainted(
    inking: Inking, ys: Axis, xs: Axis, plan: Flags, *, level: float = 1, spare: float = SPARE
) -> None:
    """Raise `MismatchError` unless the pixels are inked just where the plan is set.

    The plan has an even row and column for each line and an odd one for each cell. `level` is the
    ink of a wall. Pixels on an edge do not count, and a `spare` share of the ink may be astray.
    """
    (rows, row_part, row_clear), (cols, col_part, col_clear) = _parts(ys), _parts(xs)
    ink, paint = inking.sample(rows, cols)
    inked = ink > _INKED * level
    counted = np.outer(row_clear, col_clear) & np.logical_or.outer(row_part % 2, col_part % 2)
    wrong = counted & (paint < TINGED) & (inked != plan[np.ix_(row_part, col_part)])
    scarcer = min(np.count_nonzero(inked), np.count_nonzero(~inked))
    if np.count_nonzero(wrong) > spare * scarcer or ((paint > 1) & ~inked).mean() > _MOST_PAINT:
        raise MismatchError


def _parts(axis: Axis) -> tuple[Integers, Integers, Flags]:
    """Return pixels, the plan's row or column for each, and whether it is clear of all edges."""
    first, last = pixels_at(axis.lines[[0, -1]])
    pixels = first + spread(last - first)
    places = pixels + 0.5
    cells = (np.searchsorted(axis.lines, places) - 1).clip(0, axis.cells - 1)
    offsets = places - axis.centres[cells]
    in_cell = np.abs(offsets) <= max(axis.reach, 0.5)
    lines = cells + (offsets > 0)
    on_line = np.abs(places - axis.lines[lines]) <= _CORE * axis.thickness - _EDGE
    return pixels, np.where(in_cell, 2 * cells + 1, 2 * lines), in_cell | on_line
