"""The standard streams, which may be closed, full, or unable to show some characters."""

import io
import os
import sys
from typing import Any


class _LossyFile(io.FileIO):
    """A file that drops what cannot be written."""

    def write(self, content: Any, /) -> int:
        try:
            return super().write(content)
        except OSError:
            return len(content)


def tolerate_lost_notes() -> None:
    """Keep a full or closed standard error from stopping the job or changing its exit status."""
    if sys.stderr is None:
        file, encoding = io.FileIO(os.devnull, "w"), None
    elif sys.stderr.isatty():
        return
    else:
        file, encoding = _LossyFile(sys.stderr.fileno(), "w", closefd=False), sys.stderr.encoding
    sys.stderr = io.TextIOWrapper(file, encoding, "backslashreplace", write_through=True)


def prepare_streams() -> None:
    # A standard stream is None if the process was started with it closed.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stdout = sys.stdout or io.TextIOWrapper(io.FileIO(os.devnull, "w"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def drop_output() -> None:
    """Discard standard output, or Python's flush at exit would fail again and say so."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
