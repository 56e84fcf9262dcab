"""What only a real process shows: terminals, pipes, signals and imports."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import mazewalk as mw

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX terminals and signals")

MAZEWALK = [sys.executable, "-m", "mazewalk"]
EXAMPLE = str(Path(__file__).parents[2] / "examples" / "course-tiles.txt")


def run(*words, **environment):
    env = {**os.environ, **environment}
    return subprocess.run([*MAZEWALK, *words], capture_output=True, text=True, env=env)


def on_terminal(*words, **environment):
    screen = {"COLUMNS": "80", "LINES": "24", "TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1"}
    ours, theirs = os.openpty()
    shown = b""
    with subprocess.Popen(
        [*MAZEWALK, *words], stdout=theirs, env=os.environ | screen | environment
    ):
        os.close(theirs)
        with suppress(OSError):  # Linux reports the end of a terminal as an error.
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return shown.decode()


def test_version_tells_whether_the_kernels_are_compiled():
    assert run("--version", MAZEWALK_UNCOMPILED="1").stdout.endswith(" (uncompiled)\n")
    assert ("(compiled)" in run("--version").stdout) == mw.COMPILED


def test_a_terminal_gets_a_coloured_drawing_the_length_and_the_cells():
    shown = on_terminal("solve", EXAMPLE)
    assert "\x1b[1;36m━━━┓" in shown
    assert "Path of 25 cells (24 steps)" in shown
    assert "(0,0) (0,1) (0,2) (1,2)" in shown


def test_no_color_and_ascii_are_honoured():
    shown = on_terminal("solve", EXAMPLE, NO_COLOR="1", PYTHONIOENCODING="ascii")
    assert shown.isascii()
    assert "\x1b" not in shown
    assert "|S**** ##" in shown


def test_a_maze_too_large_for_the_screen_is_summed_up():
    shown = on_terminal("generate", "150", "--seed", "1")
    assert shown.startswith("A maze of 150x150 cells, too large for this screen")
    assert shown.count("\n") == 1


def start(*words):
    return subprocess.Popen([*MAZEWALK, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def test_a_closed_pipe_ends_quietly():
    with start("generate", "300", "--seed", "1") as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [("generate 3 --seed 1 >&-", 0, ""), ("solve - <&-", 2, "error: standard input")],
)
def test_a_stream_closed_from_the_start_gives_no_traceback(words, status, said):
    shell = ["sh", "-c", f'"$@" {words}', "sh", *MAZEWALK]
    done = subprocess.run(shell, capture_output=True, text=True)
    assert (done.returncode, done.stderr[:21]) == (status, said)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (f'solve "{EXAMPLE}" 2>/dev/full', 0, ""),
        (f'solve "{EXAMPLE}" 2>&-', 0, ""),
        ("solve absent.txt 2>/dev/full", 2, ""),
        ("--nonsense 2>/dev/full", 2, ""),
        ("--help >/dev/full", 2, "error: No space left on device\n"),
        ("--version >/dev/full", 2, "error: No space left on device\n"),
        ("solve --help >/dev/full", 2, "error: No space left on device\n"),
        (f'solve "{EXAMPLE}" >/dev/full 2>&1', 2, ""),
    ],
)
def test_a_full_device_never_gives_the_status_of_no_path(words, status, said):
    shell = ["sh", "-c", f'"$@" {words}', "sh", *MAZEWALK]
    done = subprocess.run(shell, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (status, said)


def test_redirected_csv_is_utf_8_whatever_the_code_page(tmp_path):
    (answer := tmp_path / "Łukasz 迷路.txt").write_text("no path")
    assert "Łukasz 迷路" in run("check", EXAMPLE, answer, "--csv", PYTHONIOENCODING="cp1252").stdout


def test_ctrl_c_ends_quietly():
    with start("generate", "1x900000", "-a", "aldous-broder") as process:
        assert process.stderr.readline().startswith(b"seed: ")
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


LIBRARIES = {"numpy", "PIL", "reportlab", "tqdm", "yaml", "cython"}
SLOW_TO_IMPORT = {"dataclasses", "pathlib", "decimal", "json", "logging", "concurrent"}
COMMAND = "from mazewalk.cli import main; main()"
SMALL_JOB = "import mazewalk as mw; mw.solve(mw.generate(10))"


def modules_after(code, *words):
    report = "import atexit, sys; atexit.register(lambda: print('\\n', *sys.modules))"
    command = [sys.executable, "-c", f"{report}; {code}", *words]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return set(done.stdout.splitlines()[-1].split())


@pytest.fixture(scope="module")
def loaded_by_click():
    """What is loaded anyway depends on the versions of Python and Click, and on the install."""
    return modules_after("import click")


@pytest.mark.skipif(not mw.COMPILED, reason="uncompiled kernels import Cython")
@pytest.mark.parametrize(
    ("code", "words"),
    [(COMMAND, ["solve", EXAMPLE]), (COMMAND, ["generate", "10"]), (SMALL_JOB, [])],
    ids=["solve", "generate", "library"],
)
def test_a_small_job_loads_nothing_heavy(code, words, loaded_by_click):
    loaded = modules_after(code, *words)
    assert "mazewalk.model.maze" in loaded
    assert (loaded - loaded_by_click) & (LIBRARIES | SLOW_TO_IMPORT) == set()


def test_the_list_of_commands_loads_none_of_them():
    assert "mazewalk.cli.commands" not in modules_after(COMMAND, "--help")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("so", "plain,solve"), ("generate 5 -a kr", "plain,kruskal"), ("solve ma", "file,ma")],
)
def test_shell_completion(typed, offered):
    words = {"COMP_WORDS": f"mazewalk {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert run(_MAZEWALK_COMPLETE="bash_complete", **words).stdout == f"{offered}\n"
