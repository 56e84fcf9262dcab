"""Where a ROS map's tiles lie in the world."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from mazewalk.formats.coordinates import Point
from mazewalk.model.route import Route
from mazewalk.shapes.shape import Cell

_DECIMALS = 9  # Rounding to nanometres hides the noise of floats: 0.15 / 0.05 is then 3.


@dataclass(frozen=True)
class MapFrame:
    """`origin` is x, y and yaw of the bottom left corner. y grows upwards; yaw is in radians."""

    rows: int
    cols: int
    tile_length: float = 1.0
    origin: tuple[float, float, float] = (0.0, 0.0, 0.0)
    unit = "metres"

    def cell_at(self, point: Point) -> Cell | None:
        cos, sin = math.cos(self.origin[2]), math.sin(self.origin[2])
        x, y = point[0] - self.origin[0], point[1] - self.origin[1]
        right = round((x * cos + y * sin) / self.tile_length, _DECIMALS)
        up = round((y * cos - x * sin) / self.tile_length, _DECIMALS)
        on_map = 0 <= right < self.cols and 0 <= up < self.rows
        return (self.rows - 1 - int(up), int(right)) if on_map else None

    def points(self, cells: Iterable[Cell]) -> list[Point]:
        rows, cols = np.asarray(cells if isinstance(cells, Route) else list(cells)).reshape(-1, 2).T
        right, up = (cols + 0.5) * self.tile_length, (self.rows - rows - 0.5) * self.tile_length
        cos, sin = math.cos(self.origin[2]), math.sin(self.origin[2])
        xs, ys = self.origin[0] + right * cos - up * sin, self.origin[1] + right * sin + up * cos
        return list(zip(xs.round(_DECIMALS).tolist(), ys.round(_DECIMALS).tolist(), strict=True))
