"""Where the cells of a traced maze lie, and painting a route on its picture."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import cv2
import numpy as np
from PIL import Image

from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.shapes.shape import Cell
from mazewalk.vision.arrays import Floats, Integers
from mazewalk.vision.findings import Point
from mazewalk.vision.photos.floor import Floor
from mazewalk.vision.photos.proposals import Proposal
from mazewalk.vision.photos.regions import nearest, points_of
from mazewalk.vision.photos.straightening import Cells
from mazewalk.vision.saving import (
    GOAL_COLOUR,
    ROUTE_COLOURS,
    START_COLOUR,
    Colour,
    paint_lines,
    route_colour,
)

_ROUTE_WIDTH, _MARK_WIDTH = 0.36, 0.8  # Shares of a corridor.
_YELLOW = ROUTE_COLOURS[-1]
_THINNEST = 2  # Pixels.
_ROUNDING = 0.35  # Corridor widths over which the steps of a route are smoothed.
_ROUGHNESS = 0.3  # Tiles. A point that is this near to the line between its neighbours is dropped.
_SAMPLE, _LEVEL = np.s_[::8, ::8], 32  # Colours are counted in these pixels, in steps this wide.
_COMMON = 0.002  # The share of a picture from which the route avoids a colour.


@dataclass(frozen=True)
class TracedOverlay:
    """The maze has square `cells`, or else a tile for each pixel of the proposal's view."""

    proposal: Proposal = field(repr=False)
    floor: Floor = field(repr=False)
    cells: Cells | None = field(repr=False)
    given: Mapping[Point, Integers]  # Where on the floor the user's end points were taken to be.
    unit = "pixels"

    @property
    def tile_length(self) -> float:
        if self.cells is None:
            return float(1 / self.proposal.view.scale.mean())
        steps = np.diff(self.proposal.view.to_picture(self.cells.corners), axis=1)
        return float(np.linalg.norm(steps, axis=2).mean())

    def cell_of(self, place: Integers) -> Cell:
        """Return the cell at a point of the view."""
        return self.cells.cell_at(place) if self.cells else (int(place[1]), int(place[0]))

    def cell_at(self, point: Point) -> Cell | None:
        place = self.given.get(point)
        if place is None:
            place = self.proposal.floor_at(point)
            place = None if place is None else nearest(points_of(self.floor.tiles), place)[0]
        return None if place is None else self.cell_of(place)

    def points(self, cells: Iterable[Cell]) -> list[Point]:
        rows, cols = np.asarray(cells if isinstance(cells, Route) else list(cells)).T
        line = self.cells.centres[rows, cols] if self.cells else np.column_stack([cols, rows])
        if isinstance(cells, Route) and not self.cells:
            line = self._smoothed(line)
        return [(x, y) for x, y in self.proposal.view.to_picture(line).round(1).tolist()]

    def paint(self, image: Image.Image, maze: Maze, route: Route | None) -> None:
        view = self.proposal.view
        corridor = self.proposal.tracing.outline.corridor / view.scale.mean()
        if route is not None:
            line = np.array(self.points(route))
            if self.cells:
                line = view.to_picture(self._smoothed(_stepped(view.from_picture(line))))
            colour = self._route_colour()
            paint_lines(image, [line + 0.5], max(_ROUTE_WIDTH * corridor, _THINNEST), colour)
        for cells, colour in ((maze.goals, GOAL_COLOUR), ([maze.start], START_COLOUR)):
            dots = [np.array([point]) + 0.5 for point in self.points(cells)]
            paint_lines(image, dots, max(_MARK_WIDTH * corridor, 3 * _THINNEST), colour)

    def _route_colour(self) -> Colour:
        sample = self.proposal.view.pixels[_SAMPLE].reshape(-1, 3)
        levels, counts = np.unique(sample // _LEVEL, axis=0, return_counts=True)
        used = (levels[counts > _COMMON * counts.sum()] + 0.5) * _LEVEL
        # Yellow is far from white in hue, but hard to see on it.
        return route_colour(used if self.proposal.light_walls else np.vstack([used, _YELLOW]))

    def _smoothed(self, line: Floats | Integers) -> Floats:
        """Round off a line of single steps, but by less than the room that it has at each point."""
        spread = _ROUNDING * self.proposal.tracing.outline.corridor
        blurred = cv2.GaussianBlur(
            line.astype(np.float32), (1, 0), 0, sigmaY=spread, borderType=cv2.BORDER_REPLICATE
        )
        cols, rows = np.rint(line).astype(int).T
        room, shift = self.floor.clearance[rows, cols] / 2, np.asarray(blurred) - line
        smooth = line + shift * np.minimum(1, room / np.hypot(*shift.T).clip(1e-6))[:, None]
        smooth[[0, -1]] = line[[0, -1]]
        corners = cv2.approxPolyDP(smooth.astype(np.float32), _ROUGHNESS, closed=False)
        return np.asarray(corners, float)[:, 0]


def _stepped(line: Floats) -> Floats:
    """Return points one pixel apart along a line."""
    along = np.r_[0, np.hypot(*np.diff(line, axis=0).T).cumsum()]
    steps = np.linspace(0, along[-1], int(along[-1]) + 2)
    return np.column_stack([np.interp(steps, along, part) for part in line.T])
