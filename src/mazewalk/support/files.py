"""Writing files so that a failure leaves the old one whole."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

PathLike: TypeAlias = str | os.PathLike[str]


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Open a temporary file that takes the place of `path` if the block succeeds."""
    if not _replaceable(os.fspath(path)):
        # A device or a pipe cannot be replaced, so write into it. For a folder, `open` raises.
        with open(path, "wb") as stream:  # noqa: PTH123 - Path would drop a final slash.
            yield stream
        return
    target = Path(path).resolve()  # For a symbolic link, replace the file that it points to.
    temporary = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("xb") as stream:
            yield stream
        with suppress(FileNotFoundError):
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        temporary.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(temporary)):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        with suppress(OSError):
            temporary.unlink()


def check_writable(path: PathLike) -> None:
    """Raise now, before any long work, the error that opening this file to write it would raise."""
    name = os.fspath(path)
    if _replaceable(name):
        folder = Path(path).resolve().parent
        writable = os.access(folder, os.W_OK | os.X_OK)
        cause = 0 if writable else errno.EACCES if folder.is_dir() else errno.ENOENT
    else:
        cause = 0 if Path(path).exists() and not Path(path).is_dir() else errno.EISDIR
    if cause:
        raise OSError(cause, os.strerror(cause), name)


def _replaceable(path: str) -> bool:
    """Say whether this names an ordinary file, new or old. A write-protected one raises."""
    try:
        ordinary = stat.S_ISREG(Path(path).stat().st_mode)
    except FileNotFoundError:
        return not path.endswith(("/", os.sep))
    if ordinary and not os.access(path, os.W_OK):  # A rename would bypass the protection.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    return ordinary


def write_file(path: PathLike, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)
