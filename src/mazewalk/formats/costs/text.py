"""Costs as text: a digit for each tile, numbers with separators between, or a list of rows."""

import math
import re
from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any, NamedTuple

import numpy as np

from mazewalk.formats.records import Caution
from mazewalk.formats.source import Source, counted, quoted
from mazewalk.formats.text.brackets import parse_brackets
from mazewalk.formats.text.lines import is_blank, numbers_on, stated_ends, without_double_spacing
from mazewalk.shapes.paths import Floats
from mazewalk.shapes.shape import Cell

_STARTS, _GOALS = ("S",), ("G", "E")
_WORDS = dict.fromkeys(["#", "X", "INF", "INFINITY", "∞", "NONE", "NULL"], 0.0)
_WORDS |= dict.fromkeys([".", *_STARTS, *_GOALS], 1.0)
_PACKED = re.compile(r"[^\s,;]+")
_ONE_QUOTATION = re.compile(r'\s*"[^"]*",?\s*')  # A sheet that has each whole row in one cell.
_VALUE = re.compile(r',((?:"[^"]*"|[^,])*+)')
_NO_DATA = re.compile(r"\s*nodata_value\s+(\S+)", re.IGNORECASE)  # In an Esri grid's header.
_DIGITS = re.compile(r"[\d#.XSGE]+", re.IGNORECASE)
_DECIMAL = re.compile(r"-?\d+\.\d+(e[+-]?\d+)?|-\d+|inf", re.IGNORECASE)
_FIRST_WORD = re.compile(r"\W*([^\W\d]+)")
_LIST = re.compile(r"[\[{]\s*[\[{(\"'\d-]")
_INFINITY = re.compile(r"""float\(["']\+?inf\w*["']\)|\b(?:np|numpy|math)\.inf\b""", re.IGNORECASE)
_ENDS = re.compile(r"(?i)(^|_)(start|entr|source|goal|end|exit|target|finish|dest)")


class CostGrid(NamedTuple):
    costs: Floats
    starts: list[Cell]
    goals: list[Cell]
    doubt: str | None
    notes: list[str]


class _Row(NamedTuple):
    """`values` is a string where each character is a tile. A row of a list has no `line`."""

    values: str | list[Any]
    line: int | None = None


def read_text(source: Source) -> CostGrid:
    notes: list[str] = []
    bracketed = any("[" in line or "{" in line for line in source.lines)
    rows, doubt = (
        _listed(source) if bracketed and _LIST.search(source.text) else _tabled(source, notes)
    )
    width = len(rows[0].values)

    def fault(at: int, cause: str) -> Exception:
        line = rows[at].line
        return source.error(cause if line else f"row {at + 1}: {cause}", line)

    for at, (values, _) in enumerate(rows):
        if len(values) != width:
            raise fault(at, f"expected {counted(width, 'cost')}, found {len(values)}")
    source.grid(len(rows), width)
    grid = CostGrid(np.empty((len(rows), width)), [], [], doubt, notes)
    for at, (values, _) in enumerate(rows):
        grid.costs[at] = _row_costs(values)
        for col in np.flatnonzero(np.isnan(grid.costs[at])).tolist():
            word = str(values[col]).upper()
            if word in _STARTS or word in _GOALS:
                (grid.starts if word in _STARTS else grid.goals).append((at, col))
            grid.costs[at, col] = _WORDS.get(word, math.nan)
            if word not in _WORDS:
                found = quoted(str(values[col])) if word else "an empty cell"
                expected = f"expected a cost, or 0 for a wall, in column {col + 1}"
                raise fault(at, f"{expected}, found {found}")
    for line in source.lines[: (rows[0].line or 1) - 1]:
        if no_data := _NO_DATA.match(line):
            grid.costs[grid.costs == _number(no_data[1])] = 0
    return grid


def _row_costs(values: str | list[Any]) -> Any:
    """Return the numbers of a row, with NaN for all else."""
    if isinstance(values, str):
        digits = np.frombuffer(values.encode("ascii", "replace"), np.uint8) - np.uint8(ord("0"))
        return np.where(digits < 10, digits, math.nan)
    try:
        return list(map(float, values))
    except (TypeError, ValueError, OverflowError):
        return list(map(_number, values))


def _number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _listed(source: Source) -> tuple[list[_Row], str | None]:
    """Find the one list of rows in JSON or in source code."""
    if re.search(r'"format":\s*"mazewalk"', source.text):
        raise source.error("mazewalk's JSON holds its own costs; leave out --from costs")
    text = _INFINITY.sub("inf", source.text)
    parts = list(_parts(parse_brackets(Source(source.name, text.encode()))))
    grids = [part for name, part in parts if _is_grid(part) and not _ENDS.search(name)]
    if len(grids) != 1:
        raise source.error(
            f"expected one list of rows, such as [[1, 5], [1, 1]], found {len(grids)}"
        )
    has_ends = any(_ENDS.search(name) for name, _ in parts)
    doubt = "the file states end points, in an order that it leaves open" if has_ends else None
    return [_Row(row) for row in grids[0]], doubt


def _parts(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    yield name, value
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _parts(inner, key or name)
    elif isinstance(value, list) and not _is_grid(value):
        for inner in value:
            yield from _parts(inner, name)


def _is_grid(value: Any) -> bool:
    """Say whether a value is a list of lists of values, or of several strings of digits."""
    if not isinstance(value, list) or not value:
        return False
    if all(type(row) is str for row in value):
        return len(value) > 1 and all(_DIGITS.fullmatch(row) and len(row) > 1 for row in value)
    return all(
        isinstance(row, list) and row and not isinstance(row[0], list | dict) and not _is_grid(row)
        for row in value
    )


def _tabled(source: Source, notes: list[str]) -> tuple[list[_Row], str | None]:
    """Split the lines into values, less any title, size and labels."""
    lines = {number: line for number, line in enumerate(source.lines, 1) if not is_blank(line)}
    body = [number for number, line in lines.items() if not _is_text(line)]
    if not body:
        raise source.error("found no costs, only text" if lines else "the file is empty")
    separator = _separator([lines[number] for number in body])

    def row_at(number: int) -> _Row:
        return _Row(_split(lines.get(number, ""), separator), number)

    # A damaged first or last row must not pass for a title.
    first = body[0] - _resembles(row_at(body[0] - 1), row_at(body[0]))
    last = body[-1] + _resembles(row_at(body[-1] + 1), row_at(body[-1]))
    rows = [
        row_at(number) for number in without_double_spacing(range(first, last + 1), source.lines)
    ]
    if _is_size(lines[first], filled := [row for row in rows[1:] if row.line in lines]):
        if len(rows[0].values) != len(filled[0].values) or " " in rows[0].values:
            rows = rows[rows.index(filled[0]) :]
        elif separator != ",":
            notes.append(Caution(f"took line {first} as costs; if it is the size, remove it"))
    if len(rows) == 3 and rows[1].line not in lines:  # Too short to show as double spacing.
        del rows[1]
    if gap := next((row.line for row in rows if row.line not in lines), None):
        raise source.error("expected a row of costs, found none; keep one grid in a file", gap)
    text = {number: line for number, line in lines.items() if not first <= number <= last}
    if text:
        numbers = ", ".join(map(str, list(text)[:9])) + ", ..." * (len(text) > 9)
        notes.append(f"skipped the text in line{'s' * (len(text) > 1)} {numbers}")
    return _without_labels(row_at(first - 1), rows, notes), stated_ends("\n".join(text.values()))


def _resembles(row: _Row, neighbour: _Row) -> bool:
    numbers = sum(not math.isnan(_number(value)) for value in row.values)
    return 2 * numbers >= len(row.values) == len(neighbour.values) > 0


def _without_labels(title: _Row, rows: list[_Row], notes: list[str]) -> list[_Row]:
    """Drop the column labels and row numbers that come with a data frame or a sheet."""
    for heading, below in ((title, rows), (rows[0], rows[1:])):
        if _are_labels(heading.values, below):
            return [_Row(row.values[1:], row.line) for row in below]
    top = rows[0].values
    if isinstance(top, list) and len(top) > 2 and top[0] == "0" and _counts(top):
        notes.append(Caution(f"took line {rows[0].line} as costs; if it is labels, remove it"))
    return rows


def _is_text(line: str) -> bool:
    """Say whether a line is a Markdown fence, or begins with a word that is no cost."""
    match = _FIRST_WORD.match(line)
    word = match[1].upper() if match else ""
    return "```" in line or not (word in {*_WORDS, "NAN"} or set(word) <= _WORDS.keys())


def _separator(lines: list[str]) -> str:
    """Return what stands between the values: a space for any run of blanks, or nothing."""
    last = lines[-1].strip()
    if ";" in last.rstrip(";"):
        return ";"
    if "," in last:  # Between tabs, a comma is a decimal one.
        return "\t" if "\t" in last and ",\t" not in last else ","
    if not _PACKED.fullmatch(last):
        return "\t" if "\t" in last and "," in "".join(lines) else " "
    return " " if all(_DECIMAL.fullmatch(line.strip()) for line in lines) else ""


def _split(line: str, separator: str) -> str | list[str]:
    if not separator:
        return line.strip()
    if separator == " ":
        return line.split()
    if separator == "," and '"' in line and not _ONE_QUOTATION.fullmatch(line):
        # `"1,500"` stays one value, and is refused, as its comma may be a decimal one or not.
        values = _VALUE.findall("," + line.rstrip().removesuffix(","))
        return [value.strip().strip('"').strip() for value in values]
    line = line.replace('"', "").rstrip().removesuffix(separator)
    if separator != ",":
        line = line.replace(",", ".")  # A decimal comma.
    return [value.strip() for value in line.split(separator)]


def _is_size(line: str, rows: list[_Row]) -> bool:
    """Say whether a line gives the size of these rows: `n`, or two numbers in either order."""
    size = numbers_on(line)
    found = sorted([len(rows), len(rows[0].values)]) if rows else None
    return sorted(size * 2 if len(size) == 1 else size) == found


def _are_labels(heading: str | list[Any], rows: list[_Row]) -> bool:
    """Say whether a heading numbers the columns, and the rows begin with their own numbers."""
    if not rows or isinstance(heading, str):
        return False
    if len(heading) == len(rows[0].values) > 0 and math.isnan(_number(heading[0])):
        heading = heading[1:] if heading[0].upper() not in _WORDS else heading
    fits = len(heading) == len(rows[0].values) - 1
    return fits and _counts(heading) and _counts([row.values[0] for row in rows])


def _counts(values: str | list[Any]) -> bool:
    """Say whether values count up from 0, 1 or A."""
    series = [range(len(values)), range(1, len(values) + 1), ascii_uppercase[: len(values)]]
    return bool(values) and any(list(values) == list(map(str, names)) for names in series)
