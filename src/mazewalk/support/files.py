"""Writing files so that a failure leaves the old one whole."""

# Every command loads this file, and pathlib would add a twelfth to the time of a small one.
# ruff: noqa: PTH101, PTH105, PTH108, PTH110, PTH112, PTH116, PTH118, PTH120, PTH123

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, TypeAlias

from mazewalk.support.blocks import write_all
from mazewalk.support.errors import MazeError

PathLike: TypeAlias = str | os.PathLike[str]


def path_text(path: object) -> str:
    """Return a user's path as a string that the system can take."""
    text = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(text, str):
        raise MazeError(f"expected the path of a file, not {type(path).__name__}")
    if not text:
        raise MazeError("the name of a file cannot be empty")
    with suppress(UnicodeEncodeError):
        if b"\0" not in os.fsencode(text):
            return text
    raise MazeError(f"{text!r} has a character that no file name can have")


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Open a temporary file that takes the place of `path` if the block succeeds."""
    name = path_text(path)
    if not _replaceable(name):
        # A device or a pipe cannot be replaced, so write into it. For a folder, `open` raises.
        with open(name, "wb") as stream:
            yield stream
        return
    target = os.path.realpath(name)  # For a symbolic link, replace the file that it points to.
    folder, base = os.path.split(target)
    temporary = os.path.join(folder, f".{base[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        with open(temporary, "xb") as stream:
            yield stream
        with suppress(FileNotFoundError):
            os.chmod(temporary, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(temporary, target)
    except OSError as error:
        if error.errno and error.filename in (None, temporary):
            raise OSError(error.errno, error.strerror, name) from None
        raise
    finally:
        with suppress(OSError):
            os.unlink(temporary)


def check_writable(path: PathLike) -> None:
    """Raise now, before any long work, the error that opening this file to write it would raise."""
    name = path_text(path)
    if _replaceable(name):
        folder = os.path.dirname(os.path.realpath(name))
        if not os.path.isdir(folder):
            raise _error(errno.ENOENT, name)
        if not os.access(folder, os.W_OK | os.X_OK):
            raise _error(errno.EACCES, name)
    elif os.path.isdir(name) or not os.path.exists(name):
        raise _error(errno.EISDIR, name)


def _replaceable(name: str) -> bool:
    """Say whether this names an ordinary file, new or old. A write-protected one raises."""
    try:
        ordinary = stat.S_ISREG(os.stat(name).st_mode)
    except FileNotFoundError:
        return not name.endswith(("/", os.sep))
    if ordinary and not os.access(name, os.W_OK):  # A rename would bypass the protection.
        raise _error(errno.EACCES, name)
    return ordinary


def _error(number: int, name: str) -> OSError:
    return OSError(number, os.strerror(number), name)


def write_file(path: PathLike, content: bytes) -> None:
    with replacing(path) as stream:
        write_all(stream, content)
