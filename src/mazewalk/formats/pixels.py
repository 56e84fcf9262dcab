"""Pictures with one pixel a tile: white is open and black is a wall."""

import io

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from mazewalk.formats import picture
from mazewalk.formats.fitting import as_tiles, dropped_ends
from mazewalk.formats.records import Found, Options, Request, Written
from mazewalk.formats.source import Source
from mazewalk.model.maze import Maze
from mazewalk.support.errors import MazeError
from mazewalk.vision.label import KEY, label_text
from mazewalk.vision.opening import MAX_GREY_PIXELS

_PALETTE = bytes([255, 255, 255, 0, 0, 0, 90, 170, 255])  # Floor, wall, and a route that is light.
_ROUTE = 2


def read(source: Source, options: Options) -> Found:
    return picture.read(source, options, as_pixels=True)


def write(maze: Maze, request: Request) -> Written:
    """Write a PNG, whose label holds the end points, or a BMP if the suffix asks for one."""
    suffix = request.path.suffix.lower() if request.path else ""
    if suffix in (".jpg", ".jpeg", ".webp", ".gif", ".svg", ".pdf"):
        raise MazeError(f"{request.path}: pixels are written as .png or .bmp, not as {suffix}")
    maze, route, notes = as_tiles(maze, request.route, "pixels")
    if maze.rows * maze.cols > MAX_GREY_PIXELS:
        notes.append("a picture this large cannot be read back; npy and json can")
    tiles = maze.to_numpy("tiles")
    if len(route):
        tiles.flat[np.asarray(route)] = _ROUTE
        image = Image.fromarray(tiles)
        image.putpalette(_PALETTE)
    else:
        image = Image.fromarray(tiles == 0)
    stream, text = io.BytesIO(), PngInfo()
    if suffix == ".bmp":
        image.save(stream, "BMP")
        notes += dropped_ends(maze, "pixels as BMP")
    else:
        text.add_text(KEY, label_text(maze, "pixels"), zip=len(maze.goals) > 100)
        image.save(stream, "PNG", pnginfo=text)
    return Written(stream.getvalue(), notes)
