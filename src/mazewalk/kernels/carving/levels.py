"""Tile generators for games: caves and dungeons, whose open tiles are all connected."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.carver import Carver
    from mazewalk.kernels.carving.digging import Digger, PlannedDigger
    from mazewalk.kernels.core.constants import ALL_FOUR, EAST, EVENT_BLOCK, EVENT_CLEAR, SOUTH
    from mazewalk.kernels.core.counting import flood
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        Done,
        Flag,
        Ints,
        ReadInts,
        copy,
        i32,
        i64,
        poll,
        poll_after,
        u64,
    )

from mazewalk.kernels.core.buffers import zeros


@cython.cfunc
@cython.nogil
def _tunnel(digger: Digger, tile: i32, home: i32) -> Done:
    """Dig up and left until an open tile or the tile `home`, off the rim while possible."""
    cols: i32 = digger.lattice.cols
    digger.clear(tile, True)
    while tile != home:
        row: i32 = tile // cols
        col: i32 = tile % cols
        up: Flag = digger.random.coin() if row > 1 and col > 1 else row > col
        step: i32 = -cols if up else -1
        poll_after(tile, step)
        tile += step
        if digger.marks[tile] == 0:
            break
        digger.clear(tile, True)


@cython.cfunc
@cython.nogil
def _tunnel_from(digger: Digger, ends: ReadInts) -> Done:
    """Connect the end points that are still in the rock. The first is where all tunnels head."""
    slot: i32
    for slot in range(len(ends)):
        if digger.marks[ends[slot]]:
            _tunnel(digger, ends[slot], ends[0])


@cython.final
@cython.cclass
class Cave(Digger):
    """Scatter open tiles, smooth them by majority vote, and tunnel between the chambers."""

    p: u64
    ends: ReadInts

    def __init__(
        self, lattice: Lattice, allowed: bytes, p: u64, ends: ReadInts, width: i32
    ) -> None:
        Digger.__init__(self, lattice, allowed, width)
        self.p = p
        self.ends = ends

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def dig(self) -> Done:
        tile: i32
        for tile in range(self.lattice.count):
            poll(tile)
            if self.allowed[tile] == ALL_FOUR:  # The rim stays rock.
                self.clear(tile, self.random.chance(self.p))
        for _ in range(4):
            self.smooth()
        for _ in range(self.spare):
            self.narrow()
        self.connect_chambers()
        _tunnel_from(self, self.ends)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def smooth(self) -> Done:
        """Make each tile what most of its 3 x 3 block is. `cells` holds the old tiles."""
        cols: i32 = self.lattice.cols
        tile: i32
        copy(self.marks, self.cells)
        for tile in range(self.lattice.count):
            poll(tile)
            if self.allowed[tile] == ALL_FOUR:
                walls: i32 = (
                    self.walls_in_three(tile - cols)
                    + self.walls_in_three(tile)
                    + self.walls_in_three(tile + cols)
                )
                self.marks[tile] = walls >= 5
                if self.recorder.on and self.marks[tile] != self.cells[tile]:
                    self.recorder.note(EVENT_BLOCK if walls >= 5 else EVENT_CLEAR, tile, tile)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def walls_in_three(self, tile: i32) -> i32:
        return self.cells[tile - 1] + self.cells[tile] + self.cells[tile + 1]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def narrow(self) -> Done:
        """Keep the tiles that begin an open 2 x 2 square, so that widening restores the rest."""
        cols: i32 = self.lattice.cols
        tile: i32
        for tile in range(self.lattice.count - cols - 1):
            poll(tile)
            walls: i32 = (
                self.marks[tile + 1] | self.marks[tile + cols] | self.marks[tile + cols + 1]
            )
            if walls and not self.marks[tile]:
                self.marks[tile] = 1
                self.recorder.note(EVENT_BLOCK, tile, tile)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def connect_chambers(self) -> Done:
        """Tunnel up and left from each chamber, to the earlier ones, which are joined already."""
        flooded: i32 = 0
        tile: i32
        copy(self.marks, self.cells)  # Chambers are crossed off in this copy.
        for tile in range(self.lattice.count):
            poll(tile)
            if self.cells[tile] == 0:
                flooded = flood(self.lattice, self.allowed, tile, self.cells, self.work, flooded)
                _tunnel(self, tile, self.ends[0])


@cython.final
@cython.cclass
class Dungeon(PlannedDigger):
    """Give each cell of the plan a block with a room, and each of its passages a corridor.

    `work` holds one tile of each room, where its corridors meet.
    """

    ends: ReadInts
    boxes: Ints  # Each room's top, left, rows and columns.

    def __init__(
        self, lattice: Lattice, allowed: bytes, plan: Carver, ends: ReadInts, width: i32
    ) -> None:
        PlannedDigger.__init__(self, lattice, allowed, plan, width)
        self.boxes = zeros(4 * plan.lattice.count, "i")
        self.ends = ends

    def rooms(self) -> bytes:
        return bytes(memoryview(self.boxes))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def dig(self) -> Done:
        self.plan.make(self.random.bits())
        across: i32 = self.plan.lattice.cols
        block: i32
        for block in range(self.plan.lattice.count):
            self.work[block] = self.dig_room(block // across, block % across)
        for block in range(self.plan.lattice.count):
            if self.plan.cells[block] >> EAST & 1:
                self.dig_corridor(self.work[block], self.work[block + 1])
            if self.plan.cells[block] >> SOUTH & 1:
                self.dig_corridor(self.work[block], self.work[block + across])
        self.dig_corridor(self.work[0], self.ends[0])
        _tunnel_from(self, self.ends)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def dig_room(self, block_row: i64, block_col: i64) -> i32:
        """Dig a room in a block, clear of its top and left edges, and return a tile of it."""
        rows: i32 = self.lattice.rows - 1
        cols: i32 = self.lattice.cols - 1
        top: i32 = block_row * rows // self.plan.lattice.rows + 1
        left: i32 = block_col * cols // self.plan.lattice.cols + 1
        most_rows: i32 = max(1, (block_row + 1) * rows // self.plan.lattice.rows - top - self.spare)
        most_cols: i32 = max(
            1, (block_col + 1) * cols // self.plan.lattice.cols - left - self.spare
        )
        height: i32 = most_rows - self.random.below(most_rows * 2 // 3 + 1)
        width: i32 = most_cols - self.random.below(most_cols * 2 // 3 + 1)
        top = min(rows, top + self.random.below(most_rows - height + 1))
        left = min(cols, left + self.random.below(most_cols - width + 1))
        box: i64 = 4 * (block_row * self.plan.lattice.cols + block_col)
        self.boxes[box], self.boxes[box + 1] = top, left
        self.boxes[box + 2], self.boxes[box + 3] = height + self.spare, width + self.spare
        row: i32
        for row in range(top, top + height):
            self.dig_line(row * self.lattice.cols + left, 1, width)
        return (top + height // 2) * self.lattice.cols + left + width // 2

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def dig_corridor(self, tile: i32, end: i32) -> Done:
        """Dig along the row, then along the column."""
        cols: i32 = self.lattice.cols
        right: i32 = end % cols - tile % cols
        down: i32 = end // cols - tile // cols
        self.dig_line(tile, 1 if right > 0 else -1, abs(right))
        self.dig_line(tile + right, cols if down > 0 else -cols, abs(down) + 1)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def dig_line(self, first: i32, step: i32, length: i32) -> Done:
        place: i32
        self.spend(length)
        for place in range(length):
            self.clear(first + place * step, True)
