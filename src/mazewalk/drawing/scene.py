"""A maze as a list of strokes and fills, from the bottom up."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from mazewalk.drawing.corridors import Corridors
from mazewalk.drawing.framing import Frame, frame_of
from mazewalk.drawing.layers import Captions, Fill, Layer, Stroke
from mazewalk.drawing.routes import route_cells, route_path
from mazewalk.drawing.shading import Shader, cost_map, heat_map
from mazewalk.drawing.stairs import stairs
from mazewalk.drawing.style import Palette, Style, palette_of
from mazewalk.drawing.walls import closed_sides, open_rim, wall_path
from mazewalk.drawing.weaves import HALF_BRIDGE, bridge_shadows, woven_walls
from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.maze import Maze, describe, layout_of
from mazewalk.shapes.geometry import Geometry
from mazewalk.shapes.paths import Floats, Integers, Path
from mazewalk.shapes.shape import Cell
from mazewalk.solvers.distances import distances
from mazewalk.support.errors import MazeError

_LONGEST_TITLE = 200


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
    geometry = grid.geometry
    frame, palette = frame_of(maze, style, title), palette_of(style)
    cells = route_cells(grid, () if route is None else route)
    wall_width = frame.wall_width / frame.cell_size
    corridors = Corridors(maze, wall_width) if style.corridors else None
    room = HALF_BRIDGE if grid.crossings else grid.tiling.room
    room -= wall_width / 2 if maze.kind == "walls" else 0.05
    room = corridors.room if corridors else room
    # On a heat map, a rim in the background's colour sets the route and marks off from any shade.
    halo = 0.22 * room if heatmap else 0

    layers: list[Layer] = [*corridors.beneath(palette)] if corridors else []
    shader = corridors.shade if corridors else partial(_shade, geometry)
    if heatmap:
        layers += heat_map(maze, palette, shader)
    elif reachable:
        layers.append(shader(np.flatnonzero(distances(maze) >= 0), palette.reached))
    else:
        layers += cost_map(maze, palette, shader)
    if grid.crossings:
        layers += bridge_shadows(grid, palette, room)
    if len(cells):
        line, width = route_path(layout_of(maze), cells), max(0.6 * room, 1 / frame.cell_size)
        if corridors and (bent := corridors.route(cells)):
            line, width = bent, max(0.8 * room, width)
        if halo:
            layers.append(Stroke("route", palette.background, line, width + halo))
        layers.append(Stroke("route", palette.route, line, width))
    layers += corridors.above(palette) if corridors else _walls(maze, palette, wall_width)
    arrows = list(_arrows(maze, geometry, palette.wall, room))
    layers += arrows
    labels: list[Captions] = []
    if grid.floors > 1:
        signs, labels = stairs(layout_of(maze), palette, room)
        layers += signs
    layers += _end_marks(maze, geometry, palette, room, halo)
    subject = describe(maze) + (", one-way" if arrows else "")
    drawn = [layer for layer in layers if len(layer.path.verbs)]
    return Scene(frame, palette, drawn, shader, title, subject, labels)


def checked_title(title: object) -> str:
    """Return a user's title on one line, with accents joined to their letters."""
    if title is None:
        return ""
    if not isinstance(title, str):
        raise MazeError(f"the title must be text, not {title!r}")
    title = unicodedata.normalize("NFC", " ".join(title.split()))
    for character in title:
        if unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff":
            raise MazeError(f"the title holds U+{ord(character):04X}, which cannot be printed")
    if len(title) > _LONGEST_TITLE:
        raise MazeError(f"the title has {len(title)} characters; the limit is {_LONGEST_TITLE}")
    return title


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
        rim = wall_path(geometry, closed)
        rim.points[rim.points == 0] = -width / 2
        rim.points[rim.points == geometry.shape.extent] += width / 2
        yield Stroke("walls", color, rim, width, square=True)


def _arrows(maze: Maze, geometry: Geometry, color: str, room: float) -> Iterator[Layer]:
    """Put an arrowhead in each door through which one can come in but not go out."""
    layout = layout_of(maze)
    two_way, one_way = layout.two_way()
    if not one_way:
        return
    entries = np.frombuffer(two_way, np.uint8) & ~np.frombuffer(layout.cells, np.uint8)
    size = room * geometry.shape.arrow_size
    head = size * np.array([0.26 + 0.27j, -0.3, 0.26 - 0.27j, 0.1, 0.26 + 0.27j])
    for side in range(geometry.side_count):
        doors, outward = geometry.doors(np.flatnonzero(entries & (1 << side)), side)
        if maze.wrap:  # A door in the rim shows on the opposite side too.
            extent = np.array(geometry.shape.extent)
            on_rim = (doors % extent == 0).any(axis=1)
            doors = np.concatenate([doors, (doors - outward * extent)[on_rim]])
            outward = np.concatenate([outward, outward[on_rim]])
        turned = (outward @ [1, 1j])[:, None] * head
        path = Path.of_figures(doors[:, None] + np.stack([turned.real, turned.imag], axis=-1))
        yield Fill("arrows", color, path)
        yield Stroke("arrows", color, path, 0.1 * size)


def _end_marks(
    maze: Maze, geometry: Geometry, palette: Palette, room: float, halo: float
) -> Iterator[Layer]:
    """The start is a disc and a goal is a star, so that they differ without colour too."""
    disc = _polygon([0.3 if maze.start in maze.goals else 0.62] * 32)
    marks = [
        ("goal", palette.goal, maze.goals, _polygon([0.8, 0.4] * 5) + np.array([0, 0.06])),
        ("start", palette.start, [maze.start], disc),
    ]
    for role, color, cells, shape in marks:
        centres = geometry.centres(np.array(list(map(layout_of(maze).grid.number, cells))))
        path = Path.of_figures(centres[:, None] + room * shape)
        if halo:
            yield Stroke(role, palette.background, path, 0.2 * room + halo)
        yield Fill(role, color, path)
        yield Stroke(role, color, path, 0.2 * room)


def _polygon(radii: list[float]) -> Floats:
    """Return a closed polygon with a corner at each radius, evenly spaced from twelve o'clock."""
    angles = np.linspace(0, 2 * np.pi, len(radii) + 1)
    reach = np.array([*radii, radii[0]])
    return np.column_stack([reach * np.sin(angles), -reach * np.cos(angles)])
