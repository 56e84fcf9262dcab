"""Many mazes at once as tiles, route masks and text."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazewalk.datasets.arrays import Arrays, count_of
from mazewalk.generators.recipe import Recipe
from mazewalk.kernels.core.constants import EAST, SOLID, SOUTH


def tiles_of(recipe: Recipe, cells: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Return what `to_numpy("tiles")` gives for each of a stack of layouts."""
    if recipe.kind == "tiles":
        return np.asarray(cells == SOLID, np.uint8)
    count, rows, cols = cells.shape
    tiles = np.ones((count, 2 * rows + 1, 2 * cols + 1), np.uint8)
    tiles[:, 1::2, 1::2] = cells == SOLID
    tiles[:, 1::2, 2::2] = ~cells >> EAST & 1
    tiles[:, 2::2, 1::2] = ~cells >> SOUTH & 1
    return tiles


def route_masks(recipe: Recipe, arrays: Arrays, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """Mark each route with 1, in a grid that has the shape of the cells or of their tiles."""
    mask = np.zeros((count_of(arrays), *shape), np.uint8)
    owner = np.repeat(np.arange(len(mask)), np.diff(arrays["path_offsets"]))
    rows, cols = arrays["path_cells"].T
    if shape[0] == recipe.grid.rows:
        mask[owner, rows, cols] = 1
        return mask
    mask[owner, 2 * rows + 1, 2 * cols + 1] = 1
    step = np.flatnonzero(owner[:-1] == owner[1:])
    mask[owner[step], rows[step] + rows[step + 1] + 1, cols[step] + cols[step + 1] + 1] = 1
    return mask


def text_pictures(recipe: Recipe, arrays: Arrays) -> list[str | None]:
    """Draw each maze in characters, or give None where that would lose something."""
    cells = arrays["cells"]
    if not recipe.grid.plain or recipe.algorithm == "directed" or SOLID in recipe.allowed:
        return [None] * len(cells)
    characters, marks = _characters(recipe, tiles_of(recipe, cells))
    goals = recipe.goals if recipe.endpoints == "corners" else [arrays["goal"].T]
    every = np.arange(len(cells))
    whole = np.ones(len(cells), bool)
    for letter, (row, col) in [("S", arrays["start"].T), *(("G", goal) for goal in goals)]:
        whole &= np.isin(marks[every, row, col], list(b" ."))
        marks[every, row, col] = ord(letter)
    pictures = zip(characters, whole, strict=True)
    return [picture.tobytes().decode() if shows else None for picture, shows in pictures]


def _characters(recipe: Recipe, tiles: NDArray[np.uint8]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return lines of characters for each maze, and a view of the one in each cell's centre."""
    count, rows, cols = tiles.shape
    if recipe.kind == "tiles":
        lines = np.full((count, rows, cols + 1), ord("\n"), np.uint8)
        lines[:, :, :-1] = np.frombuffer(b".#", np.uint8)[tiles]
        return lines, lines
    lines = np.full((count, rows, 2 * cols), ord(" "), np.uint8)
    lines[:, ::2, ::4] = ord("+")
    lines[:, 1::2, ::4] = np.frombuffer(b" |", np.uint8)[tiles[:, 1::2, ::2]]
    for dash in range(1, 4):
        lines[:, ::2, dash:-1:4] = np.frombuffer(b" -", np.uint8)[tiles[:, ::2, 1::2]]
    lines[:, :, -1] = ord("\n")
    return lines, lines[:, 1::2, 2::4]
