"""Writing a ROS map: the YAML file, and a PGM of the same name beside it."""

from mazewalk.formats.fitting import as_tiles, dropped_ends, dropped_route, tile_symbols
from mazewalk.formats.records import Request, Written
from mazewalk.formats.ros.frame import MapFrame
from mazewalk.formats.ros.metadata import (
    USUAL_FREE_THRESH,
    USUAL_OCCUPIED_THRESH,
    Metadata,
    as_yaml,
)
from mazewalk.model.maze import Maze, layout_of
from mazewalk.support.errors import MazeError

_FREE_AND_OCCUPIED = bytes([254, 0])  # The greys of ROS's own map savers.


def write(maze: Maze, request: Request) -> Written:
    path = request.path
    if path is None or (path.exists() and not path.is_file()):
        raise MazeError("a ROS map is two files; name the first, as in -o map.yaml")
    picture = path.with_suffix(".pgm")
    if path.suffix.lower() in (".pgm", ".png"):
        raise MazeError(f"{path}: name the map's YAML file; its picture is written beside it")
    if picture.exists() and not path.exists():
        raise MazeError(f"{picture} would be replaced by the map's picture; choose another name")
    maze, _, notes = as_tiles(maze, None, "ros")
    frame = request.coordinates
    if isinstance(frame, MapFrame) and (frame.rows, frame.cols) == (maze.rows, maze.cols):
        notes.append("every wall was written as occupied, also where the map had it as unknown")
    else:
        frame = MapFrame(maze.rows, maze.cols)
        notes.append(f"a tile is 1 metre wide; for another size, change resolution in {path.name}")
        layout = layout_of(maze)
        first, last = map(layout.grid.cell, layout.open_span())
        notes += dropped_ends(maze, "ros", (first, [last]))
    notes += dropped_route(request.route, "ros")
    metadata = Metadata(
        picture.name,
        "trinary",
        frame.tile_length,
        frame.origin,
        False,
        USUAL_OCCUPIED_THRESH,
        USUAL_FREE_THRESH,
    )
    header = f"P5\n{maze.cols} {maze.rows}\n255\n".encode()
    pixels = header + tile_symbols(maze, _FREE_AND_OCCUPIED, (), False)
    return Written(as_yaml(metadata), notes, [(picture, pixels)])
