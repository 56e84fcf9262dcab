import json
import re

import click
import pytest

import mazewalk as mw
from mazewalk.cli.program import COMMANDS, command_named
from mazewalk.generators.table import ALGORITHMS
from mazewalk.solvers.table import METHODS

COURSE = "5\n0 1 0 0 0\n0 0 0 1 0\n1 0 1 1 0\n1 0 0 1 0\n1 0 1 1 0\n"
SOLVED = "2 1 2 2 2\n2 2 2 1 2\n1 0 1 1 2\n1 0 0 1 2\n1 0 1 1 2\n"


def test_a_solved_tile_maze_is_marked_with_2_in_a_pipe_and_a_file(cli, tmp_path):
    piped = cli("solve", "-", input=COURSE)
    assert (piped.exit_code, piped.stdout) == (0, "5\n" + SOLVED)
    assert piped.stderr == "Path of 11 cells (10 steps) from (0, 0) to (4, 4).\n"
    cli("solve", "-", "-o", tmp_path / "solved.txt", input=COURSE)
    assert (tmp_path / "solved.txt").read_text() == piped.stdout


def test_json_with_a_path(cli):
    assert cli("solve", "-", "--json", input="2\n0 0\n1 0\n").stdout == (
        '{"solved": true, "rows": 2, "cols": 2, "start": [0, 0], "goals": [[1, 1]],'
        ' "cells": 3, "steps": 2, "cost": 2, "path": [[0, 0], [0, 1], [1, 1]]}\n'
    )


def test_json_without_a_path(cli):
    result = cli("solve", "-", "--json", input="2\n0 1\n1 0\n")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["solved"]) == (1, False)
    assert [answer[field] for field in ("cells", "steps", "cost", "path")] == [None] * 4
    assert answer["reason"] == "no way leads from the start (0, 0) to the goal (1, 1)"


def test_diagonal_cost(cli):
    result = cli("solve", "-", "--json", "--diagonal", input="2\n0 0\n0 0\n")
    assert json.loads(result.stdout)["cost"] == 2**0.5


@pytest.mark.parametrize(
    ("words", "size", "options"),
    [
        ("6x9 -a directed -p 0.7", (6, 9), {"algorithm": "directed", "p": 0.7}),
        ("4 -a directed -p 0", 4, {"algorithm": "directed", "p": 0}),
        ("6x9 -a tiles-a", (6, 9), {"algorithm": "tiles-a"}),
        ("1 -a tiles-b", 1, {"algorithm": "tiles-b"}),
        ("9 -a cave --endpoints random", 9, {"algorithm": "cave", "endpoints": "random"}),
        ("5 --start 1,2 --goal 0,0 --goal 4,1", 5, {"start": (1, 2), "goals": [(0, 0), (4, 1)]}),
        ("5 --wrap --braid 0.5", 5, {"wrap": True, "braid": 0.5}),
        ("3 --shape polar", 3, {"shape": "polar"}),
        ("1x7", (1, 7), {}),
    ],
)
def test_nothing_is_lost_in_a_pipe(cli, words, size, options):
    maze = mw.generate(size, seed=5, **options)
    generated = cli("generate", *words.split(), "--seed", 5).stdout
    assert mw.loads(generated) == maze
    assert mw.loads(cli("solve", "-", input=generated).stdout) == maze


def test_a_drawn_seed_is_reported(cli):
    result = cli("generate", 6)
    seed = int(result.stderr.removeprefix("seed: "))
    assert mw.loads(result.stdout) == mw.generate(6, seed=seed)


def test_a_mask_file_sets_the_size_and_can_be_inverted(cli, tmp_path):
    mask = tmp_path / "mask.txt"
    mask.write_text("X..\nX..\n")
    assert len(list(mw.loads(cli("generate", "--mask", mask).stdout).cells())) == 4
    inverted = mw.loads(cli("generate", "--mask", mask, "--invert-mask").stdout)
    assert list(inverted.cells()) == [(0, 0), (1, 0)]


def test_analyze(cli):
    figures = json.loads(cli("analyze", "-", "--json", input=COURSE).stdout)
    assert (figures["cells"], figures["route_cells"], figures["perfect"]) == (15, 11, True)
    assert "dead ends         4\n" in cli("analyze", "-", input=COURSE).stdout


def test_algorithms_lists_everything_within_80_columns(cli):
    lines = cli("algorithms").stdout.splitlines()
    assert {*ALGORITHMS, *METHODS, "-p", "--newest"} <= {line.split()[0] for line in lines if line}
    assert max(map(len, lines)) <= 80
    flags = {word.rstrip(":") for line in lines for word in line.split() if word.startswith("--")}
    real = {
        flag
        for name in ("generate", "solve")
        for p in command_named(name).params
        for flag in p.opts
    }
    assert {flag.rstrip(",") for flag in flags} <= real


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_examples(cli, command):
    assert "  mazewalk " in cli(command, "--help").stdout.partition("Example")[2]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_is_explained(name):
    command = command_named(name)
    commands = getattr(command, "commands", {name: command}).values()
    flags = [flag for each in commands for flag in each.params if isinstance(flag, click.Option)]
    assert [flag.opts for flag in flags if (flag.help or "[").startswith("[")] == []


def test_help_lists_each_flag_once_under_its_heading(cli):
    _, general, search, reading, ends = re.split(r"(?m)^\w[\w ]+:$", cli("solve", "-h").stdout)
    parts = {"--json": general, "--method": search, "--wall": reading, "--goal-at": ends}
    for flag, home in parts.items():
        assert [part for part in parts.values() if f"  {flag} " in part] == [home]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("generate", "give a size"),
        ("generate 0", "at least 1"),
        ("generate 5y5", "expected a size such as 20 or 20x30"),
        ("generate 30000", "400 million"),
        ("generate 5 -a nope", "backtracker"),
        ("generate 5 -a directed -p nan", "from 0 to 1"),
        ("generate 5 -a directed -p 1.1", "from 0 to 1"),
        ("generate 5 --seed -1", "seed must be"),
        ("generate 5 --invert-mask", "needs --mask"),
        ("generate 5 --seed 1 -o nowhere/maze.txt", "nowhere/maze.txt: No such file"),
        ("solve missing.txt", "missing.txt: No such file"),
        ("solve .", ".: "),
        ("solve - --start 5,0", "outside the 5x5 grid"),
        ("solve - --goal 1", "ROW,COL"),
        ("solve - --order NE", "N, E, S and W"),
        ("solve - --json --to json", "needs -o FILE"),
        ("solve - --south -", "only once"),
        ("solve - --scenarios -", "only once"),
        ("convert - -o east.txt --south-out -", "needs a file"),
        ("sovle", "choose from generate, solve"),
    ],
)
def test_errors_are_short_and_exit_with_2(cli, words, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli(*words.split(), input=COURSE)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("error: ")
    assert message in result.stderr
    assert result.stderr.count("\n") <= 2
