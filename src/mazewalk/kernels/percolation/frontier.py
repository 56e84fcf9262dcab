"""The exact chance of a path, by carrying a probability for each state of a frontier down the grid.

The entrance is point 0 and the frontier's cells are the next points. Which points are joined is a
word of brackets, two a point, because paths in the plane cannot cross: each group is outlined by
one closed curve. Bit i of a word is 1 where bracket i opens. Words are ranked, so the weights are
one plain array, which each step updates in place.

    point       0    1    2    3
    brackets   ( (  ) (  ( )  ) )     points 0, 1 and 3 are joined; point 2 is alone
"""

from typing import Any

import cython

if not cython.compiled:
    from mazewalk.kernels.core.interruptible import Interruptible
    from mazewalk.kernels.core.prelude import (
        Done,
        Doubles,
        Flag,
        Ints,
        ReadInts,
        f64,
        i32,
        i64,
    )

from mazewalk.kernels.core.buffers import doubles, zeros


def bracket_word(brackets: str) -> int:
    return int(brackets[::-1].replace("(", "1").replace(")", "0"), 2)


@cython.ccall
@cython.nogil
@cython.exceptval(check=False)
def capped(word: i64, at: i32) -> i64:
    """Pair brackets `at` and `at + 1` with each other, and likewise their former partners.

    At 2k this cuts point k off from its group. At 2k + 1 it joins the groups of k and k + 1.
    """
    one: i64 = 1
    opens: i32 = word >> at & 1
    if opens != word >> at + 1 & 1:
        return word if opens else word ^ 3 * one << at
    way: i32 = 1 if opens else -1
    inner: i32 = at + opens
    partner: i32 = inner
    depth: i32 = 1
    while depth:
        partner += way
        depth += 1 if word >> partner & 1 == opens else -1
    return word ^ one << inner ^ one << partner


@cython.cclass
class Frontier(Interruptible):
    """The weights of all states, and the chance `p` that a wall or tile is open."""

    rows: i32
    width: i32
    p: f64
    weights: Doubles

    def __init__(self, rows: i32, width: i32, p: f64, states: i64) -> None:
        Interruptible.__init__(self)
        self.rows = rows
        self.width = width
        self.p = p
        self.weights = doubles(states)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def shift(self, source: i64, target: i64, moved: f64, kept: f64) -> Done:
        weight: f64 = self.weights[source]
        self.weights[source] = kept * weight
        self.weights[target] += moved * weight


@cython.final
@cython.cclass
class BondFrontier(Frontier):
    """A point for each cell of a row. A word is a head and a tail of `width + 1` bits each.

    The tails that can follow a head are `tails[starts[d]:starts[d + 1]]`, where d counts the
    head's opening brackets. A word's rank is `blocks[head] + places[tail]`. States in which the
    entrance is cut off have no head in `heads`: their weight goes to block 0, which is never read.
    """

    heads: ReadInts
    opened: ReadInts
    blocks: ReadInts
    tails: ReadInts
    starts: ReadInts
    places: ReadInts
    moves: Ints

    def __init__(self, rows: i32, width: i32, p: f64, states: i64, *tables: Any) -> None:
        Frontier.__init__(self, rows, width, p, states)
        self.heads, self.opened, self.blocks, self.tails, self.starts, self.places = tables
        self.moves = zeros(len(self.tails), "i")
        self.weights[self.rank(bracket_word("(())" + "()" * (width - 1)))] = 1

    def cross(self, start: i32, stop: i32) -> None:
        """Move the frontier over the rows from `start` up to `stop`."""
        row: i32
        point: i32
        with cython.nogil:
            for row in range(start, stop):
                for point in range(1, self.width + 1 if row else 1):
                    self.cap(2 * point, 1 - self.p, self.p)
                for point in range(1, self.width):
                    self.cap(2 * point + 1, self.p, 1 - self.p)

    def finish(self) -> float:
        """Cut off every cell but the exit, and return the chance that it is joined to point 0."""
        point: i32
        with cython.nogil:
            for point in range(1, self.width):
                self.cap(2 * point, 1, 0)
        return self.weights[self.rank(bracket_word("((" + "()" * (self.width - 1) + "))"))]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def rank(self, word: i64) -> i32:
        tail: i64 = word >> self.width + 1
        return self.blocks[word ^ tail << self.width + 1] + self.places[tail]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def cap(self, at: i32, moved: f64, kept: f64) -> Done:
        """Move a share of each state's weight to its capped state, which then keeps all of it.

        Most caps change only the head, and so move a block whole, or only the tail, and so do
        the same in every block with those tails. `moves` remembers the new place of such a tail.
        """
        half: i32 = self.width + 1
        slot: i32
        place: i32
        for slot in range(len(self.moves)):
            self.moves[slot] = -1
        for slot in range(len(self.heads)):
            head: i64 = self.heads[slot]
            block: i32 = self.blocks[head]
            start: i32 = self.starts[self.opened[slot]]
            size: i32 = self.starts[self.opened[slot] + 1] - start
            self.spend(size)
            tail: i64 = self.tails[start]
            word: i64 = capped(head | tail << half, at)
            if at + 1 < half and word >> half == tail:
                target: i32 = self.rank(word)
                if target != block:
                    for place in range(size):
                        self.shift(block + place, target + place, moved, kept)
                continue
            for place in range(size):
                target = block + self.moves[start + place]
                if target < block:
                    tail = self.tails[start + place]
                    word = capped(head | tail << half, at)
                    target = self.rank(word)
                    if at >= half and word ^ word >> half << half == head:
                        self.moves[start + place] = target - block
                if target != block + place:
                    self.shift(block + place, target, moved, kept)


@cython.final
@cython.cclass
class SiteFrontier(Frontier):
    """A staircase of `width + 1` tiles, in which each new tile takes the place of a corner.

    Bit i of a mask says that tile i is open. Open neighbours are always joined, so a word needs a
    point only for each of the mask's `runs`. The weights of a mask start at `blocks[mask]`, and
    number `sizes[runs]`. With `table = 2 * (64 * runs + at)`, the ranks that words get when a pair
    of brackets is put in `at` start at `maps[starts[table]]`, and the ranks that words of one run
    more get when that pair is capped and removed start at `maps[starts[table + 1]]`. The first map
    changes nothing. Rows are crossed left and right by turns, which leaves the tiles in place.
    """

    runs: ReadInts
    blocks: ReadInts
    sizes: ReadInts
    starts: ReadInts
    maps: ReadInts

    def __init__(self, rows: i32, width: i32, p: f64, states: i64, *tables: Any) -> None:
        Frontier.__init__(self, rows, width, p, states)
        self.runs, self.blocks, self.sizes, self.starts, self.maps = tables
        self.weights[self.blocks[2]] = 1  # Above the entrance, an open tile is joined to point 0.

    def cross(self, start: i32, stop: i32) -> None:
        """Move the frontier over the rows from `start` up to `stop`."""
        row: i32
        step: i32
        with cython.nogil:
            for row in range(start, stop):
                leftward: i32 = row % 2
                for step in range(self.width):
                    col: i32 = self.width - 1 - step if leftward else step
                    corner: Flag = row + col == 0 or row + col == self.rows + self.width - 2
                    self.replace(col + leftward, 1 if corner else self.p)
                self.replace(0 if leftward else self.width, 0)

    def finish(self) -> float:
        """Close every tile but the exit, and return the chance that it is joined to point 0."""
        last: i32 = self.width - self.rows % 2
        tile: i32
        with cython.nogil:
            for tile in range(self.width + 1):
                if tile != last:
                    self.replace(tile, 0)
        return self.weights[self.blocks[1 << last]]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def replace(self, tile: i32, chance: f64) -> Done:
        """Close a tile in every state, and then open it with this chance."""
        bit: i32 = 1 << tile
        shut: i32
        for shut in range(2 << self.width):
            if shut & bit:
                continue
            runs: i32 = self.runs[shut]
            before: i32 = self.runs[shut & bit - 1]
            closing: i32 = 0
            opening: i32 = 0
            if self.runs[shut | bit] < runs:  # It bridges two runs.
                closing = 2 * (64 * (runs - 1) + 2 * before + 1)
                opening = closing + 1
            elif self.runs[shut | bit] > runs:  # It is a run of its own.
                opening = 2 * (64 * runs + 2 * before + 2)
                closing = opening + 1
            self.move_weights(shut | bit, shut, closing, 1)
            self.move_weights(shut, shut | bit, opening, chance)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def move_weights(self, source: i32, target: i32, table: i32, share: f64) -> Done:
        """Move a share of the weight of each state of one mask to another mask."""
        size: i32 = self.sizes[self.runs[source]]
        start: i32 = self.starts[table]
        source = self.blocks[source]
        target = self.blocks[target]
        place: i32
        self.spend(size)
        for place in range(size):
            self.shift(source + place, target + self.maps[start + place], share, 1 - share)
