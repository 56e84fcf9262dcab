"""Drawing a route on the user's own picture."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageChops, ImageDraw
from PIL.PngImagePlugin import PngInfo

from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike, replacing
from mazewalk.vision.label import KEY, label_of, label_text
from mazewalk.vision.opening import open_picture
from mazewalk.vision.upright.colours import Floats
from mazewalk.vision.upright.lattice import Fit, pixels_at

Colour = tuple[int, int, int]

_START, _GOAL = (0, 168, 90), (226, 60, 24)
_ROUTES = [(31, 127, 240), (226, 40, 200), (245, 190, 0)]
_SMOOTH_PIXELS = 30_000_000
_ROUTE_WIDTH, _MARK_WIDTH = 0.3, 0.64  # Shares of a corridor.
_JPEG = {"format": "JPEG", "quality": 95, "subsampling": 0}
_ENCODINGS: dict[str, dict[str, Any]] = {
    ".png": {"format": "PNG"},
    ".jpg": _JPEG,
    ".jpeg": _JPEG,
    ".bmp": {"format": "BMP"},
    ".webp": {"format": "WEBP", "lossless": True},
}
_LONGEST_SIDES = {"JPEG": 65_500, "WEBP": 16_383}


@dataclass(frozen=True)
class Overlay:
    """A picture, where its cells are, and which of them it already marks."""

    data: bytes
    name: str
    fit: Fit = field(repr=False)
    marked: Sequence[Cell]

    def draw_route(self, maze: Maze, route: Route | None, path: PathLike) -> None:
        """Save the picture with the route, if there is one, and with marks on the end points."""
        encoding = _ENCODINGS.get(Path(path).suffix.lower())
        if encoding is None:
            raise MazeError(f"{path}: a picture is saved as one of {', '.join(_ENCODINGS)}")
        original = open_picture(self.data, self.name)
        if max(original.size) > _LONGEST_SIDES.get(encoding["format"], max(original.size)):
            raise MazeError(f"{path}: the picture is too large for this format; use .png")
        text = PngInfo()
        label, inking = label_of(original), self.fit.inking
        plain = inking.raster.has_black_and_white and not inking.light_walls
        if label:
            text.add_text(KEY, label_text(maze, label.kind))
        elif plain and original.size == (maze.cols, maze.rows):
            text.add_text(KEY, label_text(maze, "pixels"))
        image = original.convert("RGB")
        del original

        ends = {maze.start, *maze.goals}
        for cell in set(self.marked) - ends:
            self._erase_mark(image, cell)
        kept = [
            (self._window(cell), image.crop(self._window(cell))) for cell in ends & {*self.marked}
        ]
        if route is not None:
            self._stroke(image, [self._corners(route)], _ROUTE_WIDTH, self._route_colour())
        for window, before in kept:
            image.paste(before, window, self._paint_in(window))
        for cells, colour in ((maze.goals, _GOAL), ([maze.start], _START)):
            dots = [self._points([cell]) for cell in cells if cell not in self.marked]
            self._stroke(image, dots, _MARK_WIDTH, colour)
        with replacing(path) as stream:
            image.save(stream, pnginfo=text, **encoding)

    def _points(self, cells: Any) -> Floats:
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

    def _route_colour(self) -> Colour:
        """Choose a colour that neither the floor, the walls nor any paint is near."""
        raster = self.fit.inking.raster
        common = raster.rgb[raster.counts >= 8]
        distances = [np.linalg.norm(common - hue, axis=1).min(initial=255) for hue in _ROUTES]
        return _ROUTES[int(np.minimum(distances, 140).argmax())]

    def _stroke(
        self, image: Image.Image, lines: list[Floats], share: float, colour: Colour
    ) -> None:
        """Paint lines with round ends and joints, and dots, anywhere but on the walls."""
        if not lines:
            return
        width = share * min(self.fit.xs.room, self.fit.ys.room)
        points = np.vstack(lines)
        low = pixels_at(points.min(axis=0) - width).clip(0)
        high = np.minimum(pixels_at(points.max(axis=0) + width) + 1, image.size)
        size = high - low
        scale = 1 if width < 1.5 else int(np.clip(np.sqrt(_SMOOTH_PIXELS / size.prod()), 1, 4))
        mask = Image.new("L", tuple((size * scale).tolist()))
        pen, thickness = ImageDraw.Draw(mask), max(1, round(width * scale))
        for line in lines:
            places = [(x, y) for x, y in pixels_at((line - low) * scale).tolist()]
            pen.line(places * (2 if len(places) == 1 else 1), 255, thickness)
            near, far = (thickness - 1) // 2, thickness // 2
            for x, y in places if thickness > 1 else ():
                pen.ellipse((x - near, y - near, x + far, y + far), 255)
        inking = self.fit.inking
        codes = inking.raster.codes[low[1] : high[1], low[0] : high[0]]
        floor = Image.fromarray((np.uint8(255) * (inking.ink < 0.8))[codes])
        image.paste(colour, tuple(low.tolist()), ImageChops.darker(mask.reduce(scale), floor))

    def _window(self, cell: Cell) -> tuple[int, int, int, int]:
        height, width = self.fit.inking.raster.codes.shape
        top, bottom = self.fit.ys.lines[cell[0] : cell[0] + 2].clip(0, height).round()
        left, right = self.fit.xs.lines[cell[1] : cell[1] + 2].clip(0, width).round()
        return int(left), int(top), int(right), int(bottom)

    def _paint_in(self, window: tuple[int, int, int, int]) -> Image.Image:
        left, top, right, bottom = window
        inking = self.fit.inking
        return Image.fromarray(inking.paint[inking.raster.codes[top:bottom, left:right]] > 0.8)

    def _erase_mark(self, image: Image.Image, cell: Cell) -> None:
        """Remove a mark that the user overruled, which would now contradict the route."""
        inking = self.fit.inking
        floor = inking.raster.rgb[(inking.raster.counts * (inking.ink < 0.1)).argmax()]
        window = self._window(cell)
        image.paste(tuple(map(round, floor)), window, self._paint_in(window))
