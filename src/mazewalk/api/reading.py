"""From a file to a maze."""

import warnings
from collections.abc import Iterable
from typing import Any, NamedTuple

from mazewalk.formats.coordinates import Coordinates, Point, checked_points, locate
from mazewalk.formats.detector import read_any, read_as
from mazewalk.formats.endpoints import settle
from mazewalk.formats.records import Caution, Options, Picture
from mazewalk.formats.source import Source
from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Cell
from mazewalk.support.checks import whole_number
from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike

__all__ = ["Reading", "Source", "load", "loads", "read"]


class Reading(NamedTuple):
    """A maze, the format it was in, what was inferred, and the picture if it came from one."""

    maze: Maze
    format: str
    notes: list[str]
    picture: Picture | None
    coordinates: Coordinates | None = None  # Where the file has units of its own.


def load(
    path: PathLike,
    *,
    format: str | None = None,
    south: PathLike | None = None,
    wall: str | None = None,
    passable: str | None = None,
    start_mark: str | None = None,
    goal_mark: str | None = None,
    start: Cell | None = None,
    goals: Iterable[Cell] | None = None,
    start_at: Point | None = None,
    goal_at: Point | Iterable[Point] | None = None,
    radius: float | None = None,
    page: int | None = None,
) -> Maze:
    """Read a maze from a text file, a picture or an array file. The content tells the format.

    `south` is the second of two course wall files. `wall` holds the symbols that are walls, or
    `passable` those that are open; `start_mark` and `goal_mark` are those of the end points.
    `start` and `goals` override the file's. So do `start_at` and `goal_at`, which are (x, y) in
    the file's own units: a picture's pixels, or a ROS map's metres. `radius` closes the tiles that
    lie within that distance of a wall. `page` is a page of a PDF or TIFF, counted from 1.

    A file that is no maze, or that could be read in two ways, raises `MazeFormatError`.
    """
    source, second = Source.of(path), None if south is None else Source.of(south)
    options = _checked(
        second, wall, passable, start_mark, goal_mark, start_at, goal_at, radius, page
    )
    return _warned(_read(source, format, options, start, goals))


def loads(
    text: str | bytes,
    *,
    format: str | None = None,
    south: str | bytes | None = None,
    wall: str | None = None,
    passable: str | None = None,
    start_mark: str | None = None,
    goal_mark: str | None = None,
    start: Cell | None = None,
    goals: Iterable[Cell] | None = None,
    start_at: Point | None = None,
    goal_at: Point | Iterable[Point] | None = None,
    radius: float | None = None,
    page: int | None = None,
) -> Maze:
    r"""Read a maze as `load` does, from the content of a file. `south` is content too.

    >>> loads("2\n0 0\n1 0\n")
    <Maze: 2x2 tiles, from (0, 0) to (1, 1)>
    """
    source, second = _given("text", text), None if south is None else _given("south text", south)
    options = _checked(
        second, wall, passable, start_mark, goal_mark, start_at, goal_at, radius, page
    )
    return _warned(_read(source, format, options, start, goals))


def read(
    source: Source,
    *,
    format: str | None = None,
    start: Cell | None = None,
    goals: Iterable[Cell] | None = None,
    nearest: bool = False,
    **options: Any,
) -> Reading:
    """Read with the keywords of `load`, and keep what the command line tells the user.

    With `nearest`, a point of `goal_at` may lie on a wall.
    """
    return _read(source, format, _checked(**options), start, goals, nearest)


def _checked(
    south: Source | None = None,
    wall: str | None = None,
    passable: str | None = None,
    start_mark: str | None = None,
    goal_mark: str | None = None,
    start_at: Point | None = None,
    goal_at: Point | Iterable[Point] | None = None,
    radius: float | None = None,
    page: int | None = None,
) -> Options:
    symbols = {"wall": wall, "passable": passable, "start_mark": start_mark, "goal_mark": goal_mark}
    for name, value in symbols.items():
        if value is not None and not (isinstance(value, str) and value):
            raise MazeError(
                f"{name} must be a string of symbols, such as '#' or '0', not {value!r}"
            )
    page = None if page is None else whole_number(page, "page", least=1)
    points = checked_points(start_at, goal_at, radius)
    return Options(south, wall, passable, start_mark, goal_mark, *points, page)


def _read(
    source: Source,
    format: str | None,
    options: Options,
    start: Cell | None,
    goals: Iterable[Cell] | None,
    nearest: bool = False,
) -> Reading:
    if options.south is not None:
        if format is not None and str(format) != "walls":
            raise MazeError(f"--south is for course wall files, not for {format}")
        format = "walls"
    if format is None:
        format, found = read_any(source, options)
    else:
        found = read_as(format, source, options)
    found, start, goals = locate(source, found, options, start, goals, nearest)
    maze, notes = settle(source, found, start, goals)
    return Reading(maze, format, notes, found.picture, found.coordinates)


def _given(name: str, content: str | bytes) -> Source:
    if isinstance(content, str):
        return Source(name, content.encode(errors="replace"))
    if isinstance(content, bytes | bytearray | memoryview):
        return Source(name, bytes(content))
    raise MazeError(f"the {name} must be str or bytes, not {type(content).__name__}")


def _warned(reading: Reading) -> Maze:
    for note in reading.notes:
        if isinstance(note, Caution):
            warnings.warn(str(note), stacklevel=3)
    return reading.maze
