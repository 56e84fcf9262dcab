"""`mazewalk dataset`."""

from pathlib import Path
from typing import Any

import click

from mazewalk.cli.messages import note, notes
from mazewalk.cli.options.common import PATH, SectionedCommand, section, seed_option
from mazewalk.cli.options.recipes import generator_arguments, recipe_options
from mazewalk.cli.options.sweeps import parse_count
from mazewalk.cli.options.workers import worker_options
from mazewalk.shapes.shape import Size
from mazewalk.support.checks import parse_size


def parse_split(text: str) -> dict[str, float]:
    """Read `train=0.8,test=0.2`."""
    shares = {}
    for part in text.split(","):
        name, _, share = map(str.strip, part.partition("="))
        if name in shares:
            raise ValueError(f"{name} is named twice")
        try:
            shares[name] = float(share)
        except ValueError:
            raise ValueError(f"expected NAME=SHARE, such as train=0.8, found {part!r}") from None
    return shares


@click.command("dataset", cls=SectionedCommand)
@click.argument("size", type=parse_size, required=False)
@click.option("--count", type=parse_count, required=True, metavar="N", help="Mazes in all splits.")
@click.option("-o", "--output", type=PATH, required=True, metavar="FOLDER", help="Write them here.")
@seed_option
@section(
    "Files and columns",
    click.option(
        "--split",
        type=parse_split,
        metavar="NAME=SHARE,...",
        help="Deal the mazes out by shares or counts.  [default: train=1]",
    ),
    click.option(
        "--to",
        type=click.Choice(["npz", "parquet", "jsonl"]),
        default="npz",
        help="The kind of file.  [default: npz]",
    ),
    click.option(
        "--columns",
        metavar="NAME,...",
        help="Add any of tiles, route_mask, route_tiles, text, moves, id, image, tokens.",
    ),
    click.option(
        "--cell-size", type=int, metavar="PIXELS", help="For the image column.  [default: 16]"
    ),
    click.option(
        "--shard-size",
        type=int,
        metavar="N",
        help="Mazes in a file.  [default: 10000; fewer if large]",
    ),
)
@section(
    "Which mazes to keep",
    click.option(
        "--exclude",
        type=PATH,
        multiple=True,
        metavar="FOLDER",
        help="Use no layout of this data set. It can be repeated.",
    ),
    click.option("--min-steps", type=int, default=0, metavar="N", help="Leave out shorter routes."),
    click.option("--max-steps", type=int, metavar="N", help="Leave out longer routes."),
    click.option(
        "--unsolvable", is_flag=True, help="Keep mazes that have no path, and label them."
    ),
    click.option(
        "--distinct/--no-distinct", default=True, help="Drop repeated layouts.  [default: on]"
    ),
)
@worker_options
@recipe_options
def command(
    size: Size | None,
    output: str,
    seed: int | None,
    to: str,
    columns: str | None,
    scheduler: str | None,
    **flags: Any,
) -> None:
    """Write a data set of distinct mazes, each with a shortest route.

    SIZE is 16 or 16x24 (rows x columns); a mask can set it instead. If a run is stopped, the same
    command goes on from there.

    \b
    Examples:
      mazewalk dataset 16 --count 100000 -o mazes --split train=0.8,test=0.2
      mazewalk dataset 8 --count 5000 -o prompts --to jsonl --columns text,moves
      mazewalk dataset 32 -a site -p 0.65 --unsolvable --count 9000 -o grids --to parquet
      mazewalk dataset 16 --count 1000 -o unseen --exclude mazes --columns id,image --to parquet
    """
    from mazewalk.datasets.dataset import dataset
    from mazewalk.datasets.manifest import seed_in
    from mazewalk.parallel.cluster import cluster_executor

    if output in ("-", ""):
        raise click.UsageError("a data set needs a folder after -o")
    filters = ("min_steps", "max_steps", "unsolvable", "distinct", "exclude")
    own = ("count", "split", "cell_size", "shard_size", "workers", *filters)
    arguments = {name: flags.pop(name) for name in own}
    arguments |= generator_arguments(flags)
    with cluster_executor(scheduler) as executor:
        data = dataset(
            size,
            seed=seed_in(Path(output)) if seed is None else seed,
            columns=[name.strip() for name in columns.split(",")] if columns else [],
            executor=executor,
            **arguments,
        )
        if seed is None:
            note(f"seed: {data.seed}")
        if len(data.splits) > 1 and not arguments["distinct"]:
            notes(["with --no-distinct, a layout may be in several splits"])
        try:
            data.save(output, format=to)
        except KeyboardInterrupt:
            notes(["stopped early; the same command goes on from here"])
            raise
    splits = ", ".join(f"{name} {count:,}" for name, count in data.splits.items())
    click.echo(f"{data.count:,} maze{'s' * (data.count != 1)} in {output}: {splits}")
