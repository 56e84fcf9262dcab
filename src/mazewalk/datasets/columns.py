"""The columns that users see."""

from collections.abc import Iterable
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from mazewalk.datasets import tokens
from mazewalk.datasets.arrays import Arrays, count_of, cut
from mazewalk.datasets.exclusion import layout_hashes
from mazewalk.datasets.mazes import mazes_of, solutions_of
from mazewalk.datasets.pictures import png_of, route_masks, text_pictures, tile_grids
from mazewalk.datasets.spec import DatasetSpec
from mazewalk.generators.recipe import Recipe
from mazewalk.kernels.core.constants import SIDES
from mazewalk.model.arrays import numbers_of
from mazewalk.model.route import sides_of

_FIXED = ("passages", "start", "goal", "path_cells", "path_offsets", "seed", "solvable")
_CELLS_OF_TEXT_AT_ONCE = 1 << 15  # Line art takes many passes, so its text should fit the cache.


def column_types(spec: DatasetSpec) -> dict[str, tuple[type, tuple[int, ...]]]:
    """Return each column's type, and the shape of one of its rows, in the order of the files."""
    grid = spec.recipe.grid
    cells, address = grid.dimensions, (len(grid.dimensions),)
    tiles = cells if spec.recipe.kind == "tiles" else (2 * grid.rows + 1, 2 * grid.cols + 1)
    known: dict[str, tuple[type, tuple[int, ...]]] = {
        "passages": (np.uint8, cells),
        "start": (np.int32, address),
        "goal": (np.int32, address),
        "path_cells": (np.int32, address),
        "path_offsets": (np.int64, ()),
        "seed": (np.uint64, ()),
        "solvable": (np.bool_, ()),
        "tiles": (np.uint8, tiles),
        "route_mask": (np.uint8, cells),
        "route_tiles": (np.uint8, tiles),
        "text": (np.str_, ()),
        "moves": (np.str_, ()),
        "id": (np.str_, ()),
        "image": (np.bytes_, ()),
        "solved_image": (np.bytes_, ()),
        "tokens": (np.uint8, (tokens.sequence_length(spec),)),
    }
    names = [*_FIXED, *spec.columns]
    if "image" in names:
        names.insert(names.index("image") + 1, "solved_image")
    return {name: known[name] for name in names}


def public_columns(spec: DatasetSpec, made: Arrays, split: str, indices: range) -> Arrays:
    """Turn what the workers made, the mazes of a split at `indices`, into the wanted columns."""
    cells = made["cells"]
    arrays = {**made, "passages": cells & SIDES}
    arrays["solvable"] = np.diff(made["path_offsets"]) > 0
    types = column_types(spec)
    if "tiles" in types:
        arrays["tiles"] = tile_grids(spec.recipe, cells)
    for name in ("route_mask", "route_tiles"):
        if name in types:
            arrays[name] = route_masks(spec.recipe, made, types[name][1])
    if "text" in types:
        arrays["text"] = np.array(_texts(spec, arrays))
    if "moves" in types:
        routes = solutions_of(spec, arrays)
        arrays["moves"] = np.array([route.moves if route else "no path" for route in routes])
    if "id" in types:
        arrays["id"] = np.array(ids_of(cells, split, indices))
    if "image" in types:
        arrays["image"], arrays["solved_image"] = _images(spec, arrays)
    if "tokens" in types:
        sides = [sides_of(route) if route else None for route in solutions_of(spec, arrays)]
        arrays["tokens"] = tokens.encode(spec, cells, _end_numbers(spec.recipe, arrays), sides)
    return {name: np.asarray(arrays[name], kind) for name, (kind, _) in types.items()}


def ids_of(cells: NDArray[np.uint8], split: str, indices: Iterable[int]) -> list[str]:
    """Name mazes by split and index. Part of the layout's hash sets them apart from other sets'."""
    hashes = zip(indices, layout_hashes(cells).tolist(), strict=True)
    return [f"{split}-{index}-{layout_hash >> 32:08x}" for index, layout_hash in hashes]


def _end_numbers(recipe: Recipe, arrays: Arrays) -> NDArray[np.intp]:
    """Return a row for each maze, with the numbers of its start and of all its goals."""
    grid = recipe.grid
    if recipe.endpoints == "corners":
        ends = [grid.number(end) for end in (recipe.start, *recipe.goals)]
        return np.tile(np.array(ends, np.intp), (count_of(arrays), 1))
    return np.column_stack([numbers_of(grid, arrays[end], end) for end in ("start", "goal")])


def _texts(spec: DatasetSpec, arrays: Arrays) -> list[str]:
    from mazewalk.api.writing import dumps

    cells, ends = arrays["cells"], _end_numbers(spec.recipe, arrays)
    size = -(-_CELLS_OF_TEXT_AT_ONCE // spec.recipe.grid.count)
    pictures = chain.from_iterable(
        text_pictures(spec.recipe, cells[first : first + size], ends[first : first + size])
        for first in range(0, len(cells), size)
    )
    return [
        picture or dumps(next(mazes_of(spec, cut(arrays, place, place + 1))), format="json")
        for place, picture in enumerate(pictures)
    ]


def _images(spec: DatasetSpec, arrays: Arrays) -> tuple[NDArray[np.bytes_], NDArray[np.bytes_]]:
    """Draw each maze without and with its route.

    NumPy drops zero bytes from the end of a string, which is harmless: no PNG ends with one.
    """
    plain, solved = [], []
    for maze, route in zip(mazes_of(spec, arrays), solutions_of(spec, arrays), strict=True):
        plain.append(png_of(spec, maze, None))
        solved.append(png_of(spec, maze, route) if route else plain[-1])
    return np.array(plain), np.array(solved)
