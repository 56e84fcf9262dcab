"""A map's layers, taken out of their groups, and the numbers of the tiles in them."""

import base64
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazewalk.formats.source import Source, quoted
from mazewalk.formats.tiled.documents import Fields, is_wall
from mazewalk.model.grid import Grid

_PIECE = 1 << 20


class Layer(NamedTuple):
    """`offset` is in pixels, and `wall` makes walls of all in the layer. Groups pass both on."""

    fields: Fields
    offset: tuple[float, float]
    wall: bool

    @property
    def name(self) -> str:
        return f"the layer {quoted(str(self.fields.get('name', '')))}"


def layers_of(document: Fields) -> list[Layer]:
    """Return the layers that have tiles or objects, hidden or not, from the bottom up.

    An offset that all of them have moves the whole map, and so is left out.
    """
    layers = list(_inside(Layer(document, (0, 0), False)))
    if len({layer.offset for layer in layers}) == 1:
        return [layer._replace(offset=(0, 0)) for layer in layers]
    return layers


def _inside(group: Layer) -> Iterator[Layer]:
    for fields in group.fields.get("layers", []):
        x, y = float(fields.get("offsetx", 0)), float(fields.get("offsety", 0))
        offset = group.offset[0] + x, group.offset[1] + y
        layer = Layer(fields, offset, group.wall or is_wall(fields))
        if "data" in fields or fields.get("objects"):
            yield layer
        yield from _inside(layer)


def tile_numbers(source: Source, layer: Layer, grid: Grid) -> NDArray[np.uint32]:
    """Decode a layer of tiles into rows of numbers, in which 0 is no tile."""
    fields = layer.fields
    data, compression = fields["data"], fields.get("compression")
    if fields.get("encoding") != "base64":
        if not isinstance(data, str):  # Some programs write 1 as 1.0.
            data = ",".join(str(number).removesuffix(".0") for number in data)
        tiles = _from_csv(data)
    elif compression in (None, "", "zlib", "gzip"):
        packed = base64.b64decode(data)
        if compression:
            packed = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, 4 * grid.count + 4)
        tiles = np.frombuffer(packed, "<u4")
    else:
        raise source.error("save the map with the tile layer format CSV, zlib or gzip")
    if tiles.shape != (grid.count,):
        raise source.error(f"{layer.name} should have {grid.count} tiles, but has {tiles.size}")
    if int(fields.get("width", grid.cols)) != grid.cols:
        raise source.error(f"{layer.name} should be {grid.cols} tiles wide, as the map is")
    return tiles.reshape(grid.rows, grid.cols)


def _from_csv(text: str) -> NDArray[np.uint32]:
    """Read whole numbers between commas, a piece at a time so that Ctrl-C gets through."""
    parts, first = [], 0
    while first <= len(text):
        comma = text.find(",", first + _PIECE)
        last = len(text) if comma < 0 else comma
        line = text[first:last].replace("\n", " ")
        if not line.strip():
            raise ValueError("a tile's number is missing")
        parts.append(np.loadtxt([line], np.uint32, delimiter=",", comments=None, ndmin=1))
        first = last + 1
    return np.concatenate(parts)
