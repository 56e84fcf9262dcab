"""The pictures at a maze's start and goal: built-in drawings, and the user's own files."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias
from warnings import catch_warnings

from PIL import Image, ImageOps

from mazewalk.books.artwork import DRAWINGS, Drawing
from mazewalk.books.settings import MOST_FILE_BYTES
from mazewalk.drawing.backends.pdf import Document, Segment
from mazewalk.shapes.shape import Box
from mazewalk.support.errors import MazeError
from mazewalk.support.regular_files import file_name, regular_file

Picture: TypeAlias = Drawing | Image.Image

# The most pixels that are kept on a side. More would only make the PDF heavy and slow to write.
TITLE_SIDE, SIGN_SIDE = 1800, 600

_MOST_PIXELS = 40_000_000
_PEN = 2.4  # In a drawing's hundredths.
_HANDLE = 4 / 3 * math.tan(math.pi / 8)  # Of a Bézier curve that follows a quarter circle.


def read_picture(name: object, folder: Path, side: int, grey: bool) -> Picture | None:
    """Return the built-in drawing of this name, none for no name, or else its file's picture."""
    if isinstance(name, str) and (not name or name in DRAWINGS):
        return DRAWINGS.get(name)
    file = folder / file_name(name)
    if not file.suffix and not file.exists():
        advice = f"choose from {', '.join(DRAWINGS)}, or name a PNG or JPEG file"
        raise MazeError(f"unknown picture {name!r}; {advice}")
    image = _read_file(regular_file(file, MOST_FILE_BYTES, "a picture"), side)
    return image.convert("L" if grey else "RGB")


def _read_file(file: Path, side: int) -> Image.Image:
    """Return the picture upright and on white, since printers ask for no transparency."""
    too_large = f"{file} is over the limit of {_MOST_PIXELS // 10**6} million pixels for a picture"
    try:
        # Pillow warns of flaws in metadata, and of a size that is refused here.
        with catch_warnings(action="ignore"), Image.open(file, formats=("PNG", "JPEG")) as opened:
            if opened.width * opened.height > _MOST_PIXELS:
                raise MazeError(too_large)
            image = ImageOps.exif_transpose(opened)
            if image.mode.startswith("I"):  # Pillow would clip 16 bits to 8, not scale them.
                image = image.convert("I").point(lambda shade: shade / 257)
            image = image.convert("RGBA")
    except (MazeError, MemoryError, PermissionError):
        raise
    except Image.DecompressionBombError:
        raise MazeError(too_large) from None
    except Exception as error:  # A damaged file can fail anywhere in the decoder.
        raise MazeError(f"{file} is not a whole PNG or JPEG picture") from error
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    flat.thumbnail((side, side))
    return flat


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
