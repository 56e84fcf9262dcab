"""`README.md`: the data set card, from which Hugging Face `datasets` learns splits and types.

Without it that library guesses splits from the names of files, and types from the first rows.
"""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np

from mazewalk.datasets.columns import column_types
from mazewalk.datasets.manifest import Manifest
from mazewalk.support.files import write_file

CARD = "README.md"
_FORMATS_THAT_IT_READS = ("parquet", "jsonl")


def add_card(folder: Path, manifest: Manifest) -> None:
    """Write the card of a finished data set, unless there is one: its owner may have edited it."""
    if manifest.shard_format in _FORMATS_THAT_IT_READS and not (folder / CARD).exists():
        write_file(folder / CARD, _card(manifest).encode())


def _card(manifest: Manifest) -> str:
    import yaml

    names = _allowed_names(manifest.spec.splits)
    files = [
        {"split": names[split], "path": _patterns(manifest, split)}
        for split, count in manifest.spec.splits.items()
        if count
    ]
    head = {
        "tags": ["maze", "synthetic"],
        "configs": [{"config_name": "default", "data_files": files}],
        "dataset_info": {"features": _features(manifest)},
    }
    return f"---\n{yaml.safe_dump(head, sort_keys=False)}---\n\n{_prose(manifest, names)}"


def _allowed_names(splits: Collection[str]) -> dict[str, str]:
    """Name each split as `datasets` allows: it refuses hyphens, and keeps `all` for itself."""
    taken = {"all"} | {split.lower() for split in splits if "-" not in split}
    names = {}
    for split in splits:
        name = split.replace("-", "_")
        if name != split or name.lower() == "all":
            while name.lower() in taken:
                name += "_"
            taken.add(name.lower())
        names[split] = name
    return names


def _patterns(manifest: Manifest, split: str) -> list[str]:
    """Match digits only, since `train-*` would also match the files of a split `train-hard`."""
    files = (shard.file for shard in manifest.shards if shard.split == split)
    digit = re.compile(r"\d(?=\d*\.)")
    return list(dict.fromkeys(digit.sub("[0-9]", file) for file in files))


def _features(manifest: Manifest) -> list[dict[str, Any]]:
    features = []
    for name, (kind, shape) in column_types(manifest.spec).items():
        if name == "path_offsets":
            continue
        text = kind is np.str_ or (name == "seed" and manifest.shard_format == "jsonl")
        feature: Any = "string" if text else "image" if kind is np.bytes_ else np.dtype(kind).name
        depth = len(shape) + (name == "path_cells")
        for _ in range(depth):
            feature = {"sequence": feature}
        name = name.removesuffix("_cells")
        features.append({"name": name, **(feature if depth else {"dtype": feature})})
    return features


def _prose(manifest: Manifest, names: dict[str, str]) -> str:
    spec = manifest.spec
    cells = spec.recipe.grid.tiling.describe("tiles" if spec.recipe.kind == "tiles" else "cells")
    rows = "".join(
        f"| `{names[split]}` | {count:,} |\n" for split, count in spec.splits.items() if count
    )
    return (
        f"# {spec.count:,} mazes of {cells}\n\n"
        f"Made by mazewalk with the `{spec.recipe.algorithm}` generator and the seed {spec.seed}.\n"
        "`manifest.json` has every option, and the checksum of each file.\n\n"
        f"| Split | Mazes |\n|---|---|\n{rows}\n"
        "In `passages`, bit k of a cell says that one may leave it by side k: on squares, N=1,\n"
        "E=2, S=4 and W=8. `path` lists the cells of a shortest route from `start` to `goal`, and\n"
        "is empty if there is none. `seed` needs all 64 bits: keep it as text, or unsigned.\n"
    )
