"""Micromouse `.maz` and `.num` files. Both count y upwards, and neither holds end points."""

from mazewalk.formats.bytemaps import wall_bits
from mazewalk.formats.evidence import Offer, Sample, Strength
from mazewalk.formats.fitting import as_walls, dropped_ends, dropped_route
from mazewalk.formats.records import Found, Options, Request, Written
from mazewalk.formats.source import Source, counted, quoted
from mazewalk.formats.text.lines import data_lines, values_on
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeError

_SIDE = 16


def contest_ends(grid: Grid) -> tuple[Cell, list[Cell]]:
    """Return the bottom left cell, and the one, two or four cells at the centre."""
    rows, cols = (sorted({(side - 1) // 2, side // 2}) for side in (grid.rows, grid.cols))
    return (grid.rows - 1, 0), [(row, col) for row in rows for col in cols]


def read_maz(source: Source, options: Options) -> Found:
    if len(source.data) != _SIDE * _SIDE:
        raise source.error(f"expected 256 bytes of micromouse walls, found {len(source.data)}")
    bits = b"".join(source.data[y::_SIDE] for y in reversed(range(_SIDE)))
    return _found(source, Grid(_SIDE, _SIDE), bits)


def offer_num(sample: Sample) -> Offer | None:
    if not sample.options.describes_tiles and _lists_cells(sample.values):
        return Offer("num", Strength.PATTERN, "a line of six numbers for each x and y")
    return None


def _lists_cells(rows: list[list[str]]) -> bool:
    """Tell lines of `x y N E S W` from a grid that is six tiles wide."""
    cells = [row for row in rows if len(row) == 6 and row[0].isdigit() and row[1].isdigit()]
    places = {(row[0], row[1]): row[2:] for row in cells}
    if ("0", "0") not in places or 10 * len(places) < 9 * len(cells):
        return False
    if len(places) > 8:
        return True
    # So few lines count only if they fill a rectangle and close its rim.
    xs, ys = ({place[axis] for place in places} for axis in (0, 1))
    rims = [(0, 1, max(ys)), (1, 0, max(xs)), (2, 1, "0"), (3, 0, "0")]
    unsized = not any(len(row) in (1, 2) and row[0].isdigit() for row in rows)
    return (
        unsized
        and len(places) == len(xs) * len(ys)
        and all(
            walls[side] == "1"
            for place, walls in places.items()
            for side, axis, edge in rims
            if place[axis] == edge
        )
    )


def read_num(source: Source, options: Options) -> Found:
    cells: dict[Cell, int] = {}
    for number, line in data_lines(source):
        values = values_on(line)
        if len(values) != 6:
            raise source.error(f"expected 6 values, x y N E S W, found {len(values)}", number)
        if not all(value.isdecimal() and len(value) < 10 for value in values[:2]):
            raise source.error(f"expected x and y, found {quoted(' '.join(values[:2]))}", number)
        if not {"0", "1"}.issuperset(values[2:]):
            raise source.error(f"walls must be 0 or 1, not {quoted(' '.join(values[2:]))}", number)
        place = int(values[0]), int(values[1])
        if place in cells:
            raise source.error(f"x={place[0]} y={place[1]} is listed twice", number)
        cells[place] = int("".join(values[:1:-1]), 2)
    grid = source.grid(max(y for _, y in cells) + 1, max(x for x, _ in cells) + 1)
    if len(cells) != grid.count:
        raise source.error(f"expected {grid.rows}x{grid.cols} cells, found {len(cells)}")
    if grid.rows > 1 and sum(not cells[grid.cols - 1, y] & 2 for y in range(grid.rows)) > 1:
        raise source.error("the east side is open, so the file seems cut short")
    bits = bytes(cells[x, y] for y in reversed(range(grid.rows)) for x in range(grid.cols))
    return _found(source, grid, bits)


def _found(source: Source, grid: Grid, bits: bytes) -> Found:
    layout, disputed = Layout.of_wall_bits(grid, bits)
    if disputed > max(2, grid.count // 2):
        raise source.error(f"this is no micromouse maze: cells disagree about {disputed} walls")
    notes = [f"kept {counted(disputed, 'wall')} that only one cell states"] if disputed else []
    return Found(layout, convention=contest_ends(grid), notes=notes)


def write_maz(maze: Maze, request: Request) -> Written:
    maze, bits, notes = _fitted(maze, request, "maz")
    if (maze.rows, maze.cols) != (_SIDE, _SIDE):
        size = f"{maze.rows}x{maze.cols}"
        raise MazeError(f"maz holds 16x16 cells, not {size}; use num or micromouse")
    return Written(b"".join(bits[x::_SIDE][::-1] for x in range(_SIDE)), notes)


def write_num(maze: Maze, request: Request) -> Written:
    maze, bits, notes = _fitted(maze, request, "num")
    sides = [" ".join(f"{walls:04b}"[::-1]) for walls in range(16)]
    lines = (
        f"{x} {y} {sides[walls]}\n"
        for x in range(maze.cols)
        for y, walls in enumerate(bits[x :: maze.cols][::-1])
    )
    return Written("".join(lines).encode(), notes)


def _fitted(maze: Maze, request: Request, format: str) -> tuple[Maze, bytes, list[str]]:
    maze, _, notes = as_walls(maze, None, format)
    layout = layout_of(maze)
    notes += dropped_ends(maze, format, contest_ends(layout.grid))
    return maze, wall_bits(layout), notes + dropped_route(request.route, format)
