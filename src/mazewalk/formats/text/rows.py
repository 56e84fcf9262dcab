"""Finding the rows of a grid among titles, labels, sizes and comments."""

import re

from mazewalk.formats.records import Options
from mazewalk.formats.source import Source, narrowed
from mazewalk.formats.text.alphabet import Alphabet
from mazewalk.formats.text.beside import without_text_beside
from mazewalk.formats.text.headers import drawn_digit, find_header, starts_a_case
from mazewalk.formats.text.labels import without_labels
from mazewalk.formats.text.lines import (
    is_blank,
    is_prose,
    numbers_on,
    without_double_spacing,
)
from mazewalk.formats.text.margins import SECOND_MAZE
from mazewalk.formats.text.pointers import without_pointers
from mazewalk.formats.text.separators import split_rows
from mazewalk.formats.text.sheets import find_sheet
from mazewalk.formats.text.table import Table
from mazewalk.formats.text.titles import check_no_text_between, find_titles
from mazewalk.formats.text.words import shorten_words, tile_words

_LEGEND = re.compile(r"\d+x\d+\D.{4}")  # As in `4x5* o12`: wall, floor, route, start and goal.
_COMMENTED = r"([\s\d][\s\d,;.]*[\s,;])(#|//) ?[^\W\d]"


def find_table(source: Source, options: Options, alphabet: Alphabet | None = None) -> Table:
    """Return the one block of rows in a text."""
    alphabet = Alphabet(source) if alphabet is None else alphabet
    named = narrowed("".join(options.named_symbols))
    lines = alphabet.without_punctuation(list(map(_without_remarks, source.lines)), named)
    lines, label_notes = without_labels(lines, named)
    lines, beside = without_text_beside(source, lines, named, tile_words(options))
    table = _table(source, options, alphabet, lines, named)
    table = table._replace(notes=[*label_notes, *table.notes])
    return beside.applied_to(table) if beside else table


def _table(
    source: Source, options: Options, alphabet: Alphabet, lines: list[str], named: str
) -> Table:
    filled = [number for number, line in enumerate(lines, 1) if not is_blank(line)]
    if not filled:
        raise source.error("the file is empty")
    text = {number for number in filled if is_prose(lines[number - 1], named)}
    text -= shorten_words(lines, filled, text, alphabet, options)
    text, notes = find_titles(lines, filled, text, named if options.describes_tiles else "")
    if _LEGEND.fullmatch(lines[filled[0] - 1]) and not numbers_on(lines[filled[0] - 1]):
        text.add(filled[0])
    numbers = [number for number in filled if number not in text]
    if not numbers:
        cause = "found no maze, only text; if letters are its tiles, give --wall or --passable"
        raise source.error(cause)
    if sheet := find_sheet(source, alphabet, options, lines, text):
        return sheet._replace(notes=notes)
    data = [lines[number - 1] for number in numbers]
    digit = drawn_digit(data)
    header = find_header(data, digit, named)
    body = numbers[header.above : len(numbers) - header.below]
    if not body:
        raise source.error("expected rows after the size, found none", numbers[header.above - 1])
    check_no_text_between(source, alphabet, lines, text, body)
    for rows in header.numbers[:2] if header.above and not digit else ():
        if 0 < rows < len(body) - 1 and starts_a_case(lines[body[rows] - 1], lines[body[0] - 1]):
            raise source.error(SECOND_MAZE, body[rows])
    body = without_double_spacing(_with_rows_of_spaces(lines, body), lines)
    table = Table(
        source,
        alphabet,
        rows=[lines[number - 1] for number in body],
        lines=body,
        header=header.numbers,
        header_line=numbers[0] if header.above else None,
        prose="\n".join(lines[number - 1] for number in sorted(text)),
        notes=[*notes, *header.notes],
    )
    return split_rows(table, options, digit)


def _without_remarks(line: str) -> str:
    """Blank out a comment after digits, and a pointer in the margin."""
    if ("#" in line or "//" in line) and (match := re.match(_COMMENTED, line)):
        return match[1] if is_prose(line) else line
    return without_pointers(line)


def _with_rows_of_spaces(lines: list[str], body: list[int]) -> range:
    """Take in the lines of spaces above and below that are exactly as long as the rows."""
    first, last = body[0], body[-1]
    while first > 1 and lines[first - 2] == " " * len(lines[body[0] - 1]):
        first -= 1
    while last < len(lines) and lines[last] == " " * len(lines[body[-1] - 1]):
        last += 1
    return range(first, last + 1)
