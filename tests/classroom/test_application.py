"""Requirements 1.9 and 2.9: the two commands, on the console and with dialogs."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from mazewalk.classroom.tiles import Maze

FOUND, NOT_FOUND = "The maze has a traversing path.", "No traversing path was found."


def test_1_9_asks_then_searches_a_random_maze_and_the_example(cli):
    result = cli("classroom", "cells", "--seed", "7", input="often\n0\n2\n3\n")
    lines = result.stdout.splitlines()
    assert lines[:4] == ["Random maze, 2x3, seed 7:", NOT_FOUND, "", "Example maze, 6x8:"]
    assert lines[4:6] == [FOUND, f"The length of the path is {len(lines) - 7}"]
    assert (lines[7], lines[-1], result.exit_code) == ("(0,0)", "(5,7)", 0)
    assert result.stderr.count("Probability") == 2


def test_1_9_takes_two_files(cli, tmp_path):
    east, south = tmp_path / "east.txt", tmp_path / "south.txt"
    east.write_text("1 2\n1 1\n")
    south.write_text("1 1\n")
    result = cli("classroom", "cells", str(east), str(south), "-p", "1", "--size", "1")
    lines = result.stdout.splitlines()
    assert (lines[1], lines[-1], result.stderr, result.exit_code) == (FOUND, NOT_FOUND, "", 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["one.txt"], "give two wall files"),
        (["no-east.txt", "no-south.txt"], "no-east.txt"),
        (["-p", "2"], "p must be a number from 0 to 1"),
        (["--size", "0x4"], "at least 1x1"),
        ([], "a question got no answer"),
    ],
)
def test_1_9_bad_input_is_an_error(cli, arguments, cause):
    result = cli("classroom", "cells", *arguments, input="")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can lack a display")
def test_1_9_dialogs_without_a_display(cli, monkeypatch):
    pytest.importorskip("tkinter")
    monkeypatch.delenv("DISPLAY", raising=False)
    result = cli("classroom", "cells", "--dialogs")
    assert result.exit_code == 2
    assert "--dialogs cannot open a window" in result.stderr


def test_1_9_dialogs_without_tk(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", None)
    result = cli("classroom", "cells", "--dialogs")
    assert result.exit_code == 2
    assert "--dialogs needs tkinter" in result.stderr


@pytest.fixture(scope="module")
def screen():
    """The environment of a virtual screen of our own."""
    pytest.importorskip("tkinter")
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("driving the dialogs needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "800x600x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            if not number:
                pytest.skip("Xvfb did not start")
            yield os.environ | {"DISPLAY": f":{number}"}
        finally:
            server.terminate()


def run_with_dialogs(screen, keys_for_each_box):
    """Run `classroom cells --dialogs`, and press the keys in each box as it appears."""

    def xdotool(*arguments):
        run = subprocess.run(["xdotool", *arguments], env=screen, capture_output=True, text=True)
        return run.stdout.strip()

    def next_box(last):
        for _ in range(600):
            box = xdotool("search", "--onlyvisible", "--name", "^mazewalk$")
            if box not in ("", last):
                return box
            time.sleep(0.05)
        pytest.fail("no dialog appeared")

    command = [sys.executable, "-m", "mazewalk", "classroom", "cells", "--dialogs", "--seed", "1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=screen, text=True, **pipes) as program:
        try:
            box = ""
            for keys in keys_for_each_box:
                box = next_box(box)
                if keys is signal.SIGINT:
                    program.send_signal(keys)
                else:
                    xdotool("windowfocus", "--sync", box, "sleep", "0.2", "key", *keys.split())
            return *program.communicate(timeout=30), program.returncode
        finally:
            program.kill()


def test_1_9_dialogs_take_the_questions_and_verdicts_but_not_the_path(screen):
    answers = ["x Return", "1 Return", "1 Return", "2 Return"]
    printed, errors, status = run_with_dialogs(screen, [*answers, "Return", "Return"])
    assert printed.splitlines()[:5] == [
        "Random maze, 1x2, seed 1:",
        "The length of the path is 2",
        "Cells on the traversing path:",
        "(0,0)",
        "(0,1)",
    ]
    assert FOUND not in printed
    assert (printed.splitlines()[-1], errors, status) == ("(5,7)", "", 0)


def test_1_9_cancelling_a_dialog_ends_the_program(screen):
    printed, errors, status = run_with_dialogs(screen, ["Escape"])
    assert (printed, status) == ("", 2)
    assert "a question got no answer" in errors


def test_1_9_ctrl_c_ends_a_waiting_dialog_quietly(screen):
    assert run_with_dialogs(screen, [signal.SIGINT]) == ("", "", -signal.SIGINT)


@pytest.mark.skipif(os.name == "nt", reason="needs SIGINT")
def test_1_9_ctrl_c_at_a_question_exits_with_130():
    command = [sys.executable, "-m", "mazewalk", "classroom", "cells"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        assert program.stderr.read(11) == b"Probability"
        program.send_signal(signal.SIGINT)
        assert program.wait(30) == 130


@pytest.mark.parametrize(
    ("text", "printed", "status"),
    [
        ("2\n0 0\n1 0\n", "0 0\n1 0\n\n2 2\n1 2\n", 0),
        ("2\n0 1\n1 0\n", "0 1\n1 0\n\nNo path was found.\n", 1),
    ],
)
def test_2_9_prints_a_file_and_solves_it(cli, tmp_path, text, printed, status):
    (tmp_path / "maze.txt").write_text(text)
    result = cli("classroom", "tiles", str(tmp_path / "maze.txt"))
    assert (result.stdout, result.stderr, result.exit_code) == (printed, "", status)


@pytest.mark.parametrize("algorithm", "AB")
def test_2_9_a_number_makes_a_random_maze_and_reports_its_seed(cli, algorithm):
    result = cli("classroom", "tiles", "9", "-a", algorithm.lower())
    seed = int(result.stderr.split()[-1])
    assert result.stdout.startswith(f"{Maze(9, algorithm, seed=seed)}\n\n")


def test_2_9_a_missing_file_falls_back_but_a_bad_size_does_not(cli):
    result = cli("classroom", "tiles", "no-such-maze.txt", "--seed", "3")
    assert result.stdout.startswith(f"{Maze(11, seed=3)}\n\n")
    assert result.stderr.startswith("error: no-such-maze.txt")
    assert [cli("classroom", "tiles", size).exit_code for size in ("0", "999999")] == [2, 2]


def test_2_9_a_huge_number_is_a_size_and_not_a_missing_file(cli):
    result = cli("classroom", "tiles", "9" * 30)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "limit" in result.stderr
