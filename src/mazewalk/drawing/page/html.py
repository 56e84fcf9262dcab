"""One HTML file in which a person walks a maze and replays the engine's searches."""

import json
from html import escape
from importlib.resources import files
from string import Template
from typing import Any, BinaryIO

import numpy as np

from mazewalk.drawing.backends.svg import path_data, svg_lines
from mazewalk.drawing.corridors import Corridors
from mazewalk.drawing.playback import shades_of
from mazewalk.drawing.scene import Scene, build_scene
from mazewalk.drawing.style import Style
from mazewalk.model.maze import Maze, describe, layout_of
from mazewalk.model.route import indices_of
from mazewalk.model.steps import exits
from mazewalk.model.trace import Event, SearchTrace
from mazewalk.shapes.paths import Path
from mazewalk.solvers.table import METHODS
from mazewalk.solvers.tracing import trace_search

_SCRIPTS = ("board.js", "walk.js", "search.js")
_LABELS = {
    "bfs": "Breadth-first",
    "dfs": "Depth-first",
    "astar": "A*",
    "tremaux": "Trémaux",
}


def write_page(
    maze: Maze,
    stream: BinaryIO,
    style: Style,
    title: str,
    *,
    method: str,
    order: str,
    diagonal: bool,
    turn_cost: float,
) -> None:
    """Write a page that offers the chosen search beside breadth-first and depth-first search."""
    chosen = trace_search(maze, method, order=order, diagonal=diagonal, turn_cost=turn_cost)
    # No other search could be compared with one that steps diagonally.
    traces = [
        chosen if name == method else trace_search(maze, name, order=order)
        for name in dict.fromkeys([method] if diagonal else ["bfs", "dfs", method])
    ]
    scene = build_scene(maze, style)
    data = {
        **_board(maze, scene, diagonal, style.corridors),
        "events": {event.name: event.value for event in Event},
        "searches": [_search(trace, diagonal) for trace in traces],
        "chosen": method,
    }
    colors = {**scene.palette._asdict(), **shades_of(scene.palette)._asdict()}
    del colors["heat"], colors["terrain"]
    page = Template(_asset("template.html")).substitute(
        title=escape(title or "Maze"),
        subtitle=describe(maze) + ("" if maze.seed is None else f", seed {maze.seed}"),
        colors=" ".join(f"--{name}: {color};" for name, color in colors.items()),
        aspect=f"{scene.frame.width} / {scene.frame.height}",
        css=_asset("style.css"),
        picture="\n".join(svg_lines(scene)),
        data=json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),
        script="\n".join(map(_asset, _SCRIPTS)),
    )
    stream.write(page.encode())


def _asset(name: str) -> str:
    return files("mazewalk.drawing.page").joinpath(name).read_text("utf-8")


def _board(maze: Maze, scene: Scene, diagonal: bool, corridors: bool) -> dict[str, Any]:
    """Describe each cell by its number: where it lies, its outline, and the steps out of it."""
    grid = layout_of(maze).grid
    geometry = grid.geometry
    numbers = np.arange(grid.count)
    outline = scene.frame.wall_width / scene.frame.cell_size
    paths = Corridors(maze, outline) if corridors else None
    ways = {cell: exits(layout_of(maze), cell, diagonal) for cell in maze.cells()}
    return {
        "cols": grid.cols,
        "wraps": grid.wrap,
        "diagonal": diagonal,
        "fourWays": grid.tiling.square_cells and not diagonal,
        "room": paths.room if paths else grid.tiling.room - outline / 2,
        "start": grid.index(maze.start),
        "goals": [grid.index(goal) for goal in maze.goals],
        "centres": geometry.centres(numbers).round(2).ravel().tolist(),
        "outlines": _outlines(maze, paths),
        "steps": [
            [grid.number(to) - number for to in ways.get(grid.cell(number), ())]
            for number in range(grid.count)
        ],
    }


def _outlines(maze: Maze, paths: Corridors | None) -> list[str]:
    """Return the path data that shades each cell: its polygon, or the lines of its corridors."""
    layout = layout_of(maze)
    cells = np.flatnonzero(np.frombuffer(layout.solids(), np.uint8) == 0)
    parts = [(cells, layout.grid.geometry.outlines(cells))]
    if paths:
        parts = [(owners, Path.of_figures(lines)) for owners, lines in paths.lines(cells)]
    outlines = [""] * layout.grid.count
    for owners, path in parts:
        for cell, figure in zip(owners.tolist(), path_data(path).split("M")[1:], strict=True):
            outlines[cell] += f"M{figure}"
    return outlines


def _search(trace: SearchTrace, diagonal: bool) -> dict[str, Any]:
    shown = "astar" if diagonal else trace.method  # Diagonal steps are always searched by A*.
    return {
        "method": trace.method,
        "label": _LABELS.get(shown, shown.capitalize()),
        "summary": METHODS[shown].summary,
        "container": trace.container,
        "steps": [
            n for event, cell, other in trace.steps for n in (int(event), cell, other - cell)
        ],
        "route": indices_of(trace.route).tolist() if trace.route else None,
        "reason": trace.reason,
    }
