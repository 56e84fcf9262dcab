"""The built-in outlines, each a rule that says which points lie within it.

Points are whole numbers from -1023 to 1023, with y up, so that an outline is the same everywhere.
All are symmetric, and so are given for x >= 0.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from mazewalk.support.checks import choose

if TYPE_CHECKING:
    from numpy.typing import NDArray


def _polygon(*corners: tuple[int, int]) -> Callable[[Any, Any], Any]:
    """Make the rule of a polygon whose right half has these corners, from the top down."""

    def within(x: Any, y: Any) -> Any:
        inside: Any = False
        for (x0, y0), (x1, y1) in itertools.pairwise(corners):
            # A point is inside if an odd number of sides pass to the right of it.
            along, across = (x1 - x0) * (y - y0), (x - x0) * (y1 - y0)
            to_the_right = along > across if y1 > y0 else along < across
            inside = inside ^ (to_the_right & ((y0 > y) != (y1 > y)))
        return inside

    return within


def _heart(x: Any, y: Any) -> Any:
    lobe = (x - 474) ** 2 + (y - 400) ** 2 < 550**2
    return lobe | _polygon((0, 400), (868, 16), (0, -920))(x, y)


OUTLINES: dict[str, Callable[[Any, Any], Any]] = {
    "circle": lambda x, y: x * x + y * y < 1024**2,
    "triangle": _polygon((0, 886), (1024, -886)),
    "hexagon": _polygon((512, 886), (1024, 0), (512, -886)),
    "diamond": _polygon((0, 1024), (1024, 0), (0, -1024)),
    # Plumper than a pentagram, whose points would be too thin for corridors.
    "star": _polygon((0, 974), (316, 333), (1024, 230), (512, -269), (633, -974), (0, -641)),
    "heart": _heart,
}


def outline_figure(name: object) -> NDArray[Any]:
    """Return 1024 x 1024 pixels that are true within an outline."""
    return _pixels(choose(name, OUTLINES, "outline"))


@cache
def _pixels(name: str) -> NDArray[Any]:
    import numpy as np

    points = np.arange(-1023, 1024, 2, dtype=np.int32)
    pixels = np.asarray(OUTLINES[name](abs(points), -points[:, None]), bool)
    pixels.flags.writeable = False
    return pixels
