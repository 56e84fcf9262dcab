"""A tile maze at one bit a tile, so that a straight scan passes 64 tiles at a time."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import EAST, MASK64, NORTH, SOUTH
    from mazewalk.kernels.core.prelude import (
        Done,
        Flag,
        ReadBytes,
        ULongs,
        highest_bit,
        i32,
        i64,
        lowest_bit,
        poll,
        poll_after,
        u64,
    )
    from mazewalk.kernels.searching.containers import IntList

from mazewalk.kernels.core.buffers import zeros


@cython.final
@cython.cclass
class Bitboard:
    """Three planes of bits: the walls, and where a scan to higher or to lower bits must stop.

    A plane holds the tiles twice, row by row and then column by column, so every scan runs along
    words. Each line is padded with walls to whole words, and two lines of walls lie before and
    after each part, so every scan ends. Scans stop only at walls until more stops are marked.
    """

    cells: ReadBytes
    rows: i32
    cols: i32
    row_bits: i64
    col_bits: i64
    cols_from: i64
    walls: ULongs
    upward: ULongs
    downward: ULongs

    def __init__(self, rows: i32, cols: i32, cells: ReadBytes) -> None:
        self.cells = cells
        self.rows = rows
        self.cols = cols
        self.row_bits = (cols | 63) + 1
        self.col_bits = (rows | 63) + 1
        self.cols_from = (rows + 4) * self.row_bits
        words: i64 = (self.cols_from + (cols + 4) * self.col_bits) >> 6
        self.walls = zeros(words, "Q")
        self.upward = zeros(words, "Q")
        self.downward = zeros(words, "Q")
        block: ULongs = zeros(64, "Q")
        word: i64
        with cython.nogil:
            for word in range(words):
                self.walls[word] = MASK64
            self.pack_rows()
            self.pack_cols(block)
            for word in range(words):
                self.upward[word] = self.downward[word] = self.walls[word]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def in_row(self, row: i64, col: i64) -> i64:
        return (row + 2) * self.row_bits + col

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def in_col(self, row: i64, col: i64) -> i64:
        return self.cols_from + (col + 2) * self.col_bits + row

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def pack_rows(self) -> Done:
        row: i64
        word: i64
        place: i64
        gather: u64 = 0x0002_0408_1020_4081  # A product with it has eight bytes' top bits on top.
        for row in range(self.rows):
            for word in range(self.row_bits >> 6):
                first: i64 = row * self.cols + 64 * word
                poll_after(first, 64)
                width: i64 = min(self.cols - 64 * word, 64)
                bits: u64 = MASK64 << width & MASK64 if width < 64 else 0
                for place in range(width >> 3):
                    eight: u64 = self.eight_cells(first + 8 * place) & MASK64 // 255 * 128
                    bits |= (eight * gather & MASK64) >> 56 << 8 * place
                for place in range(width & ~7, width):
                    solid: u64 = self.cells[first + place] >> 7
                    bits |= solid << place
                self.walls[(self.in_row(row, 0) >> 6) + word] = bits

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def eight_cells(self, first: i64) -> u64:
        """Return eight cells' bytes as a word. Compilers make this one load."""
        low: u64 = self.two_cells(first) | self.two_cells(first + 2) << 16
        return low | self.two_cells(first + 4) << 32 | self.two_cells(first + 6) << 48

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def two_cells(self, first: i64) -> u64:
        return self.cells[first] | self.cells[first + 1] << 8

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def pack_cols(self, block: ULongs) -> Done:
        """Copy the rows' bits to the columns, turning over a square of 64 x 64 at a time."""
        top: i64
        left: i64
        line: i64
        for top in range(0, self.rows, 64):
            for left in range(0, self.cols, 64):
                poll_after(top * self.cols + 64 * left, 4096)
                for line in range(64):
                    block[line] = self.walls[self.in_row(min(top + line, self.rows), left) >> 6]
                _transpose_bits(block)
                for line in range(min(64, self.cols - left)):
                    self.walls[self.in_col(top, left + line) >> 6] = block[line]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def stop_past_walls(self, first: i64, lines: i64, line_bits: i64) -> Done:
        """Stop the scans along these lines at each tile where a wall beside the line has ended."""
        stride: i64 = line_bits >> 6
        word: i64
        for word in range(first >> 6, (first >> 6) + lines * stride):
            poll(word)
            beside: i64 = word - stride
            for _ in range(2):
                walls: u64 = self.walls[beside]
                self.upward[word] |= ~walls & (walls << 1 | self.walls[beside - 1] >> 63) & MASK64
                self.downward[word] |= ~walls & (walls >> 1 | self.walls[beside + 1] << 63) & MASK64
                beside = word + stride

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def flip_stops(self, cell: i32, sides: i32) -> Done:
        """Add or remove the stops at a tile for the scans towards these sides."""
        across: i64 = self.in_row(cell // self.cols, cell % self.cols)
        down: i64 = self.in_col(cell // self.cols, cell % self.cols)
        flags: u64 = sides
        self.downward[down >> 6] ^= (flags & 1) << (down & 63)
        self.upward[across >> 6] ^= (flags >> 1 & 1) << (across & 63)
        self.upward[down >> 6] ^= (flags >> 2 & 1) << (down & 63)
        self.downward[across >> 6] ^= (flags >> 3 & 1) << (across & 63)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def stops_at(self, cell: i32) -> i32:
        """Return the sides towards which a scan stops at a tile."""
        across: i64 = self.in_row(cell // self.cols, cell % self.cols)
        down: i64 = self.in_col(cell // self.cols, cell % self.cols)
        return (
            (self.downward[down >> 6] >> (down & 63) & 1)
            | (self.upward[across >> 6] >> (across & 63) & 1) << 1
            | (self.upward[down >> 6] >> (down & 63) & 1) << 2
            | (self.downward[across >> 6] >> (across & 63) & 1) << 3
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def scan(self, row: i32, col: i32, side: i32) -> i32:
        """Return the steps from a tile to the next stop on a side, negated if that is a wall."""
        origin: i64 = self.in_row(row, col) if side & 1 else self.in_col(row, col)
        word: i64 = origin >> 6
        stops: u64
        place: i64
        if side in (EAST, SOUTH):
            stops = self.upward[word] & (MASK64 - 1) << (origin & 63)
            while not stops:
                word += 1
                stops = self.upward[word]
            place = lowest_bit(stops)
        else:
            stops = self.downward[word] & ~(MASK64 << (origin & 63))
            while not stops:
                word -= 1
                stops = self.downward[word]
            place = highest_bit(stops)
        steps: i32 = abs(64 * word + place - origin)
        return -steps if self.walls[word] >> place & 1 else steps

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def offset(self, side: i32) -> i32:
        """Return what a step by a side adds to a tile's number."""
        return 2 - side if side & 1 else -self.cols if side == NORTH else self.cols

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def diagonal_is_free(self, cell: i32, across: i32, down: i32) -> Flag:
        """Say whether one may step between the sides `across` (E or W) and `down` (N or S)."""
        sides: i32 = self.cells[cell]
        beside: i32 = self.cells[cell + (sides >> across & 1) * (2 - across)]
        return sides >> across & (sides & beside) >> down & 1 == 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def lay_line(self, route: IntList, end: i32, diagonal: Flag) -> Done:
        """Extend a route to `end`, first by the diagonal steps and then by the straight ones.

        Without `diagonal`, two straight steps stand for each diagonal one.
        """
        cell: i32 = route.items[route.size - 1]
        rows: i32 = end // self.cols - cell // self.cols
        cols: i32 = end % self.cols - cell % self.cols
        down: i32 = self.cols if rows > 0 else -self.cols
        across: i32 = 1 if cols > 0 else -1
        rows, cols = abs(rows), abs(cols)
        route.reserve(rows + cols)
        size: i64 = route.size
        for _ in range(min(rows, cols)):
            route.items[size] = cell + across
            size += not diagonal
            cell += down + across
            route.items[size] = cell
            size += 1
        for _ in range(abs(rows - cols)):
            cell += down if rows > cols else across
            route.items[size] = cell
            size += 1
        route.size = size


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _transpose_bits(block: ULongs) -> Done:
    """Mirror 64 words of 64 bits in the diagonal, by swapping ever smaller squares across it."""
    size: i32 = 32
    low: u64 = MASK64 >> 32
    line: i32
    while size:
        top: i32 = 0
        while top < 64:
            for line in range(top, top + size):
                swapped: u64 = (block[line] >> size ^ block[line + size]) & low
                block[line] ^= swapped << size
                block[line + size] ^= swapped
            top += 2 * size
        size >>= 1
        low ^= low << size
