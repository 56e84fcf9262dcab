"""The argument and options of every command that reads a maze."""

import sys
from typing import Any

import click

from mazewalk.api.reading import Reading, Source, read
from mazewalk.cli.messages import notes
from mazewalk.cli.options.common import PATH, endpoint_options, section, several
from mazewalk.formats.source import MAX_BYTES


def parse_point(text: str) -> tuple[float, float]:
    """Read `1.5,-2` or `(1.5, -2)`."""
    try:
        x, y = map(float, text.strip(" ()[]").split(","))
    except ValueError:
        raise ValueError(f"expected a point as X,Y, such as 1.5,-2, found {text!r}") from None
    return x, y


file_argument = click.argument("file", type=PATH)

_file_options = section(
    "Reading the maze",
    click.option(
        "--from", "format", metavar="FORMAT", help="Read as this; 'mazewalk formats' lists them."
    ),
    click.option("--south", type=PATH, metavar="FILE", help="The second of two wall files."),
    click.option("--wall", metavar="SYMBOLS", help="The symbols that are walls."),
    click.option("--passable", metavar="SYMBOLS", help="The symbols that are open."),
    click.option("--page", type=int, metavar="N", help="The page of a PDF or TIFF, from 1."),
    click.option(
        "--radius", type=float, metavar="R", help="Keep so many pixels or metres from the walls."
    ),
)
_end_options = section(
    "End points",
    endpoint_options,
    click.option(
        "--start-at",
        type=parse_point,
        metavar="X,Y",
        help="The start, in the file's own pixels or metres.",
    ),
    click.option(
        "--goal-at",
        type=parse_point,
        multiple=True,
        metavar="X,Y",
        help="A goal, in those units; repeatable.",
    ),
    click.option("--start-mark", metavar="S", help="The symbol that marks the start."),
    click.option("--goal-mark", metavar="S", help="The symbol that marks a goal."),
)
reading_options = several(_file_options, _end_options)


def source_of(file: str, most_bytes: int = MAX_BYTES) -> Source:
    """Read a file, or standard input for `-`."""
    if file == "-":
        return Source.of_stream("standard input", sys.stdin.buffer, most_bytes)
    return Source.of(file, most_bytes)


def check_one_standard_input(*files: str | None) -> None:
    if files.count("-") > 1:
        raise click.UsageError("standard input (-) can be read only once")


def read_maze(file: str, flags: dict[str, Any]) -> Reading:
    """Read the maze that `file_argument` and `reading_options` name, and say what was inferred."""
    check_one_standard_input(file, flags["south"])
    reading = read(
        source_of(file),
        format=flags["format"],
        south=None if flags["south"] is None else source_of(flags["south"]),
        wall=flags["wall"],
        passable=flags["passable"],
        start_mark=flags["start_mark"],
        goal_mark=flags["goal_mark"],
        start=flags["start"],
        goals=flags["goals"] or None,
        start_at=flags["start_at"],
        goal_at=flags["goal_at"] or None,
        radius=flags["radius"],
        page=flags["page"],
        nearest=flags.get("nearest", False),
    )
    notes(reading.notes)
    return reading
