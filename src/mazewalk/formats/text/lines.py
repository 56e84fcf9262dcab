"""What a line of text is, and the values on it: the steps that all tables of values share."""

import re
from collections.abc import Sequence
from functools import lru_cache

from mazewalk.formats.source import Source

PADDING = " \t,;\"'"
# So much of a file shows how all of it is laid out.
SAMPLE_ROWS, SAMPLE_WIDTH = 50, 400

_WORD = re.compile(r"[^\W\d_]{2,}")
_SIZE = r"(?i)\d\s*[x×]\s*\d"
_NUMBER = re.compile(r"[+-]?\d{1,20}([.,]\d{0,30})?(e[+-]\d{1,2})?", re.IGNORECASE)
_NUMBERS = re.compile(
    r"""[\s"'(]*-?\d{1,30}(\.0+)?([\s,;"'x×]+-?\d{1,30}(\.0+)?){0,5}[\s,;"')]*""", re.I
)
_STATED_END = (
    r"(?i)\b(start|goal|end|exit|entr|finish)[a-z_ ]{0,12}[:=(\[\s]+(x ?= ?)?\d+[ ,]+(y ?= ?)?\d"
)
_LONGEST_NUMBERS = 100  # In characters.
_LONGEST_SIZE_COMMENT = 15
_FREE_PADDING, _MOST_PADDING = 1 << 20, 16  # In tiles, and in tiles for each byte of the file.
_TRUTH = {"TRUE": "1", "FALSE": "0"}
_FILLERS = frozenset("XOW")
_MARKS = frozenset("SEFGABP")


def is_blank(line: str) -> bool:
    """Say whether a line is empty, or an empty row of a spreadsheet."""
    return not line.strip(PADDING).strip()


def is_prose(line: str, symbols: str = "") -> bool:
    """Say whether a line has words, as against runs of the letters that stand for tiles."""
    head = line[:SAMPLE_WIDTH].upper()
    letterless = head.isascii() and not head.isupper()  # As most rows are, so spare the pattern.
    for word in () if letterless else _WORD.findall(head):
        letters = set(word) - _FILLERS - set(symbols.upper())
        if word not in _TRUTH and (len(letters) > 2 or not letters <= _MARKS):
            return True
    if line.startswith("# ") and len(line) <= _LONGEST_SIZE_COMMENT:
        return bool(re.search(_SIZE, line))
    return line.lstrip().startswith(("//", "```"))


def stated_ends(text: str) -> str | None:
    """Return why the end points must be asked for, if the text round a maze gives coordinates."""
    stated = text and re.search(_STATED_END, text)
    return "the text states end points, in an order that it leaves open" if stated else None


def numbers_on(line: str) -> list[int]:
    """Return the few whole numbers of a line such as `5 8`, `5x8` or `(0, 3)`, or else none."""
    if len(line.rstrip(PADDING)) > _LONGEST_NUMBERS or not _NUMBERS.fullmatch(line.rstrip(PADDING)):
        return []
    return [int(number) for number in re.findall(r"(-?\d+)(?:\.0+)?", line)]


def values_on(line: str) -> list[str]:
    """Split a line at any separators, and undo quotes and floats."""
    for separator in ";\"'" if ";" in line.rstrip(PADDING) else ",;\"'":
        line = line.replace(separator, " ")
    values = line.split()
    return values if len("".join(values)) == len(values) else list(map(plain_value, values))


@lru_cache(maxsize=256)
def plain_value(value: str) -> str:
    """Spell `1.0`, `1e+00` and `True` as `1`. Packed digits such as `01` stay as they are."""
    if _NUMBER.fullmatch(value) and not value.isdigit():
        number = float(value.replace(",", "."))
        return str(int(number)) if number.is_integer() else value
    return _TRUTH.get(value.upper(), value)


def without_double_spacing(numbers: Sequence[int], lines: Sequence[str]) -> list[int]:
    """Drop the numbers of the empty lines, if every second line is one."""
    between = numbers[1::2]
    doubled = len(between) > 1 and not any(lines[number - 1] for number in between)
    return list(numbers[::2] if doubled else numbers)


def check_padding(source: Source, rows: int, width: int) -> None:
    """Refuse to pad short lines into a grid that is far larger than the file."""
    if rows * width > max(_FREE_PADDING, _MOST_PADDING * len(source.buffer)):
        raise source.error("the lines differ too much in length to be the rows of a maze")


def data_lines(source: Source, symbols: str = "") -> list[tuple[int, str]]:
    """Return the numbered lines that are not blank, less the text above and below them."""
    lines = [(number, line) for number, line in enumerate(source.lines, 1) if not is_blank(line)]

    def is_data(at: int) -> bool:
        line = lines[at][1]
        return any(map(str.isalnum, line)) and not is_prose(line, symbols)

    first = next(filter(is_data, range(len(lines))), None)
    if first is None:
        raise source.error("found no maze, only text" if lines else "the file is empty")
    return lines[first : next(filter(is_data, reversed(range(len(lines))))) + 1]
