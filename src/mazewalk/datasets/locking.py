"""Letting only one run at a time write to a folder.

The lock belongs to an open file, so the system lifts it when a run ends in any way, even a kill.
"""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mazewalk.support.errors import MazeError

_NAME = ".lock"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold the folder for this run, or raise at once if another has it. No file is left behind."""
    path = folder / _NAME
    descriptor = _open_alone(path)
    if descriptor is None:
        advice = "wait for it to end, or choose another folder"
        raise MazeError(f"another run is writing to {folder}; {advice}")
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()
        os.close(descriptor)


if sys.platform == "win32":

    def _open_alone(path: Path) -> int | None:
        """Windows deletes a temporary file when it is closed, so its existence is the lock."""
        try:
            return os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
        except FileExistsError:
            return None

else:
    import fcntl

    def _open_alone(path: Path) -> int | None:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
        # The run before may have removed the file after we opened it. Our lock then guards nothing.
        with suppress(BlockingIOError, FileNotFoundError):
            _lock_where_possible(descriptor)
            if os.path.samestat(os.fstat(descriptor), path.stat()):
                return descriptor
        os.close(descriptor)
        return None

    def _lock_where_possible(descriptor: int) -> None:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Some network file systems have no locks. A single run must still work on them.
            if error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):
                raise
