"""The pixels of a picture as numbers, for maps whose grey values have a meaning."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazewalk.formats.source import Source
from mazewalk.vision.opening import decode_picture, picture_kind


class Greys(NamedTuple):
    """`levels` run from 0 to `white`. In a coloured picture they are red + green + blue."""

    levels: NDArray[Any]
    white: int
    coloured: bool
    transparent: NDArray[np.bool_] | None  # Also where a pixel is only partly so.


def greys_of(source: Source) -> Greys:
    """Decode a picture, and keep the values that its pixels have in the file."""
    if picture_kind(source.data) == "Pdf":
        raise source.error("a PDF has no pixels of its own; save it as PNG or PGM")
    image = decode_picture(source.data, source.name)
    source.grid(image.height, image.width)
    if image.mode.startswith("I") or image.mode == "F":
        levels, key = np.asarray(image), image.info.get("transparency")
        return Greys(levels, 65535, False, None if key is None else levels == key)
    transparent = None
    if image.has_transparency_data:
        image = image.convert("RGBA")
        transparent = np.asarray(image.getchannel("A")) < 255
    if image.mode in ("1", "L"):
        return Greys(np.asarray(image.convert("L")), 255, False, None)
    red, green, blue = map(np.asarray, image.convert("RGB").split())
    tinted = (red != green) | (red != blue)
    if not (tinted if transparent is None else tinted & ~transparent).any():
        return Greys(red, 255, False, transparent)
    return Greys(red.astype(np.uint16) + green + blue, 3 * 255, True, transparent)
