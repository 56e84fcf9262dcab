"""Arguments that several commands share, and the means to group options."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from mazewalk.shapes.shape import Cell

Function = TypeVar("Function", bound=Callable[..., Any])

_HEADINGS: dict[click.Parameter, str] = {}


class SectionedCommand(click.Command):
    """A command whose --help lists each `section` of options under its heading."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Options": []}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (line := parameter.get_help_record(ctx)):
                sections.setdefault(_HEADINGS.get(parameter, "Options"), []).append(line)
        for heading, lines in sections.items():
            with formatter.section(heading):
                formatter.write_dl(lines)


def parse_cell(text: str) -> Cell:
    """Read `3,4` or `(3, 4)`, or with a floor, `1,3,4`."""
    number = r"(-?\d{1,18})"
    match = re.fullmatch(rf"[\s(\[]*{number}\s*,\s*{number}(?:\s*,\s*{number})?[\s)\]]*", text)
    if not match:
        raise ValueError(f"expected a cell as ROW,COL, such as 0,4, found {text!r}")
    return tuple(int(part) for part in match.groups() if part)


def several(*options: Callable[[Any], Any]) -> Callable[[Function], Function]:
    """Join options into one decorator that keeps their order."""

    def decorate(function: Function) -> Function:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def section(heading: str, *options: Callable[[Any], Any]) -> Callable[[Function], Function]:
    """Join options as `several` does, under a heading. Sections with one heading are merged."""

    def decorate(function: Function) -> Function:
        earlier = len(getattr(function, "__click_params__", ()))
        function = several(*options)(function)
        for option in vars(function)["__click_params__"][earlier:]:
            _HEADINGS.setdefault(option, heading)
        return function

    return decorate


# The library checks paths itself, with better messages; this type only makes shells complete them.
PATH = click.Path(readable=False, allow_dash=True)

seed_option = click.option(
    "--seed", type=int, metavar="N", help="The same seed gives the same result.  [default: fresh]"
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
endpoint_options = several(
    click.option("--start", type=parse_cell, metavar="R,C", help="The start, from 0,0; or F,R,C."),
    click.option(
        "--goal", "goals", type=parse_cell, multiple=True, metavar="R,C", help="A goal; repeatable."
    ),
)
