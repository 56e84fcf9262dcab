"""Writing a maze to a named file. The name's suffix picks a drawing or a maze format."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mazewalk.api.drawing import SUFFIXES, draw
from mazewalk.api.writing import write
from mazewalk.formats.records import Picture
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.support.files import PathLike

if TYPE_CHECKING:
    from mazewalk.generators.recipe import Recipe

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".webp")


def write_maze(
    maze: Maze,
    path: PathLike,
    *,
    format: str | None = None,
    south: PathLike | None = None,
    route: Route | None = None,
    picture: Picture | None = None,
    search: Mapping[str, Any] | None = None,
) -> list[str]:
    """Draw or save a maze, and return the notes for the user.

    If the maze was read from a `picture` and `path` names one, the route goes on a copy of it.
    `search` holds the keywords with which the maze was solved: a page or an animation replays that
    search, and a drawing shades what it reached if there is no route.
    """
    suffix = _deciding_suffix(path, format, south)
    if picture and suffix in _PICTURE_SUFFIXES:
        picture.draw_route(maze, route, path)
    elif suffix in SUFFIXES:
        no_path = search is not None and route is None
        draw(maze, path, route=route, reachable=no_path, **(search or {}))
    else:
        return write(maze, path, format=format, south=south, route=route)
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


def _deciding_suffix(path: PathLike, format: str | None, south: PathLike | None) -> str | None:
    """Return the path's suffix, or None where the user has named a format and it has no say."""
    return Path(path).suffix.lower() if format is None and south is None else None
