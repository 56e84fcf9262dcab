"""The columns that users see, and the way back from them to mazes."""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from mazewalk.datasets import tokens
from mazewalk.datasets.arrays import Arrays, count_of, cut, routes_of
from mazewalk.datasets.exclusion import layout_hashes
from mazewalk.datasets.pictures import png_of, route_masks, text_pictures, tile_grids
from mazewalk.datasets.spec import DatasetSpec
from mazewalk.generators.recipe import Recipe
from mazewalk.kernels.core.constants import SIDES, SOLID
from mazewalk.model.arrays import as_array, numbers_of
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, with_layout
from mazewalk.model.route import Route, sides_of
from mazewalk.support.errors import MazeError, MazeFormatError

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


def cell_bytes(spec: DatasetSpec, arrays: Arrays) -> NDArray[np.uint8]:
    """Return the layouts as kernels hold them, with their solid cells marked."""
    recipe = spec.recipe
    if recipe.kind == "tiles":
        solid = arrays["tiles"] != 0
    else:
        solid = as_array(recipe.grid, recipe.allowed) == SOLID
    return np.where(solid, np.uint8(SOLID), arrays["passages"])


def layouts_of(recipe: Recipe, cells: NDArray[np.uint8]) -> Iterator[Layout]:
    """Yield the layouts of a stack of cell bytes. They may come from a file, so are checked."""
    grid = recipe.grid
    if recipe.kind == "tiles":
        return (Layout.of_tiles(grid.rows, grid.cols, tiles.tobytes()) for tiles in cells == SOLID)
    if recipe.weave:
        return (Layout.of_woven_passages(grid, one.tobytes()) for one in cells)
    return (Layout.of_passages(grid, one.tobytes(), recipe.allowed) for one in cells)


def mazes_of(spec: DatasetSpec, arrays: Arrays) -> Iterator[Maze]:
    """Yield each maze as `generate` gives it, but without a dungeon's rooms."""
    recipe = spec.recipe
    layouts = layouts_of(recipe, cell_bytes(spec, arrays))
    fixed_goals = recipe.endpoints == "corners"
    maze, last_start = None, None
    ends = zip(*(arrays[name].tolist() for name in ("start", "goal", "seed")), strict=True)
    for start, goal, seed in ends:
        try:
            layout = next(layouts)
        except MazeError as error:
            fault = f"the maze of seed {seed} has a passage to no cell"
            raise MazeFormatError(f"{fault} ({error})") from None
        if maze and fixed_goals and start == last_start:
            maze = with_layout(maze, layout, seed)  # Checking the ends again would take longest.
        else:
            maze = Maze(layout, start, recipe.goals if fixed_goals else [goal], seed)
        last_start = start
        yield maze


def with_rooms(recipe: Recipe, mazes: Iterator[Maze]) -> Iterator[Maze]:
    """Give dungeons their rooms. No column holds those, so each is made again from its seed."""
    if not recipe.generator().rooms():
        return mazes
    made = ((maze, recipe.make(maze.seed or 0)) for maze in mazes)
    return (again if again == maze else maze for maze, again in made)


def solutions_of(spec: DatasetSpec, arrays: Arrays) -> Iterator[Route | None]:
    grid = spec.recipe.grid
    numbers, *others = arrays["path_cells"].T
    for part, length in zip(others, grid.dimensions[1:], strict=True):
        numbers = numbers * np.int32(length) + part
    grids: Iterator[Grid] = repeat(grid)
    if spec.recipe.weave:  # Each weave has a grid of its own, with its crossings.
        grids = (layout.grid for layout in layouts_of(spec.recipe, cell_bytes(spec, arrays)))
    for route, own_grid in zip(routes_of({**arrays, "path_cells": numbers}), grids, strict=False):
        yield Route(own_grid, route.tobytes()) if len(route) else None
