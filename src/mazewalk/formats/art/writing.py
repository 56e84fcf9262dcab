"""Writing line art, with S and G at the end points and `*` along a route."""

from mazewalk.formats.art.strokes import LIGHT
from mazewalk.formats.bytemaps import walls_on
from mazewalk.formats.endpoints import corners
from mazewalk.formats.fitting import as_walls, can_mark_ends, dropped_ends, mark_ends
from mazewalk.formats.micromouse import contest_ends
from mazewalk.formats.records import Request, Written
from mazewalk.kernels.core.constants import EAST, SOUTH
from mazewalk.model.maze import Maze, layout_of
from mazewalk.support.blocks import blocks, joined

_WIDTH = 4
_BAR, _DASH = b"|-"
_POST = 128  # A post stands for its glyph as this plus its arms, which no ASCII symbol is.


def write_art(maze: Maze, request: Request) -> Written:
    lines, notes = _drawn(maze, request, "art", b"+")
    return Written(joined(line + b"\n" for line in lines), notes)


def write_micromouse(maze: Maze, request: Request) -> Written:
    lines, notes = _drawn(maze, request, "micromouse", b"o")
    return Written(joined(line + b"\n" for line in lines), notes)


def write_box(maze: Maze, request: Request) -> Written:
    lines, notes = _drawn(maze, request, "box", b"+")
    blank = bytearray(len(lines[0]))
    for y in range(0, len(lines), 2):
        above, below = (lines[at] if 0 <= at < len(lines) else blank for at in (y - 1, y + 1))
        walls = lines[y][1::_WIDTH]
        arms = above[::_WIDTH], walls + b" ", below[::_WIDTH], b" " + walls
        lines[y][::_WIDTH] = bytes(
            _POST
            | (up == _BAR)
            | (right == _DASH) << 1
            | (down == _BAR) << 2
            | (left == _DASH) << 3
            for up, right, down, left in zip(*arms, strict=True)
        )
    glyphs = {code: chr(code) for code in range(_POST)} | {_DASH: "─", _BAR: "│"}
    glyphs |= dict(enumerate(" " + LIGHT, _POST))
    # Line by line, as Ctrl-C cannot stop one call on the whole text.
    boxed = (line.decode("latin-1").translate(glyphs).encode() + b"\n" for line in lines)
    return Written(joined(boxed), notes)


def _drawn(
    maze: Maze, request: Request, format: str, post: bytes
) -> tuple[list[bytearray], list[str]]:
    maze, route, notes = as_walls(maze, request.route, format)
    layout, cols = layout_of(maze), maze.cols
    centres = bytearray(b" ") * layout.grid.count
    for index in route:
        centres[index] = ord("*")
    if can_mark_ends(maze):
        mark_ends(maze, centres)
    else:
        convention = contest_ends if format == "micromouse" else corners
        notes += dropped_ends(maze, format, convention(layout.grid))
    lines: list[bytearray] = []
    for rows in blocks(maze.rows, 2 * _WIDTH * cols):
        part = slice(rows.start * cols, rows.stop * cols)
        top, *below, _ = line_art(layout.cells[part], centres[part], cols, post).split(b"\n")
        lines += below if lines else [top, *below]
    return lines, notes


def line_art(cells: bytes, centres: bytes | bytearray, cols: int, post: bytes = b"+") -> bytearray:
    """Draw rows of cell bytes as lines of text, with a symbol in the centre of each cell."""
    top = (post + b"---") * cols + post + b"\n"
    rows, line = len(cells) // cols, len(top)
    text = bytearray(top + (b"|" + b" " * _WIDTH * cols + b"\n" + top) * rows)
    east, south = walls_on(cells, EAST, b" |"), walls_on(cells, SOUTH, b" -")
    dashes = [(line + dash, south) for dash in range(1, _WIDTH)]
    for offset, symbols in [(2, centres), (_WIDTH, east), *dashes]:
        # A slice costs much the same whatever its length, so cut along the longer side.
        if rows > cols:
            for col in range(cols):
                text[line + offset + _WIDTH * col :: 2 * line] = symbols[col::cols]
        else:
            for row in range(rows):
                at = line * (2 * row + 1) + offset
                text[at : at + _WIDTH * cols : _WIDTH] = symbols[row * cols : (row + 1) * cols]
    return text
