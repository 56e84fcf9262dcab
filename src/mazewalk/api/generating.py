"""`generate`, which joins the generators to outlines, fonts and the reader of mask files."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from mazewalk.generators.masking import PIECES
from mazewalk.generators.recipe import PLACEMENTS, Recipe
from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Cell, Size
from mazewalk.shapes.table import shape_named
from mazewalk.support.checks import choose, yes_or_no
from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike
from mazewalk.support.seeds import checked_seed

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_PATHS = str, os.PathLike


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
    invert_mask: bool = False,
    pieces: str | None = None,
    keep_proportions: bool = False,
    outline: str | None = None,
    text: str | None = None,
    font: PathLike | None = None,
    reveal: "ArrayLike | os.PathLike[str] | None" = None,
    endpoints: str = "corners",
    start: Cell | None = None,
    goals: Iterable[Cell] | None = None,
    **options: float,
) -> Maze:
    """Make a random maze. The same seed and options always give the same one.

    `size` is n or (rows, cols); for the `polar` shape, the number of rings; or None, to take it
    from the mask. `braid` is the share of dead ends to remove. `floors` stacks so many mazes and
    joins them by stairs; a cell is then (floor, row, col). `weave` is the chance that a straight
    corridor gets a tunnel beneath it. `endpoints` is `"corners"` (the first and last cell, unless
    `start` or `goals` are given), `"rim"` (far apart on it), `"random"` or `"farthest"`.
    `options` belong to the algorithm, such as `level`; `mazewalk algorithms` lists them.

    The maze can fill a built-in `outline` such as `"heart"`, a `text` in some `font` (n is then
    its rows), or a `mask`: an array that is true where there are cells, or the path of a text file
    or picture. `invert_mask` keeps the other cells, `keep_proportions` fits the mask without
    stretching it, and `pieces` is `"join"` or `"largest"` for a mask that falls apart. `reveal` is
    a picture for the route to draw: an array that is true on it, a file, or an outline's name.

    >>> generate((4, 6), "kruskal", seed=1)
    <Maze: 4x6 cells, from (0, 0) to (3, 5), seed 1>
    """
    seed = checked_seed(seed)
    recipe = make_recipe(
        size,
        algorithm,
        shape=shape,
        mask=mask,
        braid=braid,
        wrap=wrap,
        floors=floors,
        weave=weave,
        invert_mask=invert_mask,
        pieces=pieces,
        keep_proportions=keep_proportions,
        outline=outline,
        text=text,
        font=font,
        reveal=reveal,
        endpoints=endpoints,
        start=start,
        goals=goals,
        **options,
    )
    return recipe.make(seed)


def make_recipe(
    size: Size | None,
    algorithm: str = "backtracker",
    *,
    shape: str = "square",
    mask: Any = None,
    invert_mask: Any = False,
    pieces: Any = None,
    keep_proportions: Any = False,
    outline: Any = None,
    text: Any = None,
    font: Any = None,
    reveal: Any = None,
    **options: Any,
) -> Recipe:
    """Check the arguments of `generate`, all but the seed, and lay its figures over the grid."""
    unused = outline is text is font is reveal is pieces is None
    if unused and invert_mask is keep_proportions is False and not isinstance(mask, _PATHS):
        # The usual case, with nothing to read or to fit.
        return Recipe.checked(size, algorithm, shape=shape, mask=mask, **options)
    from mazewalk.api import figures

    _check_figures(mask, outline, text, font, invert_mask, pieces, keep_proportions)
    if outline is not None:
        mask, pieces = figures.outline_mask(outline, size, shape), "largest"
    elif text is not None:
        mask, pieces = figures.text_mask(text, font, size, shape), "join"
    elif mask is not None:
        mask = figures.user_mask(mask, size, shape, bool(invert_mask), bool(keep_proportions))
    if mask is not None and (size is None or outline is not None or text is not None):
        size = shape_named(shape).size_of(*mask.shape)
    if reveal is not None:
        reveal = figures.hidden_picture(reveal, size, shape)
        size = shape_named(shape).size_of(*reveal.shape)
    # A figure's first and last cell may be side by side. Released seeds keep them on a plain mask.
    endpoints = choose(options.get("endpoints", "corners"), PLACEMENTS, "endpoints")
    if endpoints == "corners" and (pieces or keep_proportions):
        options["endpoints"] = "rim"
    laid = {"mask": mask, "pieces": pieces, "reveal": reveal}
    return Recipe.checked(size, algorithm, shape=shape, **laid, **options)


def _check_figures(
    mask: Any, outline: Any, text: Any, font: Any, invert: Any, pieces: Any, keep_proportions: Any
) -> None:
    figures = {"a mask": mask, "an outline": outline, "text": text}
    given = [name for name, figure in figures.items() if figure is not None]
    if len(given) > 1:
        raise MazeError(f"give {given[0]} or {given[1]}, not both: each says where the cells are")
    if font is not None and text is None:
        raise MazeError("a font needs text")
    for_masks = {
        "--invert-mask": yes_or_no(invert, "invert_mask"),
        "--pieces": pieces is not None and choose(pieces, PIECES, "choice of pieces"),
        "--keep-proportions": yes_or_no(keep_proportions, "keep_proportions"),
    }
    for flag, used in for_masks.items():
        if used and mask is None:
            raise MazeError(f"{flag} needs --mask")
