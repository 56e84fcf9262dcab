"""`mazewalk book`."""

from typing import Any

import click
from click.core import ParameterSource

from mazewalk.books.papers import PAPERS
from mazewalk.cli.messages import note
from mazewalk.cli.options.common import PATH, SectionedCommand, section, seed_option
from mazewalk.cli.options.recipes import carving_options
from mazewalk.cli.options.styles import corridors_option, lettering_options, theme_option
from mazewalk.cli.options.sweeps import parse_sizes
from mazewalk.shapes.table import SHAPES


class PaperType(click.Choice[str]):
    """Offers the papers' names to a shell, and lets any other size through to be checked."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return str(value)


_page_options = section(
    "Paper and pages",
    click.option(
        "--paper",
        type=PaperType(list(PAPERS)),
        metavar="SIZE",
        help=f"{', '.join(PAPERS)}, or as 6x9 (inches) or 170x240mm.  [default: a4]",
    ),
    click.option(
        "--bleed",
        is_flag=False,
        flag_value="0.125in",
        metavar="[LENGTH]",
        help="Print past the trim by 0.125in, or by this length, such as 3mm.",
    ),
    click.option(
        "--print-ready", is_flag=True, help="Follow the rules of print-on-demand services."
    ),
    click.option(
        "--per-page", type=int, default=1, show_default=True, help="Mazes a page, up to 12."
    ),
    click.option(
        "--answers", type=PATH, metavar="FILE", help="Put the answers here, not at the back."
    ),
    click.option("--no-answers", is_flag=True, help="Leave the answers out."),
)
_front_options = section(
    "Look",
    click.option("--subtitle", help="A line under the title of a bound book."),
    click.option("--author", help="The name on its title page."),
)
_grid_options = section(
    "Grid",
    click.option(
        "--size",
        "sizes",
        type=parse_sizes,
        multiple=True,
        metavar="LIST",
        help="As 10,20x15 or 10:40:5.  [default: from small to large]",
    ),
    click.option(
        "--shape",
        "shapes",
        multiple=True,
        metavar="LIST",
        help=f"Any of {','.join(SHAPES)}.  [default: square]",
    ),
)
_mask_option = section(
    "Figures",
    click.option(
        "--mask",
        "masks",
        type=PATH,
        multiple=True,
        metavar="FILE",
        help="Leave out its X, # or dark cells; several take turns.",
    ),
)


@click.command("book", cls=SectionedCommand)
@click.argument("mazes", nargs=-1, type=PATH, metavar="[MAZE]...")
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE", help="The PDF to write.")
@click.option("--plan", type=PATH, metavar="FILE", help="A TOML file that describes the book.")
@click.option(
    "--levels",
    multiple=True,
    metavar="LIST",
    help="A section for each of beginner,easy,medium,hard,expert; or as Warm-up=1.",
)
@click.option("--count", type=int, default=20, show_default=True, help="The number of mazes.")
@seed_option
@_page_options
@lettering_options
@_front_options
@theme_option
@corridors_option
@_grid_options
@_mask_option
@carving_options
@click.pass_context
def command(context: click.Context, /, output: str, no_answers: bool, **flags: Any) -> None:
    """Make a printable book of mazes.

    By default each maze is harder than the last. --levels makes sections of designed puzzles, and
    --plan describes a whole book; other flags override the plan's settings. MAZE files make a book
    of your own mazes, or follow the levels or the plan.

    \b
    Examples:
      mazewalk book -o book.pdf --count 30 --seed 2 --title "Rainy day mazes"
      mazewalk book -o sheets.pdf --size 8:14:2 --per-page 4 --answers key.pdf
      mazewalk book -o shop.pdf --paper 6x9 --print-ready --count 90 \\
          --levels easy,medium,hard --shape square,hex,polar
      mazewalk book -o mine.pdf --plan book.toml
    """
    from mazewalk.books.book import write_book
    from mazewalk.books.planning import make_plan

    given = {
        name: value
        for name, value in flags.items()
        if context.get_parameter_source(name) is not ParameterSource.DEFAULT and value != ()
    }
    if no_answers:
        if "answers" in given:
            raise click.UsageError("give either --answers or --no-answers, not both")
        given["answers"] = False
    if "sizes" in given:
        given["sizes"] = [size for listed in given["sizes"] for size in listed]
    for name in given.keys() & {"shapes", "levels"}:
        given[name] = [word.strip() for listed in given[name] for word in listed.split(",")]
    plan = make_plan(given)
    write_book(output, plan)
    if plan.fresh_seed:
        note(f"seed: {plan.design.seed}")
