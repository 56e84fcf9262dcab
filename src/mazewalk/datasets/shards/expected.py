"""What a shard must hold. A checksum proves little, as an edited shard can have a new one."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mazewalk.datasets.arrays import Arrays, offsets_of
from mazewalk.datasets.columns import column_types
from mazewalk.datasets.spec import DatasetSpec

# A shard may unpack to this many bytes, or to this many times the size of its file if that is more.
MAX_UNPACKED = 1_000_000_000
MAX_RATIO = 500
# Release 1.0 had no such limit, so its shards also get room for all that their mazes can need.
_MOST_BYTES_A_CELL = 200


class Expected:
    """The columns of a shard of `count` mazes, whose file has `file_size` bytes."""

    def __init__(self, spec: DatasetSpec, count: int, file_size: int, version: int) -> None:
        self.types = column_types(spec)
        self.count = count
        self.most_route_cells = count * (spec.most_steps + 1)
        self._dimensions = spec.recipe.grid.dimensions
        self._room = max(MAX_UNPACKED, MAX_RATIO * file_size)
        if version == 1:
            self._room += _MOST_BYTES_A_CELL * count * spec.recipe.grid.count

    def reserve(self, size: int) -> None:
        """Count bytes against the limit, before they are allocated."""
        self._room -= size
        if self._room < 0:
            limit = f"{MAX_UNPACKED // 10**9} GB, and {MAX_RATIO} times its size"
            raise ValueError(f"it unpacks to more than the limit of {limit}")

    def check_column(self, name: str, dtype: np.dtype[Any], shape: tuple[int, ...]) -> None:
        kind, row_shape = self.types[name]
        rows = self.count + (name == "path_offsets")
        if name == "path_cells" and shape:
            rows = min(shape[0], self.most_route_cells)
        if shape != (rows, *row_shape) or not np.issubdtype(dtype, kind):
            raise ValueError(f"{name} should be {np.dtype(kind).name} of shape {rows, *row_shape}")

    def joined(self, parts: Mapping[str, list[Any]]) -> Arrays:
        """Make arrays of each column's strings or flat arrays. Offsets come as routes' lengths."""
        arrays = {}
        for name, (kind, row_shape) in self.types.items():
            if kind in (np.str_, np.bytes_):
                # NumPy pads every string to the length of the longest.
                longest = max(map(len, parts[name]), default=0)
                self.reserve(len(parts[name]) * np.dtype((kind, longest)).itemsize)
                column = np.array(parts[name], kind)
            else:
                column = np.concatenate([np.zeros(0, kind), *parts[name]]).reshape(-1, *row_shape)
            arrays[name] = offsets_of(column) if name == "path_offsets" else column
            self.check_column(name, arrays[name].dtype, arrays[name].shape)
        return arrays

    def check_values(self, arrays: Arrays) -> None:
        """Check what kernels and rows rely on. Each layout is checked when it becomes a maze."""
        cells, offsets = arrays["path_cells"], arrays["path_offsets"]
        lengths = np.diff(offsets)
        if offsets[0] != 0 or offsets[-1] != len(cells) or (offsets[1:] < offsets[:-1]).any():
            raise ValueError("path_offsets do not fit path_cells")
        if lengths.max() > self.most_route_cells // self.count:
            raise ValueError("a route is longer than any in this data set can be")
        parts = zip(cells.T, self._dimensions, strict=True)
        if len(cells) and (cells.min() < 0 or any(part.max() >= size for part, size in parts)):
            raise ValueError("a route leaves the grid")
        solved = lengths > 0
        if (arrays["solvable"] != solved).any():
            raise ValueError("solvable does not fit the routes")
        for end, places in ("start", offsets[:-1]), ("goal", offsets[1:] - 1):
            if (cells[places[solved]] != arrays[end][solved]).any():
                raise ValueError(f"a route does not touch its maze's {end}")
