"""Other readings of a grid that has been read. Where one is as plausible, the grid is refused."""

from mazewalk.formats.endpoints import corners
from mazewalk.formats.records import Caution, Found, Options
from mazewalk.formats.text import advice, polarity
from mazewalk.formats.text.lines import check_padding
from mazewalk.formats.text.symbols import Meaning, in_one_case
from mazewalk.formats.text.table import Table
from mazewalk.formats.text.tiles import places, steps


def weigh_edges(found: Found, table: Table, meaning: Meaning, options: Options) -> Found:
    """Refuse a sheet whose route depends on whether its empty edges are floor or only spacing."""
    width = max(map(len, table.rival))
    check_padding(table.source, len(table.rival), width)
    rival = in_one_case(table._replace(rows=[row.ljust(width) for row in table.rival]), options)[0]

    def length(rows: list[str]) -> int | None:
        start, goals = places(rows, meaning.start)[0], places(rows, meaning.goal)
        return steps(rows, meaning.walls, start, goals)

    marked = places(table.rows, meaning.start) and places(table.rows, meaning.goal)
    if marked and length(table.rows) == length(rival.rows):
        return found
    cause = "cannot tell whether the empty rows or columns at the edge are floor"
    if options.describes_tiles:
        size = f"{len(table.rows)}x{len(table.rows[0])}"
        return found._replace(notes=[*found.notes, Caution(f"{cause}; read {size} tiles")])
    raise table.source.error(f"{cause}; delete them if they are not, and put . in them if they are")


def weigh_walls(found: Found, table: Table, counts: dict[str, int], meaning: Meaning) -> Found:
    """Weigh the reading in which the floor is the wall. Refuse where it is as plausible."""
    marked = len(found.starts) == 1 and bool(found.goals)
    if meaning.walls == "0" and marked:
        rows = [row.replace("0", "1").replace(" ", "0") for row in table.rows]
        if polarity.marked_sign(rows, found.starts[0], found.goals):
            raise advice.refusal(table, counts, "cannot tell which of '0' and ' ' is the wall")
    floors = [symbol for symbol in counts if symbol not in meaning.walls and symbol in "01*"]
    if not floors:
        return found
    hint = f"if {floors[0]} is the wall in this file, give {advice.flag(table, 'wall', floors[0])}"
    found = found._replace(hint=hint, summary=advice.found(table, counts))
    if meaning.walls != "1" or floors[0] != "0" or "1" not in counts:
        return found
    undrawn = set(counts) <= set("01" + meaning.start + meaning.goal)  # A drawn route settles it.
    sign = marked and undrawn and polarity.marked_sign(table.rows, found.starts[0], found.goals)
    if sign:
        cause = f"1 may be the floor, since {sign}"
        # A random maze that mazewalk stored may show a weak sign, and must still open.
        strong = polarity.is_strong(table.rows, found.starts[0], found.goals)
        if strong or not _may_be_stored(found, table, meaning):
            raise advice.refusal(table, counts, cause)
        return found._replace(notes=[*found.notes, Caution(f"{cause}; {hint}")])
    if found.convention:
        return found
    if polarity.has_open_border(table.rows):
        caution = Caution(f"the border is open all round; {hint}")
        found = found._replace(notes=[*found.notes, caution])
    if _is_east_table(table, counts):
        doubt = "these are east walls, which need --south, or tiles with unclear end points"
        return found._replace(doubt=doubt, summary=None)
    unmarked = set(counts) == {"0", "1"} and not found.doubt
    if unmarked and (sign := polarity.unmarked_sign(table.rows)):
        return found._replace(doubt=f"1 may be the floor, since {sign}")
    return found


def _may_be_stored(found: Found, table: Table, meaning: Meaning) -> bool:
    """Say whether mazewalk's writers give such a file. They mark only ends off the corners."""
    marked = (meaning.start, meaning.goal) == ("S", "G")
    unusual = (found.starts[0], list(found.goals)) != corners(found.layout.grid)
    narrow = len(table.rows[0]) < 3
    written = table.separator == " " if table.header else table.separator == ","
    return marked and (narrow or (unusual and written))


def _is_east_table(table: Table, counts: dict[str, int]) -> bool:
    """Say whether the last column is the only closed side, as in the east table of course walls."""
    rows = table.rows
    if len(table.header) != 2 or set(counts) != {"0", "1"} or min(table.header) < 3:
        return False
    others = rows[0] + "".join(row[0] for row in rows)
    return all(row[-1] == "1" for row in rows) and others.count("0") > 2 and "0" in rows[-1]
