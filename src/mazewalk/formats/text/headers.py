"""Lines of numbers round a grid: its size, end points, and a contest's cases and queries."""

import re
from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from mazewalk.formats.text.lines import PADDING, SAMPLE_ROWS, numbers_on, values_on

_HAS_DIGITS = re.compile(r"-\d+$|[A-Za-z]{0,2}\d")
_MOST_ABOVE = 4  # The size on one or two lines, and the end points.
_POINT_LENGTHS = (2, 4)  # A line below the grid has one cell or two.


class _Form(NamedTuple):
    """How a line is written: as "symbols", "packed" digits or separate "values", and how many."""

    kind: str
    width: int


class Header(NamedTuple):
    """How many lines above and below are no rows, and their numbers, with the size first."""

    above: int
    below: int
    numbers: tuple[int, ...]
    notes: list[str]


def find_header(lines: list[str], digit: str, named: str) -> Header:
    """Find the numbers among lines that are not blank.

    `digit` is what `drawn_digit` gave, and `named` holds the symbols in the user's flags.
    """
    cases = _counts_cases(lines) and not (digit and set(lines[1]) <= {digit, *" 23"})
    rest = lines[cases:]
    above, below = _before_queries(rest) or _by_form(rest)
    if digit:
        above, below = _without_rows(rest, above, below, digit)
    if named and (above or below) and _are_all_rows(lines, above + cases, below, named):
        return Header(0, 0, (), [])
    if cases and not above:
        return Header(1, 0, tuple(numbers_on(lines[0])), [])
    top = [numbers_on(line) for line in rest[:above]]
    bottom = [numbers_on(line) for line in rest[len(rest) - below :]]
    notes = []
    if cases and (stated := numbers_on(lines[0])[0]) > 1:
        notes.append(f"passed over the {stated} above the size")
    if top and len(top[0]) == 3:
        if top[0][0] == 1 and top[0][1] == len(rest) - above - below > 1:
            top[0].pop(0)  # The number of floors.
        elif (extra := top[0].pop()) != len(bottom):
            notes.append(f"passed over the {extra} after the size")
    numbers = tuple(number for line in top + _queries_among(bottom) for number in line)
    return Header(cases + above, below, numbers, notes)


def _queries_among(lines: list[list[int]]) -> list[list[int]]:
    """Leave out the count before a contest's queries, and the zeros that end its input."""
    if lines and lines[0] == [len(lines) - 1]:
        lines = lines[1:]
    if lines and not any(lines[-1]) and len(lines[-1]) < 4 and len(lines) != 2:
        lines = lines[:-1]
    return lines


def drawn_digit(lines: list[str]) -> str:
    """Return the 0 or 1 that draws the walls, if the floor is spaces and they are no separators."""
    sample = lines[:SAMPLE_ROWS]
    return next((digit for digit in "10" if _draws_walls(digit, sample)), "")


def _draws_walls(digit: str, lines: list[str]) -> bool:
    sizes = [numbers_on(line) and line.strip(digit + " ") for line in lines[:3]]
    rows = lines[next((at for at, size in enumerate(sizes) if not size), 3) :]
    text = "\n".join(row.strip() for row in rows)
    other_floors_or_separators = ["10".replace(digit, ""), "-1", *",;\t#."]
    if digit not in text or any(symbol in text for symbol in other_floors_or_separators):
        return False
    blanks = {tuple(symbol == " " for symbol in row[:SAMPLE_ROWS]) for row in rows}
    if len(set(map(len, rows))) == 1 < len(blanks):
        return True  # A rectangle, with its spaces in other places from row to row.
    uneven = len({len(row.split()) for row in rows}) > 1 or bool(set(text) - set(digit + " \n"))
    wide_gaps = "  " in text and uneven
    touching = bool(re.search(rf"\S{digit}|{digit}\S", text))
    return any(" " in row for row in rows) and (touching or wide_gaps)


def starts_a_case(line: str, row: str) -> bool:
    """Say whether a line among the rows is the size of another maze."""
    size = numbers_on(line)
    return 1 < len(size) < 4 and min(size[:2]) > 1 and _form(line) != _form(row)


def _counts_cases(lines: list[str]) -> bool:
    """Say whether the first line is a number of test cases, with the first one's size below."""
    if len(lines) < 3 or len(count := numbers_on(lines[0])) != 1:
        return False
    size = numbers_on(lines[1])
    if not lines[0].strip("01 "):  # But for a lone 1 above a size, this is a row.
        return (
            lines[0].strip() == "1" and len(lines[2].strip()) > 1 and max(size[:2], default=0) > 1
        )
    fits = len(size) in (2, 3) and _width(lines[2]) in size[:2] and min(size[:2]) > 1
    counts_tiles = count[0] in (len(lines) - 2, len(lines) - 3, _width(lines[1]))
    return fits and not counts_tiles


def _before_queries(lines: list[str]) -> tuple[int, int] | None:
    """Count the lines above and below, if the rows fit a size and only numbers follow them."""
    size = numbers_on(lines[0])
    if len(size) not in (2, 3) or max(size[:2]) < 2 or min(size[:2]) < 1:
        return None
    # Rows and columns, in either order or after a single floor.
    for rows, cols in (size[:2], size[1::-1], size[-2:] if size[0] == 1 else size[:2]):
        after = lines[rows + 1 :]
        fits = after and _width(lines[1]) == cols == _width(lines[rows])
        if fits and _are_queries(after, lines[1 : rows + 1], size):
            return 1, len(after)
    return None


def _are_queries(lines: list[str], rows: list[str], size: list[int]) -> bool:
    """Say whether lines below the stated rows are a contest's queries, and no further rows."""
    if not all(map(numbers_on, lines)):
        return False
    lengths, cols = {len(numbers_on(line)) for line in lines}, _width(rows[0])
    stated = size[2:] == [len(lines)] and lengths <= {2, 4}
    counted = numbers_on(lines[0]) == [len(lines) - 1] and cols > 1 < len(lines)
    if stated or counted or all(_is_unlike(line, rows[0]) for line in lines):
        return True
    if not (cols == 4 and lengths == {4} and len(size) == 2 and len(rows) > 1):
        return False
    # A query as wide as the rows shows itself by a number that no tile has.
    tiles = {"0", "1"}.union(*map(values_on, rows))
    return any(not tiles.issuperset(values_on(line)) for line in lines)


def _by_form(lines: list[str]) -> tuple[int, int]:
    """Count the lines of numbers above and below that are written unlike the rows."""
    if len(lines) == 1:
        return int(_is_only_a_size(lines[0])), 0
    forms = Counter(map(_form, reversed(lines[1:SAMPLE_ROWS])))
    wide = [form for form in forms if form.width > 2]
    usual = max(wide or forms, key=forms.__getitem__)
    above = _count_above(lines, usual) if _begins_with_size(lines, usual) else 0
    return above, _count_below(lines[above + 1 :], usual)


def _is_only_a_size(line: str) -> bool:
    size = numbers_on(line)
    return 0 < len(size) < 3 and line.strip(PADDING)[0] != "0" and (max(size) > 1 or size == [1])


def _begins_with_size(lines: list[str], usual: _Form) -> bool:
    first, size = lines[0], numbers_on(lines[0])
    if 0 < len(size) <= usual.width <= 2:
        # In a grid as narrow as its size line, only the values tell the two apart.
        is_packed_row = usual.kind == "packed" and not first.strip(PADDING + "01")
        if (max(size) > 1 and not is_packed_row) or (size == [1] and len(lines) == 2):
            return True
    if len(size) == 3 and size[:2] == [len(lines) - 1, 3] and size[0] > 3:
        return True  # It is as wide as the rows, but counts them.
    is_cut_row = len(size) == 3 and (max(size) < 2 or min(size[:2]) < 1)
    return bool(size) and _form(first) != usual and not is_cut_row


def _count_above(lines: list[str], usual: _Form) -> int:
    """Count the size line and the lines of numbers after it, but leave the rows that it states."""
    size, above = numbers_on(lines[0]), 1
    if len(size) == 1 and len(lines) > size[0] + 1:
        above += numbers_on(lines[1]) == [1] and usual.width == 1  # One column, on its own line.
    while above < min(_MOST_ABOVE, len(lines) - 1) and len(lines) - above > min(size[:2]):
        if not _stands_out(lines[above], usual, (1, *_POINT_LENGTHS)):
            break
        above += 1
    return above


def _count_below(lines: list[str], usual: _Form) -> int:
    """Count the last lines that give the end points."""
    points = [*takewhile(lambda line: _stands_out(line, usual, _POINT_LENGTHS), lines[:-3:-1])]
    # A lone short line of zeros and ones is a row that was cut.
    return len(points) if re.search("[3-9]|[12][0-9]", "".join(reversed(points))) else 0


def _stands_out(line: str, usual: _Form, lengths: tuple[int, ...]) -> bool:
    return len(numbers_on(line)) in lengths and _form(line) != usual


def _without_rows(lines: list[str], above: int, below: int, digit: str) -> tuple[int, int]:
    """Give back the lines that are rows of one digit and spaces, which look like numbers."""

    def is_row(line: str) -> bool:
        return set(line) <= {digit, " "} or (
            set(line) <= {digit, " ", "2", "3"}
            and len(line) == len(lines[-1]) == len(lines[len(lines) // 2])
        )

    if above and is_row(lines[0]):
        size = numbers_on(lines[0])
        even = len(lines[0]) == len(lines[-1]) == len(lines[len(lines) // 2])
        above = int(len(size) < 3 and len(lines) - 1 in size and not even)
    while above > 1 and is_row(lines[above - 1]) and len(lines) - above != numbers_on(lines[0])[0]:
        above -= 1
    return above, 0 if any(map(is_row, lines[len(lines) - below :])) else below


def _are_all_rows(lines: list[str], above: int, below: int, named: str) -> bool:
    """Say whether the lines of numbers are as long as the rows, and hold only their symbols."""
    rows = lines[above : len(lines) - below]
    if len(set(map(len, lines))) > 1 or (
        above and numbers_on(lines[0])[:1] == [len(rows)] and not set(lines[0]) & set(named)
    ):
        return False
    return set("".join(lines)) <= set(named + "".join(rows[:SAMPLE_ROWS]))


def _is_unlike(line: str, row: str) -> bool:
    return _width(line) != _width(row) or (len(values_on(row)) == 1 < len(values_on(line)))


def _width(line: str) -> int:
    kind, width = _form(line)
    if kind != "symbols":
        return width
    values = values_on(line)
    return len(values) if 1 < len(values) == len("".join(values)) else len(line.rstrip())


def _form(line: str) -> _Form:
    values = values_on(line)
    plain = all(len(value) == 1 and value.isalpha() for value in values[:SAMPLE_ROWS])
    if not (plain or any(map(_HAS_DIGITS.match, values[:SAMPLE_ROWS]))):
        return _Form("symbols", 3)  # Never as narrow as a size line.
    if len(values) == 1 and len(values[0]) > 1:
        return _Form("packed", len(values[0]))
    return _Form("values", len(values))
