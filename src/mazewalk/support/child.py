"""Calling a function in a process of its own, which can be ended at any moment.

Python answers Ctrl-C only between calls into native libraries, and cannot bound the time or the
memory that one such call takes. A child process allows all three, for a fifth of a second.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from mazewalk.support.errors import MazeError

Result = TypeVar("Result")

_CPU_TIMER = hasattr(signal, "setitimer")  # Windows has none, so there the clock is used.


class ChildError(Exception):
    """The child went past a limit, or crashed. The message gives what is known of the cause."""


def call_in_child(
    function: Callable[..., Result],
    *args: object,
    seconds: float | None = None,
    memory: int | None = None,
) -> Result:
    """Return `function(*args)`, or raise its `MazeError`. Any other failure is a `ChildError`.

    The function must stand at the top level of a module, and its arguments and result must be
    picklable. `seconds` of CPU time bound the child, and on Linux so do `memory` bytes.
    """
    if not sys.executable:  # Python is embedded in another program.
        return function(*args)
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((function, args, seconds, memory)),
            capture_output=True,
            timeout=None if _CPU_TIMER else seconds,
            env=_environment(),
        )
    except subprocess.TimeoutExpired:
        raise ChildError(f"it took over {seconds:g} s") from None
    if _CPU_TIMER and done.returncode == -signal.SIGPROF:
        raise ChildError(f"it took over {seconds:g} s")
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()
        raise ChildError(lines[-1] if lines else "it crashed, or ran out of memory")
    outcome: Result | MazeError = pickle.loads(done.stdout)
    if isinstance(outcome, MazeError):
        raise outcome
    return outcome


def _environment() -> dict[str, str]:
    # NumPy's OpenBLAS would reserve memory for each core, and on many cores pass the limit.
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "OPENBLAS_NUM_THREADS": "1",
    }


def _serve() -> None:
    """Do the job that comes on standard input."""
    # What a library prints must not get into the answer.
    answer = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    function, args, seconds, memory = pickle.load(sys.stdin.buffer)
    if sys.platform != "win32":
        _limit(seconds, memory)
    try:
        outcome = function(*args)
    except MazeError as error:
        outcome = error
    with answer:
        pickle.dump(outcome, answer)


def _limit(seconds: float | None, memory: int | None) -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # Libraries abort when memory runs out.
    if memory:
        with suppress(ValueError, OSError):  # A lower limit is in force, or the system has none.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    if seconds:
        signal.setitimer(signal.ITIMER_PROF, seconds)  # Its signal ends the process.


if __name__ == "__main__":
    _serve()
