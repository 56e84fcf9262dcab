"""What the detector shows to each format, and what a format offers in return."""

from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from mazewalk.formats.records import Options
from mazewalk.formats.source import Source

_HEAD_BYTES = 1024
_WIDTH = 400
_FIRST_LINES, _LAST_LINES = 200, 20


class Strength(IntEnum):
    """How much a piece of evidence shows."""

    ANY_TEXT = 1  # Every text is a grid of symbols, if it is nothing else.
    PATTERN = 2  # The rows look like the format's.
    SYNTAX = 3  # Brackets or keywords enclose the rows, whatever those look like.
    SIGNATURE = 4  # The file says what it is, so no other format need be asked.


class Offer(NamedTuple):
    format: str
    strength: Strength
    evidence: str  # Completes "it has ...".


class Sample:
    """As much of a file as it takes to tell its format. Each part is made on first use."""

    def __init__(self, source: Source, options: Options) -> None:
        self.source = source
        self.options = options
        self.head: bytes = source.buffer[:_HEAD_BYTES]

    @cached_property
    def lines(self) -> list[str]:
        """The first and the last lines that are not empty, stripped and shortened."""
        lines = [line for line in self.source.lines if line and not line.isspace()]
        del lines[_FIRST_LINES:-_LAST_LINES]
        return [line.strip()[:_WIDTH] for line in lines]

    @cached_property
    def text(self) -> str:
        return "\n".join(self.lines)

    @cached_property
    def values(self) -> list[list[str]]:
        """The values on each of `lines`."""
        from mazewalk.formats.text.lines import values_on

        return list(map(values_on, self.lines))
