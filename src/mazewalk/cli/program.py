"""The `mazewalk` command: it loads one subcommand, and turns failures into short messages."""

import importlib
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import click

from mazewalk import __version__
from mazewalk.cli.messages import note
from mazewalk.cli.streams import drop_output, prepare_streams
from mazewalk.kernels import COMPILED
from mazewalk.support.errors import MazeError

# Each command is a module of `commands`. The summaries are here so that --help need load none.
COMMANDS = {
    "generate": "Make a random maze.",
    "solve": "Find a route through a maze.",
    "convert": "Write a maze in another format.",
    "draw": "Draw a picture, a page to play, an animation or an object.",
    "analyze": "Count a maze's features and measure its route.",
    "check": "Judge answers to a maze.",
    "experiment": "Find how often a random maze has a path.",
    "dataset": "Write a data set of distinct, solved mazes.",
    "score": "Score a model's answers to a data set.",
    "book": "Make a printable book of mazes.",
    "classroom": "Run the programs of two course assignments, or mark them.",
    "algorithms": "List the generators and solvers.",
    "formats": "List the formats that are read and written.",
}


def command_named(name: str) -> click.Command:
    """Load one of `COMMANDS`."""
    command: click.Command = importlib.import_module(f"mazewalk.cli.commands.{name}").command
    if os.name == "nt":
        from mazewalk.cli.wildcards import expanding_paths

        return expanding_paths(command)
    return command


class Program(click.Group):
    """A group that loads only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return command_named(cmd_name)
        if not ctx.resilient_parsing:  # Shell completion must never fail.
            ctx.fail(f"unknown command {cmd_name!r}; choose from {', '.join(COMMANDS)}")
        return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        prepare_streams()
        with _short_messages(ctx):  # --help and --version print from here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _short_messages(ctx):
            return super().invoke(ctx)


@contextmanager
def _short_messages(ctx: click.Context) -> Iterator[None]:
    """Turn each warning into a line, and each failure into a line and an exit status."""
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: note(f"warning: {message}")
            try:
                yield
            finally:
                sys.stdout.flush()
    except KeyboardInterrupt:
        ctx.exit(130)
    except BrokenPipeError:
        drop_output()
        ctx.exit(141)
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        _fail(f"{error.format_message()}\nSee '{(error.ctx or ctx).command_path} --help'.")
    except MazeError as error:
        _fail(str(error))
    except OSError as error:
        if error.filename is None:
            drop_output()
        place = f"{error.filename}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}")
    except MemoryError:
        _fail("not enough memory for this job")


def _fail(message: str) -> NoReturn:
    note(f"error: {message}")
    raise click.exceptions.Exit(2)


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(
    f"{__version__} ({'compiled' if COMPILED else 'uncompiled'})", message="mazewalk %(version)s"
)
def program() -> None:
    """Make, read, solve, draw and study mazes.

    \b
    Examples:
      mazewalk generate 10x20
      mazewalk generate 10x20 -a kruskal | mazewalk solve -
      mazewalk solve picture.jpg -o solved.png
      mazewalk experiment --size 5,10 -p 0.5,0.8 --exact

    \b
    Shell completion (for zsh, write zsh_source):
      eval "$(_MAZEWALK_COMPLETE=bash_source mazewalk)"

    Exit status: 0 done, 1 no path or a wrong answer, 2 an error.
    """
