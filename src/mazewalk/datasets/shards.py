"""The three kinds of shard. Equal arrays always give equal bytes."""

import base64
import json
import math
import re
import zipfile
from collections.abc import Callable
from itertools import chain
from types import ModuleType
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazewalk.datasets.arrays import (
    ROUTE_COLUMNS,
    Arrays,
    count_of,
    cut,
    offsets_of,
    routes_of,
)
from mazewalk.datasets.columns import column_types
from mazewalk.datasets.spec import DatasetSpec
from mazewalk.parallel.runner import spans
from mazewalk.support.extras import missing_extra

_ROW_GROUP_CELLS = 1 << 18
_PNG_URL = "data:image/png;base64,"


class ShardFormat(NamedTuple):
    write: Callable[[Arrays, BinaryIO], None]
    read: Callable[[DatasetSpec, BinaryIO], Arrays]


def _write_npz(arrays: Arrays, stream: BinaryIO) -> None:
    with zipfile.ZipFile(stream, "w") as archive:
        for name, column in arrays.items():
            entry = zipfile.ZipInfo(f"{name}.npy")  # Its date is fixed.
            entry.create_system = 3  # The same on Windows.
            with archive.open(entry, "w", force_zip64=True) as member:
                np.lib.format.write_array(member, column, allow_pickle=False)


def _read_npz(spec: DatasetSpec, stream: BinaryIO) -> Arrays:
    with np.load(stream, allow_pickle=False) as archive:
        return {name: archive[name] for name in column_types(spec)}


def _write_jsonl(arrays: Arrays, stream: BinaryIO) -> None:
    columns: dict[str, Any] = {}
    for name, column in arrays.items():
        if name == "path_cells":
            columns["path"] = routes_of(arrays)
        elif name != "path_offsets":
            # Many readers of JSON round numbers of over 53 bits, so seeds are text.
            columns[name] = column.astype(str) if name == "seed" else column
    for values in zip(*columns.values(), strict=True):
        record = {name: value.tolist() for name, value in zip(columns, values, strict=True)}
        stream.write(json.dumps(record, separators=(",", ":"), default=_png_url).encode())
        stream.write(b"\n")


def _png_url(png: bytes) -> str:
    """Make a data URL, with a line break, which base64 allows, between any two slashes.

    Hugging Face `datasets` tidies the URL as if it were a path, and would merge them.
    """
    return _PNG_URL + re.sub("/(?=/)", "/\n", base64.b64encode(png).decode())


def _read_jsonl(spec: DatasetSpec, stream: BinaryIO) -> Arrays:
    types = column_types(spec)
    # Numbers go straight into flat lists, as NumPy is slow to read many small nested lists.
    values: dict[str, Any] = {
        name: bytearray() if kind is np.uint8 else [] for name, (kind, _) in types.items()
    }
    values["path_offsets"].append(0)
    for record in map(json.loads, stream):
        record["seed"], record["path_cells"] = int(record["seed"]), record["path"]
        record["path_offsets"] = values["path_offsets"][-1] + len(record["path"])
        for name, (kind, shape) in types.items():
            value = record[name]
            if kind is np.bytes_:
                value = base64.b64decode(value[len(_PNG_URL) :])
            for _ in range(len(shape) - (name != "path_cells")):
                value = chain.from_iterable(value)
            values[name].extend(value if shape else [value])
    return {
        name: np.array(values[name], kind).reshape(-1, *shape)
        for name, (kind, shape) in types.items()
    }


def arrow() -> ModuleType:
    try:
        import pyarrow.parquet
    except ImportError:
        raise missing_extra("data", "Parquet") from None
    module: ModuleType = pyarrow
    return module


def _write_parquet(arrays: Arrays, stream: BinaryIO) -> None:
    """Write a few mazes at a time, since PyArrow needs many times their size to encode them."""
    size = max(1, _ROW_GROUP_CELLS // arrays["passages"][0].size)
    schema = _table(cut(arrays, 0, 1)).schema
    with arrow().parquet.ParquetWriter(stream, schema, compression="zstd") as writer:
        for span in spans(size, count_of(arrays)):
            writer.write_table(_table(cut(arrays, span.start, span.stop)))


def _table(arrays: Arrays) -> Any:
    pyarrow = arrow()
    columns = {}
    for name, column in arrays.items():
        if name == "path_cells":
            offsets = arrays["path_offsets"]
            columns["path"] = pyarrow.LargeListArray.from_arrays(offsets, _nested(column))
        elif name != "path_offsets":
            columns[name] = _nested(column)
    return pyarrow.table(columns)


def _nested(column: NDArray[Any]) -> Any:
    """Make each dimension after the first a list of fixed size."""
    pyarrow = arrow()
    if column.dtype.kind == "S":  # Pictures are stored as Hugging Face `datasets` stores them.
        parts = [pyarrow.array(column.tolist()), pyarrow.nulls(len(column), pyarrow.string())]
        return pyarrow.StructArray.from_arrays(parts, ["bytes", "path"])
    nested = pyarrow.array(column.tolist() if column.dtype.kind == "U" else column.reshape(-1))
    for length in reversed(column.shape[1:]):
        nested = pyarrow.FixedSizeListArray.from_arrays(nested, length)
    return nested


def _read_parquet(spec: DatasetSpec, stream: BinaryIO) -> Arrays:
    names = ["path", *(name for name in column_types(spec) if name not in ROUTE_COLUMNS)]
    table = arrow().parquet.ParquetFile(stream, pre_buffer=False).read(names, use_threads=False)
    paths = table["path"].combine_chunks()
    arrays = {}
    for name, (kind, shape) in column_types(spec).items():
        if name == "path_offsets":
            arrays[name] = offsets_of(paths.value_lengths().to_numpy())
            continue
        column = paths.flatten() if name == "path_cells" else table[name].combine_chunks()
        if kind is np.bytes_:
            column = column.field("bytes")
        for _ in shape:
            column = column.flatten()
        flat = column.to_numpy(zero_copy_only=False).astype(kind)
        arrays[name] = flat.reshape(len(flat) // math.prod(shape), *shape)
    return arrays


SHARD_FORMATS = {
    "npz": ShardFormat(_write_npz, _read_npz),
    "parquet": ShardFormat(_write_parquet, _read_parquet),
    "jsonl": ShardFormat(_write_jsonl, _read_jsonl),
}
