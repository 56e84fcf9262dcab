"""Everything about a generated maze but its seed, checked once."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from mazewalk.generators.table import ALGORITHMS, Setup
from mazewalk.kernels.carving.generator import MazeGenerator
from mazewalk.kernels.carving.stairs import thin_out_stairs
from mazewalk.kernels.carving.weaving import Weaver
from mazewalk.kernels.core.buffers import zeros
from mazewalk.kernels.core.constants import PLACE_FARTHEST, PLACE_GIVEN, PLACE_RANDOM, SOLID
from mazewalk.kernels.core.counting import count_components
from mazewalk.kernels.core.lattice import apply_mask
from mazewalk.kernels.core.recorder import Recorder
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Kind, Layout, warn_if_slow
from mazewalk.model.maze import Maze, checked_goals
from mazewalk.shapes.shape import Cell
from mazewalk.shapes.table import shape_named
from mazewalk.support.checks import choose, probability, whole_number
from mazewalk.support.errors import MazeError
from mazewalk.support.seeds import threshold

PLACEMENTS = {"corners": PLACE_GIVEN, "random": PLACE_RANDOM, "farthest": PLACE_FARTHEST}
# These promise the odds of each maze on the whole grid, so any cell may get stairs.
_DEFINED_BY_ODDS = ("wilson", "aldous-broder", "directed", "bond")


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
    weave: float = 0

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
        floors: int = 1,
        weave: float = 0,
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
        floors, weave = whole_number(floors, "floors", least=1), probability(weave, "weave")
        grid, keep = _grid_and_mask(size, shape, wrap, floors, mask)
        _check_fit(algorithm, grid, keep is not None, braid)
        if weave:
            _check_weave(algorithm, grid)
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
        allowed = blank.cells
        if floors > 1 and algorithm not in _DEFINED_BY_ODDS:
            allowed = _with_few_stairs(grid, allowed)
        return cls(algorithm, grid, allowed, braid, endpoints, start, ends, settings, weave)

    @property
    def kind(self) -> Kind:
        return ALGORITHMS[self.algorithm].kind

    def generator(self, recorder: Recorder | None = None) -> MazeGenerator:
        """Build the kernel that makes these mazes. It serves one thread."""
        ends = [self.grid.index(end) for end in (self.start, *self.goals)]
        carver = ALGORITHMS[self.algorithm].build(
            Setup(self.grid, self.allowed, ends, self.options)
        )
        if recorder:
            carver.set_recorder(recorder)
        generator = MazeGenerator(carver, PLACEMENTS[self.endpoints], ends[0], ends[1])
        if self.weave:
            generator.set_weaver(self._weaver())
        else:
            carver.set_braid(threshold(self.braid))
        return generator

    def _weaver(self) -> Weaver:
        from mazewalk.shapes.weave import Weave

        patterns = zeros(self.grid.count, "H")
        lattice = Weave(self.grid.rows, self.grid.cols, b"").lattice_over(patterns)
        return Weaver(lattice, patterns, threshold(self.weave), threshold(self.braid))

    def make(self, seed: int, recorder: Recorder | None = None) -> Maze:
        """Make the maze of a checked seed."""
        generator = self.generator(recorder)
        cells, start, goal = generator.run(seed)
        grid = replace(self.grid, crossings=generator.crossings()) if self.weave else self.grid
        layout = Layout(grid, bytes(cells), self.kind)
        goals = self.goals if self.endpoints == "corners" else [self.grid.cell(goal)]
        return Maze(layout, self.grid.cell(start), goals, seed)


def _checked_options(algorithm: str, given: Mapping[str, object]) -> dict[str, float]:
    known = ALGORITHMS[algorithm].options
    for name in given:
        if name not in known:
            general = ["seed", "shape", "mask", "braid", "wrap", "floors", "weave"]
            general += ["endpoints", "start", "goals"]
            takers = [other for other, entry in ALGORITHMS.items() if name in entry.options]
            hint = f"; {name} belongs to {', '.join(takers)}" if takers else ""
            valid = ", ".join([*known, *general])
            raise MazeError(f"{algorithm} has no option {name!r}; it takes {valid}{hint}")
    return {
        name: option.check(given.get(name, option.default), name) for name, option in known.items()
    }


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
    return grid, memoryview(bytes(keep) * floors) if floors > 1 else keep


def _check_fit(algorithm: str, grid: Grid, masked: bool, braid: float) -> None:
    entry = ALGORITHMS[algorithm]
    if not entry.any_grid and (masked or not grid.plain):
        extras = {"a mask": masked, "wrap-around": grid.wrap, "floors": grid.floors > 1}
        given = next((name for name, used in extras.items() if used), f"the {grid.shape} shape")
        others = ", ".join(name for name, other in ALGORITHMS.items() if other.any_grid)
        needs = "needs whole rows of squares"
        raise MazeError(f"{algorithm} {needs}, so it cannot take {given}; these can: {others}")
    if braid and not entry.braids:
        others = ", ".join(name for name, other in ALGORITHMS.items() if other.braids)
        raise MazeError(f"{algorithm} cannot be braided; these can: {others}")


def _check_weave(algorithm: str, grid: Grid) -> None:
    grid.check_can_weave()
    able = [name for name, entry in ALGORITHMS.items() if entry.perfect and entry.kind == "walls"]
    if algorithm not in able:
        needs = "a weave begins as a perfect maze of thin walls"
        raise MazeError(f"{algorithm} cannot be woven, as {needs}; these can: {', '.join(able)}")


def _with_few_stairs(grid: Grid, allowed: bytes) -> bytes:
    """Allow about as many stairs as a floor is wide. Otherwise most cells would have some."""
    floor_cells, thinned = grid.rows * grid.cols, bytearray(allowed)
    open_cells = floor_cells - allowed.count(SOLID, 0, floor_cells)
    thin_out_stairs(thinned, floor_cells, math.isqrt(open_cells))
    return bytes(thinned)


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
