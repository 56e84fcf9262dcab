"""`draw`, which picks a back end by the file's suffix."""

import io
import os
import warnings
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from mazewalk.drawing.style import Style, style_of
from mazewalk.drawing.titles import checked_title
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import Cell
from mazewalk.solvers.table import METHODS
from mazewalk.support.checks import choose, truth, yes_or_no
from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike, replacing

_REPLAY_SUFFIXES = (".html", ".gif")
_MESH_SUFFIXES = (".stl", ".3mf", ".glb")
_OUTLINE_SUFFIXES = (".dxf", ".svg")
SUFFIXES = (".svg", ".png", ".pdf", *_REPLAY_SUFFIXES, *_MESH_SUFFIXES, ".dxf")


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
    turn_cost: float = 0,
    cell_mm: float | None = None,
    wall_mm: float | None = None,
    height_mm: float | None = None,
    base_mm: float | None = None,
    base_plate: bool = False,
) -> None:
    """Draw a maze to a `.svg`, `.png` or `.pdf` file, or its search to `.html` or `.gif`.

    `style` is a `Style` or the name of a theme. `heatmap` colours cells by their distance from the
    start, and `reachable` shades all that the start leads to. `font` is a TrueType file for the
    title. A page or animation plays the search that `method`, `order`, `diagonal` and `turn_cost`
    name, as in `solve`, and ends on what this search finds, whatever `route` and `reachable`
    say. `path` may be an open binary file, with `format` such as `"png"` if it has no suffix.

    `.stl`, `.3mf` and `.glb` give walls on a base, in millimetres: by default cells of 8, walls of
    1.6 that are 6 high, and a base of 2. `.dxf`, or `.svg` with `cell_mm` or `wall_mm`, gives their
    outlines for a laser cutter, and `base_plate` adds the base beside them. Objects show no route.

    >>> import mazewalk as mw
    >>> maze = mw.generate(12, shape="polar", seed=1)
    >>> mw.draw(maze, "rings.svg", route=mw.solve(maze), style="dark")
    """
    choose(method, METHODS, "method")
    style, title = style_of(style), checked_title(title)
    heatmap, reachable = truth(heatmap, "heatmap"), truth(reachable, "reachable")
    base_plate = yes_or_no(base_plate, "base_plate")
    lengths = {"cell_mm": cell_mm, "wall_mm": wall_mm, "height_mm": height_mm, "base_mm": base_mm}
    given = {name: length for name, length in lengths.items() if length is not None}
    suffix = drawing_suffix(path, format)
    if given or base_plate or _is_object(suffix):
        looks = {"title": title, "style": style != Style(), "heat map": heatmap}
        _check_object(suffix, given, base_plate, looks)
        _draw_object(maze, path, suffix, given, base_plate)
        if route is not None or reachable:
            warnings.warn(f"a {suffix} file in millimetres shows no route or shading", stacklevel=2)
        return
    check_drawing(maze, path, format=format, style=style, title=title, heatmap=heatmap)
    with _opened(path) as stream:
        if suffix in _REPLAY_SUFFIXES:
            search = {"method": method, "order": order, "diagonal": truth(diagonal, "diagonal")}
            _draw_search(maze, stream, suffix, style, title, **search, turn_cost=turn_cost)
        else:
            shown = {"route": route, "heatmap": heatmap, "reachable": reachable}
            _draw_picture(maze, stream, suffix, style, title, font, **shown)


def _draw_search(
    maze: Maze, stream: BinaryIO, suffix: str, style: Style, title: str, **search: Any
) -> None:
    if suffix == ".html":
        from mazewalk.drawing.page.html import write_page

        write_page(maze, stream, style, title, **search)
    else:
        from mazewalk.drawing.animation.gif import write_search_animation

        write_search_animation(maze, stream, style, **search)


def _draw_picture(
    maze: Maze,
    stream: BinaryIO,
    suffix: str,
    style: Style,
    title: str,
    font: PathLike | None,
    **shown: Any,
) -> None:
    from mazewalk.drawing.scene import build_scene

    fonts: dict[str, Path] = {}
    if title and suffix != ".svg":
        from mazewalk.drawing.fonts import fonts_for

        fonts = fonts_for(title, font)
    scene = build_scene(maze, style, title=title, **shown)
    if suffix == ".svg":
        from mazewalk.drawing.backends.svg import write_svg

        write_svg(scene, stream)
    elif suffix == ".png":
        from mazewalk.drawing.backends.png import write_png

        write_png(scene, stream, fonts, maze)
    else:
        from mazewalk.drawing.backends.pdf import write_pdf

        write_pdf(scene, stream, fonts)


def _opened(path: PathLike | BinaryIO) -> AbstractContextManager[BinaryIO]:
    return replacing(path) if isinstance(path, str | os.PathLike) else nullcontext(path)


def _is_object(suffix: str) -> bool:
    return suffix in (*_MESH_SUFFIXES, ".dxf")


def _check_object(
    suffix: str, lengths: Mapping[str, float], base_plate: bool, looks: Mapping[str, object]
) -> None:
    """Refuse options that belong to pictures or to the other kind of object."""
    if suffix not in (*_MESH_SUFFIXES, *_OUTLINE_SUFFIXES):
        known = ", ".join((*_MESH_SUFFIXES, *_OUTLINE_SUFFIXES))
        raise MazeError(f"a {suffix} file is measured in pixels; millimetres are for {known}")
    for name, value in looks.items():
        if value:
            raise MazeError(f"an object has no {name}; leave it out, or draw a picture")
    if suffix in _MESH_SUFFIXES and base_plate:
        raise MazeError("a mesh always has a base; a base plate is for .dxf and .svg")
    if suffix in _OUTLINE_SUFFIXES and lengths.keys() & {"height_mm", "base_mm"}:
        unused = "outlines have no height or base: the thickness of the sheet sets those"
        warnings.warn(unused, stacklevel=3)


def _draw_object(
    maze: Maze,
    path: PathLike | BinaryIO,
    suffix: str,
    lengths: Mapping[str, float],
    base_plate: bool,
) -> None:
    from mazewalk.drawing.solids.making import check_libraries, object_file
    from mazewalk.drawing.solids.measures import Measures, check_solid

    measures = Measures(**lengths)
    check_solid(maze, measures)
    check_libraries(suffix)
    with _opened(path) as stream:
        stream.write(object_file(maze, measures, base_plate, suffix))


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
    from mazewalk.drawing.framing import check_corridors, check_raster_size, check_vector_size
    from mazewalk.drawing.playback import check_cell_count

    grid = layout_of(maze).grid
    style, title = style_of(style), checked_title(title)
    suffix = drawing_suffix(path, format)
    if heatmap and suffix in _REPLAY_SUFFIXES:
        raise MazeError(f"a {suffix} file plays a search; draw a heat map to .svg, .png or .pdf")
    if style.corridors:
        check_corridors(grid)
    if _is_object(suffix):
        from mazewalk.drawing.solids.making import check_libraries
        from mazewalk.drawing.solids.measures import check_size

        check_size(maze)
        check_libraries(suffix)
    elif suffix == ".html":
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
