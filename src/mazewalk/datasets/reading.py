"""Reading shards back, checked against the manifest."""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from mazewalk.datasets.arrays import Batch
from mazewalk.datasets.manifest import NAME, Manifest, Shard
from mazewalk.datasets.shards.expected import Expected
from mazewalk.datasets.shards.table import SHARD_FORMATS
from mazewalk.support.errors import MazeError, MazeFormatError
from mazewalk.support.regular_files import regular_file


@contextmanager
def opened_shard(path: Path) -> Iterator[tuple[BinaryIO, str]]:
    """Give the file, at its end, and its checksum."""
    with regular_file(path, sys.maxsize, "a shard").open("rb") as stream:
        yield stream, hashlib.file_digest(stream, "sha256").hexdigest()


def finished_manifest(folder: Path) -> Manifest:
    if folder.is_file():
        raise MazeFormatError(f"{folder} is a file; expected the folder that holds {NAME}")
    if folder.is_dir() and not (folder / NAME).exists():
        raise MazeFormatError(f"{folder}: no data set, for it has no {NAME}")
    manifest = Manifest.read(folder)
    if not manifest.complete:
        progress = f"{manifest.stored:,} of {manifest.spec.count:,} mazes"
        raise MazeFormatError(f"{folder}: unfinished, with {progress}; run its command again")
    return manifest


def read_shard(folder: Path, manifest: Manifest, shard: Shard) -> Batch:
    path = folder / shard.file
    with opened_shard(path) as (stream, checksum):
        if checksum != shard.sha256:
            advice = "run the data set's command again to repair it"
            raise MazeFormatError(f"{path}: damaged, for its checksum differs; {advice}")
        expected = Expected(manifest.spec, shard.mazes, stream.tell(), manifest.version)
        stream.seek(0)
        try:
            arrays = SHARD_FORMATS[manifest.shard_format].read(expected, stream)
            expected.check_values(arrays)
        except (MazeError, MemoryError):
            raise
        except Exception as error:  # zipfile, NumPy and PyArrow have many kinds for a bad file.
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise MazeFormatError(f"{path}: not a shard of this data set ({cause})") from None
    return Batch(shard.split, arrays)
