"""Writing a data set to a folder, so that a run that is stopped at any moment can go on.

Every file appears whole or not at all, and the manifest lists a round's shards once they exist.
"""

import json
import re
import time
from concurrent.futures import Executor
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from mazewalk.datasets.arrays import Batch
from mazewalk.datasets.candidates import layout_hashes
from mazewalk.datasets.columns import cell_bytes
from mazewalk.datasets.manifest import NAME, Manifest, Shard
from mazewalk.datasets.reading import checksum, read_shard
from mazewalk.datasets.selection import RanOutError, Selector, make_rounds
from mazewalk.datasets.shards import SHARD_FORMATS, arrow
from mazewalk.datasets.splits import rounds
from mazewalk.parallel.progress import progress_bar
from mazewalk.support.errors import MazeError
from mazewalk.support.files import replacing

_TEMPORARY = re.compile(rf"\.({NAME}|[\w-]+-\d{{5,}}\.\w+)\.[0-9a-f]{{8}}\.tmp")
# The manifest grows with every round, so it is rewritten only as often as this allows.
_SHARE_OF_TIME_ON_MANIFEST = 0.05


def write_dataset(
    folder: Path, manifest: Manifest, workers: int | None, executor: Executor | None
) -> None:
    """Fill in the shards that the folder lacks, and list all of them in `manifest`."""
    if manifest.shard_format == "parquet":
        arrow()
    is_new = not folder.exists()
    earlier = _claim(folder, manifest)
    selector = Selector(manifest.plan)
    done = _keep_intact_rounds(folder, manifest, earlier, selector)
    if manifest.complete:
        return
    manifest.write(folder)
    try:
        _write_rounds(folder, manifest, selector, done, workers, executor)
    except RanOutError as error:
        if manifest.shards:
            raise MazeError(f"{error} ({folder} holds the unfinished data set)") from None
        # This data set can never be finished, and its manifest would block the next attempt.
        (folder / NAME).unlink()
        if is_new:
            folder.rmdir()
        raise


def _claim(folder: Path, manifest: Manifest) -> list[Shard]:
    """Return the shards of an earlier run of the same data set; refuse any other content."""
    if folder.exists() and not folder.is_dir():
        raise MazeError(f"{folder} is a file; a data set needs a folder")
    folder.mkdir(parents=True, exist_ok=True)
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
    for name in old:
        # As text, since the order of the splits matters.
        was, now = json.dumps(old[name]), json.dumps(new.get(name))
        if was != now and name == "options":
            return _difference(old[name], new[name])
        if was != now:
            return "another mask" if name == "mask" else f"{name} {was}, not {now}"
    return ""


def _keep_intact_rounds(
    folder: Path, manifest: Manifest, earlier: list[Shard], selector: Selector
) -> int:
    """Take over the rounds before the first missing or damaged shard, and return their number."""
    listed = iter(earlier)
    done = 0
    for files in manifest.planned_files():
        shards = list(islice(listed, len(files)))
        if len(shards) < len(files) or not all(_is_intact(folder, shard) for shard in shards):
            break
        manifest.shards += shards
        done += 1
    if manifest.shards and not manifest.complete:
        selector.resume(manifest.stored, manifest.shards[-1].candidates)
        for shard in manifest.shards if manifest.plan.distinct else []:
            batch = read_shard(folder, manifest, shard)
            selector.remember(layout_hashes(cell_bytes(manifest.plan, batch)))
    return done


def _is_intact(folder: Path, shard: Shard) -> bool:
    try:
        with (folder / shard.file).open("rb") as stream:
            return checksum(stream) == shard.sha256
    except FileNotFoundError:
        return False


def _write_rounds(
    folder: Path,
    manifest: Manifest,
    selector: Selector,
    done: int,
    workers: int | None,
    executor: Executor | None,
) -> None:
    plan = manifest.plan
    missing = islice(rounds(plan.splits, manifest.shard_size), done, None)
    planned = islice(manifest.planned_files(), done, None)
    due = 0.0
    with (
        progress_bar(plan.count, "mazes", done=selector.found) as advance,
        closing(make_rounds(selector, missing, workers, executor, advance)) as made,
    ):
        for files, (batches, candidates) in zip(planned, made, strict=True):
            for (file, split, count), batch in zip(files, batches, strict=True):
                digest = _write_shard(folder / file, manifest.shard_format, batch)
                manifest.shards.append(Shard(file, split, count, candidates, digest))
            if (began := time.monotonic()) >= due:
                manifest.write(folder)
                due = began + (time.monotonic() - began) / _SHARE_OF_TIME_ON_MANIFEST
    manifest.write(folder)


def _write_shard(path: Path, shard_format: str, batch: Batch) -> str:
    with replacing(path) as stream:
        SHARD_FORMATS[shard_format].write(batch, stream)
    with path.open("rb") as stream:
        return checksum(stream)
