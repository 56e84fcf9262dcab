import csv
import io
import json
from pathlib import Path

import pytest

import mazewalk as mw
from mazewalk.api.writing import save
from tests.processes import run_capped


@pytest.fixture(autouse=True)
def pile(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("maze.txt").write_text("3\n0 0 0\n0 1 0\n1 0 0\n")
    Path("good.txt").write_text("EESS\r\n", "utf-16")
    Path("long.txt").write_text("EWEESS")
    Path("bad.txt").write_text("SS")
    Path("binary.doc").write_bytes(bytes(range(256)))


def test_a_pile_with_unreadable_answers_is_judged_to_the_end(cli):
    result = cli("check", "maze.txt", "binary.doc", "missing", ".", "bad.txt", "good.txt")
    lines = result.stdout.splitlines()
    assert [line.split()[1] for line in lines[1:6]] == [*["unreadable"] * 3, "wrong", "correct"]
    assert lines[-1] == "1 correct, 1 wrong, 3 unreadable"
    assert result.exit_code == 1


def test_an_empty_name_costs_no_other_answer_its_verdict(cli):
    assert cli("check", "maze.txt", "", "good.txt").stdout.endswith("1 correct, 1 unreadable\n")


def test_the_words_round_a_code_block_count(cli):
    Path("reply.md").write_text("```\n[(0,0), (1,0)]\n```\nThat is wrong. Final answer: EESS")
    assert cli("check", "maze.txt", "reply.md").exit_code == 0


def test_an_endless_answer_is_unreadable_and_the_rest_go_on():
    done = run_capped("-m", "mazewalk", "check", "maze.txt", "/dev/zero", "good.txt")
    assert "over the limit of 2,000,900 characters" in done.stdout
    assert done.stdout.endswith("1 correct, 1 unreadable\n")


def test_any_legal_route_exits_with_0(cli):
    result = cli("check", "maze.txt", "good.txt", "long.txt", "--json")
    assert result.exit_code == 0
    assert json.loads(result.stdout)[1] == {
        "answer": "long.txt",
        "correct": True,
        "readable": True,
        "shortest": False,
        "steps": 6,
        "shortest_steps": 4,
        "bad_step": None,
        "form": "moves",
        "message": "a route of 6 steps; the shortest takes 4",
    }


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1"])
def test_a_name_like_a_formula_stays_text_in_csv(cli, name):
    Path(name).write_text("SS")
    result = cli("check", "--csv", "maze.txt", "--", name)
    (row,) = csv.DictReader(io.StringIO(result.stdout))
    assert (row["answer"], row["correct"], row["bad_step"]) == (f"'{name}", "false", "2")


@pytest.mark.parametrize("arguments", [["-", "-"], ["maze.txt"], ["binary.doc", "good.txt"]])
def test_a_bad_command_or_maze_is_an_error(cli, arguments):
    assert cli("check", *arguments).exit_code == 2


def verdict_on(cli, output, *maze):
    (verdict,) = json.loads(cli("check", *maze, "-", "--json", input=output).stdout)
    return verdict


@pytest.mark.parametrize(
    "size",
    [(5, 2), *(pytest.param(s, marks=pytest.mark.slow) for s in [(1, 2), (2, 2), (4, 4), (3, 11)])],
)
@pytest.mark.parametrize("goals", [None, [(0, 0)], [(0, 1)], [(0, -1), (-1, 0), (-1, -1)]])
@pytest.mark.parametrize("algorithm", ["bond", "site", "directed"])
def test_all_that_solve_writes_by_default(cli, size, goals, algorithm):
    for p in 0.1, 0.7, 1:
        maze = mw.generate(size, algorithm, p=p, seed=1)
        if goals:
            maze = maze.with_endpoints((0, 0), [(r % size[0], c % size[1]) for r, c in goals])
        save(maze, "maze.json")
        piped = cli("solve", "maze.json", "--method", "dfs")
        Path("piped.txt").write_text(piped.stdout)
        Path("both.txt").write_text(piped.output)
        for name in "a.txt", "a.json":
            cli("solve", "maze.json", "--method", "dfs", "-o", name)
        result = cli("check", "maze.json", "piped.txt", "both.txt", "a.txt", "a.json", "--json")
        route = mw.solve(maze, "dfs")
        for verdict in json.loads(result.stdout):
            assert (verdict["correct"], verdict["steps"]) == (True, route and route.steps), verdict


@pytest.mark.parametrize("seed", range(8))
def test_the_output_of_solve_and_of_course_2(cli, seed):
    maze = mw.generate(9, "site", p=0.7, seed=seed)
    save(maze, "maze.txt")
    for command in ["solve"], ["solve", "--json"], ["classroom", "tiles"]:
        verdict = verdict_on(cli, cli(*command, "maze.txt").output, "maze.txt")
        assert verdict["correct"], (command, verdict)
        assert (verdict["form"] == "no-path") == (mw.solve(maze) is None)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("p", [0.2, 1])
def test_the_output_of_course_1(cli, seed, p):
    maze = mw.generate(5, "bond", p=0.6, seed=seed)
    save(maze, "east.txt", south="south.txt")
    result = cli("classroom", "cells", "east.txt", "south.txt", "--seed", 1, input=f"{p}\n5\n5\n")
    for output in result.stdout, result.output:
        verdict = verdict_on(cli, output, "east.txt", "--south", "south.txt")
        assert verdict["correct"], verdict
        assert (verdict["form"] == "no-path") == (mw.solve(maze) is None)
