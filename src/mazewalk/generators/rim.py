"""End points on the rim of a maze, as against the edge of a hole in it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazewalk.kernels.carving.pieces import measure_gaps
from mazewalk.kernels.core.constants import SOLID
from mazewalk.kernels.searching.search import measure_distances
from mazewalk.model.layout import Layout
from mazewalk.model.outline import outer_sides
from mazewalk.shapes.paths import Integers
from mazewalk.shapes.shape import PARTS
from mazewalk.shapes.whole_numbers import rough_length
from mazewalk.support.errors import MazeError

_GAP_COST = 16 * PARTS  # A step from the rim to a picture outweighs so much distance between ends.
_LEAST_SHARE = 4  # The ends are at least a quarter as far apart as they could be.


def ends_on_rim(blank: Layout, picture: bytes, given: int | None) -> tuple[int, int]:
    """Choose two cells of the rim that are far apart, in a layout without inner walls.

    The first is `given`, if that is a cell. The way from each to a picture is to be short, since it
    shows when the route is shaded.
    """
    rim = _rim(blank)
    gaps = _steps_to_picture(blank, picture)[rim] if picture else np.zeros(len(rim), np.int32)
    one = given
    if one is None:
        one = rim[gaps.argmin() if picture else _apart(blank, rim[0], rim).argmax()]
    apart = _apart(blank, one, rim)
    far = np.flatnonzero(_LEAST_SHARE * apart >= apart.max())
    other = rim[far[(apart - _GAP_COST * gaps.astype(np.int64))[far].argmax()]]
    return _from_the_top_left(blank, one, other) if given is None else (given, int(other))


def _steps_to_picture(blank: Layout, picture: bytes) -> NDArray[np.int32]:
    steps = np.empty(blank.grid.count, np.int32)
    measure_gaps(blank.grid.lattice, blank.cells, picture, steps.data)
    return steps


def _rim(blank: Layout) -> Integers:
    cells = np.frombuffer(blank.cells, np.uint8)
    all_round = (1 << blank.grid.tiling.corner_count) - 1
    walled = np.flatnonzero((cells != SOLID) & (cells & all_round != all_round))
    rim: Integers = walled[outer_sides(blank, walled) != 0]
    if not len(rim):
        raise MazeError("a maze that wraps around has no rim to put the end points on")
    return rim


def _apart(blank: Layout, source: Any, cells: Integers) -> Integers:
    """Add the steps from a source and the straight distance: ends should be and look far apart."""
    steps = np.empty(blank.grid.count, np.int32)
    measure_distances(blank.grid.lattice, blank.cells, int(source), steps.data)
    straight = rough_length(*(_centres(blank, cells) - _centres(blank, np.array([source]))))
    return straight + PARTS * steps[cells].astype(np.int64)


def _centres(blank: Layout, cells: Integers) -> NDArray[np.int64]:
    """Return a row of x and one of y."""
    places = np.divmod(cells.astype(np.int64), blank.grid.cols)
    return np.stack(blank.grid.tiling.whole_centre(*places))


def _from_the_top_left(blank: Layout, one: Any, other: Any) -> tuple[int, int]:
    ends = np.sort([one, other])
    first, second = ends[_centres(blank, ends).sum(axis=0).argsort(kind="stable")].tolist()
    return first, second
