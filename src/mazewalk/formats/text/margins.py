"""Making a table's rows a rectangle. Spaces are margin, or tiles where space is the floor."""

from collections import Counter

from mazewalk.formats.source import counted
from mazewalk.formats.text.lines import check_padding
from mazewalk.formats.text.rows import Table
from mazewalk.formats.text.symbols import BLOCKS


def without_spaces(table: Table, cols: int | None) -> Table:
    """Strip the rows, which must then all have `cols` symbols, or else the usual number."""
    stripped = [row.strip() for row in table.rows]
    table = _keeping(table._replace(rows=stripped), [at for at, row in enumerate(stripped) if row])
    cols = cols or Counter(map(len, table.rows)).most_common(1)[0][0]
    for at, row in enumerate(table.rows):
        found = len(row) - row.count(" ")
        if found != cols or len(row) != cols:
            cause = f"expected {counted(cols, 'value')}, found {found}"
            raise table.error("a value is missing" if found == cols else cause, at)
    return table


def with_space_as_floor(table: Table, walls: str, size: tuple[int, ...]) -> Table:
    """Pad short rows. Spaces outside a border are margin, unless the stated `size` counts them."""
    filled = [at for at, row in enumerate(table.rows) if row.strip()]
    rows = [table.rows[at] for at in filled]
    left = min(len(row) - len(row.lstrip()) for row in rows)
    right = max(len(row.rstrip()) for row in rows)
    full = max(map(len, rows))
    check_padding(table.source, len(table.rows), full)

    def is_border(symbols: str) -> bool:
        return 3 * sum(map(symbols.count, walls)) >= 2 * len(symbols)

    closed_left = is_border("".join(row[left] if len(row) > left else " " for row in rows))
    closed_right = is_border("".join(row[right - 1 : right] or " " for row in rows))
    if not size or size[1] != full:
        left, right = left * closed_left, right if closed_right else full
    else:
        left, right = 0, full
    if size and right - left < size[1] <= 2 * full and not closed_right:
        right = left + size[1]  # An editor has stripped the floor from the end of every row.
    top = filled[0] if is_border(rows[0][left:right]) else 0
    bottom = filled[-1] + 1 if is_border(rows[-1][left:right]) else len(table.rows)
    kept = list(range(top, bottom))
    if size and len(filled) == size[0]:
        kept = filled
    elif closed_left and closed_right and not (size and len(kept) == size[0]):
        kept = [at for at in kept if len(table.rows[at]) >= right or table.rows[at].strip()]
    table = _keeping(table, kept)
    return table._replace(rows=[row[left:right].ljust(right - left) for row in table.rows])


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


def check_one_maze(table: Table, walls: str) -> None:
    """Refuse two walled mazes with a blank line between them."""
    lines, rows = table.lines or [], table.rows
    breaks = [at for at in range(1, len(lines)) if lines[at] > lines[at - 1] + 1]
    if len(breaks) < len(lines) // 3 and len(rows[0]) > 4:
        for at in breaks:
            pair = rows[at - 1] + rows[at]
            if sum(map(pair.count, walls)) >= len(pair) - 2:
                raise table.error("a second maze starts here; keep one maze in a file", at)


def _keeping(table: Table, kept: list[int]) -> Table:
    lines = table.lines and [table.lines[at] for at in kept]
    return table._replace(rows=[table.rows[at] for at in kept], lines=lines)
