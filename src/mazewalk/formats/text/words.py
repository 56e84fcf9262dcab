"""Words that stand for tiles, such as `wall` and `start` in the cells of a sheet."""

import re

from mazewalk.formats.records import Options
from mazewalk.formats.text.alphabet import WORDS, Alphabet

_VALUE = r"""[^\s,;"']+"""
_LONG_VALUE = r"""[^\s,;"']{2,}"""
_SAMPLE_WIDTH = 4000


def tile_words(options: Options) -> set[str]:
    """Return the words that may stand for tiles: the usual ones, and those in the flags."""
    return {*WORDS, *_flagged_words(options)}


def shorten_words(
    lines: list[str], filled: list[int], text: set[int], alphabet: Alphabet, options: Options
) -> set[int]:
    """Put symbols for the words in `lines` if they are tiles, and return those lines' numbers.

    `filled` numbers the lines that are not blank, and `text` those that look like text.
    """
    known = tile_words(options)
    suspects = filled if _flagged_words(options) else text
    if not any(_is_cells(lines[number - 1], known) for number in suspects):
        return set()
    words: dict[int, set[str]] = {}
    singles: set[str] = set()
    for number in filled:
        line = lines[number - 1].upper()
        if not (long := set(re.findall(_LONG_VALUE, line))):
            singles.update(re.findall(_VALUE, line))
        elif _is_cells(line, known):
            words[number] = long
    if len(filled) - len(words) > 1 and not singles:
        return set()
    meanings = [{WORDS.get(word, "#") for word in long} for long in words.values()]
    tiles = sum(bool(meaning & {"#", "."}) for meaning in meanings) > 1
    worded = [lines[number - 1] for number in words]
    if not (tiles or _spell_the_ends(worded, set().union(*meanings), singles)):
        return set()
    for number in words:
        lines[number - 1] = re.sub(_VALUE, lambda value: alphabet[value[0]], lines[number - 1])
    return set(words)


def _flagged_words(options: Options) -> set[str]:
    return {word.upper() for word in ",".join(options.named_symbols).split(",") if len(word) > 1}


def _spell_the_ends(worded: list[str], meanings: set[str], singles: set[str]) -> bool:
    """Say whether words give just the end points that no letter marks.

    A key such as `S, start` only explains marks that are there already.
    """
    spelt = meanings & {"S", "G"}
    beside = {value for line in worded for value in re.findall(_VALUE, line.upper())}
    marked = {"G" if mark == "E" else mark for mark in (singles | beside) & {"S", "G", "E"}}
    parted = all(re.search("[\t,;]", line) for line in worded)
    return parted and bool(spelt) and spelt ^ marked == {"S", "G"}


def _is_cells(line: str, known: set[str]) -> bool:
    """Say whether a line is several values, of which the longer ones are all known words."""
    long = re.findall(_LONG_VALUE, line[:_SAMPLE_WIDTH].upper())
    if len(line) > _SAMPLE_WIDTH:
        long = long[:-1]  # It may be cut short.
    return bool(long) and known.issuperset(long) and bool(re.search(r"[\t,;]|\S +\S", line))
