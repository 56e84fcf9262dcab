"""`mazewalk book`."""

from typing import Any

import click

from mazewalk.books.papers import PAPERS
from mazewalk.cli.messages import note
from mazewalk.cli.options.common import PATH, seed_option
from mazewalk.cli.options.recipes import algorithm_option
from mazewalk.cli.options.styles import lettering_options, theme_option
from mazewalk.cli.options.sweeps import parse_sizes
from mazewalk.generators.recipe import PLACEMENTS
from mazewalk.shapes.shape import Size
from mazewalk.shapes.table import SHAPES
from mazewalk.support.seeds import checked_seed


@click.command("book")
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE", help="The PDF to write.")
@click.option("--count", type=int, default=20, show_default=True, help="The number of mazes.")
@seed_option
@lettering_options
@click.option(
    "--size",
    "sizes",
    type=parse_sizes,
    multiple=True,
    metavar="LIST",
    help="As 10,20x15 or 10:40:5.  [default: from small to large]",
)
@click.option(
    "--shape",
    "shapes",
    multiple=True,
    default=["square"],
    metavar="LIST",
    help=f"Any of {','.join(SHAPES)}.  [default: square]",
)
@algorithm_option
@click.option("-p", type=float, help="The chance of being open, where the algorithm takes one.")
@click.option("--braid", type=float, help="The share of dead ends to remove, from 0 to 1.")
@click.option("--mask", type=PATH, metavar="FILE", help="Cut each maze to this outline.")
@click.option("--endpoints", type=click.Choice(list(PLACEMENTS)), help="[default: corners]")
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
)
@click.option("--per-page", type=int, default=1, show_default=True, help="Mazes a page, up to 12.")
@click.option("--answers", type=PATH, metavar="FILE", help="Put the answers here, not at the back.")
@click.option("--no-answers", is_flag=True, help="Leave the answers out.")
@theme_option
def command(
    output: str,
    seed: int | None,
    sizes: tuple[list[Size], ...],
    shapes: tuple[str, ...],
    answers: str | None,
    no_answers: bool,
    theme: str,
    **flags: Any,
) -> None:
    """Make a printable book of mazes, each harder than the last.

    \b
    Examples:
      mazewalk book -o book.pdf --count 30 --seed 2 --title "Rainy day mazes"
      mazewalk book -o mixed.pdf --shape square,hex,triangle,polar --paper letter
      mazewalk book -o sheets.pdf --size 8:14:2 --per-page 4 --answers key.pdf
    """
    from mazewalk.books.book import book

    if answers is not None and no_answers:
        raise click.UsageError("give either --answers or --no-answers, not both")
    used = checked_seed(seed)
    book(
        output,
        seed=used,
        sizes=[size for listed in sizes for size in listed] or None,
        shapes=[shape.strip() for listed in shapes for shape in listed.split(",")],
        answers=not no_answers if answers is None else answers,
        style=theme,
        **{name: value for name, value in flags.items() if value is not None},
    )
    if seed is None:
        note(f"seed: {used}")
