"""Reading Tiled maps, whose tile sets, layers and objects say what is a wall and what it costs."""

from collections.abc import Callable

import numpy as np

from mazewalk.formats.records import Found, Options
from mazewalk.formats.source import Source
from mazewalk.formats.tiled.documents import Fields, from_json, from_xml, reporting_faults
from mazewalk.formats.tiled.layers import layers_of
from mazewalk.formats.tiled.links import Links
from mazewalk.formats.tiled.objects import objects_of
from mazewalk.formats.tiled.terrain import Terrain
from mazewalk.formats.tiled.tilesets import WITHOUT_FLIPS, TileSets


def read_tmx(source: Source, options: Options) -> Found:
    return _read(source, options, from_xml)


def read_json(source: Source, options: Options) -> Found:
    return _read(source, options, from_json)


def _read(source: Source, options: Options, parse: Callable[[Source], Fields]) -> Found:
    with reporting_faults(source, "map"), np.errstate(invalid="raise", over="raise"):
        document = parse(source)
        layers, links = layers_of(document), Links(source)
        tile_sets = TileSets(source, document.get("tilesets", []), links)
        terrain = Terrain(source, document, tile_sets, _wall_numbers(source, options.wall))
        terrain.add_layers([layer for layer in layers if "data" in layer.fields])
        terrain.add_objects(objects_of(layers, tile_sets, links))
        return terrain.found()


def _wall_numbers(source: Source, wall: str | None) -> set[int] | None:
    if wall is None:
        return None
    numbers = wall.replace(",", " ").split()
    if not all(number.isdecimal() and int(number) <= WITHOUT_FLIPS for number in numbers):
        raise source.error(f"in a Tiled map, --wall is tile numbers, not {wall!r}")
    return set(map(int, numbers))
