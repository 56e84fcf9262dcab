"""The size of a picture, which is known before any drawing, and the limits on it."""

import math
from dataclasses import dataclass
from unicodedata import east_asian_width

from mazewalk.drawing.style import Style
from mazewalk.drawing.weaves import HALF_BRIDGE
from mazewalk.model.grid import MAX_CELLS, Grid
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, describe, layout_of
from mazewalk.shapes.paths import Floats
from mazewalk.shapes.shape import Box
from mazewalk.support.errors import MazeError

MAX_PIXELS = 175_000_000  # Pillow, among others, refuses to open a larger picture.
MAX_RASTER_CELLS = 25_000_000
MAX_VECTOR_CELLS = 5_000_000
MAX_CORRIDOR_CELLS = 100_000  # An open hexagon takes fifteen curves.
_COMFORTABLE_PIXELS = 40_000_000
_USUAL_SIDE, _SMALLEST_USUAL_CELL, _LARGEST_USUAL_CELL = 1000, 12, 40  # In pixels.
_WIDE_LETTER, _LETTER = 1.05, 0.7  # In ems, and generous, as an SVG's font is not known here.


@dataclass(frozen=True)
class Frame:
    """A picture's measures in pixels. `origin` is where the plane's (0, 0) falls."""

    width: int
    height: int
    origin: tuple[float, float]
    cell_size: int
    wall_width: int
    margin: int
    title_size: int

    @property
    def box(self) -> Box:
        """The part of the plane that the picture shows."""
        x, y = self.origin
        return Box(*(length / self.cell_size for length in (-x, -y, self.width, self.height)))

    @property
    def title_baseline(self) -> int:
        return self.margin + self.title_size

    def to_pixels(self, points: Floats) -> Floats:
        return points * self.cell_size + self.origin


def frame_of(maze: Maze, style: Style, title: str = "") -> Frame:
    """Measure the picture. Without a chosen cell size, larger mazes get smaller cells."""
    layout = layout_of(maze)
    least = _least_cell_size(layout, style)
    if style.cell_size is not None:
        if style.cell_size < least:
            advice = f"use a cell size (--cell-size) of at least {least}"
            raise MazeError(
                f"cells of size {style.cell_size} leave no room between walls; {advice}"
            )
        return _frame(layout, style, style.cell_size, title)
    box = layout.grid.tiling.box
    usual = _USUAL_SIDE // math.ceil(max(box.width, box.height))
    usual = min(max(usual, _SMALLEST_USUAL_CELL), _LARGEST_USUAL_CELL)
    for cell_size in range(max(usual, 3 * (style.wall_width or 0)), least, -1):
        frame = _frame(layout, style, cell_size, title)
        if frame.width * frame.height <= _COMFORTABLE_PIXELS:
            return frame
    return _frame(layout, style, least, title)


def check_raster_size(maze: Maze, style: Style, title: str = "") -> None:
    """Refuse a PNG that is too large, and say what would fit."""
    layout = layout_of(maze)
    _check_cells(maze, MAX_RASTER_CELLS, "a picture")
    frame = frame_of(maze, style, title)
    if frame.width * frame.height <= MAX_PIXELS:
        return
    advice = "use a smaller maze, margin (--margin) or wall width (--wall-width)"
    for cell_size in range(frame.cell_size, _least_cell_size(layout, style) - 1, -1):
        smaller = _frame(layout, style, cell_size, title)
        if smaller.width * smaller.height <= MAX_PIXELS:
            advice = f"a cell size (--cell-size) of {cell_size} or less would fit"
            break
    size = f"{frame.width:,}x{frame.height:,} pixels"
    raise MazeError(f"{size} are more than the limit of {MAX_PIXELS // 10**6} million; {advice}")


def check_vector_size(maze: Maze) -> None:
    """Refuse an SVG or PDF that no viewer would open."""
    _check_cells(maze, MAX_VECTOR_CELLS, "SVG and PDF")


def check_corridors(grid: Grid) -> None:
    if grid.count > MAX_CORRIDOR_CELLS:
        size = grid.tiling.describe("cells")
        most = f"the limit of {MAX_CORRIDOR_CELLS:,} cells for corridors"
        raise MazeError(f"a maze of {size} is over {most}; draw its walls instead")


def _check_cells(maze: Maze, limit: int, what: str) -> None:
    grid = layout_of(maze).grid
    if grid.count <= limit:
        return
    if grid.count <= MAX_RASTER_CELLS:
        advice = "draw it as .png"
    elif grid.plain and grid.count * (1 if maze.kind == "tiles" else 4) < MAX_CELLS:
        advice = (
            "write one pixel a tile with --to pixels (convert, generate), or use a smaller maze"
        )
    else:
        advice = "use a smaller maze"
    most = f"the limit of {limit // 10**6} million cells for {what}"
    raise MazeError(f"a maze of {describe(maze)} is over {most}; {advice}")


def _least_cell_size(layout: Layout, style: Style) -> int:
    wall_width = style.wall_width or 1
    if layout.grid.crossings or style.corridors:
        return 5 * wall_width
    if layout.kind == "tiles":
        return 1
    return wall_width + 1 if layout.grid.tiling.square_cells else 2 * wall_width + 1


def walls_a_cell(layout: Layout, style: Style) -> int:
    """Return how many lines are as wide as a cell. Where a wall has two, they are finer."""
    return 16 if layout.grid.crossings or style.corridors else 9


def _frame(layout: Layout, style: Style, cell_size: int, title: str) -> Frame:
    box = layout.grid.tiling.box
    wall_width = style.wall_width or max(1, round(cell_size / walls_a_cell(layout, style)))
    margin = max(4, cell_size * 3 // 4) if style.margin is None else style.margin
    # Thin walls straddle the rim; the frame of a tile maze lies outside it.
    rim = 2 * wall_width if layout.kind == "tiles" else wall_width
    if layout.grid.crossings or style.corridors:
        rim += 2 * math.ceil((0.5 - HALF_BRIDGE) * cell_size)
    width = math.ceil(box.width * cell_size) + rim
    height = math.ceil(box.height * cell_size) + rim
    title_size = spare = 0
    if title:
        ems = sum(_WIDE_LETTER if east_asian_width(c) in "WF" else _LETTER for c in title)
        # On a long strip, a title in step with the length would dwarf the maze.
        extent = min(max(width, height), max(4 * min(width, height), _USUAL_SIDE))
        title_size = max(12, int(min(extent / 26 + 6, width / ems)))
        spare = max(0, math.ceil((ems * title_size - width) / 2))
    left, top = margin + spare, margin + 2 * title_size
    origin = left + rim / 2 - box.left * cell_size, top + rim / 2 - box.top * cell_size
    size = width + 2 * left, top + height + margin
    return Frame(*size, origin, cell_size, wall_width, margin, title_size)
