"""Writing Tiled maps: layers for the maze, its costs and a route, and objects for its places."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazewalk.formats.fitting import Fitted, as_tiles, is_hexagonal
from mazewalk.formats.records import Request, Written
from mazewalk.formats.tiled.artwork import (
    COST_SHADES,
    HEXAGONS,
    SQUARES,
    TileSheet,
    cost_sheet,
    property_field,
    terrain_sheet,
)
from mazewalk.formats.tiled.documents import Fields, to_json, to_xml
from mazewalk.formats.tiled.orientation import Orientation
from mazewalk.model.arrays import as_array
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import indices_of
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeError

_SHOWN = {"x": 0, "y": 0, "opacity": 1, "visible": True}


def write_tmx(maze: Maze, request: Request) -> Written:
    return _write(maze, request, "tmx", to_xml)


def write_json(maze: Maze, request: Request) -> Written:
    return _write(maze, request, "tiled-json", to_json)


def _write(maze: Maze, request: Request, format: str, spell: Callable[[Fields], bytes]) -> Written:
    if is_hexagonal(layout_of(maze).grid):
        orientation = HEXAGONS
        fitted = Fitted(maze, indices_of(request.route) if request.route else (), [])
    else:
        orientation, fitted = SQUARES, as_tiles(maze, request.route, format, costs=True)
    maze, route, notes = fitted
    sheets, layers = _tile_layers(maze, route, orientation, format)
    ids = count(1)
    groups = {"end points": list(_end_points(maze, orientation, ids))}
    if maze.rooms:
        groups["rooms"] = list(_rooms(maze, orientation, ids))
    size = {"width": maze.cols, "height": maze.rows}
    listed: list[Fields] = [
        {"type": "tilelayer", "id": number, "name": name, **size, **_SHOWN, "data": _as_csv(tiles)}
        for number, (name, tiles) in enumerate(layers.items(), 1)
    ]
    listed += [
        {"type": "objectgroup", "id": number, "name": name, **_SHOWN}
        | {"draworder": "topdown", "objects": objects}
        for number, (name, objects) in enumerate(groups.items(), len(layers) + 1)
    ]
    document = {
        "type": "map",
        "version": "1.10",
        **orientation.fields(),
        "renderorder": "right-down",
        **size,
        "tilewidth": orientation.width,
        "tileheight": orientation.height,
        "infinite": False,
        "nextlayerid": len(listed) + 1,
        "nextobjectid": next(ids),
        "tilesets": [sheet.fields(first) for first, sheet in sheets.items()],
        "layers": listed,
    }
    return _with_pictures(spell(document), notes, list(sheets.values()), request)


def _tile_layers(
    maze: Maze, route: Sequence[int], orientation: Orientation, format: str
) -> tuple[dict[int, TileSheet], dict[str, NDArray[Any]]]:
    """Return the tile sets by the numbers of their first tiles, and the layers by their names."""
    layout, terrain = layout_of(maze), terrain_sheet(orientation)
    solid = as_array(layout.grid, layout.solids())
    ids = solid * np.uint8(terrain.id_of("wall"))
    if orientation.hexagonal:
        ids += as_array(layout.grid, layout.passages())
    sheets, layers = {1: terrain}, {"maze": ids + np.uint8(1)}
    if maze.costs is not None:
        costs, ranks = np.unique(maze.costs[solid == 0], return_inverse=True)
        if len(costs) > COST_SHADES:
            cause = f"{format} holds at most {COST_SHADES} different costs, not {len(costs):,}"
            raise MazeError(f"{cause}; use json or costs")
        shades = np.arange(len(costs)) * (COST_SHADES - 1) // max(len(costs) - 1, 1)
        first = 1 + terrain.rows * terrain.columns
        by_shade = dict(zip(shades.tolist(), map(float, costs), strict=True))
        sheets[first] = cost_sheet(orientation, by_shade)
        layers["costs"] = np.zeros(solid.shape, np.uint16)
        layers["costs"][solid == 0] = first + shades[ranks]
    if len(route):
        layers["route"] = np.zeros_like(solid)
        layers["route"].flat[np.asarray(route)] = 1 + terrain.id_of("route")
    return sheets, layers


def _as_csv(tiles: NDArray[Any]) -> str:
    """Spell each number at one width, padded with zero bytes that are then taken out."""
    spellings = np.array([f"{number}," for number in range(int(tiles.max()) + 1)], "S")
    text = np.full((len(tiles), tiles.shape[1] * spellings.itemsize + 1), ord("\n"), np.uint8)
    text[:, :-1] = spellings[tiles].view(np.uint8)
    return text.tobytes().replace(b"\0", b"")[:-2].decode()


def _end_points(maze: Maze, orientation: Orientation, ids: Iterator[int]) -> Iterator[Fields]:
    yield _box(next(ids), "start", orientation, maze.start)
    for goal in maze.goals:
        yield _box(next(ids), "goal", orientation, goal)


def _rooms(maze: Maze, orientation: Orientation, ids: Iterator[int]) -> Iterator[Fields]:
    """Yield each room, and then its doors, which name it in a property."""
    for room in maze.rooms:
        number = next(ids)
        yield _box(number, "room", orientation, (room.top, room.left), room.rows, room.cols)
        for door in room.doors:
            owner = property_field("room", number, "object")
            yield _box(next(ids), "door", orientation, door) | {"properties": [owner]}


def _box(
    number: int, kind: str, orientation: Orientation, cell: Cell, rows: int = 1, cols: int = 1
) -> Fields:
    width, height, _ = orientation
    x, y = orientation.centre(*cell)
    return {
        "id": number,
        "name": kind,
        "type": kind,
        "x": round(x - width / 2),
        "y": round(y - height / 2),
        "width": cols * width,
        "height": rows * height,
        "rotation": 0,
        "visible": True,
    }


def _with_pictures(
    content: bytes, notes: list[str], sheets: list[TileSheet], request: Request
) -> Written:
    """Add each tile set's picture beside the map, unless it exists: it may be a user's artwork."""
    if request.path is None or (request.path.exists() and not request.path.is_file()):
        missing = [f"{sheet.image} is written only beside a map that is a file" for sheet in sheets]
        return Written(content, notes + missing)
    paths = [(request.path.with_name(sheet.image), sheet) for sheet in sheets]
    pictures = [(path, sheet.picture()) for path, sheet in paths if not path.exists()]
    return Written(content, notes, pictures)
