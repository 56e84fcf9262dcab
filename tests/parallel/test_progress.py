import io
import sys

import pytest

from mazewalk.parallel.progress import progress_bar


@pytest.mark.parametrize("terminal", [False, True])
def test_the_bar_shows_only_on_a_terminal(terminal, monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    with progress_bar(200, "mazes", done=50, at_once=True) as advance:
        advance(1)
    assert ("25%" in stream.getvalue()) if terminal else not stream.getvalue()
