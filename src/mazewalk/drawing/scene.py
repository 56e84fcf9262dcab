"""A maze as a list of strokes and fills, from the bottom up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from mazewalk.drawing.corridors import Corridors
from mazewalk.drawing.framing import Frame, frame_of
from mazewalk.drawing.layers import Captions, Fill, Layer, Stroke
from mazewalk.drawing.marks import end_marks, one_way_arrows
from mazewalk.drawing.routes import route_cells, route_path
from mazewalk.drawing.shading import Shader, cost_map, heat_map
from mazewalk.drawing.stairs import stairs
from mazewalk.drawing.style import Palette, Style, palette_of
from mazewalk.drawing.walls import closed_sides, frame_of_tiles, open_rim, wall_path
from mazewalk.drawing.weaves import bridge_shadows, woven_walls
from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.maze import Maze, describe, layout_of
from mazewalk.shapes.geometry import Geometry
from mazewalk.shapes.paths import Integers
from mazewalk.shapes.shape import Cell
from mazewalk.solvers.distances import distances

_CLEAR_OF_TILES = 0.05  # In cells.
_HALO, _ROUTE, _ROUTE_IN_CORRIDOR = 0.22, 0.6, 0.8  # Widths, as shares of a cell's room.


@dataclass(frozen=True)
class Scene:
    """The layers' roles are shade, shadows, route, walls, arrows, stairs, goal and start.

    In the corridor style, the ground, the walls and the paths come first.
    """

    frame: Frame
    palette: Palette
    layers: Sequence[Layer]
    shader: Shader
    title: str = ""
    subject: str = ""  # What kind of maze this is, such as "4x4 cells, one-way".
    labels: Sequence[Captions] = ()  # Written over all layers.

    def shaded(self, shades: Iterable[tuple[Integers, str]]) -> "Scene":
        """Return the scene with each set of cells in a colour, beneath the route and the marks."""
        roles = [layer.role for layer in self.layers]
        floor = roles.index("paths") + 1 if "paths" in roles else 0
        added = [self.shader(cells, color) for cells, color in shades if len(cells)]
        return replace(self, layers=[*self.layers[:floor], *added, *self.layers[floor:]])


def build_scene(
    maze: Maze,
    style: Style,
    *,
    route: Iterable[Cell] | None = None,
    title: str = "",
    heatmap: bool = False,
    reachable: bool = False,
) -> Scene:
    """Lay out everything that a picture of the maze shows. The title must be a checked one."""
    grid = layout_of(maze).grid
    frame, palette = frame_of(maze, style, title), palette_of(style)
    cells = route_cells(grid, () if route is None else route)
    wall_width = frame.wall_width / frame.cell_size
    corridors = Corridors(maze, wall_width) if style.corridors else None
    room = corridors.room if corridors else _room(maze, wall_width)
    # On a heat map, a rim in the background's colour sets the route and marks off from any shade.
    halo = _HALO * room if heatmap else 0

    layers: list[Layer] = [*corridors.beneath(palette)] if corridors else []
    shader = corridors.shade if corridors else partial(_shade, grid.geometry)
    if heatmap:
        layers += heat_map(maze, palette, shader)
    elif reachable:
        layers.append(shader(np.flatnonzero(distances(maze) >= 0), palette.reached))
    else:
        layers += cost_map(maze, palette, shader)
    if grid.crossings:
        layers += bridge_shadows(grid, palette, room)
    if len(cells):
        line, width = route_path(layout_of(maze), cells), max(_ROUTE * room, 1 / frame.cell_size)
        if corridors and (bent := corridors.route(cells)):
            line, width = bent, max(_ROUTE_IN_CORRIDOR * room, width)
        if halo:
            layers.append(Stroke("route", palette.background, line, width + halo))
        layers.append(Stroke("route", palette.route, line, width))
    layers += corridors.above(palette) if corridors else _walls(maze, palette, wall_width)
    arrows = list(one_way_arrows(maze, palette.wall, room))
    layers += arrows
    labels: list[Captions] = []
    if grid.floors > 1:
        signs, labels = stairs(layout_of(maze), palette, room)
        layers += signs
    layers += end_marks(maze, palette, room, halo)
    subject = describe(maze) + (", one-way" if arrows else "")
    drawn = [layer for layer in layers if len(layer.path.verbs)]
    return Scene(frame, palette, drawn, shader, title, subject, labels)


def _room(maze: Maze, wall_width: float) -> float:
    """Return how far a mark may reach from the centre of a cell."""
    clearance = wall_width / 2 if maze.kind == "walls" else _CLEAR_OF_TILES
    return layout_of(maze).grid.tiling.room - clearance


def _shade(geometry: Geometry, cells: Integers, color: str) -> Layer:
    return Fill("shade", color, geometry.region(cells))


def _walls(maze: Maze, palette: Palette, width: float) -> Iterator[Layer]:
    layout = layout_of(maze)
    geometry, color = layout.grid.geometry, palette.wall
    closed = closed_sides(layout)
    open_rim(maze, closed)
    if layout.grid.crossings:
        yield from woven_walls(layout.grid, closed, palette, width)
        return
    if layout.kind == "walls":
        yield Stroke(
            "walls", color, wall_path(geometry, closed), width, geometry.shape.square_cells
        )
        return
    solid = np.frombuffer(layout.cells, np.uint8) == SOLID
    yield Fill("walls", color, geometry.region(np.flatnonzero(solid)))
    if closed[~solid].any():  # The tiles have no border of their own.
        yield Stroke("walls", color, frame_of_tiles(geometry, closed, width), width, square=True)
