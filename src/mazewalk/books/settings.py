"""Tables of settings, from a plan file or from arguments, whose mistakes name their key."""

import difflib
import os
import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from mazewalk.support.checks import whole_number
from mazewalk.support.errors import MazeError

Value = TypeVar("Value")

MOST_PLAN_BYTES = 200_000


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
            if isinstance(error, OSError):
                cause = f"{error.filename}: {error.strerror}"
            raise MazeError(self.where(key) + cause) from None

    def get(self, key: str, check: Callable[[Any], Value], default: Value) -> Value:
        values = self.holder(key).values
        if key not in values:
            return default
        with self.blaming(key):
            return check(values[key])

    def path(self, key: str, name: object) -> Path:
        if not isinstance(name, str | os.PathLike) or "\0" in str(name) or not name:
            raise MazeError(f"expected the name of a file, not {name!r}")
        return self.holder(key).folder / name

    def font(self) -> Path | None:
        return self.get("font", lambda name: self.path("font", name), None)

    def refuse_unknown(self, known: Collection[str]) -> None:
        for key in self.values:
            if key not in known:
                close = difflib.get_close_matches(str(key), known, n=1)
                advice = f"did you mean {close[0]}?" if close else f"use {', '.join(known)}"
                raise MazeError(f"{self.place}{key}: unknown key; {advice}")


def _as_key(flag: re.Match[str]) -> str:
    """Spell a flag that some advice names as the plan's key."""
    return flag[1].replace("-", "_") + "s" * (flag[1] in ("size", "shape", "mask"))


def read_plan(plan: object) -> Settings:
    """Return the settings of a TOML file, or of a dictionary with the same content."""
    if isinstance(plan, Mapping):
        return Settings(plan, "the plan: ")
    if not isinstance(plan, str | os.PathLike):
        raise MazeError(f"the plan must be the path of a TOML file or a dictionary, not {plan!r}")
    with Path(plan).open("rb") as stream:
        data = stream.read(MOST_PLAN_BYTES + 1)
    if len(data) > MOST_PLAN_BYTES:
        raise MazeError(f"{plan} is over the limit of {MOST_PLAN_BYTES // 1000} kB for a plan")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise MazeError(f"{plan}, line {line}: this is not UTF-8; save the plan as that") from None
    text = re.sub(r"\r\n?", "\n", text)
    try:
        return Settings(tomllib.loads(text), f"{plan}: ", Path(plan).parent)
    except RecursionError:
        raise MazeError(f"{plan}: brackets are nested too deeply") from None
    except ValueError as error:
        # The parser names only the line, so show it: the key is there.
        found = re.search(r"at line (\d+)", str(error))
        shown = ": " + text.split("\n")[int(found[1]) - 1].strip()[:80] if found else ""
        raise MazeError(f"{plan} is not valid TOML: {error}{shown}") from None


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
    single = isinstance(values, str | Mapping) or not isinstance(values, Iterable)
    found = [values] if single else [*values]
    if not found:
        raise MazeError(f"{what} is empty; give at least one, or leave it out")
    return found
