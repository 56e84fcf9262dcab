"""Finding the rows of a grid among titles, labels, sizes and comments."""

import re
from itertools import groupby

from mazewalk.formats.records import Caution, Options
from mazewalk.formats.source import Source, narrowed, quoted
from mazewalk.formats.text.alphabet import WORDS, Alphabet
from mazewalk.formats.text.beside import without_text_beside
from mazewalk.formats.text.headers import drawn_digit, find_header, starts_a_case
from mazewalk.formats.text.labels import without_labels
from mazewalk.formats.text.lines import (
    PADDING,
    is_blank,
    is_prose,
    numbers_on,
    without_double_spacing,
)
from mazewalk.formats.text.margins import SECOND_MAZE
from mazewalk.formats.text.separators import split_rows
from mazewalk.formats.text.sheets import find_sheet
from mazewalk.formats.text.table import Table
from mazewalk.shapes.shape import Cell

_RULE = re.compile(r"\s*([-=~`─━═])\1{2,}\s*")
_POINTER = r"^\s*[A-Za-z]+ ?[-=]+>|<[-=]+ ?[A-Za-z]+\s*$"
_LEGEND = re.compile(r"\d+x\d+\D.{4}")
_COMMENTED = r"([\s\d][\s\d,;.]*[\s,;])(#|//) ?[^\W\d]"
_VALUE = r"""[^\s,;"']+"""
_LONG_VALUE = r"""[^\s,;"']{2,}"""
_SAMPLE_ROWS, _SAMPLE_WIDTH = 50, 4000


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


def tile_words(options: Options) -> set[str]:
    """Return the words that may stand for tiles: the usual ones, and those in the flags."""
    flagged = ",".join(options.named_symbols).upper().split(",")
    return {*WORDS, *(word for word in flagged if len(word) > 1)}


def _table(
    source: Source, options: Options, alphabet: Alphabet, lines: list[str], named: str
) -> Table:
    filled = [number for number, line in enumerate(lines, 1) if not is_blank(line)]
    if not filled:
        raise source.error("the file is empty")
    text = {number for number in filled if is_prose(lines[number - 1], named)}
    known = tile_words(options)
    flagged = any(len(word) > 1 for word in ",".join(options.named_symbols).split(","))
    if any(_is_cells(lines[number - 1], known) for number in (filled if flagged else text)):
        text -= _shorten_words(lines, filled, alphabet, known)
    notes = _sort_out_text(lines, filled, text, named * options.describes_tiles)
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
    if inside := [number for number in text if body[0] < number < body[-1]]:
        found = quoted("".join(map(alphabet.value, lines[min(inside) - 1].strip())))
        raise source.error(f"expected a row of the maze, found {found}", min(inside))
    for rows in header.numbers[:2] if header.above and not digit else ():
        if 0 < rows < len(body) - 1 and starts_a_case(lines[body[rows] - 1], lines[body[0] - 1]):
            raise source.error(SECOND_MAZE, body[rows])
    body = without_double_spacing(_with_rows_of_spaces(lines, body), lines)
    table = Table(
        source,
        alphabet,
        [lines[number - 1] for number in body],
        body,
        header.numbers,
        numbers[0] if header.above else None,
        "\n".join(lines[number - 1] for number in sorted(text)),
        notes=[*notes, *header.notes],
    )
    return split_rows(table, options, digit)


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
    if (">" not in line and "<" not in line) or len(line) >= 2000:
        return []
    # A single letter beside an arrow is a mark beside a tile.
    return [found for found in re.findall(_POINTER, line) if sum(map(str.isalpha, found)) > 1]


def _without_remarks(line: str) -> str:
    """Blank out a comment after digits, and a pointer in the margin."""
    if ("#" in line or "//" in line) and (match := re.match(_COMMENTED, line)):
        return match[1] if is_prose(line) else line
    for pointer in _pointers(line):
        line = line.replace(pointer.strip(), " " * len(pointer.strip()))
    return line


def _is_cells(line: str, known: set[str]) -> bool:
    """Say whether a line is several values, of which the longer ones are all known words."""
    long = set(
        re.findall(_LONG_VALUE, line[:_SAMPLE_WIDTH].upper())[
            : -1 if line[_SAMPLE_WIDTH:] else None
        ]
    )
    return bool(long) and long <= known and bool(re.search(r"[\t,;]|\S +\S", line))


def _shorten_words(
    lines: list[str], filled: list[int], alphabet: Alphabet, known: set[str]
) -> set[int]:
    """Put symbols for words such as `wall` and `start` that are cells, and number those lines."""
    words: dict[int, set[str]] = {}
    singles: set[str] = set()
    for number in filled:
        line = lines[number - 1].upper()
        if not (long := set(re.findall(_LONG_VALUE, line))):
            singles.update(re.findall(_VALUE, line))
        elif _is_cells(line, known):
            words[number] = long
    meanings = [{WORDS.get(word, "#") for word in long} for long in words.values()]
    tiles = sum(bool(meaning & {"#", "."}) for meaning in meanings) > 1
    # A key such as `S, start` explains marks that are there already.
    parted = all(re.search("[\t,;]", lines[number - 1]) for number in words)
    spelt = set().union(*meanings) & {"S", "G"}
    beside = {value for at in words for value in re.findall(_VALUE, lines[at - 1].upper())}
    marked = {"G" if mark == "E" else mark for mark in (singles | beside) & {"S", "G", "E"}}
    ends = parted and bool(spelt) and spelt ^ marked == {"S", "G"}
    if not (tiles or ends) or (len(filled) - len(words) > 1 and not singles):
        return set()
    for number in words:
        lines[number - 1] = re.sub(_VALUE, lambda value: alphabet[value[0]], lines[number - 1])
    return set(words)


def _sort_out_text(lines: list[str], filled: list[int], text: set[int], named: str) -> list[str]:
    """Add rules to the titles and comments, take out the rows that only spell words, and note."""
    rules = {number for number in filled if _RULE.fullmatch(lines[number - 1])}
    rest = [number for number in filled if number not in text and number not in rules]
    if not (text or rules):
        return []
    block = _block_of_letters(lines, filled, named) if text else []
    if len(block) > len(rest) and (named or not rest):
        text -= set(block)
        rest = sorted({*rest, *block})
    if not rest:
        return []
    symbols = set(named + "".join(lines[number - 1] for number in rest[-_SAMPLE_ROWS:]))
    width = len(lines[rest[-1] - 1].strip())
    for number in rules:
        rule = lines[number - 1].strip()
        if rule[0] not in symbols or (number - 1 in text and len(rule) != width):
            text.add(number)

    def fits(number: int) -> bool:
        line = lines[number - 1].strip()
        return len(line) == width and (" " not in line or line[0] == lines[rest[-1] - 1].strip()[0])

    for number in sorted(text - rules):
        line = lines[number - 1].upper()
        if rest[0] < number < rest[-1] and (fits(number) or set(line.strip()[0]) & set(named)):
            text.remove(number)
    notes: list[str] = []
    for number, step in ((rest[0] - 1, -1), (rest[-1] + 1, 1)):
        # A damaged first or last row must not pass for a title.
        while number in text - rules and _resembles(lines, number, number - step, symbols):
            text.remove(number)
            number += step
        if named and number in text - rules and fits(number):
            notes.append(Caution(f"took line {number} as text, though it is as long as a row"))
    return notes


def _block_of_letters(lines: list[str], filled: list[int], named: str) -> list[int]:
    """Return the longest run of equally long lines, if they are more like rows than sentences."""

    def run_of(place: tuple[int, int]) -> tuple[int, int]:
        return place[1] - place[0], len(lines[place[1] - 1].strip())

    runs = ([number for _, number in run] for _, run in groupby(enumerate(filled), run_of))
    block = max(runs, key=len)
    unspaced = not any(" " in lines[number - 1].strip() for number in block)
    if named:
        return block if len(block) > 1 or (unspaced and len(filled) == 1) else []
    return block if unspaced and len(block) > 2 else []


def _resembles(lines: list[str], number: int, inner: int, symbols: set[str]) -> bool:
    """Say whether a line with words is mostly tiles, or is a whole row and then a remark."""
    line, row = lines[number - 1], lines[inner - 1]
    width = len(row.rstrip())
    if width > 3 and symbols.issuperset(line[:width]) and line[width : width + 1].isspace():
        return True
    line, row = ("".join(text.split()).strip(PADDING) for text in (line, row))
    return 2 * sum(symbol in symbols for symbol in line) >= len(line) >= len(row) / 2


def _with_rows_of_spaces(lines: list[str], body: list[int]) -> range:
    """Take in the lines of spaces above and below that are exactly as long as the rows."""
    first, last = body[0], body[-1]
    while first > 1 and lines[first - 2] == " " * len(lines[body[0] - 1]):
        first -= 1
    while last < len(lines) and lines[last] == " " * len(lines[body[-1] - 1]):
        last += 1
    return range(first, last + 1)
