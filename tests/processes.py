"""Python in a process of its own, under a cap on memory or with Ctrl-C pressed."""

import os
import signal
import subprocess
import sys

import pytest


def run_capped(*words, megabytes=2000, **options):
    """Run `python` with these words, such as `"-m", "mazewalk", ...`, in so much memory."""
    if sys.platform != "linux" or "asan" in os.environ.get("LD_PRELOAD", ""):
        pytest.skip("needs Linux, and no AddressSanitizer, which reserves terabytes")
    capped = ["bash", "-c", f'ulimit -v {megabytes * 1024}; exec "$@"', "bash", sys.executable]
    # The numerical libraries reserve memory for each core.
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}
    command = [*capped, *map(str, words)]
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, timeout=120, **options
    )


def stops_on_ctrl_c(setup, endless, after=0.3):
    """Say whether the code `endless` gives way to Ctrl-C, so many seconds after `setup` is done."""
    if os.name == "nt":
        pytest.skip("needs SIGINT")
    lines = [
        "import mazewalk as mw, os, signal, threading",
        # A shell starts background jobs with the signal ignored.
        "signal.signal(signal.SIGINT, signal.default_int_handler)",
        setup,
        f"threading.Timer({after}, os.kill, [os.getpid(), signal.SIGINT]).start()",
        endless,
    ]
    done = subprocess.run([sys.executable, "-c", "\n".join(lines)], capture_output=True, timeout=60)
    return done.returncode == -signal.SIGINT and done.stderr.endswith(b"KeyboardInterrupt\n")
