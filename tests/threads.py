"""Counting the threads that a job starts."""

import threading


def started_threads(monkeypatch):
    """Return a list of the threads that start from now on. The computer seems to have 8 cores."""
    started, start = [], threading.Thread.start

    def note_and_start(thread):
        started.append(thread)
        start(thread)

    monkeypatch.setattr("os.sched_getaffinity", lambda _: set(range(8)), raising=False)
    monkeypatch.setattr(threading.Thread, "start", note_and_start)
    return started
