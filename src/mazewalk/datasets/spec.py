"""Everything that decides what a data set holds, checked once."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from mazewalk.datasets.splits import split_counts
from mazewalk.generators.recipe import Recipe
from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.conversion import check_tiles_can_hold
from mazewalk.model.grid import Grid
from mazewalk.support.checks import choose, truth, whole_number
from mazewalk.support.errors import MazeError
from mazewalk.support.listing import is_several
from mazewalk.support.seeds import checked_seed

OPTIONAL_COLUMNS = ("tiles", "route_mask", "route_tiles", "text", "moves", "id", "image", "tokens")
DEFAULT_CELL_SIZE = 16
_FILTERS = ("min_steps", "max_steps", "unsolvable", "distinct")
MAX_COUNT = 2_000_000_000  # Dealing multiplies two counts in 64 bits.
MAX_TEXT = 2**29 - 1  # The characters in NumPy's longest string.
_CELLS_IN_A_SHARD = 4_000_000
_CELLS_IN_A_SHARD_WITH_TEXT = 1_000_000  # Text takes 32 bytes a cell.
_MAZES_IN_A_SHARD = 10_000
_MAZES_IN_A_SHARD_WITH_IMAGES = 1_000  # A picture takes milliseconds.


@dataclass(frozen=True)
class DatasetSpec:
    """`cell_size` is None without images, and `excluded` is an `Exclusion`'s summary or None."""

    recipe: Recipe
    seed: int
    splits: Mapping[str, int]
    min_steps: int
    max_steps: int | None
    unsolvable: bool
    distinct: bool
    columns: tuple[str, ...]
    cell_size: int | None
    excluded: Mapping[str, Any] | None = None

    @classmethod
    def checked(
        cls,
        recipe: Recipe,
        count: Any,
        *,
        seed: Any,
        split: Any,
        min_steps: Any,
        max_steps: Any,
        unsolvable: Any,
        distinct: Any,
        columns: Any,
        cell_size: Any,
    ) -> "DatasetSpec":
        """Check a user's arguments, as `dataset` takes them."""
        count = whole_number(count, "count", least=1)
        if count > MAX_COUNT:
            raise MazeError(f"count must be at most {MAX_COUNT:,}")
        min_steps = whole_number(min_steps, "min_steps", least=0)
        if max_steps is not None:
            max_steps = whole_number(max_steps, "max_steps", least=min_steps)
        unsolvable, distinct = truth(unsolvable, "unsolvable"), truth(distinct, "distinct")
        if not unsolvable:
            _check_reachable(recipe, min_steps, max_steps)
        filters = min_steps, max_steps, unsolvable, distinct
        splits = split_counts(split, count)
        columns = _checked_columns(recipe, columns)
        if "image" in columns:
            cell_size = DEFAULT_CELL_SIZE if cell_size is None else cell_size
            cell_size = whole_number(cell_size, "cell_size", least=1)
        elif cell_size is not None:
            raise MazeError("cell_size is for the image column; add that to the columns")
        return cls(recipe, checked_seed(seed), splits, *filters, columns, cell_size)

    @property
    def count(self) -> int:
        return sum(self.splits.values())

    @property
    def usual_size(self) -> int:
        """The mazes in a batch or shard, unless the user says otherwise."""
        cells = _CELLS_IN_A_SHARD_WITH_TEXT if "text" in self.columns else _CELLS_IN_A_SHARD
        most = _MAZES_IN_A_SHARD_WITH_IMAGES if "image" in self.columns else _MAZES_IN_A_SHARD
        return max(1, min(most, cells // self.recipe.grid.count))

    @property
    def most_steps(self) -> int:
        """No route is longer than this."""
        steps = self.recipe.grid.count - self.recipe.allowed.count(SOLID) - 1
        return steps if self.max_steps is None else min(steps, self.max_steps)

    def bare(self) -> "DatasetSpec":
        """Return the same mazes without the columns that are not needed to rebuild them."""
        return replace(self, columns=_checked_columns(self.recipe, ()), cell_size=None)

    def options(self) -> dict[str, Any]:
        """Return the arguments of `dataset`, but for count, seed and split, as JSON holds them."""
        where_used = {"cell_size": self.cell_size, "excluded": self.excluded}
        return {
            **self.recipe.arguments(),
            "min_steps": self.min_steps,
            "max_steps": self.max_steps,
            "unsolvable": self.unsolvable,
            "distinct": self.distinct,
            "columns": list(self.columns),
            **{name: value for name, value in where_used.items() if value is not None},
        }

    @classmethod
    def of_options(
        cls, options: Mapping[str, Any], count: Any, seed: Any, split: Any
    ) -> "DatasetSpec":
        """Undo `options`."""
        rest = {**options}
        own = {name: rest.pop(name) for name in (*_FILTERS, "columns")}
        own["cell_size"], excluded = rest.pop("cell_size", None), rest.pop("excluded", None)
        seed = whole_number(seed, "seed")
        spec = cls.checked(Recipe.of_arguments(rest), count, seed=seed, split=split, **own)
        if excluded is not None:
            layouts = whole_number(excluded["layouts"], "the excluded layouts", least=1)
            excluded = {"layouts": layouts, "sha256": str(excluded["sha256"])}
        return replace(spec, excluded=excluded)


def _check_reachable(recipe: Recipe, min_steps: int, max_steps: int | None) -> None:
    """Refuse filters that no maze of this size could pass."""
    cells = recipe.grid.count - recipe.allowed.count(SOLID)
    if min_steps >= cells:
        raise MazeError(f"no route through {cells} cells has {min_steps} steps or more")
    single_steps = recipe.grid.plain and not recipe.weave
    if max_steps is not None and recipe.endpoints == "corners" and single_steps:
        row, col = recipe.start
        least = min(abs(row - goal[0]) + abs(col - goal[1]) for goal in recipe.goals)
        if max_steps < least:
            apart = f"these end points are {least} steps apart"
            raise MazeError(f"no route has {max_steps} steps or fewer: {apart}")


def _checked_columns(recipe: Recipe, columns: Any) -> tuple[str, ...]:
    if not is_several(columns):
        columns = [columns]
    wanted = {choose(name, OPTIONAL_COLUMNS, "column") for name in columns}
    if recipe.kind == "tiles":
        wanted.add("tiles")  # Passages cannot tell a wall from an open tile between four walls.
    elif wanted & {"tiles", "route_tiles"}:
        check_tiles_can_hold(recipe.grid)
        if recipe.weave:
            raise MazeError("tiles cannot hold a woven maze")
        if recipe.algorithm == "directed":
            raise MazeError("tiles cannot hold the one-way passages of directed mazes")
    if "text" in wanted and recipe.kind == "walls" and recipe.grid.plain:
        _check_text_fits(recipe.grid)
    return tuple(name for name in OPTIONAL_COLUMNS if name in wanted)


def _check_text_fits(grid: Grid) -> None:
    if (2 * grid.rows + 1) * (4 * grid.cols + 2) > MAX_TEXT:
        limit = f"the limit of {MAX_TEXT:,} characters"
        raise MazeError(f"as line art, {grid.rows}x{grid.cols} cells are more than {limit}")
