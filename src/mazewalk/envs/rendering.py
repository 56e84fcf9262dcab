"""A maze with an agent in it, as text or as pixels."""

import sys
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import Cell

if TYPE_CHECKING:
    from PIL.Image import Image

    from mazewalk.drawing.scene import Scene

_AGENT_RADIUS = 0.65  # As a share of the room in a cell.


def _as_text(maze: Maze, agent: Cell) -> str:
    """Draw the agent as A. It takes the place of the start's S."""
    from mazewalk.drawing.terminal.picture import terminal_picture

    endless = {"lines": sys.maxsize, "columns": sys.maxsize}
    text = terminal_picture(
        maze.with_endpoints(agent), None, **endless, encoding="utf-8", colour=False
    )
    assert text is not None
    return text.replace("S", "A")


def _as_pixels(maze: Maze, agent: Cell) -> NDArray[np.uint8]:
    """Draw the agent as a disc in the route's colour."""
    from PIL import ImageDraw

    scene, background = _background(maze)
    grid, image = layout_of(maze).grid, background.copy()
    ((x, y),) = scene.frame.to_pixels(grid.geometry.centres(np.array([grid.number(agent)])))
    radius = _AGENT_RADIUS * grid.tiling.room * scene.frame.cell_size
    box = x - radius, y - radius, x + radius - 1, y + radius - 1
    ImageDraw.Draw(image).ellipse(box, scene.palette.route)
    return np.array(image)


@lru_cache(maxsize=16)
def _background(maze: Maze) -> "tuple[Scene, Image]":
    from mazewalk.drawing.backends.png import render
    from mazewalk.drawing.scene import build_scene
    from mazewalk.drawing.style import Style

    scene = build_scene(maze, Style())
    return scene, render(scene).convert("RGB")


RENDERERS: dict[str, Callable[[Maze, Cell], Any]] = {"ansi": _as_text, "rgb_array": _as_pixels}
