"""Symbol grids: one symbol a tile, packed or with separators. CSV and course tiles are such."""

import re
import shlex

from mazewalk.formats.bytemaps import flags, lines_of, spaced_rows
from mazewalk.formats.endpoints import corners, runs_between_corners
from mazewalk.formats.fitting import as_tiles, can_mark_ends, dropped_ends, tile_symbols
from mazewalk.formats.records import Caution, Found, Options, Request, Written
from mazewalk.formats.source import Source, counted
from mazewalk.formats.text import margins
from mazewalk.formats.text.lines import stated_ends
from mazewalk.formats.text.rows import Table, find_table, pointed_at
from mazewalk.formats.text.symbols import Meaning, census, interpret, places, rim_of
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of

_STATED_ROWS = re.compile(r"\b(?:rows|height) *[:=] *(\d{1,9})\b", re.IGNORECASE)


def read(source: Source, options: Options) -> Found:
    table = find_table(source, options.wall or "")
    if options.wall is None and _holds_wall_tables(table):
        from mazewalk.formats.course import walls as course_walls

        return course_walls.read(source, options)
    return from_table(table, options.wall)


def from_table(table: Table, wall: str | None, *, course: bool = False) -> Found:
    """Turn rows of symbols into tiles. With `course`, unmarked end points are the corners."""
    table = table._replace(rows=[_upper(row) for row in table.rows])
    counts = census(table)
    if not counts:
        raise table.source.error("found no maze, only blanks")
    if table.header[4:] == (len(table.rows), len(table.rows[0])) != table.header[:2]:
        table = table._replace(header=table.header[4:] + table.header[:4])  # End points came first.
    size = _stated_size(table)
    digits = set(counts) <= set("012")
    course = course or (digits and len(table.header) == 1)
    if digits and wall is None and (course or table.header):
        meaning = interpret(table, {symbol: 2 for symbol in counts if symbol != "2"}, None)
        if counts.get("2") == 1 and size != (1, 1):
            meaning.notes.append(Caution("read the one 2 as open; give --goal if it is the goal"))
    else:
        meaning = interpret(table, counts, wall)
    table = _rectangle(table, counts, meaning.walls, size)
    notes = [*meaning.notes, *_check_size(table, size, digits)]
    if not size and any(all(row[edge] == " " for row in table.rows) for edge in (0, -1)):
        notes.append("took the spaces beside the rows as floor, since no border shuts them out")
    grid = table.source.grid(len(table.rows), len(table.rows[0]))
    layout = Layout.of_tiles(grid.rows, grid.cols, flags("".join(table.rows), meaning.walls))
    hint = None
    if wall is None and (floors := [s for s in counts if s not in meaning.walls and s in "01*"]):
        hint = f"if {floors[0]} is the wall in this file, give --wall {shlex.quote(floors[0])}"
        if not course and meaning.walls == "1" and _has_rim_of(table, floors[0]):
            notes.append(Caution(f"the border is open all round; {hint}"))
    starts, goals = pointed_at(table)
    found = Found(
        layout,
        places(table.rows, meaning.start) or starts,
        places(table.rows, meaning.goal) or goals,
        corners(grid) if course else None,
        doubt=meaning.doubt,
        notes=notes,
        hint=hint,
        format="tiles" if course else None,
    )
    if not course and wall is None and _is_east_table(table, counts):
        doubt = "these are east walls, which need --south, or tiles with unclear end points"
        return found._replace(doubt=doubt)
    return _with_stated_ends(found, table, meaning)


def write(maze: Maze, request: Request) -> Written:
    return _write(maze, request, "grid")


def write_csv(maze: Maze, request: Request) -> Written:
    return _write(maze, request, "csv")


def _write(maze: Maze, request: Request, format: str) -> Written:
    maze, route, notes = as_tiles(maze, request.route, format)
    layout = layout_of(maze)
    implied = runs_between_corners(maze) and not any(map(layout.is_solid, (0, -1)))
    # In one or two columns, a first row of twos would read as a size.
    digits = format == "csv" and (maze.cols > 2 or not route)
    marked = can_mark_ends(maze) and not (implied and digits)
    route = route if marked or (implied and digits) else ()
    if not (marked or implied):
        notes += dropped_ends(maze, format)
    if format == "grid":
        return Written(lines_of(tile_symbols(maze, b".#o", route, marked), maze.cols), notes)
    symbols = b"012" if digits else b"01o"
    header = b"%d,1\n" % maze.rows if maze.cols == 1 else b""
    rows = spaced_rows(tile_symbols(maze, symbols, route, marked), maze.cols, b",")
    return Written(header + rows, notes)


def _upper(row: str) -> str:
    upper = row.upper()
    return upper if len(upper) == len(row) else row


def _stated_size(table: Table) -> tuple[int, ...]:
    header = table.header
    if table.header_line is None:
        return ()
    size = (header[0], header[0] if len(header) % 2 else header[1])
    table.source.grid(*size, table.header_line)
    return size


def _rectangle(table: Table, counts: dict[str, int], walls: str, size: tuple[int, ...]) -> Table:
    if not _space_is_floor(table, counts, walls):
        widths = {len(row.strip()) for row in table.rows} - {0}
        table = margins.without_spaces(table, size[1] if size and len(widths) > 1 else None)
    else:
        table = margins.with_space_as_floor(table, walls, size)
    if not size:
        margins.check_one_maze(table, walls)
    return table if size else margins.without_doubling(table, walls)


def _space_is_floor(table: Table, counts: dict[str, int], walls: str) -> bool:
    """Say whether spaces are tiles, as against margins and missing values."""
    floors = [symbol for symbol in counts if symbol not in walls and symbol in "0.-_·░□⬜*O1"]
    spaces, written = counts.get(" ", 0), sum(counts[symbol] for symbol in floors)
    if "0" in floors or (walls == "1" and not spaces):
        return False
    return written < 2 or (spaces > 0 and (table.packed or 8 * spaces >= written))


def _check_size(table: Table, size: tuple[int, ...], digits: bool) -> list[str]:
    rows, cols = len(table.rows), len(table.rows[0])
    stated = None if size else _STATED_ROWS.search(table.prose)
    if stated and rows not in (int(stated[1]), int(stated[1]) + 2, 2 * int(stated[1]) + 1):
        return [Caution(f"{table.source.name} says {stated[0]!r}, but has {counted(rows, 'row')}")]
    if size in ((), (rows, cols)):
        return []
    if size == (cols, rows):
        return [f"read the size as columns, then rows: {rows} rows of {cols}"]
    counts_cells = sorted(2 * side + 1 for side in size) == sorted((rows, cols))
    if not digits and (counts_cells or table.header == (rows,)):
        return []
    if cols != size[1]:
        raise table.error(f"expected {counted(size[1], 'value')}, found {cols}", 0)
    raise table.error(f"expected {counted(size[0], 'row')}, found {rows}", min(size[0], rows - 1))


def _with_stated_ends(found: Found, table: Table, meaning: Meaning) -> Found:
    """Use coordinates beside the size if just one way of counting puts both on the floor."""
    if doubt := stated_ends(table.prose):
        return found._replace(doubt=doubt)
    numbers = table.header[0 if table.header_line is None else 2 - len(table.header) % 2 :]
    if not numbers:
        return found
    grid, readings = found.layout.grid, set()
    for base in (0, 1) if len(numbers) == 4 else ():
        a, b, c, d = (number - base for number in numbers)
        for ends in (((a, b), (c, d)), ((b, a), (d, c))):
            if all(
                grid.contains(*end) and table.rows[end[0]][end[1]] not in meaning.walls
                for end in ends
            ):
                readings.add(ends)
    if len(readings) != 1:
        shown = " ".join(map(str, numbers))
        return found._replace(doubt=f"the numbers {shown} may be end points, in an unknown order")
    start, goal = readings.pop()
    note = f"took start {start} and goal {goal} from the numbers beside the rows"
    return found._replace(starts=[start], goals=[goal], notes=[*found.notes, note])


def _has_rim_of(table: Table, symbol: str) -> bool:
    """Say whether a symbol closes the border, but for two gaps, round a maze's share of others."""
    rim, tiles = rim_of(table.rows), "".join(table.rows)
    closed = len(rim) >= 16 and rim.count(symbol) >= len(rim) - 2
    return closed and 3 * (len(tiles) - tiles.count(symbol)) > len(tiles) - len(rim)


def _holds_wall_tables(table: Table) -> bool:
    """Say whether twice the stated rows are an east and a south table, and no size that lies."""
    rows = [row.strip().upper() for row in table.rows if row.strip()]
    if len(table.header) != 2 or len(rows) != 2 * table.header[0] or not rows:
        return False
    if any(row.strip("01TF") for row in rows) or len(rows[0]) != table.header[1]:
        return False
    half = len(rows) // 2
    rim = rows[-1] + "".join(row[-1] for row in rows[:half])
    parted = len(table.rows) > len(rows) and not table.rows[half].strip()
    return parted or not rim.strip("1F")


def _is_east_table(table: Table, counts: dict[str, int]) -> bool:
    """Say whether the last column is the only closed side, as in the east table of course walls."""
    rows = table.rows
    if len(table.header) != 2 or set(counts) != {"0", "1"} or min(table.header) < 3:
        return False
    others = rows[0] + "".join(row[0] for row in rows)
    return all(row[-1] == "1" for row in rows) and others.count("0") > 2 and "0" in rows[-1]
