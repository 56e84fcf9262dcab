"""The tile sets and templates that a map keeps in files of their own."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

from mazewalk.formats.linked import linked_file
from mazewalk.formats.source import Source
from mazewalk.formats.tiled.documents import Fields, from_json, from_xml, reporting_faults
from mazewalk.support.errors import MazeFormatError

Meaning = TypeVar("Meaning")

_MOST_BYTES = 50_000_000


class Links:
    """Reads each file that a map names once, and holds them all to one limit.

    A file counts each time that the map names it, since what it says is then applied again.
    """

    def __init__(self, map_source: Source) -> None:
        self.map_source = map_source
        self.bytes_named = 0
        self.known: dict[
            tuple[str, str], tuple[Any, int]
        ] = {}  # Each meaning, and its file's size.

    def follow(
        self, source: Source, name: str, what: str, interpret: Callable[[Source, Fields], Meaning]
    ) -> Meaning | MazeFormatError:
        """Return what the file means that `source` names, or why it cannot be read."""
        key = os.path.realpath(source.path.parent / name) if source.path else name, what
        if key not in self.known:
            self.known[key] = self._read(source, name, what, interpret)
        elif source is self.map_source:
            self.bytes_named += self.known[key][1]
        if self.bytes_named > _MOST_BYTES:
            limit = f"the limit of {_MOST_BYTES // 10**6} MB"
            cause = "the tile sets and templates, counted each time that they are named,"
            raise self.map_source.error(f"{cause} are more than {limit}")
        meaning: Meaning | MazeFormatError = self.known[key][0]
        return meaning

    def _read(
        self, source: Source, name: str, what: str, interpret: Callable[[Source, Fields], Any]
    ) -> tuple[Any, int]:
        try:
            linked = linked_file(source, name, f"the {what}", _MOST_BYTES)
            self.bytes_named += len(linked.buffer)
            with reporting_faults(linked, what):
                # It need not be in the same spelling as its map.
                parse = from_xml if linked.text.lstrip().startswith("<") else from_json
                return interpret(linked, parse(linked)), len(linked.buffer)
        except MazeFormatError as fault:
            return fault, 0
