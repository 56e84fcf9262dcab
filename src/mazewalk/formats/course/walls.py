"""Course walls: `rows cols`, each cell's east wall, then each cell's south wall.

The two tables come in two files or in one. 1 or F is a wall; 0 or T is passable.
"""

from collections import deque
from itertools import islice

from mazewalk.formats.bytemaps import flags_of_rows, spaced_rows, walls_on
from mazewalk.formats.endpoints import corners
from mazewalk.formats.evidence import Offer, Sample, Strength
from mazewalk.formats.fitting import as_walls, dropped_ends, dropped_route
from mazewalk.formats.records import Caution, Found, Options, Request, Written
from mazewalk.formats.source import Source, counted, quoted
from mazewalk.formats.text.lines import PADDING, is_blank, is_prose, numbers_on, values_on
from mazewalk.kernels.core.constants import EAST, SOUTH
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of
from mazewalk.support.blocks import joined
from mazewalk.support.errors import MazeFormatError


def offer(sample: Sample) -> Offer | None:
    """Offer twice the stated rows as an east and a south table, unless the size merely lies."""
    data = [line for line in sample.lines[:20] if not is_blank(line) and not is_prose(line, "TF")]
    size = [number for line in data[:3] for number in numbers_on(line.partition("#")[0])][:2]
    if sample.options.named_symbols or len(size) < 2 or len(sample.source.lines) <= 2 * size[0]:
        return None
    if size[0] < 1 or size[1] < 1 or (max(size) < 2 and len(data) > 4):
        return None
    from mazewalk.formats.text.rows import find_table

    try:
        table = find_table(sample.source, sample.options)
    except MazeFormatError:
        return None
    rows = [row.strip().upper() for row in table.rows if row.strip()]
    if len(table.header) != 2 or len(rows) != 2 * table.header[0] or not rows:
        return None
    if any(row.strip("01TF") for row in rows) or len(rows[0]) != table.header[1]:
        return None
    half = len(rows) // 2
    rim = rows[-1] + "".join(row[-1] for row in rows[:half])
    parted = len(table.rows) > len(rows) and not table.rows[half].strip()
    if parted or not rim.strip("1F"):
        return Offer("walls", Strength.PATTERN, "a size above two tables of that size")
    return None


def read(source: Source, options: Options) -> Found:
    size, lines = _size_and_lines(source)
    other, south_lines = source, lines
    if options.south:
        other = options.south
        south_size, south_lines = _size_and_lines(other)
        if size and south_size and size != south_size:
            raise other.error(f"the size differs from that in {source.name}")
        size = size or south_size
    if size is None:
        raise source.error("expected the size, rows and columns, on the first line", 1)
    east = _table(source, size, lines, "east")
    south = _table(other, size, south_lines, "south")
    notes = _rest(source, size, lines) + _rest(other, size, south_lines)
    found = _found(size, source, east, other, south)
    return found._replace(notes=[*notes, *found.notes])


def _size_and_lines(source: Source) -> tuple[Grid | None, deque[tuple[int, str]]]:
    """Return the size, if the file states one, and the numbered lines after it."""
    lines = deque((at, line) for at, line in enumerate(source.lines, 1) if not is_blank(line))
    if not lines:
        raise source.error("the file is empty")
    while lines and (is_prose(lines[0][1], "TF") or not any(map(str.isalnum, lines[0][1]))):
        lines.popleft()
    head = [line for _, line in islice(lines, 2)]
    size, taken = numbers_on("".join(head[:1])), 1
    if len(size) == 1 and " ".join(head).strip(PADDING + "01"):
        size, taken = numbers_on(" ".join(head)), 2
    lone_cell = size == [1, 1] and len(head) == 2 and len(values_on(head[1])) == 1
    if len(size) != 2 or (set(size) <= {0, 1} and not lone_cell):
        return None, lines
    grid = source.grid(size[0], size[1], lines[0][0])
    for _ in range(taken):
        lines.popleft()
    return grid, lines


def _table(source: Source, grid: Grid, lines: deque[tuple[int, str]], side: str) -> bytes:
    """Take one table from the lines. Its values may be spread over them in any way."""
    rows: list[tuple[int, str]] = []
    count = 0
    while lines and count < grid.count:
        number, line = lines.popleft()
        values = values_on(line)
        row = "".join(values).upper()
        if row.strip("01TF") or (len(values) > 1 and len(row) != len(values)):
            stray = next(value for value in values if value.upper() not in ("0", "1", "T", "F"))
            raise source.error(f"expected 0 or 1, found {quoted(stray)}", number)
        rows.append((number, row))
        count += len(row)
    ragged = [(number, row) for number, row in rows if len(row) != grid.cols]
    # Rows of which most have the right length are meant as rows, so the others are damaged.
    if ragged and (count != grid.count or 2 * len(ragged) <= len(rows)):
        number, row = ragged[0]
        raise source.error(f"expected {counted(grid.cols, 'value')}, found {len(row)}", number)
    if count != grid.count:
        cause = f"expected {counted(grid.rows, 'row')} of {side} walls, found {len(rows)}"
        advice = "; a second file needs --south" if side == "south" and not rows else ""
        raise source.error(cause + advice, rows[-1][0] if rows else None)
    return flags_of_rows([row for _, row in rows], "1F")


def _rest(source: Source, grid: Grid, lines: deque[tuple[int, str]]) -> list[str]:
    """Pass over text below the tables, but not over further values."""
    if not lines:
        return []
    number, line = lines[0]
    lines.clear()
    if not "".join(values_on(line)).upper().strip("01TF"):
        raise source.error(f"there are more values than {grid.rows}x{grid.cols} cells need", number)
    return [f"{source.name}: ignored the text from line {number} on"]


def _found(grid: Grid, source: Source, east: bytes, other: Source, south: bytes) -> Found:
    def rim_closed(one: bytes, two: bytes) -> bool:
        return 0 not in one[grid.cols - 1 :: grid.cols] + two[-grid.cols :]

    if min(grid.rows, grid.cols) > 2 and rim_closed(south, east) and not rim_closed(east, south):
        raise source.error("these look like the south walls; the east walls come first")
    rims = [
        (source, "the last east column", east[grid.cols - 1 :: grid.cols]),
        (other, "the last south row", south[-grid.cols :]),
    ]
    notes = [
        Caution(f"{file.name}: {part} is the outer wall, so it stays closed where it is passable")
        for file, part, walls in rims
        if 0 in walls
    ]
    layout = Layout.of_walls(grid, east, south)
    return Found(layout, convention=corners(grid), notes=notes)


def write(maze: Maze, request: Request) -> Written:
    maze, _, notes = as_walls(maze, None, "walls")
    layout = layout_of(maze)
    notes += dropped_ends(maze, "walls", corners(layout.grid))
    notes += dropped_route(request.route, "walls")
    east, south = (
        spaced_rows(walls_on(layout.cells, side, b"01"), maze.cols) for side in (EAST, SOUTH)
    )
    size = f"{maze.rows} {maze.cols}\n".encode()
    if request.south is None:
        return Written(joined([size, east, b"\n", south]), notes)
    return Written(joined([size, east]), notes, [(request.south, south)])
