"""Every generator: what it makes, what it accepts, and the kernel behind it."""

from array import array
from collections.abc import Callable, Mapping
from typing import NamedTuple

from mazewalk.kernels.carving.carver import Carver
from mazewalk.kernels.carving.digging import AlgorithmA, AlgorithmB, Sites, WideCorridors
from mazewalk.kernels.carving.growing import Backtracker, GrowingTree, HuntAndKill, Prim
from mazewalk.kernels.carving.kruskal import Kruskal
from mazewalk.kernels.carving.levels import Cave, Dungeon
from mazewalk.kernels.carving.percolation import Percolation
from mazewalk.kernels.carving.puzzle import Puzzle
from mazewalk.kernels.carving.rowwise import BinaryTree, Division, Eller, Sidewinder
from mazewalk.kernels.carving.square_kruskal import SquareKruskal, suits_bands
from mazewalk.kernels.carving.uniform import AldousBroder, Wilson
from mazewalk.kernels.core.lattice import Lattice
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Kind
from mazewalk.support.checks import probability, whole_number, yes_or_no
from mazewalk.support.errors import MazeError
from mazewalk.support.seeds import threshold


class Setup(NamedTuple):
    """What a carver is built for. `ends` numbers the end points that must be reachable."""

    grid: Grid
    allowed: bytes
    ends: list[int]
    options: Mapping[str, float]

    def chance(self, option: str) -> int:
        return threshold(self.options[option])

    def number(self, option: str) -> int:
        return int(self.options[option])


class Option(NamedTuple):
    default: float
    meaning: str
    check: Callable[[object, str], float] = probability
    # If not, manifests leave out its default, and so equal those from before it existed.
    always_stored: bool = True


class Algorithm(NamedTuple):
    summary: str
    build: Callable[[Setup], Carver]
    options: Mapping[str, Option] = {}
    kind: Kind = "walls"
    perfect: bool = True  # Exactly one route joins any two cells.
    any_grid: bool = True  # It takes every shape, masks and wrap-around.
    braids: bool = True
    starts_open: bool = False
    any_stairs: bool = False  # It promises the odds of each maze, so any cell may get stairs.
    designs_route: bool = False  # It needs its end points before it carves.


def _plain(carver: Callable[[Lattice, bytes], Carver]) -> Callable[[Setup], Carver]:
    return lambda setup: carver(setup.grid.lattice, setup.allowed)


def _growing_tree(setup: Setup) -> Carver:
    return GrowingTree(setup.grid.lattice, setup.allowed, setup.chance("newest"))


def _puzzle(setup: Setup) -> Carver:
    start, goal = setup.ends[:2]
    return Puzzle(setup.grid.lattice, setup.allowed, start, goal, setup.number("level"))


def _percolation(one_way: bool) -> Callable[[Setup], Carver]:
    return lambda setup: Percolation(setup.grid.lattice, setup.allowed, setup.chance("p"), one_way)


def _sites(setup: Setup) -> Carver:
    return Sites(setup.grid.lattice, setup.allowed, setup.chance("p"))


def _kruskal_on(grid: Grid, allowed: bytes) -> Carver:
    in_bands = grid.tiling.uniform and suits_bands(grid.rows, grid.cols)
    return (SquareKruskal if in_bands else Kruskal)(grid.lattice, allowed)


def _kruskal(setup: Setup) -> Carver:
    return _kruskal_on(setup.grid, setup.allowed)


def _plan(rows: int, cols: int) -> Carver:
    """Build the carver of the smaller, thin-walled maze that a digger of tiles follows."""
    grid = Grid(max(rows, 1), max(cols, 1))
    return _kruskal_on(grid, grid.allowed_sides())


def _algorithm_b(setup: Setup) -> Carver:
    grid, width = setup.grid, setup.number("corridor_width")
    plan = _plan((grid.rows + 1) // (width + 1), (grid.cols + 1) // (width + 1))
    return (AlgorithmB if width == 1 else WideCorridors)(grid.lattice, setup.allowed, plan, width)


def _ends_to_join(setup: Setup) -> memoryview:
    """List the top left corner and the end points, each moved to where a corridor fits round it."""
    rows, cols, rim = setup.grid.rows, setup.grid.cols, setup.number("closed")
    reach = rim + setup.number("corridor_width")
    tiles = array("i", [rim * cols + rim])
    for end in setup.ends:
        tiles.append(min(end // cols, rows - reach) * cols + min(end % cols, cols - reach))
    return memoryview(tiles)


def _cave(setup: Setup) -> Carver:
    ends, width = _ends_to_join(setup), setup.number("corridor_width")
    return Cave(setup.grid.lattice, setup.allowed, setup.chance("p"), ends, width)


def _dungeon(setup: Setup) -> Carver:
    block = setup.number("room") + 1
    # Blocks of a room and its wall cover all but the last row and column; their number rounds up.
    plan = _plan((setup.grid.rows + block - 2) // block, (setup.grid.cols + block - 2) // block)
    ends, width = _ends_to_join(setup), setup.number("corridor_width")
    return Dungeon(setup.grid.lattice, setup.allowed, plan, ends, width)


def _whole(least: int, most: int | None = None) -> Callable[[object, str], int]:
    def check(value: object, what: str) -> int:
        number = whole_number(value, what, least)
        if most is not None and number > most:
            raise MazeError(f"{what} must be from {least} to {most}, not {number}")
        return number

    return check


_CORRIDOR = Option(1, "least width of a corridor, in tiles", _whole(1, 32), always_stored=False)
_CLOSED = Option(False, "keep the whole rim a wall", yes_or_no, always_stored=False)


def _tiles(
    summary: str,
    build: Callable[[Setup], Carver],
    options: Mapping[str, Option],
    *,
    perfect: bool = False,
    braids: bool = False,
) -> Algorithm:
    return Algorithm(summary, build, options, "tiles", perfect, any_grid=False, braids=braids)


ALGORITHMS = {
    "backtracker": Algorithm("long winding corridors, few dead ends", _plain(Backtracker)),
    "kruskal": Algorithm("walls opened in random order", _kruskal),
    "prim": Algorithm("grows from a random frontier cell; many short dead ends", _plain(Prim)),
    "wilson": Algorithm("every perfect maze equally likely", _plain(Wilson), any_stairs=True),
    "aldous-broder": Algorithm(
        "every perfect maze equally likely; slow", _plain(AldousBroder), any_stairs=True
    ),
    "hunt-and-kill": Algorithm("long corridors, restarted from the top", _plain(HuntAndKill)),
    "growing-tree": Algorithm(
        "a mix of winding and radiating growth",
        _growing_tree,
        {"newest": Option(0.5, "share of steps that extend the newest cell")},
    ),
    "puzzle": Algorithm(
        "for people: a winding route and tempting false branches",
        _puzzle,
        {"level": Option(3, "from 1, for a child of four, to 5", _whole(1, 5))},
        designs_route=True,
    ),
    "eller": Algorithm("one row at a time", _plain(Eller), any_grid=False),
    "sidewinder": Algorithm("runs that each open north", _plain(Sidewinder), any_grid=False),
    "binary-tree": Algorithm("each cell opens north or west", _plain(BinaryTree), any_grid=False),
    "division": Algorithm(
        "rooms split by long walls", _plain(Division), any_grid=False, starts_open=True
    ),
    "directed": Algorithm(
        "course 1: random one-way passages; may have no path",
        _percolation(one_way=True),
        {"p": Option(0.5, "chance that a passage is open, for each direction")},
        perfect=False,
        braids=False,
        any_stairs=True,
    ),
    "bond": Algorithm(
        "random two-way passages; may have no path",
        _percolation(one_way=False),
        {"p": Option(0.5, "chance that a wall is open")},
        perfect=False,
        any_stairs=True,
    ),
    "site": _tiles(
        "random tiles, both corners open; may have no path",
        _sites,
        {"p": Option(0.5, "chance that a tile is open")},
    ),
    "tiles-a": _tiles("course 2's Algorithm A; may have no path", _plain(AlgorithmA), {}),
    "tiles-b": _tiles(
        "course 2's Algorithm B",
        _algorithm_b,
        {"corridor_width": _CORRIDOR},
        perfect=True,
        braids=True,
    ),
    "cave": _tiles(
        "caves from a cellular automaton, all connected",
        _cave,
        {
            "p": Option(0.53, "chance that a tile is open before smoothing"),
            "closed": _CLOSED,
            "corridor_width": _CORRIDOR,
        },
    ),
    "dungeon": _tiles(
        "rooms and corridors, all connected",
        _dungeon,
        {
            "room": Option(8, "longest side of a room, in tiles", _whole(2)),
            "closed": _CLOSED,
            "corridor_width": _CORRIDOR,
        },
        braids=True,
    ),
}
