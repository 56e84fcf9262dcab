"""Finding the rows of a grid among titles, sizes and comments, and splitting them into symbols."""

import re
from collections import Counter
from itertools import count, islice
from string import ascii_uppercase
from typing import NamedTuple

from mazewalk.formats.source import Source, quoted
from mazewalk.formats.text.lines import (
    PADDING,
    is_blank,
    is_prose,
    numbers_on,
    values_on,
    without_double_spacing,
)
from mazewalk.formats.text.separators import split_rows
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeFormatError

_RULE = re.compile(r"\s*([-=~`─━═])\1{2,}\s*")
_POINTER = re.compile(r"^\s*[A-Za-z]+ ?[-=]+>|<[-=]+ ?[A-Za-z]+\s*$")
_LEGEND = re.compile(r"\d+x\d+\D.{4}")
_LABELS = re.compile(r"\W*+(0\W+1\W+2|1\W+2\W+3|A\W+B\W+C)\b", re.IGNORECASE)
_ROW_NUMBER = re.compile(r'^[ "]*\d+"?[ \t,;]')
_COMMENTED = re.compile(r"([\s\d][\s\d,;.]*[\s,;])(#|//) ?[^\W\d]")
_SAMPLE_ROWS = 50


class Table(NamedTuple):
    """Rows of one symbol a tile. An empty cell is a space, and the rows may differ in length."""

    source: Source
    rows: list[str]
    lines: list[int] | None = None  # Of each row, where that is known.
    header: tuple[int, ...] = ()  # The numbers above the rows, and then those below.
    header_line: int | None = None
    prose: str = ""
    packed: bool = False  # Whether the file has nothing between its symbols.

    def error(self, cause: str, row: int) -> MazeFormatError:
        if self.lines is None:
            return self.source.error(f"row {row + 1}: {cause}")
        return self.source.error(cause, self.lines[row])


def find_table(source: Source, wall: str = "") -> Table:
    """Return the one block of rows in a text. `wall` holds letters that make no words."""
    lines = _without_labels([_without_remarks(line) for line in source.lines])
    filled = [number for number, line in enumerate(lines, 1) if not is_blank(line)]
    if not filled:
        raise source.error("the file is empty")
    legend = _LEGEND.fullmatch(lines[filled[0] - 1]) and not numbers_on(lines[filled[0] - 1])
    text = _text_lines(lines, filled, wall).union(filled[:1] if legend else ())
    numbers = [number for number in filled if number not in text]
    if not numbers:
        raise source.error("found no maze, only text; if letters are its walls, give --wall")
    above, below = _number_lines(lines, numbers)
    body = numbers[len(above) : len(numbers) - len(below)]
    if not body:
        raise source.error("expected rows after the size, found none", above[-1])
    inside = [number for number in text if body[0] < number < body[-1]]
    if inside:
        found = quoted(lines[min(inside) - 1].strip())
        raise source.error(f"expected a row of the maze, found {found}", min(inside))
    body = without_double_spacing(_with_rows_of_spaces(lines, body), lines)
    rows, packed = split_rows(source, [lines[number - 1] for number in body], body)
    header = tuple(value for number in above + below for value in numbers_on(lines[number - 1]))
    prose = "\n".join(lines[number - 1] for number in sorted(text))
    return Table(source, rows, body, header, above[0] if above else None, prose, packed)


def pointed_at(table: Table) -> tuple[list[Cell], list[Cell]]:
    """Return the starts and goals that `START-->` and `<--END` point to from the margins."""
    starts: list[Cell] = []
    goals: list[Cell] = []
    for row, number in enumerate(table.lines or ()):
        for pointer in _pointers(table.source.lines[number - 1]):
            ends = starts if re.search(r"(?i)start|entr|\bin\b", pointer) else goals
            ends.append((row, 0 if ">" in pointer else len(table.rows[row]) - 1))
    return starts, goals


def _pointers(line: str) -> list[str]:
    return _POINTER.findall(line) if (">" in line or "<" in line) and len(line) < 2000 else []


def _without_labels(lines: list[str]) -> list[str]:
    """Blank out the column labels, and any row numbers, that come with a data frame or a sheet."""
    top = next(
        (at for at, line in enumerate(lines) if not is_blank(line) and not is_prose(line)), -1
    )
    if top in (-1, len(lines) - 1) or not _LABELS.match(lines[top]):
        return lines
    labels = [label.upper() for label in values_on(lines[top])]
    series = [map(str, count(0)), map(str, count(1)), ascii_uppercase]
    if not any(labels == list(islice(names, len(labels))) for names in series):
        return lines
    rows = lines[top + 1 :]
    if len(values_on(rows[0])) > len(labels) or lines[top].lstrip('" ')[0] in ",;\t":
        rows = [_ROW_NUMBER.sub("", row) for row in rows]
    return [*lines[:top], "", *rows]


def _without_remarks(line: str) -> str:
    """Blank out a comment after digits, and a pointer in the margin."""
    if ("#" in line or "//" in line) and (match := _COMMENTED.match(line)):
        return match[1] if is_prose(line) else line
    for pointer in _pointers(line):
        line = line.replace(pointer.strip(), " " * len(pointer.strip()))
    return line


def _text_lines(lines: list[str], filled: list[int], wall: str) -> set[int]:
    """Return the numbers of the titles, comments and rules."""
    text = {number for number in filled if is_prose(lines[number - 1], wall)}
    rules = {number for number in filled if _RULE.fullmatch(lines[number - 1])}
    rest = [number for number in filled if number not in text and number not in rules]
    if not rest or not (text or rules):
        return text
    symbols = set("".join(lines[number - 1] for number in rest[-_SAMPLE_ROWS:]))
    width = len(lines[rest[-1] - 1].strip())
    for number in rules:
        rule = lines[number - 1].strip()
        if rule[0] not in symbols or (number - 1 in text and len(rule) != width):
            text.add(number)
    # A damaged first or last row must not pass for a title.
    for number, inner in ((rest[0] - 1, rest[0]), (rest[-1] + 1, rest[-1])):
        if number in text - rules and _resembles(lines[number - 1], lines[inner - 1], symbols):
            text.remove(number)
    return text


def _resembles(line: str, row: str, symbols: set[str]) -> bool:
    """Say whether a line with words is mostly tiles, or is a whole row and then a remark."""
    width = len(row.rstrip())
    if width > 3 and symbols.issuperset(line[:width]) and line[width : width + 1] == " ":
        return True
    line, row = ("".join(text.split()).strip(PADDING) for text in (line, row))
    return 2 * sum(symbol in symbols for symbol in line) >= len(line) >= len(row) / 2


def _number_lines(lines: list[str], numbers: list[int]) -> tuple[list[int], list[int]]:
    """Return the lines of sizes or coordinates above the rows, and those below."""
    if len(numbers) == 1:
        line = lines[numbers[0] - 1].strip(PADDING)
        values = numbers_on(line)
        lone_size = 0 < len(values) < 3 and line[0] != "0" and (max(values) > 1 or values == [1])
        return numbers if lone_size else [], []
    sample = [lines[number - 1] for number in numbers[1:_SAMPLE_ROWS]]
    shapes = Counter(_shape(line) for line in reversed(sample))
    wide = [shape for shape in shapes if shape[1] > 2]
    usual = max(wide or shapes, key=shapes.__getitem__)

    def stands_out(line: str) -> bool:
        return bool(numbers_on(line)) and _shape(line) != usual

    first = lines[numbers[0] - 1]
    size = numbers_on(first)
    # In a grid as narrow as its size line, only the values tell the two apart.
    narrow = 0 < len(size) <= usual[1] <= 2 and (
        (max(size) > 1 and not (usual[0] == "packed" and not first.strip(PADDING + "01")))
        or (size == [1] and len(numbers) == 2)
    )
    above = numbers[:1] if narrow or (len(size) != 3 and stands_out(first)) else []
    if above and len(size) == 1 and len(numbers) > size[0] + 1:
        second = numbers_on(lines[numbers[1] - 1])
        above = numbers[:2] if len(second) == 1 and second[0] == usual[1] == 1 else above
    while 0 < len(above) < min(4, len(numbers) - 1):
        line = lines[numbers[len(above)] - 1]
        spare = len(numbers) - len(above) > min(size)
        if not (spare and stands_out(line) and len(numbers_on(line)) in (1, 2, 4)):
            break
        above.append(numbers[len(above)])
    below: list[int] = []
    for number in reversed(numbers[len(above) + 1 :][-2:]):
        line = lines[number - 1]
        if not (stands_out(line) and len(numbers_on(line)) in (2, 4)):
            break
        below.insert(0, number)
    # A lone short line of zeros and ones is a row that was cut.
    digits = "".join(lines[number - 1] for number in below)
    return above, below if re.search("[3-9]|[12][0-9]", digits) else []


def _shape(line: str) -> tuple[str, int]:
    values = values_on(line)
    plain = all(len(value) == 1 and value.isalpha() for value in values[:_SAMPLE_ROWS])
    if not (plain or any(value[0].isdigit() for value in values[:_SAMPLE_ROWS])):
        return "symbols", 3  # Never as narrow as a size line.
    if len(values) == 1 and len(values[0]) > 1:
        return "packed", len(values[0])
    return "values", len(values)


def _with_rows_of_spaces(lines: list[str], body: list[int]) -> range:
    """Take in the lines of spaces above and below that are exactly as long as the rows."""
    first, last = body[0], body[-1]
    while first > 1 and lines[first - 2] == " " * len(lines[body[0] - 1]):
        first -= 1
    while last < len(lines) and lines[last] == " " * len(lines[body[-1] - 1]):
        last += 1
    return range(first, last + 1)
