"""Course 2 with the Python driver, on faulty subclasses of mazewalk's own classroom maze."""

import subprocess
import sys

import pytest

from mazewalk.classroom.marking.kit import grade_kit, make_kit

RIGHT = """
import sys
from mazewalk.classroom import tiles
from mazewalk.classroom.tiles import MazeFormatException

class Maze(tiles.Maze):
"""
SOLVING = {"The Boolean", "The printed path", "The maze after solve"}


@pytest.fixture
def graded(tmp_path):
    def run(code, name="maze.py", seconds="20"):
        (tmp_path / "code").mkdir()
        (tmp_path / "code" / name).write_text(code)
        make_kit("tiles", ["student"], tmp_path / "kit", 2)
        command = [sys.executable, "kit/driver.py", "code", "kit/students/student", seconds]
        subprocess.run(command, cwd=tmp_path, check=True)
        (grade,) = grade_kit(tmp_path / "kit")
        return grade

    return run


@pytest.mark.slow  # The manual's example does the same in every run.
def test_a_right_solution_gets_full_marks(graded):
    assert graded(RIGHT + "    pass", "homework.py").points == 120


def test_feedback_shows_the_smallest_maze_with_the_fault(graded):
    grade = graded(RIGHT + "    def solve(self): return super().solve() or self._tiles[0][0] == 1")
    assert grade.feedback.splitlines() == [
        "The Boolean, 9 of 10: solve returned true, but there is no path (mazes/maze-06.txt).",
        "    2",
        "    1 0",
        "    0 0",
    ]


@pytest.mark.parametrize(
    ("method", "expected", "words"),
    [
        ("def solve(self): print('\\x1b[2J'); raise OSError('\\x1b[2J')", SOLVING, "(?[2J)"),
        *(
            pytest.param(*row, marks=pytest.mark.slow)
            for row in [
                ("def solve(self): return input()", SOLVING, "solve threw EOFError"),
                ("def write(self, path): return 1 / 0", {"write"}, "write threw ZeroDivisionError"),
                ("def write(self, path): sys.exit()", {"write"}, "write ended the program"),
                ("def solve(self):\n        while True: print(1)", SOLVING, "did not end in time"),
            ]
        ),
    ],
)
def test_a_method_that_fails_costs_its_own_points(graded, method, expected, words):
    grade = graded(f"{RIGHT}    {method}", seconds="3" if "while" in method else "20")
    assert {score.criterion.name for score, _ in grade.faults} == expected
    assert words in grade.feedback


@pytest.mark.parametrize(
    ("code", "name", "words"),
    [
        ("class Maze(:", "maze.py", "maze.py cannot be imported: SyntaxError"),
        ("raise SystemExit", "maze.py", "it exits"),
        ("print(1)", "other.py", "no Python file with a class Maze"),
    ],
)
def test_code_that_cannot_be_run_says_so(graded, code, name, words):
    grade = graded(code, name)
    assert grade.points == 0
    assert words in grade.feedback


@pytest.mark.skipif(sys.platform == "win32", reason="makes a named pipe")
def test_a_pipe_in_the_place_of_the_record_does_not_stop_the_driver(graded, tmp_path):
    record = str(tmp_path / "kit/students/student/record.json")
    assert "it exits" in graded(f"import os; os.mkfifo({record!r}); exit()").feedback


def test_a_stub_earns_next_to_nothing(graded):
    stub = "class Maze:\n def __init__(s, x): pass\n def solve(s): return False\n"
    assert graded(stub + " read = write = lambda s, path: None").points < 5
