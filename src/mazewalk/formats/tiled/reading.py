"""Reading Tiled maps whose tile set says which tiles are walls."""

import base64
import json
import zlib
from collections.abc import Callable
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from mazewalk.formats.records import Found, Options
from mazewalk.formats.source import Source
from mazewalk.model.layout import Layout
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeError

Fields = dict[str, Any]

_MOST_TILES = 50_000_000  # Four bytes each, which may come from a far smaller file.
_WITHOUT_FLIPS = 0x0FFFFFFF
_MALFORMED = (
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    SyntaxError,
    TypeError,
    ValueError,
    zlib.error,
)


def read_tmx(source: Source, options: Options) -> Found:
    if "<!DOCTYPE" in source.text and "<!ENTITY" in source.text:
        raise source.error("a Tiled map defines no XML entities")
    return _read(source, options, lambda text: _as_json(ElementTree.fromstring(text)))


def read_json(source: Source, options: Options) -> Found:
    return _read(source, options, json.loads)


def _read(source: Source, options: Options, parse: Callable[[str], Fields]) -> Found:
    try:
        return _found(source, options, parse(source.text.strip()))
    except MazeError:
        raise
    except _MALFORMED as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:80]
        raise source.error(f"this is no sound Tiled map: {cause}") from None


def _as_json(element: ElementTree.Element) -> Fields:
    """Give a TMX element the fields that it has in Tiled's JSON."""
    fields: Fields = dict(element.attrib)
    for tag, name in {"tileset": "tilesets", "tile": "tiles", "object": "objects"}.items():
        fields[name] = [_as_json(child) for child in element.findall(tag)]
    fields["properties"] = [child.attrib for child in element.findall("properties/property")]
    fields["layers"] = [
        _as_json(child) for child in element if child.tag in ("layer", "objectgroup", "group")
    ]
    if (data := element.find("data")) is not None:
        fields |= data.attrib
        fields["data"] = [int(tile.get("gid", 0)) for tile in data] or data.text or ""
    return fields


def _found(source: Source, options: Options, document: Fields) -> Found:
    if document.get("orientation") != "orthogonal" or document.get("infinite") in (True, "1"):
        raise source.error("only finite, orthogonal Tiled maps are read")
    grid = source.grid(int(document["height"]), int(document["width"]))
    if grid.count > _MOST_TILES:
        raise source.error(f"a Tiled map may have at most {_MOST_TILES // 10**6} million tiles")
    layers = list(document["layers"])
    for layer in layers:  # This grows as it meets groups.
        layers += layer.get("layers", [])
    walls = _wall_numbers(source, options, document)
    tile_layers = [layer for layer in layers if "data" in layer]
    if not tile_layers:
        raise source.error("the map has no layer of tiles")
    solid = np.zeros(grid.count, bool)
    for layer in tile_layers:
        solid |= np.isin(_tiles(source, layer, grid.count) & _WITHOUT_FLIPS, walls)
    objects = [fields for layer in layers for fields in layer.get("objects", [])]
    starts, goals = (
        [_cell(fields, document) for fields in objects if role in _names(fields)]
        for role in ("start", "goal")
    )
    if outside := [cell for cell in starts + goals if not grid.contains(*cell)]:
        raise source.error(f"an end point lies outside the map, at {outside[0]}")
    return Found(Layout.of_tiles(grid.rows, grid.cols, solid.tobytes()), starts, goals)


def _wall_numbers(source: Source, options: Options, document: Fields) -> list[int]:
    if options.wall is not None:
        numbers = options.wall.replace(",", " ").split()
        if not all(number.isdecimal() for number in numbers):
            raise source.error(f"in a Tiled map, --wall is tile numbers, not {options.wall!r}")
        return list(map(int, numbers))
    walls = [
        int(tile_set["firstgid"]) + int(tile["id"])
        for tile_set in document["tilesets"]
        for tile in tile_set.get("tiles", [])
        if "wall" in _names(tile) or any(map(_collides, tile.get("properties", [])))
    ]
    if not walls:
        cause = "no tile in the map has the class wall or the property collides"
        raise source.error(f"{cause}; give the walls' numbers in the layer, as in --wall 2,5")
    return walls


def _names(fields: Fields) -> set[str]:
    return {str(fields.get(key, "")).lower() for key in ("name", "type", "class")}


def _collides(property: Fields) -> bool:
    return property["name"] == "collides" and property.get("value") in (True, "true")


def _tiles(source: Source, layer: Fields, count: int) -> NDArray[np.uint32]:
    data, compression = layer["data"], layer.get("compression")
    if layer.get("encoding") != "base64":
        tiles = np.array(data.split(",") if isinstance(data, str) else data, np.uint32)
    elif compression in (None, "", "zlib", "gzip"):
        packed = base64.b64decode(data)
        if compression:
            packed = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, 4 * count + 4)
        tiles = np.frombuffer(packed, "<u4")
    else:
        raise source.error("save the map with the tile layer format CSV, zlib or gzip")
    if tiles.shape != (count,):
        raise source.error(f"a layer should have {count} tiles, but has {tiles.size}")
    return tiles


def _cell(fields: Fields, document: Fields) -> Cell:
    """Return the tile under an object's centre. One that shows a tile hangs from its bottom."""
    width, height = float(fields.get("width", 0)), float(fields.get("height", 0))
    x = float(fields["x"]) + width / 2
    y = float(fields["y"]) + (-height if "gid" in fields else height) / 2
    return int(y // int(document["tileheight"])), int(x // int(document["tilewidth"]))
