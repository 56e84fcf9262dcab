"""Writing Tiled maps: a layer of tiles, the end points as objects, and a tile set."""

import io
import json
from typing import Any
from xml.etree import ElementTree

import numpy as np
from PIL import Image, ImageDraw

from mazewalk.formats.fitting import as_tiles
from mazewalk.formats.records import Request, Written
from mazewalk.model.maze import Maze

Fields = dict[str, Any]

_SIDE = 16  # Pixels.
_IMAGE = "mazewalk-tiles.png"
_COLOURS = {"floor": ("#f2efe6", "#e4e0d4"), "wall": ("#3a4150", "#2b303c")}
_ROUTE_COLOUR = "#1f7fd0"
_FLOOR, _WALL, _ROUTE = 1, 2, 3  # Global tile numbers; 0 is no tile.
_MAP = {"version": "1.10", "orientation": "orthogonal", "renderorder": "right-down"}
_TILE_SIZE = {"tilewidth": _SIDE, "tileheight": _SIDE}
_TILE_SET = {"firstgid": 1, "name": "mazewalk", **_TILE_SIZE, "tilecount": 3, "columns": 3}
_TILE_TYPES = ("floor", "wall", "route")


def write_tmx(maze: Maze, request: Request) -> Written:
    maze, layers, notes = _fitted(maze, request, "tmx")
    size, objects = {"width": maze.cols, "height": maze.rows}, _objects(maze)
    root = ElementTree.Element("map")
    _set(root, _MAP | size | _TILE_SIZE | {"infinite": 0} | _next_numbers(layers, objects))
    tile_set = _child(root, "tileset", _TILE_SET)
    _child(tile_set, "image", {"source": _IMAGE, "width": 3 * _SIDE, "height": _SIDE})
    for number, kind in enumerate(_TILE_TYPES):
        tile = _child(tile_set, "tile", {"id": number, "type": kind})
        collides = {"name": "collides", "type": "bool", "value": json.dumps(kind == "wall")}
        _child(_child(tile, "properties", {}), "property", collides)
    for number, (name, values) in enumerate(layers.items(), 1):
        layer = _child(root, "layer", {"id": number, "name": name} | size)
        _child(layer, "data", {"encoding": "csv"}).text = f"\n{values}\n"
    group = _child(root, "objectgroup", {"id": len(layers) + 1, "name": "end points"})
    for fields in objects:
        _child(group, "object", fields)
    ElementTree.indent(root, " ")
    content = ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n"
    return _with_tile_set(content, notes, request)


def write_json(maze: Maze, request: Request) -> Written:
    maze, layers, notes = _fitted(maze, request, "tiled-json")
    size, objects = {"width": maze.cols, "height": maze.rows}, _objects(maze)
    shown = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    tiles = [
        {
            "id": number,
            "type": kind,
            "properties": [{"name": "collides", "type": "bool", "value": kind == "wall"}],
        }
        for number, kind in enumerate(_TILE_TYPES)
    ]
    image = {"image": _IMAGE, "imagewidth": 3 * _SIDE, "imageheight": _SIDE}
    tile_layers = [
        {"type": "tilelayer", "id": number, "name": name, **size, **shown, "data": f"<{name}>"}
        for number, name in enumerate(layers, 1)
    ]
    group = {"type": "objectgroup", "id": len(layers) + 1, "name": "end points", **shown}
    group["draworder"] = "topdown"
    group["objects"] = [fields | {"rotation": 0, "visible": True} for fields in objects]
    document = {"type": "map", **_MAP, **size, **_TILE_SIZE, "infinite": False}
    document |= _next_numbers(layers, objects)
    document["tilesets"] = [_TILE_SET | image | {"margin": 0, "spacing": 0, "tiles": tiles}]
    document["layers"] = [*tile_layers, group]
    text = json.dumps(document, indent=1)
    for name, values in layers.items():  # A row of tiles to a line, rather than a tile.
        text = text.replace(f'"<{name}>"', f"[\n{values}]")
    return _with_tile_set(f"{text}\n".encode(), notes, request)


def _fitted(maze: Maze, request: Request, format: str) -> tuple[Maze, dict[str, str], list[str]]:
    """Return the maze as tiles, each layer's values by its name, and the notes."""
    maze, route, notes = as_tiles(maze, request.route, format)
    layers = {"maze": maze.to_numpy("tiles") * np.uint8(_WALL - _FLOOR) + np.uint8(_FLOOR)}
    if len(route):
        layers["route"] = np.zeros_like(layers["maze"])
        layers["route"].flat[np.asarray(route)] = _ROUTE
    return maze, {name: _comma_separated(values) for name, values in layers.items()}, notes


def _comma_separated(digits: Any) -> str:
    text = np.full((len(digits), 2 * digits.shape[1] + 1), ord(","), np.uint8)
    text[:, :-1:2] = digits + ord("0")
    text[:, -1] = ord("\n")
    return text.tobytes()[:-2].decode()


def _objects(maze: Maze) -> list[Fields]:
    ends = [("start", maze.start), *(("goal", goal) for goal in maze.goals)]
    return [
        {"id": number, "name": role, "type": role, "x": col * _SIDE, "y": row * _SIDE}
        | {"width": _SIDE, "height": _SIDE}
        for number, (role, (row, col)) in enumerate(ends, 1)
    ]


def _next_numbers(layers: dict[str, str], objects: list[Fields]) -> Fields:
    return {"nextlayerid": len(layers) + 2, "nextobjectid": len(objects) + 1}


def _child(parent: ElementTree.Element, tag: str, fields: Fields) -> ElementTree.Element:
    return _set(ElementTree.SubElement(parent, tag), fields)


def _set(element: ElementTree.Element, fields: Fields) -> ElementTree.Element:
    element.attrib.update({name: str(value) for name, value in fields.items()})
    return element


def _with_tile_set(content: bytes, notes: list[str], request: Request) -> Written:
    """Add the tiles' picture beside the map, unless it exists: it may be the user's artwork."""
    if request.path is None or (request.path.exists() and not request.path.is_file()):
        return Written(content, [*notes, f"{_IMAGE} is written only beside a map that is a file"])
    path = request.path.with_name(_IMAGE)
    return Written(content, notes, [] if path.exists() else [(path, _tile_picture())])


def _tile_picture() -> bytes:
    image = Image.new("RGBA", (3 * _SIDE, _SIDE))
    pen = ImageDraw.Draw(image)
    for number, (fill, outline) in enumerate(_COLOURS.values()):
        pen.rectangle((number * _SIDE, 0, (number + 1) * _SIDE - 1, _SIDE - 1), fill, outline)
    pen.ellipse((2 * _SIDE + 4, 4, 3 * _SIDE - 5, _SIDE - 5), _ROUTE_COLOUR)
    image.save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()
