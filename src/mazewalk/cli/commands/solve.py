"""`mazewalk solve`."""

import sys
from typing import Any

import click

from mazewalk.api.reading import Reading
from mazewalk.cli.options.common import json_option
from mazewalk.cli.options.reading import file_argument, read_maze, reading_options
from mazewalk.cli.options.routes import route_cells, route_json, search_options, verdict
from mazewalk.cli.output import emit, names_drawing, on_terminal, output_options, suffix_of
from mazewalk.model.route import Route
from mazewalk.solvers.solving import solve

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".webp")


@click.command("solve")
@file_argument
@search_options
@json_option
@output_options
@reading_options
def command(file: str, as_json: bool, output: str | None, to: str | None, **flags: Any) -> None:
    """Find a route through a maze.

    FILE is a text file or a picture, in any form that 'mazewalk formats' lists, or - for standard
    input. The exit status is 1 if there is no path.

    \b
    Examples:
      mazewalk solve maze.txt
      mazewalk solve east.txt --south south.txt --method dfs
      mazewalk solve arena.map --start 1,9 --goal 21,29 --diagonal --json
      mazewalk solve picture.jpg -o solved.png
      mazewalk solve maze.txt --method dfs -o search.html
    """
    to_stdout = output in (None, "-")
    if as_json and to_stdout and (output or to):
        raise click.UsageError("--json takes standard output, so the maze needs -o FILE")
    reading = read_maze(file, flags)
    maze = reading.maze
    search = {name: flags[name] for name in ("method", "order", "diagonal")}
    route = solve(maze, **search)
    if output and not to_stdout:
        _write(reading, route, search, output, to)
    elif not as_json:
        emit(maze, output, to, route=route)

    if as_json:
        click.echo(route_json(maze, route))
    else:
        click.echo(verdict(maze, route), err=to_stdout and not on_terminal(output, to))
        if route and on_terminal(output, to):
            click.echo(route_cells(route))
    sys.exit(0 if route else 1)


def _write(
    reading: Reading, route: Route | None, search: dict[str, Any], output: str, to: str | None
) -> None:
    if to is None and reading.picture and suffix_of(output) in _PICTURE_SUFFIXES:
        reading.picture.draw_route(reading.maze, route, output)
    elif to is None and names_drawing(output):
        from mazewalk.api.drawing import draw

        draw(reading.maze, output, route=route, reachable=route is None, **search)
    else:
        emit(reading.maze, output, to, route=route)
