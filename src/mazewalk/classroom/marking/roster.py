"""The list of students. Each name becomes the name of a folder."""

import csv
import re
import unicodedata
from collections.abc import Iterator

from mazewalk.formats.source import Source, quoted

MOST_STUDENTS = 5_000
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
    if _COLUMNS.search(name):
        return f"seems to have several columns; head the one with the names {_HEADINGS[3]!r}"
    if not name.isprintable() or _NO_FOLDER_NAME.search(name):
        return 'cannot name a folder: leave out < > : " / \\ | ? * and a first . or -'
    return "is too long to name a folder" if len(name.encode()) > _LONGEST_NAME else None


def _entries(source: Source) -> Iterator[tuple[int, str]]:
    lines = [(number, line) for number, line in enumerate(source.lines, 1) if _is_filled(line)]
    for top, (number, line) in enumerate(lines[:5]):  # A title may stand above the headings.
        delimiter = max(",;\t", key=line.count)
        headings = [cell.lower() for cell in _cells(source, number, line, delimiter)]
        if heading := next((heading for heading in _HEADINGS if heading in headings), None):
            column = headings.index(heading)
            for number, line in lines[top + 1 :]:
                cells = _cells(source, number, line, delimiter)
                if len(headings) == 1 and len(cells) > 1:
                    cells = [line.strip()]  # As in `Family, Given` without quotes.
                yield number, "".join(cells[column : column + 1])
            return
    for number, line in lines:
        name = line.strip().rstrip(",;").strip()
        yield number, name[1:-1].strip() if re.fullmatch('"[^"]*"', name) else name


def _is_filled(line: str) -> bool:
    return bool(line.strip(' \t,;"')) and not line.lstrip().startswith("#")


def _cells(source: Source, number: int, line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise source.error(str(error), number) from None
    return [cell.strip() for cell in cells]
