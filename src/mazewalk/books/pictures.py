"""The pictures at a maze's start and goal: built-in drawings, and the user's own files."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from PIL import Image

from mazewalk.books.artwork import DRAWINGS, Drawing
from mazewalk.drawing.backends.pdf import Document, Segment
from mazewalk.shapes.shape import Box
from mazewalk.support.errors import MazeError

Picture: TypeAlias = Drawing | Image.Image

_MOST_BYTES = 50_000_000
_MOST_PIXELS = 40_000_000
_KEPT_SIDE = 1800  # Six inches at 300 dots an inch. More would only make the PDF heavy.
_PEN = 2.4  # In a drawing's hundredths.
_HANDLE = 4 / 3 * math.tan(math.pi / 8)  # Of a Bézier curve that follows a quarter circle.


def read_picture(name: object, file: Path, grey: bool) -> Picture:
    """Return the built-in drawing of this name, or else the picture in its file."""
    if isinstance(name, str) and name in DRAWINGS:
        return DRAWINGS[name]
    if not file.suffix and not file.exists():
        known = ", ".join(DRAWINGS)
        raise MazeError(
            f"unknown picture {name!r}; choose from {known}, or name a PNG or JPEG file"
        )
    if file.stat().st_size > _MOST_BYTES:
        raise MazeError(f"{file} is over the limit of {_MOST_BYTES // 10**6} MB for a picture")
    return _read_file(file).convert("L" if grey else "RGB")


def _read_file(file: Path) -> Image.Image:
    """Return the picture upright and on white, since printers ask for no transparency."""
    from PIL import ImageOps

    too_large = f"{file} is over the limit of {_MOST_PIXELS // 10**6} million pixels for a picture"
    try:
        with Image.open(file, formats=("PNG", "JPEG")) as opened:
            if opened.width * opened.height > _MOST_PIXELS:
                raise MazeError(too_large)
            image = ImageOps.exif_transpose(opened)
            if image.mode.startswith("I"):  # Pillow would clip 16 bits to 8, not scale them.
                image = image.convert("I").point(lambda shade: shade / 257)
            image = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise MazeError(too_large) from None
    except (OSError, SyntaxError) as error:
        raise MazeError(f"{file} is not a whole PNG or JPEG picture") from error
    image.thumbnail((_KEPT_SIDE, _KEPT_SIDE))
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)


def draw_picture(document: Document, picture: Picture, box: Box) -> None:
    """Draw a picture as large as fits, in the middle of the box."""
    if isinstance(picture, Image.Image):
        document.image(picture, box)
        return
    scale = min(box.width, box.height) / 100
    left, top = box.left + box.width / 2 - 50 * scale, box.top + box.height / 2 - 50 * scale
    for color, path in picture:
        figures = [
            [[(left + x * scale, top + y * scale) for x, y in segment] for segment in figure]
            for figure in _figures(path)
        ]
        document.shape(figures, color, "#000000", _PEN * scale)


def _figures(path: str) -> list[list[Segment]]:
    figures: list[list[Segment]] = []
    for verb, text in re.findall(r"([MLCZO])([^MLCZO]*)", path):
        numbers = [float(number) for number in text.split()]
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if verb == "O":
            figures.append(list(_ellipse(*numbers)))
        elif verb == "M":
            figures.append([points])
        else:
            figures[-1].append(figures[-1][0] if verb == "Z" else points)
    return figures


def _ellipse(x: float, y: float, across: float, down: float) -> Iterator[Segment]:
    yield [(x + across, y)]
    for turn in (1, 1j, -1, -1j):
        quarter = [turn * point for point in (1 + _HANDLE * 1j, _HANDLE + 1j, 1j)]
        yield [(x + across * point.real, y + down * point.imag) for point in quarter]
