"""Shards as Parquet, with a row for each maze. They need PyArrow."""

import math
from collections import defaultdict
from types import ModuleType
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from mazewalk.datasets.arrays import Arrays, count_of, cut
from mazewalk.datasets.shards.expected import Expected
from mazewalk.datasets.shards.pages import column_chunks, declared_size
from mazewalk.support.blocks import spans
from mazewalk.support.extras import missing_extra

_ROW_GROUP_CELLS = 1 << 18


def arrow() -> ModuleType:
    try:
        import pyarrow.parquet
    except ImportError:
        raise missing_extra("data", "Parquet") from None
    module: ModuleType = pyarrow
    return module


def write(arrays: Arrays, stream: BinaryIO) -> None:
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


def read(expected: Expected, stream: BinaryIO) -> Arrays:
    types = {name: column for name, column in expected.types.items() if name != "path_offsets"}
    fields = {name: _field_of(name, kind) for name, (kind, _) in types.items()}
    strings = [fields[name] for name, (kind, _) in types.items() if kind in (np.str_, np.bytes_)]
    # A file may store one long string for many rows. Read as a dictionary, it is not repeated.
    file = arrow().parquet.ParquetFile(stream, pre_buffer=False, read_dictionary=strings)
    leaves = (f"{file.schema.column(place).path}." for place in range(len(file.schema)))
    columns = list(zip(leaves, column_chunks(stream), strict=True))
    for name, field in fields.items():
        chunks = [chunks for leaf, chunks in columns if leaf.startswith(f"{field}.")]
        if len(chunks) != 1:
            raise ValueError(f"expected one column {field}, found {len(chunks)}")
        _check_declared(expected, file, name, *declared_size(stream, chunks[0]))
    parts: dict[str, list[Any]] = defaultdict(list)
    for group in range(file.num_row_groups):
        table = file.read_row_group(group, list(fields.values()), use_threads=False)
        for name, field in fields.items():
            column = table[field.removesuffix(".bytes")].combine_chunks()
            if name == "path_cells":
                parts["path_offsets"].append(_whole(column).value_lengths().to_numpy())
                column = column.flatten()
            parts[name] += _values(column, *types[name])
    return expected.joined(parts)


def _field_of(name: str, kind: type) -> str:
    return "path" if name == "path_cells" else f"{name}.bytes" if kind is np.bytes_ else name


def _check_declared(expected: Expected, file: Any, name: str, values: int, size: int) -> None:
    """Compare a column's type and size with what is expected, before any of it is unpacked."""
    kind, shape = expected.types[name]
    dtype, found = np.dtype(kind), []
    if dtype.kind not in "US":
        nested = file.schema_arrow.field(_field_of(name, kind)).type
        nested = nested.value_type if name == "path_cells" else nested
        while arrow().types.is_fixed_size_list(nested):
            found.append(nested.list_size)
            nested = nested.value_type
        dtype = np.dtype(nested.to_pandas_dtype())
    expected.check_column(name, dtype, (file.metadata.num_rows, *found))
    rows = expected.most_route_cells if name == "path_cells" else expected.count
    if values > rows * math.prod(shape):
        raise ValueError(f"{name} has {values:,} values, too many for {expected.count:,} mazes")
    expected.reserve(max(values * dtype.itemsize, size))


def _values(column: Any, kind: type, shape: tuple[int, ...]) -> list[Any]:
    """Return a row group's strings, or its numbers as one flat array."""
    if kind is np.bytes_:
        column = _whole(column).field("bytes")
    if kind in (np.str_, np.bytes_):
        words = _whole(column).dictionary.to_pylist()
        return [words[number] for number in column.indices.to_pylist()]
    for _ in shape:
        column = _whole(column).flatten()
    return [_whole(column).to_numpy(zero_copy_only=False)]


def _whole(column: Any) -> Any:
    if column.null_count:
        raise ValueError("some values are null")
    return column
