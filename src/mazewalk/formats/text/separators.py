"""Splitting lines into one symbol a tile, whatever stands between the symbols."""

import re
from collections import Counter

from mazewalk.formats.source import Source, quoted
from mazewalk.formats.text.lines import PADDING, is_blank, plain_value, values_on

_LONG_RUN = re.compile(r"[^\s\d]{3}|\d{7}")
_SAMPLE_ROWS = 50


def split_rows(source: Source, lines: list[str], numbers: list[int]) -> tuple[list[str], bool]:
    """Return each line as one symbol a tile, and whether it was so already."""
    sample = [line for line in lines[:_SAMPLE_ROWS] if not is_blank(line)] or lines

    def joined(values: list[str], number: int) -> str:
        row = "".join(values)
        if len(row) != len(values):
            stray = next(value for value in values if len(value) != 1)
            raise source.error(f"expected one symbol or digit, found {quoted(stray)}", number)
        return row

    if not _is_listed(sample):
        for separator in ";\t,":
            if 2 * sum(separator in line.strip().rstrip(",;") for line in sample) > len(sample) or (
                separator != "\t" and all(separator * 2 in line for line in sample)
            ):
                cells = [_cells(line, separator) for line in lines]
                return list(map(joined, cells, numbers)), False
        lines = [_bare(line) for line in lines]
        indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
        if max(map(len, lines)) > indent + 2 and not any(
            line[indent + 1 :: 2].strip() for line in lines
        ):
            return [line[indent::2] for line in lines], False
        return lines, True
    return [
        _every_other(line) or joined(values_on(line), number)
        for line, number in zip(lines, numbers, strict=True)
    ], False


def _is_listed(sample: list[str]) -> bool:
    """Say whether every tile is written out, so that the kind of separator does not matter."""
    rows = [values_on(line[:400]) for line in sample]
    single = [row for row in rows if all(len(value) == 1 for value in row[:-1] or row)]
    symbols = Counter(value for row in single for value in row if value not in "SEFGABPsefgabp")
    if 2 * len(single) < len(rows) or any(_LONG_RUN.match(value) for row in rows for value in row):
        return False
    even = len({len(row) for row in rows}) == 1
    spaces = not any(separator in line for line in sample for separator in ",;\t")
    if "0" in symbols:
        return len(symbols) > 1 or even or not spaces
    return len(symbols) > 1 and even


def _every_other(line: str) -> str | None:
    """Split the usual row, with one separator between symbols, without making a list."""
    row, between = line[::2], line[1::2]
    regular = between[:1] in " \t,;" and between == between[:1] * len(between)
    return row if regular and not any(mark in row for mark in PADDING) else None


def _cells(line: str, separator: str) -> list[str]:
    return [plain_value(cell.strip(" \t\"'")) or " " for cell in line.split(separator)]


def _bare(line: str) -> str:
    """Strip the quotes, and the trailing separator, from a row that is one string."""
    line = line.expandtabs()
    stripped = line.strip().rstrip(",;")
    if len(stripped) > 1 and stripped[0] == stripped[-1] and stripped[0] in "\"'":
        return stripped[1:-1]
    return line.rstrip().rstrip(",;") if stripped != line.strip() else line
