"""Columns of mazes as arrays. Each has a row a maze, except the two that hold the routes."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Arrays: TypeAlias = dict[str, NDArray[Any]]

ROUTE_COLUMNS = ("path_cells", "path_offsets")
PADDING = -1  # Each part of the cells that fill a row's `path` after its end.


class Batch(Arrays):
    """Some mazes of one split, as a dict of the arrays that an npz shard holds.

    Maze i has `passages[i]`, `start[i]`, `goal[i]`, `seed[i]` and `solvable[i]`. Its route is
    `path_cells[path_offsets[i]:path_offsets[i + 1]]`, which is empty if it has none.
    """

    def __init__(self, split: str, arrays: Mapping[str, NDArray[Any]]) -> None:
        super().__init__(arrays)
        self.split = split

    @property
    def count(self) -> int:
        """The number of mazes."""
        return count_of(self)

    def __repr__(self) -> str:
        return f"<Batch: {self.count} of {self.split}; {', '.join(self)}>"


def count_of(arrays: Arrays) -> int:
    return len(arrays["path_offsets"]) - 1


def offsets_of(lengths: Any) -> NDArray[np.int64]:
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)


def steps_of(arrays: Arrays) -> NDArray[np.int64]:
    """Return the steps of each route, or -1 where there is none."""
    return np.diff(arrays["path_offsets"]) - 1


def routes_of(arrays: Arrays) -> list[NDArray[np.int32]]:
    """Return the cells of each route."""
    cells = arrays["path_cells"]
    return [cells[begin:end] for begin, end in pairwise(arrays["path_offsets"].tolist())]


def cut(arrays: Arrays, begin: int, end: int) -> Arrays:
    """Return a view of consecutive mazes."""
    offsets = arrays["path_offsets"][begin : end + 1]
    part = {name: column[begin:end] for name, column in arrays.items()}
    part["path_cells"] = arrays["path_cells"][offsets[0] : offsets[-1]]
    part["path_offsets"] = offsets - offsets[0]
    return part


def take(arrays: Arrays, places: NDArray[np.intp]) -> Arrays:
    """Return the mazes at some places, which are in rising order."""
    if len(places) == count_of(arrays):
        return arrays
    lengths = np.diff(arrays["path_offsets"])
    chosen = np.zeros(len(lengths), bool)
    chosen[places] = True
    part = {name: column[places] for name, column in arrays.items() if name not in ROUTE_COLUMNS}
    cells = arrays["path_cells"]
    # As one block of bytes, a cell is picked out several times faster than as a row of numbers.
    blocks = cells.reshape(-1).view(f"V{cells.shape[1] * cells.itemsize}")
    part["path_cells"] = (
        blocks[np.repeat(chosen, lengths)].view(np.int32).reshape(-1, cells.shape[1])
    )
    part["path_offsets"] = offsets_of(lengths[places])
    return part


def join(parts: Sequence[Arrays]) -> Arrays:
    """Return the mazes of all parts, in new arrays."""
    joined = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    lengths = [np.diff(part["path_offsets"]) for part in parts]
    joined["path_offsets"] = offsets_of(np.concatenate(lengths))
    return joined
