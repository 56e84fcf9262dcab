"""The layouts of other data sets, which a new one must not hold."""

import hashlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazewalk.kernels.bulk.datasets import hash_layouts
from mazewalk.kernels.core.prelude import ReadBytes


def layout_hashes(cells: NDArray[np.uint8]) -> NDArray[np.uint64]:
    """Hash each of a stack of layouts."""
    hashes = np.zeros(len(cells), np.ulonglong)
    if len(cells):
        hash_layouts(cells.reshape(-1).data, cells[0].size, hashes.data)
    return hashes


class Exclusion:
    """Sorted hashes of one layout or more. A collision can only keep out a layout that is new."""

    def __init__(self, hashes: Iterable[NDArray[np.uint64]]) -> None:
        # `numpy.unique` takes up to seventy times as long, and Ctrl-C would wait for it.
        every = np.concatenate(list(hashes))
        every.sort()
        self._hashes = every[np.r_[True, every[1:] != every[:-1]]]

    def __len__(self) -> int:
        return len(self._hashes)

    def has(self, hashes: NDArray[np.uint64]) -> NDArray[np.bool_]:
        nearest = self._hashes.take(np.searchsorted(self._hashes, hashes), mode="clip")
        return np.asarray(nearest == hashes)

    def has_layout(self, cells: ReadBytes) -> bool:
        return bool(self.has(layout_hashes(np.frombuffer(cells, np.uint8)[None]))[0])

    def summary(self) -> dict[str, Any]:
        """Identify the layouts for the manifest, whatever folders and formats they came from."""
        digest = hashlib.sha256(self._hashes.astype("<u8").tobytes())
        return {"layouts": len(self), "sha256": digest.hexdigest()}
