"""The columns that picture mazes: tiles, route masks, text and images."""

import io
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mazewalk.datasets.arrays import Arrays, count_of
from mazewalk.datasets.spec import DatasetSpec
from mazewalk.formats.art.writing import line_art
from mazewalk.generators.recipe import Recipe
from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.conversion import tiles_of
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.support.errors import MazeError


def tile_grids(recipe: Recipe, cells: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Return what `to_numpy("tiles")` gives for each of a stack of layouts."""
    return np.asarray(cells == SOLID, np.uint8) if recipe.kind == "tiles" else tiles_of(cells)


def route_masks(recipe: Recipe, arrays: Arrays, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """Mark each route with 1, in a grid that has the shape of the cells or of their tiles."""
    mask = np.zeros((count_of(arrays), *shape), np.uint8)
    owner = np.repeat(np.arange(len(mask)), np.diff(arrays["path_offsets"]))
    if shape == recipe.grid.dimensions:
        mask[owner, *arrays["path_cells"].T] = 1
        return mask
    rows, cols = arrays["path_cells"].T
    mask[owner, 2 * rows + 1, 2 * cols + 1] = 1
    step = np.flatnonzero(owner[:-1] == owner[1:])
    mask[owner[step], rows[step] + rows[step + 1] + 1, cols[step] + cols[step + 1] + 1] = 1
    return mask


def text_pictures(
    recipe: Recipe, cells: NDArray[np.uint8], ends: NDArray[np.intp]
) -> Iterator[str | None]:
    """Draw each maze in characters, or give None where that would lose something.

    A row of `ends` has the numbers of a maze's start and goals.
    """
    grid, count = recipe.grid, len(cells)
    if not grid.plain or recipe.weave or recipe.algorithm == "directed" or SOLID in recipe.allowed:
        yield from [None] * count
        return
    blank = ord("." if recipe.kind == "tiles" else " ")
    symbols = np.frombuffer(bytearray(cells.data).translate(_symbol_table(blank)), np.uint8)
    symbols = symbols.reshape(count, -1)
    every, whole = np.arange(count), np.ones(count, bool)
    for place, end in enumerate(ends.T):
        whole &= symbols[every, end] == blank
        symbols[every, end] = ord("G" if place else "S")
    # The stack is drawn as one tall maze. In line art, one maze's last line is the next's first.
    if recipe.kind == "tiles":
        lines = np.insert(symbols.reshape(-1, grid.cols), grid.cols, ord("\n"), axis=1)
        text, shared = lines.tobytes().decode(), 0
    else:
        text = line_art(cells.tobytes(), symbols.tobytes(), grid.cols).decode()
        shared = text.index("\n") + 1
    length = (len(text) - shared) // count
    for first, shows in zip(range(0, length * count, length), whole.tolist(), strict=True):
        yield text[first : first + length + shared] if shows else None


def _symbol_table(blank: int) -> bytes:
    return (bytes([blank]) * SOLID).ljust(256, b"#")


def png_of(spec: DatasetSpec, maze: Maze, route: Route | None) -> bytes:
    from mazewalk.api.drawing import draw
    from mazewalk.drawing.style import Style

    # A weave that happens to have no crossing must look like the others, and be of their size.
    style = Style(cell_size=spec.cell_size, corridors=bool(spec.recipe.weave))
    stream = io.BytesIO()
    draw(maze, stream, format="png", route=route, style=style)
    return stream.getvalue()


def pixels_of(png: bytes) -> NDArray[np.uint8]:
    """Decode a stored picture. Pillow refuses one that is larger than any that we draw."""
    from PIL import Image

    try:
        return np.array(Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise MazeError(f"a picture cannot be read ({error})") from None
