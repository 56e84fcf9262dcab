"""The columns that users see, and the way back from them to mazes."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mazewalk.datasets.arrays import Arrays, cut, routes_of
from mazewalk.datasets.pictures import route_masks, text_pictures, tiles_of
from mazewalk.datasets.plan import Plan
from mazewalk.kernels.core.constants import SIDES, SOLID
from mazewalk.kernels.core.lattice import first_stray_passage
from mazewalk.model.arrays import as_array
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.support.errors import MazeFormatError

_FIXED = ("passages", "start", "goal", "path_cells", "path_offsets", "seed", "solvable")


def column_types(plan: Plan) -> dict[str, tuple[type, tuple[int, ...]]]:
    """Return each column's type, and the shape of one of its rows, in the order of the files."""
    grid = plan.recipe.grid
    cells = grid.rows, grid.cols
    tiles = cells if plan.recipe.kind == "tiles" else (2 * grid.rows + 1, 2 * grid.cols + 1)
    known: dict[str, tuple[type, tuple[int, ...]]] = {
        "passages": (np.uint8, cells),
        "start": (np.int32, (2,)),
        "goal": (np.int32, (2,)),
        "path_cells": (np.int32, (2,)),
        "path_offsets": (np.int64, ()),
        "seed": (np.uint64, ()),
        "solvable": (np.bool_, ()),
        "tiles": (np.uint8, tiles),
        "route_mask": (np.uint8, cells),
        "route_tiles": (np.uint8, tiles),
        "text": (np.str_, ()),
        "moves": (np.str_, ()),
    }
    return {name: known[name] for name in (*_FIXED, *plan.columns)}


def public_columns(plan: Plan, made: Arrays) -> Arrays:
    """Turn what the workers made into the columns of the plan."""
    arrays = {**made, "passages": made["cells"] & SIDES}
    arrays["solvable"] = np.diff(made["path_offsets"]) > 0
    types = column_types(plan)
    if "tiles" in types:
        arrays["tiles"] = tiles_of(plan.recipe, made["cells"])
    for name in ("route_mask", "route_tiles"):
        if name in types:
            arrays[name] = route_masks(plan.recipe, made, types[name][1])
    if "text" in types:
        arrays["text"] = np.array(_texts(plan, arrays))
    if "moves" in types:
        routes = solutions_of(plan, arrays)
        arrays["moves"] = np.array([route.moves if route else "no path" for route in routes])
    return {name: np.asarray(arrays[name], kind) for name, (kind, _) in types.items()}


def _texts(plan: Plan, arrays: Arrays) -> list[str]:
    from mazewalk.api.writing import dumps

    return [
        picture or dumps(next(mazes_of(plan, cut(arrays, place, place + 1))), format="json")
        for place, picture in enumerate(text_pictures(plan.recipe, arrays))
    ]


def cell_bytes(plan: Plan, arrays: Arrays) -> NDArray[np.uint8]:
    """Return the layouts as kernels hold them, with their solid cells marked."""
    recipe = plan.recipe
    if recipe.kind == "tiles":
        solid = arrays["tiles"] != 0
    else:
        solid = as_array(recipe.grid, recipe.allowed) == SOLID
    return np.where(solid, np.uint8(SOLID), arrays["passages"])


def mazes_of(plan: Plan, arrays: Arrays) -> Iterator[Maze]:
    """Yield each maze as `generate` gives it. The arrays may come from a file, so are checked."""
    recipe, grid = plan.recipe, plan.recipe.grid
    ends = zip(*(arrays[name].tolist() for name in ("start", "goal", "seed")), strict=True)
    layouts = arrays["tiles"] if recipe.kind == "tiles" else cell_bytes(plan, arrays)
    for cells, (start, goal, seed) in zip(layouts, ends, strict=True):
        if recipe.kind == "tiles":
            layout = Layout.of_tiles(grid.rows, grid.cols, cells.tobytes())
        else:
            layout = Layout(grid, cells.tobytes(), "walls")
            # As in `Layout.of_passages`, but without working out the allowed sides each time.
            if first_stray_passage(grid.lattice, recipe.allowed, layout.cells) >= 0:
                raise MazeFormatError(f"the maze of seed {seed} has a passage to no cell")
        yield Maze(layout, start, recipe.goals if recipe.endpoints == "corners" else [goal], seed)


def solutions_of(plan: Plan, arrays: Arrays) -> Iterator[Route | None]:
    grid = plan.recipe.grid
    rows, cols = arrays["path_cells"].T
    for numbers in routes_of({**arrays, "path_cells": rows * np.int32(grid.cols) + cols}):
        yield Route(grid, numbers.tobytes()) if len(numbers) else None
