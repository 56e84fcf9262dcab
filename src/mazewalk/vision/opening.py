"""From a file's bytes to an upright, opaque image, within a bound on memory."""

import importlib
import io
import re
import struct
import warnings

import numpy as np
from PIL import Image, ImageOps

from mazewalk.support.errors import MazeFormatError

MAX_GREY_PIXELS = 250_000_000
MAX_COLOUR_PIXELS = 110_000_000
MAX_WEBP_PIXELS = 50_000_000  # Its decoder holds several copies.

_SIGNATURES = {
    "Png": rb"\x89PNG",
    "Jpeg": rb"\xff\xd8\xff",
    "Gif": rb"GIF8[79]a",
    "Bmp": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "WebP": rb"RIFF....WEBP",
}
_ONE_BYTE_MODES = ("1", "L", "P")
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)


def picture_kind(data: bytes) -> str | None:
    """Return Pillow's name for the plug-in that reads these bytes, if they are a picture."""
    return next((kind for kind, sign in _SIGNATURES.items() if re.match(sign, data, re.S)), None)


def open_picture(data: bytes, name: str) -> Image.Image:
    """Decode a picture's first frame as a viewer shows it, in mode L, P or RGB."""
    kind = picture_kind(data)
    if kind is None:
        raise MazeFormatError(f"{name}: expected a PNG, JPEG, GIF, BMP or WebP picture")
    # Image.open has a lower size limit, which can be changed only for the whole process.
    decoder = getattr(importlib.import_module(f"PIL.{kind}ImagePlugin"), f"{kind}ImageFile")
    try:
        with warnings.catch_warnings(action="ignore"):  # Of flaws in metadata that we do not use.
            image: Image.Image = decoder(io.BytesIO(data))
            _check_size(image, name)
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
            return _opaque(image)
    except MazeFormatError:
        raise
    except Image.DecompressionBombError:
        raise MazeFormatError(f"{name}: the picture has too many pixels") from None
    except _DAMAGE as error:
        raise MazeFormatError(f"{name}: the picture is cut short or damaged ({error})") from None


def _check_size(image: Image.Image, name: str) -> None:
    limit = MAX_GREY_PIXELS if image.mode in _ONE_BYTE_MODES else MAX_COLOUR_PIXELS
    if image.format == "WEBP":
        limit = MAX_WEBP_PIXELS
    if image.width * image.height > limit or max(image.size) > 1 << 20:
        size = f"{image.width}x{image.height} pixels"
        most = f"{limit // 10**6} million, and a million a side, for this kind of picture"
        raise MazeFormatError(f"{name}: {size} are more than the limit of {most}")


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow's conversion would clip.
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        plain = "L" if image.mode == "1" else image.mode if image.mode in ("L", "P") else "RGB"
        return image if image.mode == plain else image.convert(plain)
    if image.mode in _ONE_BYTE_MODES:
        return _opaque_palette(image.convert("L") if image.mode == "1" else image)
    layer = image if image.mode == "RGBA" else image.convert("RGBA")
    alpha = layer.getchannel("A")
    shades = layer.convert("L").histogram(alpha.point(lambda level: 255 * (level > 64)))
    flat = Image.new("RGB", image.size, (_backdrop(shades),) * 3)
    flat.paste(layer, mask=alpha)
    flat.info = {key: value for key, value in image.info.items() if key != "transparency"}
    return flat


def _opaque_palette(image: Image.Image) -> Image.Image:
    """Blend the 256 colours with the backdrop, which spares a copy of the pixels."""
    swatch = image.crop((0, 0, 256, 1))
    swatch.putdata(range(256))
    swatch = swatch.convert("RGBA")
    colours = np.asarray(swatch)[0].astype(float)
    alpha = colours[:, 3:] / 255
    seen = np.array(image.histogram()) * (alpha[:, 0] > 0.25)
    backdrop = _backdrop(np.bincount(np.asarray(swatch.convert("L"))[0], seen, 256).tolist())
    image.info.pop("transparency", None)
    image.putpalette((colours[:, :3] * alpha + backdrop * (1 - alpha)).astype(np.uint8).tobytes())
    return image


def _backdrop(shades: list[int]) -> int:
    """Choose white behind a picture, or black if nearly all of it is too light to show on white."""
    dark, light = sum(shades[:192]), sum(shades[192:])
    too_light = light > 2 * dark and sum(shades[:64]) * 200 < light
    return 0 if too_light else 255
