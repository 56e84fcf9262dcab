"""The one table of formats. A format's module loads when it is first used.

An offer is `offer(sample: Sample) -> Offer | None`: the evidence that a file is in the format.
`detector` asks for the offers and chooses among them.

A reader is `read(source: Source, options: Options) -> Found`. It raises `source.error(cause, line)`
and reports marks, conventions and gaps as it finds them; `api.reading.read` then passes them, with
the user's flags, to `endpoints.settle`.

A writer is `write(maze: Maze, request: Request) -> Written`. It gets the maze in the kind that it
holds from `fitting`, which refuses what cannot be held and words the notes. It touches no file.

The records are in `records` and `evidence`, and `Source.text` is the shared decoding step.
"""

import importlib
from collections.abc import Callable
from typing import Any, NamedTuple

from mazewalk.formats.art.strokes import DOWN, UP
from mazewalk.formats.records import Found, Options, Request, Written
from mazewalk.formats.source import Source
from mazewalk.model.maze import Maze
from mazewalk.support.checks import choose
from mazewalk.support.errors import MazeError


class Format(NamedTuple):
    """`reader`, `writer` and `offer` are `module:function`. Suffixes count only in writing."""

    summary: str
    reader: str | None
    writer: str | None
    suffixes: tuple[str, ...] = ()
    binary: bool = False
    takes: tuple[str, ...] = ()  # The reading options, of those that only some formats have.
    offer: str | None = None
    known_by_bytes: bool = False  # Whether the offer needs no decoded text.
    clues: tuple[str, ...] = ()  # Unless the text has one of these, the offer need not be loaded.
    holds: str = "tiles"  # Or "walls", for thin walls, "tiles or hexagons", or "any".
    most_cells: int | None = None


_MARKS = ("start_mark", "goal_mark")
_SYMBOLS = ("wall", "passable", *_MARKS)

FORMATS = {
    "json": Format(
        "mazewalk's own; holds everything",
        "native:read",
        "native:write",
        (".json",),
        holds="any",
        offer="signatures:json",
    ),
    "tiles": Format(
        "course tiles: a size line, then rows of 0 and 1",
        "course.tiles:read",
        "course.tiles:write",
        takes=_SYMBOLS,
        offer="course.tiles:offer",
        known_by_bytes=True,
    ),
    "walls": Format(
        "course walls: east and south, in two files or one",
        "course.walls:read",
        "course.walls:write",
        holds="walls",
        offer="course.walls:offer",
        clues=tuple("1Ff"),
    ),
    "grid": Format(
        "symbols such as # and ., one a tile",
        "grids:read",
        "grids:write",
        takes=_SYMBOLS,
        offer="grids:offer",
    ),
    "csv": Format(
        "0 and 1 with commas between", "grids:read", "grids:write_csv", (".csv",), takes=_SYMBOLS
    ),
    "xlsx": Format(
        "a workbook: walls as values or as filled cells",
        "workbooks.reading:read",
        None,
        binary=True,
        takes=_SYMBOLS,
        offer="signatures:xlsx",
        known_by_bytes=True,
    ),
    "list": Format(
        "a list of rows in JSON, Python, Java or NumPy",
        "literals.reading:read",
        None,
        takes=_SYMBOLS,
        offer="literals.reading:offer",
        clues=("[", "{", "(", '"""'),
    ),
    "art": Format(
        "line art: +--+ or underscores",
        "art.reading:read",
        "art.writing:write_art",
        holds="walls",
        takes=_MARKS,
        offer="art.reading:offer",
        clues=("|", *UP, *DOWN),
    ),
    "box": Format(
        "Unicode box drawing",
        "art.reading:read",
        "art.writing:write_box",
        holds="walls",
        takes=_MARKS,
    ),
    "micromouse": Format(
        "micromouse text: o---o",
        "art.reading:read_micromouse",
        "art.writing:write_micromouse",
        holds="walls",
        takes=_MARKS,
    ),
    "maz": Format(
        "micromouse binary, 16x16",
        "micromouse:read_maz",
        "micromouse:write_maz",
        (".maz",),
        holds="walls",
        most_cells=256,
        binary=True,
        offer="signatures:maz",
        known_by_bytes=True,
    ),
    "num": Format(
        "micromouse lines of x y N E S W",
        "micromouse:read_num",
        "micromouse:write_num",
        (".num",),
        holds="walls",
        offer="micromouse:offer_num",
        clues=("0",),
    ),
    "hex": Format(
        "a hex digit of walls for each cell",
        "hex_digits:read",
        "hex_digits:write",
        (".hex",),
        holds="walls",
        offer="hex_digits:offer",
        clues=tuple("CDEFcdef"),
    ),
    "pyamaze": Format(
        "pyamaze's CSV of cell,E,W,N,S",
        "pyamaze:read",
        None,
        offer="pyamaze:offer",
        clues=("cell", "Cell", "CELL"),
    ),
    "movingai": Format(
        "a MovingAI benchmark map",
        "movingai:read",
        "movingai:write",
        (".map",),
        takes=_SYMBOLS,
        offer="movingai:offer",
        clues=("height", "Height", "HEIGHT"),
    ),
    "npy": Format(
        "a NumPy array of tiles",
        "npy:read",
        "npy:write",
        (".npy",),
        binary=True,
        takes=_SYMBOLS,
        offer="signatures:npy",
        known_by_bytes=True,
    ),
    "pixels": Format(
        "a picture with one pixel a tile",
        "pixels:read",
        "pixels:write",
        binary=True,
        takes=("wall", "page"),
    ),
    "picture": Format(
        "a drawn maze: PNG, JPEG, TIFF, PDF and others",
        "picture:read",
        None,
        binary=True,
        takes=("wall", "page"),
        offer="signatures:picture",
        known_by_bytes=True,
    ),
    "ros": Format(
        "a ROS occupancy map: YAML and its picture",
        "ros.reading:read",
        "ros.writing:write",
        (".yaml", ".yml"),
        binary=True,
        offer="signatures:ros",
        clues=("resolution",),
    ),
    "costs": Format(
        "numbers or greys, each the cost of entering a tile",
        "costs.reading:read",
        "costs.writing:write",
        takes=("wall",),
    ),
    "tmx": Format(
        "a Tiled map, with its tile set",
        "tiled.reading:read_tmx",
        "tiled.writing:write_tmx",
        (".tmx",),
        holds="tiles or hexagons",
        takes=("wall",),
        offer="signatures:tmx",
        known_by_bytes=True,
    ),
    "tiled-json": Format(
        "a Tiled map as JSON",
        "tiled.reading:read_json",
        "tiled.writing:write_json",
        (".tmj",),
        holds="tiles or hexagons",
        takes=("wall",),
        offer="signatures:tiled_json",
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
    if isinstance(name, str) and name in FORMATS and name not in places:
        raise MazeError(f"mazewalk does not {verb} {name}; choose from {', '.join(places)}")
    return function_at(places[choose(name, places, "format")])


def function_at(place: str) -> Any:
    module, _, function = place.partition(":")
    return getattr(importlib.import_module(f"mazewalk.formats.{module}"), function)
