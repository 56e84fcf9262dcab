"""A list of rows in JSON or in source code, alone or in an object beside its end points."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from mazewalk.formats.art import reading as art
from mazewalk.formats.bytemaps import layout_from_wall_bits, rim_gaps
from mazewalk.formats.grids import from_table
from mazewalk.formats.records import Found, Options
from mazewalk.formats.source import Source, counted, quoted
from mazewalk.formats.text.brackets import Word, parse_brackets
from mazewalk.formats.text.lines import plain_value
from mazewalk.formats.text.rows import Table
from mazewalk.formats.text_sniffing import is_art
from mazewalk.shapes.shape import Cell

_GRID_NAMES = ("maze", "grid", "map", "tiles", "cells", "board", "matrix", "layout")
_START_NAMES = ("start", "entr", "source", "src", "origin", "begin")
_GOAL_NAMES = ("goal", "end", "exit", "target", "finish", "dest", "dst")
_COORDINATE_NAMES = (*_START_NAMES, *_GOAL_NAMES, "path", "route", "solution", "dir", "move")
_SIDE_NAMES = (
    ("north", "east", "south", "west"),
    ("n", "e", "s", "w"),
    ("top", "right", "bottom", "left"),
    ("up", "right", "down", "left"),
)
_OWNER = re.compile(r"^(maze|the|my)_?(?=start|entr|goal|end|exit)")
_LEGEND = re.compile(r"(?i)(?:#|//|/\*) (?=.{0,80}wall).{0,100}")
_SAMPLE = 10_000
_DEEPEST = 8


def read(source: Source, options: Options) -> Found:
    try:
        value = json.loads(source.text)
    except (ValueError, RecursionError):
        value = parse_brackets(source)
    parts = list(_parts(value))
    named = {name: part for name, part in reversed(parts) if name}
    if named.get("format") == "mazewalk":
        from mazewalk.formats import native

        return native.read(source, options)._replace(format="json")
    if "tilewidth" in named:
        raise source.error("this looks like a Tiled map; give --from tiled-json")
    rows = _the_grid(source, parts)
    if isinstance(rows[0], list) and isinstance(rows[0][0], dict):
        found = _from_cells(source, rows)
    elif not options.wall and all(isinstance(row, str) for row in rows) and is_art(rows):
        found = art.read(Source(source.name, "\n".join(rows).encode(errors="replace")), options)
    else:
        symbols = [_symbols(source, row, at) for at, row in enumerate(rows)]
        legend = "\n".join(_LEGEND.findall(source.text[:_SAMPLE]))
        table = Table(source, symbols, prose=legend, packed=isinstance(rows[0], str))
        found = from_table(table, options.wall)
    for name, length in (("rows", found.layout.grid.rows), ("cols", found.layout.grid.cols)):
        if type(named.get(name)) is int and length not in (named[name], 2 * named[name] + 1):
            raise source.error(f'"{name}" does not match the {length} that there are')
    return _with_named_ends(found, named)


def _parts(value: Any, name: str = "", depth: int = 0) -> Iterator[tuple[str, Any]]:
    """Yield a value and those inside it, each with its name, but not the rows of a grid."""
    yield name, value
    if depth > _DEEPEST or name.startswith(_COORDINATE_NAMES) or _rows(value):
        return
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _parts(inner, _OWNER.sub("", key.lower()) or name, depth + 1)
    elif isinstance(value, list):
        for inner in value:
            if isinstance(inner, list | dict):
                yield from _parts(inner, name, depth + 1)


def _rows(value: Any) -> list[Any] | None:
    """Return the rows, if a value is a list of lists or of strings, or one string of lines."""
    if isinstance(value, str) and "\n" in value.strip():
        return value.strip("\n").split("\n")
    if not isinstance(value, list) or not value:
        return None
    rows = [
        next(iter(row.values())) if isinstance(row, dict) and len(row) == 1 else row
        for row in value
    ]
    if all(type(row) is str for row in rows):
        return rows if len(rows) > 1 and len(rows[0]) > 1 else None
    if not all(isinstance(row, list) for row in rows) or not rows[0]:
        return None
    first = rows[0][0]
    nested = isinstance(first, list) or (isinstance(first, dict) and _walls_of(first) is None)
    strings = len(rows) == 1 and type(first) is str and len(first) > 1
    return None if nested or strings else rows


def _the_grid(source: Source, parts: list[tuple[str, Any]]) -> list[Any]:
    grids = [(name, _rows(part)) for name, part in parts if not name.startswith(_COORDINATE_NAMES)]
    candidates = [(name, rows) for name, rows in grids if rows]
    likely = [rows for name, rows in candidates if any(word in name for word in _GRID_NAMES)]
    chosen = likely or [
        rows for name, rows in candidates if "wall" not in name and "obst" not in name
    ]
    if not chosen:
        raise source.error("found no list of rows, such as [[0, 1], [0, 0]]")
    if len(chosen) > 1:
        raise source.error(f"found {len(chosen)} lists of rows; keep one maze in a file")
    return chosen[0]


def _symbols(source: Source, row: Any, at: int) -> str:
    if isinstance(row, str):
        return row
    if not row:
        raise source.error(f"row {at + 1} is empty")
    with suppress(TypeError, ValueError):  # Most rows are small whole numbers.
        if max(digits := bytes(row)) < 10:
            return digits.translate(b"0123456789".ljust(256)).decode()
    if any(isinstance(value, list | dict) for value in row):
        raise source.error(f"row {at + 1}: expected symbols or digits, found a list")
    values = list(map(str, row))
    symbols = {value: plain_value(value) or " " for value in set(values)}
    for value, symbol in sorted(symbols.items()):
        if value == "...":
            raise source.error("NumPy left values out of this printout; use numpy.save")
        if len(symbol) != 1:
            raise source.error(f"row {at + 1}: expected one symbol or digit, found {quoted(value)}")
    return "".join(map(symbols.__getitem__, values))


def _walls_of(cell: Any) -> int | None:
    """Return the sides of a cell that are true, as N=1 E=2 S=4 W=8."""
    if isinstance(cell, dict):
        cell = cell["walls"] if isinstance(cell.get("walls"), dict) else cell
        fields = {key.lower().replace("wall", "").strip("_"): value for key, value in cell.items()}
        for names in _SIDE_NAMES:
            values = [fields.get(name) for name in names]
            digits = [plain_value(str(value)) for value in values if isinstance(value, int | Word)]
            if len(digits) == 4 and set(digits) <= {"0", "1"}:
                return sum(int(digit) << side for side, digit in enumerate(digits))
    return None


def _from_cells(source: Source, rows: list[Any]) -> Found:
    """Read an object for each cell. The rim shows whether true means a wall or a passage."""
    grid = source.grid(len(rows), len(rows[0]))
    bits = bytearray()
    for at, row in enumerate(rows):
        walls = [sides for sides in map(_walls_of, row) if sides is not None]
        if not len(row) == len(walls) == grid.cols:
            cause = f"expected {counted(grid.cols, 'cell')} with four sides, found {len(walls)}"
            raise source.error(f"row {at + 1}: {cause}")
        bits += bytes(walls)
    if len(rim_gaps(grid, bytes(bits))) > grid.rows + grid.cols:
        bits = bytearray(sides ^ 15 for sides in bits)
    layout, disputed = layout_from_wall_bits(grid, bytes(bits))
    if disputed:
        raise source.error(f"neighbouring cells disagree about {counted(disputed, 'wall')}")
    return Found(layout, gaps=rim_gaps(grid, bytes(bits)))


def _with_named_ends(found: Found, named: dict[str, Any]) -> Found:
    layout, ends = found.layout, []
    for prefixes, marked in ((_START_NAMES, found.starts), (_GOAL_NAMES, found.goals)):
        names = [name for name in named if name.startswith(prefixes) and named[name] is not None]
        cells = _cells(named[names[0]]) if len(names) == 1 else None
        if names and not marked and not (cells and all(layout.grid.contains(*at) for at in cells)):
            doubt = f"{quoted(names[0])} is no [row, col] inside the grid"
            return found._replace(doubt=doubt)
        ends.append(marked or cells or [])

    def on_floor(cells: list[Cell]) -> bool:
        grid = layout.grid
        return all(grid.contains(*at) and not layout.is_solid(grid.index(at)) for at in cells)

    both = [*ends[0], *ends[1]]
    if not on_floor(both) and on_floor([(col, row) for row, col in both]):
        return found._replace(doubt="the end points are walls as [row, col], but open as [x, y]")
    return found._replace(starts=ends[0], goals=ends[1])


def _cells(value: Any) -> list[Cell] | None:
    several = isinstance(value, list) and value and isinstance(value[0], list | dict)
    cells: list[Cell] = []
    for cell in value if several else [value]:
        if isinstance(cell, dict):
            cell = {key.lower(): part for key, part in cell.items()}
            pairs = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"))
            cell = next(([cell[a], cell[b]] for a, b in pairs if a in cell and b in cell), None)
        if not isinstance(cell, list) or any(isinstance(part, list | dict) for part in cell):
            return None
        parts = [plain_value(str(part)) for part in cell]
        if len(parts) != 2 or not all(part.isdecimal() and len(part) < 12 for part in parts):
            return None
        cells.append((int(parts[0]), int(parts[1])))
    return cells
