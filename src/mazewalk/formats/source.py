"""The bytes of a file, and the one step that turns them into lines of text."""

import codecs
import os
import re
from functools import cached_property
from io import BufferedReader
from mmap import mmap
from typing import TYPE_CHECKING, BinaryIO

from mazewalk.kernels.core.buffers import pages
from mazewalk.model.grid import Grid
from mazewalk.support.blocks import blocks, copied, joined
from mazewalk.support.errors import MazeError, MazeFormatError
from mazewalk.support.files import PathLike, path_text

if TYPE_CHECKING:
    from pathlib import Path

MAX_BYTES = 4_200_000_000  # Line art of the largest maze just fits.

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SAMPLE = 4096
_LARGE = 1 << 25  # From here on each new `bytes` gets fresh memory, one small page at a time.
_BLOCK = 1 << 16
_CONTROLS = bytes([*range(9), *range(14, 26), *range(28, 32)])
_DOS_DRAWING = bytes(range(0xB0, 0xE0))
_REPLACEMENTS = {
    "\r\r\n": "\n",  # A CSV writer's CRLF, written again in text mode on Windows.
    "\r\n": "\n",
    "\r": "\n",
    "\x85": "\n",
    "\f": "\n",
    "\u3000": " ",
    "\u2028": "\n",
    "\xa0": " ",
    "\u202f": " ",
    "\ufeff": "",
    "\u200b": "",
    "\ufe0e": "",  # These two only choose how an emoji looks.
    "\ufe0f": "",
}
_FULL_WIDTH = range(0xFF01, 0xFF5F)  # East Asian forms of the ASCII symbols, in their order.
_FENCED = r"(?s)(?:^|(?<=\n))[ \t]*```[\w ]*\n(\s*[\[{].*?)```"


class TooLargeError(MazeFormatError):
    """A file or a pipe holds more than its reader allows."""


class Source:
    """A file's content, and the name by which messages call it. A pipe or a string has no path."""

    def __init__(self, name: str, buffer: bytes | mmap, path: PathLike | None = None) -> None:
        self.name = name
        self.buffer = buffer
        self._path = path
        self.remarks = ""  # What `text` has left out, once that has been read.

    @classmethod
    def of(cls, path: PathLike, most_bytes: int = MAX_BYTES) -> "Source":
        name = path_text(path)
        with open(name, "rb") as file:  # noqa: PTH123 - pathlib is slow to import.
            size = os.fstat(file.fileno()).st_size
            _check_size(name, size, most_bytes)
            if size >= _LARGE:
                buffer = pages(size)
                if _read_into(buffer, file) == size and not file.read(1):
                    return cls(name, buffer, path)
                file.seek(0)  # The file has changed its size.
            return cls(name, _content(name, file, most_bytes, size), path)

    @classmethod
    def of_stream(cls, name: str, stream: BinaryIO, most_bytes: int = MAX_BYTES) -> "Source":
        return cls(name, _content(name, stream, most_bytes))

    @property
    def path(self) -> "Path | None":
        from pathlib import Path

        return None if self._path is None else Path(self._path)

    @property
    def data(self) -> bytes:
        """The content as bytes. A reader that needs only `buffer` saves a large file's copy."""
        if isinstance(self.buffer, mmap):
            self.buffer = copied(memoryview(self.buffer))
        return self.buffer

    @cached_property
    def _blocks(self) -> list[str]:
        """`decoded`, in pieces between which Ctrl-C gets through."""
        data, pieces, held = self.data, [], ""
        decoder = codecs.getincrementaldecoder(self._encoding())()
        for block in blocks(len(data)):
            last = block.stop == len(data)
            try:
                text = held + decoder.decode(data[block], last)
            except UnicodeError:
                cause = "the text is cut short or damaged; save it again as UTF-8"
                raise self.error(cause) from None
            # The next block may have the rest of a line end.
            whole = text if last else text.rstrip("\r")
            held = text[len(whole) :]
            pieces.append(_plain(whole))
        if pieces:
            pieces[-1] = pieces[-1].removesuffix("\x1a")  # The end of a DOS file.
            sample = pieces[0][:_SAMPLE].encode()
            if sample != sample.translate(None, _CONTROLS) or any("\0" in p for p in pieces):
                raise self.error("this is not text, nor any other kind of file that mazewalk reads")
        return pieces

    @property
    def decoded(self) -> str:
        """The content, whatever its encoding, with LF for each line end."""
        self._blocks[:] = ["".join(self._blocks)]
        return self._blocks[0]

    @cached_property
    def text(self) -> str:
        """`decoded`, but of Markdown with one fenced block of JSON only that, on its own lines."""
        text = self.decoded
        if "`" in text and text.count("```") == 2 and (block := re.search(_FENCED, text)):
            self.remarks = text[: block.start()] + text[block.end() :]
            return "\n" * text.count("\n", 0, block.start(1)) + block[1]
        return text

    @cached_property
    def lines(self) -> list[str]:
        """The lines of `text`, with ASCII for full-width digits and signs."""
        lines = [""]
        for piece in [self.text] if any("`" in piece for piece in self._blocks) else self._blocks:
            rest_of_line, *further = narrowed(piece).split("\n")
            lines[-1] += rest_of_line
            lines += further
        if len(lines) > 1 and not lines[-1]:
            lines.pop()
        return lines

    def error(self, cause: str, line: int | None = None) -> MazeFormatError:
        """Make the error for a fault in this file. Lines count from 1."""
        place = self.name if line is None else f"{self.name}, line {line}"
        return MazeFormatError(f"{place}: {cause}")

    def grid(self, rows: int, cols: int, line: int | None = None) -> Grid:
        """Check a size that the file states or has, before anything is allocated for it."""
        try:
            return Grid(rows, cols)
        except MazeError as error:
            raise self.error(str(error), line) from None

    def _encoding(self) -> str:
        data = self.data
        for mark, encoding in _BYTE_ORDER_MARKS.items():
            if data.startswith(mark):
                return encoding
        if 8 * data.count(0, 0, _SAMPLE) > min(len(data), _SAMPLE) and len(data) % 2 == 0:
            # Without a mark, the place of the zero beside a line end shows the byte order.
            end = max(data.find(b"\n"), data.find(b"\r"))
            if end >= 0 and data[end ^ 1] == 0:
                return "utf-16-be" if end % 2 else "utf-16-le"
        return "utf-8" if data.isascii() or _is_utf_8(data) else _code_page(data)


def _is_utf_8(data: bytes) -> bool:
    """A broken last character is UTF-8 cut short only if other UTF-8 comes before it."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        plain = [decoder.decode(data[block]).isascii() for block in blocks(len(data))]
    except UnicodeDecodeError:
        return False
    return not all(plain)


def _plain(text: str) -> str:
    for old, new in _REPLACEMENTS.items():
        if old[0] in text:
            text = text.replace(old, new)
    return text


def _read_into(buffer: mmap, file: BufferedReader) -> int:
    """Fill the buffer, and return the number of bytes read."""
    with memoryview(buffer) as view:
        return sum(file.readinto(view[block]) for block in blocks(len(view)))


def _content(name: str, stream: BinaryIO, most_bytes: int, expected: int = 0) -> bytes:
    """Read to the end, but count, since a pipe or a device may have none."""
    parts, size = [], 0
    while block := stream.read(max(expected - size, _BLOCK)):
        parts.append(block)
        size += len(block)
        _check_size(name, size, most_bytes)
    return parts[0] if len(parts) == 1 else joined(parts)


def _check_size(name: str, size: int, most_bytes: int) -> None:
    if size > most_bytes:
        raise TooLargeError(f"{name}: this is over the limit of {most_bytes / 1e6:,.0f} MB")


def _code_page(data: bytes) -> str:
    """Tell DOS blocks and box drawing, which fill a maze, from the odd accent of Windows text."""
    drawing = len(data) - len(data.translate(None, _DOS_DRAWING + b"\xfe"))
    dots = data.count(0xB7) + data.count(0xD7)  # Windows' middle dot and times sign.
    if drawing - dots > max(len(data) // 16, dots // 4):
        return "cp437"
    return "latin-1" if set(b"\x81\x8d\x8f\x90\x9d").intersection(data) else "cp1252"


def narrowed(text: str) -> str:
    """Turn full-width digits, letters and signs into ASCII."""
    if text.isascii() or not re.search("[\uff01-\uff5e]", text):
        return text
    return text.translate({code: code - _FULL_WIDTH[0] + ord("!") for code in _FULL_WIDTH})


def quoted(text: str) -> str:
    """Show a piece of a file in a message, shortened and without control characters."""
    return repr(text if len(text) <= 24 else text[:21] + "...")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
