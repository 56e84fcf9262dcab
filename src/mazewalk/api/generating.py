"""`generate`, which joins the generators to the reader of mask files."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from mazewalk.generators.recipe import Recipe
from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Cell, Size
from mazewalk.support.seeds import checked_seed

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def generate(
    size: Size | None,
    algorithm: str = "backtracker",
    *,
    seed: int | None = None,
    shape: str = "square",
    mask: "ArrayLike | os.PathLike[str] | None" = None,
    braid: float = 0,
    wrap: bool = False,
    floors: int = 1,
    weave: float = 0,
    endpoints: str = "corners",
    start: Cell | None = None,
    goals: Iterable[Cell] | None = None,
    **options: float,
) -> Maze:
    """Make a random maze. The same seed and options always give the same one.

    `size` is n or (rows, cols); for the `polar` shape, the number of rings; or None, to take it
    from the mask. `mask` is an array that is true where there are cells, or the path of a text
    file or picture. `braid` is the share of dead ends to remove. `endpoints` is `"corners"` (the
    first and last cell, unless `start` or `goals` are given), `"random"` or `"farthest"`.
    `floors` stacks so many mazes and joins them by stairs; a cell is then (floor, row, col).
    `weave` is the chance that a straight corridor gets a tunnel beneath it.
    `options` belong to the algorithm, such as `p`; `mazewalk algorithms` lists them.

    >>> generate((4, 6), "kruskal", seed=1)
    <Maze: 4x6 cells, from (0, 0) to (3, 5), seed 1>
    """
    seed = checked_seed(seed)
    ends: dict[str, Any] = {"endpoints": endpoints, "start": start, "goals": goals}
    layers: dict[str, Any] = {"wrap": wrap, "floors": floors, "weave": weave}
    recipe = make_recipe(
        size, algorithm, shape=shape, mask=mask, braid=braid, **layers, **ends, **options
    )
    return recipe.make(seed)


def make_recipe(size: Size | None, algorithm: str = "backtracker", **options: Any) -> Recipe:
    """Check the arguments of `generate`, all but the seed, and read the mask if it is a file."""
    if isinstance(options.get("mask"), str | os.PathLike):
        from mazewalk.formats.masks import read_mask

        options["mask"] = read_mask(options["mask"], size, options.get("shape", "square"))
    return Recipe.checked(size, algorithm, **options)
