"""`mazewalk draw`."""

import sys
from typing import Any

import click

from mazewalk.cli.messages import note
from mazewalk.cli.options.common import PATH, SectionedCommand, section
from mazewalk.cli.options.reading import file_argument, read_maze, reading_options
from mazewalk.cli.options.routes import search_of, search_options
from mazewalk.cli.options.styles import (
    color_options,
    corridors_option,
    lettering_options,
    style_from,
    theme_option,
)
from mazewalk.cli.output import show
from mazewalk.cli.results import is_solved, verdict
from mazewalk.solvers.solving import solve
from mazewalk.support.files import check_writable


def _pixels(flag: str, meaning: str, default: str) -> Any:
    return click.option(flag, type=int, metavar="PIXELS", help=f"{meaning}  [default: {default}]")


def _millimetres(flag: str, meaning: str, default: float) -> Any:
    return click.option(flag, type=float, metavar="MM", help=f"{meaning}  [default: {default}]")


_size_options = section(
    "Look",
    _pixels("--cell-size", "The width of a cell.", "to suit the maze"),
    _pixels("--wall-width", "The width of a wall.", "a ninth of a cell"),
    _pixels("--margin", "The space round the maze.", "most of a cell"),
)
_object_options = section(
    "Objects",
    _millimetres("--cell-mm", "The width of a cell.", 8),
    _millimetres("--wall-mm", "The width of a wall.", 1.6),
    _millimetres("--height-mm", "The height of a wall.", 6),
    _millimetres("--base-mm", "The height of the base.", 2),
    click.option("--base-plate", is_flag=True, help="For a laser: cut the base beside the walls."),
)
_OBJECT_FLAGS = ("cell_mm", "wall_mm", "height_mm", "base_mm", "base_plate")


@click.command("draw", cls=SectionedCommand)
@file_argument
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="FILE",
    help="A .svg, .png, .pdf, .html, .gif, .stl, .3mf, .glb or .dxf file.  [default: the terminal]",
)
@click.option("--solution", is_flag=True, help="Show the route, or what can be reached if none.")
@click.option("--heatmap", is_flag=True, help="Colour cells by their distance from the start.")
@click.option("--reachable", is_flag=True, help="Shade all that can be reached from the start.")
@lettering_options
@theme_option
@corridors_option
@_size_options
@color_options
@_object_options
@search_options
@reading_options
def command(file: str, output: str | None, solution: bool, **flags: Any) -> None:
    """Draw a maze as a picture, a page to play, an animation or an object.

    FILE is any maze that 'mazewalk formats' lists, or - for standard input. With --solution, the
    exit status is 1 if there is no path. A .dxf file, or a .svg with --cell-mm or --wall-mm, holds
    outlines for a laser cutter.

    \b
    Examples:
      mazewalk draw maze.txt --solution
      mazewalk draw maze.txt -o maze.pdf --title "Find the way" --theme print
      mazewalk draw maze.json -o maze.png --heatmap --solution --cell-size 16
      mazewalk draw maze.txt -o search.html --method dfs
      mazewalk draw maze.txt -o maze.stl --cell-mm 10 --wall-mm 2
    """
    from mazewalk.api.drawing import draw, drawing_suffix
    from mazewalk.drawing.style import Style

    style = style_from(flags)
    extras = {name: flags[name] for name in ("title", "font", "heatmap", "reachable")}
    extras |= {name: flags[name] for name in _OBJECT_FLAGS}
    to_terminal = output in (None, "-")
    if to_terminal and (style != Style() or any(extras.values())):
        raise click.UsageError("a title, shading, style, size or colour needs -o FILE")
    if output is not None and not to_terminal:
        drawing_suffix(output)
        check_writable(output)
    maze = read_maze(file, flags).maze
    search = search_of(flags)
    route = solve(maze, **search, nearest=flags["nearest"]) if solution else None
    no_path = solution and not is_solved(maze, route)
    if output is None or to_terminal:
        show(maze, route)
    else:
        extras["reachable"] |= no_path
        draw(maze, output, route=route, style=style, **extras, **search)
    if no_path:
        note(verdict(maze, route))
        sys.exit(1)
