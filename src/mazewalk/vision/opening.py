"""From a file's bytes to an upright, opaque image, within a bound on memory."""

import importlib
import io
import re
import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import numpy as np
from PIL import Image, ImageOps

from mazewalk.support.errors import MazeError, MazeFormatError
from mazewalk.support.extras import missing_extra

MAX_GREY_PIXELS = 250_000_000
MAX_COLOUR_PIXELS = 110_000_000
MAX_WEBP_PIXELS = 50_000_000  # Its decoder holds several copies.

_SIGNATURES = {
    "Png": rb"\x89PNG",
    "Jpeg": rb"\xff\xd8\xff",
    "Gif": rb"GIF8[79]a",
    "Bmp": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "WebP": rb"RIFF....WEBP",
    "Tiff": rb"II[*+]\0|MM\0[*+]",
    "Ppm": rb"P[1-6]\s+(#[^\n]*\n\s*)*\d+\s+(#[^\n]*\n\s*)*\d+\s",
    "Heif": rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)",
    "Pdf": rb"%PDF",
}
_KINDS = "PNG, JPEG, GIF, BMP, WebP, TIFF, PGM, HEIC or PDF"
_PDF_DPI = 200  # A hairline of half a point is then more than a pixel wide.
_PDF_LONGEST_SIDE = 5000  # Pixels. A poster is drawn at fewer dots an inch.
_ONE_BYTE_MODES = ("1", "L", "P")
_VISIBLE = 64  # Out of 255. What is more transparent than this does not count as drawn.
_DARK, _LIGHT = 64, 192  # The darkest and the lightest quarter of the shades.
_STRAY = 0.005  # So few dark pixels for each light one are no drawing of their own.
_WHITES = (1, 255, 1023, 4095, 65535)  # The highest value in 1, 8, 10, 12 and 16 bits.
_DAMAGE = (
    RuntimeError,
    KeyError,
    OSError,
    SyntaxError,
    ValueError,
    EOFError,
    IndexError,
    TypeError,
    struct.error,
)


def picture_kind(data: bytes) -> str | None:
    """Return the name of the decoder that reads these bytes, if they are a picture."""
    return next((kind for kind, sign in _SIGNATURES.items() if re.match(sign, data, re.S)), None)


def open_picture(data: bytes, name: str, page: int | None = None) -> Image.Image:
    """Decode a picture as a viewer shows it, in mode L, P or RGB."""
    image = decode_picture(data, name, page)
    with _decoding(name):
        return _opaque(image)


def decode_picture(data: bytes, name: str, page: int | None = None) -> Image.Image:
    """Decode a picture and turn it upright, but keep its mode. Pages count from 1."""
    kind = picture_kind(data)
    if kind is None:
        raise MazeFormatError(f"{name}: expected a picture ({_KINDS})")
    if kind == "Pdf":
        return _pdf_page(data, name, page)
    decoder = _decoder(kind, name)
    with _decoding(name):
        image = decoder(io.BytesIO(data))
        if page is not None:
            _check_page(page, getattr(image, "n_frames", 1), name)
            image.seek(page - 1)
        _check_size(image, name)
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        return image


def _decoder(kind: str, name: str) -> Callable[[io.BytesIO], Image.Image]:
    """Image.open is not used, as its lower size limit can be changed only for the whole process."""
    module = "pi_heif.as_plugin" if kind == "Heif" else f"PIL.{kind}ImagePlugin"
    try:
        plugin = importlib.import_module(module)
    except ImportError:
        raise missing_extra("photos", f"{name}: reading a HEIC photo") from None
    decoder: Callable[[io.BytesIO], Image.Image] = getattr(plugin, f"{kind}ImageFile")
    return decoder


@contextmanager
def _decoding(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of flaws in metadata that we do not use.
            yield
    except MazeError:
        raise
    except Image.DecompressionBombError:
        raise MazeFormatError(f"{name}: the picture has too many pixels") from None
    except _DAMAGE as error:
        cause = str(error).strip()
        raise MazeFormatError(f"{name}: the picture is cut short or damaged ({cause})") from None


def _pdf_page(data: bytes, name: str, page: int | None) -> Image.Image:
    try:
        import pypdfium2
    except ImportError:
        raise missing_extra("photos", f"{name}: reading a PDF") from None
    with _decoding(name), closing(pypdfium2.PdfDocument(data)) as document:
        if page is None and len(document) > 1:
            raise MazeFormatError(f"{name}: it has {len(document)} pages; choose one with --page")
        _check_page(1 if page is None else page, len(document), name)
        sheet = document[(page or 1) - 1]
        scale = min(_PDF_DPI / 72, _PDF_LONGEST_SIDE / max(sheet.get_size()))
        image: Image.Image = sheet.render(scale=scale).to_pil().convert("RGB")
        return image


def _check_page(page: int, pages: int, name: str) -> None:
    if not 1 <= page <= pages:
        raise MazeFormatError(f"{name}: there is no page {page}; the pages are 1 to {pages}")


def _check_size(image: Image.Image, name: str) -> None:
    limit = MAX_GREY_PIXELS if image.mode in _ONE_BYTE_MODES else MAX_COLOUR_PIXELS
    if image.format == "WEBP":
        limit = MAX_WEBP_PIXELS
    if image.width * image.height > limit or max(image.size) > 1 << 20:
        size = f"{image.width}x{image.height} pixels"
        most = f"{limit // 10**6} million, and a million a side, for this kind of picture"
        raise MazeFormatError(f"{name}: {size} are more than the limit of {most}")


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        return _eight_bits(image)
    if not image.has_transparency_data:
        plain = "L" if image.mode == "1" else image.mode if image.mode in ("L", "P") else "RGB"
        return image if image.mode == plain else image.convert(plain)
    if image.mode in _ONE_BYTE_MODES:
        return _opaque_palette(image.convert("L") if image.mode == "1" else image)
    layer = image if image.mode == "RGBA" else image.convert("RGBA")
    alpha = layer.getchannel("A")
    shades = layer.convert("L").histogram(alpha.point(lambda level: 255 * (level > _VISIBLE)))
    flat = Image.new("RGB", image.size, (_backdrop(shades),) * 3)
    flat.paste(layer, mask=alpha)
    flat.info = {key: value for key, value in image.info.items() if key != "transparency"}
    return flat


def _eight_bits(image: Image.Image) -> Image.Image:
    """Scale deep greys, which Pillow would clip. Programs often use only 0 to 1, 255 or 4095."""
    shades = np.nan_to_num(np.asarray(image), posinf=0).clip(0)
    highest = float(shades.max())
    white = next((top for top in _WHITES if highest <= top), highest)
    scaled = np.multiply(shades, 255 / white, dtype=np.float32)
    return Image.fromarray(np.rint(scaled, out=scaled).astype(np.uint8))


def _opaque_palette(image: Image.Image) -> Image.Image:
    """Blend the 256 colours with the backdrop, which spares a copy of the pixels."""
    swatch = image.crop((0, 0, 256, 1))
    swatch.putdata(range(256))
    swatch = swatch.convert("RGBA")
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
