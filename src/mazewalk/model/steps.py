"""The rule for a legal step."""

from mazewalk.model.layout import Layout
from mazewalk.shapes.shape import Cell


def exits(layout: Layout, cell: Cell, diagonal: bool = False) -> list[Cell]:
    """List the cells to which one may step from one on the grid: clockwise, then any diagonals.

    `diagonal` is for tiles, where such a step needs both tiles beside it free.
    """
    grid = layout.grid
    number = grid.number(cell)
    sides = layout.cells[number]
    found = [to for side, to in enumerate(grid.beside(*cell)) if to and sides >> side & 1]
    if diagonal and layout.kind == "tiles":
        found += map(grid.cell, grid.lattice.free_corners(layout.cells, number))
    return found
