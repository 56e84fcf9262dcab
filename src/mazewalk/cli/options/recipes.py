"""The options that say which mazes to generate."""

from collections.abc import Callable, Collection
from typing import Any

import click

from mazewalk.cli.options.common import PATH, endpoint_options, section, several
from mazewalk.generators.masking import PIECES
from mazewalk.generators.outlines import OUTLINES
from mazewalk.generators.recipe import PLACEMENTS
from mazewalk.generators.table import ALGORITHMS
from mazewalk.shapes.table import SHAPES


def _name_option(flag: str, names: Collection[str], meaning: str) -> Callable[[Any], Any]:
    """List the choices in the help, where they leave the column of flags narrow."""
    listed = meaning.format(", ".join(names))
    return click.option(flag, type=click.Choice(list(names)), metavar="NAME", help=listed)


def _count_option(flag: str, meaning: str) -> Callable[[Any], Any]:
    return click.option(flag, type=int, metavar="N", help=meaning)


def _share_option(flag: str, meaning: str) -> Callable[[Any], Any]:
    return click.option(flag, type=float, metavar="SHARE", help=meaning)


# A book has options of its own for shapes, masks and fonts.
carving_options = several(
    section(
        "Grid",
        _count_option("--floors", "Stack so many floors, joined by stairs."),
        click.option("--wrap", is_flag=True, help="Let passages cross the rim of a square grid."),
        _share_option("--weave", "The chance of a tunnel under a straight corridor."),
    ),
    section(
        "Algorithm",
        click.option(
            "-a",
            "--algorithm",
            type=click.Choice(list(ALGORITHMS)),
            default="backtracker",
            metavar="NAME",
            help="The generator; 'mazewalk algorithms' lists them.  [default: backtracker]",
        ),
        _count_option("--level", "puzzle: from 1, for a child of four, to 5."),
        _share_option("-p", "directed, bond, site, cave: the chance of being open."),
        _share_option("--newest", "growing-tree: the share of steps from the newest."),
        _count_option("--room", "dungeon: the longest side of a room."),
        click.option("--closed", is_flag=True, help="cave, dungeon: keep the whole rim a wall."),
        _count_option("--corridor-width", "tiles-b, cave, dungeon: at least so many tiles."),
        _share_option("--braid", "The share of dead ends to remove, from 0 to 1."),
    ),
    section(
        "End points",
        _name_option("--endpoints", PLACEMENTS, "{}.  [default: corners; rim for a figure]"),
        endpoint_options,
    ),
    section(
        "Figures",
        click.option("--invert-mask", is_flag=True, help="Keep just what --mask leaves out."),
        click.option("--keep-proportions", is_flag=True, help="Fit --mask without stretching it."),
        click.option(
            "--pieces",
            type=click.Choice(PIECES),
            help="If --mask falls apart: add bridges, or keep one piece.",
        ),
        click.option("--reveal", metavar="FILE", help="Let the route draw this, or an outline."),
        _name_option("--outline", OUTLINES, "Fill a figure: {}."),
        click.option("--text", metavar="WORDS", help="Fill these letters; SIZE N is their rows."),
    ),
)

recipe_options = several(
    section("Grid", _name_option("--shape", SHAPES, "{}.  [default: square]")),
    section(
        "Figures",
        click.option("--mask", type=PATH, metavar="FILE", help="Leave out its X, # or dark cells."),
    ),
    carving_options,
    section("Figures", click.option("--font", metavar="FILE", help="The font of --text.")),
)


def generator_arguments(flags: dict[str, Any]) -> dict[str, Any]:
    """Turn the values of `recipe_options` into keyword arguments for `generate`."""
    return {
        name: value
        for name, value in flags.items()
        if value is not False and value not in (None, ())
    }
