"""Telling titles, rules and comments from rows, which may happen to spell words."""

import re
from itertools import groupby

from mazewalk.formats.records import Caution
from mazewalk.formats.source import Source, quoted
from mazewalk.formats.text.alphabet import Alphabet
from mazewalk.formats.text.lines import PADDING, SAMPLE_ROWS

_RULE = re.compile(r"\s*([-=~`─━═])\1{2,}\s*")


def find_titles(
    lines: list[str], filled: list[int], worded: set[int], named: str
) -> tuple[set[int], list[str]]:
    """Return the numbers of the lines that are no rows, and notes.

    `filled` numbers the lines that are not blank, and `worded` those that have words. `named`
    holds the symbols that the user calls tiles.
    """
    text = set(worded)
    rules = {number for number in filled if _RULE.fullmatch(lines[number - 1])}
    rows = [number for number in filled if number not in text and number not in rules]
    block = _block_of_letters(lines, filled, named) if text else []
    if len(block) > len(rows) and (named or not rows):
        text -= set(block)
        rows = sorted({*rows, *block})
    if not rows or not (worded or rules):
        return text, []
    symbols = set(named + "".join(lines[number - 1] for number in rows[-SAMPLE_ROWS:]))
    last_row = lines[rows[-1] - 1].strip()
    for number in sorted(rules):
        rule = lines[number - 1].strip()
        if rule[0] not in symbols or (number - 1 in text and len(rule) != len(last_row)):
            text.add(number)
    titles = text - rules
    for number in sorted(titles):
        line = lines[number - 1].strip()
        if rows[0] < number < rows[-1] and (_fits(line, last_row) or line.upper()[0] in named):
            titles.remove(number)
    notes: list[str] = []
    for number, step in ((rows[0] - 1, -1), (rows[-1] + 1, 1)):
        # A damaged first or last row must not pass for a title.
        while number in titles and _resembles(lines, number, number - step, symbols):
            titles.remove(number)
            number += step
        if named and number in titles and _fits(lines[number - 1].strip(), last_row):
            notes.append(Caution(f"took line {number} as text, though it is as long as a row"))
    return titles | (text & rules), notes


def check_no_text_between(
    source: Source, alphabet: Alphabet, lines: list[str], text: set[int], rows: list[int]
) -> None:
    if inside := [number for number in text if rows[0] < number < rows[-1]]:
        found = quoted("".join(map(alphabet.value, lines[min(inside) - 1].strip(" \t,;"))))
        raise source.error(f"expected a row of the maze, found {found}", min(inside))


def _fits(line: str, row: str) -> bool:
    return len(line) == len(row) and (" " not in line or line[0] == row[0])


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
