"""A stored data set's mazes one at a time, in any order, as a data loader asks for them."""

import operator
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, TypeAlias, overload

import numpy as np

from mazewalk.datasets.arrays import PADDING, ROUTE_COLUMNS, Batch
from mazewalk.datasets.manifest import Manifest
from mazewalk.datasets.pictures import pixels_of
from mazewalk.datasets.reading import read_shard
from mazewalk.support.errors import MazeError, MazeFormatError

Row: TypeAlias = dict[str, Any]


class Rows(Sequence[Row]):
    """The mazes of some splits, split by split. A shard stays in memory once it has been read.

    Every row has the same shapes, so that a loader can stack them: `path` is padded with -1.
    """

    def __init__(self, folder: Path, manifest: Manifest, splits: Sequence[str]) -> None:
        self._source = folder, manifest, splits
        order = {name: place for place, name in enumerate(splits)}
        shards = (shard for shard in manifest.shards if shard.split in order)
        self._shards = sorted(shards, key=lambda shard: order[shard.split])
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
        folder, manifest, _ = self._source
        shard = self._shards[number]
        if number not in self._batches:
            self._batches[number] = read_shard(folder, manifest, shard)
        try:
            return self._row(self._batches[number], place - self._firsts[number])
        except MazeError as error:
            raise MazeFormatError(f"{folder / shard.file}: {error}") from None

    def _row(self, batch: Batch, place: int) -> Row:
        row = {name: _value(batch[name], place) for name in batch if name not in ROUTE_COLUMNS}
        begin, end = batch["path_offsets"][place : place + 2].tolist()
        row["path"] = np.full((self._longest, batch["start"].shape[1]), PADDING, np.int32)
        row["path"][: end - begin] = batch["path_cells"][begin:end]
        row["steps"] = end - begin - 1
        return row

    def __repr__(self) -> str:
        return f"<Rows: {len(self)} of {', '.join(self._source[2])}>"


def _value(column: Any, place: int) -> Any:
    if column.ndim > 1:
        return column[place].copy()
    value = column.item(place)
    if isinstance(value, bytes):
        return pixels_of(value)
    # Loaders stack numbers as signed 64-bit ones, which half of all seeds overflow.
    return str(value) if column.dtype == np.uint64 else value
