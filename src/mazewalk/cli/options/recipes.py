"""The options that say which mazes to generate."""

from typing import Any

import click

from mazewalk.cli.options.common import PATH, endpoint_options, several
from mazewalk.generators.masking import PIECES
from mazewalk.generators.outlines import OUTLINES
from mazewalk.generators.recipe import PLACEMENTS
from mazewalk.generators.table import ALGORITHMS
from mazewalk.shapes.table import SHAPES

algorithm_option = click.option(
    "-a",
    "--algorithm",
    type=click.Choice(list(ALGORITHMS)),
    default="backtracker",
    metavar="NAME",
    help="The generator; 'mazewalk algorithms' lists them.  [default: backtracker]",
)

shape_option = click.option(
    "--shape", type=click.Choice(list(SHAPES)), help="The grid.  [default: square]"
)
mask_option = click.option(
    "--mask", type=PATH, metavar="FILE", help="Leave out its X, # or dark cells."
)
font_option = click.option("--font", metavar="FILE", help="The font of --text.")

carving_options = several(
    algorithm_option,
    click.option("--level", type=int, help="puzzle: from 1, for a child of four, to 5."),
    click.option("-p", type=float, help="The chance of being open: directed, bond, site, cave."),
    click.option("--newest", type=float, help="growing-tree: the share of steps from the newest."),
    click.option("--room", type=int, help="dungeon: the longest side of a room."),
    click.option("--closed", is_flag=True, help="cave, dungeon: keep the whole rim a wall."),
    click.option(
        "--corridor-width", type=int, help="tiles-b, cave, dungeon: at least so many tiles."
    ),
    click.option("--braid", type=float, help="The share of dead ends to remove, from 0 to 1."),
    click.option("--wrap", is_flag=True, help="Let passages cross the rim of a square grid."),
    click.option("--floors", type=int, help="Stack so many floors, joined by stairs."),
    click.option("--weave", type=float, help="The chance of a tunnel under a straight corridor."),
    click.option(
        "--endpoints",
        type=click.Choice(list(PLACEMENTS)),
        help="Where the start and the goal go.  [default: corners; rim for a figure]",
    ),
    endpoint_options,
    click.option("--reveal", metavar="FILE", help="Let the route draw this picture, or outline."),
    click.option("--outline", type=click.Choice(list(OUTLINES)), help="Fill this figure."),
    click.option("--text", metavar="WORDS", help="Fill these letters; a size of N is their rows."),
    click.option("--invert-mask", is_flag=True, help="Keep what --mask leaves out, and no more."),
    click.option("--keep-proportions", is_flag=True, help="Fit --mask without stretching it."),
    click.option(
        "--pieces",
        type=click.Choice(PIECES),
        help="If --mask falls apart: add bridges, or keep one piece.",
    ),
)

recipe_options = several(shape_option, carving_options, mask_option, font_option)


def generator_arguments(flags: dict[str, Any]) -> dict[str, Any]:
    """Turn the values of `recipe_options` into keyword arguments for `generate`."""
    return {
        name: value
        for name, value in flags.items()
        if value is not False and value not in (None, ())
    }
