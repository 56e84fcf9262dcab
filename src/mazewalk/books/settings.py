"""Tables of settings, from a plan file or from arguments, whose mistakes name their key."""

import difflib
import itertools
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from mazewalk.support.checks import whole_number
from mazewalk.support.errors import MazeError
from mazewalk.support.listing import is_several
from mazewalk.support.regular_files import file_name, regular_file

Value = TypeVar("Value")

MOST_FILE_BYTES = 50_000_000

_LONGEST_LIST = 100_000
# Likely guesses that are spelt too unlike their key for `difflib` to find it.
_SYNONYMS = {
    "cover": "title_picture",
    "cover_picture": "title_picture",
    "file": "mazes",
    "files": "mazes",
    "name": "title",
    "style": "theme",
    "word": "texts",
    "words": "texts",
}


@dataclass(frozen=True)
class Settings:
    """A key that is not in `values` is looked up in `parent`.

    `place` begins each message, as `book.toml: section 2, `. Arguments have none, since their
    messages name them already. Files are named relative to `folder`.
    """

    values: Mapping[str, Any]
    place: str = ""
    folder: Path = Path()
    parent: "Settings | None" = None

    @property
    def from_plan(self) -> bool:
        return bool(self.place)

    def holder(self, key: str) -> "Settings":
        """Return the table that has the key, or this one if none has."""
        table: Settings | None = self
        while table and key not in table.values:
            table = table.parent
        return table or self

    def where(self, key: str) -> str:
        place = self.holder(key).place
        return f"{place}{key}: " if place else ""

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        """Put the key before any error of the block."""
        try:
            yield
        except (MazeError, OSError) as error:
            if not self.where(key):
                raise
            cause = re.sub(r"(?<= )--([a-z-]+)", _as_key, str(error))
            if isinstance(error, OSError) and error.filename:
                cause = f"{error.filename}: {error.strerror}"
            raise MazeError(self.where(key) + cause) from None

    def get(self, key: str, check: Callable[[Any], Value], default: Value) -> Value:
        values = self.holder(key).values
        if key not in values:
            return default
        with self.blaming(key):
            return check(values[key])

    def file(self, name: object) -> Path:
        """Return the path of a maze, mask or picture. Only an argument may name a pipe."""
        path = self.folder / file_name(name)
        if self.from_plan:
            regular_file(path, MOST_FILE_BYTES, "what a plan names")
        return path

    def font(self) -> Path | None:
        return self.get("font", lambda name: self.holder("font").folder / file_name(name), None)

    def refuse_unknown(self, known: Collection[str]) -> None:
        for key in self.values:
            if key not in known:
                advice = suggestion(key, known) or f"use {', '.join(known)}"
                raise MazeError(f"{self.place}{repr(str(key))[1:-1]}: unknown key; {advice}")


def suggestion(guess: object, known: Collection[str]) -> str:
    """Ask whether a known key was meant, or return no text if none is close."""
    word = str(guess).lower()
    close = difflib.get_close_matches(_SYNONYMS.get(word, word), known, n=1)
    return f"did you mean {close[0]}?" if close else ""


def _as_key(flag: re.Match[str]) -> str:
    """Spell a flag that some advice names as the plan's key."""
    return flag[1].replace("-", "_") + "s" * (flag[1] in ("size", "shape", "mask"))


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise MazeError(f"expected true or false, not {value!r}")
    return value


def up_to(most: int, what: str) -> Callable[[object], int]:
    """Make a check for a whole number from 1 to `most`."""

    def check(value: object) -> int:
        number = whole_number(value, what, least=1)
        if number > most:
            raise MazeError(f"{what} must be at most {most}, not {number}")
        return number

    return check


def listed(values: Any, what: str) -> list[Any]:
    """Return one value or several as a list."""
    if isinstance(values, Mapping) or not is_several(values):
        return [values]
    found = [*itertools.islice(values, _LONGEST_LIST + 1)]
    if len(found) > _LONGEST_LIST:
        raise MazeError(f"{what} has more entries than the limit of {_LONGEST_LIST:,}")
    if not found:
        raise MazeError(f"{what} is empty; give at least one, or leave it out")
    return found
