"""Folders that were damaged or edited, with checksums to match."""

import hashlib
import io
import json
import os
import zipfile
from collections import Counter

import numpy as np
import pyarrow
import pyarrow.parquet
import pytest

import mazewalk as mw
from mazewalk.datasets import manifest
from mazewalk.datasets.shards import expected, jsonl, pages
from tests.mutation import damaged_bytes, damaged_documents
from tests.processes import run_capped

COLUMNS = ["tiles", "text", "id", "image", "tokens"]


def edit_manifest(folder, change):
    fields = json.loads((folder / "manifest.json").read_text())
    change(fields)
    (folder / "manifest.json").write_text(json.dumps(fields))


def saved(folder, format, count=2, columns=COLUMNS):
    """Return the only shard of a new data set."""
    options = {"columns": columns, "distinct": False, "workers": 1}
    mw.dataset(4, count, seed=1, **options).save(folder, format=format)
    return folder / f"train-00000.{format}"


def replace_shard(shard, content=None):
    """Put a shard's checksum, and perhaps new content, in place."""
    if content is not None:
        shard.write_bytes(content)
    digest = hashlib.sha256(shard.read_bytes()).hexdigest()
    edit_manifest(shard.parent, lambda fields: fields["shards"][0].update(sha256=digest))


def read_whole(folder):
    data = mw.load_dataset(folder)
    return data[:], [route and route.moves for _, route in data.mazes()]


def outcome_of_reading(folder):
    try:
        read_whole(folder)
    except mw.MazeError:
        return "refused"
    return "read"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda fields: fields.update(version=3), "it has version 3; this mazewalk reads"),
        (lambda fields: fields.update(version=2), "its options are those of version 1"),
        (lambda fields: fields.pop("shards"), "'shards' is missing"),
        (lambda fields: fields.update(options=[]), "manifest.json"),
        (lambda fields: fields.update(seed=None), "seed must be"),
        (lambda fields: fields["options"].update(size=[10**6, 10**6]), "limit"),
        (lambda fields: fields["shards"][0].update(file="../other.npz"), "does not fit"),
        (lambda fields: fields["shards"].pop(), "unfinished"),
        (lambda fields: fields["options"].update(size=[3, 4]), "passages should be"),
        (lambda fields: fields["options"].update(distinct="no"), "distinct cannot be 'no'"),
        (lambda fields: fields["options"].update(mask=["111", "1x1", "111"]), "mask cannot be"),
        (lambda fields: fields["options"].pop("algorithm"), "'algorithm' is missing"),
        (lambda fields: fields["options"].update(excluded={}), "'layouts' is missing"),
        (lambda fields: fields["shards"][0].update(candidates=2**64), "candidates must be at most"),
    ],
)
def test_a_bad_manifest_gets_a_clear_error(tmp_path, change, message):
    mw.dataset(3, 2, seed=1).save(tmp_path)
    edit_manifest(tmp_path, change)
    with pytest.raises(mw.MazeFormatError, match=message):
        list(mw.load_dataset(tmp_path))


def test_a_damaged_manifest_gives_only_clear_errors(tmp_path):
    excluded = mw.dataset(3, 1, seed=2, floors=2)
    mw.dataset(3, 2, seed=1, floors=2, columns=["id"], exclude=excluded).save(tmp_path)
    path, outcomes = tmp_path / "manifest.json", Counter()
    for fields in damaged_documents(json.loads(path.read_text()), 200):
        path.write_text(json.dumps(fields))
        outcomes[outcome_of_reading(tmp_path)] += 1
    assert outcomes["refused"] > 150


@pytest.mark.parametrize("format", ["npz", "parquet", "jsonl"])
def test_a_damaged_shard_gives_only_clear_errors(tmp_path, format):
    shard, outcomes = saved(tmp_path, format), Counter()
    for content in damaged_bytes(shard.read_bytes(), 60):
        replace_shard(shard, content)
        outcomes[outcome_of_reading(tmp_path)] += 1
    assert outcomes["refused"] > 30


def test_a_manifest_past_the_limit_is_not_read(tmp_path):
    saved(tmp_path, "npz", columns=[])
    os.truncate(tmp_path / "manifest.json", manifest.MAX_BYTES + 1)
    with pytest.raises(mw.MazeError, match="limit of 500 MB"):
        mw.load_dataset(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_in_place_of_a_shard_is_not_waited_for(tmp_path):
    shard = saved(tmp_path, "npz", columns=[])
    shard.unlink()
    os.mkfifo(shard)
    with pytest.raises(mw.MazeError, match="must be a file"):
        read_whole(tmp_path)


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("passages", 15, "passage to no cell"),
        ("path_cells", 15, "leaves the grid"),
        ("path_offsets", 1, "path_offsets do not fit"),
        ("start", 15, "does not touch its maze's start"),
        ("goal", 1, "does not touch its maze's goal"),
        ("solvable", False, "solvable does not fit"),
        ("image", b"no picture", "a picture cannot be read"),
    ],
)
def test_an_edited_array_is_checked(tmp_path, column, value, message):
    shard = saved(tmp_path, "npz")
    (arrays,) = mw.load_dataset(tmp_path)
    arrays[column][0] = value
    np.savez(shard, **arrays)
    replace_shard(shard)
    with pytest.raises(mw.MazeFormatError, match=message):
        read_whole(tmp_path)


def test_an_archive_that_numpy_compressed_in_another_order_is_read(tmp_path):
    shard = saved(tmp_path, "npz")
    before, (arrays,) = read_whole(tmp_path), mw.load_dataset(tmp_path)
    swapped = {name: part.astype(part.dtype.newbyteorder(), "F") for name, part in arrays.items()}
    np.savez_compressed(shard, **swapped)
    replace_shard(shard)
    np.testing.assert_equal(read_whole(tmp_path), before)


@pytest.mark.parametrize(
    "change",
    [
        {"start": [0.5, 0]},
        {"start": [-0.0, 0]},
        {"start": [False, False]},
        {"start": [2**32, 0]},
        {"passages": [[260, 0, 0, 0], [0] * 4, [0] * 4, [0] * 4]},
        {"passages": [[0] * 3, [0] * 5, [0] * 4, [0] * 4]},
        {"path": [[0, 0, 3], [3]]},
        {"solvable": "no"},
        {"seed": 1.5},
        {"seed": str(2**64)},
        {"text": None},
    ],
    ids=str,
)
def test_no_json_value_is_rounded_or_converted(tmp_path, change):
    shard = saved(tmp_path, "jsonl", 1, ["text"])
    replace_shard(shard, json.dumps(json.loads(shard.read_text()) | change).encode())
    with pytest.raises(mw.MazeFormatError, match="not a shard of this data set"):
        list(mw.load_dataset(tmp_path))


def test_json_lines_may_have_spaces_and_any_order_of_fields(tmp_path):
    shard = saved(tmp_path, "jsonl")
    before, records = read_whole(tmp_path), map(json.loads, shard.read_text().splitlines())
    replace_shard(shard, "\r\n".join(json.dumps(row, sort_keys=True) for row in records).encode())
    np.testing.assert_equal(read_whole(tmp_path), before)


@pytest.mark.parametrize("piece", [pytest.param(2, marks=pytest.mark.slow), 7, 20])
def test_json_lines_are_the_same_in_pieces_of_any_size(tmp_path, monkeypatch, piece):
    data = mw.dataset((2, 13), 3, seed=1, floors=2, columns=["text", "image", "tokens"])
    data.save(tmp_path / "whole", format="jsonl")
    monkeypatch.setattr(jsonl, "_PIECE", piece)
    data.save(tmp_path / "pieces", format="jsonl")
    whole, pieces = (tmp_path / name / "train-00000.jsonl" for name in ("whole", "pieces"))
    assert pieces.read_bytes() == whole.read_bytes()
    np.testing.assert_equal(list(mw.load_dataset(tmp_path / "pieces")), list(data))


def replace_column(shard, name, column, **options):
    table = pyarrow.parquet.read_table(shard)
    table = table.set_column(table.column_names.index(name), name, column)
    pyarrow.parquet.write_table(table, shard, compression="zstd", **options)
    replace_shard(shard)


@pytest.mark.parametrize(
    ("name", "values"),
    [("seed", [-1]), ("seed", [1.5]), ("solvable", [2]), ("text", [5]), ("start", [[0, 0, 0]])],
)
def test_no_parquet_value_is_rounded_or_converted(tmp_path, name, values):
    replace_column(saved(tmp_path, "parquet", 1, ["text"]), name, pyarrow.array(values))
    with pytest.raises(mw.MazeFormatError, match="not a shard of this data set"):
        list(mw.load_dataset(tmp_path))


@pytest.mark.parametrize("version", ["1.0", "2.0"])
def test_the_pages_add_up_to_what_pyarrow_says(version):
    stream, table = io.BytesIO(), pyarrow.table({"a": [[1, 2, 3]] * 5000, "b": range(5000)})
    options = {"row_group_size": 200, "data_page_size": 100, "write_batch_size": 50}
    pyarrow.parquet.write_table(table, stream, data_page_version=version, **options)
    found = [pages.declared_size(stream, chunks) for chunks in pages.column_chunks(stream)]
    assert [values for values, _ in found] == [15_000, 5000]
    assert found[1][1] >= 8 * 5000


@pytest.mark.parametrize("format", ["npz", "jsonl", "parquet"])
@pytest.mark.parametrize("making", [{"size": 1}, {"size": (1, 9)}, {"size": 4, "shape": "hex"}])
def test_no_limit_refuses_a_shard_of_version_1(tmp_path, monkeypatch, format, making):
    monkeypatch.setattr(expected, "MAX_UNPACKED", 20_000)  # For Parquet's own bytes.
    monkeypatch.setattr(expected, "MAX_RATIO", 0)
    columns = ["route_mask", "text", "moves"] + ["tiles", "route_tiles"] * ("shape" not in making)
    data = mw.dataset(count=500, seed=1, columns=columns, distinct=False, **making)
    data.save(tmp_path, format=format)
    assert list(mw.load_dataset(tmp_path).mazes()) == list(data.mazes())


def huge_header(shard, name="passages", dtype="u1", shape=(2000, 2**20, 2**20)):
    with np.load(shard) as archive:
        arrays = {other: archive[other] for other in archive if other != name}
    np.savez(shard, **arrays)
    header = {"descr": dtype, "fortran_order": False, "shape": shape}
    with zipfile.ZipFile(shard, "a") as archive, archive.open(f"{name}.npy", "w") as member:
        np.lib.format.write_array_header_1_0(member, header)


def huge_strings(shard):
    huge_header(shard, "text", "<U1000000", (2000,))


def one_long_string(shard):
    """The 1,999 others would be padded to its length."""
    first, rest = shard.read_text().split("\n", 1)
    shard.write_text(json.dumps(json.loads(first) | {"text": "#" * 10**6}) + "\n" + rest)


def repeated_string(shard):
    repeated = pyarrow.DictionaryArray.from_arrays(np.zeros(2000, np.int32), ["#" * 2 * 10**6])
    replace_column(shard, "text", repeated, store_schema=True, write_statistics=False)


def endless_route(shard):
    cells = pyarrow.FixedSizeListArray.from_arrays(np.zeros(2 * 10**6, np.int32), 2)
    replace_column(shard, "path", pyarrow.LargeListArray.from_arrays([0] + [10**6] * 2000, cells))


@pytest.mark.parametrize(
    ("format", "inflate", "message"),
    [
        ("npz", huge_header, "passages should be uint8 of shape (2000, 4, 4)"),
        pytest.param("npz", huge_strings, "more than the limit of 1 GB", marks=pytest.mark.slow),
        pytest.param(
            "jsonl", one_long_string, "more than the limit of 1 GB", marks=pytest.mark.slow
        ),
        pytest.param(
            "parquet", repeated_string, "more than the limit of 1 GB", marks=pytest.mark.slow
        ),
        ("parquet", endless_route, "values, too many for 2,000 mazes"),
    ],
)
def test_a_small_shard_that_unpacks_to_something_huge_is_refused(
    tmp_path, format, inflate, message
):
    shard = saved(tmp_path, format, 2000, ["text"])
    inflate(shard)
    replace_shard(shard)
    done = run_capped("-c", "import mazewalk as mw; list(mw.load_dataset('.'))", cwd=tmp_path)
    assert message in done.stderr.splitlines()[-1]
