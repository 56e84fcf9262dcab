"""`mazewalk experiment`."""

from itertools import chain

import click

from mazewalk.cli.messages import note
from mazewalk.cli.options.common import PATH, SectionedCommand, json_option, seed_option
from mazewalk.cli.options.sweeps import parse_chances, parse_count, parse_sizes
from mazewalk.cli.options.workers import worker_options
from mazewalk.experiments.models import MODELS
from mazewalk.shapes.shape import Size


@click.command("experiment", cls=SectionedCommand)
@click.option(
    "--size",
    "sizes",
    type=parse_sizes,
    multiple=True,
    metavar="LIST",
    help="The sizes to try, as 5,10x20 or 5:50:5.",
)
@click.option(
    "-p",
    "ps",
    type=parse_chances,
    multiple=True,
    metavar="LIST",
    help="Chances of being open, as 0.5,0.8 or 0:1:0.1.  [default: 0.5]",
)
@click.option(
    "--model",
    type=click.Choice(list(MODELS)),
    help="What is random in a maze.  [default: directed]",
)
@click.option("--trials", type=parse_count, metavar="N", help="Mazes a row.  [default: 10000]")
@click.option("--precision", type=float, metavar="WIDTH", help="Run until high - low <= WIDTH.")
@click.option("--exact", is_flag=True, help="Add exact values: shorter side up to 16 (site: 18).")
@click.option("--exact-up-to", type=int, metavar="N", help="Add them where that side is <= N.")
@click.option("--course", is_flag=True, help="Do the whole exercise of course 1.")
@seed_option
@worker_options
@json_option
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="FILE",
    help="Also write a .csv, .json, .png, .svg or .docx.",
)
def command(
    sizes: tuple[list[Size], ...],
    ps: tuple[list[float], ...],
    model: str | None,
    trials: int | None,
    precision: float | None,
    exact: bool,
    exact_up_to: int | None,
    course: bool,
    seed: int | None,
    workers: int | None,
    scheduler: str | None,
    as_json: bool,
    output: str | None,
) -> None:
    """Find how often a random maze has a path.

    \b
    Examples:
      mazewalk experiment --size 5,10x20 -p 0.5,0.8 --exact
      mazewalk experiment --size 5:50:5 -p 0.8 --precision 0.001 -o sizes.csv
      mazewalk experiment --size 8,100 -p 0:1:0.05 --exact-up-to 8 -o plot.png
      mazewalk experiment --size 3:21 --model tiles-a
      mazewalk experiment --course -o report.docx

    A range is FIRST:LAST:STEP, and includes LAST. Ctrl-C prints what is finished.
    """
    from mazewalk.experiments import tables
    from mazewalk.experiments.course import Course
    from mazewalk.experiments.models import checked_points
    from mazewalk.experiments.saving import checked_suffix, save_course, save_estimates
    from mazewalk.experiments.sweep import Experiment
    from mazewalk.parallel.cluster import cluster_executor
    from mazewalk.parallel.runner import worker_count

    exercise = None
    if course:
        if sizes or ps or model or precision is not None:
            raise click.UsageError("--course takes no --size, -p, --model or --precision")
        exercise = Course(trials, exact_up_to, seed)
        sweep = exercise.sweep
    elif sizes:
        points = checked_points([*chain(*sizes)], [*chain(*ps)] or None, model or "directed")
        sweep = Experiment(points, trials, precision, seed, exact=exact, exact_up_to=exact_up_to)
    else:
        raise click.UsageError("give --size, such as --size 5,10x20, or --course")
    worker_count(workers)
    if output is not None:
        checked_suffix(output)

    write = tables.as_json if as_json else tables.as_text
    try:
        with cluster_executor(scheduler) as executor:
            (exercise or sweep).run(workers, executor)
    except BaseException:
        # Ctrl-C or a lost cluster: the counts so far are sound, but must not replace a whole file.
        if sweep.estimates:
            click.echo(write(sweep.estimates), nl=False)
            unsaved = "" if output is None else f", and {output} was not written"
            note(f"note: stopped early; these are the trials finished so far{unsaved}")
        raise
    try:
        text = exercise.as_text() if exercise and not as_json else write(sweep.estimates)
        click.echo(text, nl=False)
    finally:  # A reader that has closed the pipe does not cost the file.
        if output is not None and exercise:
            save_course(exercise, output)
        elif output is not None:
            save_estimates(sweep.estimates, output)
