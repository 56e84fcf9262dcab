"""Calls the methods of a submission to course 2, and records what they do.

    python KIT/driver.py SUBMISSION KIT/students/NAME [SECONDS]

This runs a student's code with all your rights, so run it in a sandbox. It imports the class Maze
from SUBMISSION, makes the calls of the student's calls.txt, and writes record.json beside that
file. The calls run in a second process, which is replaced when one of them hangs or ends it.
Driver.java does the same for Java. Neither needs mazewalk.
"""

import argparse
import importlib.util
import io
import json
import multiprocessing
import os
import re
import shutil
import sys
import tempfile
import threading
from collections import Counter
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

KEPT_CHARACTERS = 16_000  # Of each text that a call prints, writes or returns.
MOST_HANGS = 4  # A method that has only ever hung is then called no more.
SECONDS_TO_IMPORT = 30
RECURSION_LIMIT = 20_000  # About what Java allows.
LOST = ("timeout", "exited")

Reply = dict[str, Any]


def main() -> None:
    parser = argparse.ArgumentParser(description="Record what a submission to course 2 does.")
    parser.add_argument("submission", type=Path, help="a student's folder of code, or one file")
    parser.add_argument("student", type=Path, help="that student's folder in the kit")
    parser.add_argument("seconds", type=float, nargs="?", default=5, help="for each call")
    arguments = parser.parse_args()
    student = arguments.student.resolve()
    if not (student / "calls.txt").is_file():
        parser.error(f"{arguments.student} has no calls.txt, so it is no student's folder of a kit")
    if not 0 < arguments.seconds < 100_000:
        parser.error("seconds must be above 0 and below 100000")
    fingerprint, *plan = (student / "calls.txt").read_text("utf-8").splitlines()
    (student / "record.json").unlink(missing_ok=True)
    record = {"format": "mazewalk-record", "version": 1, "mazes": fingerprint}
    record |= run_plan(plan, arguments.submission.resolve(), student, arguments.seconds)
    # The submission may have left a pipe or a link under that name, and Ctrl-C may come.
    with tempfile.TemporaryDirectory(dir=student) as folder:
        draft = Path(folder, "record.json")
        draft.write_text(json.dumps(record, indent=0) + "\n", "utf-8")
        draft.replace(student / "record.json")


def run_plan(plan: list[str], submission: Path, student: Path, seconds: float) -> Reply:
    if not submission.exists():
        return {"problem": "nothing was handed in", "cases": {}}
    source = find_source(submission)
    if source is None:
        return {"problem": "the submission has no Python file with a class Maze", "cases": {}}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        supervisor = Supervisor(source, student / "mazes", Path(work), seconds)
        try:
            cases = (line.split(": ") for line in plan)
            results = {name: supervisor.run_case(calls.split(", ")) for name, calls in cases}
            return {"problem": None, "cases": results}
        except ImportError as error:
            return {"problem": f"{source.name} cannot be imported: {error}", "cases": {}}
        finally:
            supervisor.stop()


def find_source(submission: Path) -> Path | None:
    """Return maze.py, or else the file that defines the class."""
    if submission.is_file():
        return submission
    files = [file for file in submission.rglob("[!.]*.py") if file.is_file()]
    files.sort(key=lambda file: (len(file.parts), file))
    named = (file for file in files if file.name.lower() == "maze.py")
    defining = (file for file in files if re.search(rb"(?m)^class Maze\b", file.read_bytes()))
    return next(named, None) or next(defining, None)


class Supervisor:
    """Sends calls to a worker, and replaces a worker that is lost."""

    def __init__(self, source: Path, mazes: Path, work: Path, seconds: float) -> None:
        self.paths = source, mazes, work
        self.seconds = seconds
        self.hangs: Counter[str] = Counter()
        self.answered: set[str] = set()
        self.worker: multiprocessing.Process | None = None

    def run_case(self, calls: list[str]) -> list[Reply]:
        """Make the calls on one object. If one is lost, begin again without its method."""
        methods = [call.split()[0] for call in calls]
        left_out: dict[int, Reply] = {}
        results: list[Reply] = []
        while (at := len(results)) < len(calls):
            if at == 0:
                self.begin()
            method = methods[at]
            if at in left_out:
                results.append(left_out[at])
            elif self.hangs[method] >= MOST_HANGS and method not in self.answered:
                results.append({"outcome": "timeout"})
            else:
                # A method that has hung once gets less time, or a loop would cost minutes.
                reply = self.ask(calls[at], self.seconds / (5 if self.hangs[method] else 1))
                results.append(reply)
                if reply["outcome"] in LOST:
                    self.hangs[method] += reply["outcome"] == "timeout"
                    later = [place for place in range(at, len(calls)) if methods[place] == method]
                    left_out |= {place: {"outcome": "skipped"} for place in later} | {at: reply}
                    results.clear()
                else:
                    self.answered.add(method)
        return results

    def begin(self) -> None:
        reply = self.ask("begin", max(SECONDS_TO_IMPORT, self.seconds))
        if reply["outcome"] == "threw":
            raise ImportError(f"{reply['exception'][0]}: {reply['message']}")
        if reply["outcome"] in LOST:
            raise ImportError("it never ends" if reply["outcome"] == "timeout" else "it exits")

    def ask(self, call: str, seconds: float) -> Reply:
        if self.worker is None:
            self.pipe, other_end = multiprocessing.Pipe()
            self.worker = multiprocessing.Process(target=serve, args=(other_end, *self.paths))
            self.worker.start()
            other_end.close()
        try:
            self.pipe.send_bytes(call.encode())
            if self.pipe.poll(seconds):
                return dict(json.loads(self.pipe.recv_bytes()))
            outcome = "timeout"
        except (EOFError, OSError):
            outcome = "exited"
        self.stop()
        return {"outcome": outcome}

    def stop(self) -> None:
        if self.worker is not None:
            self.worker.kill()
            self.worker.join()
            self.pipe.close()
            self.worker = None


def serve(pipe: Connection, source: Path, mazes: Path, work: Path) -> None:
    """Make one call for each message, and reply in JSON."""
    threading.Thread(target=end_with_parent, daemon=True).start()
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    sys.dont_write_bytecode = True
    sys.setrecursionlimit(RECURSION_LIMIT)
    sys.path.insert(0, str(source.parent))
    worker = Worker(source, mazes, work)
    while True:
        pipe.send_bytes(json.dumps(worker.reply(*pipe.recv_bytes().decode().split())).encode())


def end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class Tail(io.TextIOBase):
    """Keeps the end of what is printed, where a solution follows any debugging output."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-KEPT_CHARACTERS:]
        return len(text)

    def take(self) -> str:
        text, self.text = self.text, ""
        return text


class Worker:
    def __init__(self, source: Path, mazes: Path, work: Path) -> None:
        self.source, self.mazes, self.work = source, mazes, work
        self.printed, self.errors = Tail(), Tail()
        self.maze: Any = None

    def reply(self, method: str, argument: str = "") -> Reply:
        if self.maze is None and method not in ("begin", "new", "open"):
            return {"outcome": "skipped"}
        sys.stdout, sys.stderr = self.printed, self.errors
        try:
            value = self.perform(method, argument)
            value = value[:KEPT_CHARACTERS] if isinstance(value, str) else value
            reply = {"outcome": "returned", "value": value if type(value) in (str, bool) else None}
        except SystemExit:
            os._exit(0)
        except BaseException as error:
            names = [kind.__name__ for kind in type(error).__mro__[:-1]]
            reply = {"outcome": "threw", "exception": names, "message": str(error)[:1000]}
        return reply | {"printed": self.printed.take(), "errors": self.errors.take()}

    def perform(self, method: str, argument: str) -> object:
        """Return what the method returns, or for `write` what the file then holds."""
        if method == "begin":
            self.begin()
        elif method in ("new", "open"):
            self.maze = self.maze_class(int(argument) if method == "new" else self.copy(argument))
        elif method == "read":
            self.maze.read(self.copy(argument))
        elif method == "write":
            file = self.folder / "written.txt"
            self.maze.write(str(file))
            if file.is_file():
                with file.open(encoding="utf-8", errors="replace") as written:
                    return written.read(KEPT_CHARACTERS)
        elif method == "toString":
            return str(self.maze)
        else:
            found = self.maze.solve()
            is_boolean = type(found).__name__ in ("bool", "bool_")  # NumPy's too.
            return bool(found) if is_boolean else None
        return None

    def begin(self) -> None:
        """Import the file afresh, so that no case sees the class attributes that another left."""
        self.maze = None
        self.folder = Path(tempfile.mkdtemp(dir=self.work))
        os.chdir(self.folder)
        spec = importlib.util.spec_from_file_location(self.source.stem, self.source)
        if spec is None or spec.loader is None:
            raise ImportError("this is no Python file")
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        self.maze_class = module.Maze

    def copy(self, name: str) -> str:
        """Give the submission a copy, which it may spoil. One file is missing on purpose."""
        if (self.mazes / name).exists():
            shutil.copyfile(self.mazes / name, self.folder / name)
        return str(self.folder / name)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"error: {error}")
