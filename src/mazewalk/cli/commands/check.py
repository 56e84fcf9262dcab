"""`mazewalk check`."""

import sys
from typing import TYPE_CHECKING, Any

import click

from mazewalk.cli.options.common import PATH, SectionedCommand, json_option
from mazewalk.cli.options.reading import (
    check_one_standard_input,
    file_argument,
    read_maze,
    reading_options,
    source_of,
)
from mazewalk.formats.source import TooLargeError
from mazewalk.support.errors import MazeError, MazeFormatError

if TYPE_CHECKING:
    from mazewalk.grading.checking.checker import Checker, Verdict

_BYTES_A_CHARACTER = 4  # At most, in any encoding.


@click.command("check", cls=SectionedCommand)
@file_argument
@click.argument("answers", metavar="ANSWER...", type=PATH, nargs=-1, required=True)
@click.option("--diagonal", is_flag=True, help="Allow diagonal steps between tiles.")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the result as CSV.")
@reading_options
def command(
    file: str, answers: tuple[str, ...], diagonal: bool, as_json: bool, as_csv: bool, **flags: Any
) -> None:
    """Judge answers to the maze in FILE.

    Each ANSWER is a file, or - for standard input. It holds a grid with the route marked as 2,
    coordinates, moves (NESW, UDLR or words), a classroom program's output, or a claim that there
    is no path. Any legal route passes. The exit status is 1 unless all answers are correct.

    \b
    Examples:
      mazewalk check maze.txt submissions/*.txt
      mazewalk check east.txt --south south.txt submissions/*.txt --csv > marks.csv
      echo "down right right" | mazewalk check maze.txt - --json
    """
    from mazewalk.cli import verdicts
    from mazewalk.cli.output import print_data
    from mazewalk.grading.checking.checker import Checker

    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")
    check_one_standard_input(file, flags["south"], *answers)
    checker = Checker(read_maze(file, flags).maze, diagonal)
    results = [(click.format_filename(name), _judge(checker, name)) for name in answers]
    print_data(verdicts.show_verdicts(results, as_json, as_csv))
    sys.exit(0 if all(verdict for _, verdict in results) else 1)


def _judge(checker: "Checker", name: str) -> "Verdict":
    from mazewalk.grading.answers.reading import longest_answer

    limit = longest_answer(checker.rules.grid.count)
    try:
        text = source_of(name, _BYTES_A_CHARACTER * limit).decoded
    except OSError as error:
        return checker.unreadable(f"cannot open the file: {error.strerror}")
    except TooLargeError:
        return checker.unreadable(f"the answer is over the limit of {limit:,} characters")
    except MazeFormatError:
        return checker.unreadable("the file is not plain text, or is damaged")
    except MazeError as error:
        return checker.unreadable(f"cannot open the file: {error}")
    return checker.check(text)
