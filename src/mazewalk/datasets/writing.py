"""Writing a data set to a folder, so that a run that is stopped at any moment can go on.

Every file appears whole or not at all, and the manifest lists a round's shards once they exist.
"""

import json
import os
import re
import time
from collections.abc import Callable, Generator
from concurrent.futures import Executor
from contextlib import closing, nullcontext, suppress
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from mazewalk.datasets.arrays import Batch
from mazewalk.datasets.card import CARD, add_card
from mazewalk.datasets.exclusion import Exclusion, layout_hashes
from mazewalk.datasets.locking import locked
from mazewalk.datasets.manifest import NAME, Manifest, Shard
from mazewalk.datasets.mazes import cell_bytes
from mazewalk.datasets.reading import opened_shard, read_shard
from mazewalk.datasets.selection import RanOutError, RoundOfBatches, Selector, make_rounds
from mazewalk.datasets.shards.parquet import arrow
from mazewalk.datasets.shards.table import SHARD_FORMATS
from mazewalk.datasets.splits import rounds
from mazewalk.parallel.progress import progress_bar
from mazewalk.support.errors import MazeError
from mazewalk.support.files import replacing

_TEMPORARY = re.compile(rf"\.({NAME}|{CARD}|[\w-]+-\d{{5,}}\.\w+)\.[0-9a-f]{{8}}\.tmp")
# The manifest grows with every round, so it is rewritten only as often as this allows.
_SHARE_OF_TIME_ON_MANIFEST = 0.05
_LONG_OPTIONS = {
    "mask": "another mask",
    "reveal": "another picture",
    "excluded": "other exclusions",
}


Advance: TypeAlias = Callable[[int], object]
# Given a folder, its manifest and the number of rounds in it, this yields the remaining rounds.
Supply: TypeAlias = Callable[[Path, Manifest, int, Advance], Generator[RoundOfBatches, None, None]]


def write_dataset(folder: Path, manifest: Manifest, supply: Supply) -> None:
    """Fill in the shards that the folder lacks, and list all of them in `manifest`."""
    if manifest.shard_format == "parquet":
        arrow()
    if folder.exists() and not folder.is_dir():
        raise MazeError(f"{folder} is a file; a data set needs a folder")
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    writable = os.access(folder, os.W_OK)  # A finished data set may have been made read-only.
    try:
        with locked(folder) if writable else nullcontext():
            done = _keep_intact_rounds(folder, manifest, _earlier_shards(folder, manifest))
            if not manifest.complete:
                _write_rounds(folder, manifest, done, supply)
            if writable:
                add_card(folder, manifest)
    except RanOutError:
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        raise


def generated(
    exclusion: Exclusion | None, workers: int | None, executor: Executor | None
) -> Supply:
    """Make the mazes, going on from the last candidate that the folder's shards used."""

    def supply(
        folder: Path, manifest: Manifest, done: int, advance: Advance
    ) -> Generator[RoundOfBatches, None, None]:
        spec = manifest.spec
        selector = Selector(spec, exclusion)
        if manifest.shards:
            selector.resume(manifest.stored, manifest.shards[-1].candidates)
        for shard in manifest.shards if spec.distinct else []:
            selector.remember(layout_hashes(cell_bytes(spec, read_shard(folder, manifest, shard))))
        missing = islice(rounds(spec.splits, manifest.shard_size), done, None)
        return make_rounds(selector, missing, spec.splits, workers, executor, advance)

    return supply


def copied(source: Path, original: Manifest) -> Supply:
    """Read the mazes from a finished copy of the data set."""

    def supply(
        folder: Path, manifest: Manifest, done: int, advance: Advance
    ) -> Generator[RoundOfBatches, None, None]:
        remaining = iter(original.shards[len(manifest.shards) :])
        for files in islice(original.planned_files(), done, None):
            shards = list(islice(remaining, len(files)))
            batches = [read_shard(source, original, shard) for shard in shards]
            advance(sum(shard.mazes for shard in shards))
            yield RoundOfBatches(batches, shards[-1].candidates)

    return supply


def _earlier_shards(folder: Path, manifest: Manifest) -> list[Shard]:
    """Return the shards of an earlier run of the same data set; refuse any other content."""
    shards = []
    if (folder / NAME).exists():
        earlier = Manifest.read(folder)
        if difference := _difference(earlier.settings(), manifest.settings()):
            advice = "choose another folder, or remove this one"
            raise MazeError(f"{folder} was made with other options ({difference}); {advice}")
        shards = earlier.shards
    elif any(not path.name.startswith(".") for path in folder.iterdir()):
        raise MazeError(f"{folder} is not empty and holds no data set; choose another folder")
    for path in folder.iterdir():
        if _TEMPORARY.fullmatch(path.name):
            path.unlink()
    return shards


def _difference(old: dict[str, Any], new: dict[str, Any]) -> str:
    for name in old | new:
        # As text, since the order of the splits matters.
        was, now = json.dumps(old.get(name)), json.dumps(new.get(name))
        if was != now and name == "options":
            return _difference(old[name], new[name])
        if was != now:
            return _LONG_OPTIONS.get(name, f"{name} {was}, not {now}")
    return ""


def _keep_intact_rounds(folder: Path, manifest: Manifest, earlier: list[Shard]) -> int:
    """Take over the rounds before the first missing or damaged shard, and return their number."""
    listed = iter(earlier)
    done = 0
    for files in manifest.planned_files():
        shards = list(islice(listed, len(files)))
        if len(shards) < len(files) or not all(_is_intact(folder, shard) for shard in shards):
            break
        manifest.shards += shards
        done += 1
    return done


def _is_intact(folder: Path, shard: Shard) -> bool:
    try:
        with opened_shard(folder / shard.file) as (_, checksum):
            return checksum == shard.sha256
    except FileNotFoundError:
        return False


def _write_rounds(folder: Path, manifest: Manifest, done: int, supply: Supply) -> None:
    planned = islice(manifest.planned_files(), done, None)
    due = 0.0
    manifest.write(folder)
    try:
        with (
            progress_bar(manifest.spec.count, "mazes", done=manifest.stored) as advance,
            closing(supply(folder, manifest, done, advance)) as made,
        ):
            for files, (batches, candidates) in zip(planned, made, strict=True):
                for (file, split, count), batch in zip(files, batches, strict=True):
                    digest = _write_shard(folder / file, manifest.shard_format, batch)
                    manifest.shards.append(Shard(file, split, count, candidates, digest))
                if (began := time.monotonic()) >= due:
                    manifest.write(folder)
                    due = began + (time.monotonic() - began) / _SHARE_OF_TIME_ON_MANIFEST
    except RanOutError as error:
        if manifest.shards:
            raise MazeError(f"{error} ({folder} holds the unfinished data set)") from None
        # This data set can never be finished, and its manifest would block the next attempt.
        (folder / NAME).unlink()
        raise
    manifest.write(folder)


def _write_shard(path: Path, shard_format: str, batch: Batch) -> str:
    with replacing(path) as stream:
        SHARD_FORMATS[shard_format].write(batch, stream)
    with opened_shard(path) as (_, checksum):
        return checksum
