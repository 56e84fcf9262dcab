"""The columns for models: ids, images and tokens, and rows as a data loader takes them."""

import io
import pickle

import numpy as np
import pytest
from PIL import Image

import mazewalk as mw
from tests.datasets.recipes import RECIPES, name_of

SPLIT = {"train": 0.8, "test": 0.2}


def ids(**options):
    data = mw.dataset(4, 50, split=SPLIT, columns=["id"], **options)
    return [id for split in SPLIT for batch in data.batches(split) for id in batch["id"].tolist()]


def test_an_id_gives_split_and_index_and_differs_between_sets():
    first = ids(seed=1)
    assert first == ids(seed=1, shard_size=7, workers=2)
    places = [f"train-{index}" for index in range(40)] + [f"test-{index}" for index in range(10)]
    assert [id.rpartition("-")[0] for id in first] == places
    assert len({*first, *ids(seed=2)}) == 100
    assert first[0] == "train-0-d41d0239"


def test_images_are_the_maze_without_and_with_its_route(tmp_path):
    options = {"algorithm": "bond", "p": 0.4, "unsolvable": True, "endpoints": "random"}
    data = mw.dataset(5, 8, seed=1, columns=["image"], cell_size=12, **options)
    (batch,) = data
    assert 0 < batch["solvable"].sum() < 8
    for place, (maze, route) in enumerate(data.mazes()):
        for name, shown in ("image", None), ("solved_image", route):
            mw.draw(maze, tmp_path / "maze.png", route=shown, style=mw.Style(cell_size=12))
            assert batch[name][place] == (tmp_path / "maze.png").read_bytes()
    assert len({Image.open(io.BytesIO(png)).size for png in batch["image"]}) == 1


def test_weaves_without_a_crossing_are_drawn_at_the_size_of_the_others():
    data = mw.dataset(7, 8, seed=1, weave=0.05, columns=["image"])
    assert {bool(maze.crossings) for maze, _ in data.mazes()} == {False, True}
    assert len({Image.open(io.BytesIO(png)).size for png in next(iter(data))["image"]}) == 1


def test_tokens_are_as_documented():
    data = mw.dataset((2, 2), 1, seed=1, columns=["tokens"])
    (batch,) = data
    assert batch["passages"][0].tolist() == [[6, 8], [3, 8]]
    assert batch["tokens"][0].tolist() == [1, 3, 21, 23, 2, 18, 4, 23, 2, 5, 11, 10, 7, 0]
    assert " ".join(data.vocabulary[token] for token in batch["tokens"][0]) == (
        "<maze> <start> cell6 cell8 <row> cell3 <goal> cell8 <row> <route> side2 side1 <end> <pad>"
    )


@pytest.mark.parametrize("recipe", RECIPES, ids=name_of)
def test_tokens_decode_to_the_maze_and_its_moves(recipe):
    options = {"unsolvable": True, "distinct": False, "columns": ["tokens", "moves"]}
    data = mw.dataset(7, 10, seed=1, **options, **recipe)
    (batch,) = data
    expected = zip((maze for maze, _ in data.mazes()), batch["moves"].tolist(), strict=True)
    assert list(map(data.decode, batch["tokens"])) == list(expected)
    prompts = np.argmax(batch["tokens"] == data.vocabulary.index("<route>"), axis=1)
    assert len(set(prompts)) == 1


def test_tokens_hold_a_start_that_is_the_goal():
    data = mw.dataset(1, 1, columns=["tokens"])
    assert data.decode(next(iter(data))["tokens"][0]) == (mw.generate(1), "")


@pytest.mark.parametrize(
    ("tokens", "message"),
    [
        ([1, 3, 17, 4, 23, 2, 5, 10], "end after 8; expected a side or <end>"),
        ([1, 3, 17, 4, 23, 2, 5, 10, 0], "token 8: expected a side or <end>, found <pad>"),
        ([1, 3, 17, 4, 23, 23, 5, 10, 7], "token 5: expected <row>, found cell8"),
        ([1, 3, 17, 4, 99, 2, 5, 10, 7], "token 4: expected a cell, found 99"),
        ([1, 3, 17, 23, 2, 5, 10, 7], "no <goal>"),
        ([1, 3, 16, 4, 23, 2, 5, 10, 7], "leaves the grid"),
        ([1, 3, 17, 4, 23, 2, 5, 14, 7], "5 is no action"),
        ([[1, 3]], "one sequence"),
        ([1, [3]], "one sequence"),
        ([1.0, 3.0], "one sequence"),
        ([1, 2**70], "token 1: expected a cell"),
    ],
)
def test_broken_tokens_are_refused(tokens, message):
    with pytest.raises(mw.MazeFormatError, match=message):
        mw.dataset((1, 2), 1).decode(tokens)


@pytest.mark.parametrize(
    "recipe", [{"weave": 1}, {"shape": "polar"}, {"algorithm": "site", "p": 0.8}]
)
def test_a_sequence_with_one_wrong_token_is_another_maze_or_is_refused(recipe):
    data = mw.dataset(4, 1, seed=1, columns=["tokens"], **recipe)
    (sound,), random, refused = next(iter(data))["tokens"], np.random.default_rng(1), 0
    end = sound.tolist().index(data.vocabulary.index("<end>"))
    for place, step in zip(random.integers(end, size=200), random.integers(1, 9, 200), strict=True):
        tokens = sound.copy()
        tokens[place] += step
        try:
            assert data.decode(tokens) != data.decode(sound)
        except mw.MazeFormatError:
            refused += 1
    assert refused > 100


def test_rows_come_in_any_order_and_stack(tmp_path):
    options = {"algorithm": "bond", "p": 0.6, "unsolvable": True, "columns": ["id", "image"]}
    mw.dataset(4, 20, seed=1, split=SPLIT, shard_size=6, **options).save(tmp_path)
    data = mw.load_dataset(tmp_path)
    solved = [*data.mazes("train"), *data.mazes("test")]
    assert (len(data), len(data["train"]), len(data["test"])) == (20, 16, 4)
    for index in np.random.default_rng(1).permutation(20):
        row, (maze, route) = data[index], solved[index]
        assert (int(row["seed"]), row["steps"]) == (maze.seed, route.steps if route else -1)
        assert np.array_equal(row["passages"], maze.to_numpy())
        assert list(map(tuple, row["path"][: row["steps"] + 1])) == list(route or [])
        assert (row["path"][row["steps"] + 1 :] == -1).all()
    stacked = {name: np.stack([row[name] for row in data[:]]) for name in data[0]}
    assert (stacked["image"].shape[::3], stacked["path"].shape) == ((20, 3), (20, 16, 2))
    np.testing.assert_equal(data[-1], pickle.loads(pickle.dumps(data["test"]))[3])
    data[0]["passages"][:] = 0
    assert data[0]["passages"].any()
    for index in 20, -21:
        with pytest.raises(IndexError):
            data[index]
