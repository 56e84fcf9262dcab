"""Reading shards back, checked against the manifest."""

import hashlib
import zipfile
from pathlib import Path
from typing import BinaryIO

import numpy as np

from mazewalk.datasets.arrays import Arrays, Batch
from mazewalk.datasets.columns import column_types
from mazewalk.datasets.manifest import NAME, Manifest, Shard
from mazewalk.datasets.shards import SHARD_FORMATS
from mazewalk.datasets.spec import DatasetSpec
from mazewalk.support.errors import MazeError, MazeFormatError


def checksum(stream: BinaryIO) -> str:
    digest = hashlib.sha256()
    while block := stream.read(1 << 20):
        digest.update(block)
    return digest.hexdigest()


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
    with path.open("rb") as stream:
        if checksum(stream) != shard.sha256:
            advice = "run the data set's command again to repair it"
            raise MazeFormatError(f"{path}: damaged, for its checksum differs; {advice}")
        stream.seek(0)
        try:
            arrays = SHARD_FORMATS[manifest.shard_format].read(manifest.spec, stream)
            _check_arrays(manifest.spec, arrays, shard.mazes)
        except MazeError:
            raise
        except (ValueError, KeyError, TypeError, OverflowError, zipfile.BadZipFile) as error:
            raise MazeFormatError(f"{path}: not a shard of this data set ({error})") from None
    return Batch(shard.split, arrays)


def _check_arrays(spec: DatasetSpec, arrays: Arrays, count: int) -> None:
    """Check shapes and routes: kernels trust them, and an edited shard can have a new checksum."""
    cells, offsets = arrays["path_cells"], arrays["path_offsets"]
    lengths = {"path_cells": len(cells), "path_offsets": count + 1}
    for name, (kind, shape) in column_types(spec).items():
        expected = lengths.get(name, count), *shape
        if arrays[name].shape != expected or not np.issubdtype(arrays[name].dtype, kind):
            raise ValueError(f"{name} should be {np.dtype(kind).name} of shape {expected}")
    if offsets[0] != 0 or offsets[-1] != len(cells) or (np.diff(offsets) < 0).any():
        raise ValueError("path_offsets do not fit path_cells")
    parts = zip(cells.T, spec.recipe.grid.dimensions, strict=True)
    if len(cells) and (cells.min() < 0 or any(part.max() >= length for part, length in parts)):
        raise ValueError("a route leaves the grid")
