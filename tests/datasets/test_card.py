"""The README.md from which Hugging Face `datasets` learns a folder's splits and types."""

import json
import os
import subprocess
import sys

import pytest
import yaml

import mazewalk as mw

# These trip up a reader that guesses splits from file names, or YAML that is written carelessly.
SPLITS = {"train": 4, "train-hard": 3, "train_hard": 2, "holdout": 2, "no": 1, "all": 1, "test": 0}
NAMES = {"train-hard": "train_hard_", "all": "all_"}

LOAD = """
import datasets, json, sys
def plain(value):
    return list(value.size) if hasattr(value, "size") else value
loaded = datasets.load_dataset(sys.argv[1])
print(json.dumps({
    split: [{name: plain(value) for name, value in row.items()} for row in rows]
    for split, rows in loaded.items()
}))
"""


def test_each_split_is_given_its_own_files_only(tmp_path):
    mw.dataset(4, 13, seed=1, split=SPLITS, shard_size=2).save(tmp_path, format="jsonl")
    (config,) = yaml.safe_load((tmp_path / "README.md").read_text().split("---")[1])["configs"]
    found = {
        entry["split"]: {path.name for pattern in entry["path"] for path in tmp_path.glob(pattern)}
        for entry in config["data_files"]
    }
    listed = {}
    for shard in json.loads((tmp_path / "manifest.json").read_text())["shards"]:
        listed.setdefault(NAMES.get(shard["split"], shard["split"]), set()).add(shard["file"])
    assert found == listed


def test_a_missing_card_is_added_and_an_edited_one_is_kept(tmp_path):
    data, card = mw.dataset(4, 3, seed=1), tmp_path / "README.md"
    data.save(tmp_path, format="jsonl")
    written = card.read_text()
    card.unlink()
    data.save(tmp_path, format="jsonl")
    assert card.read_text() == written
    card.write_text("Mine.")
    data.save(tmp_path, format="jsonl")
    assert card.read_text() == "Mine."


@pytest.mark.slow
@pytest.mark.parametrize("format", ["parquet", "jsonl"])
def test_the_real_library_loads_every_split(tmp_path, format):
    pytest.importorskip("datasets")
    columns = ["tiles", "route_mask", "route_tiles", "text", "moves", "id", "image", "tokens"]
    options = {"algorithm": "bond", "p": 0.45, "unsolvable": True, "columns": columns}
    made = mw.dataset(4, 13, seed=1, split=SPLITS, shard_size=2, **options)
    made.save(tmp_path / "mazes", format=format)
    first = next(iter(made))
    assert not first["solvable"].any()  # From empty paths alone, no type could be guessed.
    offline = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "cache")}
    command = [sys.executable, "-c", LOAD, tmp_path / "mazes"]
    loaded = json.loads(subprocess.check_output(command, env=offline, cwd=tmp_path))
    stored = mw.load_dataset(tmp_path / "mazes")
    assert list(loaded) == [NAMES.get(split, split) for split in SPLITS if SPLITS[split]]
    assert any(row["solvable"] for row in stored[:])
    for split in SPLITS:
        for theirs, ours in zip(
            loaded.get(NAMES.get(split, split), []), stored[split], strict=True
        ):
            assert str(theirs.pop("seed")) == ours["seed"]
            assert theirs.pop("path") == ours["path"][: ours["steps"] + 1].tolist()
            for name in "image", "solved_image":
                assert tuple(theirs.pop(name)) == ours[name].shape[1::-1]
            for name, value in theirs.items():
                assert value == (ours[name].tolist() if isinstance(value, list) else ours[name])
