"""Questions and verdicts in Tk message boxes."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from mazewalk.classroom.questions import Ask, Tell
from mazewalk.support.errors import MazeError

TITLE = "mazewalk"
ADVICE = "leave it out to use the console"


@contextmanager
def message_boxes() -> Iterator[tuple[Ask, Tell]]:
    """Give a `with` block two functions that stand in for `input` and `print`."""
    try:
        from tkinter import TclError, Tk, messagebox, simpledialog
    except ImportError:
        raise MazeError(f"--dialogs needs tkinter, which this Python lacks; {ADVICE}") from None
    try:
        root = Tk()
    except TclError as error:
        raise MazeError(f"--dialogs cannot open a window ({error}); {ADVICE}") from None
    root.withdraw()
    # Python cannot see Ctrl-C while Tk waits, so let the system end the program.
    on_ctrl_c = signal.signal(signal.SIGINT, signal.SIG_DFL)

    def ask(question: str) -> str:
        answer = simpledialog.askstring(TITLE, question)
        if answer is None:  # Cancel
            raise EOFError
        return answer

    try:
        yield ask, lambda verdict: messagebox.showinfo(TITLE, verdict)
    finally:
        signal.signal(signal.SIGINT, on_ctrl_c)
        root.destroy()
