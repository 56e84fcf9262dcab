"""The corridor style, which draws a maze's passages rather than its walls.

A wide stroke in the colour of the walls and a narrower one in the colour of the floor, both along
the middle of every passage, give rounded paths with an outline. Lengths are in cells.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mazewalk.drawing.layers import Fill, Layer, Stroke
from mazewalk.drawing.openings import openings
from mazewalk.drawing.routes import sides_between
from mazewalk.drawing.style import Palette, blend
from mazewalk.drawing.walls import rim_sides, wall_path
from mazewalk.drawing.weaves import rails, tunnels
from mazewalk.kernels.core.constants import EAST, SOLID, SOUTH
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.paths import Floats, Integers, Path

# Some cells, and a line of equally many points in each.
Lines: TypeAlias = tuple[Integers, Floats]

_REACH = 0.7  # From the middle of a path to the middle of its outline, as a share of a cell's room.
_GROUND_TINT = 0.13  # Without a tint, the gaps between paths would look like paths too.
_VERGE = 0.2  # How far the ground reaches past the rim.
_PULL = 0.8  # How far towards the centre of its cell a bend is drawn, from 0 to 1.
_CHORDS = 8  # For one bend.
_LEAST_PLAZA = 0.9  # A cell with this much room round its centre, as in rings, is drawn whole.
_MOUTH = 0.3  # How far a path's floor reaches out of the rim.
# How far past its door a line goes into a tunnel, so that its round end just meets the bridge.
_PATH_INTO_TUNNEL, _ROUTE_INTO_TUNNEL = -0.07, 0.1


class Corridors:
    """The paths of one maze, whose outline has this width."""

    def __init__(self, maze: Maze, outline: float) -> None:
        layout = self._layout = layout_of(maze)
        self._grid, self._geometry = layout.grid, layout.grid.geometry
        self._sides, self._outline = range(self._geometry.side_count), outline
        # A weave's room already leaves a gap between its corridors.
        self._reach = self._grid.tiling.room * (1 if self._grid.crossings else _REACH)
        self.room = self._reach - outline / 2  # Half the width of a path's floor.
        cells = np.frombuffer(layout.two_way()[0], np.uint8)
        self._open_cells = np.flatnonzero(cells != SOLID)
        self._exits = np.where(cells == SOLID, 0, cells)
        self._level_sides = 2 ** len(self._sides) - 1  # All but the stairs.
        self._doors, self._rim = self._exits & self._level_sides, rim_sides(layout)
        # Stairs and end points have a mark in the middle of the cell, which a bend would miss.
        self._marked = self._exits != self._doors
        self._marked[list(map(layout.grid.number, (maze.start, *maze.goals)))] = True
        self._openings = openings(maze)
        self._tiles = layout.kind == "tiles"

    def beneath(self, palette: Palette) -> Iterator[Layer]:
        """Yield what lies beneath any shading."""
        lines = _joined(self.lines(self._open_cells))
        if self._grid.crossings:
            lines = _together(lines, tunnels(self._grid, 0.5 - _PATH_INTO_TUNNEL))
        tint = blend(palette.background, palette.wall, _GROUND_TINT)
        ground = np.arange(self._grid.count) if self._tiles else self._open_cells
        yield Fill("ground", tint, self._geometry.region(ground))
        yield Stroke("ground", tint, wall_path(self._geometry, self._rim), 2 * _VERGE)
        yield Stroke("walls", palette.wall, lines, 2 * self._reach + self._outline)
        yield Stroke("paths", palette.background, _together(lines, self._mouths()), 2 * self.room)

    def above(self, palette: Palette) -> Iterator[Layer]:
        """Yield what lies above the shading and the route."""
        if self._grid.crossings:
            yield Stroke("walls", palette.wall, rails(self._grid), self._outline)

    def shade(self, cells: Integers, color: str) -> Layer:
        return Stroke("shade", color, _joined(self.lines(cells)), 2 * self.room)

    def route(self, cells: Integers) -> Path | None:
        """Return a line that bends with the paths, or None if some step takes no passage."""
        onward = sides_between(self._layout, self._exits, cells[:-1], cells[1:])
        back = sides_between(self._layout, self._exits, cells[1:], cells[:-1])
        if not onward.all():
            return None
        doors = (np.pad(onward, (0, 1)) | np.pad(back, (1, 0))) & self._level_sides
        return _joined(self._between(cells, doors, doors & doors - 1 == 0, _ROUTE_INTO_TUNNEL))

    def lines(self, cells: Integers) -> Iterator[Lines]:
        """Yield the middle lines of the paths in these cells, from door to door."""
        doors, centres = self._doors[cells], self._geometry.centres
        spoked = self._marked[cells] | (doors & doors - 1 == 0)  # Or it has at most one door.
        yield from self._between(cells, doors, spoked, _PATH_INTO_TUNNEL)
        for number, opening in self._openings.items():
            chosen = cells[cells == number]
            yield _straight(chosen, centres(chosen), np.tile(opening.door, (len(chosen), 1)))
        yield self._rooms(cells) if self._tiles else self._plazas(cells)

    def _between(
        self, cells: Integers, doors: NDArray[np.uint8], spoked: NDArray[np.bool_], tunnel: float
    ) -> Iterator[Lines]:
        """Join every two doors of each cell, and in the `spoked` ones each door to the centre."""
        centres = self._geometry.centres
        yield _straight(cells[spoked], centres(cells[spoked]), centres(cells[spoked]))
        for side in self._sides:
            chosen = cells[spoked & (doors >> side & 1 != 0)]
            yield _straight(chosen, self._door(chosen, side, tunnel)[0], centres(chosen))
        for one, other in combinations(self._sides, 2):
            pair = 1 << one | 1 << other
            yield from self._bends(cells[doors & pair == pair], one, other, tunnel)

    def _door(self, cells: Integers, side: int, tunnel: float) -> tuple[Floats, Floats]:
        """Return doors and their directions. One that leads under a bridge is moved by `tunnel`."""
        door, outward = self._geometry.doors(cells, side)
        if self._grid.crossings:
            ahead = cells + (outward.round() @ [1, self._grid.cols]).astype(int)
            dives = np.frombuffer(self._grid.crossings, np.uint8)[ahead] >> side & 1
            door = door + tunnel * dives[:, None] * outward
        return door, outward

    def _bends(self, cells: Integers, one: int, other: int, tunnel: float) -> Iterator[Lines]:
        """Join two doors of each cell by a Bézier curve that passes each at a right angle."""
        centres, controls = self._geometry.centres(cells), []
        for side in (one, other):
            door, outward = self._door(cells, side, tunnel)
            depth = ((door - centres) * outward).sum(axis=1, keepdims=True)
            controls.append([door, door - _PULL * depth * outward])
        points = np.stack([*controls[0], *controls[1][::-1]], axis=1)
        offsets = (points[:, 1:] - points[:, :1]) @ np.array([1, 1j])
        straight = (np.abs((offsets * offsets[:, 2:].conj()).imag) < 1e-9).all(axis=1)
        yield cells[straight], points[straight][:, ::3]
        yield cells[~straight], _bezier(points[~straight])

    def _rooms(self, cells: Integers) -> Lines:
        """Cross each square of four open tiles, which would otherwise have a post in its middle."""
        both = 1 << EAST | 1 << SOUTH
        corners = cells[self._doors[cells] & both == both]
        corners = corners[self._doors[corners + 1] >> SOUTH & 1 != 0]
        centres = self._geometry.centres(corners)
        return _straight(corners, centres + 0.35, centres + 0.65)

    def _plazas(self, cells: Integers) -> Lines:
        """Fill each cell that is much wider than a path with a ring and its middle."""
        geometry = self._geometry
        centres, reach = geometry.centres(cells), np.full(len(cells), np.inf)
        for side in self._sides:
            distance = np.hypot(*(geometry.doors(cells, side)[0] - centres).T)
            reach = np.where(geometry.has_side(cells, side), np.minimum(reach, distance), reach)
        wide = reach >= _LEAST_PLAZA
        turns = np.linspace(0, 2, 65)
        spiral = np.minimum(turns, 1) * np.exp(2j * np.pi * turns)
        points = (reach[wide, None] - 0.5) * spiral
        return cells[wide], centres[wide, None] + np.stack([points.real, points.imag], axis=-1)

    def _mouths(self) -> Path:
        """Return lines that wipe out the round end of each path that leaves by the rim."""
        gaps = [(door[None], outward[None]) for door, outward in self._openings.values()]
        if self._grid.wrap:
            leaving = self._doors & self._rim
            gaps += [
                self._geometry.doors(np.flatnonzero(leaving >> side & 1), side)
                for side in self._sides
            ]
        figures = [np.stack([doors, doors + _MOUTH * outward], axis=1) for doors, outward in gaps]
        return Path.of_figures(np.concatenate([np.empty((0, 2, 2)), *figures]))


def _bezier(controls: Floats) -> Floats:
    """Return points along cubic curves, which are given as curves x 4 x 2."""
    t = np.linspace(0, 1, _CHORDS + 1)[:, None]
    weights = np.array([1, 3, 3, 1]) * t ** np.arange(4) * (1 - t) ** np.arange(3, -1, -1)
    points: Floats = weights @ controls
    return points


def _straight(cells: Integers, begins: Floats, ends: Floats) -> Lines:
    return cells, np.stack([begins, ends], axis=1)


def _joined(lines: Iterable[Lines]) -> Path:
    return _together(*(Path.of_figures(figures) for _, figures in lines))


def _together(*paths: Path) -> Path:
    return Path(*map(np.concatenate, zip(*paths, strict=True)))
