"""`mazewalk formats`."""

import click

from mazewalk.formats.table import FORMATS


@click.command("formats")
def command() -> None:
    """List the formats that are read and written.

    A file's content tells its format, unless --from names one. The suffix after -o picks the
    format to write, unless --to names one.

    \b
    Examples:
      mazewalk solve maze.txt --from grid
      mazewalk convert maze.txt --to box
    """
    rows = [("FORMAT", "READ", "WRITE", "SUFFIX", "WHAT IT IS")]
    for name, row in FORMATS.items():
        reads, writes = ("yes" if role else "-" for role in (row.reader, row.writer))
        rows.append((name, reads, writes, " ".join(row.suffixes), row.summary))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for cells in rows:
        click.echo("  ".join(map(str.ljust, cells, widths)).rstrip())
