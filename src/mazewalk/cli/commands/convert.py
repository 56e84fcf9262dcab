"""`mazewalk convert`."""

from typing import Any

import click

from mazewalk.cli.options.common import PATH
from mazewalk.cli.options.reading import file_argument, read_maze, reading_options
from mazewalk.cli.output import emit, output_options


@click.command("convert")
@file_argument
@output_options
@click.option("--south-out", type=PATH, metavar="FILE", help="Write two wall files: -o and this.")
@reading_options
def command(
    file: str, output: str | None, to: str | None, south_out: str | None, **flags: Any
) -> None:
    """Write a maze in another format.

    \b
    Examples:
      mazewalk convert maze.txt -o maze.json
      mazewalk convert picture.jpg --to art
      mazewalk convert maze.json -o east.txt --south-out south.txt
      mazewalk convert maze.txt -o maze.png --to pixels
    """
    emit(read_maze(file, flags).maze, output, to, south=south_out)
