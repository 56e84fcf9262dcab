"""Painting a route on a user's picture, and saving that in the format which its suffix names."""

import io
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageChops, ImageDraw
from PIL.PngImagePlugin import PngInfo

from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike, write_file
from mazewalk.vision.arrays import Floats
from mazewalk.vision.opening import MAX_PIXELS_OF_FORMAT

Colour = tuple[int, int, int]

START_COLOUR, GOAL_COLOUR = (0, 168, 90), (226, 60, 24)
ROUTE_COLOURS = [(31, 127, 240), (226, 40, 200), (245, 190, 0)]  # The usual one first.

_DISTINCT = 140  # A distance in RGB at which a colour stands out as well as any further one.
_SMOOTH_PIXELS = 30_000_000  # Lines are drawn enlarged to at most this size, and then reduced.
_MOST_ENLARGED = 4  # This gives 16 shades at an edge.
_THINNEST_SMOOTH = 1.5  # Pixels. A thinner line would only be blurred.
_JPEG = {"format": "JPEG", "quality": 95, "subsampling": 0}
_TIFF = {"format": "TIFF", "compression": "tiff_lzw"}
_ENCODINGS: dict[str, dict[str, Any]] = {
    ".png": {"format": "PNG"},
    ".jpg": _JPEG,
    ".jpeg": _JPEG,
    ".bmp": {"format": "BMP"},
    ".webp": {"format": "WEBP", "lossless": True},
    ".tif": _TIFF,
    ".tiff": _TIFF,
}
_LONGEST_SIDES = {"JPEG": 65_500, "WEBP": 16_383}
# These are encoded in one call, deaf to Ctrl-C. Up to so many pixels, it takes under half a second.
_MOST_AT_ONCE = {"WEBP": 250_000, "TIFF": 4_000_000}
PICTURE_SUFFIXES = tuple(_ENCODINGS)


def save_picture(image: Image.Image, path: PathLike, pnginfo: PngInfo | None = None) -> None:
    """Save a picture in the format that the path's suffix names. Only a PNG keeps `pnginfo`."""
    encoding = _ENCODINGS.get(Path(path).suffix.lower())
    if encoding is None:
        raise MazeError(f"{path}: a picture is saved as one of {', '.join(_ENCODINGS)}")
    format, pixels = encoding["format"], image.width * image.height
    too_long = max(image.size) > _LONGEST_SIDES.get(format, math.inf)
    if too_long or pixels > MAX_PIXELS_OF_FORMAT.get(format, math.inf):
        raise MazeError(f"{path}: the picture is too large for this format; use .png")
    if pixels <= _MOST_AT_ONCE.get(format, math.inf):
        write_file(path, _encoded(image, {**encoding, "pnginfo": pnginfo}))
    else:
        write_file(path, _encoded_in_child(image, path, encoding))


def _encoded_in_child(image: Image.Image, path: PathLike, encoding: dict[str, Any]) -> bytes:
    from mazewalk.support.child import ChildError, call_in_child

    try:
        return call_in_child(_encoded, image, encoding)
    except ChildError as error:
        raise MazeError(f"{path}: the picture could not be encoded ({error}); use .png") from None


def _encoded(image: Image.Image, encoding: dict[str, Any]) -> bytes:
    """Pillow lets Ctrl-C through while it writes to memory, but not to a real file."""
    image.save(stream := io.BytesIO(), **encoding)
    return stream.getvalue()


def route_colour(used: Floats) -> Colour:
    """Choose a colour that is near none of a picture's own, which are rows of red, green, blue."""
    distances = [np.linalg.norm(used - hue, axis=1).min(initial=255) for hue in ROUTE_COLOURS]
    return ROUTE_COLOURS[int(np.minimum(distances, _DISTINCT).argmax())]


def paint_lines(
    image: Image.Image,
    lines: Sequence[Floats],
    width: float,
    colour: Colour,
    where: Image.Image | None = None,
) -> None:
    """Paint smooth lines with round ends and joints, but only `where` a mask is light.

    Points are (x, y) from the picture's top left corner. A line of one point is a dot.
    """
    if not lines:
        return
    points = np.vstack(lines)
    low = np.floor(points.min(axis=0) - width).astype(int).clip(0)
    high = np.minimum(np.floor(points.max(axis=0) + width).astype(int) + 1, image.size)
    size = high - low
    scale = int(np.clip(np.sqrt(_SMOOTH_PIXELS / size.prod()), 1, _MOST_ENLARGED))
    scale = 1 if width < _THINNEST_SMOOTH else scale
    mask = Image.new("L", tuple((size * scale).tolist()))
    pen, thickness = ImageDraw.Draw(mask), max(1, round(width * scale))
    for line in lines:
        places = [(x, y) for x, y in np.floor((line - low) * scale).astype(int).tolist()]
        pen.line(places * (2 if len(places) == 1 else 1), 255, thickness)
        near, far = (thickness - 1) // 2, thickness // 2
        for x, y in places if thickness > 1 else ():
            pen.ellipse((x - near, y - near, x + far, y + far), 255)
    mask = mask.reduce(scale)
    if where:
        allowed = Image.new("L", mask.size)  # `crop` would take a large part for an attack.
        allowed.paste(where, tuple((-low).tolist()))
        mask = ImageChops.darker(mask, allowed)
    image.paste(colour, tuple(low.tolist()), mask)
