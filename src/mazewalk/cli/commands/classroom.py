"""`mazewalk classroom`: the applications of the two courses, and their marking."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import click

from mazewalk.cli.messages import note
from mazewalk.cli.options.common import PATH, json_option, seed_option
from mazewalk.model.grid import Grid
from mazewalk.shapes.shape import Size
from mazewalk.support.checks import parse_size
from mazewalk.support.errors import MazeError
from mazewalk.support.seeds import checked_seed


@click.group("classroom")
def command() -> None:
    """Run the programs of two course assignments, or mark them.

    \b
    Examples:
      mazewalk classroom cells
      mazewalk classroom tiles 11
      mazewalk classroom kit tiles --students names.txt -o kit
    """


@command.command()
@click.argument("files", nargs=-1, type=PATH, metavar="[EAST SOUTH]")
@click.option("-p", type=float, help="The chance that a passage is open.  [default: ask]")
@click.option("--size", type=parse_size, metavar="RxC", help="Rows x columns.  [default: ask]")
@seed_option
@click.option("--dialogs", is_flag=True, help="Ask and give verdicts in message boxes.")
def cells(
    files: tuple[str, ...], p: float | None, size: Size | None, seed: int | None, dialogs: bool
) -> None:
    """Course 1: search two mazes of cells on a linked stack.

    The first maze is random, with one-way passages. The second comes from the wall files EAST and
    SOUTH, or is a bundled example. The exit status is 1 if the second has no path.

    \b
    Examples:
      mazewalk classroom cells
      mazewalk classroom cells toEast.txt toSouth.txt --dialogs
      mazewalk classroom cells -p 0.8 --size 5x5 --seed 1
    """
    from mazewalk.classroom.application import run_cells
    from mazewalk.classroom.dialogs import message_boxes

    if len(files) not in (0, 2):
        raise click.UsageError("give two wall files, east and then south, or none")
    seed = checked_seed(seed)
    grid = None if size is None else Grid.of_size(size)
    rows, columns = (grid.rows, grid.cols) if grid else (None, None)
    dialogue = message_boxes() if dialogs else nullcontext((_ask, print))
    try:
        with _leaving_at_once(), dialogue as (ask, tell):
            found = run_cells(list(files), p, rows, columns, seed, ask, tell)
    except EOFError:
        raise MazeError("a question got no answer; -p and --size skip the questions") from None
    sys.exit(0 if found else 1)


@contextmanager
def _leaving_at_once() -> Iterator[None]:
    """Spare Ctrl-C the seconds that it takes to collect or free an object for each cell."""
    on_ctrl_c = signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        signal.signal(signal.SIGINT, on_ctrl_c)


def _ask(question: str) -> str:
    """Ask on standard error, so that the question is seen when the results go to a file."""
    click.echo(question, nl=False, err=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer or not sys.stdin.isatty():
        note(answer.strip())  # No terminal has shown the answer and ended the line.
    if not answer:
        raise EOFError
    return answer


@command.command()
@click.argument("source", type=PATH, metavar="FILE-OR-N")
@click.option(
    "-a",
    "--algorithm",
    type=click.Choice(["A", "B"], case_sensitive=False),
    default="B",
    metavar="A|B",
    help="B always leaves a path, and A may not.  [default: B]",
)
@seed_option
def tiles(source: str, algorithm: str, seed: int | None) -> None:
    """Course 2: print a maze of tiles and solve it by recursion.

    The maze comes from a file, or is random and N x N. As the course asks, a bad file gives an
    error message and a random 11 x 11 maze.

    \b
    Examples:
      mazewalk classroom tiles maze.txt
      mazewalk classroom tiles 15 -a A --seed 3
    """
    from mazewalk.classroom.application import run_tiles

    # The length keeps clear of the limits on a file's name and on `int`.
    random = source.isdecimal() and len(source) < 256 and not Path(source).is_file()
    with _leaving_at_once():
        found = run_tiles(int(source) if random else source, algorithm, seed)
    sys.exit(0 if found else 1)


@command.command()
@click.argument("course", type=click.Choice(["tiles", "cells"]), metavar="tiles|cells")
@click.option("--students", type=PATH, required=True, metavar="FILE", help="A name on each line.")
@click.option("-o", "--output", type=PATH, required=True, metavar="FOLDER", help="A new folder.")
@seed_option
def kit(course: str, students: str, output: str, seed: int | None) -> None:
    """Make each student their own mazes, on which to run what they hand in.

    cells is course 1. tiles is course 2, whose kit has a driver for Java and one for Python.
    mazewalk never runs a submission. You do, for each student and in a sandbox:

    \b
      tiles  java FOLDER/Driver.java SUBMISSION FOLDER/students/NAME
             python FOLDER/driver.py SUBMISSION FOLDER/students/NAME
      cells  PROGRAM east.txt south.txt > output.txt
             in each of FOLDER/students/NAME/maze-*

    \b
    Examples:
      mazewalk classroom kit tiles --students names.txt -o kit
      mazewalk classroom kit cells --students roster.csv -o kit --seed 1
    """
    from mazewalk.classroom.marking.kit import make_kit
    from mazewalk.classroom.marking.roster import MOST_ROSTER_BYTES, read_roster
    from mazewalk.cli.options.reading import source_of
    from mazewalk.formats.source import counted

    names, used = read_roster(source_of(students, MOST_ROSTER_BYTES)), checked_seed(seed)
    make_kit(course, names, Path(output), used)
    note(f"{output}: mazes for {counted(len(names), 'student')}, seed {used}")


@command.command()
@click.argument("folder", type=PATH)
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the result as CSV.")
def grade(folder: str, as_json: bool, as_csv: bool) -> None:
    """Give points and feedback for what the submissions did with a kit.

    FOLDER comes from `classroom kit`, whose help says how to run the submissions. Course 2 gives 80
    points, and 40 extra for Algorithm B; the 20 for structure and tests are yours to give. Course 1
    gives 100. A missing or garbled record scores nothing, and the feedback says why.

    \b
    Examples:
      mazewalk classroom grade kit
      mazewalk classroom grade kit --csv > grades.csv
    """
    from mazewalk.classroom.marking.kit import grade_kit
    from mazewalk.cli import verdicts
    from mazewalk.cli.output import print_data

    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")
    print_data(verdicts.show_grades(grade_kit(Path(folder)), as_json, as_csv))
