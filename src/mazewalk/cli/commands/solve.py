"""`mazewalk solve`."""

import sys
from typing import Any

import click

from mazewalk.cli.messages import notes
from mazewalk.cli.options.common import PATH, SectionedCommand, json_option
from mazewalk.cli.options.reading import (
    check_one_standard_input,
    file_argument,
    read_maze,
    reading_options,
    source_of,
)
from mazewalk.cli.options.routes import search_of, search_options
from mazewalk.cli.output import check_output, emit, names_file, on_terminal, output_options
from mazewalk.cli.results import is_solved, route_cells, route_json, verdict
from mazewalk.solvers.solving import solve

_NOT_WITH_SCENARIOS = (
    *("output", "to", "order", "turn_cost", "nearest"),
    *("start", "goals", "start_at", "goal_at", "radius"),
)


@click.command("solve", cls=SectionedCommand)
@file_argument
@search_options
@click.option(
    "--scenarios",
    type=PATH,
    metavar="FILE",
    help="Run a MovingAI .scen file, and check each stated length.",
)
@json_option
@output_options
@reading_options
def command(file: str, as_json: bool, output: str | None, to: str | None, **flags: Any) -> None:
    """Find a route through a maze.

    FILE is a text file or a picture, in any form that 'mazewalk formats' lists, or - for standard
    input. The exit status is 1 if there is no path, or if a scenario's length does not match.

    \b
    Examples:
      mazewalk solve maze.txt
      mazewalk solve east.txt --south south.txt --method dfs
      mazewalk solve arena.map --start 1,9 --goal 21,29 --diagonal --json
      mazewalk solve arena.map --scenarios arena.map.scen
      mazewalk solve room.yaml --start-at 0,0 --goal-at 3.5,-2 --radius 0.2
      mazewalk solve picture.jpg -o solved.png
      mazewalk solve maze.txt --method dfs -o search.html
    """
    if flags["scenarios"] is not None:
        sys.exit(0 if _scenarios_match(file, flags, as_json) else 1)
    to_stdout = not names_file(output)
    if as_json and to_stdout and (output or to):
        raise click.UsageError("--json takes standard output, so the maze needs -o FILE")
    check_output(output, to, picture=True)
    reading = read_maze(file, flags)
    maze, coordinates, search = reading.maze, reading.coordinates, search_of(flags)
    route = solve(maze, **search, nearest=flags["nearest"])
    if not (as_json and to_stdout):
        origin: dict[str, Any] = {"picture": reading.picture, "coordinates": coordinates}
        emit(maze, output, to, route=route, search=search, **origin)

    if as_json:
        click.echo(route_json(maze, route, coordinates))
    else:
        click.echo(verdict(maze, route, coordinates), err=to_stdout and not on_terminal(output, to))
        if route and on_terminal(output, to):
            click.echo(route_cells(route))
    if flags["radius"] and not is_solved(maze, route):
        notes(["--radius closes every gap up to twice as wide, so a smaller one may leave a way"])
    sys.exit(0 if is_solved(maze, route) else 1)


def _scenarios_match(file: str, flags: dict[str, Any], as_json: bool) -> bool:
    from mazewalk.cli.scenarios import run_scenarios
    from mazewalk.formats.scenarios import MAX_BYTES

    context = click.get_current_context()
    given = {
        option.name: option.opts[-1]
        for option in context.command.params
        if context.get_parameter_source(option.name or "") != click.core.ParameterSource.DEFAULT
    }
    for name in _NOT_WITH_SCENARIOS:
        if name in given:
            raise click.UsageError(f"--scenarios checks the file's own routes; drop {given[name]}")
    check_one_standard_input(file, flags["south"], flags["scenarios"])
    source = source_of(flags["scenarios"], MAX_BYTES)
    method = flags["method"] if "method" in given else None
    # The scenarios have the end points, so none need be found in the map.
    maze = read_maze(file, {**flags, "start": (0, 0), "goals": [(0, 0)]}).maze
    return run_scenarios(maze, file, source, method, as_json)
