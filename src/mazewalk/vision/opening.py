"""From a file's bytes to an upright image, within bounds on memory and time."""

import importlib
import io
import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from importlib.util import find_spec

from PIL import Image, ImageOps

from mazewalk.support.errors import MazeError, MazeFormatError
from mazewalk.support.extras import missing_extra

MAX_GREY_PIXELS = 250_000_000
MAX_COLOUR_PIXELS = 110_000_000
# These decoders hold several copies, or cannot be told to take more.
MAX_PIXELS_OF_FORMAT = {"WEBP": 50_000_000, "HEIF": 65_000_000, "TIFF": MAX_COLOUR_PIXELS}
_MAX_SIDE = 1 << 20
_MAX_TIFF_PAGE = 1000  # A page is found by reading all those before it.
_TIFF_TILE_TAGS = (322, 323)  # Width and height.
_HEIF_SIZE_BOX = rb"\0\0\0\x14ispe\0{4}(.{8})"

# Keyed by the names of Pillow's plugins.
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
# Even a small file can crash these libraries or keep them busy, so they run in a child process.
_OPTIONAL_DECODERS = {"Heif": ("pi_heif", "a HEIC photo"), "Pdf": ("pypdfium2", "a PDF")}
# These are decoded in one call, deaf to Ctrl-C. Up to so many pixels, it takes under half a second.
_MOST_AT_ONCE = {"WebP": 8_000_000, "Tiff": 16_000_000}

_PDF_DPI = 200  # A hairline of half a point is then more than a pixel wide.
_POINTS_AN_INCH = 72
_PDF_LONGEST_SIDE = 5000  # Pixels. A poster is drawn at fewer dots an inch.
# The seconds and megabytes of a child process. A page's cost is not known until it is drawn.
_PDF_LIMITS, _PHOTO_LIMITS = (5, 750), (60, 1600)

# What the decoders raise for a damaged file.
_DAMAGE = (
    ArithmeticError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    SyntaxError,
    TypeError,
    ValueError,
    struct.error,
)


def picture_kind(data: bytes) -> str | None:
    """Return the name of the decoder that reads these bytes, if they are a picture."""
    return next((kind for kind, sign in _SIGNATURES.items() if re.match(sign, data, re.S)), None)


def open_picture(data: bytes, name: str, page: int | None = None) -> Image.Image:
    """Decode a picture as a viewer shows it, in mode L, P or RGB."""
    from mazewalk.vision.flattening import flattened  # Late, as a child process needs no NumPy.

    image = decode_picture(data, name, page)
    with _decoding(name):
        return flattened(image)


def decode_picture(data: bytes, name: str, page: int | None = None) -> Image.Image:
    """Decode a picture and turn it upright, but keep its mode. Pages count from 1."""
    kind = picture_kind(data)
    if kind is None:
        raise MazeFormatError(f"{name}: expected a picture ({_KINDS})")
    if kind in _OPTIONAL_DECODERS:
        module, what = _OPTIONAL_DECODERS[kind]
        if not find_spec(module):
            raise missing_extra("photos", f"{name}: reading {what}")
    else:
        with _decoding(name):
            image = _checked_header(kind, data, name, page)
            if image.width * image.height <= _MOST_AT_ONCE.get(kind, MAX_GREY_PIXELS):
                return _upright(image)
    return _decoded_in_child(kind, bytes(data), name, page)


def _decoded_in_child(kind: str, data: bytes, name: str, page: int | None) -> Image.Image:
    from mazewalk.support.child import ChildError, call_in_child

    decode = _pdf_page if kind == "Pdf" else partial(_plain_image, kind)
    seconds, megabytes = _PDF_LIMITS if kind == "Pdf" else _PHOTO_LIMITS
    try:
        return call_in_child(decode, data, name, page, seconds=seconds, memory=megabytes * 10**6)
    except ChildError as error:
        cause = f"it could not be opened within the limits of {seconds} s and {megabytes} MB"
        raise MazeFormatError(f"{name}: {cause} ({error}); export it as a PNG") from None


def _plain_image(kind: str, data: bytes, name: str, page: int | None) -> Image.Image:
    """Return the pixels without their decoder, which cannot be pickled."""
    with _decoding(name):
        return _upright(_checked_header(kind, data, name, page)).copy()


def _checked_header(kind: str, data: bytes, name: str, page: int | None) -> Image.Image:
    """Return a picture whose pixels are not decoded yet, unless they are too many."""
    # Image.open is not used, as its lower size limit can be changed only for the whole process.
    module = "pi_heif.as_plugin" if kind == "Heif" else f"PIL.{kind}ImagePlugin"
    decoder = getattr(importlib.import_module(module), f"{kind}ImageFile")
    image = decoder(io.BytesIO(data))
    if kind == "Tiff":
        _turn_to(image, page or 1, name)
    elif page not in (None, 1):
        raise MazeFormatError(f"{name}: there is no page {page}; only a PDF or a TIFF has pages")
    limit = MAX_GREY_PIXELS if image.mode in ("1", "L", "P") else MAX_COLOUR_PIXELS
    limit = MAX_PIXELS_OF_FORMAT.get(image.format, limit)
    _check_size(image.size, limit, name)
    if kind == "Tiff":  # Room is made for a whole tile, however small the picture is.
        width, height = (int(image.tag_v2.get(tag, 0)) for tag in _TIFF_TILE_TAGS)
        _check_size((width, height), limit, name)
    if kind == "Heif":  # All is decoded before it is cropped to the size above.
        for box in re.findall(_HEIF_SIZE_BOX, data, re.S):
            _check_size(struct.unpack(">II", box), limit, name)
    header: Image.Image = image
    return header


def _upright(image: Image.Image) -> Image.Image:
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _turn_to(tiff: Image.Image, page: int, name: str) -> None:
    """Seek a page without counting them all, which takes long if they are many."""
    if page > _MAX_TIFF_PAGE:
        raise MazeFormatError(f"{name}: only the first {_MAX_TIFF_PAGE} pages of a TIFF are read")
    for pages in range(1, page):
        try:
            tiff.seek(pages)
        except EOFError:
            raise _no_such_page(page, pages, name) from None


def _pdf_page(data: bytes, name: str, page: int | None) -> Image.Image:
    import pypdfium2

    with _decoding(name), closing(pypdfium2.PdfDocument(data)) as document:
        if page is None and len(document) > 1:
            raise MazeFormatError(f"{name}: it has {len(document)} pages; choose one with --page")
        if (page or 1) > len(document):
            raise _no_such_page(page or 1, len(document), name)
        sheet = document[(page or 1) - 1]
        # A picture that does not fit in memory would be left out of the page without a word.
        for picture in sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
            _check_size(picture.get_px_size(), MAX_COLOUR_PIXELS, name)
        scale = min(_PDF_DPI / _POINTS_AN_INCH, _PDF_LONGEST_SIDE / max(sheet.get_size()))
        image: Image.Image = sheet.render(scale=scale).to_pil().convert("RGB")
        return image


def _no_such_page(page: int, pages: int, name: str) -> MazeFormatError:
    return MazeFormatError(f"{name}: there is no page {page}; the pages are 1 to {pages}")


def _check_size(size: tuple[int, int], limit: int, name: str) -> None:
    width, height = size
    if width * height > limit or max(size) > _MAX_SIDE:
        most = f"{limit // 10**6} million, and a million a side, for this kind of picture"
        raise MazeFormatError(f"{name}: {width}x{height} pixels are more than the limit of {most}")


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
