"""Pictures with one pixel a tile: white is open and black is a wall."""

import io
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from mazewalk.formats import picture
from mazewalk.formats.fitting import as_tiles, dropped_ends, dropped_route
from mazewalk.formats.records import Found, Options, Request, Written
from mazewalk.formats.source import Source
from mazewalk.model.maze import Maze
from mazewalk.support.errors import MazeError
from mazewalk.vision.label import KEY, label_text
from mazewalk.vision.opening import MAX_GREY_PIXELS

_PALETTE = bytes([255, 255, 255, 0, 0, 0, 90, 170, 255])  # Floor, wall, and a route that is light.
_ROUTE = 2
_ENCODINGS = {".png": "PNG", ".bmp": "BMP", ".tif": "TIFF", ".tiff": "TIFF"}
_NETPBM_MODES = {".pbm": "1", ".pgm": "L", ".ppm": "RGB", ".pnm": "RGB"}
_ENCODINGS |= dict.fromkeys(_NETPBM_MODES, "PPM")


def read(source: Source, options: Options) -> Found:
    return picture.read(source, options, as_pixels=True)


def write(maze: Maze, request: Request) -> Written:
    """Write the picture that the suffix names, or else a PNG, whose label holds the end points."""
    encoding = encoding_of(request.path) or "PNG"
    mode = _NETPBM_MODES.get(request.path.suffix.lower()) if request.path else None
    maze, route, notes = as_tiles(maze, request.route, "pixels")
    if maze.rows * maze.cols > MAX_GREY_PIXELS:
        notes.append("a picture this large cannot be read back; npy and json can")
    tiles = maze.to_numpy("tiles")
    if len(route) and mode not in ("1", "L"):
        tiles.flat[np.asarray(route)] = _ROUTE
        image = Image.fromarray(tiles)
        image.putpalette(_PALETTE)
    else:
        image = Image.fromarray(tiles == 0)
        notes += dropped_route(request.route, "a picture without colours")
    stream, text = io.BytesIO(), PngInfo()
    if encoding == "PNG":
        # The label is not compressed, as Pillow refuses a file if one unpacks to over a megabyte.
        text.add_text(KEY, label_text(maze, "pixels"))
        image.save(stream, "PNG", pnginfo=text)
    else:
        (image.convert(mode) if mode else image).save(stream, encoding)
        notes += dropped_ends(maze, "a picture that is no PNG")
    return Written(stream.getvalue(), notes)


def encoding_of(path: Path | None) -> str | None:
    """Return Pillow's name for the kind of picture that a path names, or None if it names none."""
    suffix = path.suffix.lower() if path else ""
    if suffix in _ENCODINGS:
        return _ENCODINGS[suffix]
    if suffix in (".svg", ".heic") or (suffix and suffix in Image.registered_extensions()):
        raise MazeError(f"{path}: pixels are written as {', '.join(_ENCODINGS)}, not as {suffix}")
    return None
