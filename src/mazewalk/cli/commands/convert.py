"""`mazewalk convert`."""

from typing import Any

import click

from mazewalk.cli.options.common import SectionedCommand
from mazewalk.cli.options.reading import file_argument, read_maze, reading_options
from mazewalk.cli.output import check_output, emit, output_options, south_option


@click.command("convert", cls=SectionedCommand)
@file_argument
@output_options
@south_option
@click.option(
    "--corridor-width",
    type=int,
    metavar="N",
    help="Turn thin walls into tiles, with corridors this wide.",
)
@reading_options
def command(
    file: str,
    output: str | None,
    to: str | None,
    south_out: str | None,
    corridor_width: int | None,
    **flags: Any,
) -> None:
    """Write a maze in another format.

    \b
    Examples:
      mazewalk convert maze.txt -o maze.json
      mazewalk convert picture.jpg --to art
      mazewalk convert maze.json -o east.txt --south-out south.txt
      mazewalk convert maze.txt -o maze.png --to pixels
      mazewalk convert maze.json -o level.tmx --corridor-width 3
    """
    check_output(output, to, south=south_out)
    reading = read_maze(file, flags)
    maze = reading.maze
    if corridor_width is not None:
        maze = maze.as_tiles(corridor_width=corridor_width)
    emit(maze, output, to, south=south_out, coordinates=reading.coordinates)
