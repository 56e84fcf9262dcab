"""Splitting lines into one symbol a tile, whatever stands between the symbols."""

import re
from collections import Counter

from mazewalk.formats.records import Caution, Options
from mazewalk.formats.text.conventions import FLOORS, GOALS, STARTS
from mazewalk.formats.text.lines import PADDING, SAMPLE_ROWS, SAMPLE_WIDTH, is_blank, values_on
from mazewalk.formats.text.table import Table
from mazewalk.formats.text.tiles import census, encloses

_LONG_RUN = re.compile(r"[^\s\d]{3}|\d{7}")
_CELL = re.compile(r".?|[+-]?\d+([.,]\d*)?(e[+-]\d+)?|[^\W_]+", re.IGNORECASE)
_NUMBER = r"-?(0|[1-9]\d{0,5})(\.\d+)?|\D"
_MARKS = STARTS + GOALS + (STARTS + GOALS).lower()
_NO_CHANCE = 12  # So many symbols do not all fall on even columns by chance.
_LITTLE_CHANCE = 7


def split_rows(table: Table, options: Options, digit: str) -> Table:
    """Split a table's lines. `digit` draws the walls, if spaces are known to be the floor."""
    lines, alphabet = table.rows, table.alphabet
    sample = [line for line in lines[:SAMPLE_ROWS] if not is_blank(line)] or lines
    if not digit and _is_listed(sample):
        rows = [_every_other(line) or alphabet.row(values_on(line)) for line in lines]
        return table._replace(rows=rows, separator="," if "," in sample[0] else " ")
    for separator in ";\t,":
        if _is_parted_by(separator, sample):
            rows = [alphabet.row(cells_of(line, separator)) for line in lines]
            return table._replace(rows=rows, separator=separator)
    ended = all(line.rstrip()[-1:] in ",;" for line in sample[:-1] or sample)
    table = table._replace(rows=[_bare(line, ended) for line in lines])
    return _without_spacing(table, options, digit) or _without_wide_spaces(table)


def cells_of(line: str, separator: str) -> list[str]:
    return [cell.strip(" \t\"'") for cell in line.split(separator)]


def is_cell(cell: str) -> bool:
    """Say whether text between separators is one value, as against a run of tiles."""
    return len(cell) < 2 or bool(_CELL.fullmatch(cell))


def _is_parted_by(separator: str, sample: list[str]) -> bool:
    parted = 2 * sum(separator in line.strip().rstrip(",;") for line in sample) > len(sample)
    if not (parted or (separator != "\t" and all(separator * 2 in line for line in sample))):
        return False
    cells = [cell for line in sample for cell in cells_of(line[:SAMPLE_WIDTH], separator) if cell]
    return 4 * sum(map(is_cell, cells)) >= 3 * len(cells)


def _is_listed(sample: list[str]) -> bool:
    """Say whether every tile is written out, so that the kind of separator does not matter."""
    rows = [values_on(line[:SAMPLE_WIDTH]) for line in sample]
    single = [row for row in rows if all(len(value) == 1 for value in row[:-1] or row)]
    even = len({len(row) for row in rows}) == 1
    if len(single) < len(rows) and _are_numbers(rows, even or len(sample[0]) > SAMPLE_WIDTH):
        return True
    symbols = Counter(value for row in single for value in row if value not in _MARKS)
    if 2 * len(single) < len(rows) or any(_LONG_RUN.match(value) for row in rows for value in row):
        return False
    if max(map(len, rows)) == 1 and len(single) < len(rows):
        return False
    spaces = not any(separator in line for line in sample for separator in ",;\t")
    if "0" in symbols:
        return len(symbols) > 1 or even or not spaces
    # Among spaces a second symbol must be a floor. One that occurs once may be a mark.
    floors = [symbol for symbol, count in symbols.items() if count > 1 or symbol in FLOORS]
    return even and len(floors if spaces else symbols) > 1


def _are_numbers(rows: list[list[str]], even: bool) -> bool:
    """Say whether the rows hold numbers such as -1 or 255, and not packed digits."""
    values = {value for row in rows for value in row[:-1]}
    numeric = len(values) > 1 and all(re.fullmatch(_NUMBER, value) for value in values)
    return even and numeric and any(value[-1].isdigit() and len(value) > 1 for value in values)


def _without_spacing(table: Table, options: Options, digit: str) -> Table | None:
    """Drop every second column, if those are all blank and only part the symbols."""
    lines, size = table.rows, table.header[:2]
    cols = (size[0] if size[-1] == len(lines) else size[-1]) if size else 0
    # Where the lines are just as long as the size needs, blanks on the left are tiles.
    exact = cols > 1 and all(len(line) == 2 * cols - 1 for line in lines)
    indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    indent = 0 if exact and indent % 2 == 0 else indent
    width = max(len(line.rstrip()) for line in lines) - indent
    if width < 3 or any(line[indent + 1 :: 2].strip() for line in lines):
        return None
    spaced = table._replace(rows=[line[indent::2] for line in lines], separator=" ")
    if size:
        fits = (exact and not indent) or abs(cols - (width + 1) // 2) < abs(cols - width)
        return spaced if fits else None
    if _has_written_floor(spaced, options, digit):
        return spaced
    return _with_blank_floor(spaced, options)


def _has_written_floor(spaced: Table, options: Options, digit: str) -> bool:
    """Say whether a symbol other than space is the floor."""
    if options.passable is not None:
        return " " not in spaced.alphabet.symbols(options.passable)
    counts = census(spaced.rows)
    walls = spaced.alphabet.symbols(options.wall) or digit
    if options.start_mark and options.goal_mark and options.wall:
        return bool(set(counts) - set(" " + walls + options.start_mark + options.goal_mark))
    floors = FLOORS.replace(" ", "Oo") + "1" * bool(walls)
    common = [kind for kind, count in counts.items() if kind != " " and count > 1]
    return len(common) > 1 or any(kind in floors and kind not in walls for kind in counts)


def _with_blank_floor(spaced: Table, options: Options) -> Table | None:
    """Weigh blank columns where the floor is blank too, so that they may be floor."""
    rows = [row.rstrip() for row in spaced.rows if row.strip()]
    counts = census(rows)
    symbols = sum(counts.values()) - counts.get(" ", 0)
    common = "".join(kind for kind, count in counts.items() if kind != " " and count > 1)
    corridor = max(map(len, rows)) == 2 and len(counts) == 1
    solid = len(counts) == 1 == len(set(map(len, rows))) and len(rows) == len(spaced.rows) > 2
    if not corridor and (symbols >= _NO_CHANCE or solid or encloses(common, rows)):
        return spaced
    if options.describes_tiles:
        return None
    if not corridor and symbols >= _LITTLE_CHANCE:
        caution = Caution("took the spaces as separators; if each is a tile, give --passable ' '")
        return spaced._replace(notes=[*spaced.notes, caution])
    cause = "cannot tell whether the spaces are floor or only part the symbols"
    advice = "if each is a tile, give --passable ' '; if not, put commas between the tiles"
    raise spaced.error(f"{cause}; {advice}", 0)


def _without_wide_spaces(table: Table) -> Table:
    """Beside symbols as wide as two letters, such as emoji, two spaces are one tile."""
    rows = table.rows
    if len(rows) < 3 or len({len(row) for row in rows}) == 1 or table.source.text.isascii():
        return table
    halved = [row.replace("  ", " ") for row in rows]
    return table._replace(rows=halved) if len({len(row) for row in halved}) == 1 else table


def _every_other(line: str) -> str | None:
    """Split the usual row, with one separator between symbols, without making a list."""
    row, between = line[::2], line[1::2]
    regular = between[:1] in " \t,;" and between == between[:1] * len(between)
    return row if regular and not any(mark in row for mark in PADDING) else None


def _bare(line: str, ended: bool) -> str:
    """Strip the quotes from a row that is one string, and a separator that `ended` every row."""
    line = line.expandtabs()
    stripped = line.strip().rstrip(",;")
    if len(stripped) > 1 and stripped[0] == stripped[-1] and stripped[0] in "\"'":
        return stripped[1:-1]
    return line.rstrip().rstrip(",;") if ended and stripped != line.strip() else line
