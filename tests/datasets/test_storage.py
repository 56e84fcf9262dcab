"""Data sets on disk: other readers, damage, resuming, and where the work runs."""

import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context

import numpy as np
import pyarrow.json
import pyarrow.parquet
import pytest

import mazewalk as mw
from mazewalk.datasets import candidates, writing
from mazewalk.datasets.dataset import dataset, load_dataset
from mazewalk.datasets.manifest import Manifest
from mazewalk.datasets.shards import parquet
from mazewalk.parallel.cluster import cluster_executor
from tests.datasets.recipes import RECIPES, name_of

FORMATS = ["npz", "parquet", "jsonl"]
SPLIT = {"train": 0.8, "test": 0.2}


def files(folder):
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.iterdir()}


def small(**options):
    """Repeats are common at this size, so a resumed run needs its index."""
    usual = {"algorithm": "wilson", "seed": 1, "split": SPLIT, "shard_size": 30}
    return dataset(3, 150, **{**usual, **options})


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "options",
    [
        {"columns": ["tiles", "route_mask", "route_tiles", "text", "moves"]},
        {"columns": ["id", "image", "tokens"], "cell_size": 6},
        {"algorithm": "site", "p": 0.6, "unsolvable": True},
        {"algorithm": "bond", "p": 0.1, "unsolvable": True},
        {"shape": "polar", "endpoints": "random"},
        {"mask": np.arange(36).reshape(6, 6) != 14, "goals": [(0, 5), (5, 0)]},
    ],
)
def test_the_reader_gives_everything_back(tmp_path, monkeypatch, format, options):
    monkeypatch.setattr(parquet, "_ROW_GROUP_CELLS", 120)
    data = dataset(6, 10, seed=2**64 - 1, split=SPLIT, shard_size=5, **options)
    data.save(tmp_path, format=format)
    stored = load_dataset(tmp_path)
    assert (stored.seed, stored.splits) == (2**64 - 1, {"train": 8, "test": 2})
    assert list(stored.mazes("test")) == list(data.mazes("test"))
    for made, read in zip(data, stored, strict=True):
        assert (made.split, list(made)) == (read.split, list(read))
        for name in made:
            np.testing.assert_array_equal(made[name], read[name], strict=True)


def recipes_and_formats():
    """Give each recipe one format in the default run, and the others as slow tests."""
    for place, (recipe, format) in enumerate(product(RECIPES, FORMATS)):
        quick = format == FORMATS[place // len(FORMATS) % len(FORMATS)]
        marks = [] if quick else [pytest.mark.slow]
        yield pytest.param(recipe, format, marks=marks, id=f"{name_of(recipe)}-{format}")


@pytest.mark.parametrize(("recipe", "format"), list(recipes_and_formats()))
def test_every_kind_of_maze_is_stored_and_resumed(tmp_path, recipe, format):
    columns = ["route_mask", "text", "moves", "id", "tokens"]
    options = {"unsolvable": True, "distinct": "reveal" not in recipe, "columns": columns}
    data = dataset(7, 4, seed=1, shard_size=2, workers=1, **options, **recipe)
    data.save(tmp_path, format=format)
    whole = files(tmp_path)
    (tmp_path / f"train-00001.{format}").unlink()
    load_dataset(tmp_path).save(tmp_path, format=format)  # From the manifest alone.
    assert files(tmp_path) == whole
    stored = load_dataset(tmp_path)
    np.testing.assert_equal(list(stored), list(data))
    assert list(stored.mazes()) == list(data.mazes())


@pytest.mark.parametrize(
    "format",
    [
        "npz",
        pytest.param("parquet", marks=pytest.mark.slow),
        pytest.param("jsonl", marks=pytest.mark.slow),
    ],
)
def test_other_readers_see_coordinates_above_127(tmp_path, format):
    dataset((2, 33_000), 2, seed=1).save(tmp_path, format=format)
    path = tmp_path / f"train-00000.{format}"
    if format == "npz":
        with np.load(path, allow_pickle=False) as shard:
            first = {name: shard[name][0].tolist() for name in ("passages", "goal", "seed")}
            first["path"] = shard["path_cells"][: shard["path_offsets"][1]].tolist()
    else:
        read = pyarrow.parquet.read_table if format == "parquet" else pyarrow.json.read_json
        first = read(path).to_pylist()[0]
    maze = mw.generate((2, 33_000), seed=int(first["seed"]))
    assert first["goal"] == [1, 32_999]
    assert first["passages"] == maze.to_numpy().tolist()
    assert list(map(tuple, first["path"])) == list(mw.solve(maze))


def test_the_manifest_is_frozen(tmp_path):
    dataset(3, 5, seed=1, split=SPLIT).save(tmp_path, format="jsonl")
    digests = files(tmp_path)
    fields = json.loads((tmp_path / "manifest.json").read_text())
    for shard, (split, count) in zip(fields.pop("shards"), fields["splits"].items(), strict=True):
        assert shard.pop("candidates") >= 5
        name = f"{split}-00000.jsonl"
        assert shard == {"file": name, "split": split, "count": count, "sha256": digests[name]}
    assert fields == {
        "format": "mazewalk-dataset",
        "version": 1,
        "complete": True,
        "seed": 1,
        "count": 5,
        "splits": {"train": 4, "test": 1},
        "options": {
            "size": [3, 3],
            "algorithm": "backtracker",
            "shape": "square",
            "wrap": False,
            "mask": None,
            "braid": 0,
            "endpoints": "corners",
            "start": [0, 0],
            "goals": [[2, 2]],
            "min_steps": 0,
            "max_steps": None,
            "unsolvable": False,
            "distinct": True,
            "columns": [],
        },
        "shard_format": "jsonl",
        "shard_size": 10_000,
    }


@pytest.mark.parametrize("format", FORMATS)
def test_one_worker_and_two_write_the_same_bytes(tmp_path, format):
    for workers in 1, 2:
        small(workers=workers).save(tmp_path / str(workers), format=format)
    assert files(tmp_path / "1") == files(tmp_path / "2")


@pytest.mark.parametrize("uncompiled", ["", pytest.param("1", marks=pytest.mark.slow)])
def test_a_seed_gives_these_bytes_for_ever(tmp_path, uncompiled):
    command = [sys.executable, "-m", "mazewalk", "dataset", "4", "--count", "300", "--seed", "1"]
    command += ["--split", "a=0.7,b=0.3", "--min-steps", "8", "--columns", "tiles,text,moves"]
    environment = {**os.environ, "MAZEWALK_UNCOMPILED": uncompiled}
    subprocess.run([*command, "-o", tmp_path, "--to", "jsonl"], env=environment, check=True)
    # The manifest holds the checksums of the shards.
    assert files(tmp_path)["manifest.json"][:16] == "b585d8d9e20e4064"


@pytest.mark.slow
def test_processes_write_the_same_bytes(tmp_path):
    small().save(tmp_path / "threads")
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        small(executor=executor).save(tmp_path / "processes")
    assert files(tmp_path / "threads") == files(tmp_path / "processes")


@pytest.mark.slow
def test_a_cluster_writes_the_same_bytes(tmp_path, cli, dask_cluster):
    command = ["dataset", 5, "--count", 3000, "--seed", 1, "--split", "train=0.8,test=0.2"]
    assert cli(*command, "-o", tmp_path / "here", "--workers", 1).exit_code == 0
    result = cli(*command, "-o", tmp_path / "there", "--scheduler", dask_cluster.address)
    assert result.exit_code == 0
    assert files(tmp_path / "here") == files(tmp_path / "there")


@pytest.mark.slow
def test_losing_a_worker_midway_changes_nothing(dask_cluster, monkeypatch):
    monkeypatch.setattr(candidates, "_REMOTE_CELLS", 20_000)
    options = {"size": 8, "count": 6000, "seed": 1, "shard_size": 1000}
    batches = []
    with cluster_executor(dask_cluster.address) as executor:
        for batch in dataset(**options, executor=executor):
            batches.append(batch)
            if len(batches) == 1:
                dask_cluster.stop_worker()
    np.testing.assert_equal(batches, list(dataset(**options, workers=1)))


# Ends the command as a kill would, at a chosen moment: a shard is written but not yet renamed.
DYING_COMMAND = """
import os, runpy
replace = os.replace
def replace_or_die(source, target):
    if str(target).endswith("train-00040.npz"):
        os._exit(9)
    replace(source, target)
os.replace = replace_or_die
runpy.run_module("mazewalk", run_name="__main__")
"""


@pytest.mark.slow
def test_a_killed_run_resumes_and_ends_with_the_same_files(tmp_path, cli):
    arguments = ["dataset", "4", "-a", "wilson", "--count", "20000", "--shard-size", "200"]
    arguments += ["--split", "train=0.9,test=0.1"]
    killed = tmp_path / "killed"
    assert subprocess.call([sys.executable, "-c", DYING_COMMAND, *arguments, "-o", killed]) == 9
    with pytest.raises(mw.MazeFormatError, match="unfinished"):
        load_dataset(killed)
    first = (killed / "train-00000.npz").stat()

    assert cli(*arguments, "-o", killed).exit_code == 0  # The seed comes from the folder.
    assert (killed / "train-00000.npz").stat().st_mtime_ns == first.st_mtime_ns
    cli(*arguments, "-o", tmp_path / "whole", "--seed", load_dataset(killed).seed)
    assert files(killed) == files(tmp_path / "whole")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("options", [{}, {"algorithm": "site", "unsolvable": True, "split": None}])
@pytest.mark.parametrize(
    "number", [pytest.param(0, marks=pytest.mark.slow), 2, pytest.param(3, marks=pytest.mark.slow)]
)
def test_a_damaged_shard_is_refused_and_repaired(tmp_path, format, options, number):
    def data():
        return dataset(4, 200, seed=1, shard_size=45, **{"split": SPLIT, **options})

    data().save(tmp_path, format=format)
    whole = files(tmp_path)
    (tmp_path / f"train-0000{number}.{format}").write_bytes(b"cut short")
    (tmp_path / f".train-00001.{format}.0123abcd.tmp").write_bytes(b"left by a killed run")
    with pytest.raises(mw.MazeFormatError, match=f"train-0000{number}.{format}: damaged"):
        list(load_dataset(tmp_path))
    data().save(tmp_path, format=format)
    assert files(tmp_path) == whole


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_second_run_into_a_new_folder_is_refused(tmp_path, monkeypatch, seed):
    """The second starts at the worst moment: the first has found the folder empty."""
    write, others = Manifest.write, []

    def start_another_and_write(manifest, folder):
        if not others:
            command = [sys.executable, "-m", "mazewalk", "dataset", "5", "--count", "9"]
            command += ["--seed", str(seed), "-o", folder]
            others.append(subprocess.run(command, capture_output=True, text=True))
        write(manifest, folder)

    monkeypatch.setattr(Manifest, "write", start_another_and_write)
    dataset(5, 9, seed=1).save(tmp_path / "new")
    assert (others[0].returncode, "another run is writing" in others[0].stderr) == (2, True)
    assert list(load_dataset(tmp_path / "new").mazes()) == list(dataset(5, 9, seed=1).mazes())
    assert set(files(tmp_path / "new")) == {"manifest.json", "train-00000.npz"}


def test_ctrl_c_says_how_to_go_on(tmp_path, cli, monkeypatch):
    def interrupted(*arguments):
        raise KeyboardInterrupt

    arguments = ["dataset", 5, "--count", "1e2", "-o", tmp_path]
    with monkeypatch.context() as patch:
        patch.setattr(writing, "make_rounds", interrupted)
        result = cli(*arguments)
    assert (result.exit_code, "the same command" in result.stderr) == (130, True)
    assert cli(*arguments).stdout.startswith("100 mazes")


def test_the_manifest_is_not_taken_for_its_folder(tmp_path):
    small().save(tmp_path)
    with pytest.raises(mw.MazeFormatError, match="expected the folder"):
        load_dataset(tmp_path / "manifest.json")


def test_a_finished_folder_is_left_alone(tmp_path, monkeypatch):
    small().save(tmp_path)
    before = {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()}
    monkeypatch.delattr(writing, "make_rounds")
    small().save(tmp_path)
    assert {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": 2}, "seed 1, not 2"),
        ({"algorithm": "bond"}, 'algorithm "wilson", not "bond"'),
        ({"split": {"test": 0.2, "train": 0.8}}, "splits"),
        ({"shard_size": 31}, "shard_size 30, not 31"),
        ({"columns": ["moves"]}, "columns"),
    ],
)
def test_a_folder_made_with_other_options_is_refused(tmp_path, options, message):
    small().save(tmp_path)
    before = files(tmp_path)
    with pytest.raises(mw.MazeError, match=f"other options .{message}"):
        small(**options).save(tmp_path)
    assert files(tmp_path) == before


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json"])
def test_a_folder_of_other_things_is_refused(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(mw.MazeError, match=r"not empty|not the manifest"):
        small().save(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["{}"]


def test_running_out_leaves_nothing_in_the_way(tmp_path, cli):
    result = cli("dataset", 2, "--count", 5, "-o", tmp_path / "data")
    assert (result.exit_code, "ran out of distinct mazes" in result.stderr) == (2, True)
    assert not (tmp_path / "data").exists()


def test_a_missing_extra_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(mw.MazeError, match="'data' extra"):
        small().save(tmp_path / "data", format="parquet")
    assert not (tmp_path / "data").exists()
