"""One reading of a picture as walls and floor, and the measure of how well it explains it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazewalk.vision.arrays import Flags, Floats, Integers
from mazewalk.vision.photos.outline import THICKEST, Outline
from mazewalk.vision.photos.regions import (
    FRINGE,
    Components,
    distance_to,
    grown,
    points_of,
    ridge_of,
)
from mazewalk.vision.score import Agreement

WALL_INK = 0.4  # Under half of a usual wall's ink, as thin walls are fainter than the rest.
FAINT_INK = 0.25  # A wall that has nearly faded, or a smudge.
_OFF_FLOOR = 4  # Pitches. An end point may be given this far outside the maze.
_MOST_SIGHTED = 1500  # Pixels of floor. What is further than all these is not beside a point.
_CLIMBS = 2  # Steps from the side of a corridor to its middle.
# Lengths in corridor widths.
_LEAST_PIECE = 6  # Of corridor. A dent in the rim has less.
_CELL_RADIUS = 0.4  # Of a disc that fits in a cell, but not in the loop of a letter.
_SPECK = 0.35  # Ink that is no longer than this is dirt.
CRACK = 0.14  # The radius of a disc that passes every corridor, but no crack in a wall.
_NARROWEST, _WIDEST = 0.3, 3.0  # A space outside these widths is a blemish or a room.
_LEAST_LENGTH = 12  # Of all corridors together. A letter or a logo has less.
# Other ratios.
_FOLDED = 1.4  # Corridors are this many times as long as their maze. A mere channel is not.
_WIDE_OPEN = 0.6  # The share of a rim that may be open before nothing is left of a maze.
_PAGE_AS_WALL = 0.75  # Mazes are mostly printed on the colour of their floor.


@dataclass(frozen=True)
class Tracing:
    """A maze's outline, and the ink that counts as wall: 0 on the floor, 1 on a usual wall."""

    ink: Floats
    outline: Outline
    erased: Flags  # Strokes that this reading takes for a drawn route.
    solid: Flags  # Wide areas in the shade of the walls.

    @cached_property
    def inside(self) -> Flags:
        """What a route may use. The rim's outer edge is barred, however faint it is."""
        outline = self.outline
        return outline.inside & ~(outline.walls & self.rim)

    @cached_property
    def rim(self) -> Flags:
        """The outermost pixels within the outline."""
        outside = np.pad(~self.outline.inside, 1, constant_values=True)
        return self.outline.inside & grown(outside, FRINGE)[1:-1, 1:-1]

    @cached_property
    def distance_outside(self) -> Floats:
        return distance_to(self.outline.inside)

    def nearest_floor(self, point: NDArray[Any]) -> Integers | None:
        """Return the middle of the corridor that a point is in or beside, unless there is none."""
        corridor, pitch = self.outline.corridor, self.outline.pitch
        reach = int(_OFF_FLOOR * pitch)
        left, top = corner = np.maximum(np.rint(point).astype(int) - reach, 0)
        window = np.s_[top : max(0, int(point[1]) + reach), left : max(0, int(point[0]) + reach)]
        labels = self.pieces.labels[window]
        floor, walls = self._walkable[labels], self.outline.walls[window]
        place = _nearest_in_sight(floor, walls, point - corner)
        if place is None or np.hypot(*(place + corner - point)) > reach:
            return None
        around = points_of(labels == labels[place[1], place[0]])
        clearance = self.clearance[window]
        for _ in range(_CLIMBS):  # Each step stays within the free disc, so crosses no wall.
            step = min(clearance[place[1], place[0]], corridor / 4)
            free = around[np.hypot(*(around - place).T) <= step]
            place = free[clearance[free[:, 1], free[:, 0]].argmax()]
        found: Integers = place + corner
        return found

    @cached_property
    def _walkable(self) -> Flags:
        """Flag each piece of the floor, but not the dents outside the rim or holes in the ink."""
        corridor, pieces = self.outline.corridor, self.pieces
        long = pieces.count_in(self.middles) > _LEAST_PIECE * corridor
        roomy = pieces.count_in(self.clearance > _CELL_RADIUS * corridor) > 0
        walkable: Flags = np.where(pieces.count_in(self.rim) > 0, long, long | roomy)
        return walkable

    def walls(self, level: float) -> Flags:
        """Return the walls if all ink above a level counts."""
        strokes = Components.of(self.ink > level)
        within = 2 * strokes.count_in(self.outline.inside) > strokes.areas  # Not so an arrow.
        within |= strokes.count_in(self.outline.walls) > 0
        return strokes.where(within & (strokes.extents > _SPECK * self.outline.corridor))

    @cached_property
    def usual_walls(self) -> Flags:
        return self.walls(WALL_INK)

    @cached_property
    def clearance(self) -> Floats:
        """The distance from each pixel to the nearest wall."""
        return distance_to(self.usual_walls)

    @cached_property
    def middles(self) -> Flags:
        """The middle lines of the corridors."""
        width = self.clearance * (2 / self.outline.corridor)
        return ridge_of(self.clearance) & self.inside & (width > _NARROWEST) & (width < _WIDEST)

    @cached_property
    def pieces(self) -> Components:
        """The connected parts of the floor."""
        passable = self.clearance > CRACK * self.outline.corridor
        return Components.of(passable & self.inside, diagonal=False)

    @cached_property
    def floor(self) -> Flags:
        """The part of the floor that has the most corridors."""
        lengths = self.pieces.count_in(self.middles)
        return self.pieces.where(np.arange(len(lengths)) == lengths.argmax())

    @cached_property
    def openings(self) -> Flags:
        """Where the floor meets the outside."""
        return self.floor & self.rim

    @property
    def is_torn(self) -> bool:
        """Whether the rim is open in more places than an entrance and an exit."""
        return len(Components.of(grown(self.openings, FRINGE)).areas) - 1 > 2

    @cached_property
    def score(self) -> Agreement:
        outline, inside = self.outline, self.inside
        length = np.count_nonzero(self.middles & self.floor)
        total = np.count_nonzero(self.middles)
        extent = max(np.count_nonzero(inside.any(axis=axis)) for axis in (0, 1))
        if length < _LEAST_LENGTH * outline.corridor or total < _FOLDED * extent:
            return Agreement(connected=0)
        walls = np.count_nonzero(outline.walls & inside)
        stray = np.count_nonzero(((self.ink > WALL_INK) & ~outline.walls | self.erased) & inside)
        rim = self.rim
        open_share = np.count_nonzero(self.openings) / np.count_nonzero(rim)
        thickness = outline.thickness / outline.corridor
        on_solid = self.solid[rim].mean() > 0.5
        return Agreement(
            explained=walls / (walls + stray / 2),
            connected=length / total,
            enclosed=max(0, 1 - open_share / _WIDE_OPEN),
            usual=float(np.interp(thickness, [1, THICKEST], [1, 0])) * _PAGE_AS_WALL**on_solid,
        )


def _nearest_in_sight(floor: Flags, walls: Flags, point: NDArray[Any]) -> Integers | None:
    """Return the nearest floor that no wall hides from a point, or else the nearest of all."""
    places = points_of(floor)
    if not len(places):
        return None
    places = places[np.hypot(*(places - point).T).argsort()[:_MOST_SIGHTED]]
    shares = np.linspace(0, 1, max(walls.shape))[:, None, None]
    rays = np.rint(point + shares * (places - point)).astype(int)
    rays = rays.clip(0, np.subtract(walls.shape[::-1], 1))
    hidden = walls[rays[..., 1], rays[..., 0]].any(axis=0)
    found: Integers = places[hidden.argmin()]
    return found
