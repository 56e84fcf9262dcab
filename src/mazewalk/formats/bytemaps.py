"""Whole-grid work on byte maps, which hold one byte a cell, row by row.

A byte map read as one big integer can be masked and shifted at C speed without loading NumPy.
A shift by 8 bits moves each cell's byte one column east, and by `8 * cols` one row south.
"""

from functools import lru_cache

from mazewalk.kernels.core.constants import EAST, NORTH, SOUTH, WEST
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.shapes.shape import Cell
from mazewalk.support.blocks import blocks, joined, translated


def layout_from_walls(grid: Grid, east: bytes, south: bytes) -> Layout:
    """Make a layout from 1 for each cell's east and south wall. The rim is closed regardless."""
    rows, cols = grid.rows, grid.cols
    to_east = _number((b"\1" * (cols - 1) + b"\0") * rows) & ~_number(east)
    to_south = _number(b"\1" * (grid.count - cols)) & ~_number(south)
    cells = to_east << EAST | to_east << 8 + WEST | to_south << SOUTH | to_south << 8 * cols + NORTH
    return Layout.of_passages(grid, cells.to_bytes(grid.count, "little"))


def walls_on(cells: bytes, side: int, symbols: bytes = b"\0\1") -> bytes:
    """Return, for each cell, the first symbol if one may leave by this side, or else the second."""
    return translated(cells, bytes(symbols[~byte >> side & 1] for byte in range(256)))


def layout_from_wall_bits(grid: Grid, bits: bytes) -> tuple[Layout, int]:
    """Make a layout from wall bits N=1 E=2 S=4 W=8, and count the walls that only one cell has.

    A wall that either cell states is a wall.
    """
    stated = _number(bits.translate(bytes(~byte & 15 for byte in range(256))))
    stated &= _number(grid.allowed_sides())
    ones = _number(b"\1" * grid.count)
    east = ~(stated >> EAST & stated >> 8 + WEST) & ones
    south = ~(stated >> SOUTH & stated >> 8 * grid.cols + NORTH) & ones
    layout = layout_from_walls(
        grid, *(side.to_bytes(grid.count, "little") for side in (east, south))
    )
    return layout, (stated ^ _number(layout.cells)).bit_count()


def wall_bits(layout: Layout, symbols: bytes = bytes(range(16))) -> bytes:
    """Return each cell's wall bits, as one of sixteen symbols."""
    return translated(layout.cells, bytes(symbols[~byte & 15] for byte in range(256)))


def flags(text: str, symbols: str) -> bytes:
    """Return 1 for each character that is one of the symbols, and 0 for each other."""
    if not text.isascii():
        text = text.replace("\1", "?")
        for symbol in symbols:
            text = text.replace(symbol, "\1")
        symbols = "\1"
    return translated(text.encode("ascii", "replace"), _flag_table(symbols))


@lru_cache(maxsize=32)
def _flag_table(symbols: str) -> bytes:
    return bytes(chr(byte) in symbols for byte in range(256))


def lines_of(flat: bytes | bytearray, cols: int) -> bytes:
    return joined(flat[at : at + cols] + b"\n" for at in range(0, len(flat), cols))


def spaced_rows(flat: bytes | bytearray, cols: int, separator: bytes = b" ") -> bytes:
    """Return lines of `cols` symbols with a separator between each two."""

    def spaced(rows: slice) -> bytearray:
        symbols = flat[rows.start * cols : rows.stop * cols]
        text = bytearray(separator * (2 * cols - 1) + b"\n") * (len(symbols) // cols)
        text[::2] = symbols
        return text

    return joined(map(spaced, blocks(len(flat) // cols, 2 * cols)))


def _number(bytemap: bytes) -> int:
    return int.from_bytes(bytemap, "little")


def rim_gaps(grid: Grid, bits: bytes) -> list[Cell]:
    """Return the cell inside each gap that wall bits leave in the outer wall."""
    cols, count = grid.cols, grid.count
    rims = {
        NORTH: range(cols),
        EAST: range(cols - 1, count, cols),
        SOUTH: range(count - cols, count),
        WEST: range(0, count, cols),
    }
    return [grid.cell(at) for side, rim in rims.items() for at in rim if not bits[at] >> side & 1]
