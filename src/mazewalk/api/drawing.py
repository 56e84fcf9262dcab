"""`draw`, which picks a back end by the file's suffix."""

import io
import os
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from mazewalk.drawing.style import Style, style_of
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import Cell
from mazewalk.solvers.table import METHODS
from mazewalk.support.checks import choose
from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike, replacing

SUFFIXES = (".svg", ".png", ".pdf", ".html", ".gif")


def draw(
    maze: Maze,
    path: PathLike | BinaryIO,
    *,
    format: str | None = None,
    route: Iterable[Cell] | None = None,
    style: Style | str | None = None,
    title: str | None = None,
    font: PathLike | None = None,
    heatmap: bool = False,
    reachable: bool = False,
    method: str = "bfs",
    order: str = "NESW",
    diagonal: bool = False,
) -> None:
    """Draw a maze to a `.svg`, `.png` or `.pdf` file, or its search to `.html` or `.gif`.

    `style` is a `Style` or the name of a theme. `heatmap` colours cells by their distance from the
    start, and `reachable` shades all that the start leads to. `font` is a TrueType file for the
    title. A page or animation plays the search that `method`, `order` and `diagonal` name, as in
    `solve`, and ends on what this search finds, whatever `route` and `reachable` say.
    `path` may be an open binary file, with `format` such as `"png"` if its name has no suffix.

    >>> import mazewalk as mw
    >>> maze = mw.generate(12, shape="polar", seed=1)
    >>> mw.draw(maze, "rings.svg", route=mw.solve(maze), style="dark")
    """
    from mazewalk.drawing.scene import build_scene, checked_title

    choose(method, METHODS, "method")
    suffix = check_drawing(maze, path, format=format, style=style, title=title, heatmap=heatmap)
    style, title = style_of(style), checked_title(title)
    fonts: dict[str, Path] = {}
    if title and suffix in (".png", ".pdf"):
        from mazewalk.drawing.fonts import fonts_for

        fonts = fonts_for(title, font)
    with replacing(path) if isinstance(path, str | os.PathLike) else nullcontext(path) as stream:
        if suffix == ".html":
            from mazewalk.drawing.page.html import write_page

            write_page(maze, stream, style, title, method=method, order=order, diagonal=diagonal)
            return
        if suffix == ".gif":
            from mazewalk.drawing.animation.gif import write_search_animation

            write_search_animation(
                maze, stream, style, method=method, order=order, diagonal=diagonal
            )
            return
        scene = build_scene(
            maze, style, route=route, title=title, heatmap=heatmap, reachable=reachable
        )
        if suffix == ".svg":
            from mazewalk.drawing.backends.svg import write_svg

            write_svg(scene, stream)
        elif suffix == ".png":
            from mazewalk.drawing.backends.png import write_png

            write_png(scene, stream, fonts, maze)
        else:
            from mazewalk.drawing.backends.pdf import write_pdf

            write_pdf(scene, stream, fonts)


def check_drawing(
    maze: Maze,
    path: PathLike | BinaryIO,
    *,
    format: str | None = None,
    style: Style | str | None = None,
    title: str | None = None,
    heatmap: bool = False,
) -> str:
    """Refuse what `draw` cannot draw, looking only at the maze's size. Return the file's suffix."""
    from mazewalk.drawing.framing import check_raster_size, check_vector_size
    from mazewalk.drawing.playback import check_cell_count
    from mazewalk.drawing.scene import checked_title

    grid = layout_of(maze).grid
    style, title = style_of(style), checked_title(title)
    suffix = drawing_suffix(path, format)
    if heatmap and suffix in (".html", ".gif"):
        raise MazeError(f"a {suffix} file plays a search; draw a heat map to .svg, .png or .pdf")
    if suffix == ".html":
        check_cell_count(grid, "a page")
    elif suffix == ".gif":
        if title:
            raise MazeError("an animation has no title; leave it out, or draw to .html")
        check_cell_count(grid, "an animation")
    elif suffix == ".png":
        check_raster_size(maze, style, title)
    else:
        check_vector_size(maze)
    return suffix


def drawing_suffix(path: PathLike | BinaryIO, format: str | None = None) -> str:
    """Return the suffix of the kind of drawing that `format`, or else the file's name, asks for."""
    named = isinstance(path, str | os.PathLike)
    if not named and (isinstance(path, io.TextIOBase) or not hasattr(path, "write")):
        found = type(path).__name__
        raise MazeError(f"draw takes a path, or a file that is open to write bytes, not {found}")
    if format is not None:
        return "." + choose(format, [suffix[1:] for suffix in SUFFIXES], "drawing format")
    name = path if named else getattr(path, "name", None)
    suffix = Path(name).suffix.lower() if isinstance(name, str | os.PathLike) else ""
    if suffix in SUFFIXES:
        return suffix
    if not named:
        raise MazeError('say what to draw into an open file, such as format="png"')
    raise MazeError(f"cannot draw to {path}: the name must end in one of {', '.join(SUFFIXES)}")
