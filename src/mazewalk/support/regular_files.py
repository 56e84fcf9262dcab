"""Checking a file that a user names, before it is read whole."""

import stat
from pathlib import Path

from mazewalk.support.errors import MazeError
from mazewalk.support.files import path_text


def file_name(name: object) -> Path:
    """Return a name that the system could open, as a path."""
    return Path(path_text(name))


def regular_file(name: object, most_bytes: int, what: str) -> Path:
    """Return the path of `what`, unless it is too large, or a pipe or device that may never end."""
    path = file_name(name)
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise MazeError(f"{path} is a folder, pipe or device; {what} must be a file")
    if status.st_size > most_bytes:
        raise MazeError(f"{path} is over the limit of {most_bytes // 10**6:,} MB for {what}")
    return path
