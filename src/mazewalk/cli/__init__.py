"""The command line: one module a command, each with its `command`, and no logic of its own."""

import gc
import os
import sys


def main() -> None:
    """Run `mazewalk` and exit: 0 done, 1 no path or a wrong answer, 2 an error."""
    # OpenBLAS starts a thread for each core, which doubles NumPy's import time. We never use them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        # Imports make no garbage, and looking for it would take a tenth of a small job.
        gc.disable()
        from mazewalk.cli.program import COMMANDS, command_named, program
        from mazewalk.cli.streams import tolerate_lost_notes

        if sys.argv[1:] and sys.argv[1] in COMMANDS:
            command_named(sys.argv[1])
        gc.freeze()
        gc.enable()
        tolerate_lost_notes()
        # On Windows, Click would expand every argument, even a quoted "*" or "~" after --wall.
        program(prog_name="mazewalk", windows_expand_args=False)
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    finally:
        gc.freeze()  # Python looks for garbage again as it exits, when all memory is freed anyway.
