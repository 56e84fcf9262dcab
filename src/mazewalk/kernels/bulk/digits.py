"""Tiles from text in which every row is laid out alike: a digit, a separator, a digit."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.prelude import Bytes, ReadBytes, i32, i64, poll_after


def tiles_from_digits(text: ReadBytes, pitch: i64, cols: i32, separator: i32, tiles: Bytes) -> bool:
    """Store 1 for each `1`, and 0 for each `0` or `2`. Return False if the text has others.

    Row r starts at `r * pitch`, and `text` must reach the last digit of the last row.
    """
    rows: i32 = len(tiles) // cols
    faults: i32 = 0
    row: i32
    with cython.nogil:
        for row in range(rows):
            first: i64 = row
            poll_after(first * cols, cols)
            faults |= _row_of_digits(text, first * pitch, cols, separator, tiles, first * cols)
    return faults == 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _row_of_digits(
    text: ReadBytes, start: i64, cols: i64, separator: i32, tiles: Bytes, first: i64
) -> i32:
    """Gather faults instead of stopping at one, so that the loops have no branch."""
    faults: i32 = 0
    col: i64
    for col in range(cols):
        digit: i32 = text[start + 2 * col] ^ 0x30
        faults |= digit > 2
        tiles[first + col] = digit & 1
    for col in range(cols - 1):
        faults |= text[start + 2 * col + 1] ^ separator
    return faults
