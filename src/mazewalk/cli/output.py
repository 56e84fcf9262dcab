"""Where a maze goes: to a terminal as a drawing, into a pipe as text, or to a file."""

import os
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeGuard

import click

from mazewalk.cli.messages import notes
from mazewalk.cli.options.common import PATH, several
from mazewalk.model.maze import Maze, describe
from mazewalk.model.route import Route
from mazewalk.support.errors import MazeError

if TYPE_CHECKING:
    from mazewalk.formats.coordinates import Coordinates
    from mazewalk.formats.records import Picture

_SCREENS = 3  # A drawing in the terminal may be this many screens tall.
_MOST_IN_A_PIPE = 1000  # The most lines, and characters a line, of a drawing sent to a pipe.

output_options = several(
    click.option(
        "-o",
        "--output",
        type=PATH,
        metavar="FILE",
        help="Write to this file; its suffix picks the format.",
    ),
    click.option("--to", metavar="FORMAT", help="Write as this; 'mazewalk formats' lists them."),
)
south_option = click.option(
    "--south-out", type=PATH, metavar="FILE", help="Write two wall files: -o and this."
)


def on_terminal(output: str | None, to: str | None) -> bool:
    """Say whether `emit` will draw for a person."""
    return output is None and to is None and sys.stdout.isatty()


def names_file(output: str | None) -> TypeGuard[str]:
    """Say whether `-o` names a file, and not standard output."""
    return output not in (None, "-")


def check_output(
    output: str | None, to: str | None, *, south: str | None = None, picture: bool = False
) -> None:
    """Refuse, before any work, what `emit` would. `picture` admits a copy of the user's picture."""
    if south == "-":
        raise click.UsageError("--south-out needs a file; '--to walls' prints both parts")
    if names_file(output):
        from mazewalk.api.output import check_destination

        check_destination(output, format=to, south=south, picture=picture)
    elif south is not None:
        raise click.UsageError("--south-out needs -o for the east file")
    elif to is not None:
        from mazewalk.formats.table import writer_of

        writer_of(to)


def emit(
    maze: Maze,
    output: str | None,
    to: str | None,
    *,
    route: Route | None = None,
    south: str | None = None,
    picture: "Picture | None" = None,
    coordinates: "Coordinates | None" = None,
    search: Mapping[str, Any] | None = None,
) -> None:
    """Send a maze where `output_options` say. The keywords are those of `write_maze`."""
    if names_file(output):
        from mazewalk.api.output import write_maze

        details: dict[str, Any] = {"picture": picture, "coordinates": coordinates, "search": search}
        notes(write_maze(maze, output, format=to, south=south, route=route, **details))
    elif on_terminal(output, to):
        show(maze, route)
    else:
        from mazewalk.api.writing import render

        written = render(maze, to, route=route)
        notes(written.notes)
        write_out(written.content)


def print_data(text: str) -> None:
    """Print a table or a document. A file or a pipe gets UTF-8 and LF on every platform."""
    if sys.stdout.isatty():
        click.echo(text, nl=False)
    else:
        write_out(text.encode(errors="backslashreplace"))


def write_out(content: bytes) -> None:
    """Write to standard output, whose unbuffered form may take only a part at a time."""
    sys.stdout.flush()
    rest = memoryview(content)
    while rest:
        rest = rest[sys.stdout.buffer.write(rest) :]


def show(maze: Maze, route: Route | None = None) -> None:
    """Draw a maze in characters, or sum it up if it is too large for the screen."""
    import shutil

    from mazewalk.drawing.terminal.picture import terminal_picture

    on_screen, screen = sys.stdout.isatty(), shutil.get_terminal_size()
    picture = terminal_picture(
        maze,
        route,
        lines=_SCREENS * screen.lines if on_screen else _MOST_IN_A_PIPE,
        columns=screen.columns if on_screen else _MOST_IN_A_PIPE,
        encoding=sys.stdout.encoding,
        colour=not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb",
    )
    if picture is None and not on_screen:
        raise MazeError(f"a maze of {describe(maze)} is too large for characters; use -o maze.png")
    too_large = f"A maze of {describe(maze)}, too large for this screen; see it with -o maze.png."
    click.echo(picture or too_large)
