"""The way back from columns to mazes and routes."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from mazewalk.datasets.arrays import Arrays, routes_of
from mazewalk.datasets.spec import DatasetSpec
from mazewalk.generators.recipe import Recipe
from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.arrays import as_array
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, with_layout
from mazewalk.model.route import Route
from mazewalk.support.errors import MazeError, MazeFormatError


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
    made = ((maze, recipe.make(maze.seed or 0, threads=1)) for maze in mazes)
    return (again if again == maze else maze for maze, again in made)


def solutions_of(spec: DatasetSpec, arrays: Arrays) -> Iterator[Route | None]:
    """Yield each maze's route, or None where it has none."""
    grid = spec.recipe.grid
    numbers, *others = arrays["path_cells"].T
    for part, length in zip(others, grid.dimensions[1:], strict=True):
        numbers = numbers * np.int32(length) + part
    grids: Iterator[Grid] = repeat(grid)
    if spec.recipe.weave:  # Each weave has a grid of its own, with its crossings.
        grids = (layout.grid for layout in layouts_of(spec.recipe, cell_bytes(spec, arrays)))
    for route, own_grid in zip(routes_of({**arrays, "path_cells": numbers}), grids, strict=False):
        yield Route(own_grid, route.tobytes()) if len(route) else None
