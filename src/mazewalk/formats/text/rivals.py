"""Other readings of a grid that has been read. Where one is as plausible, the grid is refused."""

import re
from collections.abc import Sequence

from mazewalk.formats.endpoints import corners, settle
from mazewalk.formats.records import Caution, Found, Options
from mazewalk.formats.text import advice, polarity
from mazewalk.formats.text.flags import in_one_case
from mazewalk.formats.text.lines import check_padding
from mazewalk.formats.text.symbols import Meaning
from mazewalk.formats.text.table import Table
from mazewalk.formats.text.tiles import places, steps
from mazewalk.support.errors import MazeFormatError

_WRITTEN = r"\d+ \d+\n[01SG \n]+|(\d+,1\n)?[01SG,\n]+"  # The tiles and csv formats.


def weigh_edges(found: Found, table: Table, meaning: Meaning, options: Options) -> Found:
    """Refuse a sheet whose route depends on whether its empty edges are floor or only spacing."""

    def length(ragged: Sequence[str]) -> int | None:
        width = max(map(len, ragged))
        check_padding(table.source, len(ragged), width)
        padded = table._replace(rows=[row.ljust(width) for row in ragged])
        rows = in_one_case(padded, options)[0].rows
        starts, goals = places(rows, meaning.start), places(rows, meaning.goal)
        return steps(rows, meaning.walls, starts[0], goals) if starts and goals else None

    marked = places(table.rows, meaning.start) and places(table.rows, meaning.goal)
    if marked and len(set(map(length, [table.rows, *table.rivals]))) == 1:
        return found
    cause = "cannot tell whether the empty rows or columns at the edge are floor"
    if options.describes_tiles:
        size = f"{len(table.rows)}x{len(table.rows[0])}"
        return found._replace(notes=[*found.notes, Caution(f"{cause}; read {size} tiles")])
    spacing = "them and the text round the maze" if table.prose else "them"
    cure = f"delete {spacing} if they are not, and put . in them if they are"
    raise table.source.error(f"{cause}; {cure}")


def weigh_walls(found: Found, table: Table, counts: dict[str, int], meaning: Meaning) -> Found:
    """Weigh the reading in which the floor is the wall. Refuse where it is as plausible."""
    marked = len(found.starts) == 1 and bool(found.goals)
    if meaning.walls == "0" and marked:
        rows = [row.replace("0", "1").replace(" ", "0") for row in table.rows]
        sign = polarity.marked_sign(rows, found.starts[0], found.goals)
        if sign and sign.strong:
            raise advice.refusal(table, counts, "cannot tell which of '0' and ' ' is the wall")
    floors = [symbol for symbol in counts if symbol not in meaning.walls and symbol in "01*"]
    if not floors:
        return found
    hint = f"if {floors[0]} is the wall in this file, give {advice.flag(table, 'wall', floors[0])}"
    found = found._replace(hint=hint, summary=advice.found(table, counts))
    if meaning.walls != "1" or floors[0] != "0" or "1" not in counts:
        return found
    undrawn = set(counts) <= set("01" + meaning.start + meaning.goal)  # A drawn route settles it.
    sign = None
    if marked and undrawn:
        sign = polarity.marked_sign(table.rows, found.starts[0], found.goals)
    elif found.convention:
        return found
    elif _is_east_table(table, counts):
        return _as_east_table(found, table)
    elif undrawn and len(counts) == 2 and not found.doubt:
        sign = _unmarked_sign(found, table)
    if sign is None:
        ringed = not found.convention and polarity.zeros_form_border(table.rows)
        return _warned(found, "the border is open all round") if ringed else found
    cause = f"1 may be the floor, since {sign.cause}"
    if not sign.strong or _is_as_written(found, table):
        return _warned(found, cause)
    if marked:
        raise advice.refusal(table, counts, cause)
    return found._replace(doubt=cause)  # The user's end points will show which is the floor.


def _warned(found: Found, cause: str) -> Found:
    return found._replace(notes=[*found.notes, Caution(f"{cause}; {found.hint}")])


def _unmarked_sign(found: Found, table: Table) -> polarity.Sign | None:
    if sign := polarity.unmarked_sign(table.rows):
        return sign
    sign = polarity.corner_sign(table.rows)
    return sign if sign and _has_no_route(found, table) else None


def _has_no_route(found: Found, table: Table) -> bool:
    """Say whether the end points that would be inferred are cut off from each other."""
    try:
        maze, _ = settle(table.source, found)
    except MazeFormatError:
        return False  # The end points are asked for anyway, with the same hint.
    return steps(table.rows, "1", maze.start, maze.goals) is None


def _is_as_written(found: Found, table: Table) -> bool:
    """Say whether mazewalk writes just such a file. Any maze can be stored so, and must open."""
    if found.starts and (found.starts[0], list(found.goals)) == corners(found.layout.grid):
        return False  # These end points are never marked.
    separator = " " if table.header and len(table.rows[0]) > 1 else ","
    parted = table.separator == separator or len(table.rows[0]) == 1
    return parted and bool(re.fullmatch(_WRITTEN, table.source.text))


def _as_east_table(found: Found, table: Table) -> Found:
    doubt = "these are east walls, which need --south, or tiles with unclear end points"
    inverted = polarity.unmarked_sign(table.rows) or polarity.corner_sign(table.rows)
    return found._replace(doubt=doubt, summary=found.summary if inverted else None)


def _is_east_table(table: Table, counts: dict[str, int]) -> bool:
    """Say whether the last column is the only closed side, as in the east table of course walls."""
    rows = table.rows
    if len(table.header) != 2 or set(counts) != {"0", "1"} or min(table.header) < 3:
        return False
    others = rows[0] + "".join(row[0] for row in rows)
    return all(row[-1] == "1" for row in rows) and others.count("0") > 2 and "0" in rows[-1]
