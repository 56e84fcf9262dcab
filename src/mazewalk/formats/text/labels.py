"""The column labels and row numbers that come with a spreadsheet or a data frame."""

import re
from collections.abc import Sequence
from itertools import count, islice, product, takewhile
from string import ascii_uppercase, digits

from mazewalk.formats.records import Caution
from mazewalk.formats.text.lines import is_blank, is_prose, values_on

_NUMBERED = re.compile(r"(\D*)(\d{1,9})")
_ROW_LABEL = re.compile(r'[ "]*([^\W\d]{1,9} ?\d{1,9}|\w{1,9})"?(?::?[\t,;]|[ :|]|$)')
_SAMPLE = 400
_TITLE_LINES = 8
_LEAST_BARE_ROWS = 5  # Fewer numbers, with no labels above them, may be tiles and marks.


def without_labels(lines: list[str], named: str) -> tuple[list[str], list[str]]:
    """Return the lines with their labels blanked out, and notes. `named` symbols are tiles."""
    filled = (at for at, line in enumerate(lines[:-1]) if not is_blank(line))
    for top in islice(filled, _TITLE_LINES):
        line = lines[top]
        heading = values_on(line[:_SAMPLE].upper())[: -1 if len(line) > _SAMPLE else None]
        columns = _series_at_end(heading)
        corner = heading[: len(heading) - len(columns)]
        # Beside a 0, 1 or 2, any single symbol may be a tile.
        tiles = any(len(word) == 1 and word not in "YRI" for word in corner) and "A" not in columns
        if columns and not any(map(str.isdigit, corner)) and not (tiles and len(columns) < 4):
            first_row = values_on(lines[top + 1])
            indented = line.lstrip('" ')[0] in ",;\t"
            spare = corner or indented or len(first_row) > len(values_on(line))
            labelled = _labelled_rows(lines, top + 1) if spare else 0
            wide = len(columns) > 2
            after = "".join(lines[top + 1 + labelled :][:1])
            if labelled >= (1 if wide else 2) and (is_blank(after) or is_prose(after)):
                return _within_labels(lines, top, labelled, len(values_on(line)) - len(corner)), []
            marks = columns == ["0", "1", "2"] and re.search("[23]", "".join(lines[top + 1 :]))
            if wide and not (
                corner or marks or set(columns).intersection(named.upper()) - set("01")
            ):
                doubt = Caution(f"took line {top + 1} as labels; if not, give --start-mark 2")
                return [*lines[:top], "", *lines[top + 1 :]], [doubt] * (columns[-1] == "3")
        if is_prose(line) and not _is_series(_first_labels(lines, top, 2)):
            continue
        ruler = len(line.strip()) > 3 and (digits * _SAMPLE).startswith(line.strip())
        labelled = _labelled_rows(lines, top + ruler)
        if labelled >= (2 if ruler else _LEAST_BARE_ROWS) and _is_series(
            _first_labels(lines, top + ruler, labelled)
        ):
            # Numbered lines of more such numbers are an edge list, or costs.
            rest = "".join(_stripped(lines[top + ruler :][:labelled], 0, labelled))
            if len(set(rest) & set(digits)) <= 4:
                kept = [*lines[:top], *[""] * ruler, *lines[top + ruler :]]
                return _stripped(kept, top + ruler, labelled), []
        break
    return lines, []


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
    """Return the labels that follow up to three words in the corner."""
    return next((heading[at:] for at in range(4) if _is_series(heading[at:])), [])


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
