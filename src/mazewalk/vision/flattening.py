"""From a picture of any mode to an opaque one with eight bits a channel, as a viewer shows it."""

import numpy as np
from PIL import Image

from mazewalk.vision.arrays import Floats

_STRIP_PIXELS = 1 << 21  # Worked on at a time, to bound the memory.
_VISIBLE = 64  # Out of 255. What is more transparent than this does not count as drawn.
_DARK, _LIGHT = 64, 192  # The darkest and the lightest quarter of the shades.
_STRAY = 0.005  # So few dark pixels for each light one are no drawing of their own.
_WHITES = (1, 255, 1023, 4095, 65535)  # The highest value in 1, 8, 10, 12 and 16 bits.


def flattened(image: Image.Image) -> Image.Image:
    """Return the picture in mode L, P or RGB. The one that is given may be changed."""
    if image.mode.startswith(("I", "F")):
        return _eight_bits(image)
    if not image.has_transparency_data:
        plain = "L" if image.mode == "1" else image.mode if image.mode in ("L", "P") else "RGB"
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


def swatch_of(image: Image.Image) -> Image.Image:
    """Return a row of 256 pixels, one for each value that a pixel of mode L or P can have."""
    swatch = image.crop((0, 0, 256, 1))
    swatch.putdata(range(256))
    return swatch


def _eight_bits(image: Image.Image) -> Image.Image:
    """Scale deep greys, which Pillow would clip. Programs often use only 0 to 1, 255 or 4095."""
    step = max(1, _STRIP_PIXELS // image.width)
    tops = range(0, image.height, step)

    def strip(top: int) -> Floats:
        part = image.crop((0, top, image.width, min(top + step, image.height)))
        return np.nan_to_num(np.asarray(part, np.float32), posinf=0).clip(0)

    highest = max(float(strip(top).max()) for top in tops)
    white = next((level for level in _WHITES if highest <= level), highest)
    shades = np.empty((image.height, image.width), np.uint8)
    for top in tops:
        shades[top : top + step] = np.rint(strip(top) * (255 / white))
    return Image.fromarray(shades)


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
