"""Random trials on grids of any size, which draw only what a search looks at.

A search tries a wall in one direction at most, so it cannot tell one-way passages from two-way
ones. The same trials serve both models.
"""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import MASK32
    from mazewalk.kernels.core.prelude import Bytes, Done, Flag, Longs, fill, i32, i64, poll, u64
    from mazewalk.kernels.core.rng import Random, mix

from mazewalk.kernels.core.buffers import zeros


@cython.final
@cython.cclass
class SearchTrials:
    """Two depth-first searches take turns, one from each corner, until they meet or one is stuck.

    Both keep near the diagonal, so a trial costs about `rows + cols` steps, and a sealed corner
    only one. Trial i is made from `mix(seed, i)`. Walls, or `tiles`, are open with chance
    `p` / 2**53; with `algorithm_a`, tiles are as that generator makes them.

    `marks` has a byte a cell and a rim of 255. A mark below `epoch` is from an earlier trial, so
    the cell is unseen. The two searches mark the cells on their stacks with `epoch`, which is even,
    and `epoch + 1`. Any higher mark is finished. The stacks grow from the two ends of `stacks`. An
    entry holds a cell in its low half, and in its high half how far it leans off the diagonal.
    """

    rows: i64
    cols: i64
    exit: i32
    p: u64
    tiles: Flag
    algorithm_a: Flag
    random: Random
    marks: Bytes
    stacks: Longs
    epoch: i32
    met: i32
    before_exit: i32
    walls_left: i32
    openings_left: i32

    def __init__(self, rows: i32, cols: i32, p: u64, tiles: Flag, algorithm_a: Flag) -> None:
        self.rows = rows
        self.cols = cols
        self.exit = (rows + 1) * (cols + 1) - 2
        self.p = p
        self.tiles = tiles
        self.algorithm_a = algorithm_a
        self.random = Random()
        self.marks = zeros((rows + 2) * (cols + 1))
        self.stacks = zeros(rows * cols + 4, "q")
        self.epoch = 2

    def count(self, seed: u64, start: i64, stop: i64) -> int:
        """Return how many of the trials from `start` up to `stop` have a path."""
        solved: i64 = 0
        trial: i64
        with cython.nogil:
            self.draw_rim()
            for trial in range(start, stop):
                poll(trial << 2 | 3)
                self.random.reseed(mix(seed, trial))
                self.start_epoch()
                if self.algorithm_a:
                    self.start_algorithm_a()
                self.search()
                solved += self.met
        return solved

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def draw_rim(self) -> Done:
        """Mark a row above and below the grid, and a column between each row and the next."""
        width: i32 = self.cols + 1
        at: i32
        for at in range(width):
            poll(at)
            self.marks[at] = 255
            self.marks[(self.rows + 1) * width + at] = 255
        for at in range(1, self.rows + 1):
            poll(at)
            self.marks[at * width + self.cols] = 255

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def start_epoch(self) -> Done:
        """Make every cell unseen. The marks need wiping only when a byte has no epoch left."""
        self.epoch += 4
        if self.epoch + 3 >= 255:
            fill(self.marks, 0)
            self.draw_rim()
            self.epoch = 2

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def search(self) -> Done:
        """Run one trial, and leave its outcome in `met`."""
        entrance: i32 = self.cols + 1
        low: i32 = 1
        end: i32 = len(self.stacks) - 1
        high: i32 = end - 1
        self.stacks[0] = entrance
        self.stacks[end] = self.exit
        self.marks[entrance] = self.epoch
        self.marks[self.exit] = self.epoch + 1
        self.met = entrance == self.exit
        steps: i64 = 0
        while low > 0 and high < end and not self.met:
            steps += 1
            poll(steps)
            low = self.expand(low, 1)
            high = self.expand(high, -1)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def expand(self, top: i32, way: i32) -> i32:
        """Replace the top of a stack by its new neighbours. `way` is 1 from the entrance, or -1."""
        top -= way
        entry: i64 = self.stacks[top]
        across: i64 = way - (self.rows - 1 << 32)
        down: i64 = way * (self.cols + 1) + (self.cols - 1 << 32)
        # Of those two steps, `best` leads back towards the diagonal: down if the lean is negative.
        best: i64 = across ^ (across ^ down) & entry >> 63
        second: i64 = across + down - best
        mine: i32 = self.epoch + (way < 0)
        bits: u64 = self.random.bits()
        self.marks[entry & MASK32] = self.epoch + 2
        # The most promising neighbour is pushed last, to be taken first. Each gets 16 random bits.
        top += way * self.reach(entry - best, top, mine, bits & 0xFFFF)
        top += way * self.reach(entry - second, top, mine, bits >> 16 & 0xFFFF)
        top += way * self.reach(entry + second, top, mine, bits >> 32 & 0xFFFF)
        top += way * self.reach(entry + best, top, mine, bits >> 48)
        return top

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def reach(self, entry: i64, top: i32, mine: i32, draw: u64) -> i32:
        """Try to step to a neighbour, and return 1 if it joins the stack.

        A wall is drawn from the side that is finished first, and a tile when it is first seen.
        """
        # A branch on a random outcome is slow, so `a ^ -c & (a ^ b)` stands for `b if c else a`.
        cell: i64 = entry & MASK32
        mark: i32 = self.marks[cell]
        unseen: i32 = mark < mine & -2
        theirs: i32 = mark == mine ^ 1
        passable: i32 = draw < self.p >> 37
        if draw == self.p >> 37:  # A tie in the first 16 bits of p; draw the rest.
            passable = self.random.chance((self.p - (draw << 37)) << 16)
        if self.tiles:
            if self.algorithm_a:
                passable = unseen and self.knocked_down(cell)
            self.met |= theirs
            self.marks[cell] = mark ^ -unseen & (mark ^ (mine + 2 - 2 * passable))
        else:
            self.met |= theirs & passable
            self.marks[cell] = mark ^ -(unseen & passable) & (mark ^ mine)
        self.stacks[top] = entry
        return unseen & passable

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def start_algorithm_a(self) -> Done:
        """Choose the tile that leads to the exit, if one is needed, and count the other walls."""
        self.before_exit = -1
        self.walls_left = self.rows * self.cols - (self.rows + 1) // 2 * ((self.cols + 1) // 2)
        self.walls_left -= (self.rows % 2 == 0) + (self.cols % 2 == 0)
        if self.rows % 2 == 0 and self.cols % 2 == 0:
            self.before_exit = self.exit - (1 if self.random.coin() else self.cols + 1)
        self.openings_left = self.walls_left // 2

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def knocked_down(self, cell: i32) -> Flag:
        """Draw a tile of Algorithm A. Sampling without replacement is fair in any order."""
        row: i32 = cell // (self.cols + 1) - 1
        col: i32 = cell % (self.cols + 1)
        if (row | col) % 2 == 0 or cell == self.before_exit:
            return True
        chosen: Flag = self.random.below(self.walls_left) < self.openings_left
        self.walls_left -= 1
        self.openings_left -= chosen
        return chosen
