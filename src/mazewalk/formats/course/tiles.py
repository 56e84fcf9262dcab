"""Course tiles: a size line, then rows in which 1 is a wall, 0 is open and 2 is the route.

The rectangular form has `rows cols` as its size, and S and G where the ends are not the corners.
"""

from codecs import BOM_UTF8

from mazewalk.formats.bytemaps import spaced_rows
from mazewalk.formats.endpoints import corners, runs_between_corners
from mazewalk.formats.evidence import Offer, Sample, Strength
from mazewalk.formats.fitting import as_tiles, can_mark_ends, dropped_ends, tile_symbols
from mazewalk.formats.records import Found, Options, Request, Written
from mazewalk.formats.source import Source, counted, quoted
from mazewalk.kernels.bulk.digits import tiles_from_digits
from mazewalk.kernels.core.buffers import zeros
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze
from mazewalk.support.blocks import joined

_WALL_AS_ONE = bytes(byte == ord("1") for byte in range(256))


def offer(sample: Sample) -> Offer | None:
    """Look at the first bytes only, so that the largest files are never decoded or copied."""
    size, row, *_ = *sample.head.removeprefix(BOM_UTF8).split(b"\n", 2), b""
    size, row = size.rstrip(b" \r"), row.rstrip(b"\r")
    spaced = row[1:5:2] in (b"  ", b"\t\t") and len(row) > 4 and not row[:5:2].strip(b"012")
    # Where space is the floor, a top wall of one digit looks like a size.
    top_wall = len(set(size)) == 1 and len(size) + 1 >= len(row)
    if size.isdigit() and spaced and not top_wall:
        return Offer("tiles", Strength.SIGNATURE, "a size line above digits")
    return None


def read_strictly(source: Source) -> Maze:
    """Read n and then n rows of n values, each 0 or 1, and accept nothing else."""
    rows = [(number, line) for number, line in enumerate(source.lines, 1) if line.strip()]
    if not rows:
        raise source.error("the file is empty")
    first, header = rows[0][0], rows.pop(0)[1].strip()
    if not (header.isascii() and header.removeprefix("-").isdigit() and len(header) < 20):
        raise source.error(f"expected the size, one whole number, found {quoted(header)}", first)
    size = source.grid(int(header), int(header), first).rows
    tiles = bytearray()
    for number, line in rows[:size]:
        values = line.split()
        if len(values) != size:
            raise source.error(f"expected {counted(size, 'value')}, found {len(values)}", number)
        if not {"0", "1"}.issuperset(values):
            stray = next(value for value in values if value not in ("0", "1"))
            raise source.error(f"expected 0 or 1, found {quoted(stray)}", number)
        tiles += "".join(values).encode()
    if len(rows) != size:
        line_number = rows[: size + 1][-1][0] if rows else first
        raise source.error(f"expected {counted(size, 'row')}, found {len(rows)}", line_number)
    return Maze(Layout.of_tiles(size, size, tiles.translate(_WALL_AS_ONE)))


def read(source: Source, options: Options) -> Found:
    layout = None if options.named_symbols else _read_regular(source)
    if layout:
        hint = "if 0 is the wall in this file, give --wall 0"
        return Found(layout, convention=corners(layout.grid), hint=hint)
    from mazewalk.formats.grids import from_table
    from mazewalk.formats.text.rows import find_table

    return from_table(find_table(source, options), options, course=True)


def _read_regular(source: Source) -> Layout | None:
    """Read a file whose rows are all laid out like the first, in one pass over its bytes."""
    data = source.buffer
    first = data.find(b"\n", 0, 32) + 1
    header = data[:first].removeprefix(BOM_UTF8).rstrip(b" \r\n")
    if not header.isdigit() or header.startswith(b"0"):
        return None
    size = int(header)
    pitch, width = data.find(b"\n", first) + 1 - first, 2 * size - 1
    end = first + (size - 1) * pitch + width
    if not (1 < width < pitch <= width + 3 and end <= len(data)) or data[end:].strip():
        return None
    *padding, breaks = (data[at:end:pitch] for at in range(first + width, first + pitch))
    if b"".join(padding).strip(b" \t\r") or breaks.strip(b"\n"):
        return None
    lone_two = -1 != data.find(b"2", first) == data.rfind(b"2", first)
    if lone_two or data[first + 1] not in b" \t":
        return None
    tiles = zeros(source.grid(size, size, 1).count)
    regular = tiles_from_digits(memoryview(data)[first:], pitch, size, data[first + 1], tiles)
    return Layout.of_tiles(size, size, tiles) if regular else None


def write(maze: Maze, request: Request) -> Written:
    maze, route, notes = as_tiles(maze, request.route, "tiles")
    at_corners = runs_between_corners(maze)
    square = at_corners and maze.rows == maze.cols
    if not (square or can_mark_ends(maze)):
        notes += dropped_ends(maze, "tiles")
    tiles = tile_symbols(maze, b"012", route, can_mark_ends(maze) and not at_corners)
    size = f"{maze.rows}\n" if square else f"{maze.rows} {maze.cols}\n"
    return Written(joined([size.encode(), spaced_rows(tiles, maze.cols)]), notes)
