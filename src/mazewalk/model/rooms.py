"""The rooms of a dungeon, and their doors."""

import struct
from collections.abc import Iterable
from typing import Any, NamedTuple

from mazewalk.model.layout import Layout
from mazewalk.support.checks import whole_number
from mazewalk.support.errors import MazeError

_BOX = "4i"


class Room(NamedTuple):
    """A rectangle of open tiles, `rows` by `cols`, whose first tile is (`top`, `left`).

    `doors` are the open tiles just outside it, in reading order: to block them seals the room.
    """

    top: int
    left: int
    rows: int
    cols: int
    doors: tuple[tuple[int, int], ...]


def unpack_rooms(layout: Layout, packed: bytes) -> tuple[Room, ...]:
    """Make rooms from their top, left, rows and cols, as four 32-bit integers each.

    A maze keeps them packed, since finding the doors takes longer than digging the dungeon.
    """
    return tuple(_room(layout, *box) for box in struct.iter_unpack(_BOX, packed))


def pack_rooms(layout: Layout, boxes: Iterable[Iterable[Any]]) -> bytes:
    """Check each room's top, left, rows and cols from a file, and pack them."""
    grid, solids, packed = layout.grid, layout.solids(), bytearray()
    unclaimed = grid.count  # It bounds the work, which a small file could otherwise make huge.
    for number, box in enumerate(boxes):
        what = f"room {number}"
        top, left, rows, cols = (whole_number(part, f"each part of {what}", 0) for part in box)
        if layout.kind != "tiles":
            raise MazeError("only a maze of tiles has rooms")
        if not (top < top + rows <= grid.rows and left < left + cols <= grid.cols):
            raise MazeError(f"{what} is empty, or reaches outside the {grid.rows}x{grid.cols} grid")
        unclaimed -= rows * cols
        if unclaimed < 0:
            raise MazeError(f"the rooms up to {what} have more tiles than the maze")
        firsts = range(top * grid.cols + left, (top + rows) * grid.cols, grid.cols)
        if any(1 in solids[first : first + cols] for first in firsts):
            raise MazeError(f"{what} has a wall tile in it")
        packed += struct.pack(_BOX, top, left, rows, cols)
    return bytes(packed)


def _room(layout: Layout, top: int, left: int, rows: int, cols: int) -> Room:
    grid = layout.grid
    around = [
        *((top - 1, col) for col in range(left, left + cols)),
        *((row, col) for row in range(top, top + rows) for col in (left - 1, left + cols)),
        *((top + rows, col) for col in range(left, left + cols)),
    ]
    inside = (cell for cell in around if grid.contains(*cell))
    doors = tuple(cell for cell in inside if not layout.is_solid(grid.number(cell)))
    return Room(top, left, rows, cols, doors)
