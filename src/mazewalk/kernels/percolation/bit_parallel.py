"""Random trials on small grids, 64 to a machine word."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import MASK64
    from mazewalk.kernels.core.prelude import Done, Flag, ReadBytes, ULongs, i32, i64, poll, u64
    from mazewalk.kernels.core.rng import Random, mix

from mazewalk.kernels.core.buffers import zeros


@cython.final
@cython.cclass
class BitParallelTrials:
    """Floods 64 small mazes at once, one in each bit of a word.

    Trial i is bit i % 64 of the batch made from `mix(seed, i // 64)`. Each buffer has a word a
    cell, and a blank row above and below. Walls, or `tiles`, are open with chance `p` / 2**53.
    """

    cols: i32
    first: i32
    last: i32
    p: u64
    tiles: Flag
    random: Random
    spare: u64
    spent: u64
    has_east: ReadBytes
    east: ULongs
    south: ULongs
    reached: ULongs

    def __init__(self, rows: i32, cols: i32, p: u64, tiles: Flag) -> None:
        self.cols = cols
        self.first = cols
        self.last = (rows + 1) * cols - 1
        self.p = p
        self.tiles = tiles
        self.random = Random()
        self.spare = 0
        self.has_east = bytes([True] * (cols - 1) + [False]) * (rows + 1)
        self.east = zeros((rows + 2) * cols, "Q")
        self.south = zeros((rows + 2) * cols, "Q")
        self.reached = zeros((rows + 2) * cols, "Q")

    def count(self, seed: u64, start: i64, stop: i64) -> int:
        """Return how many of the trials from `start` up to `stop` have a path."""
        solved: i64 = 0
        batch: i64
        with cython.nogil:
            for batch in range(start >> 6, (stop + 63) >> 6):
                poll(batch << 6 | 63)
                self.random.reseed(mix(seed, batch))
                self.spent = MASK64
                if self.tiles:
                    self.draw_tiles()
                else:
                    self.draw_walls()
                wanted: u64 = MASK64
                if stop < (batch + 1) << 6:
                    wanted >>= 64 - (stop & 63)
                if start > batch << 6:
                    wanted = wanted >> (start & 63) << (start & 63)
                solved += count_set_bits(self.flood(wanted))
        return solved

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def chances(self) -> u64:
        """Draw 64 bits, each of which is 1 with chance p.

        For each bit, toss a coin until it shows heads. If that takes k tosses, the bit is the
        k-th binary digit of p. One random word tosses all 64 coins at once. After six tosses,
        about one bit is still undecided. It is taken from `spare`, a word drawn in the same way
        from the later digits of p. `spent` marks the bits of `spare` that have been used, and a
        new one is drawn when one of those is needed again.
        """
        if self.p >> 53:
            return MASK64
        waiting: u64 = MASK64
        drawn: u64 = 0
        digits: u64 = self.p << 11
        _: i32
        for _ in range(6):
            if not digits:
                return drawn
            heads: u64 = self.random.bits()
            if digits >> 63:
                drawn |= waiting & heads
            waiting &= ~heads
            digits = digits << 1 & MASK64
        if waiting & self.spent:
            self.draw_spare()
        self.spent |= waiting
        return drawn | waiting & self.spare

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def draw_spare(self) -> Done:
        digits: u64 = self.p << 17 & MASK64
        waiting: u64 = MASK64
        drawn: u64 = 0
        while waiting and digits:
            heads: u64 = self.random.bits()
            drawn |= waiting & heads & -(digits >> 63)
            waiting &= ~heads
            digits = digits << 1 & MASK64
        self.spare = drawn
        self.spent = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def draw_walls(self) -> Done:
        cell: i32
        for cell in range(self.first, self.last):
            self.east[cell] = self.chances() if self.has_east[cell] else 0
        for cell in range(self.first, self.last + 1 - self.cols):
            self.south[cell] = self.chances()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def draw_tiles(self) -> Done:
        cell: i32
        for cell in range(self.first, self.last + 1):
            self.reached[cell] = self.chances() if self.first < cell < self.last else MASK64
        for cell in range(self.first, self.last):
            if self.has_east[cell]:
                self.east[cell] = self.reached[cell] & self.reached[cell + 1]
            self.south[cell] = self.reached[cell] & self.reached[cell + self.cols]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def flood(self, wanted: u64) -> u64:
        """Spread from the entrance in the `wanted` mazes, and return those that have a path.

        Passes go down and up the grid by turns, until no unsolved maze gains a cell.
        """
        cell: i32
        for cell in range(self.first, self.last + 1):
            self.reached[cell] = 0
        self.reached[self.first] = wanted
        while True:
            here: u64 = 0
            for cell in range(self.first, self.last + 1):
                above: u64 = self.reached[cell - self.cols] & self.south[cell - self.cols]
                here = self.reached[cell] | above | here & self.east[cell - 1]
                self.reached[cell] = here
            grown: u64 = 0
            for cell in range(self.last - 1, self.first, -1):
                below: u64 = self.reached[cell + self.cols] & self.south[cell]
                here = self.reached[cell] | below | here & self.east[cell]
                grown |= here ^ self.reached[cell]
                self.reached[cell] = here
            if not grown & ~self.reached[self.last]:
                return self.reached[self.last]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def count_set_bits(word: u64) -> i32:
    found: i32 = 0
    while word:
        word &= word - 1
        found += 1
    return found
