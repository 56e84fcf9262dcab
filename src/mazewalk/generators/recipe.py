"""Everything about a generated maze but its seed, checked once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from mazewalk.generators.table import ALGORITHMS, Setup
from mazewalk.kernels.carving.generator import MazeGenerator
from mazewalk.kernels.core.constants import PLACE_FARTHEST, PLACE_GIVEN, PLACE_RANDOM
from mazewalk.kernels.core.counting import count_components
from mazewalk.kernels.core.lattice import apply_mask
from mazewalk.kernels.core.recorder import Recorder
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Kind, Layout, warn_if_slow
from mazewalk.model.maze import Maze, checked_goals
from mazewalk.shapes.shape import Cell
from mazewalk.shapes.table import shape_named
from mazewalk.support.checks import choose, probability
from mazewalk.support.errors import MazeError
from mazewalk.support.seeds import threshold

PLACEMENTS = {"corners": PLACE_GIVEN, "random": PLACE_RANDOM, "farthest": PLACE_FARTHEST}


@dataclass(frozen=True)
class Recipe:
    """Plain, picklable values. `allowed` is the layout without inner walls, after the mask."""

    algorithm: str
    grid: Grid
    allowed: bytes = field(repr=False)
    braid: float
    endpoints: str
    start: Cell
    goals: tuple[Cell, ...]
    options: Mapping[str, float]

    @classmethod
    def checked(
        cls,
        size: Any,
        algorithm: str = "backtracker",
        *,
        shape: str = "square",
        mask: Any = None,
        braid: float = 0,
        wrap: bool = False,
        endpoints: str = "corners",
        start: Cell | None = None,
        goals: Iterable[Cell] | None = None,
        **options: object,
    ) -> "Recipe":
        """Check a user's arguments, as `generate` takes them but with the mask as an array."""
        algorithm = choose(algorithm, ALGORITHMS, "algorithm")
        settings = _checked_options(algorithm, options)
        braid = probability(braid, "braid")
        endpoints = choose(endpoints, PLACEMENTS, "endpoints")
        if endpoints != "corners" and (start is not None or goals is not None):
            raise MazeError(f"give either {endpoints} end points or a start and goals, not both")
        grid, keep = _grid_and_mask(size, shape, wrap, mask)
        _check_fit(algorithm, grid, keep is not None, braid)
        if start is not None:
            start = grid.cell(grid.index(start, "the start"))
        ends = None if goals is None else checked_goals(grid, goals)
        warn_if_slow(grid.count)
        blank = Layout(grid, grid.allowed_sides() if keep is None else _masked(grid, keep), "walls")
        first, last = (0, grid.count - 1) if keep is None else blank.open_span()
        start, ends = start or grid.cell(first), ends or (grid.cell(last),)
        for end in (start, *ends):
            if blank.is_solid(grid.index(end)):
                raise MazeError(f"the end point {end} is left out by the mask")
        return cls(algorithm, grid, blank.cells, braid, endpoints, start, ends, settings)

    @property
    def kind(self) -> Kind:
        return ALGORITHMS[self.algorithm].kind

    def generator(self, recorder: Recorder | None = None) -> MazeGenerator:
        """Build the kernel that makes these mazes. It serves one thread."""
        ends = [self.grid.index(end) for end in (self.start, *self.goals)]
        carver = ALGORITHMS[self.algorithm].build(
            Setup(self.grid, self.allowed, ends, self.options)
        )
        carver.set_braid(threshold(self.braid))
        if recorder:
            carver.set_recorder(recorder)
        return MazeGenerator(carver, PLACEMENTS[self.endpoints], ends[0], ends[1])

    def make(self, seed: int, recorder: Recorder | None = None) -> Maze:
        """Make the maze of a checked seed."""
        cells, start, goal = self.generator(recorder).run(seed)
        layout = Layout(self.grid, bytes(cells), self.kind)
        goals = self.goals if self.endpoints == "corners" else [self.grid.cell(goal)]
        return Maze(layout, self.grid.cell(start), goals, seed)


def _checked_options(algorithm: str, given: Mapping[str, object]) -> dict[str, float]:
    known = ALGORITHMS[algorithm].options
    for name in given:
        if name not in known:
            general = ["seed", "shape", "mask", "braid", "wrap", "endpoints", "start", "goals"]
            takers = [other for other, entry in ALGORITHMS.items() if name in entry.options]
            hint = f"; {name} belongs to {', '.join(takers)}" if takers else ""
            valid = ", ".join([*known, *general])
            raise MazeError(f"{algorithm} has no option {name!r}; it takes {valid}{hint}")
    return {
        name: option.check(given.get(name, option.default), name) for name, option in known.items()
    }


def _grid_and_mask(size: Any, shape: str, wrap: bool, mask: Any) -> tuple[Grid, memoryview | None]:
    if mask is None:
        if size is None:
            raise MazeError("give a size, or a mask that sets it")
        return Grid.of_size(size, shape, wrap), None
    from mazewalk.model.arrays import flag_bytes

    rows, cols, keep = flag_bytes(mask, "the mask")
    if size is None:
        size = shape_named(shape).size_of(rows, cols)
    grid = Grid.of_size(size, shape, wrap)
    if (rows, cols) != (grid.rows, grid.cols):
        raise MazeError(f"the mask is {rows}x{cols}, but the maze is {grid.rows}x{grid.cols}")
    return grid, keep


def _check_fit(algorithm: str, grid: Grid, masked: bool, braid: float) -> None:
    entry = ALGORITHMS[algorithm]
    if not entry.any_grid and (masked or not grid.plain):
        given = "a mask" if masked else "wrap-around" if grid.wrap else f"the {grid.shape} shape"
        others = ", ".join(name for name, other in ALGORITHMS.items() if other.any_grid)
        needs = "needs whole rows of squares"
        raise MazeError(f"{algorithm} {needs}, so it cannot take {given}; these can: {others}")
    if braid and not entry.braids:
        others = ", ".join(name for name, other in ALGORITHMS.items() if other.braids)
        raise MazeError(f"{algorithm} cannot be braided; these can: {others}")


def _masked(grid: Grid, keep: memoryview) -> bytes:
    allowed = bytearray(grid.allowed_sides())
    apply_mask(grid.lattice, keep, allowed)
    pieces = count_components(grid.lattice, allowed)
    if pieces == 0:
        raise MazeError("the mask leaves no cell")
    if pieces > 1:
        advice = "join them, or remove all but one (cells that touch only at a corner are apart)"
        raise MazeError(f"the mask falls into {pieces} separate pieces; {advice}")
    return bytes(allowed)
