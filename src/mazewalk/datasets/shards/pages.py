"""How much each column of a Parquet file unpacks to, found without unpacking it.

A page of a few bytes can declare billions of values. PyArrow does not show the pages' headers, and
asking it for a damaged footer's totals aborts the process. So this reads both, in Thrift's compact
protocol. The numbers of the fields are those of `parquet.thrift`.
"""

import os
from typing import Any, BinaryIO

_ROW_GROUPS, _COLUMNS, _METADATA = 4, 1, 3
_CHUNK_SIZE, _FIRST_DATA_PAGE, _DICTIONARY_PAGE = 7, 9, 11
_UNPACKED_SIZE, _PACKED_SIZE, _VALUES = 2, 3, 1
_DATA_HEADERS, _DICTIONARY_HEADER = (5, 8), 7
_TRUE, _FALSE, _BYTE, _I16, _I32, _I64, _BINARY, _LIST, _STRUCT = 1, 2, 3, 4, 5, 6, 8, 9, 12
_BYTES_A_DICTIONARY_ENTRY = 16


def column_chunks(stream: BinaryIO) -> list[tuple[Any, ...]]:
    """Return, for each column of the file's schema, the metadata of its part of each row group."""
    stream.seek(-8, os.SEEK_END)  # The file ends with the footer's length, and "PAR1".
    stream.seek(-8 - int.from_bytes(stream.read(4), "little"), os.SEEK_END)
    groups = _struct(stream)[_ROW_GROUPS]
    chunks = ([chunk[_METADATA] for chunk in group[_COLUMNS]] for group in groups)
    return list(zip(*chunks, strict=True))


def declared_size(stream: BinaryIO, chunks: tuple[Any, ...]) -> tuple[int, int]:
    """Return the number of values in one column, and the bytes of its pages once unpacked."""
    values = size = 0
    for chunk in chunks:
        first = min(chunk[_FIRST_DATA_PAGE], chunk.get(_DICTIONARY_PAGE) or chunk[_FIRST_DATA_PAGE])
        stream.seek(first)
        while stream.tell() < first + chunk[_CHUNK_SIZE]:
            page = _struct(stream)
            values += sum(abs(page[kind][_VALUES]) for kind in _DATA_HEADERS if kind in page)
            entries = page.get(_DICTIONARY_HEADER, {}).get(_VALUES, 0)
            size += abs(page[_UNPACKED_SIZE]) + abs(entries) * _BYTES_A_DICTIONARY_ENTRY
            stream.seek(abs(page[_PACKED_SIZE]), os.SEEK_CUR)
    return values, size


def _struct(stream: BinaryIO) -> dict[int, Any]:
    """Each field begins with a byte: the step from the last field's number, and its type."""
    fields: dict[int, Any] = {}
    number = 0
    while head := _byte(stream):
        step, kind = divmod(head, 16)
        number = number + step if step else _value(stream, _I16)
        if number in fields:
            raise ValueError("a header repeats a field")
        fields[number] = kind == _TRUE if kind in (_TRUE, _FALSE) else _value(stream, kind)
    return fields


def _value(stream: BinaryIO, kind: int) -> Any:
    if kind in (_I16, _I32, _I64):
        half, odd = divmod(_unsigned(stream), 2)
        return ~half if odd else half
    if kind in (_TRUE, _FALSE, _BYTE):
        return _byte(stream)
    if kind == _BINARY:  # Names and statistics, which are not needed.
        stream.seek(_unsigned(stream), os.SEEK_CUR)
        return None
    if kind == _LIST:
        length, kind = divmod(_byte(stream), 16)
        return [_value(stream, kind) for _ in range(length if length < 15 else _unsigned(stream))]
    if kind == _STRUCT:
        return _struct(stream)
    raise ValueError("a header is damaged")


def _unsigned(stream: BinaryIO) -> int:
    """Read seven bits a byte, the lowest first. The top bit says that more follow."""
    number = 0
    for shift in range(0, 64, 7):
        more, bits = divmod(_byte(stream), 128)
        number |= bits << shift
        if not more:
            return number
    raise ValueError("a header is damaged")


def _byte(stream: BinaryIO) -> int:
    if not (byte := stream.read(1)):
        raise ValueError("a header is cut short")
    return byte[0]
