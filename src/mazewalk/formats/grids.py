"""Symbol grids: one symbol a tile, packed or with separators. CSV and course tiles are such."""

import re

from mazewalk.formats.bytemaps import flags_of_rows, lines_of, spaced_rows
from mazewalk.formats.endpoints import corners, runs_between_corners
from mazewalk.formats.evidence import Offer, Sample, Strength
from mazewalk.formats.fitting import as_tiles, can_mark_ends, dropped_ends, tile_symbols
from mazewalk.formats.records import Caution, Found, Options, Request, Written
from mazewalk.formats.source import Source, counted
from mazewalk.formats.text import margins, rivals
from mazewalk.formats.text.conventions import GOALS, LEAST_BLANK_FLOOR, STARTS
from mazewalk.formats.text.flags import Named, in_one_case
from mazewalk.formats.text.legends import says_zero_is_wall
from mazewalk.formats.text.lines import stated_ends
from mazewalk.formats.text.pointers import pointed_at
from mazewalk.formats.text.rows import find_table
from mazewalk.formats.text.symbols import Meaning, interpret
from mazewalk.formats.text.table import Table
from mazewalk.formats.text.tiles import census, places
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of
from mazewalk.support.blocks import joined
from mazewalk.support.errors import MazeFormatError

_STATED_ROWS = r"(?i)\b(?:rows|height) *[:=] *(\d{1,9})\b"


def offer(sample: Sample) -> Offer:
    return Offer("grid", Strength.ANY_TEXT, "lines of symbols")


def read(source: Source, options: Options) -> Found:
    return from_table(find_table(source, options), options)


def from_table(table: Table, options: Options, *, course: bool = False) -> Found:
    """Turn rows of symbols into tiles. With `course`, unmarked end points are the corners."""
    table, named = in_one_case(table, options)
    counts = census(table.rows)
    if table.sheet or _has_blank_ends(table, counts):
        counts[" "] = sum(row.count(" ") for row in table.rows)
    if not any(map(str.strip, table.rows)):
        raise table.source.error("found no maze, only blanks")
    table = _with_size_first(table)
    size = _stated_size(table)
    digits = set(counts) <= set("012")
    course = course or (digits and len(table.header) == 1)
    sized = digits and (course or table.header)
    if sized and not options.named_symbols and not says_zero_is_wall(table.prose):
        meaning = _course_meaning(counts, size)
    else:
        meaning = _meaning(table, counts, named)
    table = _rectangle(table, counts, meaning, named, size)
    notes = [*table.notes, *meaning.notes, *_check_size(table, size, digits)]
    if not size and " " not in meaning.walls and _has_blank_edge(table):
        notes.append(
            "took the blank rows or columns at the edge as floor, as no border shuts them out"
        )
    grid = table.source.grid(len(table.rows), len(table.rows[0]))
    layout = Layout.of_tiles(grid.rows, grid.cols, flags_of_rows(table.rows, meaning.walls))
    starts, goals = pointed_at(table)
    found = Found(
        layout,
        places(table.rows, meaning.start) or starts,
        places(table.rows, meaning.goal) or goals,
        corners(grid) if course else None,
        doubt=meaning.doubt,
        notes=notes,
    )
    found = _with_stated_ends(found, table, meaning)
    if table.rivals:
        found = rivals.weigh_edges(found, table, meaning, options)
    return found if named.describes_tiles else rivals.weigh_walls(found, table, counts, meaning)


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
    return Written(joined([header, rows]), notes)


def _has_blank_ends(table: Table, counts: dict[str, int]) -> bool:
    """Say whether the spaces at the ends of rows make them a rectangle, and are the only floor."""
    if sum(symbol not in STARTS + GOALS for symbol in counts) != 1:
        return False
    ends = {(len(row.lstrip()), len(row.rstrip())) for row in table.rows}
    return len(ends) > 1 and len(set(map(len, table.rows))) == 1


def _course_meaning(counts: dict[str, int], size: tuple[int, ...]) -> Meaning:
    """Under a size line 1 is the wall, and 2 is a route however it runs."""
    lone = counts.get("2") == 1 and size != (1, 1)
    caution = Caution("read the one 2 as open; give --goal-mark 2 if it is the goal")
    return Meaning("1", "", "", None, [caution] if lone else [])


def _meaning(table: Table, counts: dict[str, int], named: Named) -> Meaning:
    """Interpret the symbols. A second maze is the better cause for marks that come twice."""
    try:
        return interpret(table, counts, named)
    except MazeFormatError:
        margins.check_one_maze(table, next(iter(counts)), " " in counts)
        raise


def _with_size_first(table: Table) -> Table:
    """Sort out a header that begins with the four numbers of the end points."""
    header = table.header
    if header[4:] == (len(table.rows), len(table.rows[0])) != header[:2]:
        return table._replace(header=header[4:] + header[:4])
    if len(header) == 4 and max(header[:2]) < 2 < len(table.rows):
        return table._replace(header_line=None)  # There is no size.
    return table


def _stated_size(table: Table) -> tuple[int, ...]:
    header = table.header
    if table.header_line is None:
        return ()
    size = (header[0], header[0] if len(header) % 2 else header[1])
    table.source.grid(*size, table.header_line)
    return size


def _rectangle(
    table: Table, counts: dict[str, int], meaning: Meaning, named: Named, size: tuple[int, ...]
) -> Table:
    walls, marked = meaning.walls, sum(counts.get(mark, 0) for mark in meaning.start) == 1
    blank_tiles = table.sheet or _space_is_a_tile(table, counts, walls, named)
    if sum(bool(row.strip()) for row in table.rows) not in size and len(table.rows) not in size:
        margins.check_one_maze(table, walls, blank_tiles, marked)
    if table.sheet:
        return margins.with_empty_cells(table, walls.strip(), size)
    if blank_tiles:
        table = margins.with_space_as_floor(table, walls.replace(" ", ""), size)
    else:
        widths = {len(row.strip()) for row in table.rows} - {0}
        table = margins.without_spaces(table, size[1] if size and len(widths) > 1 else None)
    return table if size else margins.without_doubling(table, walls.replace(" ", ""))


def _space_is_a_tile(table: Table, counts: dict[str, int], walls: str, named: Named) -> bool:
    """Say whether spaces are tiles, as against margins and missing values."""
    spaces = counts.get(" ", 0)
    if " " in (named.walls or "") + (named.passable or ""):
        return True
    if named.passable is not None:
        return spaces > 0
    floors = [symbol for symbol in counts if symbol not in walls and symbol in "0.-_·░□⬜*O1"]
    written = sum(counts[symbol] for symbol in floors)
    if "0" in floors and not (named.describes_tiles and spaces and not table.separator):
        return False
    if walls == "1" and not spaces:
        return not written and any(" " in row for row in table.rows)
    return written < 2 or (
        spaces > 0 and (not table.separator or spaces >= LEAST_BLANK_FLOOR * written)
    )


def _has_blank_edge(table: Table) -> bool:
    rows = table.rows
    return any(not rows[edge].strip() or all(row[edge] == " " for row in rows) for edge in (0, -1))


def _check_size(table: Table, size: tuple[int, ...], digits: bool) -> list[str]:
    rows, cols = len(table.rows), len(table.rows[0])
    stated = None if size or not table.prose else re.search(_STATED_ROWS, table.prose)
    if stated and rows not in (int(stated[1]), int(stated[1]) + 2, 2 * int(stated[1]) + 1):
        return [Caution(f"{table.source.name} says {stated[0]!r}, but has {counted(rows, 'row')}")]
    if size in ((), (rows, cols)):
        return []
    if size == (cols, rows):
        return [f"read the size as columns, then rows: {rows} rows of {cols}"]
    counts_cells = sorted(2 * side + 1 for side in size) == sorted((rows, cols))
    if not digits and (counts_cells or table.header in ((rows,), (1,))):
        return []
    if cols != size[1]:
        raise table.error(f"expected {counted(size[1], 'value')}, found {cols}", 0)
    raise table.error(f"expected {counted(size[0], 'row')}, found {rows}", min(size[0], rows - 1))


def _with_stated_ends(found: Found, table: Table, meaning: Meaning) -> Found:
    """Use coordinates beside the size if just one way of counting puts both on the floor."""
    if len(found.starts) == 1 and found.goals:
        return found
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
    return found._replace(starts=[start], goals=[goal], origin="the numbers beside the rows")
