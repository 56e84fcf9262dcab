"""Reading the files of a kit. A submission may have changed them, so nothing in them is trusted."""

import json
import re
import stat
from pathlib import Path
from typing import Any

from mazewalk.support.errors import MazeFormatError

VERSION = 1

# Parsed, brackets take 40 times their size. A sound file has a twentieth of these figures.
_MOST_STRINGS = 100_000
_MOST_BYTES_OUTSIDE_STRINGS = 1_000_000
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')


def read_limited(path: Path, megabytes: int) -> bytes:
    """Return a plain file's content. A link might show a private file, and a pipe never ends."""
    try:
        status = path.lstat()
        if not stat.S_ISREG(status.st_mode):
            raise MazeFormatError(f"{path.name} is not a plain file")
        if status.st_size > megabytes * 1_000_000:
            raise MazeFormatError(f"{path.name} is over the limit of {megabytes} MB")
        with path.open("rb") as file:
            return file.read(status.st_size)
    except FileNotFoundError:
        raise MazeFormatError(f"{path.name} is missing") from None
    except OSError as error:
        raise MazeFormatError(f"{path.name} cannot be opened: {error.strerror}") from None


def read_document(path: Path, format: str, megabytes: int) -> dict[str, Any]:
    """Return the fields of a JSON file, once its format and version are known to be right."""
    content = read_limited(path, megabytes)
    if len(_STRING.sub(b"", content, _MOST_STRINGS)) > _MOST_BYTES_OUTSIDE_STRINGS:
        raise garbled(path, "it holds far more values than it should")
    try:
        fields = json.loads(content.decode("utf-8-sig"))
    except json.JSONDecodeError as error:
        raise garbled(path, f"it is no JSON from line {error.lineno} on") from None
    except (ValueError, RecursionError):
        raise garbled(path, "it is no JSON") from None
    if not isinstance(fields, dict) or fields.get("format") != format:
        raise garbled(path, f'it lacks "format": "{format}"')
    version = fields.get("version")
    if type(version) is not int or version < 1:
        raise garbled(path, "it has no version")
    if version > VERSION:
        raise MazeFormatError(f"{path.name} has a newer version than {VERSION}; update mazewalk")
    return fields


def garbled(path: Path, cause: str) -> MazeFormatError:
    return MazeFormatError(f"{path.name} is garbled: {cause}")
