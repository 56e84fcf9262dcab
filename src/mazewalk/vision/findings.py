"""What a reader of pictures is asked, and what it finds."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.shapes.shape import Cell

Point = tuple[float, float]  # x and y in pixels. The first pixel's centre is 0, 0.


class NoMazeError(Exception):
    """A picture is refused. The message gives the cause and, if there is one, the remedy."""


class Hints(NamedTuple):
    """What the user said about a picture."""

    light_walls: bool | None = None
    start: Point | None = None
    goals: Sequence[Point] = ()

    @property
    def points(self) -> list[Point]:
        """The end points that were given, any start first."""
        return [self.start, *self.goals] if self.start else list(self.goals)


class Ends(NamedTuple):
    """The end points that a picture shows. A doubt means that the user must be asked."""

    starts: Sequence[Cell] = ()
    goals: Sequence[Cell] = ()
    reason: str | None = None
    doubt: str | None = None
    marked: bool = True  # Whether the picture has a mark on each.


class Overlay(Protocol):
    """Where a maze's cells lie on its picture."""

    @property
    def unit(self) -> str:
        """The unit's name, in the plural."""

    @property
    def tile_length(self) -> float:
        """The distance from one cell's centre to the next."""

    def cell_at(self, point: Point) -> Cell | None:
        """Return the cell at a point or just beside it, or None if it is far from the maze."""

    def points(self, cells: Iterable[Cell]) -> list[Point]:
        """Return a line through the cells of a route."""

    def paint(self, image: Image.Image, maze: Maze, route: Route | None) -> PngInfo | None:
        """Paint the route and its end points on the RGB picture, and return any label for it."""


class Finding(NamedTuple):
    """The maze in a picture."""

    layout: Layout
    overlay: Overlay
    ends: Ends
    light_walls: bool
    summary: str
    gaps: Sequence[Cell] = ()  # The cell inside each gap of a thin outer wall.


def shade_name(light: bool) -> str:
    return "light" if light else "dark"
