"""Fitting a maze to a format: refuse what would lose walls, and say what else changes."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from mazewalk.formats.endpoints import settle
from mazewalk.formats.records import Found
from mazewalk.formats.source import Source
from mazewalk.formats.table import FORMATS
from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.grid import MAX_CELLS, Grid
from mazewalk.model.layout import Kind
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route, indices_of
from mazewalk.shapes.shape import Cell
from mazewalk.support.blocks import blocks
from mazewalk.support.errors import MazeError


class Fitted(NamedTuple):
    """A maze of the kind that a format holds, and the numbers of the route's cells in it."""

    maze: Maze
    route: Sequence[int]
    notes: list[str]


def check_fit(grid: Grid, kind: Kind, format: str, *, woven: bool = False) -> None:
    """Refuse a maze that a format cannot hold, as far as that shows before it is made."""
    row = FORMATS[format]
    if row.holds == "any" or (row.holds == "tiles or hexagons" and is_hexagonal(grid)):
        return
    _require_plain(grid, format)
    if woven:  # The grid gets its crossings only as the maze is carved.
        raise MazeError(f"{format} cannot hold a woven maze; use json")
    count = grid.count
    if kind == "walls" and row.holds != "walls":
        count = (2 * grid.rows + 1) * (2 * grid.cols + 1)
    elif kind == "tiles" and row.holds == "walls":
        count = (grid.rows // 2) * (grid.cols // 2)
    if count > (most := row.most_cells or MAX_CELLS):
        unit = "cells" if row.holds == "walls" else "tiles"
        cause = f"{format} holds at most {most:,} {unit}, and this maze would have {count:,}"
        raise MazeError(f"{cause}; use json")


def is_hexagonal(grid: Grid) -> bool:
    """Say whether this is the grid of hexagons that Tiled has."""
    return grid.shape == "hex" and grid.floors == 1


def as_tiles(maze: Maze, route: Route | None, format: str, *, costs: bool = False) -> Fitted:
    """Fit a maze to a format of tiles, which may be one that holds `costs`."""
    if costs and maze.kind != "tiles" and layout_of(maze).costs:
        cause = f"{format} holds tiles, and the tiles between this maze's cells have no costs"
        raise MazeError(f"{cause}; use json")
    notes = [] if costs else _dropped_costs(maze, format)
    if maze.kind == "tiles":
        return Fitted(maze, indices_of(route) if route else (), notes)
    _require_plain(layout_of(maze).grid, format)
    _require_two_way(maze, format)
    tiles = maze.with_costs(None).as_tiles()
    cells = [(2 * row + 1) * tiles.cols + 2 * col + 1 for row, col in route or ()]
    cells += [(one + other) // 2 for one, other in pairwise(cells)]
    note = f"{format} holds tiles, so cell (r, c) became tile (2r+1, 2c+1)"
    return Fitted(tiles, cells, [note, *notes])


def as_walls(maze: Maze, route: Route | None, format: str, *, one_way: bool = False) -> Fitted:
    """Fit a maze to a format of thin walls, which may be one that holds `one_way` passages."""
    _require_plain(layout_of(maze).grid, format)
    if not one_way:
        _require_two_way(maze, format)
    cells: Sequence[int] = indices_of(route) if route else ()
    notes = _dropped_costs(maze, format)
    if maze.kind == "tiles":
        try:
            walls = maze.with_costs(None).as_walls()
        except MazeError as error:
            raise MazeError(f"{format} holds thin walls, and {error}; use tiles or json") from None
        edge = int(maze.rows > 2 * walls.rows)
        places = [(row - edge, col - edge) for row, col in route or ()]
        cells = [row // 2 * walls.cols + col // 2 for row, col in places if not (row | col) & 1]
        tile = "(2r+1, 2c+1)" if edge else "(2r, 2c)"
        notes.append(f"{format} holds thin walls, so tile {tile} became cell (r, c)")
        maze = walls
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
    cells, tiles = layout_of(maze).cells, bytearray()
    table = (symbols[:1] * SOLID).ljust(256, symbols[1:2])
    for block in blocks(len(cells)):
        tiles += cells[block].translate(table)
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


def unmarked_ends(maze: Maze, format: str) -> list[str]:
    """Return a note that the end points are not written, unless reading would infer them."""
    try:
        inferred, _ = settle(Source("", b""), Found(layout_of(maze)))
    except MazeError:
        return dropped_ends(maze, format)
    return dropped_ends(maze, format, (inferred.start, inferred.goals))


def dropped_route(route: Route | None, format: str) -> list[str]:
    return [f"{format} cannot mark the route"] if route else []


def _dropped_costs(maze: Maze, format: str) -> list[str]:
    keepers = "json and costs keep" if maze.kind == "tiles" else "json keeps"
    return [f"{format} drops the costs; {keepers} them"] if layout_of(maze).costs else []


def _require_plain(grid: Grid, format: str) -> None:
    if not grid.plain:
        raise MazeError(f"{format} cannot hold {grid.tiling.a_maze}; use json")


def _require_two_way(maze: Maze, format: str) -> None:
    if layout_of(maze).has_one_way():
        raise MazeError(f"{format} cannot hold one-way passages; use json")
