"""The options that say how pictures look."""

from dataclasses import fields
from typing import Any

import click

from mazewalk.cli.options.common import PATH, several
from mazewalk.drawing.style import THEMES, Style

lettering_options = several(
    click.option("--title", help="A heading, in any left-to-right alphabet."),
    click.option("--font", type=PATH, metavar="FILE", help="A TrueType font for your text."),
)
theme_option = click.option(
    "--theme", type=click.Choice(list(THEMES)), default="light", show_default=True
)
corridors_option = click.option(
    "--corridors", is_flag=True, help="Draw rounded, outlined paths in place of walls."
)
color_options = several(
    click.option("--background", metavar="COLOR", help="A CSS name, or a value such as '#fff8e7'."),
    *(
        click.option(f"--{part}-color", metavar="COLOR")
        for part in ("wall", "route", "start", "goal")
    ),
)


def style_from(flags: dict[str, Any]) -> Style:
    return Style(
        **{field.name: flags[field.name] for field in fields(Style) if field.name in flags}
    )
