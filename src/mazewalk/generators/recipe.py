"""Everything about a generated maze but its seed, checked once."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from mazewalk.generators.combinations import (
    check_fit,
    check_reveal,
    check_room_to_dig,
    check_size,
    check_weave,
    checked_options,
)
from mazewalk.generators.masking import masked_sides, with_few_stairs
from mazewalk.generators.table import ALGORITHMS, Setup
from mazewalk.kernels.carving.carver import Carver
from mazewalk.kernels.carving.generator import MazeGenerator
from mazewalk.kernels.carving.reveal import Reveal
from mazewalk.kernels.carving.weaving import Weaver
from mazewalk.kernels.carving.winding import Winder
from mazewalk.kernels.carving.woven_puzzle import PuzzleWeaver
from mazewalk.kernels.core.buffers import zeros
from mazewalk.kernels.core.constants import PLACE_FARTHEST, PLACE_GIVEN, PLACE_RANDOM, SOLID
from mazewalk.kernels.core.recorder import Recorder
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Kind, Layout, warn_if_slow
from mazewalk.model.maze import Maze, checked_goals, unchecked_maze
from mazewalk.shapes.shape import Cell
from mazewalk.shapes.table import shape_named
from mazewalk.support.blocks import copied
from mazewalk.support.checks import choose, probability, whole_number
from mazewalk.support.cores import usable_cores
from mazewalk.support.errors import MazeError
from mazewalk.support.seeds import threshold

# A recipe turns "rim" into a start and a goal, as it is the same for every seed.
PLACEMENTS = {
    "corners": PLACE_GIVEN,
    "random": PLACE_RANDOM,
    "farthest": PLACE_FARTHEST,
    "rim": PLACE_GIVEN,
}
_LEAST_CELLS_TO_SHARE = 1 << 18
_OPEN_AS_ONE = bytes(byte != SOLID for byte in range(256))


class Recipe(NamedTuple):
    """Plain, picklable values. `allowed` is the layout without inner walls, after the mask.

    `picture` has 1 for each cell that the route is to cover, or is empty.
    """

    algorithm: str
    grid: Grid
    allowed: bytes
    braid: float
    endpoints: str
    start: Cell
    goals: tuple[Cell, ...]
    options: Mapping[str, float]
    weave: float = 0
    picture: bytes = b""

    @classmethod
    def checked(
        cls,
        size: Any,
        algorithm: str = "backtracker",
        *,
        shape: str = "square",
        mask: Any = None,
        pieces: str | None = None,
        reveal: Any = None,
        braid: float = 0,
        wrap: bool = False,
        floors: int = 1,
        weave: float = 0,
        endpoints: str = "corners",
        start: Cell | None = None,
        goals: Iterable[Cell] | None = None,
        **options: object,
    ) -> "Recipe":
        """Check the arguments of `generate`, with `mask` and `reveal` as arrays of the cells."""
        algorithm = choose(algorithm, ALGORITHMS, "algorithm")
        settings = checked_options(algorithm, options)
        braid, weave = probability(braid, "braid"), probability(weave, "weave")
        endpoints = choose(endpoints, PLACEMENTS, "endpoints")
        fixed_ends = PLACEMENTS[endpoints] == PLACE_GIVEN
        if not fixed_ends and (start is not None or goals is not None):
            raise MazeError(f"give either {endpoints} end points or a start and goals, not both")
        grid, keep = _grid_and_mask(size, shape, wrap, whole_number(floors, "floors", 1), mask)
        check_fit(algorithm, grid, keep is not None, braid)
        check_room_to_dig(algorithm, grid, settings)
        if weave:
            check_weave(algorithm, grid)
        if reveal is not None:
            check_reveal(algorithm, grid, braid, weave, endpoints)
        if pieces or endpoints == "rim":
            check_size(grid, "a figure" if pieces else "end points on the rim")
        if start is not None:
            start = grid.cell(grid.index(start, "the start"))
        ends = None if goals is None else checked_goals(grid, goals)

        warn_if_slow(grid.count)
        allowed = grid.allowed_sides() if keep is None else masked_sides(grid, keep, pieces)
        blank = Layout(grid, allowed, "walls")
        picture = b"" if reveal is None else _picture_on(blank, reveal)
        closed = bool(settings.get("closed"))
        start, ends = _end_points(blank, endpoints == "rim", closed, picture, start, ends)
        if grid.floors > 1 and not ALGORITHMS[algorithm].any_stairs:
            allowed = with_few_stairs(grid, allowed)
        endpoints = "corners" if fixed_ends else endpoints
        return cls(
            algorithm, grid, allowed, braid, endpoints, start, ends, settings, weave, picture
        )

    def arguments(self) -> dict[str, Any]:
        """Return JSON values from which `of_arguments` makes this recipe, with no file or font.

        Manifests are compared as they are, so what release 1.0 lacked appears only if it is used.
        """
        grid, fixed_ends = self.grid, self.endpoints == "corners"
        known = ALGORITHMS[self.algorithm].options
        masked = self.allowed.count(SOLID) > grid.allowed_sides().count(SOLID)
        extras = {
            "floors": grid.floors if grid.floors > 1 else None,
            "weave": self.weave,
            "reveal": self.picture and _digit_rows(grid, self.picture),
        }
        return {
            "size": list(grid.size) if isinstance(grid.size, tuple) else grid.size,
            "algorithm": self.algorithm,
            **{
                name: value
                for name, value in self.options.items()
                if known[name].always_stored or value != known[name].default
            },
            "shape": grid.shape,
            "wrap": grid.wrap,
            **{name: value for name, value in extras.items() if value},
            "mask": _digit_rows(grid, self.allowed.translate(_OPEN_AS_ONE)) if masked else None,
            "braid": self.braid,
            "endpoints": self.endpoints,
            "start": list(self.start) if fixed_ends else None,
            "goals": [list(goal) for goal in self.goals] if fixed_ends else None,
        }

    @classmethod
    def of_arguments(cls, arguments: Mapping[str, Any]) -> "Recipe":
        """Undo `arguments`. It opens no file, whatever they say."""
        arrays = {
            name: [[digit == "1" for digit in row] for row in arguments[name]]
            for name in ("mask", "reveal")
            if arguments.get(name) is not None
        }
        return cls.checked(**{**arguments, **arrays})

    @property
    def kind(self) -> Kind:
        return ALGORITHMS[self.algorithm].kind

    def generator(self, recorder: Recorder | None = None, threads: int = 1) -> MazeGenerator:
        """Build the kernel that makes these mazes. It serves one caller, and uses `threads`."""
        ends = list(map(self.grid.number, (self.start, *self.goals)))
        carver = self._carver(ends)
        carver.set_threads(threads)
        if recorder:
            carver.set_recorder(recorder)
        generator = MazeGenerator(carver, PLACEMENTS[self.endpoints], ends[0], ends[1])
        if self.weave:
            generator.set_weaver(self._weaver(carver))
        else:
            carver.set_braid(threshold(self.braid))
        return generator

    def _carver(self, ends: list[int]) -> Carver:
        setup = Setup(self.grid, self.allowed, ends, self.options)
        carver = ALGORITHMS[self.algorithm].build(setup)
        if self.picture:
            return Reveal(self.grid.lattice, self.allowed, ends[0], ends[1], self.picture, carver)
        return carver

    def _weaver(self, carver: Carver) -> Weaver:
        from mazewalk.shapes.weave import Weave

        patterns = zeros(self.grid.count, "H")
        lattice = Weave(self.grid.rows, self.grid.cols, b"").lattice_over(patterns)
        shares = threshold(self.weave), threshold(self.braid)
        if isinstance(carver, Winder):
            return PuzzleWeaver(carver, lattice, patterns, *shares)
        return Weaver(lattice, patterns, *shares)

    def make(
        self, seed: int, recorder: Recorder | None = None, *, threads: int | None = None
    ) -> Maze:
        """Make the maze of a checked seed. Without `threads`, a large one may use every core."""
        if threads is None:
            threads = usable_cores() if self.grid.count >= _LEAST_CELLS_TO_SHARE else 1
        generator = self.generator(recorder, threads)
        cells, start, goal = generator.run(seed)
        grid = self.grid.with_crossings(generator.crossings()) if self.weave else self.grid
        rooms = generator.rooms()
        del generator  # Its scratch space is freed before the cells are copied.
        layout = Layout(grid, copied(cells), self.kind)
        goals = self.goals if self.endpoints == "corners" else (self.grid.cell(goal),)
        return unchecked_maze(layout, self.grid.cell(start), goals, seed, rooms)


def _grid_and_mask(
    size: Any, shape: str, wrap: bool, floors: int, mask: Any
) -> tuple[Grid, memoryview | None]:
    if mask is None:
        if size is None:
            raise MazeError("give a size, or a mask that sets it")
        return Grid.of_size(size, shape, wrap, floors), None
    from mazewalk.model.arrays import flag_bytes

    rows, cols, keep = flag_bytes(mask, "the mask")
    if size is None:
        size = shape_named(shape).size_of(rows, cols)
    grid = Grid.of_size(size, shape, wrap, floors)
    if (rows, cols) != (grid.rows, grid.cols):
        raise MazeError(f"the mask is {rows}x{cols}, but the maze is {grid.rows}x{grid.cols}")
    return grid, keep


def _picture_on(blank: Layout, reveal: Any) -> bytes:
    """Return 1 for each open cell that the picture covers, else 0."""
    import numpy as np

    cells = np.frombuffer(blank.cells, np.uint8)
    if np.shape(reveal) != blank.grid.dimensions:
        raise MazeError(f"the picture to reveal does not fit the {blank.grid.tiling.grid_text}")
    picture = (np.ravel(reveal) != 0) & (cells != SOLID)
    if not picture.any():
        raise MazeError("the picture to reveal covers no cell: it is blank, or too thin to show")
    return bytes(picture.tobytes())


def _end_points(
    blank: Layout,
    on_rim: bool,
    closed: bool,
    picture: bytes,
    start: Cell | None,
    goals: tuple[Cell, ...] | None,
) -> tuple[Cell, tuple[Cell, ...]]:
    """Check the end points that are given, and choose the others."""
    grid = blank.grid
    given = ((start,) if start else ()) + (goals or ())
    for end in given:
        if blank.is_solid(grid.number(end)):
            raise MazeError(f"the end point {end} is left out by the mask")
        if closed and not (0 < end[0] < grid.rows - 1 and 0 < end[1] < grid.cols - 1):
            raise MazeError(f"the end point {end} is on the rim, which is to be closed")
    if closed and on_rim:
        raise MazeError("the end points cannot go on a rim that is closed")
    if closed:
        first, last = grid.number((1, 1)), grid.number((grid.rows - 2, grid.cols - 2))
    elif not (start and goals) and (on_rim or (picture and not grid.wrap)):
        from mazewalk.generators.rim import ends_on_rim

        first, last = ends_on_rim(blank, picture, grid.number(given[0]) if given else None)
        if goals:
            first = last
    else:
        first, last = blank.open_span()
    start, goals = start or grid.cell(first), goals or (grid.cell(last),)
    if picture and (len(goals) > 1 or start in goals):
        raise MazeError("reveal needs one goal, apart from the start, for the route to lead to")
    return start, goals


def _digit_rows(grid: Grid, flags: bytes) -> list[str]:
    """Write the first floor's bytes of 0 and 1 as rows of digits."""
    digits = flags[: grid.rows * grid.cols].translate(b"01".ljust(256)).decode()
    return [digits[first : first + grid.cols] for first in range(0, len(digits), grid.cols)]
