"""Turning outlines, words and pictures into arrays with one value for each cell of a floor."""

import os
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from mazewalk.generators.combinations import check_size
from mazewalk.generators.figures import Figure, fitted, pixel_size, trimmed, widened, without_spikes
from mazewalk.generators.outlines import OUTLINES, outline_figure
from mazewalk.model.arrays import flag_bytes
from mazewalk.model.grid import Grid
from mazewalk.shapes.table import shape_named
from mazewalk.support.errors import MazeError

_LEAST_EM = 7  # Cells. Smaller letters cannot be read.
_LEAST_STROKE = 2.5  # Cells. A thinner stroke has no room for a choice.
_FEWEST_CELLS = 3  # Of an outline.
_MARGIN = 12  # A hidden outline has a twelfth of its height free all round.


def outline_mask(name: object, size: Any, shape: str) -> Figure:
    """Fit a built-in outline. One number as the size gives narrow cells more columns."""
    figure, grid = trimmed(outline_figure(name)), _grid_for(size, shape, "an outline")
    if np.ndim(size) == 0:
        grid = max(grid, widened(grid, Fraction(1)), key=lambda choice: choice.cols)
        check_size(grid, "an outline")
    covered = without_spikes(fitted(figure, grid), grid)
    if covered.sum() < _FEWEST_CELLS:
        raise MazeError(f"the {grid.tiling.grid_text} is too small for a {name}")
    return covered


def text_mask(text: object, font: Any, size: Any, shape: str) -> Figure:
    """Fit words. One number as the size gives the rows, and the columns follow from the text."""
    from mazewalk.drawing.lettering import EM, Lettering

    grid, lettering = _grid_for(size, shape, "text"), Lettering(text, font)

    def grid_and_cells_a_pixel(figure: Figure) -> tuple[Grid, float]:
        height, width = figure.shape
        chosen = widened(grid, Fraction(width, height)) if np.ndim(size) == 0 else grid
        check_size(chosen, "text")
        return chosen, float(pixel_size(figure, chosen.tiling))

    first_try, scale = grid_and_cells_a_pixel(lettering.figure())
    if scale * EM < _LEAST_EM:
        more = f"{_LEAST_EM / scale / EM + 0.05:.1f} times as large"
        raise MazeError(
            f"the {first_try.tiling.grid_text} is too small for letters that can be read;"
            f" use one at least {more}, or less text in a line"
        )
    figure = lettering.figure(_LEAST_STROKE / scale)
    chosen = grid_and_cells_a_pixel(figure)[0]
    return without_spikes(fitted(figure, chosen), chosen)


def user_mask(mask: Any, size: Any, shape: str, invert: bool, keep_proportions: bool) -> Figure:
    """Read a mask if it is a file. To keep its proportions, trim its margins and fit it."""
    if isinstance(mask, str | os.PathLike):
        from mazewalk.formats.masks import read_mask

        keep = read_mask(mask, size, shape, invert=invert, scale=not keep_proportions)
    else:
        keep = _figure_of(mask, "the mask") ^ invert
    if not keep_proportions:
        return keep
    return fitted(trimmed(keep), _grid_for(size, shape, "a mask that keeps its proportions"))


def hidden_picture(picture: Any, size: Any, shape: str) -> Figure:
    """Fit the picture of `reveal`, unless it has the grid's own rows and columns."""
    if isinstance(picture, str) and picture in OUTLINES:
        figure = trimmed(outline_figure(picture))
        return fitted(np.pad(figure, len(figure) // _MARGIN), _grid_for(size, shape, "reveal"))
    if isinstance(picture, str | os.PathLike):
        from mazewalk.formats.masks import read_figure

        if not Path(picture).suffix and not Path(picture).exists():
            raise MazeError(f"{picture} is no file, nor one of the outlines {', '.join(OUTLINES)}")
        figure = read_figure(picture)
    else:
        figure = _figure_of(picture, "the picture to reveal")
    if size is None:
        size = shape_named(shape).size_of(*figure.shape)
    grid = _grid_for(size, shape, "reveal")
    return figure if figure.shape == (grid.rows, grid.cols) else fitted(figure, grid)


def _grid_for(size: Any, shape: str, what: str) -> Grid:
    if size is None:
        raise MazeError(f"give a size, to which {what} is fitted")
    grid = Grid.of_size(size, shape)
    check_size(grid, what)
    return grid


def _figure_of(values: Any, what: str) -> Figure:
    rows, cols, flags = flag_bytes(values, what)
    figure: Figure = np.frombuffer(flags, np.uint8).reshape(rows, cols) != 0
    return figure
