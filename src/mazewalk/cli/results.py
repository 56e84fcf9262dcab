"""The result of a search, in words or as JSON."""

from typing import TYPE_CHECKING, Any

from mazewalk.model.maze import Maze
from mazewalk.model.route import Route, length_of
from mazewalk.solvers.solving import no_path_reason

if TYPE_CHECKING:
    from mazewalk.formats.coordinates import Coordinates

_MOST_CELLS_LISTED = 200
_CELLS_AT_EACH_END = 10
_PLAIN_NUMBERS = 0.1, 1e15  # Outside these, three decimals would show too little or too much.


def is_solved(maze: Maze, route: Route | None) -> bool:
    """Say whether there is a route, and not just one that comes near."""
    return route is not None and route[-1] in maze.goals


def verdict(maze: Maze, route: Route | None, coordinates: "Coordinates | None" = None) -> str:
    """Sum up a search in a sentence or two."""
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
    least, most = _PLAIN_NUMBERS
    if not least <= value < most:
        return f"{value:.4g}"
    return f"{value:,.0f}" if value % 1 == 0 else f"{value:,.3f}"


def route_cells(route: Route) -> str:
    """List the cells, wrapped to the screen, or just both ends of a long route."""
    import shutil
    import textwrap

    whole = len(route) <= _MOST_CELLS_LISTED
    parts = [route[:]] if whole else [route[:_CELLS_AT_EACH_END], route[-_CELLS_AT_EACH_END:]]
    text = " ... ".join(" ".join(str(cell).replace(" ", "") for cell in part) for part in parts)
    text += "" if whole else " (--json lists them all)"
    return textwrap.fill(text, shutil.get_terminal_size().columns, break_on_hyphens=False)


def route_json(maze: Maze, route: Route | None, coordinates: "Coordinates | None" = None) -> str:
    """Return what `solve --json` prints. docs/cli.md describes its fields."""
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
