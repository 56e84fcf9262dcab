"""The options that say where a batch runs. `cluster_executor` takes the value of --scheduler."""

import click

from mazewalk.cli.options.common import section

worker_options = section(
    "Where it runs",
    click.option("--workers", type=int, metavar="W", help="Threads to use.  [default: all cores]"),
    click.option("--scheduler", metavar="ADDRESS", help="Run on the workers of a Dask scheduler."),
)
