"""What the page's scripts are told about the maze and its searches."""

from typing import Any

import numpy as np

from mazewalk.drawing.backends.svg import path_data
from mazewalk.drawing.corridors import Corridors
from mazewalk.drawing.scene import Scene
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import indices_of
from mazewalk.model.steps import exits
from mazewalk.model.trace import SearchTrace
from mazewalk.shapes.paths import Floats, Path
from mazewalk.solvers.solving import solve
from mazewalk.solvers.table import METHODS

_LABELS = {
    "bfs": "Breadth-first",
    "dfs": "Depth-first",
    "astar": "A*",
    "jps": "Jump points",
    "tremaux": "Trémaux",
}
_MOST_BENDING = 0.3  # A row or column that strays farther than this gets no number at its end.


def board_data(maze: Maze, scene: Scene, diagonal: bool, corridors: bool) -> dict[str, Any]:
    """Describe each cell by its number: where it lies, its outline, and the steps out of it."""
    layout = layout_of(maze)
    grid = layout.grid
    centres = grid.geometry.centres(np.arange(grid.count))
    outline = scene.frame.wall_width / scene.frame.cell_size
    paths = Corridors(maze, outline) if corridors else None
    ways = {cell: exits(layout, cell, diagonal) for cell in maze.cells()}
    best = solve(maze, diagonal=diagonal)  # A replay's route may be longer, to save turns.
    return {
        "rows": grid.rows,
        "cols": grid.cols,
        "floors": _floor_boxes(maze, scene),
        "wraps": grid.wrap,
        "woven": bool(grid.crossings),
        "diagonal": diagonal,
        "fourWays": grid.tiling.square_cells and not diagonal,
        "straightRows": _has_straight_rows(centres.reshape(-1, grid.rows, grid.cols, 2)[0]),
        "room": paths.room if paths else grid.tiling.room - outline / 2,
        "start": grid.index(maze.start),
        "goals": [grid.index(goal) for goal in maze.goals],
        "best": indices_of(best).tolist() if best else None,
        "costs": layout.costs and layout.costs.view().tolist(),
        "centres": centres.round(2).ravel().tolist(),
        "outlines": _outlines(maze, paths),
        "steps": [
            [grid.number(to) - number for to in ways.get(grid.cell(number), ())]
            for number in range(grid.count)
        ],
    }


def _floor_boxes(maze: Maze, scene: Scene) -> list[list[float]]:
    """Return the left, top, width and height of the part of the picture that shows each floor."""
    return [list(box) for box in layout_of(maze).grid.tiling.floor_boxes() or [scene.frame.box]]


def _has_straight_rows(centres: Floats) -> bool:
    """Say whether numbers along two edges can name the cells, given as rows x columns x 2."""
    x, y = centres[..., 0], centres[..., 1]
    strays = np.abs(x - x.mean(axis=0)).max(), np.abs(y - y.mean(axis=1, keepdims=True)).max()
    return bool(max(strays) < _MOST_BENDING)


def _outlines(maze: Maze, paths: Corridors | None) -> list[str]:
    """Return the path data that shades each cell: its polygon, or the lines of its corridors."""
    layout = layout_of(maze)
    cells = np.flatnonzero(np.frombuffer(layout.solids(), np.uint8) == 0)
    if paths:
        parts = [(owners, Path.of_figures(lines)) for owners, lines in paths.lines(cells)]
    else:
        parts = [(cells, layout.grid.geometry.outlines(cells))]
    outlines = [""] * layout.grid.count
    for owners, path in parts:
        figures = (figure for piece in path.pieces() for figure in path_data(piece).split("M")[1:])
        for cell, figure in zip(owners.tolist(), figures, strict=True):
            outlines[cell] += f"M{figure}"
    return outlines


def search_data(trace: SearchTrace, diagonal: bool) -> dict[str, Any]:
    shown = "astar" if diagonal and trace.method == "bfs" else trace.method  # As `solve` does it.
    label, summary = _LABELS.get(shown, shown.capitalize()), METHODS[shown].summary
    if shown == "bfs" and trace.container == "heap":
        label, summary = "Dijkstra", "the cheapest cell first"
    return {
        "method": trace.method,
        "label": label,
        "summary": summary,
        "container": trace.container,
        "steps": [
            n for event, cell, other in trace.steps for n in (int(event), cell, other - cell)
        ],
        "route": indices_of(trace.route).tolist() if trace.route else None,
        "reason": trace.reason,
    }
