"""Marking course 1, on the output of its own program and of that program with one fault."""

import re
import shutil

import networkx as nx
import pytest
from click.testing import CliRunner

import mazewalk as mw
from mazewalk.classroom.marking.kit import grade_kit, make_kit
from mazewalk.cli.program import program

FOUND, NONE = "The maze has a traversing path.", "No traversing path was found."
RANDOM = f"{FOUND}\nThe length of the path is 2\nCells on the traversing path:\n(0,0)\n(0,1)\n"


def report(cells, length=None):
    if not cells:
        return f"{NONE}\n"
    lines = [FOUND, f"The length of the path is {length or len(cells)}"]
    return "\n".join([*lines, "Cells on the traversing path:", *map(str, cells), ""])


def depth_first(maze, order=((-1, 0), (0, 1), (1, 0), (0, -1))):
    def in_order(cell):
        beside = [(cell[0] + down, cell[1] + right) for down, right in order]
        return iter([to for to in beside if to in maze.neighbors(cell)])

    graph = nx.DiGraph({cell: list(in_order(cell)) for cell in maze.cells()})
    tree = nx.dfs_tree(graph, maze.start)
    return nx.shortest_path(tree, maze.start, maze.goals[0]) if maze.goals[0] in tree else None


@pytest.fixture
def graded(tmp_path):
    def run(student_program, on_bad_files="error", encoding="utf-8"):
        shutil.rmtree(tmp_path / "kit", ignore_errors=True)
        make_kit("cells", ["a"], tmp_path / "kit", 1)
        for folder in (tmp_path / "kit/students/a").iterdir():
            try:
                output = student_program(mw.load(folder / "east.txt", south=folder / "south.txt"))
            except mw.MazeFormatError:
                output = on_bad_files
            (folder / "output.txt").write_text(output, encoding)
        return grade_kit(tmp_path / "kit")[0]

    return run


def test_the_courses_own_program_gets_full_marks(tmp_path):
    make_kit("cells", ["a"], tmp_path / "kit", 5)
    for seed, folder in enumerate(sorted((tmp_path / "kit/students/a").iterdir())):
        files = [str(folder / name) for name in ("east.txt", "south.txt")]
        arguments = ["classroom", "cells", *files, "--seed", str(seed)]
        result = CliRunner().invoke(program, arguments, input="0.7\n5\n5\n")
        (folder / "output.txt").write_text(result.output)
    assert grade_kit(tmp_path / "kit")[0].parts == {"verdict": 40, "length": 20, "route": 40}


@pytest.mark.parametrize(
    "spell",
    [
        lambda text: text + RANDOM,
        lambda text: NONE + "\n" + text,
        lambda text: re.sub(r"\((\d+), (\d+)\)", r"row \1, column \2", text),
        lambda text: text.replace(")\n(", ") -> (").upper(),
    ],
)
def test_other_spellings_and_either_order_of_the_two_mazes(graded, spell):
    assert graded(lambda maze: spell(report(depth_first(maze))), encoding="utf-16").points == 100


@pytest.mark.parametrize(
    ("student_program", "expected"),
    [
        (lambda maze: report(mw.solve(maze)), {"Depth-first order"}),
        (
            lambda maze: report(depth_first(maze, [(1, 0), (0, 1), (-1, 0), (0, -1)])),
            {"Depth-first order"},
        ),
        (lambda maze: report(cells := depth_first(maze), cells and len(cells) - 1), {"The length"}),
        (lambda maze: report((depth_first(maze) or [])[::-1]), {"The path"}),
        (lambda maze: report(depth_first(maze)).replace(NONE, FOUND), {"The verdict"}),
        (lambda maze: report(depth_first(maze)).replace(FOUND, ""), {"The verdict"}),
    ],
)
def test_a_fault_loses_just_its_own_points(graded, student_program, expected):
    assert {score.criterion.name for score, _ in graded(student_program).faults} == expected


def test_a_verdict_on_bad_files_costs_their_points(graded):
    assert graded(lambda maze: report(depth_first(maze)), on_bad_files=NONE).points == 90


def test_feedback_draws_the_smallest_maze_with_the_fault(graded):
    feedback = graded(lambda maze: report(depth_first(maze), 999)).feedback.splitlines()
    assert feedback[0] == (
        "The length, 0 of 20: it gave the length as 999, and the path has 3 cells (maze-01)."
    )
    assert len(feedback) == 6


def test_no_output_scores_nothing(graded, tmp_path):
    assert graded(lambda maze: "", "").points == 0
    make_kit("cells", ["a"], tmp_path / "unused", 1)
    assert "maze-01/output.txt is missing" in grade_kit(tmp_path / "unused")[0].feedback
