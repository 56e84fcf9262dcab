"""Reading a plan's TOML, within bounds on the parser's time and on what it returns."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mazewalk.books.settings import Settings
from mazewalk.support.errors import MazeError
from mazewalk.support.regular_files import file_name

_MOST_BYTES = 200_000
_DEEPEST = 8  # A plan needs four: sections, a section, its goals, a goal.
_MOST_BITS = 128  # Twice a seed's. Python refuses to print a number of thousands of digits.
# The parser's time and memory grow with the square of the parts of a key such as a.b.c.
_KEY_PART = r"""(?:[A-Za-z0-9_-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')"""
_ENDLESS_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{100}}")


def read_plan(plan: object) -> Settings:
    """Return the settings of a TOML file, or of a dictionary with the same content."""
    if isinstance(plan, Mapping):
        settings = Settings(plan, "the plan: ")
    elif isinstance(plan, str | os.PathLike):
        path = file_name(plan)
        settings = Settings(_parsed(_text_of(path), path), f"{path}: ", path.parent)
    else:
        raise MazeError(f"the plan must be the path of a TOML file or a dictionary, not {plan!r}")
    for key, value in settings.values.items():
        with settings.blaming(key):
            _check_printable(value)
    return settings


def _text_of(path: Path) -> str:
    with path.open("rb") as stream:
        data = stream.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise MazeError(f"{path} is over the limit of {_MOST_BYTES // 1000} kB for a plan")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise MazeError(f"{path}, line {line}: this is not UTF-8; save the plan as that") from None
    return re.sub(r"\r\n?", "\n", text)


def _parsed(text: str, path: Path) -> dict[str, Any]:
    if found := _ENDLESS_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise MazeError(f"{path}, line {line}: keys are nested too deeply")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise MazeError(f"{path}: brackets are nested too deeply") from None
    except ValueError as error:
        # The parser names only the line, so show it: the key is there.
        found = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        shown = ": " + text.split("\n")[int(found[1]) - 1].strip()[:80] if found else ""
        raise MazeError(f"{path} is not valid TOML: {error}{shown}") from None


def _check_printable(value: object, depth: int = 0) -> None:
    """Refuse a value that no later message could quote."""
    if depth > _DEEPEST:
        raise MazeError("this is nested too deeply")
    if isinstance(value, int) and value.bit_length() > _MOST_BITS:
        raise MazeError("a number here is far too large")
    if isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            _check_printable(part, depth + 1)
