"""From a picture of any mode to an opaque one with eight bits a channel, as a viewer shows it."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from mazewalk.vision.arrays import Floats

STRIP_PIXELS = 1 << 21  # Worked on at a time, to bound the memory.
_VISIBLE = 64  # Out of 255. What is more transparent than this does not count as drawn.
_DARK, _LIGHT = 64, 192  # The darkest and the lightest quarter of the shades.
_STRAY = 0.005  # So few dark pixels for each light one are no drawing of their own.
_WHITES = (1, 255, 1023, 4095, 65535)  # The highest value in 1, 8, 10, 12 and 16 bits.


def flattened(image: Image.Image) -> Image.Image:
    """Return the picture in mode L, P or RGB. The one that is given may be changed."""
    if image.mode.startswith(("I", "F")):
        return _eight_bits(image)
    if not image.has_transparency_data:
        plain = {"1": "L", "L": "L", "P": "P"}.get(image.mode, "RGB")
        return image if image.mode == plain else image.convert(plain)
    if image.mode in ("1", "L", "P"):
        return _opaque_palette(image.convert("L") if image.mode == "1" else image)
    layer = image if image.mode == "RGBA" else image.convert("RGBA")
    alpha = layer.getchannel("A")
    shades = layer.convert("L").histogram(alpha.point(lambda level: 255 * (level > _VISIBLE)))
    flat = Image.new("RGB", image.size, (_backdrop(shades),) * 3)
    flat.paste(layer, mask=alpha)
    flat.info = {key: value for key, value in image.info.items() if key != "transparency"}
    return flat


def strips_of(image: Image.Image) -> Iterator[tuple[slice, Image.Image]]:
    """Yield a picture from the top in strips, each with the rows that it covers."""
    step = max(1, STRIP_PIXELS // image.width)
    for top in range(0, image.height, step):
        bottom = min(top + step, image.height)
        yield slice(top, bottom), image.crop((0, top, image.width, bottom))


def swatch_of(image: Image.Image) -> Image.Image:
    """Return a row of 256 pixels, one for each value that a pixel of mode L or P can have."""
    swatch = image.crop((0, 0, 256, 1))
    swatch.putdata(range(256))
    return swatch


def _eight_bits(image: Image.Image) -> Image.Image:
    """Scale deep greys, which Pillow would clip. Programs often use only 0 to 1, 255 or 4095."""
    highest = max(float(_levels(strip).max()) for _, strip in strips_of(image))
    white = next((level for level in _WHITES if highest <= level), highest)
    shades = np.empty((image.height, image.width), np.uint8)
    for rows, strip in strips_of(image):
        shades[rows] = np.rint(_levels(strip) * (255 / white))
    return Image.fromarray(shades)


def _levels(image: Image.Image) -> Floats:
    """Return the pixels, with black for any that are negative, infinite or not numbers."""
    return np.nan_to_num(np.asarray(image, np.float32), posinf=0).clip(0)


def _opaque_palette(image: Image.Image) -> Image.Image:
    """Blend the 256 colours with the backdrop, which spares a copy of the pixels."""
    swatch = swatch_of(image).convert("RGBA")
    colours = np.asarray(swatch)[0].astype(float)
    alpha = colours[:, 3:] / 255
    seen = np.array(image.histogram()) * (alpha[:, 0] > _VISIBLE / 255)
    backdrop = _backdrop(np.bincount(np.asarray(swatch.convert("L"))[0], seen, 256).tolist())
    image.info.pop("transparency", None)
    image.putpalette((colours[:, :3] * alpha + backdrop * (1 - alpha)).astype(np.uint8).tobytes())
    return image


def _backdrop(shades: list[int]) -> int:
    """Choose white behind a picture, or black if nearly all of it is too light to show on white."""
    dark, light = sum(shades[:_LIGHT]), sum(shades[_LIGHT:])
    too_light = light > 2 * dark and sum(shades[:_DARK]) < _STRAY * light
    return 0 if too_light else 255
