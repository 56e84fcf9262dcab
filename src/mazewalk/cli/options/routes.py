"""The options of a search, and its result in words or as JSON."""

from typing import TYPE_CHECKING, Any

import click

from mazewalk.cli.options.common import section
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route, length_of
from mazewalk.solvers.solving import no_path_reason
from mazewalk.solvers.table import METHODS

if TYPE_CHECKING:
    from mazewalk.formats.coordinates import Coordinates

_MOST_CELLS_LISTED = 200

search_options = section(
    "Search",
    click.option(
        "--method",
        type=click.Choice(list(METHODS)),
        default="bfs",
        metavar="NAME",
        help=f"{', '.join(METHODS)}.  [default: bfs, which gives a cheapest route]",
    ),
    click.option(
        "--order", default="NESW", metavar="SIDES", help="The order to try.  [default: NESW]"
    ),
    click.option("--diagonal", is_flag=True, help="Allow diagonal steps between tiles."),
    click.option(
        "--turn-cost", type=float, metavar="COST", help="Add this for each change of direction."
    ),
    click.option("--nearest", is_flag=True, help="Without a path, go as near as one can."),
)


def search_of(flags: dict[str, Any]) -> dict[str, Any]:
    """Return the keywords that `solve` and `draw` share. `nearest` is for `solve` alone."""
    names = "method", "order", "diagonal", "turn_cost"
    return {name: flags[name] for name in names if flags[name] is not None}


def is_solved(maze: Maze, route: Route | None) -> bool:
    """Say whether there is a route, and not just one that comes near."""
    return route is not None and route[-1] in maze.goals


def verdict(maze: Maze, route: Route | None, coordinates: "Coordinates | None" = None) -> str:
    if route is None:
        return f"No path: {no_path_reason(maze)}."
    cells = f"{len(route):,} cell{'s' * (len(route) != 1)}"
    figures = [f"{route.steps:,} step{'s' * (route.steps != 1)}"]
    if route.cost != route.steps:
        figures.append(f"cost {_number(route.cost)}")
    if coordinates and coordinates.unit != "tiles":
        figures.append(f"{_number(length_of(route) * coordinates.tile_length)} {coordinates.unit}")
    path = f"of {cells} ({', '.join(figures)}) from {route[0]} to {route[-1]}."
    if is_solved(maze, route):
        return f"Path {path}"
    return f"No path: {no_path_reason(maze)}. Nearest is a route {path}"


def _number(value: float) -> str:
    if not 0.1 <= value < 1e15:
        return f"{value:.4g}"
    return f"{value:,.0f}" if value % 1 == 0 else f"{value:,.3f}"


def route_cells(route: Route) -> str:
    """List the cells, wrapped to the screen, or just both ends of a long route."""
    import shutil
    import textwrap

    whole = len(route) <= _MOST_CELLS_LISTED
    parts = [route[:]] if whole else [route[:10], route[-10:]]
    text = " ... ".join(" ".join(str(cell).replace(" ", "") for cell in part) for part in parts)
    text += "" if whole else " (--json lists them all)"
    return textwrap.fill(text, shutil.get_terminal_size().columns, break_on_hyphens=False)


def route_json(maze: Maze, route: Route | None, coordinates: "Coordinates | None" = None) -> str:
    import json

    result: dict[str, Any] = {
        "solved": is_solved(maze, route),
        "rows": maze.rows,
        "cols": maze.cols,
        "start": maze.start,
        "goals": maze.goals,
        "cells": len(route) if route else None,
        "steps": route.steps if route else None,
        "cost": route.cost if route else None,
        "path": list(route) if route else None,
    }
    if maze.floors > 1:
        result["floors"] = maze.floors
    if coordinates:
        result["points"] = coordinates.points(route) if route else None
        result["length"] = length_of(route) * coordinates.tile_length if route else None
        result["unit"] = coordinates.unit
    if not result["solved"]:
        result["reason"] = no_path_reason(maze)
    return json.dumps(result)
