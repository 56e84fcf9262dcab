"""A map's objects: what each is, after its template and its tile, and where Tiled shows it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazewalk.formats.source import Source
from mazewalk.formats.tiled.documents import Fields, class_of, is_wall, properties_of
from mazewalk.formats.tiled.layers import Layer
from mazewalk.formats.tiled.links import Links
from mazewalk.formats.tiled.tilesets import WITHOUT_FLIPS, Tile, TileSet, TileSets
from mazewalk.shapes.paths import Floats
from mazewalk.support.errors import MazeFormatError

_MOST_PIXELS = 1e15  # Beyond this, floats no longer tell pixels apart.
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_ANGLES = np.linspace(0, 2 * math.pi, 64, endpoint=False)
_CIRCLE = (1 + np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])) / 2


class MapObject(NamedTuple):
    """An object of a map. It is `closed` unless it is a line. Messages call it by its `label`."""

    label: str
    names: set[str]  # Its name and its class, in lower case.
    wall: bool
    tile: int  # The number in the map of the tile that it shows, or 0.
    outline: Floats  # Its corners, in the map's pixels.
    closed: bool
    fault: MazeFormatError | None  # Why its template or its tile set cannot be read.

    @property
    def centre(self) -> tuple[float, float]:
        # Rounding undoes the noise of a quarter turn, which could move a centre across a border.
        x, y = ((self.outline.min(axis=0) + self.outline.max(axis=0)) / 2).round(6).tolist()
        return x, y

    def covers(self, x: Floats, y: Floats) -> NDArray[np.bool_]:
        """Say which points are inside, by counting the sides that a ray from each crosses."""
        inside = np.zeros(np.broadcast(x, y).shape, bool)
        corners = self.outline.round(6).tolist()
        for (x0, y0), (x1, y1) in zip(corners, [*corners[1:], corners[0]], strict=True):
            if y0 != y1:
                inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
        return inside


class _Template(NamedTuple):
    fields: Fields
    tile_sets: TileSets | None = None  # By which it numbers its tile.
    fault: MazeFormatError | None = None


def objects_of(layers: list[Layer], tile_sets: TileSets, links: Links) -> list[MapObject]:
    """Return the objects of all layers. Their templates meet the limit on size first."""
    listed = [
        (own, _template(own, links), layer)
        for layer in layers
        for own in layer.fields.get("objects", [])
    ]
    return [_object(own, template, layer, tile_sets) for own, template, layer in listed]


def _template(own: Fields, links: Links) -> _Template:
    def interpret(source: Source, fields: Fields) -> _Template:
        listed = [fields["tileset"]] if "tileset" in fields else fields.get("tilesets", [])
        (base,) = fields.get("objects") or [fields["object"]]
        return _Template(dict(base), TileSets(source, listed, links))

    if "template" not in own:
        return _Template({})
    found = links.follow(links.map_source, own["template"], "template", interpret)
    return _Template({}, None, found) if isinstance(found, MazeFormatError) else found


def _object(own: Fields, template: _Template, layer: Layer, tile_sets: TileSets) -> MapObject:
    base, base_sets, fault = template
    # An instance states only what it changes. An empty class is no change.
    fields = base | own | {"class": class_of(own) or class_of(base), "type": ""}
    fields["properties"] = [*base.get("properties", []), *own.get("properties", [])]
    number = int(fields.get("gid", 0))
    sets = base_sets if base_sets and "gid" not in own else tile_sets
    tile_set, tile = sets.find(number) if number else (None, Tile())
    overruled = "collides" in properties_of(fields)
    return MapObject(
        label=f"object {own.get('id', '?')} in {layer.name}",
        names={str(fields.get("name", "")).lower(), fields["class"] or tile.kind},
        wall=layer.wall or is_wall(fields) or (tile.wall and not overruled),
        tile=int(own.get("gid", 0)) & WITHOUT_FLIPS,
        outline=_placed(fields, _outline(fields, tile_set, tile)) + layer.offset,
        closed="polyline" not in fields,
        fault=fault or (tile_set.fault if tile_set else None),
    )


def _outline(fields: Fields, tile_set: TileSet | None, tile: Tile) -> Floats:
    """Return an object's corners, from the point that its x and y give."""
    if points := fields.get("polygon") or fields.get("polyline"):
        return np.array([(point["x"], point["y"]) for point in points], float)
    size = np.array([fields.get("width", 0), fields.get("height", 0)], float)
    if tile_set is None:
        unit = _CIRCLE if fields.get("ellipse") else _SQUARE
        return np.asarray(unit * size * (not fields.get("point")))
    stated = tile_set.fields
    natural = np.array(
        tile.size or [stated.get("tilewidth", 1), stated.get("tileheight", 1)], float
    )
    size = np.where(size > 0, size, natural)
    offset = np.array([stated.get("tileoffset", {}).get(axis, 0) for axis in "xy"], float)
    anchor = _anchor(stated.get("objectalignment", "unspecified"))
    return np.asarray((_SQUARE - anchor + offset / natural.clip(1)) * size)


def _anchor(alignment: str) -> tuple[float, float]:
    """Return the point of a tile object that its x and y give, in shares of its size."""
    alignment = "bottomleft" if alignment == "unspecified" else alignment
    x = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return x, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5


def _placed(fields: Fields, outline: Floats) -> Floats:
    """Turn an outline clockwise about the object's point, and move it there."""
    angle = math.radians(float(fields.get("rotation", 0)))
    x, y = float(fields.get("x", 0)), float(fields.get("y", 0))
    if not (np.abs([*outline.flat, x, y]) < _MOST_PIXELS).all():
        raise ValueError("an object's place or size is out of range")
    cos, sin = math.cos(angle), math.sin(angle)
    across, down = outline.T
    return np.column_stack([x + across * cos - down * sin, y + across * sin + down * cos])
