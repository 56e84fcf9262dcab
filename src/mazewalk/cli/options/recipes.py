"""The options that say which mazes to generate."""

from typing import Any

import click

from mazewalk.cli.options.common import PATH, endpoint_options, several
from mazewalk.generators.recipe import PLACEMENTS
from mazewalk.generators.table import ALGORITHMS
from mazewalk.shapes.shape import Size
from mazewalk.shapes.table import SHAPES

algorithm_option = click.option(
    "-a",
    "--algorithm",
    type=click.Choice(list(ALGORITHMS)),
    default="backtracker",
    metavar="NAME",
    help="The generator; 'mazewalk algorithms' lists them.  [default: backtracker]",
)

recipe_options = several(
    algorithm_option,
    click.option("-p", type=float, help="The chance of being open: directed, bond, site, cave."),
    click.option("--newest", type=float, help="growing-tree: the share of steps from the newest."),
    click.option("--room", type=int, help="dungeon: the longest side of a room."),
    click.option("--shape", type=click.Choice(list(SHAPES)), help="The grid.  [default: square]"),
    click.option("--wrap", is_flag=True, help="Let passages cross the rim of a square grid."),
    click.option("--floors", type=int, help="Stack so many floors, joined by stairs."),
    click.option("--weave", type=float, help="The chance of a tunnel under a straight corridor."),
    click.option("--mask", type=PATH, metavar="FILE", help="Leave out its X, # or dark cells."),
    click.option("--invert-mask", is_flag=True, help="Keep those cells and leave out the others."),
    click.option("--braid", type=float, help="The share of dead ends to remove, from 0 to 1."),
    click.option(
        "--endpoints",
        type=click.Choice(list(PLACEMENTS)),
        help="Where the start and the goal go.  [default: corners]",
    ),
    endpoint_options,
)


def generator_arguments(size: Size | None, flags: dict[str, Any]) -> dict[str, Any]:
    """Turn the values of `recipe_options` into keyword arguments for `generate`."""
    given = {name: value for name, value in flags.items() if value not in (None, ())}
    invert = given.pop("invert_mask")
    if "mask" in given:
        from mazewalk.formats.masks import read_mask

        given["mask"] = read_mask(given["mask"], size, given.get("shape", "square"), invert=invert)
    elif invert:
        raise click.UsageError("--invert-mask needs --mask")
    return given
