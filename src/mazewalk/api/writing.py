"""From a maze to a file."""

import os
import warnings
from contextlib import ExitStack
from typing import TYPE_CHECKING

from mazewalk.formats.endpoints import runs_between_corners
from mazewalk.formats.fitting import can_mark_ends
from mazewalk.formats.records import Request, Written
from mazewalk.formats.table import FORMATS, writer_of
from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route
from mazewalk.support.blocks import write_all
from mazewalk.support.checks import shown
from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike, path_text, replacing

if TYPE_CHECKING:
    from pathlib import Path

    from mazewalk.formats.coordinates import Coordinates

__all__ = ["Written", "dumps", "format_for", "render", "save", "write"]

_PLAIN_SUFFIXES = ("", ".txt")
_PICTURE_SUFFIXES = (".bmp", ".jpeg", ".jpg", ".pbm", ".pgm", ".ppm", ".tif", ".tiff", ".webp")


def save(
    maze: Maze, path: PathLike, *, format: str | None = None, south: PathLike | None = None
) -> None:
    """Write a maze to a file, in `format` or else in the one that the suffix names.

    `.json` holds everything, and `.txt` gets the plainest text that reads back as an equal maze.
    With `south`, the maze goes into two course wall files. A format that cannot hold the walls
    raises `MazeError`; one that changes the coordinates, or drops the end points or the costs,
    gives a warning. The seed and a dungeon's list of rooms are left out where they have no place.
    """
    _warn(write(maze, path, format=format, south=south))


def dumps(maze: Maze, *, format: str | None = None) -> str:
    """Return a maze as text: in `format`, or else the plainest that `loads` reads back as equal.

    >>> print(dumps(Maze.from_tiles([[0, 0], [1, 0]])), end="")
    2
    0 0
    1 0
    """
    _check_format(format)
    if (row := FORMATS.get(format or "")) and row.binary and row.writer:
        raise MazeError(f"{format} is not text; write it with save")
    written = render(maze, format)
    _warn(written.notes)
    return written.content.decode()


def render(maze: Maze, format: str | None = None, *, route: Route | None = None) -> Written:
    """Return a maze as one file's content, with the route marked where the format can."""
    return _written(maze, format, Request(route))


def write(
    maze: Maze,
    path: PathLike,
    *,
    format: str | None = None,
    south: PathLike | None = None,
    route: Route | None = None,
    coordinates: "Coordinates | None" = None,
) -> list[str]:
    """Write a maze and any files that go with it, all or none. Return the notes for the user."""
    request = Request(route, _as_path(path), south, coordinates)
    written = _written(maze, format_for(path, format, south), request)
    with ExitStack() as files:
        for target, content in [(path, written.content), *written.side_files]:
            stream = files.enter_context(replacing(target))
            write_all(stream, content)
            stream.flush()  # A full disk must show before any file is replaced.
    return written.notes


def format_for(path: PathLike, format: str | None, south: PathLike | None) -> str | None:
    """Check what the user asks for, and name the format. None stands for the plainest."""
    target = _as_path(path)
    _check_format(format)
    if south is not None:
        if format not in (None, "walls"):
            raise MazeError(f"a south file belongs to the walls format, not to {format}")
        if os.path.realpath(path_text(south)) == os.path.realpath(target):
            raise MazeError("the east and the south file need different names")
        return "walls"
    if format is None:
        return _by_suffix(target)
    writer_of(format)
    if format in ("pixels", "costs") and target.suffix.lower() not in (".csv", ".npy", ".txt"):
        from mazewalk.formats.pixels import encoding_of

        encoding_of(target)
    return format


def plainest(maze: Maze, solved: bool = False) -> str:
    """Name the plainest format that shows any route, and from which the maze reads back."""
    layout, at_corners = layout_of(maze), runs_between_corners(maze)
    if layout.costs:
        return "json"
    if maze.kind == "tiles":
        fits = (at_corners and (maze.rows == maze.cols)) or can_mark_ends(maze)
        return "tiles" if fits else "json"
    if not layout.grid.plain or SOLID in layout.cells or layout.has_one_way():
        return "json"
    if solved:
        return "art" if can_mark_ends(maze) else "json"
    return "walls" if at_corners else "json"


def _written(maze: Maze, format: str | None, request: Request) -> Written:
    layout_of(maze)  # It refuses what is no maze.
    if format is None:
        format = plainest(maze, request.route is not None)
    return writer_of(format)(maze, request)


def _check_format(format: object) -> None:
    if not (format is None or isinstance(format, str)):
        raise MazeError(f"format must be a name such as 'json', not {shown(format)}")


def _as_path(path: PathLike) -> "Path":
    from pathlib import Path  # Late, as it is slow to load and a pipe has no path.

    return Path(path_text(path))


def _by_suffix(path: "Path") -> str | None:
    suffix = path.suffix.lower()
    formats = {known: name for name, row in FORMATS.items() for known in row.suffixes}
    if suffix in formats or suffix in _PLAIN_SUFFIXES:
        return formats.get(suffix)
    from mazewalk.api.drawing import SUFFIXES

    if suffix in (*SUFFIXES, *_PICTURE_SUFFIXES):
        advice = "use draw for a drawing, or the pixels format for one pixel a tile"
        raise MazeError(f"{path}: {suffix} is a picture; {advice}")
    known = ", ".join([".txt", *formats])
    raise MazeError(f"{path}: {suffix} names no format; use {known}, or name one with --to")


def _warn(notes: list[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=3)
