"""Where the cells of an upright drawing lie, and painting a route on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.shapes.shape import Cell
from mazewalk.vision.arrays import Floats, Integers
from mazewalk.vision.findings import Point
from mazewalk.vision.label import KEY, Label, label_text
from mazewalk.vision.saving import GOAL_COLOUR, START_COLOUR, paint_lines, route_colour
from mazewalk.vision.upright.lattice import Fit

_ROUTE_WIDTH, _MARK_WIDTH = 0.3, 0.64  # Shares of a corridor.
_OUTSIDE = 4  # Cells. An end point may be given this far beyond the rim, as on an arrow.
_EDGE = 0.8  # Of a tile, from the centre of an open one. The middle of a wall is no end point.
_COMMON = 8  # Pixels. The route may have a colour that fewer than these have.
_WALL_INK, _FLOOR_INK = 0.8, 0.1  # The route covers the smoothed edge of a wall, but not the wall.
_MARK_PAINT = 0.8  # Just under paint itself, so as to take in a mark's smoothed edge.


@dataclass(frozen=True)
class LatticeOverlay:
    """Where the cells of a drawing are, and which of them it already marks."""

    fit: Fit = field(repr=False)
    marked: Sequence[Cell]
    label: Label | None
    unit = "pixels"

    @property
    def tile_length(self) -> float:
        return self.fit.xs.pitch

    def cell_at(self, point: Point) -> Cell | None:
        """A point beside the maze, or on the edge of a wall, means the nearest open cell."""
        fit, place = self.fit, np.add(point, 0.5)
        low, high = np.column_stack([fit.xs.lines[[0, -1]], fit.ys.lines[[0, -1]]])
        inner = place.clip(low, high)
        if np.abs(place - inner).max() > _OUTSIDE * fit.xs.pitch:
            return None
        col, row = (
            int(np.searchsorted(axis.lines[1:-1], at, side="right"))
            for axis, at in zip((fit.xs, fit.ys), inner, strict=True)
        )
        layout = fit.layout
        if fit.xs.pitch == 1 or not layout.is_solid(layout.grid.number((row, col))):
            return row, col
        around = product(
            range(max(row - 1, 0), min(row + 2, fit.ys.cells)),
            range(max(col - 1, 0), min(col + 2, fit.xs.cells)),
        )
        free = [cell for cell in around if not layout.is_solid(layout.grid.number(cell))]
        if not free:
            return row, col
        distances = np.abs(self._points(free) - inner).max(axis=1)
        return free[distances.argmin()] if distances.min() < _EDGE * fit.xs.pitch else (row, col)

    def points(self, cells: Iterable[Cell]) -> list[Point]:
        places = self._points(cells if isinstance(cells, Route) else list(cells)) - 0.5
        return [(x, y) for x, y in places.round(1).tolist()]

    def paint(self, image: Image.Image, maze: Maze, route: Route | None) -> PngInfo | None:
        inking, room = self.fit.inking, min(self.fit.xs.room, self.fit.ys.room)
        raster = inking.raster
        floor = Image.fromarray(raster.looked_up(np.uint8(255) * (inking.ink < _WALL_INK)))
        ends, marked = {maze.start, *maze.goals}, set(self.marked)
        for cell in marked - ends:
            self._erase_mark(image, cell)
        # The picture's own marks go back on top of the route.
        windows = [self._window(cell) for cell in ends & marked]
        marks = [image.crop(window) for window in windows]
        if route is not None:
            colour = route_colour(raster.rgb[raster.counts >= _COMMON])
            paint_lines(image, [self._corners(route)], _ROUTE_WIDTH * room, colour, floor)
        for window, mark in zip(windows, marks, strict=True):
            image.paste(mark, window, self._paint_in(window))
        for cells, colour in ((maze.goals, GOAL_COLOUR), ([maze.start], START_COLOUR)):
            dots = [self._points([cell]) for cell in cells if cell not in marked]
            paint_lines(image, dots, _MARK_WIDTH * room, colour, floor)
        return self._label_for(image, maze)

    def _label_for(self, image: Image.Image, maze: Maze) -> PngInfo:
        """Label the copy if the original was ours, or has one black or white pixel a tile."""
        text, inking = PngInfo(), self.fit.inking
        plain = inking.raster.has_black_and_white and not inking.light_walls
        if self.label and self.label.size:
            text.add_text(KEY, label_text(maze, self.label.kind))
        elif plain and image.size == (maze.cols, maze.rows):
            text.add_text(KEY, label_text(maze, "pixels"))
        return text

    def _points(self, cells: Sequence[Cell] | Route | Integers) -> Floats:
        rows, cols = np.asarray(cells).T
        return np.column_stack([self.fit.xs.centres[cols], self.fit.ys.centres[rows]])

    def _corners(self, route: Route) -> Floats:
        """Return the points where the route turns. It passes through any gaps in the rim."""
        cells = np.asarray(route)
        turns = np.ones(len(cells), bool)
        turns[1:-1] = np.diff(cells, 2, axis=0).any(axis=1)
        points = self._points(cells[turns])
        outward = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]) / 2
        outward *= [self.fit.xs.pitch, self.fit.ys.pitch]
        gaps = dict(self.fit.gaps)
        before, after = (
            [points[end] + outward[gaps[route[end]]]] if route[end] in gaps else []
            for end in (0, -1)
        )
        return np.vstack([*before, points, *after])

    def _window(self, cell: Cell) -> tuple[int, int, int, int]:
        height, width = self.fit.inking.raster.codes.shape
        top, bottom = self.fit.ys.lines[cell[0] : cell[0] + 2].clip(0, height).round()
        left, right = self.fit.xs.lines[cell[1] : cell[1] + 2].clip(0, width).round()
        return int(left), int(top), int(right), int(bottom)

    def _paint_in(self, window: tuple[int, int, int, int]) -> Image.Image:
        left, top, right, bottom = window
        inking = self.fit.inking
        return Image.fromarray(
            inking.paint[inking.raster.codes[top:bottom, left:right]] > _MARK_PAINT
        )

    def _erase_mark(self, image: Image.Image, cell: Cell) -> None:
        """Remove a mark that the user overruled, which would now contradict the route."""
        inking = self.fit.inking
        floor = inking.raster.rgb[(inking.raster.counts * (inking.ink < _FLOOR_INK)).argmax()]
        window = self._window(cell)
        image.paste(tuple(map(round, floor)), window, self._paint_in(window))
