"""The options of a search."""

from typing import Any

import click

from mazewalk.cli.options.common import section
from mazewalk.solvers.table import METHODS

search_options = section(
    "Search",
    click.option(
        "--method",
        type=click.Choice(list(METHODS)),
        default="bfs",
        metavar="NAME",
        help=f"{', '.join(METHODS)}.  [default: bfs, which gives a cheapest route]",
    ),
    click.option(
        "--order", default="NESW", metavar="SIDES", help="The order to try.  [default: NESW]"
    ),
    click.option("--diagonal", is_flag=True, help="Allow diagonal steps between tiles."),
    click.option(
        "--turn-cost", type=float, metavar="COST", help="Add this for each change of direction."
    ),
    click.option("--nearest", is_flag=True, help="Without a path, go as near as one can."),
)


def search_of(flags: dict[str, Any]) -> dict[str, Any]:
    """Return the keywords that `solve` and `draw` share. `nearest` is for `solve` alone."""
    names = "method", "order", "diagonal", "turn_cost"
    return {name: flags[name] for name in names if flags[name] is not None}
