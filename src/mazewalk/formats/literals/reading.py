"""A list of rows in JSON or in source code, alone or in an object beside its end points."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from mazewalk.formats.art import reading as art
from mazewalk.formats.evidence import Offer, Sample, Strength
from mazewalk.formats.grids import from_table
from mazewalk.formats.literals import cells
from mazewalk.formats.literals.points import point, points, rows_from_walls, with_axes_joined
from mazewalk.formats.records import Found, Options
from mazewalk.formats.source import Source, narrowed, quoted
from mazewalk.formats.text.alphabet import Alphabet
from mazewalk.formats.text.legends import says_zero_is_wall
from mazewalk.formats.text.table import Table
from mazewalk.shapes.shape import Cell

_GRID_NAMES = ("maze", "grid", "map", "tiles", "cells", "board", "matrix", "layout")
_START_NAMES = ("start", "entr", "source", "src", "origin", "begin")
_GOAL_NAMES = ("goal", "end", "exit", "target", "finish", "dest", "dst")
_MOVER_NAMES = ("player", "agent", "robot", "hero", "mouse")
_PRIZE_NAMES = ("treasure", "cheese", "prize")
_NO_PLACES = ("size", "shape", "dim", "scale", "offset", "version", "range")
_COORDINATE_NAMES = (*_START_NAMES, *_GOAL_NAMES, "path", "route", "solution", "dir", "move")
_WALL_NAMES = ("wall", "obst", "block")
_OWNER = re.compile(r"^(maze|the|my)_?(?=start|entr|goal|end|exit)")
_COMMENT = re.compile(r"(?:#|//|/\*) .{0,100}")
_SAMPLE = 10_000
_DEEPEST = 8
_MOST_TILE_NUMBERS = 3  # Pairs with more different numbers are positions, and no rows of two.


def offer(sample: Sample) -> Offer | None:
    if set("".join(sample.options.named_symbols)) & set("[]{}()"):
        return None
    nested = r"""[\[{]\s*((//|#).*\n)?[\[{("']|\(\s*[(\[]|=\s*\"\"\""""
    rows = re.findall(r"""(?m)^[\[{]\s*-?[\d'"]""", sample.text)
    if len(rows) > 1 or re.search(nested, sample.text):
        return Offer("list", Strength.SYNTAX, "lists in brackets")
    return None


def read(source: Source, options: Options) -> Found:
    try:
        value = json.loads(narrowed(source.text), parse_int=_whole, parse_float=_fraction)
    except (ValueError, RecursionError):
        from mazewalk.formats.text.brackets import parse_brackets

        value = parse_brackets(source)
    parts = list(_parts(value))
    named = {name: part for name, part in reversed(parts) if name}
    if "tilewidth" in named:
        raise source.error("this looks like a Tiled map; give --from tiled-json")
    rows, x_first = _the_grid(source, parts), False
    notes = []
    if rows is None:
        ends = [part for name, part in named.items() if name.startswith(_START_NAMES + _GOAL_NAMES)]
        rows, x_first = rows_from_walls(source, _the_walls(source, parts), ends, named)
        notes.append(f"read pairs as {'[x, y]' if x_first else '[row, col]'}")
    found, shifted = _from_rows(source, rows, options)
    for name, length in (("rows", found.layout.grid.rows), ("cols", found.layout.grid.cols)):
        if type(named.get(name)) is int and length not in (named[name], 2 * named[name] + 1):
            raise source.error(f'"{name}" does not match the {length} that there are')
    found = found._replace(notes=[*notes, *found.notes])
    return _with_named_ends(found, named, x_first, shifted)


# The parser calls these two, so that Ctrl-C is heard inside a long list.
def _whole(digits: str) -> int:
    return int(digits)


def _fraction(digits: str) -> float:
    return float(digits)


def _from_rows(source: Source, rows: list[Any], options: Options) -> tuple[Found, bool]:
    """Read the rows, and say whether the file's own coordinates count them otherwise."""
    shifted = False
    if isinstance(rows[0], dict):
        rows = cells.arranged(source, rows)
        shifted = cells.position(rows[0][0]) != (0, 0)
    if isinstance(rows[0], list) and isinstance(rows[0][0], dict):
        if cells.has_sides(rows[0][0]):
            if options.named_symbols:
                raise source.error("these cells have four sides, and no symbols to name")
            found, turned = cells.from_sides(source, rows)
            return found, shifted or turned
        if all(cells.position(cell) for row in rows for cell in row):
            rows = cells.arranged(source, [cell for row in rows for cell in row])
            shifted = cells.position(rows[0][0]) != (0, 0)
        rows = cells.tile_values(source, rows)
    elif not options.describes_tiles and isinstance(rows[0], str) and art.is_art(rows):
        drawing = Source(source.name, "\n".join(rows).encode(errors="replace"))
        return art.read(drawing, options), False
    alphabet = Alphabet(source)
    symbols = [_symbols(source, alphabet, row, at) for at, row in enumerate(rows)]
    comments = _COMMENT.findall(source.text[:_SAMPLE])
    legends = [text for text in comments if "wall" in text.lower() or says_zero_is_wall(text)]
    prose = "\n".join([*legends, source.remarks])
    separator = "" if isinstance(rows[0], str) else ", "
    table = Table(source, alphabet, symbols, prose=prose, separator=separator)
    return from_table(table, options), shifted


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
    if len(value) > 1 and cells.is_cell(value[0]) and cells.position(value[0]):
        return value  # A flat list, which `cells.arranged` puts into rows.
    rows = [
        next(iter(row.values())) if isinstance(row, dict) and len(row) == 1 else row
        for row in value
    ]
    if all(type(row) is str for row in rows):
        return rows if len(rows) > 1 and len(rows[0]) > 1 else None
    if not all(isinstance(row, list) for row in rows) or not rows[0]:
        return None
    first = rows[0][0]
    nested = isinstance(first, list) or (
        isinstance(first, dict) and not any(cells.is_cell(cell) for row in rows for cell in row)
    )
    strings = len(rows) == 1 and type(first) is str and len(first) > 1
    return None if nested or strings else rows


def _the_grid(source: Source, parts: list[tuple[str, Any]]) -> list[Any] | None:
    grids = [(name, _rows(part)) for name, part in parts if not name.startswith(_COORDINATE_NAMES)]
    candidates = [(name, rows) for name, rows in grids if rows]
    likely = [rows for name, rows in candidates if any(word in name for word in _GRID_NAMES)]
    chosen = likely or [rows for name, rows in candidates if not _names_walls(name)]
    if not chosen and len(candidates) == 1 and _are_flags(candidates[0][1]):
        return candidates[0][1]
    if len(chosen) > 1:
        cause = f"found {len(chosen)} lists of rows, which seem to be several mazes or floors"
        raise source.error(f"{cause}; keep one grid in a file")
    pairs = points(chosen[0]) if chosen and len(chosen[0][0]) == 2 else None
    numbers = {number for pair in pairs or () for number in pair}
    if len(numbers) > _MOST_TILE_NUMBERS:
        if any(_names_walls(name) for name, _ in parts):
            return None
        if len(chosen[0]) > 2:
            cause = "this seems to be a list of coordinates or an edge list, and no grid"
            raise source.error(
                f'{cause}; coordinates are read as "walls", beside "rows" and "cols"'
            )
    return chosen[0] if chosen else None


def _are_flags(rows: list[Any]) -> bool:
    """Say whether rows hold a 0 or 1 for each tile, as against a position for each wall."""
    return all(len(row) > 2 and all(value in (0, 1) for value in row) for row in rows)


def _names_walls(name: str) -> bool:
    return any(word in name for word in _WALL_NAMES)


def _the_walls(source: Source, parts: list[tuple[str, Any]]) -> list[Any]:
    """Return the one list of the walls' positions."""
    lists = {name: part for name, part in reversed(parts) if _names_walls(name)}
    walls = [part for part in lists.values() if isinstance(part, list) and part]
    if len(walls) != 1 or not isinstance(walls[0][0], list | dict) or not points(walls[0]):
        raise source.error("found no list of rows, such as [[0, 1], [0, 0]]")
    if any(len(wall) > 2 for wall in walls[0]):
        raise source.error("each wall has more than a position, so it may be no single tile")
    return walls[0]


def _symbols(source: Source, alphabet: Alphabet, row: Any, at: int) -> str:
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
    if "..." in values:
        raise source.error("NumPy left values out of this printout; use numpy.save")
    return alphabet.row(values)


def _with_named_ends(found: Found, named: dict[str, Any], x_first: bool, shifted: bool) -> Found:
    layout, ends, named = found.layout, [], with_axes_joined(named)
    # Any name may hold a position, but the size and the rows are none.
    places = [
        name
        for name, part in named.items()
        if (at := point(part, x_first)) and layout.grid.contains(*at)
        if name and not any(word in name for word in _NO_PLACES)
    ]
    for prefixes, pieces, marked in (
        (_START_NAMES, _MOVER_NAMES, found.starts),
        (_GOAL_NAMES, _PRIZE_NAMES, found.goals),
    ):
        names = [name for name in named if name.startswith(prefixes) and named[name] is not None]
        names = names or [name for name in named if name.startswith(pieces) and point(named[name])]
        places = [name for name in places if name not in names]
        stated = points(named[names[0]], x_first) if len(names) == 1 and not shifted else None
        inside = stated and all(layout.grid.contains(*at) for at in stated)
        if names and not marked and not inside:
            doubt = f"{quoted(names[0])} is no [row, col] inside the grid"
            return found._replace(doubt=doubt)
        ends.append(marked or stated or [])
    if 0 < ends.count([]) <= len(places):
        doubt = f"{quoted(min(places))} may be an end point"
        found = found._replace(doubt=found.doubt or doubt)
    return _with_open_ends(found, *ends)


def _with_open_ends(found: Found, starts: Sequence[Cell], goals: Sequence[Cell]) -> Found:
    """Take the end points, unless walls under them suggest that the file means something else."""
    layout, grid = found.layout, found.layout.grid

    def open_tiles(tiles: list[Cell]) -> int:
        return sum(grid.contains(*at) and not layout.is_solid(grid.index(at)) for at in tiles)

    both = [*starts, *goals]
    if len(both) > 1 and not open_tiles(both) and found.hint:
        return found._replace(doubt="the end points that the file states are both walls")
    if open_tiles(both) < len(both) == open_tiles([(col, row) for row, col in both]):
        return found._replace(doubt="the end points are walls as [row, col], but open as [x, y]")
    return found._replace(starts=starts, goals=goals)
