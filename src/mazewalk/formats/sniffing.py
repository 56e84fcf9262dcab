"""Telling a file's format from its content. This is loose; the chosen reader is strict."""

import re
from codecs import BOM_UTF8

from mazewalk.formats.source import Source

_PICTURE = (
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|II[*+]\0|MM\0[*+]|%PDF"
    rb"|P[1-6]\s+(#[^\n]*\n\s*)*\d+\s+(#[^\n]*\n\s*)*\d+\s|....ftyp(hei[cxms]|hev[cx]|m[is]f1)"
)
_UNREAD = {
    b"PK\3\4": "this is an archive or an office file; unpack it, or save the sheet as CSV",
    b"\x1f\x8b": "this is compressed; unpack it first",
    b"<?xml": "this is XML, such as an SVG drawing, which is not read",
    b"<svg": "this is an SVG drawing, which is not read; save it as a PNG picture",
    b"<!DOCTYPE": "this is a web page, which is not read",
}


def format_of(source: Source) -> str:
    """Name the format to try. Course tiles come first, and need no pattern and no other module."""
    if _starts_course_tiles(source.buffer[:64]):
        return "tiles"
    data = source.data
    if re.match(_PICTURE, data):
        return "picture"
    if data.startswith(b"\x93NUMPY"):
        return "npy"
    if len(data) == 256 and max(data) < 16 and data.strip():
        return "maz"
    if b"<map " in data[:1024] and b"tilewidth" in data[:1024]:
        return "tmx"
    for magic, cause in _UNREAD.items():
        if data.startswith(magic):
            raise source.error(cause)
    from mazewalk.formats.text_sniffing import text_format

    return text_format(source)


def _starts_course_tiles(head: bytes) -> bool:
    size, _, row = head.removeprefix(BOM_UTF8).partition(b"\n")
    spaced = row[1:5:2] in (b"  ", b"\t\t") and len(row) > 4
    return size.rstrip(b" \r").isdigit() and spaced and not row[:5:2].strip(b"012")
