"""The picture that a maze shows of itself in a notebook."""

from mazewalk.drawing.backends.svg import svg_lines
from mazewalk.drawing.framing import frame_of
from mazewalk.drawing.scene import build_scene
from mazewalk.drawing.style import Style
from mazewalk.model.maze import Maze

_MOST_CELLS = 50_000  # A notebook stores each picture, and slows down with large ones.
_LONGEST_SIDE = 1000
_SIDE_IN_PIXELS = 560


def notebook_svg(maze: Maze) -> str | None:
    """Return the maze as SVG, or None if it is too large to show unasked."""
    if maze.rows * maze.cols > _MOST_CELLS or max(maze.rows, maze.cols) > _LONGEST_SIDE:
        return None
    box = frame_of(maze, Style()).box
    cell_size = min(max(int(_SIDE_IN_PIXELS / max(box.width, box.height)), 4), 28)
    return "\n".join(svg_lines(build_scene(maze, Style(cell_size=cell_size))))
