"""A maze and its route as text that fits a screen."""

from collections import defaultdict
from itertools import pairwise

from mazewalk.drawing.terminal.canvas import ASCII, UNICODE, Canvas
from mazewalk.drawing.terminal.renderers import Blocks, Boxes, Braille, Renderer, Strokes, Wall
from mazewalk.kernels.core.constants import EAST, NORTH, SOUTH, WEST
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route, sides_of
from mazewalk.shapes.shape import Spot


def terminal_picture(
    maze: Maze, route: Route | None, *, lines: int, columns: int, encoding: str, colour: bool
) -> str | None:
    """Draw in the roomiest way that fits, or return None if none does."""
    fitting = (
        renderer
        for renderer in _renderers(maze)
        if renderer.size()[0] <= lines and renderer.size()[1] <= columns
    )
    renderer = next(fitting, None)
    if renderer is None:
        return None
    canvas = Canvas(UNICODE if _can_encode("".join(UNICODE), encoding) else ASCII)
    walls, one_way = _sides(maze)
    renderer.draw_walls(canvas, walls)
    if isinstance(renderer, Blocks):
        for cell in maze.cells():
            canvas.put(renderer.centre(cell), " " * renderer.pitch)
    if route:
        _draw_route(canvas, renderer, route)
    for passage in one_way:
        canvas.put(
            renderer.door(*passage), canvas.glyphs.arrows[renderer.heading(*passage)], "arrow"
        )
    for goal in maze.goals:
        canvas.put(renderer.centre(goal), "G", "goal")
    canvas.put(renderer.centre(maze.start), "S", "start")
    return canvas.text(colour)


def _renderers(maze: Maze) -> list[Renderer]:
    grid = layout_of(maze).grid
    if maze.kind == "tiles":
        return [Blocks(grid, 2), Blocks(grid, 1)]
    if grid.tiling.square_cells:
        return [Boxes(grid, 4), Boxes(grid, 2)]
    art = grid.tiling.line_art()
    return [Strokes(grid, art) if art else Braille(grid)]


def _can_encode(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except (UnicodeEncodeError, LookupError):
        return False
    return True


def _sides(maze: Maze) -> tuple[list[Wall], list[Wall]]:
    """Return the sides that are walls, and those by which one may leave but not come back."""
    layout = layout_of(maze)
    walls, one_way = [], []
    for cell in maze.cells():
        ways_out = layout.cells[layout.grid.index(cell)]
        beside = layout.grid.beside(*cell)
        for side, beyond in enumerate(beside):
            way_back = beyond is not None and cell in maze.neighbors(beyond)
            if ways_out >> side & 1:
                one_way += [(cell, side)] * (not way_back)
            elif not way_back:
                walls.append((cell, side))
    return walls, one_way


def _draw_route(canvas: Canvas, renderer: Renderer, route: Route) -> None:
    arms: defaultdict[Spot, int] = defaultdict(int)
    for (cell, beyond), side in zip(pairwise(route), sides_of(route), strict=True):
        here, there = renderer.centre(cell), renderer.centre(beyond)
        arms[there] |= 0
        if not renderer.has_room_for_dot(side):
            continue
        if not isinstance(renderer, Boxes):
            arms[renderer.door(cell, side)] |= 0
        elif side < 4 and abs(cell[0] - beyond[0]) + abs(cell[1] - beyond[1]) == 1:
            _join(arms, here, there)
        elif side < 4:  # Out across the rim, and in on the other side.
            _join(arms, here, renderer.door(cell, side))
            _join(arms, there, renderer.door(beyond, side ^ 2))
    for spot, crossing in arms.items():
        canvas.put(spot, canvas.glyphs.route[crossing], "route")


def _join(arms: defaultdict[Spot, int], one: Spot, other: Spot) -> None:
    (top, left), (bottom, right) = sorted([one, other])
    for column in range(left, right):
        arms[top, column] |= 1 << EAST
        arms[top, column + 1] |= 1 << WEST
    for line in range(top, bottom):
        arms[line, left] |= 1 << SOUTH
        arms[line + 1, left] |= 1 << NORTH
