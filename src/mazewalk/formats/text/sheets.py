"""Spreadsheets in which an empty cell is a tile, so that every separator counts."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse, islice

from mazewalk.formats.records import Options
from mazewalk.formats.source import Source, counted
from mazewalk.formats.text.alphabet import Alphabet
from mazewalk.formats.text.conventions import FLOORS, LEAST_BLANK_FLOOR
from mazewalk.formats.text.lines import (
    SAMPLE_ROWS,
    is_blank,
    numbers_on,
    without_double_spacing,
)
from mazewalk.formats.text.margins import SECOND_MAZE
from mazewalk.formats.text.separators import cells_of, is_cell
from mazewalk.formats.text.table import Table
from mazewalk.formats.text.tiles import without_blank_edges
from mazewalk.formats.text.titles import check_no_text_between


def find_sheet(
    source: Source, alphabet: Alphabet, options: Options, lines: list[str], text: set[int]
) -> Table | None:
    """Return the table, if the lines are such a sheet. `text` numbers the titles and comments."""
    numbers = [at for at, line in enumerate(lines, 1) if line.strip(" ") and at not in text]
    sample = list(islice(filterfalse(is_blank, (lines[at - 1] for at in numbers)), SAMPLE_ROWS))
    separator = _separator(sample, [lines[number - 1] for number in numbers[:SAMPLE_ROWS]], options)
    if separator is None:
        return None

    def rows_of(numbers: Sequence[int]) -> list[str]:
        return [alphabet.row(cells_of(lines[number - 1], separator)) for number in numbers]

    filled = [number for number in numbers if not is_blank(lines[number - 1])]
    size = _stated_size(sample, sum(number > filled[0] for number in numbers))
    if size:
        numbers, filled = [number for number in numbers if number > filled[0]], filled[1:]
    head = sorted({*numbers[:SAMPLE_ROWS], *filled[:SAMPLE_ROWS]})
    if not filled or not _has_empty_tiles(rows_of(head), alphabet, options):
        return None
    check_no_text_between(source, alphabet, lines, text, filled)
    # Empty rows beyond a title or a remark are none of the maze's.
    above = max((number for number in text if number < filled[0]), default=0)
    below = min((number for number in text if number > filled[-1]), default=len(lines) + 1)
    numbers = [number for number in numbers if above < number < below]
    whole = without_double_spacing(range(numbers[0], numbers[-1] + 1), lines)
    first, last = filled[0] if above else 0, filled[-1] if below <= len(lines) else below
    body = [number for number in whole if first <= number <= last]
    prose = "\n".join(lines[number - 1] for number in sorted(text))
    header_line = numbers[0] - 1 if size else None
    table = Table(source, alphabet, rows_of(body), body, size, header_line, prose, separator, True)
    _check_lengths(table, lines)
    return table._replace(rivals=[rows_of(whole)]) if body != whole else table


def _separator(filled: list[str], lines: list[str], options: Options) -> str | None:
    """Find the separator that parts most lines into single values."""
    for separator in "\t;,":
        if not lines or 2 * sum(separator in line for line in lines) < len(lines):
            continue
        digits = [separator + digit + separator for digit in "01"]
        if not options.describes_tiles and any(all(d in line for d in digits) for line in filled):
            return None  # The usual large file, which writes its floor out.
        sized = bool(filled) and separator not in filled[0] and bool(numbers_on(filled[0]))
        rows = [list(filter(None, cells_of(line, separator))) for line in filled[sized:]]
        # A lone value that is longer is a whole row, behind an indent or before a last separator.
        lone = all(len(cells) == 1 for cells in rows)
        if all(len(cell) == 1 if lone else is_cell(cell) for cells in rows for cell in cells):
            return separator
    return None


def _stated_size(sample: list[str], rows: int) -> tuple[int, ...]:
    """Return the numbers that begin the first line, if they count the rows below it."""
    line = sample[0]
    size = tuple(numbers_on(line))
    if size and max(size) < 4 and {"2", "3"} <= set("".join(sample)) and not {2, 3} <= set(size):
        return ()  # 2 and 3 mark the end points.
    adjacent = re.fullmatch(r"\W?\d+(\W{1,3}\d+)?\W*", line) and line[0] not in "\t,;"
    return size if adjacent and rows in size and max(size) > 1 else ()


def _has_empty_tiles(rows: list[str], alphabet: Alphabet, options: Options) -> bool:
    """Say whether empty cells are tiles, as against margins and missing values."""
    if not any(" " in row for row in rows):
        return False
    inner = "".join(without_blank_edges(rows)) if "".join(rows).strip() else ""
    if options.passable is not None:
        return " " in inner or " " in alphabet.symbols(options.passable)
    walls = alphabet.symbols(options.wall).upper()
    marks = "SG " + alphabet.symbols(options.start_mark) + alphabet.symbols(options.goal_mark)
    counts = Counter(symbol for symbol in inner.upper() if symbol not in marks.upper())
    kinds = [kind for kind, count in counts.most_common() if count > 1 or kind in FLOORS + "1"]
    floors = [kind for kind in kinds if kind not in walls and kind in FLOORS]
    others = [kind for kind in kinds if kind not in walls][0 if walls else 1 :]
    if not floors and not others:
        return True
    if "0" in floors and (len(kinds) > 1 or len(counts) > 3):
        return False
    written = sum(counts[kind] for kind in floors or others)
    return " " in inner and inner.count(" ") >= LEAST_BLANK_FLOOR * written


def _check_lengths(table: Table, lines: list[str]) -> None:
    """Refuse what a short line may have lost, where the other lines keep their empty ends."""
    rows, width = table.rows, max(map(len, table.rows))
    short = [at for at, row in enumerate(rows) if len(row) < width]
    if not any(row.endswith(" ") and len(row) == width for row in rows):
        return
    if short[:1] == [0] and set(short) <= {0, len(rows) - 1} and table.separator == "\t":
        cause = f"expected {counted(width, 'cell')}, found {len(rows[0])}"
        raise table.error(f"{cause}; were tabs cut off the start of the text?", 0)
    for at in short:
        if table.lines and not lines[table.lines[at] - 1].strip(" "):
            raise table.error(SECOND_MAZE, min(at + 1, len(rows) - 1))
