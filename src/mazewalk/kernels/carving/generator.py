"""A whole generated maze: its passages, then its end points."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.carver import Carver
    from mazewalk.kernels.carving.weaving import Weaver
    from mazewalk.kernels.carving.winding import Winder
    from mazewalk.kernels.core.constants import PLACE_FARTHEST, PLACE_RANDOM, SOLID
    from mazewalk.kernels.core.prelude import Done, Flag, i32, u64
    from mazewalk.kernels.searching.search import Search


@cython.final
@cython.cclass
class MazeGenerator:
    """Runs a carver and any weaver, and places the end points. `search` reads their cells."""

    carver: Carver
    weaver: Weaver
    weaves: Flag
    winder: Winder  # The carver again, if it designs the route.
    designs_route: Flag
    search: Search
    placement: i32
    start: i32
    goal: i32

    def __init__(self, carver: Carver, placement: i32, start: i32, goal: i32) -> None:
        self.carver = carver
        self.search = Search(carver.lattice, carver.cells, bytes(range(6)))
        self.placement = placement
        self.start = start
        self.goal = goal
        self.weaves = False
        self.designs_route = False
        if isinstance(carver, Winder):
            self.winder = carver
            self.designs_route = True

    def set_weaver(self, weaver: Weaver) -> None:
        self.weaver = weaver
        self.weaves = True
        self.search = Search(weaver.lattice, self.carver.cells, bytes(range(6)))

    def crossings(self) -> bytes:
        """Return the latest maze's crossings as a `Grid` takes them."""
        crossings = bytes(self.weaver.result()) if self.weaves else b""
        return crossings if crossings.strip(b"\0") else b""

    def rooms(self) -> bytes:
        return self.carver.rooms()

    def run(self, seed: u64) -> tuple[memoryview, int, int]:
        """Return the cells, the start and the goal for a seed. The next run reuses the buffer."""
        with cython.nogil:
            self.make(seed)
        return self.carver.result(), self.start, self.goal

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def make(self, seed: u64) -> Done:
        ends_first: Flag = self.designs_route and self.placement == PLACE_RANDOM
        if ends_first:
            self.winder.draw_ends(seed)
            self.start, self.goal = self.winder.start, self.winder.goal
        if self.weaves:
            self.weaver.make(self.carver, seed)
        else:
            self.carver.make(seed)
        if self.placement == PLACE_RANDOM and not ends_first:
            self.start = self.carver.random_cell()
            self.goal = self.start
            if self.has_two_cells():
                while self.goal == self.start:
                    self.goal = self.carver.random_cell()
        elif self.placement == PLACE_FARTHEST:
            # In a tree, the cell farthest from any cell is one end of a longest path.
            self.start = self.farthest_from(self.carver.cell_from(0))
            self.goal = self.farthest_from(self.start)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_two_cells(self) -> Flag:
        cell: i32
        for cell in range(self.carver.cell_from(0) + 1, self.carver.lattice.count):
            if self.carver.cells[cell] != SOLID:
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def farthest_from(self, cell: i32) -> i32:
        self.search.reset(cell)
        self.search.explore()
        return self.search.last_seen
