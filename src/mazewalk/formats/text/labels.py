"""The column labels and row numbers that come with a spreadsheet or a data frame."""

import re
from collections.abc import Sequence
from itertools import count, islice, product, takewhile
from string import ascii_uppercase, digits

from mazewalk.formats.records import Caution
from mazewalk.formats.text.lines import SAMPLE_WIDTH, is_blank, is_prose, values_on

_NUMBERED = re.compile(r"(\D*)(\d{1,9})")
_ROW_LABEL = re.compile(r'[ "]*([^\W\d]{1,9} ?\d{1,9}|\w{1,9})"?(?::?[\t,;]|[ :|]|$)')
_TITLE_LINES = 8
_CORNER_WORDS = 3
_MOST_TILE_DIGITS = 4  # A wall, a floor and two marks.
_LEAST_BARE_ROWS = 5  # Fewer numbers, with no labels above them, may be tiles and marks.


def without_labels(lines: list[str], named: str) -> tuple[list[str], list[str]]:
    """Return the lines with their labels blanked out, and notes. `named` symbols are tiles."""
    filled = (at for at, line in enumerate(lines[:-1]) if not is_blank(line))
    for top in islice(filled, _TITLE_LINES):
        if unlabelled := _without_heading(lines, top, named):
            return unlabelled
        if not is_prose(lines[top]) or _is_series(_first_labels(lines, top, 2)):
            return _without_row_numbers(lines, top), []
    return lines, []


def _without_heading(lines: list[str], top: int, named: str) -> tuple[list[str], list[str]] | None:
    """Blank out line `top` and any row labels below it, if that line labels the columns."""
    line = lines[top]
    heading = values_on(line[:SAMPLE_WIDTH].upper())
    if len(line) > SAMPLE_WIDTH:
        heading = heading[:-1]  # It may be cut short.
    columns = _series_at_end(heading)
    corner = heading[: len(heading) - len(columns)]
    # Beside a 0, 1 or 2, any single symbol may be a tile.
    tiles = any(len(word) == 1 and word not in "YRI" for word in corner) and "A" not in columns
    if not columns or any(map(str.isdigit, corner)) or (tiles and len(columns) < 4):
        return None
    indented = line.lstrip('" ')[0] in ",;\t"
    has_corner = corner or indented or len(values_on(lines[top + 1])) > len(values_on(line))
    labelled = _labelled_rows(lines, top + 1) if has_corner else 0
    wide = len(columns) > 2
    after = "".join(lines[top + 1 + labelled :][:1])
    if labelled >= (1 if wide else 2) and (is_blank(after) or is_prose(after)):
        return _within_labels(lines, top, labelled, len(values_on(line)) - len(corner)), []
    marks = columns == ["0", "1", "2"] and re.search("[23]", "".join(lines[top + 1 :]))
    if not wide or corner or marks or set(columns).intersection(named.upper()) - set("01"):
        return None
    caution = Caution(f"took line {top + 1} as labels; if not, give --start-mark 2")
    return [*lines[:top], "", *lines[top + 1 :]], [caution] if columns[-1] == "3" else []


def _without_row_numbers(lines: list[str], top: int) -> list[str]:
    """Blank out the numbers before the rows from `top` on, and a ruler such as `01234` above."""
    line = lines[top].strip()
    ruler = len(line) > 3 and (digits * SAMPLE_WIDTH).startswith(line)
    first = top + ruler
    labelled = _labelled_rows(lines, first)
    enough = labelled >= (2 if ruler else _LEAST_BARE_ROWS)
    if not (enough and _is_series(_first_labels(lines, first, labelled))):
        return lines
    rest = "".join(_stripped(lines[first : first + labelled], 0, labelled))
    if len(set(rest) & set(digits)) > _MOST_TILE_DIGITS:
        return lines  # These are an edge list, or costs.
    return _stripped([*lines[:top], "", *lines[first:]] if ruler else lines, first, labelled)


def _is_series(labels: Sequence[str]) -> bool:
    """Say whether labels run 0 1 2, or 1 2 3, or C1 C2 C3, or A B C."""
    if len(labels) < 2:
        return False
    if first := _NUMBERED.fullmatch(labels[0]):
        numbered = (f"{first[1]}{number}" for number in count(int(first[2])))
        return first[2] in ("0", "1") and all(map(str.__eq__, labels, numbered))
    letters = ("".join(name) for size in count(1) for name in product(ascii_uppercase, repeat=size))
    return all(map(str.__eq__, labels, letters))


def _series_at_end(heading: list[str]) -> list[str]:
    """Return the labels that follow a few words in the corner."""
    return next((heading[at:] for at in range(_CORNER_WORDS + 1) if _is_series(heading[at:])), [])


def _first_labels(lines: list[str], top: int, most: int) -> list[str]:
    matches = takewhile(bool, map(_ROW_LABEL.match, islice(lines, top, top + most)))
    return [match[1].upper() for match in matches if match]


def _labelled_rows(lines: list[str], top: int) -> int:
    """Count the lines from `top` on that begin with rising numbers or letters."""
    first = _first_labels(lines, top, 2)
    if len(first) == 2 and first[0] == first[1]:
        return 0
    labels = _first_labels(lines, top, len(lines))
    if not (labels and labels[0].isdecimal()):
        sizes = range(len(labels), max(len(labels) - _TITLE_LINES, 1), -1)
        return next((size for size in sizes if _is_series(labels[:size])), 0)
    numbers = [int(label) for label in takewhile(_is_number, labels)]
    return len(numbers) if all(map(int.__lt__, numbers, numbers[1:])) else 0


def _is_number(label: str) -> bool:
    return label.isdecimal() and len(label) < 10


def _within_labels(lines: list[str], top: int, rows: int, cols: int) -> list[str]:
    """Keep what has a label on both sides. Empty rows and cells beyond the labels are no tiles."""
    lines = ["" if at == top or is_blank(line) else line for at, line in enumerate(lines)]
    lines = _stripped(lines, top + 1, rows)
    for at in range(top + 1, top + 1 + rows):
        separator = lines[at][-1:]
        if separator in ("\t", ",", ";"):
            cells = lines[at].split(separator)
            lines[at] = lines[at] if any(cells[cols:]) else separator.join(cells[:cols])
    return lines


def _stripped(lines: list[str], top: int, rows: int) -> list[str]:
    """Take the labels off. Spaces take their place where spaces line the rows up."""

    def blanked(label: re.Match[str]) -> str:
        return "" if label[0][-1] in "\t,;" else " " * len(label[0])

    body = [_ROW_LABEL.sub(blanked, line, count=1) for line in lines[top : top + rows]]
    return [*lines[:top], *body, *lines[top + rows :]]
