"""What a scene is made of. Lengths are in cells."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from mazewalk.shapes.paths import Floats, Path

HALF_CAPITAL = 0.36  # Half the height of a capital or a digit, as a share of the type's size.


class Stroke(NamedTuple):
    """Lines with round ends; or, if `square`, level and upright ones with square ends."""

    role: str
    color: str
    path: Path
    width: float
    square: bool = False


class Fill(NamedTuple):
    """Polygons with hard edges, so that no seam shows between neighbours."""

    role: str
    color: str
    path: Path


Layer: TypeAlias = Stroke | Fill


class Captions(NamedTuple):
    """Short texts in ASCII, each centred on its point. `size` is the size of the type."""

    color: str
    points: Floats
    texts: Sequence[str]
    size: float

    @property
    def baselines(self) -> Floats:
        """The middle of each text's baseline."""
        return np.add(self.points, [0, HALF_CAPITAL * self.size], dtype=np.float64)
