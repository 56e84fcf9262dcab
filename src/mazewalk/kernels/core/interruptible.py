"""Letting Ctrl-C through in a kernel whose work is spread over many short loops."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.prelude import Done, i64, poll_after


@cython.cclass
class Interruptible:
    """A base class that counts the steps of all its loops in `progress`."""

    progress: i64

    def __init__(self) -> None:
        self.progress = 0

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def spend(self, steps: i64) -> Done:
        """Count so many steps, and look for a signal about once in a million."""
        poll_after(self.progress, steps)
        self.progress += steps
