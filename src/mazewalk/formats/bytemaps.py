"""Whole-grid work on byte maps, which hold one byte a cell, row by row, without NumPy."""

from collections.abc import Sequence
from functools import lru_cache

from mazewalk.kernels.core.constants import EAST, NORTH, SOUTH, WEST
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.shapes.shape import Cell
from mazewalk.support.blocks import blocks, joined, translated


def walls_on(cells: bytes, side: int, symbols: bytes = b"\0\1") -> bytes:
    """Return, for each cell, the first symbol if one may leave by this side, or else the second."""
    return translated(cells, bytes(symbols[~byte >> side & 1] for byte in range(256)))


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


def flags_of_rows(rows: Sequence[str], symbols: str) -> bytes:
    """Do as `flags` on the rows joined."""
    return joined(flags("".join(rows[part]), symbols) for part in blocks(len(rows), len(rows[0])))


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
