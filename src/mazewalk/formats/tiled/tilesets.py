"""What a map's tile sets say about its tiles, whether they are in the map or beside it."""

import math
from bisect import bisect_right
from typing import NamedTuple

from mazewalk.formats.source import Source, quoted
from mazewalk.formats.tiled.documents import Fields, class_of, is_wall, properties_of
from mazewalk.formats.tiled.links import Links
from mazewalk.support.errors import MazeFormatError

WITHOUT_FLIPS = 0x0FFFFFFF  # The top four bits of a tile's number flip and turn it.
ALL_SIDES = 63


class Tile(NamedTuple):
    """The parts of a tile's description that make a maze."""

    kind: str = ""  # Its class.
    wall: bool = False
    cost: float | None = None
    passages: str | None = None  # As written, since it has a meaning only among hexagons.
    size: tuple[float, float] | None = None  # Where it has a picture of its own.


class TileSet(NamedTuple):
    fields: Fields
    tiles: dict[int, Tile]
    fault: MazeFormatError | None = None  # Why it cannot be read, which matters only if it is used.


class TileSets:
    """The tile sets of a map or a template, each with the number of its first tile."""

    def __init__(self, source: Source, listed: list[Fields], links: Links) -> None:
        listed = sorted(listed, key=lambda fields: int(fields["firstgid"]))
        self.firsts = [int(fields["firstgid"]) for fields in listed]
        self.sets = [
            _external(source, fields["source"], links)
            if "source" in fields
            else _tile_set(source, fields)
            for fields in listed
        ]

    def described(self) -> dict[int, Tile]:
        """Return the tiles that have a description, by their numbers in a layer."""
        ends = [*self.firsts[1:], WITHOUT_FLIPS + 1]
        return {
            first + place: tile
            for first, end, tile_set in zip(self.firsts, ends, self.sets, strict=False)
            for place, tile in tile_set.tiles.items()
            if 0 < first <= first + place < end
        }

    def find(self, number: int) -> tuple[TileSet, Tile]:
        """Return the tile that has this number, and its set."""
        number &= WITHOUT_FLIPS
        place = bisect_right(self.firsts, number) - 1
        if place < 0:
            raise ValueError(f"tile {number} is in no tile set")
        return self.sets[place], self.sets[place].tiles.get(number - self.firsts[place], Tile())


def _external(source: Source, name: str, links: Links) -> TileSet:
    found = links.follow(source, name, "tile set", _whole_file)
    return TileSet({}, {}, found) if isinstance(found, MazeFormatError) else found


def _whole_file(source: Source, fields: Fields) -> TileSet:
    if "tilewidth" not in fields or "orientation" in fields:
        raise source.error("expected a Tiled tile set")
    return _tile_set(source, fields)


def _tile_set(source: Source, fields: Fields) -> TileSet:
    tiles = {int(tile["id"]): _tile(source, tile) for tile in fields.get("tiles", [])}
    return TileSet(fields, tiles)


def _tile(source: Source, fields: Fields) -> Tile:
    properties = properties_of(fields)
    cost = None
    if "cost" in properties:
        written = str(properties["cost"])
        try:
            cost = float(written)
        except ValueError:
            cost = math.nan
        if math.isnan(cost):
            raise source.error(f"the cost of tile {fields['id']} is no number: {quoted(written)}")
    width, height = (fields.get(key) or fields.get(f"image{key}") for key in ("width", "height"))
    return Tile(
        class_of(fields),
        is_wall(fields) or (cost is not None and not 0 < cost < math.inf),
        cost,
        str(properties["passages"]) if "passages" in properties else None,
        (float(width), float(height)) if width and height else None,
    )
