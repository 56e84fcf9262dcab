"""Expanding `*.txt` and `~` on Windows, whose shells leave that to the program.

A program cannot see which arguments were quoted, so only those that are paths are expanded.
"""

import glob
import os
from typing import Any

import click


def expanding_paths(command: click.Command) -> click.Command:
    """Make a command and its subcommands expand their paths."""
    for parameter in command.params:
        if isinstance(parameter.type, click.Path):
            parameter.callback = parameter.callback or _expanded
    if isinstance(command, click.Group):
        for subcommand in command.commands.values():
            expanding_paths(subcommand)
    return command


def _expanded(_: click.Context, parameter: click.Parameter, value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(name for pattern in value for name in _matches(pattern))
    if value is None:
        return None
    first, *others = _matches(value)
    if others:
        raise click.BadParameter(f"{value} matches {len(others) + 1} files; name one")
    return first


def _matches(pattern: str) -> list[str]:
    if pattern == "-" or os.path.lexists(pattern):
        return [pattern]
    pattern = os.path.expandvars(os.path.expanduser(pattern))  # noqa: PTH111 - Path drops a final slash.
    if not {"*", "?"}.intersection(pattern):
        return [pattern]
    # Brackets are ordinary in Windows names, as in "maze[1].txt".
    found = glob.glob(pattern.replace("[", "[[]"), recursive=True)  # noqa: PTH207
    return sorted(found) or [pattern]
