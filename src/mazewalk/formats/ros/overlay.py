"""Drawing a route on a ROS map, pixel for pixel, so that the two can be laid over each other."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from mazewalk.formats.greys import greys_of
from mazewalk.formats.source import Source
from mazewalk.model.arrays import as_array
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route
from mazewalk.support.files import PathLike
from mazewalk.vision.saving import (
    GOAL_COLOUR,
    ROUTE_COLOURS,
    START_COLOUR,
    paint_lines,
    save_picture,
)

_MARGIN_COLOUR = (255, 224, 178)
_UNKNOWN_COLOUR = (205, 205, 205)
_PIXELS_A_STROKE = 400  # A larger map gets a wider line, which still shows when it fits a screen.


@dataclass(frozen=True)
class MapOverlay:
    """A map's picture, and its tiles before any radius was applied."""

    picture: Source
    layout: Layout

    def draw_route(self, maze: Maze, route: Route | None, path: PathLike) -> None:
        """Save the map with the route, the end points, and the margin that the radius bars."""
        greys = greys_of(self.picture)
        shades = (np.arange(greys.white + 1) * 255 // greys.white).astype(np.uint8)
        image = Image.fromarray(shades[greys.levels]).convert("RGB")
        if greys.transparent is not None:
            image.paste(_UNKNOWN_COLOUR, mask=Image.fromarray(greys.transparent))
        walls, barred = (
            as_array(layout.grid, layout.solids()) for layout in (self.layout, layout_of(maze))
        )
        image.paste(_MARGIN_COLOUR, mask=Image.fromarray(barred > walls))

        width = 1 + max(image.size) // _PIXELS_A_STROKE
        dot = max(1, min(5 + 2 * width, min(image.size) // 20))
        floor = Image.fromarray(np.uint8(255) * (walls == 0))
        for lines, thickness, colour in (
            ([route] if route else [], width, ROUTE_COLOURS[0]),
            ([[goal] for goal in maze.goals], dot, GOAL_COLOUR),
            ([[maze.start]], dot, START_COLOUR),
        ):
            centres = [np.asarray(cells)[:, ::-1] + 0.5 for cells in lines]
            paint_lines(image, centres, thickness, colour, floor)
        save_picture(image, path)
