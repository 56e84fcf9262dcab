"""Shards as NumPy archives, which are not compressed."""

import math
import sys
import zipfile
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from mazewalk.datasets.arrays import Arrays
from mazewalk.datasets.shards.expected import Expected


def write(arrays: Arrays, stream: BinaryIO) -> None:
    with zipfile.ZipFile(stream, "w") as archive:
        for name, column in arrays.items():
            entry = zipfile.ZipInfo(f"{name}.npy")  # Its date is fixed.
            entry.create_system = 3  # The same on Windows.
            with archive.open(entry, "w", force_zip64=True) as member:
                np.lib.format.write_array(member, column, allow_pickle=False)


def read(expected: Expected, stream: BinaryIO) -> Arrays:
    with zipfile.ZipFile(stream) as archive:
        return {name: _column(expected, archive, name) for name in expected.types}


def _column(expected: Expected, archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    """Check the header first, since `numpy.load` allocates whatever that declares."""
    if f"{name}.npy" not in archive.namelist():
        raise KeyError(name)
    entry = archive.getinfo(f"{name}.npy")
    # zipfile unpacks the other methods with no limit on the size.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{name} is compressed in a way that NumPy does not use")
    with archive.open(entry) as member:
        if np.lib.format.read_magic(member) != (1, 0):
            raise ValueError(f"{name} is no plain array")
        shape, _, dtype = np.lib.format.read_array_header_1_0(member)
        expected.check_column(name, dtype, shape)
        expected.reserve(dtype.itemsize * math.prod(shape))
        member.seek(0)
        column = np.lib.format.read_array(member, allow_pickle=False)
    column = np.ascontiguousarray(column, dtype.newbyteorder("="))
    if dtype.kind == "U" and column.view(np.uint32).max() > sys.maxunicode:
        raise ValueError(f"{name} is not text")
    return column
