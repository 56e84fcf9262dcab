"""The marks on a maze: its end points and its one-way arrows. `room` scales them to a cell."""

from collections.abc import Iterator

import numpy as np

from mazewalk.drawing.layers import Fill, Layer, Stroke
from mazewalk.drawing.style import Palette
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.paths import Floats, Path


def one_way_arrows(maze: Maze, color: str, room: float) -> Iterator[Layer]:
    """Put an arrowhead in each door through which one can come in but not go out."""
    layout = layout_of(maze)
    geometry = layout.grid.geometry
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


def end_marks(maze: Maze, palette: Palette, room: float, halo: float) -> Iterator[Layer]:
    """The start is a disc and a goal is a star, so that they differ without colour too."""
    grid = layout_of(maze).grid
    disc = _polygon([0.3 if maze.start in maze.goals else 0.62] * 32)
    marks = [
        ("goal", palette.goal, maze.goals, _polygon([0.8, 0.4] * 5) + np.array([0, 0.06])),
        ("start", palette.start, [maze.start], disc),
    ]
    for role, color, cells, shape in marks:
        centres = grid.geometry.centres(np.array(list(map(grid.number, cells))))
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
