"""The options of a search, and its result in words or as JSON."""

import click

from mazewalk.cli.options.common import several
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.solvers.solving import no_path_reason
from mazewalk.solvers.table import METHODS

_MOST_CELLS_LISTED = 200

search_options = several(
    click.option(
        "--method",
        type=click.Choice(list(METHODS)),
        default="bfs",
        metavar="NAME",
        help=f"{', '.join(METHODS)}.  [default: bfs, which gives a shortest route]",
    ),
    click.option(
        "--order", default="NESW", metavar="SIDES", help="The order to try.  [default: NESW]"
    ),
    click.option("--diagonal", is_flag=True, help="Allow diagonal steps between tiles."),
)


def verdict(maze: Maze, route: Route | None) -> str:
    if route is None:
        return f"No path: {no_path_reason(maze)}."
    cells = f"{len(route):,} cell{'s' * (len(route) != 1)}"
    steps = f"{route.steps:,} step{'s' * (route.steps != 1)}"
    cost = "" if route.cost == route.steps else f", cost {route.cost:,.3f}"
    return f"Path of {cells} ({steps}{cost}) from {route[0]} to {route[-1]}."


def route_cells(route: Route) -> str:
    """List the cells, wrapped to the screen, or just both ends of a long route."""
    import shutil
    import textwrap

    whole = len(route) <= _MOST_CELLS_LISTED
    parts = [route[:]] if whole else [route[:10], route[-10:]]
    text = " ... ".join(" ".join(f"({row},{col})" for row, col in part) for part in parts)
    text += "" if whole else " (--json lists them all)"
    return textwrap.fill(text, shutil.get_terminal_size().columns, break_on_hyphens=False)


def route_json(maze: Maze, route: Route | None) -> str:
    import json

    result = {
        "solved": route is not None,
        "rows": maze.rows,
        "cols": maze.cols,
        "start": maze.start,
        "goals": maze.goals,
        "cells": len(route) if route else None,
        "steps": route.steps if route else None,
        "cost": route.cost if route else None,
        "path": list(route) if route else None,
    }
    return json.dumps(result if route else {**result, "reason": no_path_reason(maze)})
