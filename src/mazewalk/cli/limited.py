"""Reading a file that someone else wrote, or a pipe that may never end."""

import click

from mazewalk.formats.source import Source

_BLOCK = 1 << 20


def limited_source(file: str, most_bytes: int) -> Source | None:
    """Read a file, or standard input for `-`. Return None once it is longer than allowed."""
    content = bytearray()
    with click.open_file(file, "rb") as stream:
        while block := stream.read(_BLOCK):
            content += block
            if len(content) > most_bytes:
                return None
    return Source("standard input" if file == "-" else file, bytes(content))
