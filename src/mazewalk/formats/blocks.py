"""Taking a large array a block at a time.

NumPy does not look for Ctrl-C within one operation, and each makes an array as large as its input.
"""

from collections.abc import Iterator

_BLOCK_TILES = 1 << 20


def blocks(rows: int, cols: int) -> Iterator[tuple[slice, slice]]:
    """Yield the rows and columns of blocks that cover an array once, in reading order."""
    height = max(_BLOCK_TILES // max(cols, 1), 1)
    for top in range(0, rows, height):
        for left in range(0, cols, _BLOCK_TILES):
            yield slice(top, min(top + height, rows)), slice(left, min(left + _BLOCK_TILES, cols))
