"""One HTML file in which a person walks a maze and replays the engine's searches."""

import json
from dataclasses import replace
from html import escape
from importlib.resources import files
from string import Template
from typing import BinaryIO

from mazewalk.drawing.backends.svg import svg_lines
from mazewalk.drawing.page.data import board_data, search_data
from mazewalk.drawing.playback import shades_of
from mazewalk.drawing.scene import Scene, build_scene
from mazewalk.drawing.style import Style
from mazewalk.model.maze import Maze, describe, layout_of
from mazewalk.model.trace import Event
from mazewalk.solvers.tracing import trace_search

_SCRIPTS = ("board.js", "keys.js", "view.js", "walk.js", "gestures.js", "search.js")
_PATCH = 16  # A browser repaints every path that a move touches, so paths are kept this small.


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
        **board_data(maze, scene, diagonal, style.corridors),
        "events": {event.name: event.value for event in Event},
        "searches": [search_data(trace, diagonal) for trace in traces],
        "chosen": method,
    }
    colors = {**scene.palette._asdict(), **shades_of(scene.palette)._asdict()}
    del colors["heat"], colors["terrain"]
    page = Template(_asset("template.html")).substitute(
        title=escape(title or "Maze"),
        subtitle=describe(maze) + ("" if maze.seed is None else f", seed {maze.seed}"),
        colors=" ".join(f"--{name}: {color};" for name, color in colors.items()),
        aspect=f"{scene.frame.width} / {scene.frame.height}",
        notes="".join(f"<li>{note}</li>" for note in _notes(maze)),
        name_length=len(str(layout_of(maze).grid.cell(layout_of(maze).grid.count - 1))),
        css=_asset("style.css"),
        picture="\n".join(svg_lines(_in_patches(scene))),
        data=json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),
        script="\n".join(map(_asset, _SCRIPTS)),
    )
    stream.write(page.encode())


def _in_patches(scene: Scene) -> Scene:
    layers = [
        layer._replace(path=patch) for layer in scene.layers for patch in layer.path.patches(_PATCH)
    ]
    return replace(scene, layers=layers)


def _notes(maze: Maze) -> list[str]:
    """Explain whatever this maze has beyond walls and passages."""
    layout = layout_of(maze)
    has_floors = maze.floors > 1
    notes = {
        "An arrow is a one-way passage: you can pass only the way it points.": layout.has_one_way(),
        "A gap in the outer wall brings you back in on the opposite side.": maze.wrap,
        "A tunnel leads straight on under a bridge. You cannot turn there.": layout.grid.crossings,
        "Stairs lead to the same place on the next floor, up or down as they point.": has_floors,
        "The deeper a cell's colour, the more it costs to enter.": layout.costs,
    }
    return [note for note, applies in notes.items() if applies]


def _asset(name: str) -> str:
    return files("mazewalk.drawing.page").joinpath(name).read_text("utf-8")
