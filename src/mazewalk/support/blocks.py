"""Long buffers, handled a block at a time, because Ctrl-C cannot stop one call on the whole."""

import io
from collections.abc import Iterable, Iterator

BLOCK_BYTES = 1 << 25  # Python's calls on so many take about a tenth of a second.
_RECTANGLE_ITEMS = 1 << 20  # Each NumPy operation also makes an array as large as its input.


def blocks(count: int, bytes_each: int = 1) -> Iterator[slice]:
    """Cut so many items, such as rows, into runs of about a block."""
    step = max(1, BLOCK_BYTES // max(1, bytes_each))
    return (slice(first, first + step) for first in range(0, count, step))


def rectangles(rows: int, cols: int) -> Iterator[tuple[slice, slice]]:
    """Yield the rows and columns of rectangles that cover an array once, in reading order."""
    most = _RECTANGLE_ITEMS
    height = max(1, most // max(1, cols))
    for top in range(0, rows, height):
        for left in range(0, cols, most):
            yield slice(top, min(top + height, rows)), slice(left, min(left + most, cols))


def joined(parts: Iterable[bytes | bytearray | memoryview]) -> bytes:
    """Do as `b"".join`, but copy each part as it comes."""
    stream = io.BytesIO()
    for part in parts:
        stream.write(part)
    return stream.getvalue()


def copied(buffer: memoryview) -> bytes:
    """Do as `bytes`."""
    if len(buffer) <= BLOCK_BYTES:
        return bytes(buffer)
    return joined(buffer[block] for block in blocks(len(buffer)))


def translated(text: bytes, table: bytes) -> bytes:
    """Do as `bytes.translate`."""
    if len(text) <= BLOCK_BYTES:
        return text.translate(table)
    return joined(text[block].translate(table) for block in blocks(len(text)))
