"""Making a table's rows a rectangle. Spaces are margin, or tiles where space is the floor."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mazewalk.formats.source import counted
from mazewalk.formats.text.conventions import BLOCKS
from mazewalk.formats.text.lines import check_padding
from mazewalk.formats.text.table import Table
from mazewalk.formats.text.tiles import (
    DOORS,
    count_of,
    encloses,
    is_mostly,
    rim_of,
    trimmed,
    without_blank_edges,
)

SECOND_MAZE = (
    "a second maze, or another floor, seems to start here; keep one grid in a file,"
    " with no blank line inside it"
)


def without_spaces(table: Table, cols: int | None) -> Table:
    """Strip the rows, which must then all have `cols` symbols, or else the usual number."""
    stripped = [row.strip() for row in table.rows]
    table = table._replace(rows=stripped).keeping([at for at, row in enumerate(stripped) if row])
    cols = cols or Counter(map(len, table.rows)).most_common(1)[0][0]
    for at, row in enumerate(table.rows):
        found = len(row) - row.count(" ")
        if found != cols or len(row) != cols:
            cause = f"expected {counted(cols, 'value')}, found {found}"
            raise table.error("a value is missing" if found == cols else cause, at)
    return table


class _Sides(NamedTuple):
    """Which sides of a grid are mostly wall, once the blanks beyond them are left out."""

    left: bool
    right: bool
    top: bool
    bottom: bool


def with_space_as_floor(table: Table, walls: str, size: tuple[int, ...]) -> Table:
    """Pad short rows. Spaces outside a border are margin, unless the stated `size` counts them."""
    rows = [row for row in table.rows if row.strip()]
    columns, full = trimmed(rows)[1], max(map(len, rows))
    check_padding(table.source, len(table.rows), full)
    inner = without_blank_edges(rows)
    edges = ("".join(row[at] for row in inner) for at in (0, -1))
    caps = rows[0][columns], rows[-1][columns]
    closed = _Sides(*(is_mostly(walls, side) for side in (*edges, *caps)))
    # A side may be mostly wall by chance. With the others open, a full rectangle is as meant.
    bordered = sum(closed) > 2 and len(rows) > 2
    snug = columns.start < 2 and full - columns.stop < 2
    if snug and not size and not bordered and all(len(row) == full for row in table.rows):
        return table
    left = columns.start if closed.left else 0
    right = columns.stop if closed.right else full
    if size and size[1] == full:
        left, right = 0, full
    elif size and right - left < size[1] <= 2 * full and not closed.right:
        right = left + size[1]  # An editor has stripped the floor from the end of every row.
    walled_in = closed.left and closed.right and bordered
    table = table.keeping(_kept_rows(table.rows, closed, size, right if walled_in else 0))
    return table._replace(rows=[row[left:right].ljust(right - left) for row in table.rows])


def _kept_rows(rows: list[str], closed: _Sides, size: tuple[int, ...], least: int) -> Sequence[int]:
    """Leave out the blank lines that are no floor: beyond a wall, or shorter than `least`."""
    filled = [at for at, row in enumerate(rows) if row.strip()]
    inside = range(filled[0] if closed.top else 0, filled[-1] + 1 if closed.bottom else len(rows))
    for kept in (filled, range(len(rows)), inside) if size else ():
        if len(kept) == size[0]:
            return kept
    return [at for at in inside if len(rows[at]) >= least or rows[at].strip()]


def with_empty_cells(table: Table, walls: str, size: tuple[int, ...]) -> Table:
    """Pad a sheet's rows. Its empty edges are tiles, unless a border shuts them out."""
    width = max(map(len, table.rows))
    check_padding(table.source, len(table.rows), width)
    written = table.keeping([at for at, row in enumerate(table.rows) if row != " " or width == 1])
    if len(table.rows) not in size and encloses(walls, without_blank_edges(written.rows)):
        table = written  # An empty line is no row of floor that would break a border.
    table = table._replace(rows=[row.ljust(width) for row in table.rows])
    inner = without_blank_edges(table.rows)
    if sorted(size) == sorted((len(table.rows), width)) or not encloses(walls, inner):
        return table
    kept = table.keeping(trimmed(table.rows)[0])._replace(rows=inner, rivals=())
    note = "took the empty cells outside the border as a margin"
    return kept._replace(notes=[*table.notes, note]) if inner != table.rows else kept


def without_doubling(table: Table, walls: str) -> Table:
    """Undo the drawing of each tile as two blocks, which makes it square on a screen."""
    if len(walls) != 1 or walls not in BLOCKS or len(table.rows[0]) % 2 or len(table.rows) < 3:
        return table
    halves = [(row[::2], row[1::2]) for row in table.rows]
    for one, other in halves:
        if one != other and any(
            (a == walls) != (b == walls) for a, b in zip(one, other, strict=True)
        ):
            return table
    return table._replace(rows=["".join(map(max, one, other)) for one, other in halves])


def check_one_maze(table: Table, walls: str, blank_floor: bool, marked: bool = False) -> None:
    """Refuse blocks of rows with blank lines between them, unless they make one maze.

    `marked` says that all the blocks together have just one start.
    """
    filled = [at for at, row in enumerate(table.rows) if row.strip()]
    rows = [table.rows[at] for at in filled]
    breaks = [at for at in range(1, len(rows)) if filled[at] > filled[at - 1] + 1]
    if not breaks:
        return
    check_padding(table.source, len(rows), max(map(len, rows)))
    whole = encloses(walls, inner := without_blank_edges(rows))
    closed = whole and not rim_of(inner).strip(walls)
    # Where rows keep their trailing spaces, an empty line is no row of floor.
    padded = len(set(map(len, rows))) == 1 and any(row.endswith(" ") for row in rows)
    for at, top, end in zip(breaks, [0, *breaks], [*breaks[1:], len(rows)], strict=False):
        if min(at - top, end - at) < 2:
            continue
        blocks = without_blank_edges(rows[top:at]), without_blank_edges(rows[at:end])
        walled = [_is_walled(block, walls) for block in blocks]
        may_be_floor = blank_floor and not (padded and not table.rows[filled[at] - 1])
        # A second maze would have its own start, and another floor would be as tall.
        stray_line = marked and not blank_floor and at - top != end - at
        if all(walled) if may_be_floor or stray_line or closed else any(walled) or not whole:
            raise table.error(SECOND_MAZE, filled[at])


def _is_walled(rows: list[str], walls: str) -> bool:
    """Say whether rows have a border, though perhaps with many openings."""
    rim, caps = rim_of(rows), rows[0] + rows[-1]
    closed = len(rows[0]) > 4 and count_of(walls, caps) >= len(caps) - DOORS
    return encloses(walls, rows) or (closed and bool(rim) and is_mostly(walls, rim))
