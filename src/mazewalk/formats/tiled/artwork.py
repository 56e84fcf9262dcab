"""The tile sets that go with our maps: what each tile means, and their pictures."""

import io
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from mazewalk.formats.tiled.documents import Fields
from mazewalk.formats.tiled.orientation import Orientation
from mazewalk.formats.tiled.tilesets import ALL_SIDES

SQUARES, HEXAGONS = Orientation(16, 16), Orientation(28, 32, 16)
COST_SHADES = 256
_COLUMNS = 16
_FLOOR, _WALL = ("#f2efe6", "#e4e0d4"), ("#3a4150", "#2b303c")  # Fill and outline.
_ROUTE_COLOUR, _COST_COLOUR = "#1f7fd0", (176, 96, 16)
_HEX_CORNERS = [(14, 0), (28, 8), (28, 24), (14, 32), (0, 24), (0, 8)]  # Side k starts at corner k.
_OVERSAMPLING = 4


class TileSheet(NamedTuple):
    """A tile set. `paint` draws the tile that has a given id."""

    name: str
    image: str
    orientation: Orientation
    size: int
    tiles: list[Fields]
    paint: Callable[[int], Image.Image]

    @property
    def columns(self) -> int:
        return min(self.size, _COLUMNS)

    @property
    def rows(self) -> int:
        return -(-self.size // self.columns)

    def id_of(self, kind: str) -> int:
        return next(int(tile["id"]) for tile in self.tiles if tile.get("type") == kind)

    def fields(self, first: int) -> Fields:
        width, height, _ = self.orientation
        return {
            "firstgid": first,
            "name": self.name,
            "tilewidth": width,
            "tileheight": height,
            "tilecount": self.rows * self.columns,
            "columns": self.columns,
            "image": self.image,
            "imagewidth": self.columns * width,
            "imageheight": self.rows * height,
            "margin": 0,
            "spacing": 0,
            "tiles": self.tiles,
        }

    def picture(self) -> bytes:
        width, height, _ = self.orientation
        image = Image.new("RGBA", (self.columns * width, self.rows * height))
        for number in range(self.size):
            row, col = divmod(number, self.columns)
            image.paste(self.paint(number), (col * width, row * height))
        image.save(stream := io.BytesIO(), "PNG")
        return stream.getvalue()


def terrain_sheet(orientation: Orientation) -> TileSheet:
    """Squares have a floor, a wall and a route. Hexagons have a floor for each set of passages."""
    if orientation.hexagonal:
        floors = [_hex_floor(passages) for passages in range(ALL_SIDES + 1)]
    else:
        floors = [_tile(0, "floor")]
    tiles = [*floors, _tile(len(floors), "wall"), _tile(len(floors) + 1, "route")]
    if orientation.hexagonal:
        return TileSheet(
            "mazewalk", "mazewalk-hex.png", orientation, len(tiles), tiles, _paint_hexagon
        )
    return TileSheet(
        "mazewalk", "mazewalk-tiles.png", orientation, len(tiles), tiles, _paint_square
    )


def cost_sheet(orientation: Orientation, costs: Mapping[int, float]) -> TileSheet:
    """Shades from clear to dark brown, some of which get a cost. All maps share the picture."""

    def paint(shade: int) -> Image.Image:
        image = Image.new("RGBA", orientation[:2])
        colour = (*_COST_COLOUR, shade * 3 // 4)
        if orientation.hexagonal:
            ImageDraw.Draw(image).regular_polygon((13.5, 15.5, 14), 6, 30, colour)
            return image
        return Image.new("RGBA", image.size, colour)

    tiles = [
        {"id": shade, "properties": [property_field("cost", cost)]} for shade, cost in costs.items()
    ]
    image = "mazewalk-hex-costs.png" if orientation.hexagonal else "mazewalk-costs.png"
    return TileSheet("costs", image, orientation, COST_SHADES, tiles, paint)


def property_field(name: str, value: Any, kind: str | None = None) -> Fields:
    return {"name": name, "type": kind or type(value).__name__, "value": value}


def _tile(number: int, kind: str) -> Fields:
    return {"id": number, "type": kind, "properties": [property_field("collides", kind == "wall")]}


def _hex_floor(passages: int) -> Fields:
    """Describe the floor whose id is its passages, with its walls as collision shapes."""
    tile = _tile(passages, "floor")
    tile["properties"].append(property_field("passages", passages))
    shown = {"x": 0, "y": 0, "visible": True}
    lines = [
        {"id": number, "name": "", **shown, "width": 0, "height": 0, "rotation": 0}
        | {"polyline": [{"x": x, "y": y} for x, y in ends]}
        for number, ends in enumerate(_hex_walls(passages), 1)
    ]
    if lines:
        group = {"type": "objectgroup", "name": "", **shown, "opacity": 1, "draworder": "index"}
        tile["objectgroup"] = group | {"objects": lines}
    return tile


def _hex_walls(passages: int) -> list[list[tuple[int, int]]]:
    closed = [side for side in range(6) if not passages >> side & 1]
    return [[_HEX_CORNERS[side], _HEX_CORNERS[(side + 1) % 6]] for side in closed]


def _paint_square(number: int) -> Image.Image:
    image = Image.new("RGBA", SQUARES[:2])
    pen, last = ImageDraw.Draw(image), SQUARES.width - 1
    if number < 2:
        pen.rectangle((0, 0, last, last), *(_FLOOR, _WALL)[number])
    else:
        pen.ellipse((4, 4, last - 4, last - 4), _ROUTE_COLOUR)
    return image


def _paint_hexagon(number: int) -> Image.Image:
    def scaled(points: list[tuple[int, int]]) -> list[tuple[int, int]]:
        return [(x * _OVERSAMPLING, y * _OVERSAMPLING) for x, y in points]

    (size,) = scaled([HEXAGONS[:2]])
    image = Image.new("RGBA", size, _FLOOR[0] if number <= ALL_SIDES else _WALL[0])
    pen, mask = ImageDraw.Draw(image), Image.new("L", size)
    for ends in _hex_walls(min(number, ALL_SIDES)):
        pen.line(scaled(ends), _WALL[0], 3 * _OVERSAMPLING)
    if number <= ALL_SIDES + 1:
        ImageDraw.Draw(mask).polygon(scaled(_HEX_CORNERS), 255)
        # A hard edge, so that no background shows between two tiles.
        mask = mask.reduce(_OVERSAMPLING).point(lambda cover: 255 * (cover > 96))
    else:
        image.paste(_ROUTE_COLOUR, (0, 0, *size))
        ImageDraw.Draw(mask).ellipse(scaled([(9, 11), (19, 21)]), 255)
        mask = mask.reduce(_OVERSAMPLING)
    image = image.reduce(_OVERSAMPLING)
    image.putalpha(mask)
    return image
