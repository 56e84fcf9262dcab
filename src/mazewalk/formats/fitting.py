"""Fitting a maze to a format: refuse what would lose walls, and say what else changes."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route, indices_of
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeError


class Fitted(NamedTuple):
    """A maze of the kind that a format holds, and the numbers of the route's cells in it."""

    maze: Maze
    route: Sequence[int]
    notes: list[str]


def as_tiles(maze: Maze, route: Route | None, format: str) -> Fitted:
    """Fit a maze to a format of tiles."""
    if maze.kind == "tiles":
        return Fitted(maze, indices_of(route) if route else (), [])
    _require_plain(maze, format)
    tiles = maze.as_tiles()
    cells = [(2 * row + 1) * tiles.cols + 2 * col + 1 for row, col in route or ()]
    cells += [(one + other) // 2 for one, other in pairwise(cells)]
    note = f"{format} holds tiles, so cell (r, c) became tile (2r+1, 2c+1)"
    return Fitted(tiles, cells, [note])


def as_walls(maze: Maze, route: Route | None, format: str, *, one_way: bool = False) -> Fitted:
    """Fit a maze to a format of thin walls, which may be one that holds `one_way` passages."""
    _require_plain(maze, format, one_way)
    cells: Sequence[int] = indices_of(route) if route else ()
    notes = []
    if maze.kind == "tiles":
        try:
            walls = maze.as_walls()
        except MazeError as error:
            raise MazeError(f"{format} holds thin walls, and {error}; use tiles or json") from None
        edge = int(maze.rows > 2 * walls.rows)
        places = [(row - edge, col - edge) for row, col in route or ()]
        cells = [row // 2 * walls.cols + col // 2 for row, col in places if not (row | col) & 1]
        tile = "(2r+1, 2c+1)" if edge else "(2r, 2c)"
        maze, notes = walls, [f"{format} holds thin walls, so tile {tile} became cell (r, c)"]
    if SOLID in layout_of(maze).cells:
        notes.append(f"{format} has no masked cells, so they became cells with four walls")
    return Fitted(maze, cells, notes)


def can_mark_ends(maze: Maze) -> bool:
    """Say whether a symbol in each end point's cell would hide nothing."""
    layout = layout_of(maze)
    ends = [layout.grid.index(end) for end in (maze.start, *maze.goals)]
    return maze.start not in maze.goals and not any(map(layout.is_solid, ends))


def tile_symbols(maze: Maze, symbols: bytes, route: Sequence[int], marked: bool) -> bytearray:
    """Return a symbol for each tile: open, wall or route, and S and G if the ends are `marked`."""
    layout = layout_of(maze)
    tiles = bytearray(layout.solids().translate(symbols.ljust(256)))
    for index in route:
        tiles[index] = symbols[2]
    if marked:
        mark_ends(maze, tiles)
    return tiles


def mark_ends(maze: Maze, symbols: bytearray) -> None:
    for mark, (row, col) in [("S", maze.start), *(("G", goal) for goal in maze.goals)]:
        symbols[row * maze.cols + col] = ord(mark)


def dropped_ends(
    maze: Maze, format: str, convention: tuple[Cell, Sequence[Cell]] | None = None
) -> list[str]:
    """Return a note that the end points are not written, unless the convention restores them."""
    if convention and (maze.start, maze.goals) == (convention[0], tuple(sorted(convention[1]))):
        return []
    goals = [f"--goal {row},{col}" for row, col in maze.goals[:4]] + ["..."] * (len(maze.goals) > 4)
    flags = " ".join([f"--start {maze.start[0]},{maze.start[1]}", *goals])
    return [f"{format} drops these end points; read the file with {flags}"]


def dropped_route(route: Route | None, format: str) -> list[str]:
    return [f"{format} cannot mark the route"] if route else []


def _require_plain(maze: Maze, format: str, one_way: bool = False) -> None:
    layout = layout_of(maze)
    if not layout.grid.plain:
        kind = "wrapped" if maze.wrap else maze.shape
        raise MazeError(f"{format} cannot hold a {kind} maze; use json")
    if not one_way and layout.has_one_way():
        raise MazeError(f"{format} cannot hold one-way passages; use json")
