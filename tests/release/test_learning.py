"""What trained models and their users' scripts rest on. No value here may ever change."""

import hashlib
import inspect
import json
from pathlib import Path

import numpy as np
import pytest

import mazewalk as mw

STORED = Path(__file__).with_name("stored") / "dataset-2-columns"
ID = "mazewalk.envs:mazewalk/Maze-v0"
HOLED = np.arange(25).reshape(5, 5) != 12
KINDS = {
    "plain": {"size": (4, 6)},
    "tiles": {"size": 6, "algorithm": "site", "p": 0.7, "endpoints": "random"},
    "one-way": {"size": 5, "algorithm": "directed", "p": 0.6},
    "masked": {"size": 5, "mask": HOLED, "goals": [(0, 4), (4, 0)]},
    "wrapped": {"size": (4, 5), "wrap": True, "endpoints": "farthest"},
    "woven": {"size": 6, "weave": 1},
}
OTHER_SIDES = {"floors": {"size": 3, "floors": 2}, "polar": {"size": 3, "shape": "polar"}}
COLUMN_HASHES = {
    "plain": "498ce8f263b3df9a",
    "tiles": "69abc9677fb1178a",
    "one-way": "901c9117d7c57fa0",
    "masked": "e20f701d1ddbab6d",
    "wrapped": "5e6d06606fc9fc00",
    "woven": "b3ce967d132ee6a7",
    "floors": "4bfa0d4234708fd0",
    "polar": "d3035a387a4d0314",
}
EPISODE_HASHES = {
    "plain": "b45f240b038cc016",
    "tiles": "bf3c98dead094b0f",
    "one-way": "c195e61719554e23",
    "masked": "6e8957c42a0155f1",
    "wrapped": "b3b0c34a6bb7d591",
    "woven": "2a24090c8c9d693a",
    "given": "b885fd9b010ac9ff",
}


def digest(value):
    text = json.dumps(value, sort_keys=True, default=lambda part: [part.dtype.name, part.tolist()])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def test_the_vocabulary():
    marks = "<pad> <maze> <row> <start> <goal> <route> <no-path> <end> <solid>"
    words = [*marks.split(), *(f"side{n}" for n in range(6)), *(f"cell{n}" for n in range(64))]
    assert list(mw.Dataset.vocabulary[:79]) == words


def columns_of(kind):
    options = {"seed": 1, "split": {"train": 4, "test": 2}, "unsolvable": True}
    data = mw.dataset(count=6, columns=["id", "tokens"], **options, **(KINDS | OTHER_SIDES)[kind])
    return digest([[batch["id"].tolist(), batch["tokens"]] for batch in data])


@pytest.mark.parametrize("kind", KINDS | OTHER_SIDES)
def test_ids_and_tokens(kind):
    assert columns_of(kind) == COLUMN_HASHES[kind]


def stored_data_set():
    options = {"seed": 7, "weave": 1, "split": {"train": 2, "test": 1}, "cell_size": 12}
    excluded = mw.dataset(4, 2, seed=7, weave=1)
    return mw.dataset(4, 3, columns=["id", "image", "tokens"], exclude=excluded, **options)


@pytest.mark.parametrize("format", ["npz", "jsonl", "parquet"])
def test_stored_columns_and_exclusions(format, tmp_path):
    if format == "parquet":
        pytest.importorskip("pyarrow")
    stored, made = mw.load_dataset(STORED / format), stored_data_set()
    assert list(stored.mazes()) == list(made.mazes())
    for ours, theirs in zip(made, stored, strict=True):
        assert list(ours) == list(theirs)
        for name in ours.keys() - {"image", "solved_image"}:  # Their look may change.
            np.testing.assert_array_equal(ours[name], theirs[name], strict=True)
    assert stored[0]["image"].shape == stored[2]["solved_image"].shape == (73, 73, 3)
    made.save(tmp_path, format=format)
    old, new = (
        json.loads((at / "manifest.json").read_text()) for at in (STORED / format, tmp_path)
    )
    for shard in *old["shards"], *new["shards"]:
        del shard["sha256"]
    assert old.items() <= new.items()


@pytest.mark.parametrize(
    ("options", "stored"),
    [
        ({"floors": 2}, {"floors": 2, "start": [0, 0, 0]}),
        ({"weave": 0.5}, {"weave": 0.5}),
        ({"shape": "cairo"}, {"shape": "cairo"}),
        ({"shape": "organic"}, {"shape": "organic"}),
        ({"algorithm": "puzzle", "level": 2}, {"algorithm": "puzzle", "level": 2}),
        ({"algorithm": "dungeon", "closed": True}, {"closed": 1}),
        ({"algorithm": "tiles-b", "corridor_width": 2}, {"corridor_width": 2}),
        ({"reveal": np.eye(8)}, {"reveal": [f"{128 >> row:08b}" for row in range(8)]}),
    ],
    ids=lambda fields: next(iter(fields)),
)
def test_what_release_1_lacked_makes_a_manifest_of_version_2(tmp_path, options, stored):
    mw.dataset(8, 1, seed=1, **options).save(tmp_path)
    fields = json.loads((tmp_path / "manifest.json").read_text())
    assert fields["version"] == 2
    assert stored.items() <= fields["options"].items()


def test_the_fields_of_a_row():
    row = mw.load_dataset(STORED / "npz")["test"][0]
    arrays = ("passages", "start", "goal", "path", "tokens", "image", "solved_image")
    types = {"seed": str, "id": str, "solvable": bool, "steps": int}
    assert {name: type(row[name]) for name in row} == types | dict.fromkeys(arrays, np.ndarray)
    assert row["path"][-1].tolist() == [-1, -1]


def test_the_fields_of_scores_and_verdicts(cli, tmp_path):
    mw.dataset((1, 3), 4, seed=1, distinct=False).save(tmp_path / "mazes")
    answers = [{"index": index, "answer": said} for index, said in enumerate([[1, 1], "EW", "Hm."])]
    words = ["score", tmp_path / "mazes", "-", "--json", "--verdicts", tmp_path / "verdicts.jsonl"]
    printed = json.loads(cli(*words, input="\n".join(map(json.dumps, answers))).stdout)
    counts = dict.fromkeys(["correct", "shortest", "wrong", "unreadable", "missing"], 1)
    mazes = {"split": "train", "count": 4, "solvable": 4, "min_steps": 2, "max_steps": 2}
    quarter = pytest.approx({"share": 0.25, "low": 0.045587, "high": 0.699358}, abs=1e-6)
    for score in printed, printed["by_length"][0]:
        assert (mazes | counts).items() <= score.items()
        assert score["shares"] == dict.fromkeys(counts, quarter)

    verdicts = list(map(json.loads, (tmp_path / "verdicts.jsonl").read_text().splitlines()))
    outcomes = ["correct", "wrong", "unreadable", "missing"]
    assert [(row["index"], row["outcome"]) for row in verdicts] == list(enumerate(outcomes))
    right = {"correct": True, "readable": True, "shortest": True, "steps": 2, "shortest_steps": 2}
    assert (right | {"bad_step": None, "form": "moves"}).items() <= verdicts[0].items()
    assert verdicts[0]["message"]


def test_the_environments_keywords():
    pytest.importorskip("gymnasium")
    from mazewalk.envs.environments import MazeEnv, MazeVectorEnv
    from mazewalk.envs.episodes import Episodes

    def defaults(kind):
        return {name: each.default for name, each in inspect.signature(kind).parameters.items()}

    shared = dict.fromkeys(["mazes", "split", "exclude", "radius", "max_steps"])
    shared |= {"observation": "window", "reward": "sparse"}
    shared |= {"action_mask": False, "best_action": False}
    single = {"size": None, "render_mode": None}
    assert shared.items() <= defaults(Episodes).items()
    assert single.items() <= defaults(MazeEnv).items()
    assert (single | {"num_envs": 1, "max_episode_steps": None}).items() <= defaults(
        MazeVectorEnv
    ).items()


def test_the_environments_defaults_and_keys():
    gymnasium = pytest.importorskip("gymnasium")
    env = gymnasium.make(ID, action_mask=True, best_action=True).unwrapped
    observation, info = env.reset(seed=1)
    forms = {name: (part.dtype.name, part.shape) for name, part in observation.items()}
    assert forms == {"goal": ("float32", (2,)), "walls": ("uint8", (5, 5, 4))}
    assert set(info) == {"action_mask", "best_action", "distance"}
    assert (env.maze.rows, env.maze.cols, env.position) == (8, 8, (0, 0))
    assert env.action_masks().tolist() == info["action_mask"].astype(bool).tolist()
    assert [env.step(0)[3] for _ in range(256)] == [False] * 255 + [True]
    assert {"ansi", "rgb_array"} <= set(env.metadata["render_modes"])


def episodes_of(kind):
    gymnasium = pytest.importorskip("gymnasium")
    given = {"mazes": [mw.generate(size, seed=1) for size in (3, (2, 6), (5, 2))]}
    seen = []
    for observation, reward in ("window", "shaped"), ("maze", "sparse"), ("walls", "sparse"):
        options = {"observation": observation, "reward": reward, **KINDS.get(kind, given)}
        envs = gymnasium.make_vec(
            ID, 2, max_steps=12, action_mask=True, best_action=True, **options
        )
        seen.append(envs.reset(seed=5))
        for step in range(40):  # One agent takes the advice, and the other wanders.
            seen.append(envs.step([seen[-1][-1]["best_action"][0], step * step // 3 % 4]))
        seen.append([envs.positions, [maze.seed for maze in envs.mazes]])
    return digest(seen)


@pytest.mark.parametrize("kind", [*KINDS, "given"])
def test_a_seed_gives_the_episodes_that_it_always_gave(kind):
    assert episodes_of(kind) == EPISODE_HASHES[kind]
