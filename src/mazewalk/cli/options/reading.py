"""The argument and options of every command that reads a maze."""

import sys
from typing import Any

import click

from mazewalk.api.reading import Reading, Source, read
from mazewalk.cli.messages import notes
from mazewalk.cli.options.common import PATH, endpoint_options, several

file_argument = click.argument("file", type=PATH)

reading_options = several(
    click.option(
        "--from", "format", metavar="FORMAT", help="Read as this; 'mazewalk formats' lists them."
    ),
    click.option("--south", type=PATH, metavar="FILE", help="The second of two wall files."),
    click.option("--wall", metavar="SYMBOLS", help="The symbols that are walls."),
    endpoint_options,
)


def source_of(file: str) -> Source:
    """Read a file, or standard input for `-`."""
    return Source("standard input", sys.stdin.buffer.read()) if file == "-" else Source.of(file)


def read_maze(file: str, flags: dict[str, Any]) -> Reading:
    """Read the maze that `file_argument` and `reading_options` name, and say what was inferred."""
    reading = read(
        source_of(file),
        format=flags["format"],
        south=None if flags["south"] is None else source_of(flags["south"]),
        wall=flags["wall"],
        start=flags["start"],
        goals=flags["goals"] or None,
    )
    notes(reading.notes)
    return reading
