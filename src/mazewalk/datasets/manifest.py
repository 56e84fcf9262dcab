"""`manifest.json`: what a folder holds, and how it was made.

It names no time, machine or release, so that equal data sets have equal manifests.
"""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from mazewalk.datasets.shards.table import SHARD_FORMATS
from mazewalk.datasets.spec import DatasetSpec
from mazewalk.datasets.splits import rounds
from mazewalk.support.checks import choose, shown, whole_number
from mazewalk.support.errors import MazeFormatError
from mazewalk.support.files import write_file
from mazewalk.support.regular_files import regular_file

NAME = "manifest.json"
FORMAT = "mazewalk-dataset"
VERSIONS = (1, 2)
MAX_BYTES = 500_000_000  # The mask of the largest maze fits.
_MOST_CANDIDATES = 2**62  # Kernels number them in 64 bits.
# A data set that needs only these is written as version 1, which every release can read.
_OPTIONS_OF_VERSION_1 = {
    *("size", "algorithm", "p", "newest", "room", "shape", "wrap", "mask", "braid", "endpoints"),
    *("start", "goals", "min_steps", "max_steps", "unsolvable", "distinct", "columns"),
}
_COLUMNS_OF_VERSION_1 = {"tiles", "route_mask", "route_tiles", "text", "moves"}
_SHAPES_OF_VERSION_1 = {"square", "hex", "triangle", "polar"}
_ALGORITHMS_OF_VERSION_1 = {
    *("backtracker", "kruskal", "prim", "wilson", "aldous-broder", "hunt-and-kill", "growing-tree"),
    *("eller", "sidewinder", "binary-tree", "division", "directed", "bond", "site", "tiles-a"),
    *("tiles-b", "cave", "dungeon"),
}


class Shard(NamedTuple):
    """`candidates` is how many had been tried by the end of the shard's round."""

    file: str
    split: str
    mazes: int
    candidates: int
    sha256: str


@dataclass
class Manifest:
    spec: DatasetSpec
    shard_format: str
    shard_size: int
    shards: list[Shard] = field(default_factory=list)

    @property
    def stored(self) -> int:
        return sum(shard.mazes for shard in self.shards)

    @property
    def complete(self) -> bool:
        return self.stored == self.spec.count

    @property
    def version(self) -> int:
        options = self.spec.options()
        old = (
            options.keys() <= _OPTIONS_OF_VERSION_1
            and set(options["columns"]) <= _COLUMNS_OF_VERSION_1
            and options["shape"] in _SHAPES_OF_VERSION_1
            and options["algorithm"] in _ALGORITHMS_OF_VERSION_1
        )
        return 1 if old else 2

    def planned_files(self) -> Iterator[list[tuple[str, str, int]]]:
        """Yield, for each round, the name, split and number of mazes of each of its shards."""
        numbers: Counter[str] = Counter()
        for spans in rounds(self.spec.splits, self.shard_size):
            yield [
                (f"{split}-{numbers[split]:05}.{self.shard_format}", split, len(span))
                for split, span in spans.items()
            ]
            numbers.update(spans.keys())

    def settings(self) -> dict[str, Any]:
        """Return all that two runs must share to give the same files."""
        return {
            "seed": self.spec.seed,
            "count": self.spec.count,
            "splits": dict(self.spec.splits),
            "options": self.spec.options(),
            "shard_format": self.shard_format,
            "shard_size": self.shard_size,
        }

    def write(self, folder: Path) -> None:
        head = {"format": FORMAT, "version": self.version, "complete": self.complete}
        head |= self.settings()
        lines = [f"  {json.dumps(name)}: {json.dumps(value)}," for name, value in head.items()]
        shards = ",\n".join(f"    {json.dumps(_shard_fields(shard))}" for shard in self.shards)
        text = "\n".join(["{", *lines, '  "shards": [', shards, "  ]", "}", ""])
        write_file(folder / NAME, text.encode())

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        path = regular_file(folder / NAME, MAX_BYTES, "a manifest")
        try:
            fields = json.loads(path.read_bytes())
        except (ValueError, RecursionError) as error:
            raise MazeFormatError(f"{path}: not JSON ({error})") from None
        if not isinstance(fields, dict) or fields.get("format") != FORMAT:
            raise MazeFormatError(f"{path}: not the manifest of a mazewalk data set")
        if fields.get("version") not in VERSIONS:
            known = f"this mazewalk reads versions up to {VERSIONS[-1]}"
            raise MazeFormatError(f"{path}: it has version {shown(fields.get('version'))}; {known}")
        try:
            return cls._of_fields(fields)
        except KeyError as error:
            raise MazeFormatError(f"{path}: the field {error} is missing") from None
        except (TypeError, ValueError) as error:
            raise MazeFormatError(f"{path}: {error}") from None

    @classmethod
    def _of_fields(cls, fields: dict[str, Any]) -> "Manifest":
        manifest = cls(
            DatasetSpec.of_options(
                fields["options"], fields["count"], fields["seed"], fields["splits"]
            ),
            choose(fields["shard_format"], SHARD_FORMATS, "shard format"),
            whole_number(fields["shard_size"], "shard_size", least=1),
        )
        written = {"splits": fields["splits"], **fields["options"]}
        _check_as_written(written, {"splits": manifest.spec.splits, **manifest.spec.options()})
        if fields["version"] != manifest.version:
            fitting = f"its options are those of version {manifest.version}"
            raise ValueError(f"it has version {fields['version']}, but {fitting}")
        planned = chain.from_iterable(manifest.planned_files())
        for entry in fields["shards"]:
            listed = next(planned, None)
            if not listed or listed != (entry["file"], entry["split"], entry["count"]):
                raise ValueError(f"the entry for {entry['file']!r} does not fit the other fields")
            candidates = whole_number(entry["candidates"], "candidates", least=1)
            if candidates > _MOST_CANDIDATES:
                raise ValueError(f"candidates must be at most {_MOST_CANDIDATES:,}")
            manifest.shards.append(Shard(*listed, candidates, entry["sha256"]))
        return manifest


def _check_as_written(written: dict[str, Any], understood: dict[str, Any]) -> None:
    """Refuse a value that `dataset` would have filled in or converted, such as "no" for true."""
    for name in understood | written:
        if written[name] != understood.get(name):
            raise ValueError(f"{name} cannot be {shown(written[name])}")


def _shard_fields(shard: Shard) -> dict[str, Any]:
    return dict(zip(("file", "split", "count", "candidates", "sha256"), shard, strict=True))


def seed_in(folder: Path) -> int | None:
    """Return the seed of the data set in a folder, if it holds one."""
    return Manifest.read(folder).spec.seed if (folder / NAME).is_file() else None
