"""Writing a maze to a named file. The name's suffix picks a drawing or a maze format."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mazewalk.api.drawing import SUFFIXES, check_drawing, draw
from mazewalk.api.writing import format_for, write
from mazewalk.formats.fitting import check_fit
from mazewalk.formats.records import Picture
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike, check_writable

if TYPE_CHECKING:
    from mazewalk.formats.coordinates import Coordinates
    from mazewalk.generators.recipe import Recipe


def check_destination(
    path: PathLike,
    *,
    format: str | None = None,
    south: PathLike | None = None,
    picture: bool = False,
) -> None:
    """Refuse a name or a folder that `write_maze` would. `picture` says that it may get one."""
    suffix = _deciding_suffix(path, format, south)
    try:
        if suffix not in SUFFIXES:
            format_for(path, format, south)
    except MazeError:
        if not (picture and _names_picture(suffix)):
            raise
    check_writable(path)
    if south is not None:
        check_writable(south)


def check_recipe(
    recipe: "Recipe",
    path: PathLike | None,
    *,
    format: str | None = None,
    south: PathLike | None = None,
) -> None:
    """Refuse, before it is made, a maze whose size or shape the output cannot take.

    `path` is None for standard output.
    """
    if path is not None and _deciding_suffix(path, format, south) in SUFFIXES:
        check_drawing(Maze(Layout(recipe.grid, recipe.allowed, recipe.kind)), path)
    elif chosen := format if path is None else format_for(path, format, south):
        check_fit(recipe.grid, recipe.kind, chosen, woven=recipe.weave > 0)


def write_maze(
    maze: Maze,
    path: PathLike,
    *,
    format: str | None = None,
    south: PathLike | None = None,
    route: Route | None = None,
    picture: Picture | None = None,
    coordinates: "Coordinates | None" = None,
    search: Mapping[str, Any] | None = None,
) -> list[str]:
    """Draw or save a maze, and return the notes for the user.

    If the maze was read from a `picture` and `path` names one, the route goes on a copy of it.
    `search` holds the keywords with which the maze was solved: a page or an animation replays that
    search, and a drawing shades what it reached if there is no route.
    """
    suffix = _deciding_suffix(path, format, south)
    if picture and _names_picture(suffix):
        picture.draw_route(maze, route, path)
    elif suffix in SUFFIXES:
        no_path = search is not None and route is None
        draw(maze, path, route=route, reachable=no_path, **(search or {}))
    else:
        return write(maze, path, format=format, south=south, route=route, coordinates=coordinates)
    return []


def write_generated(
    recipe: "Recipe",
    seed: int,
    path: PathLike,
    *,
    format: str | None = None,
    south: PathLike | None = None,
) -> list[str]:
    """Make a maze and write it as `write_maze` does, except that a GIF shows it being carved."""
    if _deciding_suffix(path, format, south) != ".gif":
        return write_maze(recipe.make(seed), path, format=format, south=south)
    from mazewalk.drawing.animation.gif import write_carving_animation

    write_carving_animation(recipe, seed, path)
    return []


def _names_picture(suffix: str | None) -> bool:
    from mazewalk.vision.saving import PICTURE_SUFFIXES  # Late, as it loads NumPy and Pillow.

    return suffix in PICTURE_SUFFIXES


def _deciding_suffix(path: PathLike, format: str | None, south: PathLike | None) -> str | None:
    """Return the path's suffix, or None where the user has named a format and it has no say."""
    return Path(path).suffix.lower() if format is None and south is None else None
