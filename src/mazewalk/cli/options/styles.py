"""The options that say how pictures look."""

from dataclasses import fields
from typing import Any

import click

from mazewalk.cli.options.common import PATH, section
from mazewalk.drawing.style import THEMES, Style

lettering_options = section(
    "Look",
    click.option("--title", help="A heading, in any left-to-right alphabet."),
    click.option("--font", type=PATH, metavar="FILE", help="A TrueType font for your text."),
)
theme_option = section(
    "Look",
    click.option(
        "--theme",
        type=click.Choice(list(THEMES)),
        default="light",
        metavar="NAME",
        help=f"The colours: {', '.join(THEMES)}.  [default: light]",
    ),
)
corridors_option = section(
    "Look",
    click.option(
        "--corridors", is_flag=True, help="Draw rounded, outlined paths in place of walls."
    ),
)
color_options = section(
    "Look",
    click.option("--background", metavar="COLOR", help="A CSS name, or a value such as '#fff8e7'."),
    click.option("--wall-color", metavar="COLOR", help="The walls' colour, in the same form."),
    click.option("--route-color", metavar="COLOR", help="The route's colour."),
    click.option("--start-color", metavar="COLOR", help="The colour of the start's mark."),
    click.option("--goal-color", metavar="COLOR", help="The colour of a goal's mark."),
)


def style_from(flags: dict[str, Any]) -> Style:
    return Style(
        **{field.name: flags[field.name] for field in fields(Style) if field.name in flags}
    )
