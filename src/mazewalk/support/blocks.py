"""Long jobs and buffers cut into parts, which workers can share and Ctrl-C can come between."""

import io
import itertools
from collections.abc import Iterable, Iterator
from typing import BinaryIO

BLOCK_BYTES = 1 << 25  # Python's calls on so many take about a tenth of a second.
_RECTANGLE_ITEMS = 1 << 20  # Each NumPy operation also makes an array as large as its input.


def spans(size: int, total: int | None = None, first: int = 0) -> Iterator[range]:
    """Cut the items from `first` up to `total`, or without end, into ranges of `size`.

    >>> list(spans(4, 10))
    [range(0, 4), range(4, 8), range(8, 10)]
    """
    if total is None:
        return (range(start, start + size) for start in itertools.count(first, size))
    return (range(start, min(start + size, total)) for start in range(first, total, size))


def blocks(count: int, bytes_each: int = 1) -> Iterator[slice]:
    """Cut so many items, such as rows, into runs of about a block."""
    step = max(1, BLOCK_BYTES // max(1, bytes_each))
    return (slice(span.start, span.stop) for span in spans(step, count))


def rectangles(rows: int, cols: int) -> Iterator[tuple[slice, slice]]:
    """Yield the rows and columns of rectangles that cover an array once, in reading order."""
    most = _RECTANGLE_ITEMS
    height = max(1, most // max(1, cols))
    for down in spans(height, rows):
        for across in spans(most, cols):
            yield slice(down.start, down.stop), slice(across.start, across.stop)


def joined(parts: Iterable[bytes | bytearray | memoryview]) -> bytes:
    """Do as `b"".join`, but copy each part as it comes."""
    stream = io.BytesIO()
    for part in parts:
        write_all(stream, part)
    return stream.getvalue()


def write_all(stream: BinaryIO, content: bytes | bytearray | memoryview) -> None:
    """Do as `stream.write`."""
    if len(content) <= BLOCK_BYTES:
        stream.write(content)
    else:
        stream.writelines(memoryview(content)[block] for block in blocks(len(content)))


def copied(buffer: memoryview) -> bytes:
    """Do as `bytes`."""
    return bytes(buffer) if len(buffer) <= BLOCK_BYTES else joined([buffer])


def translated(text: bytes, table: bytes) -> bytes:
    """Do as `bytes.translate`."""
    if len(text) <= BLOCK_BYTES:
        return text.translate(table)
    return joined(text[block].translate(table) for block in blocks(len(text)))
