"""Tile generators that dig into solid rock: random tiles, and course 2's Algorithms A and B."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.carver import Carver
    from mazewalk.kernels.core.constants import EAST, EVENT_CLEAR, SOUTH
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import Done, Flag, fill, i32, i64, poll, poll_after, u64
    from mazewalk.kernels.core.tiles import link_tiles


@cython.cclass
class Digger(Carver):
    """A carver of tiles. A subclass overrides `dig`, in which `marks` are the tiles, 1 a wall.

    For wide corridors, each tile that `dig` opens is the top left corner of an open square with
    `spare` more tiles a side. Whatever is connected is then so for a figure of that size.
    """

    spare: i32

    def __init__(self, lattice: Lattice, allowed: bytes, width: i32 = 1) -> None:
        Carver.__init__(self, lattice, allowed)
        self.spare = width - 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        fill(self.marks, 1)
        self.dig()
        for _ in range(self.spare):
            self.widen()
        link_tiles(self.lattice.rows, self.lattice.cols, self.marks, self.cells)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def widen(self) -> Done:
        """Open the tiles right of and below each open one. None lies in the last row or column."""
        cols: i32 = self.lattice.cols
        tile: i32
        for tile in range(self.lattice.count - cols - 2, -1, -1):
            poll(tile)
            if not self.marks[tile]:
                self.clear(tile + 1, True)
                self.clear(tile + cols, True)
                self.clear(tile + cols + 1, True)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def dig(self) -> Done:
        """Open the tile at each even row and column, and the exit, as course 2 begins."""
        rows: i32 = self.lattice.rows
        cols: i32 = self.lattice.cols
        last: i32 = self.lattice.count - 1
        row: i32
        col: i32
        for row in range(0, rows, 2):
            poll_after(row * cols, 2 * cols)
            for col in range(0, cols, 2):
                self.clear(row * cols + col, True)
        self.clear(last, True)
        if rows % 2 == 0 and cols % 2 == 0:
            self.clear(last - 1 if self.random.coin() else last - cols, True)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def clear(self, tile: i32, wanted: Flag) -> Done:
        """Open a tile if `wanted`. A branch on a random choice would often be mispredicted."""
        if self.recorder.on and wanted and self.marks[tile]:
            self.recorder.note(EVENT_CLEAR, tile, tile)
        self.marks[tile] &= not wanted


@cython.final
@cython.cclass
class Sites(Digger):
    """Open both corners, and each other tile with probability `p` / 2**53."""

    p: u64

    def __init__(self, lattice: Lattice, allowed: bytes, p: u64) -> None:
        Digger.__init__(self, lattice, allowed)
        self.p = p

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def dig(self) -> Done:
        tile: i32
        self.clear(0, True)
        for tile in range(1, self.lattice.count - 1):
            poll(tile)
            self.clear(tile, self.random.chance(self.p))
        self.clear(self.lattice.count - 1, True)


@cython.final
@cython.cclass
class AlgorithmA(Digger):
    """Open exactly half of the remaining walls, chosen evenly by selection sampling."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def dig(self) -> Done:
        Digger.dig(self)
        remaining: i32 = 0
        tile: i32
        for tile in range(self.lattice.count):
            remaining += self.marks[tile]
        wanted: i32 = remaining // 2
        for tile in range(self.lattice.count):
            poll(tile)
            if self.marks[tile]:
                chosen: Flag = self.random.below(remaining) < wanted
                self.clear(tile, chosen)
                wanted -= chosen
                remaining -= 1


@cython.cclass
class PlannedDigger(Digger):
    """A digger that follows a smaller thin-walled maze, its plan. Braiding braids the plan."""

    plan: Carver

    def __init__(self, lattice: Lattice, allowed: bytes, plan: Carver, width: i32) -> None:
        Digger.__init__(self, lattice, allowed, width)
        self.plan = plan

    def set_braid(self, threshold: u64) -> None:
        self.plan.braid_share = threshold


@cython.final
@cython.cclass
class AlgorithmB(PlannedDigger):
    """Open the walls between starting cells that are passages in the plan, a Kruskal maze."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def dig(self) -> Done:
        Digger.dig(self)
        self.plan.make(self.random.bits())
        cols: i32 = self.lattice.cols
        row: i32
        col: i32
        for row in range(self.plan.lattice.rows):
            for col in range(self.plan.lattice.cols):
                cell: i32 = row * self.plan.lattice.cols + col
                tile: i32 = 2 * (row * cols + col)
                poll(cell)
                # Without a passage the offset is 0: the starting cell, which is open already.
                self.clear(tile + (self.plan.cells[cell] >> EAST & 1), True)
                self.clear(tile + (self.plan.cells[cell] >> SOUTH & 1) * cols, True)


@cython.final
@cython.cclass
class WideCorridors(PlannedDigger):
    """Spread the plan's cells evenly from corner to corner, and dig its passages between them."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def dig(self) -> Done:
        self.plan.make(self.random.bits())
        across: i32 = self.plan.lattice.cols
        cell: i32
        for cell in range(self.plan.lattice.count):
            poll(cell)
            first: i32 = self.tile_of(cell)
            tile: i32 = first
            if self.plan.cells[cell] >> EAST & 1:
                for tile in range(first, self.tile_of(cell + 1) + 1):
                    self.clear(tile, True)
            if self.plan.cells[cell] >> SOUTH & 1:
                tile = self.tile_of(cell + across)
                while tile >= first:
                    self.clear(tile, True)
                    tile -= self.lattice.cols

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def tile_of(self, cell: i64) -> i32:
        across: i32 = self.plan.lattice.cols
        last_row: i64 = self.lattice.rows - 1 - self.spare
        last_col: i64 = self.lattice.cols - 1 - self.spare
        row: i64 = cell // across * last_row // (self.plan.lattice.rows - 1)
        return row * self.lattice.cols + cell % across * last_col // (across - 1)
