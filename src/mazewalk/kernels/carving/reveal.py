"""Mazes whose route, when it is shaded, draws a picture."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.carver import Carver
    from mazewalk.kernels.carving.winding import (
        CORRIDOR_END,
        FENCED,
        ON_ROUTE,
        TAKEN,
        TARGET,
        WANTED,
        Winder,
    )
    from mazewalk.kernels.core.constants import SIDES, SOLID
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import Done, Flag, ReadBytes, fill, i32, i64, u64
    from mazewalk.kernels.core.rng import mix
    from mazewalk.kernels.core.sides import count_sides, nth_side

_SMALLEST_PIECE = cython.declare(i32, 4)  # A smaller speck of the picture is not worth a trip.
_LARGE_PIECE = cython.declare(i32, 64)  # From this size on, one is worth a trip of any length.
_TRIPS_TO_TRY = cython.declare(i32, 24)
_NEARBY = cython.declare(i32, 6)  # The cells that a detour looks through for a free one.
_CELLS_A_GAP = cython.declare(i32, 24)
# One in so many cells of the background starts a corridor: beside the route, and elsewhere.
_CELLS_A_DOOR = cython.declare(i32, 3)
_CELLS_A_CORRIDOR = cython.declare(i32, 160)

# A small maze gets a few routes to choose from, or many if none is fair. Overlaps are in percent.
_CELLS_TO_TRY = cython.declare(i32, 1 << 15)
_FEW_ROUTES = cython.declare(i32, 8)
_MANY_ROUTES = cython.declare(i32, 64)
_FAIR_OVERLAP = cython.declare(i32, 82)
_GOOD_OVERLAP = cython.declare(i32, 88)


@cython.final
@cython.cclass
class Reveal(Winder):
    """Wind the route until it fills the picture, and other corridors until they fill the rest.

    Both are wound in the same way, so that they look alike. `plan` makes an ordinary maze, whose
    passages join the corridors and the cells left between them into one tree.
    """

    picture: ReadBytes
    plan: Carver
    salt: u64

    def __init__(
        self, lattice: Lattice, allowed: bytes, start: i32, goal: i32, picture: bytes, plan: Carver
    ) -> None:
        Winder.__init__(self, lattice, allowed, start, goal)
        self.picture = picture
        self.plan = plan

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        self.draw_best_picture()
        self.open_corridors(ON_ROUTE)
        self.sow_background()
        self.fill_in(False, 1)
        self.pack(False, 3)
        self.open_corridors(0)
        self.join_corridors()
        self.record_passages()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def draw_best_picture(self) -> Done:
        """Lay the best of several routes, since in a small picture one unlucky corner matters."""
        best_seed: u64 = self.random.bits()
        best_strays: Flag = False
        best: i32 = 0
        tried: i32
        for tried in range(min(_MANY_ROUTES, _CELLS_TO_TRY // self.lattice.count)):
            strays: Flag = tried >= _FEW_ROUTES
            if best >= (_FAIR_OVERLAP if strays else _GOOD_OVERLAP):
                break
            seed: u64 = self.random.bits()
            overlap: i32 = self.draw_picture(seed, strays)
            if overlap > best:
                best, best_seed, best_strays = overlap, seed, strays
        self.draw_picture(best_seed, best_strays)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def draw_picture(self, seed: u64, strays: Flag) -> i32:
        """Lay the route, and return its overlap with the picture, in percent of their union."""
        self.random.reseed(seed)
        self.salt = seed
        if not self.lay_through_picture():
            fill(self.marks, 0)
            self.lay_route()
        self.fill_in(True, 1)
        self.visit_pieces()
        self.pack(True, 1)
        for _ in range(3 * strays):
            self.stray()
        both: i64 = 0
        either: i64 = 0
        cell: i32
        for cell in range(self.lattice.count):
            both += self.marks[cell] & TAKEN & self.picture[cell]
            either += (self.marks[cell] & TAKEN) | self.picture[cell]
        return 100 * both // either

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def lay_through_picture(self) -> Flag:
        """Lead from each end point straight to the picture, and join the two ways if one can."""
        everywhere: i32 = self.lattice.count + 1
        cell: i32
        for cell in range(self.lattice.count):
            self.marks[cell] = WANTED * self.picture[cell]
        self.marks[self.start] = self.marks[self.goal] = TAKEN
        self.onward[self.goal] = CORRIDOR_END
        way_in: i32 = self.spread(self.start, WANTED, TAKEN, everywhere, False)
        if way_in < 0 or not self.lay(self.start, way_in, everywhere):
            return False
        cell = self.start
        while cell != way_in:
            cell = self.after(cell)
            self.marks[cell] = TAKEN
        way_out: i32 = self.spread(self.goal, WANTED, TAKEN, everywhere, False)
        if way_out < 0:
            return False
        self.marks[way_out] = TAKEN
        if not self.lay(way_out, self.goal, everywhere):
            return False
        for cell in range(self.lattice.count):
            self.marks[cell] |= FENCED * (1 - self.picture[cell])
        if self.lay(way_in, way_out, everywhere):
            return True
        self.barred = TAKEN  # They lie in different pieces of the picture.
        joined: Flag = self.lay(way_in, way_out, everywhere)
        self.barred = TAKEN | FENCED
        return joined

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def fill_in(self, in_picture: Flag, span: i32) -> Done:
        """Wind the unfinished corridors into the free cells: the picture's, or else any."""
        self.prepare_detours(in_picture)
        self.wind(span, 1, _NEARBY)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def stray(self) -> Done:
        """Let the route step off the picture, to fetch cells on its edge that it has missed.

        Triangles need this: a cell on the edge often has only one neighbour on the picture.
        """
        self.prepare_detours(True)
        cell: i32
        for cell in range(self.lattice.count):
            if self.marks[cell] == FENCED and self.sides_marked(cell, WANTED):
                self.marks[cell] = 0
        self.wind(2 + self.random.coin(), 1, _NEARBY)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def prepare_detours(self, in_picture: Flag) -> Done:
        """Queue the unfinished corridors, and mark each free cell as wanted or fenced off."""
        cell: i32
        for cell in range(self.lattice.count):
            self.spend(1)
            self.marks[cell] &= TAKEN | ON_ROUTE
            if self.marks[cell] == TAKEN:
                self.claim(cell, cell, 1)
            elif not self.marks[cell]:
                outside: Flag = in_picture and not self.picture[cell]
                self.marks[cell] = FENCED if outside or self.is_gap(cell, in_picture) else WANTED

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_gap(self, cell: i32, in_picture: Flag) -> Flag:
        """Whether to keep a cell for a dead end. With over four sides the route leaves none."""
        return (
            in_picture
            and count_sides(self.allowed[cell] & SIDES) > 4
            and mix(self.salt, cell) % _CELLS_A_GAP == 0
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def pack(self, in_picture: Flag, rounds: i32) -> Done:
        """Close gaps. Detours of two steps move single free cells about, until they pair up."""
        for _ in range(rounds):
            self.fill_in(in_picture, 2)
            self.fill_in(in_picture, 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def visit_pieces(self) -> Done:
        """Take the route to each part of the picture that it could not reach from within."""
        cell: i32
        slot: i32
        for cell in range(self.lattice.count):
            self.spend(1)
            if self.marks[cell] != WANTED or self.allowed[cell] == SOLID:
                continue
            self.spread(cell, 0, self.barred, _LARGE_PIECE, False)
            size: i32 = self.flood_size
            # The smaller a piece is, the nearer it must be to be worth the way there and back.
            reach: i32 = self.lattice.count + 1 if size >= _LARGE_PIECE else 16 * size * size
            if size >= _SMALLEST_PIECE and self.visit(cell, reach):
                continue
            self.spread(cell, 0, self.barred, _LARGE_PIECE, False)
            for slot in range(self.flood_size):
                self.marks[self.work[slot]] &= ~WANTED

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def visit(self, cell: i32, reach: i32) -> Flag:
        """Go from the route nearby to a cell of the picture and back, and fill in from there."""
        first: i32 = -1
        last: i32 = -1
        tries: i32 = 0
        self.barred = TAKEN
        while last < 0 and tries < _TRIPS_TO_TRY:  # The way there can block the way back.
            first = self.spread(cell, TAKEN, TAKEN, reach, True)
            if first < 0:
                break
            last = self.detour(first, 1 + tries // 4, cell, self.flood_size + 16)
            tries += 1
        self.barred = TAKEN | FENCED
        if last >= 0:
            self.claim(first, last, 1)
            self.wind(1, 1, _NEARBY)
        return last >= 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def sow_background(self) -> Done:
        """Start corridors of two free cells all over.

        Many of them open off the route, or an unbroken wall would show the picture's outline.
        """
        cell: i32
        for cell in range(self.lattice.count):
            self.spend(1)
            if self.marks[cell] or self.allowed[cell] == SOLID:
                continue
            free: i32 = self.sides_marked(cell, 0)
            to_route: i32 = self.sides_marked(cell, TAKEN | ON_ROUTE)
            if free and self.random.below(_CELLS_A_DOOR if to_route else _CELLS_A_CORRIDOR) == 0:
                if to_route:
                    self.toggle(cell, self.random.side_among(to_route))
                self.onward[cell] = self.random.side_among(free)
                self.onward[self.after(cell)] = CORRIDOR_END
                self.marks[self.after(cell)] = TAKEN
                self.marks[cell] = TAKEN

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def open_corridors(self, flag: i32) -> Done:
        """Open the passages of the unfinished corridors, and give their cells a flag."""
        cell: i32
        for cell in range(self.lattice.count):
            self.spend(1)
            self.marks[cell] &= TAKEN | ON_ROUTE
            if self.marks[cell] == TAKEN:
                self.marks[cell] |= flag
                if self.onward[cell] != CORRIDOR_END:
                    self.toggle(cell, self.onward[cell])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def join_corridors(self) -> Done:
        """Spread from the route by the plan's passages, opening those that reach something new."""
        self.plan.make(self.random.bits())
        size: i32 = self.adopt(self.start, 0)
        head: i32 = 0
        while head < size:
            self.spend(1)
            cell: i32 = self.work[head]
            head += 1
            sides: i32 = self.plan.cells[cell]
            while sides:
                side: i32 = nth_side(sides, 0)
                sides &= sides - 1
                beyond: i32 = self.lattice.neighbour(cell, side)
                if self.marks[beyond] != TARGET:
                    size = self.adopt(beyond, size)
                    self.toggle(cell, side)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def adopt(self, cell: i32, size: i32) -> i32:
        """Mark a cell's whole corridor TARGET, add it to `work`, and return that list's size."""
        head: i32 = size
        self.marks[cell] = TARGET
        self.work[size] = cell
        size += 1
        while head < size:
            self.spend(1)
            cell = self.work[head]
            head += 1
            sides: i32 = self.cells[cell] & ~self.sides_marked(cell, TARGET)
            while sides:
                self.work[size] = self.lattice.neighbour(cell, nth_side(sides, 0))
                self.marks[self.work[size]] = TARGET
                sides &= sides - 1
                size += 1
        return size
