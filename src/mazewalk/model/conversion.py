"""Between thin walls and tiles: a cell, a wall and a corner post each become one tile."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazewalk.kernels.core.constants import EAST, NORTH, SOLID, SOUTH, WEST
from mazewalk.model.arrays import as_array
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeError


def walls_to_tiles(
    layout: Layout, ends: list[Cell], border: bool, corridor: int = 1
) -> tuple[Layout, list[Cell]]:
    """Return the tiles of a thin-walled layout, and where its end points go."""
    grid = layout.grid
    check_tiles_can_hold(grid)
    if layout.has_one_way():
        raise MazeError("tiles cannot hold one-way passages")
    _refuse_costs(layout)
    edge, pitch = int(border), corridor + 1
    size = Grid(pitch * grid.rows - 1 + 2 * edge, pitch * grid.cols - 1 + 2 * edge)
    tiles = tiles_of(as_array(grid, layout.cells), border)
    if corridor > 1:
        for axis, length in enumerate(tiles.shape):
            tiles = tiles.repeat(np.where(np.arange(length) % 2 == edge, corridor, 1), axis)
    middle = edge + (corridor - 1) // 2
    moved: list[Cell] = [(pitch * row + middle, pitch * col + middle) for row, col in ends]
    return Layout.of_tiles(size.rows, size.cols, tiles.reshape(-1).data), moved


def _refuse_costs(layout: Layout) -> None:
    if layout.costs is not None:
        advice = "drop them first, with with_costs(None)"
        raise MazeError(f"costs cannot be carried between thin walls and tiles; {advice}")


def check_tiles_can_hold(grid: Grid) -> None:
    if not grid.plain:
        raise MazeError(f"tiles cannot hold {grid.tiling.a_maze}")


def tiles_of(cells: NDArray[np.uint8], border: bool = True) -> NDArray[np.uint8]:
    """Return the tiles (1 is a wall) of two-way squares, or of a stack of such layouts."""
    *stack, rows, cols = cells.shape
    edge = int(border)
    tiles = np.ones((*stack, 2 * rows - 1 + 2 * edge, 2 * cols - 1 + 2 * edge), np.uint8)
    inner = tiles[..., 1:-1, 1:-1] if border else tiles
    inner[..., ::2, ::2] = cells == SOLID
    inner[..., ::2, 1::2] = ~cells[..., :-1] >> EAST & 1
    inner[..., 1::2, ::2] = ~cells[..., :-1, :] >> SOUTH & 1
    return tiles


def tiles_to_walls(layout: Layout, ends: list[Cell]) -> tuple[Layout, list[Cell]]:
    """Return the thin-walled layout that the tiles picture, and where its end points go."""
    _refuse_costs(layout)
    tiles = as_array(layout.grid, layout.cells) == SOLID
    rows, cols = tiles.shape
    if rows % 2 == 0 or cols % 2 == 0:
        raise _no_lattice("that needs an odd number of rows and of columns")
    if min(rows, cols) > 1 and tiles[::2, ::2].all():
        tiles, ends = _without_border(tiles, ends)
    if not tiles[1::2, 1::2].all():
        raise _no_lattice("there are open tiles where walls would meet")
    if any(row % 2 or col % 2 for row, col in ends):
        raise _no_lattice("an end point lies between two cells")
    solid, east, south = tiles[::2, ::2], ~tiles[::2, 1::2], ~tiles[1::2, ::2]
    if (east & (solid[:, :-1] | solid[:, 1:])).any() or (south & (solid[:-1] | solid[1:])).any():
        raise _no_lattice("a passage leads to no cell")
    cells = solid * np.uint8(SOLID)
    cells[:, :-1] |= east * np.uint8(1 << EAST)
    cells[:, 1:] |= east * np.uint8(1 << WEST)
    cells[:-1] |= south * np.uint8(1 << SOUTH)
    cells[1:] |= south * np.uint8(1 << NORTH)
    walls = Layout.of_passages(Grid(*cells.shape), cells.tobytes())
    return walls, [(row // 2, col // 2) for row, col in ends]


def _without_border(tiles: NDArray[Any], ends: list[Cell]) -> tuple[NDArray[Any], list[Cell]]:
    """Strip the outer wall. An end point in a gap of it moves to the cell inside."""
    rows, cols = tiles.shape
    gaps = ~tiles
    gaps[1:-1, 1:-1] = False
    for end in ends:
        gaps[end] = False
    inside = [(min(max(row, 1), rows - 2), min(max(col, 1), cols - 2)) for row, col in ends]
    if gaps.any():
        raise _no_lattice("the border has a gap that is no end point")
    if any(tiles[end] and end != moved for end, moved in zip(ends, inside, strict=True)):
        raise _no_lattice("an end point lies in the border")
    return tiles[1:-1, 1:-1], [(row - 1, col - 1) for row, col in inside]


def _no_lattice(cause: str) -> MazeError:
    return MazeError(f"these tiles do not picture cells with thin walls: {cause}")
