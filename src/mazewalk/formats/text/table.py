"""A grid's rows, and what stood round them in the file."""

from collections.abc import Sequence
from typing import NamedTuple

from mazewalk.formats.source import Source
from mazewalk.formats.text.alphabet import Alphabet
from mazewalk.support.errors import MazeFormatError


class Table(NamedTuple):
    """Rows of one symbol a tile. An empty cell is a space, and the rows may differ in length."""

    source: Source
    alphabet: Alphabet
    rows: list[str]
    lines: list[int] | None = None  # Of each row, where that is known.
    header: tuple[int, ...] = ()  # The numbers above the rows, and then those below.
    header_line: int | None = None
    prose: str = ""
    separator: str = ""  # What the file has between its symbols, if anything.
    sheet: bool = False  # Whether each empty cell is a tile, even at an edge.
    rivals: Sequence[Sequence[str]] = ()  # The rows, if a sheet's empty edges are meant otherwise.
    notes: Sequence[str] = ()

    def error(self, cause: str, row: int) -> MazeFormatError:
        if self.lines is None:
            return self.source.error(f"row {row + 1}: {cause}")
        return self.source.error(cause, self.lines[row])

    def keeping(self, kept: Sequence[int]) -> "Table":
        """Return the table with only these rows."""
        lines = self.lines and [self.lines[at] for at in kept]
        return self._replace(rows=[self.rows[at] for at in kept], lines=lines)
