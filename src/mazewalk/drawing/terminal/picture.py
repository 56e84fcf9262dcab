"""A maze and its route as text that fits a screen."""

from collections import defaultdict
from itertools import pairwise

from mazewalk.drawing.terminal.canvas import ASCII, UNICODE, Canvas, Spot
from mazewalk.drawing.terminal.plans import Hexagons, Plan, Rings, Squares, Tiles, Triangles, Wall
from mazewalk.kernels.core.constants import EAST, NORTH, SOUTH, WEST
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.route import Route, sides_of


def terminal_picture(
    maze: Maze, route: Route | None, *, lines: int, columns: int, encoding: str, colour: bool
) -> str | None:
    """Draw in the roomiest way that fits, or return None if none does."""
    fitting = (
        plan for plan in _plans(maze) if plan.size()[0] <= lines and plan.size()[1] <= columns
    )
    plan = next(fitting, None)
    if plan is None:
        return None
    canvas = Canvas(UNICODE if _can_encode("".join(UNICODE), encoding) else ASCII)
    walls, one_way = _sides(maze)
    plan.draw_walls(canvas, walls)
    if isinstance(plan, Tiles):
        for cell in maze.cells():
            canvas.put(plan.centre(cell), " " * plan.pitch)
    if route:
        _draw_route(canvas, plan, route)
    for passage in one_way:
        canvas.put(plan.door(*passage), canvas.glyphs.arrows[plan.heading(*passage)], "arrow")
    for goal in maze.goals:
        canvas.put(plan.centre(goal), "G", "goal")
    canvas.put(plan.centre(maze.start), "S", "start")
    return canvas.text(colour)


def _plans(maze: Maze) -> list[Plan]:
    grid = layout_of(maze).grid
    if maze.shape == "square":
        if maze.kind == "tiles":
            return [Tiles(grid, 2), Tiles(grid, 1)]
        return [Squares(grid, 4), Squares(grid, 2)]
    plans: dict[str, type[Plan]] = {"hex": Hexagons, "triangle": Triangles, "polar": Rings}
    return [plans[maze.shape](grid)]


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
            elif not way_back and not _is_missing_way_out(maze, cell[0], side):
                walls.append((cell, side))
    return walls, one_way


def _is_missing_way_out(maze: Maze, ring: int, side: int) -> bool:
    """Say whether this is the second outward side of a polar cell that has only one."""
    grid = layout_of(maze).grid
    single = ring > 0 and grid.row_length(ring + 1) == grid.row_length(ring)
    return maze.shape == "polar" and side == 1 and single


def _draw_route(canvas: Canvas, plan: Plan, route: Route) -> None:
    arms: defaultdict[Spot, int] = defaultdict(int)
    for (cell, beyond), side in zip(pairwise(route), sides_of(route), strict=True):
        here, there = plan.centre(cell), plan.centre(beyond)
        arms[there] |= 0
        if isinstance(plan, Triangles) and side in (EAST, WEST):
            continue  # Those centres are so close that a dot between them would crowd them.
        if not isinstance(plan, Squares):
            arms[plan.door(cell, side)] |= 0
        elif side < 4 and abs(cell[0] - beyond[0]) + abs(cell[1] - beyond[1]) == 1:
            _join(arms, here, there)
        elif side < 4:  # Out across the rim, and in on the other side.
            _join(arms, here, plan.door(cell, side))
            _join(arms, there, plan.door(beyond, side ^ 2))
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
