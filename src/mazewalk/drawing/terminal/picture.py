"""A maze and its route as text that fits a screen."""

import math
from collections import defaultdict
from itertools import pairwise
from typing import TypeAlias

from mazewalk.drawing.terminal.canvas import ASCII, UNICODE, Canvas
from mazewalk.drawing.terminal.renderers import Blocks, Boxes, Braille, Renderer, Strokes, Wall
from mazewalk.kernels.core.constants import EAST, NORTH, SOUTH, UP, WEST
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route, sides_of
from mazewalk.model.steps import exits
from mazewalk.shapes.shape import Cell, Spot

Step: TypeAlias = tuple[Cell, Cell, int]  # From, to, and the side taken.

_BETWEEN_FLOORS = 3  # Columns.


def terminal_picture(
    maze: Maze, route: Route | None, *, lines: int, columns: int, encoding: str, colour: bool
) -> str | None:
    """Draw in the roomiest way that fits, or return None if none does."""
    layout = layout_of(maze)
    for renderer in _renderers(layout):
        if origins := _origins(renderer.size(), maze.floors, lines, columns):
            break
    else:
        return None
    canvas = Canvas(UNICODE if _can_encode("".join(UNICODE), encoding) else ASCII)
    # Renderers know one floor, so a cell is cut to its last two parts for them.
    cells: defaultdict[Cell, list[Cell]] = defaultdict(list)
    for cell in maze.cells():
        cells[cell[:-2]].append(cell)
    steps: defaultdict[Cell, list[Step]] = defaultdict(list)
    for (cell, beyond), side in zip(pairwise(route), sides_of(route), strict=True) if route else ():
        if cell[:-2] == beyond[:-2]:
            steps[cell[:-2]].append((cell[-2:], beyond[-2:], side))
    for number, origin in enumerate(origins):
        canvas.origin = origin
        floor = (number,) if maze.floors > 1 else ()
        if floor:
            canvas.put((-1, 0), f"Floor {number}")
        _draw_floor(canvas, renderer, layout, cells[floor], steps[floor])
        for end in maze.goals:
            if end[:-2] == floor:
                canvas.put(renderer.centre(end[-2:]), "G", "goal")
        if maze.start[:-2] == floor:
            canvas.put(renderer.centre(maze.start[-2:]), "S", "start")
    return canvas.text(colour)


def _renderers(layout: Layout) -> list[Renderer]:
    grid = Grid(layout.grid.rows, layout.grid.cols, layout.grid.shape)
    if layout.kind == "tiles":
        return [Blocks(grid, 2), Blocks(grid, 1)]
    if grid.tiling.square_cells:
        return [Boxes(grid, 4), Boxes(grid, 2)]
    art = grid.tiling.line_art()
    return [Strokes(grid, art) if art else Braille(grid)]


def _origins(size: Spot, floors: int, lines: int, columns: int) -> list[Spot]:
    """Place floors of this size side by side, each under a line for its name; or none, if unfit."""
    height, width = size[0] + (floors > 1), max(size[1], len(f"Floor {floors}") * (floors > 1))
    across = (columns + _BETWEEN_FLOORS) // (width + _BETWEEN_FLOORS)
    if not across or math.ceil(floors / across) * height > lines:
        return []
    places = (divmod(floor, across) for floor in range(floors))
    return [(band * height, place * (width + _BETWEEN_FLOORS)) for band, place in places]


def _can_encode(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except (UnicodeEncodeError, LookupError):
        return False
    return True


def _draw_floor(
    canvas: Canvas, renderer: Renderer, layout: Layout, cells: list[Cell], steps: list[Step]
) -> None:
    grid, glyphs = layout.grid, canvas.glyphs
    walls, one_way = _sides(layout, cells)
    renderer.draw_walls(canvas, walls)
    if isinstance(renderer, Blocks):
        for cell in cells:
            canvas.put(renderer.centre(cell), " " * renderer.pitch)
    if layout.costs:
        _draw_costs(canvas, renderer, layout, cells)
    _draw_route(canvas, renderer, steps)
    for passage in one_way:
        canvas.put(renderer.door(*passage), glyphs.arrows[renderer.heading(*passage)], "arrow")
    for cell in cells if grid.floors > 1 else ():
        if stairs := layout.cells[grid.number(cell)] >> UP:
            canvas.put(renderer.centre(cell[-2:]), glyphs.stairs[stairs - 1], "stairs")
    if isinstance(renderer, Boxes):
        for number in grid.crossing_numbers():
            renderer.draw_bridge(canvas, grid.cell(number), grid.crossings[number])


def _sides(layout: Layout, cells: list[Cell]) -> tuple[list[Wall], list[Wall]]:
    """Return the sides that are walls, and those by which one may leave but not come back."""
    grid = layout.grid
    walls, one_way = [], []
    for cell in cells:
        ways_out = layout.cells[grid.number(cell)]
        for side, beyond in enumerate(grid.beside(*cell)[: grid.tiling.corner_count]):
            way_back = beyond is not None and cell in exits(layout, beyond)
            if ways_out >> side & 1:
                one_way += [(cell[-2:], side)] * (not way_back)
            elif not way_back:
                walls.append((cell[-2:], side))
    return walls, one_way


def _draw_costs(canvas: Canvas, renderer: Renderer, layout: Layout, cells: list[Cell]) -> None:
    """Write costs of one digit as they are, and others as shades. The cheapest cells stay blank."""
    costs = layout.costs.view() if layout.costs else ()
    cheapest, dearest = min(filter(None, costs), default=1), max(costs)
    digits = dearest < 10 and all(cost == int(cost) for cost in costs)
    shades = canvas.glyphs.costs
    span = math.log(dearest or 1) - math.log(cheapest) or 1
    for cell in cells:
        cost = costs[layout.grid.number(cell)]
        if cost > cheapest:
            share = (math.log(cost) - math.log(cheapest)) / span
            shown = str(int(cost)) if digits else shades[math.ceil(share * len(shades)) - 1]
            canvas.put(renderer.centre(cell[-2:]), shown, "cost")


def _draw_route(canvas: Canvas, renderer: Renderer, steps: list[Step]) -> None:
    arms: defaultdict[Spot, int] = defaultdict(int)
    for cell, beyond, side in steps:
        here, there = renderer.centre(cell), renderer.centre(beyond)
        arms[there] |= 0
        if not renderer.has_room_for_dot(side):
            continue
        if not isinstance(renderer, Boxes):
            arms[renderer.door(cell, side)] |= 0
        elif side < 4 and abs(cell[0] - beyond[0]) + abs(cell[1] - beyond[1]) == 1:
            _join(arms, here, there)
        elif side < 4:  # Out across the rim or into a tunnel, and in on the other side.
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
