"""Where a map's tiles lie in its pixels: in rows of rectangles, or of hexagons."""

import math
from typing import Any, NamedTuple

from mazewalk.formats.source import Source
from mazewalk.formats.tiled.documents import Fields
from mazewalk.model.grid import Grid
from mazewalk.shapes.shape import Cell


class Orientation(NamedTuple):
    """A tile's size in pixels. Hexagons have upright sides of length `side`."""

    width: int
    height: int
    side: int | None = None

    @classmethod
    def of(cls, source: Source, document: Fields) -> "Orientation":
        width, height = int(document["tilewidth"]), int(document["tileheight"])
        if min(width, height) < 1:
            raise source.error(f"a tile must have at least 1x1 pixels, not {width}x{height}")
        if document["orientation"] == "orthogonal":
            return cls(width, height)
        if document["orientation"] != "hexagonal":
            raise source.error("only orthogonal and hexagonal Tiled maps are read")
        if (document.get("staggeraxis", "y"), document.get("staggerindex", "odd")) != ("y", "odd"):
            raise source.error("a hexagonal map is read only with stagger axis Y and index odd")
        return cls(width, height, max(int(document.get("hexsidelength", 0)), 0))

    @property
    def hexagonal(self) -> bool:
        return self.side is not None

    @property
    def row_height(self) -> float:
        return self.height if self.side is None else (self.height + self.side) / 2

    def grid(self, rows: int, cols: int) -> Grid:
        return Grid(rows, cols, "hex") if self.hexagonal else Grid(rows, cols)

    def fields(self) -> Fields:
        """Return what a map says about its orientation."""
        if not self.hexagonal:
            return {"orientation": "orthogonal"}
        stagger = {"staggeraxis": "y", "staggerindex": "odd"}
        return {"orientation": "hexagonal", "hexsidelength": self.side, **stagger}

    def centre(self, row: Any, col: Any) -> tuple[Any, Any]:
        """Return x and y of a tile's centre, or of arrays of tiles."""
        x = (col + 0.5 + row % 2 * self.hexagonal / 2) * self.width
        return x, row * self.row_height + self.height / 2

    def cell_at(self, x: float, y: float) -> Cell:
        """Return the tile under a point, on a map without edges."""
        row = math.floor(y / self.row_height)
        if not self.hexagonal:
            return row, math.floor(x / self.width)
        near = [(at, math.floor(x / self.width - at % 2 / 2)) for at in (row, row - 1)]
        return min(near, key=lambda cell: math.dist(self.centre(*cell), (x, y)))
