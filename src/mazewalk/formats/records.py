"""What readers and writers take and give."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from mazewalk.formats.source import Source
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.shapes.shape import Cell
from mazewalk.support.files import PathLike

if TYPE_CHECKING:
    from pathlib import Path

    from mazewalk.formats.coordinates import Coordinates, Point


class Caution(str):
    """A note that may mean a wrong answer, so that `load` gives it as a warning."""


class Picture(Protocol):
    """A user's own picture of a maze."""

    def draw_route(self, maze: Maze, route: Route | None, path: PathLike) -> None: ...


class Options(NamedTuple):
    """What the user said about a file."""

    south: Source | None = None
    wall: str | None = None
    passable: str | None = None
    start_mark: str | None = None
    goal_mark: str | None = None
    start_at: "Point | None" = None  # These three are in the file's own units.
    goal_at: "Sequence[Point]" = ()
    radius: float | None = None
    page: int | None = None  # Counted from 1.

    @property
    def describes_tiles(self) -> bool:
        """Whether the user has said that symbols are tiles, and which of them are walls."""
        return self.wall is not None or self.passable is not None

    @property
    def named_symbols(self) -> list[str]:
        flags = self.wall, self.passable, self.start_mark, self.goal_mark
        return [flag for flag in flags if flag is not None]


class Found(NamedTuple):
    """What a reader found. The end points are settled afterwards, by `endpoints.settle`."""

    layout: Layout
    starts: Sequence[Cell] = ()  # Marked in the file. Several are ambiguous.
    goals: Sequence[Cell] = ()
    convention: tuple[Cell, Sequence[Cell]] | None = None  # The format's start and goals.
    gaps: Sequence[Cell] = ()  # The cell inside each gap of a thin outer wall.
    doubt: str | None = None  # Why end points that are not marked must be asked for.
    any_ends: bool = False  # Whether unclear end points become the first and last open cell.
    notes: Sequence[str] = ()
    hint: str | None = None  # What to try if an end point comes out solid.
    summary: str | None = None  # What the file holds, to go with the hint in an error.
    seed: int | None = None
    rooms: bytes = b""  # Of a dungeon, packed as `Maze` takes them.
    picture: Picture | None = None
    coordinates: "Coordinates | None" = None  # Where the file has units of its own.
    origin: str | None = None  # Where `starts` and `goals` come from, if that needs a note.


class Request(NamedTuple):
    """What is to be written beside the maze, and where."""

    route: Route | None = None
    path: "Path | None" = None  # None for a pipe or a string.
    south: PathLike | None = None
    coordinates: "Coordinates | None" = None  # Of the file that the maze came from.


class Written(NamedTuple):
    """A file's content, what it changed or dropped, and any files that go with it."""

    content: bytes
    notes: list[str]
    side_files: Sequence[tuple[PathLike, bytes]] = ()
