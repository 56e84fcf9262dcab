"""`mazewalk analyze`."""

import dataclasses
import json
import sys
from decimal import Decimal
from typing import Any

import click

from mazewalk.cli.options.common import SectionedCommand, json_option
from mazewalk.cli.options.reading import file_argument, read_maze, reading_options
from mazewalk.model.maze import describe
from mazewalk.solvers.analysis import analyze

_LONGEST_IN_FULL = 10**15


@click.command("analyze", cls=SectionedCommand)
@file_argument
@click.option(
    "--count-routes/--no-count-routes",
    default=True,
    help="Count the shortest routes, which is slow in a large open room.  [default: count them]",
)
@json_option
@reading_options
def command(file: str, count_routes: bool, as_json: bool, **flags: Any) -> None:
    """Count a maze's features and measure its route.

    Decoys are false branches at least ten cells deep. The effort is the steps that a simulated
    person wastes. It and the difficulty, which mostly measures length, are heuristics.

    \b
    Examples:
      mazewalk analyze maze.txt
      mazewalk generate 50 -a prim | mazewalk analyze - --json
    """
    maze = read_maze(file, flags).maze
    figures = dataclasses.asdict(analyze(maze, count_routes=count_routes))
    if as_json:
        sys.set_int_max_str_digits(0)  # An open room has a vast number of shortest routes.
        click.echo(json.dumps(figures))
        return
    click.echo(f"{'maze':<18}{describe(maze)}")
    for name, value in figures.items():
        label = name.replace("one_way", "one-way").replace("_", " ")
        click.echo(f"{label:<18}{_in_words(value)}")


def _in_words(value: float | None) -> str:
    if value is None:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,}" if value < _LONGEST_IN_FULL else f"about {Decimal(value):.3e}"
