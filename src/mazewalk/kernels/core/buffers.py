"""Zeroed memory for kernels, without NumPy."""

import mmap
import sys
from contextlib import suppress
from typing import Literal

_WIDTHS = {"B": 1, "H": 2, "i": 4, "I": 4, "q": 8, "Q": 8}
_LARGE = 1 << 19


def zeros(count: int, code: Literal["B", "H", "i", "I", "q", "Q"] = "B") -> memoryview:
    """Return `count` zeros (at least one) of the type that `struct` calls `code`.

    A large buffer costs memory only where it is written, so kernels can ask for the worst case.
    """
    size = (count if count > 0 else 1) * _WIDTHS[code]
    view = memoryview(bytearray(size) if size < _LARGE else pages(size))
    return view if code == "B" else view.cast(code)


def doubles(count: int) -> "memoryview[float]":
    """Return `count` floating-point zeros, as `zeros` does."""
    return zeros(8 * max(count, 1)).cast("d")


def pages(size: int) -> mmap.mmap:
    """Return zeroed memory straight from the system, in huge pages where it has them."""
    try:
        if sys.platform == "win32":
            return mmap.mmap(-1, size)
        memory = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    except OSError as error:
        raise MemoryError(f"cannot reserve {size:,} bytes") from error
    if sys.platform == "linux":
        with suppress(OSError):  # Huge pages only save time.
            memory.madvise(mmap.MADV_HUGEPAGE)
    return memory
