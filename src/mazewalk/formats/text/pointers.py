"""`START-->` and `<--END` in the margins of a grid."""

import re

from mazewalk.formats.text.table import Table
from mazewalk.shapes.shape import Cell

_POINTER = r"^\s*[A-Za-z]+ ?[-=]+>|<[-=]+ ?[A-Za-z]+\s*$"
_LONGEST_LINE = 2000  # The pattern is slow on longer ones, which nobody labels by hand.


def without_pointers(line: str) -> str:
    for pointer in _pointers(line):
        line = line.replace(pointer.strip(), " " * len(pointer.strip()))
    return line


def pointed_at(table: Table) -> tuple[list[Cell], list[Cell]]:
    """Return the starts and goals at the ends of the rows that are pointed at."""
    starts: list[Cell] = []
    goals: list[Cell] = []
    for row, number in enumerate(table.lines or ()):
        for pointer in _pointers(table.source.lines[number - 1]):
            ends = starts if re.search(r"(?i)start|entr|\bin\b", pointer) else goals
            ends.append((row, 0 if ">" in pointer else len(table.rows[row]) - 1))
    return starts, goals


def _pointers(line: str) -> list[str]:
    if (">" not in line and "<" not in line) or len(line) >= _LONGEST_LINE:
        return []
    # A single letter beside an arrow is a mark beside a tile.
    return [found for found in re.findall(_POINTER, line) if sum(map(str.isalpha, found)) > 1]
