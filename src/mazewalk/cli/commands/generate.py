"""`mazewalk generate`."""

from typing import Any

import click

from mazewalk.api.generating import make_recipe
from mazewalk.cli.messages import note, notes
from mazewalk.cli.options.common import SectionedCommand, seed_option
from mazewalk.cli.options.recipes import generator_arguments, recipe_options
from mazewalk.cli.output import check_output, emit, names_file, output_options, south_option
from mazewalk.shapes.shape import Size
from mazewalk.support.checks import parse_size
from mazewalk.support.seeds import checked_seed


@click.command("generate", cls=SectionedCommand)
@click.argument("size", type=parse_size, required=False)
@recipe_options
@seed_option
@output_options
@south_option
def command(
    size: Size | None,
    seed: int | None,
    output: str | None,
    to: str | None,
    south_out: str | None,
    **flags: Any,
) -> None:
    """Make a random maze.

    SIZE is N or ROWSxCOLS, or the number of rings of a polar maze. A mask can set it instead.

    \b
    Examples:
      mazewalk generate 10x20 --seed 1
      mazewalk generate 11 -a tiles-b -o maze.txt
      mazewalk generate 5x8 -o east.txt --south-out south.txt
      mazewalk generate 6x9 -a directed -p 0.7 | mazewalk solve -
      mazewalk generate 12 --shape polar --braid 0.3 -o maze.pdf
      mazewalk generate 15 -a prim -o carving.gif
    """
    check_output(output, to, south=south_out)
    recipe = make_recipe(size, **generator_arguments(flags))
    if names_file(output) or to is not None:
        from mazewalk.api.output import check_recipe

        check_recipe(recipe, output if names_file(output) else None, format=to, south=south_out)
    used = checked_seed(seed)
    if seed is None:
        note(f"seed: {used}")
    if names_file(output):
        from mazewalk.api.output import write_generated

        notes(write_generated(recipe, used, output, format=to, south=south_out))
    else:
        emit(recipe.make(used), output, to)
