"""The table of shard formats."""

from collections.abc import Callable
from typing import BinaryIO, NamedTuple

from mazewalk.datasets.arrays import Arrays
from mazewalk.datasets.shards import jsonl, npz, parquet
from mazewalk.datasets.shards.expected import Expected


class ShardFormat(NamedTuple):
    """`read` gives only the expected columns, and raises `ValueError` if they do not fit."""

    write: Callable[[Arrays, BinaryIO], None]
    read: Callable[[Expected, BinaryIO], Arrays]


SHARD_FORMATS = {
    "npz": ShardFormat(npz.write, npz.read),
    "parquet": ShardFormat(parquet.write, parquet.read),
    "jsonl": ShardFormat(jsonl.write, jsonl.read),
}
