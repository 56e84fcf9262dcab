"""Questions about rows of symbols, whose answers are the evidence for what the symbols mean."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from mazewalk.formats.bytemaps import flags_of_rows
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Cell
from mazewalk.support.blocks import blocks

SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
DOORS = 2  # A border may have a way in and a way out.
LEAST_BORDER = 12  # A shorter rim with any gap is no border.
_TILES_A_GAP = 6
_FEW_SYMBOLS = 12


def census(rows: Sequence[str]) -> dict[str, int]:
    """Count each symbol, most frequent first. Spaces count only between other symbols."""
    counts: Counter[str] = Counter()
    for block in blocks(len(rows), max(map(len, rows), default=0)):
        counts.update(_counted("".join(row.strip(" ") for row in rows[block])))
    return dict(counts.most_common())


def _counted(text: str) -> dict[str, int]:
    """For a few symbols, a pass that deletes each is far quicker than a Counter."""
    counts: dict[str, int] = {}
    while text and len(counts) < _FEW_SYMBOLS:
        before, symbol = len(text), text[0]
        text = text.translate({ord(symbol): None})
        counts[symbol] = before - len(text)
    return counts | Counter(text)


def places(rows: Sequence[str], symbols: str) -> list[Cell]:
    if not symbols:
        return []
    pattern = re.compile(f"[{re.escape(symbols)}]")
    marked = [(at, row) for at, row in enumerate(rows) if any(mark in row for mark in symbols)]
    return [(at, match.start()) for at, row in marked for match in pattern.finditer(row)]


def count_of(symbols: str, text: str) -> int:
    return sum(map(text.count, set(symbols)))


def is_mostly(symbols: str, text: str) -> bool:
    """Say whether the symbols make up two thirds of a text."""
    return 3 * count_of(symbols, text) >= 2 * len(text)


def rim_of(rows: Sequence[str]) -> str:
    """Return the symbols on the four sides, or none where there is nothing inside them."""
    if len(rows) < 3 or len(rows[0]) < 3:
        return ""
    return rows[0] + rows[-1] + "".join(row[:1] + row[-1:] for row in rows[1:-1])


def encloses(walls: str, rows: Sequence[str]) -> bool:
    """Say whether walls close the rim, but for fewer gaps than chance would leave."""
    rim = rim_of(rows)
    gaps = 0 if len(rim) < LEAST_BORDER else max(DOORS, len(rim) // _TILES_A_GAP)
    return bool(rim) and len(rim) - count_of(walls, rim) <= gaps


def trimmed(rows: Sequence[str]) -> tuple[range, slice]:
    """Return the rows and the columns that are left without the blank ones at the edges."""
    filled = [at for at, row in enumerate(rows) if row.strip()]
    left = min(len(rows[at]) - len(rows[at].lstrip()) for at in filled)
    return range(filled[0], filled[-1] + 1), slice(left, max(len(row.rstrip()) for row in rows))


def without_blank_edges(rows: Sequence[str]) -> list[str]:
    kept, columns = trimmed(rows)
    return [rows[at].ljust(columns.stop)[columns] for at in kept]


def steps(rows: Sequence[str], walls: str, start: Cell, goals: Iterable[Cell]) -> int | None:
    """Return the length of a shortest route through a rectangle of symbols, if there is one."""
    from mazewalk.solvers.solving import solve

    layout = Layout.of_tiles(len(rows), len(rows[0]), flags_of_rows(rows, walls))
    route = solve(Maze(layout, start, list(goals)))
    return None if route is None else len(route) - 1


def joined_to(first: Cell, tiles: Iterable[Cell], moves: Sequence[Cell] = SIDES) -> set[Cell]:
    """Return the tiles that can be reached from the first, over the others."""
    left, reached = set(tiles) - {first}, [first]
    for row, col in reached:
        near = left & {(row + down, col + right) for down, right in moves}
        reached += near
        left -= near
    return set(reached)
