"""`draw`, which picks a back end by the file's suffix."""

from collections.abc import Iterable
from pathlib import Path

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
    path: PathLike,
    *,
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

    >>> import mazewalk as mw
    >>> maze = mw.generate(12, shape="polar", seed=1)
    >>> mw.draw(maze, "rings.svg", route=mw.solve(maze), style="dark")
    """
    from mazewalk.drawing.framing import check_raster_size, check_vector_size
    from mazewalk.drawing.scene import build_scene, checked_title

    layout_of(maze)  # Refuses what is no maze.
    choose(method, METHODS, "method")
    style, title = style_of(style), checked_title(title)
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise MazeError(f"cannot draw to {path}: the name must end in one of {', '.join(SUFFIXES)}")
    if heatmap and suffix in (".html", ".gif"):
        raise MazeError(f"a {suffix} file plays a search; draw a heat map to .svg, .png or .pdf")
    if suffix == ".html":
        from mazewalk.drawing.page.html import write_page

        write_page(maze, path, style, title, method=method, order=order, diagonal=diagonal)
        return
    if suffix == ".gif":
        from mazewalk.drawing.animation.gif import write_search_animation

        if title:
            raise MazeError("an animation has no title; leave it out, or draw to .html")
        write_search_animation(maze, path, style, method=method, order=order, diagonal=diagonal)
        return

    if suffix == ".png":
        check_raster_size(maze, style, title)
    else:
        check_vector_size(maze)
    fonts: dict[str, Path] = {}
    if title and suffix != ".svg":
        from mazewalk.drawing.fonts import fonts_for

        fonts = fonts_for(title, font)
    with replacing(path) as stream:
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
