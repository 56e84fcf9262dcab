"""The one table of formats. A format's module loads when it is first used.

A reader is `read(source: Source, options: Options) -> Found`. It raises `source.error(cause, line)`
and reports marks, conventions and gaps as it finds them; `reading.read` then passes them, with the
user's flags, to `endpoints.settle`. `sniffing.format_of` picks the reader.

A writer is `write(maze: Maze, request: Request) -> Written`. It gets the maze in the kind that it
holds from `fitting`, which refuses what cannot be held and words the notes. It touches no file.

The records are in `records`, and `Source.text` is the shared decoding step.
"""

import importlib
from collections.abc import Callable
from typing import Any, NamedTuple

from mazewalk.formats.records import Found, Options, Request, Written
from mazewalk.formats.source import Source
from mazewalk.model.maze import Maze
from mazewalk.support.checks import choose
from mazewalk.support.errors import MazeError


class Format(NamedTuple):
    """`reader` and `writer` are `module:function`. A suffix picks the format only for writing."""

    summary: str
    reader: str | None
    writer: str | None
    suffixes: tuple[str, ...] = ()
    binary: bool = False
    takes_wall: bool = False
    holds: str = "tiles"  # Or "walls", for thin walls, "tiles or hexagons", or "any".
    most_cells: int | None = None


FORMATS = {
    "json": Format(
        "mazewalk's own; holds everything", "native:read", "native:write", (".json",), holds="any"
    ),
    "tiles": Format(
        "course tiles: a size line, then rows of 0 and 1",
        "course.tiles:read",
        "course.tiles:write",
        takes_wall=True,
    ),
    "walls": Format(
        "course walls: east and south, in two files or one",
        "course.walls:read",
        "course.walls:write",
        holds="walls",
    ),
    "grid": Format(
        "symbols such as # and ., one a tile", "grids:read", "grids:write", takes_wall=True
    ),
    "csv": Format(
        "0 and 1 with commas between", "grids:read", "grids:write_csv", (".csv",), takes_wall=True
    ),
    "list": Format(
        "a list of rows in JSON, Python, Java or NumPy", "literals:read", None, takes_wall=True
    ),
    "art": Format(
        "line art: +--+ or underscores", "art.reading:read", "art.writing:write_art", holds="walls"
    ),
    "box": Format(
        "Unicode box drawing", "art.reading:read", "art.writing:write_box", holds="walls"
    ),
    "micromouse": Format(
        "micromouse text: o---o",
        "art.reading:read_micromouse",
        "art.writing:write_micromouse",
        holds="walls",
    ),
    "maz": Format(
        "micromouse binary, 16x16",
        "micromouse:read_maz",
        "micromouse:write_maz",
        (".maz",),
        holds="walls",
        most_cells=256,
        binary=True,
    ),
    "num": Format(
        "micromouse lines of x y N E S W",
        "micromouse:read_num",
        "micromouse:write_num",
        (".num",),
        holds="walls",
    ),
    "hex": Format(
        "a hex digit of walls for each cell",
        "hex_digits:read",
        "hex_digits:write",
        (".hex",),
        holds="walls",
    ),
    "pyamaze": Format("pyamaze's CSV of cell,E,W,N,S", "pyamaze:read", None),
    "movingai": Format(
        "a MovingAI benchmark map", "movingai:read", "movingai:write", (".map",), takes_wall=True
    ),
    "npy": Format(
        "a NumPy array of tiles", "npy:read", "npy:write", (".npy",), binary=True, takes_wall=True
    ),
    "pixels": Format(
        "a picture with one pixel a tile",
        "pixels:read",
        "pixels:write",
        binary=True,
        takes_wall=True,
    ),
    "picture": Format(
        "a drawn maze: PNG, JPEG, TIFF, PDF and others",
        "picture:read",
        None,
        binary=True,
        takes_wall=True,
    ),
    "ros": Format(
        "a ROS occupancy map: YAML and its picture",
        "ros.reading:read",
        "ros.writing:write",
        (".yaml", ".yml"),
        binary=True,
    ),
    "costs": Format(
        "numbers or greys, each the cost of entering a tile",
        "costs.reading:read",
        "costs.writing:write",
        takes_wall=True,
    ),
    "tmx": Format(
        "a Tiled map, with its tile set",
        "tiled.reading:read_tmx",
        "tiled.writing:write_tmx",
        (".tmx",),
        holds="tiles or hexagons",
        takes_wall=True,
    ),
    "tiled-json": Format(
        "a Tiled map as JSON",
        "tiled.reading:read_json",
        "tiled.writing:write_json",
        (".tmj",),
        holds="tiles or hexagons",
        takes_wall=True,
    ),
}


def reader_of(name: str) -> Callable[[Source, Options], Found]:
    reader: Callable[[Source, Options], Found] = _function(name, "reader", "read")
    return reader


def writer_of(name: str) -> Callable[[Maze, Request], Written]:
    writer: Callable[[Maze, Request], Written] = _function(name, "writer", "write")
    return writer


def _function(name: str, role: str, verb: str) -> Any:
    places = {key: getattr(row, role) for key, row in FORMATS.items() if getattr(row, role)}
    if name in list(FORMATS) and name not in places:
        raise MazeError(f"mazewalk does not {verb} {name}; choose from {', '.join(places)}")
    module, _, function = places[choose(name, places, "format")].partition(":")
    return getattr(importlib.import_module(f"mazewalk.formats.{module}"), function)
