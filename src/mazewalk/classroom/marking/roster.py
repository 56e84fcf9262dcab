"""The list of students. Each name becomes the name of a folder."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, islice

from mazewalk.formats.source import Source, quoted

MOST_STUDENTS = 5_000
MOST_ROSTER_BYTES = 10_000_000
_MOST_TITLE_LINES = 4  # Above the headings.
_LONGEST_NAME = 200  # In bytes; most file systems take 255.
# In the order of preference: a login is more surely unique than a name.
_HEADINGS = ("username", "user", "login", "student", "student name", "name", "full name", "id")
_COLUMNS = re.compile(r"[\t;]|,.*[@\d,]|[@\d].*,")  # One comma between words may be part of a name.
_NO_FOLDER_NAME = re.compile(r'[<>:"/\\|?*]|^[.-]|^(con|prn|aux|nul|com\d|lpt\d)$', re.IGNORECASE)


def read_roster(source: Source) -> list[str]:
    """Read a name on each line, or the column of a table whose heading says that it has names."""
    lines: dict[str, int] = {}
    names = []
    for number, name in _entries(source):
        if fault := name_fault(name):
            raise source.error(f"{quoted(name)} {fault}", number)
        # Windows and macOS take two spellings that differ only so for one folder.
        key = unicodedata.normalize("NFC", name).casefold()
        if lines.setdefault(key, number) != number:
            raise source.error(f"{quoted(name)} is already on line {lines[key]}", number)
        if len(lines) > MOST_STUDENTS:
            raise source.error(f"a kit takes at most {MOST_STUDENTS:,} students", number)
        names.append(name)
    if not names:
        raise source.error("found no students; give one name on each line")
    return names


def name_fault(name: str) -> str | None:
    """Say why a name cannot be that of a folder on every system, if so."""
    if not name:
        return "is no name"
    if len(name.encode(errors="replace")) > _LONGEST_NAME:
        return "is too long to name a folder"
    if _COLUMNS.search(name):
        return "seems to have several columns; head the one with the names 'name'"
    if not name.isprintable() or _NO_FOLDER_NAME.search(name):
        return 'cannot name a folder: leave out < > : " / \\ | ? * and a first . or -'
    return None


def _entries(source: Source) -> Iterator[tuple[int, str]]:
    filled = ((number, line) for number, line in enumerate(source.lines, 1) if _is_filled(line))
    top = list(islice(filled, _MOST_TITLE_LINES + 1))
    for number, line in top:
        delimiter = max(",;\t", key=line.count)
        headings = [cell.strip(' "').lower() for cell in line.split(delimiter)]
        if set(headings).isdisjoint(_HEADINGS):
            continue
        # Among logins, `student` or `user` may be one, and those above it must not be lost.
        if line.strip() in _HEADINGS and number - 1 in dict(top):
            advice = "if it is a heading, remove the lines above it; if not, put 'Name' at the top"
            raise source.error(f"{quoted(line)} may be a heading or a student; {advice}", number)
        return _column(source, number, delimiter)
    names = ((number, line.strip().rstrip(",;").strip()) for number, line in chain(top, filled))
    return ((number, re.sub(r'^"([^"]*)"$', r"\1", name).strip()) for number, name in names)


def _column(source: Source, top: int, delimiter: str) -> Iterator[tuple[int, str]]:
    """Yield the names of a table whose headings are on line `top`."""
    lines = (f"{line}\n" for line in source.lines[top - 1 :])
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        headings = [cell.strip().lower() for cell in next(rows)]
        column = next((headings.index(name) for name in _HEADINGS if name in headings), 0)
        for row in filter(lambda row: _is_filled("".join(row)), rows):
            # With one column, a comma is part of a name such as `Family, Given`.
            cells = [", ".join(filter(None, row))] if len(headings) == 1 else row
            yield top - 1 + rows.line_num, "".join(cells[column : column + 1]).strip()
    except csv.Error as error:
        raise source.error(str(error), top - 1 + rows.line_num) from None


def _is_filled(line: str) -> bool:
    return bool(line.strip(' \t,;"')) and not line.lstrip().startswith(("#", "```"))
