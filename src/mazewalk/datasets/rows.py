"""A stored data set's mazes one at a time, in any order, as a data loader asks for them."""

import io
import operator
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias, overload

import numpy as np

from mazewalk.datasets.arrays import ROUTE_COLUMNS, Batch
from mazewalk.datasets.manifest import Manifest
from mazewalk.datasets.reading import read_shard

Row: TypeAlias = dict[str, Any]

PADDING = -1


class Rows(Sequence[Row]):
    """The mazes of some splits, split by split. A shard stays in memory once it has been read.

    Every row has the same shapes, so that a loader can stack them: `path` is padded with -1.
    """

    def __init__(self, folder: Path, manifest: Manifest, splits: Sequence[str]) -> None:
        self._source = folder, manifest, splits
        self._shards = [
            shard for name in splits for shard in manifest.shards if shard.split == name
        ]
        self._firsts = list(accumulate((shard.mazes for shard in self._shards), initial=0))
        self._longest = manifest.spec.most_steps + 1
        self._batches: dict[int, Batch] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """A loader's worker processes read the shards for themselves."""
        return Rows, self._source

    def __len__(self) -> int:
        return self._firsts[-1]

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no maze {index} among {len(self):,}")
        place = operator.index(index) % len(self)
        number = bisect_right(self._firsts, place) - 1
        if number not in self._batches:
            folder, manifest, _ = self._source
            self._batches[number] = read_shard(folder, manifest, self._shards[number])
        return self._row(self._batches[number], place - self._firsts[number])

    def _row(self, batch: Batch, place: int) -> Row:
        row = {name: _value(batch[name], place) for name in batch if name not in ROUTE_COLUMNS}
        begin, end = batch["path_offsets"][place : place + 2].tolist()
        row["path"] = np.full((self._longest, batch["start"].shape[1]), PADDING, np.int32)
        row["path"][: end - begin] = batch["path_cells"][begin:end]
        row["steps"] = end - begin - 1
        return row

    def __repr__(self) -> str:
        return f"<Rows: {len(self)} of {', '.join(self._source[2])}>"


def without_padding(answer: Any) -> Any:
    """Cut the padding from the end of a path. Padding alone is None, the claim of no path."""
    cells = answer.tolist() if getattr(answer, "ndim", 0) == 2 else answer
    if not isinstance(cells, list | tuple):
        return answer
    end = len(cells)
    while end and _is_padding(cells[end - 1]):
        end -= 1
    return answer if end == len(cells) else cells[:end] or None


def _is_padding(cell: Any) -> bool:
    parts = cell.tolist() if getattr(cell, "ndim", 0) == 1 else cell
    return (
        isinstance(parts, list | tuple)
        and len(parts) > 1
        and all(isinstance(part, Real) and part == PADDING for part in parts)
    )


def _value(column: Any, place: int) -> Any:
    if column.ndim > 1:
        return column[place].copy()
    value = column.item(place)
    if isinstance(value, bytes):
        from PIL import Image

        return np.array(Image.open(io.BytesIO(value), formats=["PNG"]).convert("RGB"))
    # Loaders stack numbers as signed 64-bit ones, which half of all seeds overflow.
    return str(value) if column.dtype == np.uint64 else value
