"""Course 2 from end to end with a real JDK: a right solution, and that solution with one fault."""

import shutil
import subprocess
from pathlib import Path

import pytest

from mazewalk.classroom.marking.kit import grade_kit, make_kit

# Each starts Java twice. A stored record of the driver's is graded in every run.
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")]

SOLUTION = Path(__file__).with_name("solution")
QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
SOLVING = {"The Boolean", "The printed path"}
RETURN, WRITE = "return found;", "out.println(tiles.length);"
STEPS = "{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}"
FOREVER = "while (tiles != null) {}"

# What is replaced, by what, and the criteria that are to lose points.
FAULTS = {
    "always true": (RETURN, "return true;", {"The Boolean"}),
    "never up": (STEPS, "{{1, 0}, {0, 1}, {0, -1}}", SOLVING),
    "never left": (STEPS, "{{1, 0}, {0, 1}, {-1, 0}}", SOLVING),
    "dead ends stay marked": ("marked[row][col] = 0;", "", {"The printed path"}),
    "solve marks the maze": ("tiles[row].clone()", "tiles[row]", {"The maze after solve"}),
    "solve hangs without a path": (RETURN, f"if (!found) {FOREVER} {RETURN}", {"The Boolean"}),
    "solve prints for ever": (
        RETURN,
        f"while (tiles != null) System.out.println(0); {RETURN}",
        {*SOLVING, "The maze after solve"},
    ),
    "solve overflows the stack": ("seen[row][col] = true;", "", SOLVING),
    "no size line": (WRITE, "", {"write"}),
    "write appends": (
        "PrintWriter(file)",
        "PrintWriter(new java.io.FileWriter(file, true))",
        {"write"},
    ),
    "write exits": (WRITE, "System.exit(3);", {"write"}),
    "toString hangs": ("return text(tiles);", f'{FOREVER} return "";', {"toString"}),
    "toString has commas": (
        "return text(tiles);",
        "return text(tiles).replace(' ', ',');",
        {"toString"},
    ),
    "2 is let through": ('"[01]"', '"[012]"', {"The exception"}),
    "the wrong exception": (
        "IOException | NumberFormatException e",
        "IOException e",
        {"The exception"},
    ),
    "read spoils the maze": ("fresh = new", "fresh = tiles = new", {"The maze after a bad file"}),
    "read transposes": (
        "[at / n][at % n]",
        "[at % n][at / n]",
        {"Maze(file)", "read", "Untidy files"},
    ),
    "no byte-order mark": ('.replace("\\uFEFF", "")', "", {"Untidy files"}),
    "a fallback of 10": ("generate(11)", "generate(10)", {"The fallback"}),
    "a silent fallback": ("System.err.println", "String.valueOf", {"The fallback"}),
    "a closed exit": ("tiles[n - 1][n - 1] = ", "", {"The starting tiles"}),
    "loops": ("one != other", "one != other || row < 3", {"The opened walls"}),
    "too few of A's walls": (
        "algorithmB(walls, n);",
        "algorithmA(walls.subList(0, walls.size() * 2 / 3), n);",
        {"The opened walls"},
    ),
    "a fixed seed": ("new Random()", "new Random(1)", {"Randomness", "B's random order"}),
    "slow": ("parent[one] = other;", f"parent[one] = other; if (n > 99) {FOREVER}", {"B's speed"}),
}


@pytest.fixture
def graded(tmp_path):
    def run(*replacements, seconds="20", prepare=lambda folder: None):
        code = shutil.copytree(SOLUTION, tmp_path / "code")
        text = (code / "Maze.java").read_text()
        for old, new in replacements:
            assert text.count(old) == 1
            text = text.replace(old, new)
        (code / "Maze.java").write_text(text)
        prepare(code)
        make_kit("tiles", ["student"], tmp_path / "kit", 1)
        command = ["java", *QUICK_START, "kit/Driver.java", "code", "kit/students/student", seconds]
        subprocess.run(command, cwd=tmp_path, check=True)
        (grade,) = grade_kit(tmp_path / "kit")
        return grade

    return run


def losses(grade):
    assert grade.problem is None
    return {score.criterion.name for score, _ in grade.faults}


def test_a_right_solution_gets_full_marks(graded):
    grade = graded()
    assert grade.parts == {"read_write": 40, "solving": 30, "algorithm_a": 10, "algorithm_b": 40}
    assert grade.feedback == "No fault was found."


def test_algorithm_a_and_another_order_of_sides_get_all_but_the_extra_points(graded):
    grade = graded(
        ("algorithmB(walls, n);", "algorithmA(walls, n);"),
        (STEPS, "{{0, -1}, {-1, 0}, {0, 1}, {1, 0}}"),
    )
    assert (grade.points, losses(grade)) == (80, set())


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_loses_just_its_own_points(graded, fault):
    old, new, expected = FAULTS[fault]
    grade = graded((old, new), seconds="3" if "while" in new else "20")
    assert losses(grade) == expected, grade.feedback
    assert all(score.points < score.criterion.points for score, _ in grade.faults)


def test_without_a_working_read_the_random_mazes_earn_the_other_points(graded):
    grade = graded(("tiles = fresh;", "throw new IllegalStateException();"))
    assert losses(grade) == {"Maze(file)", "read", "Untidy files"}


def test_a_project_with_packages_tests_and_another_encoding(graded):
    def as_project(code):
        folder = code / "src" / "edu" / "maze"
        folder.mkdir(parents=True)
        for source in code.glob("*.java"):
            (folder / source.name).write_bytes(b"package edu.maze; // \xe9\n" + source.read_bytes())
            source.unlink()
        (folder / "MazeTest.java").write_text("import org.junit.Test; class MazeTest {}")

    assert graded(prepare=as_project).points == 120


def test_code_that_does_not_compile_says_so(graded):
    grade = graded((RETURN, "return found"))
    assert grade.points == 0
    assert grade.feedback.startswith("No points: it does not compile: Maze.java:")


def test_the_loop_of_the_manual(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "marking.md").read_text("utf-8")
    loop = manual.split("```sh\n")[1].split("```")[0]
    make_kit("tiles", ["Student A", "Student B"], tmp_path / "kit", 1)
    shutil.copytree(SOLUTION, tmp_path / "submissions" / "Student A" / "src")
    subprocess.run(["bash", "-e", "-c", loop], cwd=tmp_path, check=True)
    assert [grade.points for grade in grade_kit(tmp_path / "kit")] == [120, 0]
