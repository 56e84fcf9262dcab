"""Shards as JSON Lines, with a line for each maze."""

import base64
import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from mazewalk.datasets.arrays import Arrays, routes_of
from mazewalk.datasets.shards.expected import Expected

_PNG_URL = "data:image/png;base64,"
# Work is done in pieces of this many numbers or bytes, between which Ctrl-C gets through.
_PIECE = 1 << 18
# An array of numbers, a string or a word, and the end of its field.
_VALUE = re.compile(rb'\s*(\[[^"]*\]|"(?:[^"\\]++|\\.)*+"|[\w.+-]+)\s*[,}]')
_AFTER_A_NUMBER = re.compile(rb"\D|\Z")
_MOST_DIGITS = 9  # So that every number fits 32 bits.


def write(arrays: Arrays, stream: BinaryIO) -> None:
    columns: dict[str, Any] = {}
    for name, column in arrays.items():
        if name == "path_cells":
            columns["path"] = routes_of(arrays)
        elif name != "path_offsets":
            # Many readers of JSON round numbers of over 53 bits, so seeds are text.
            columns[name] = column.astype(str) if name == "seed" else column
    for values in zip(*columns.values(), strict=True):
        record = dict(zip(columns, values, strict=True))
        if record["passages"].size <= _PIECE:
            stream.write(_dumps({name: value.tolist() for name, value in record.items()}))
        else:
            stream.writelines(_record_in_pieces(record))
        stream.write(b"\n")


def _dumps(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), default=_png_url).encode()


def _png_url(png: bytes) -> str:
    """Make a data URL, with a line break, which base64 allows, between any two slashes.

    Hugging Face `datasets` tidies the URL as if it were a path, and would merge them.
    """
    return _PNG_URL + re.sub("/(?=/)", "/\n", base64.b64encode(png).decode())


def _record_in_pieces(record: dict[str, Any]) -> Iterator[bytes]:
    """Give what `_dumps` would. For a large maze, that takes seconds and much memory."""
    for place, (name, value) in enumerate(record.items()):
        yield (b"," if place else b"{") + _dumps(name) + b":"
        yield from _value_in_pieces(value)
    yield b"}"


def _value_in_pieces(value: Any) -> Iterator[bytes]:
    if isinstance(value, str):
        yield b'"'
        for first in range(0, len(value), _PIECE):
            yield _dumps(value[first : first + _PIECE])[1:-1]
        yield b'"'
    elif value.size <= _PIECE:
        yield _dumps(value.tolist())
    else:
        rows = _PIECE // value[0].size
        for first in range(0, len(value), rows or 1):
            yield b"," if first else b"["
            if rows:
                yield _dumps(value[first : first + rows].tolist())[1:-1]
            else:
                yield from _value_in_pieces(value[first])
        yield b"]"


def read(expected: Expected, stream: BinaryIO) -> Arrays:
    """Pick out the expected fields. Parsing whole lines would take several times as long."""
    parts: dict[str, list[Any]] = defaultdict(list)
    for lines in _groups_of_lines(stream):
        for name, (kind, shape) in expected.types.items():
            if name == "path_cells":
                paths = _values_of("path", lines)
                lengths = [path.count(b"[") - 1 for path in paths]
                parts["path_offsets"].append(np.array(lengths))
                parts[name] += _arrays("path", paths, kind, [(cells, *shape) for cells in lengths])
            elif shape:
                parts[name] += _arrays(name, _values_of(name, lines), kind, [shape] * len(lines))
            elif name != "path_offsets":
                parts[name] += _single_values(name, _values_of(name, lines), kind)
    return expected.joined(parts)


def _groups_of_lines(stream: BinaryIO) -> Iterator[list[bytes]]:
    """Yield a piece's worth of lines at a time. `readlines` would hold Ctrl-C up on a long one."""
    while piece := stream.read(_PIECE):
        pieces = [piece]
        while not pieces[-1].endswith(b"\n") and (piece := stream.readline(_PIECE)):
            pieces.append(piece)
        yield b"".join(pieces).removesuffix(b"\n").split(b"\n")


def _values_of(name: str, lines: list[bytes]) -> list[bytes]:
    """Return a field's JSON from each line. No string holds the key, as it escapes quotes."""
    key, values = f'"{name}":'.encode(), []
    for line in lines:
        place = line.find(key)
        if place < 0 or not (value := _VALUE.match(line, place + len(key))):
            raise KeyError(name)
        values.append(value[1])
    return values


def _single_values(name: str, texts: list[bytes], kind: type) -> list[Any]:
    values: list[Any] = json.loads(b"[%s]" % b",".join(texts))
    if set(map(type, values)) != {bool if kind is np.bool_ else str}:
        raise ValueError(f"{name} has a value of the wrong type")
    if kind is np.bytes_:
        return [base64.b64decode(url.removeprefix(_PNG_URL)) for url in values]
    return values if kind is np.str_ else [np.array(list(map(int, values)), kind)]


def _arrays(
    name: str, texts: list[bytes], kind: Any, shapes: list[tuple[int, ...]]
) -> list[NDArray[Any]]:
    """Read one column's arrays. Without its digits, each must be just what its shape requires."""
    text = b"".join(texts)
    found = [_numbers(piece, kind) for piece in _pieces(text)]
    fits = sum(map(len, found)) == sum(map(math.prod, shapes))
    if fits:  # Only now are the shapes known to be no larger than the text.
        without_digits = b"".join(piece.translate(None, b"0123456789 ") for piece in _pieces(text))
        frames = {shape: _brackets_and_commas(shape) for shape in set(shapes)}
        fits = without_digits == b"".join(map(frames.__getitem__, shapes))
    if not fits:
        raise ValueError(f"{name} should be whole numbers, in lists of a shape such as {shapes[0]}")
    return found


def _brackets_and_commas(shape: tuple[int, ...]) -> bytes:
    text = b""
    for length in reversed(shape):
        text = b"[" + ((text + b",") * length)[:-1] + b"]"
    return text


def _pieces(text: bytes) -> Iterator[bytes]:
    """Cut a text, but never within a number."""
    begin = 0
    while begin < len(text):
        found = _AFTER_A_NUMBER.search(text, min(begin + _PIECE, len(text)))
        assert found
        yield text[begin : found.start()]
        begin = found.start()


def _numbers(text: bytes, kind: Any) -> NDArray[Any]:
    """Read all runs of digits at once, each from its last digit to its first."""
    digits = np.frombuffer(b" " + text + b" ", np.uint8) - np.uint8(ord("0"))
    is_digit = digits < 10
    ends = np.flatnonzero(is_digit[:-1] & ~is_digit[1:])
    numbers = digits[ends].astype(np.int32)
    longer = np.flatnonzero(is_digit[ends - 1])
    for power in range(1, _MOST_DIGITS):
        places = ends[longer] - power
        numbers[longer] += digits[places].astype(np.int32) * 10**power
        longer = longer[is_digit[places - 1]]
    if len(longer) or numbers.max(initial=0) > np.iinfo(kind).max:
        raise ValueError(f"a number is too large for {np.dtype(kind).name}")
    return numbers.astype(kind)
