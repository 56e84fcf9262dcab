"""Keeping a data set apart from others."""

import json

import pytest

import mazewalk as mw


def small(count, **options):
    """There are 192 such layouts."""
    return mw.dataset(3, count, **{"algorithm": "wilson", "seed": 1, **options})


def layouts(data):
    return [cells.tobytes() for batch in data for cells in batch["passages"]]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_three_sets_share_out_all_layouts(tmp_path, cli):
    small(100, split={"train": 0.5, "test": 0.5}).save(tmp_path / "a", format="jsonl")
    small(50, seed=2, endpoints="random", exclude=tmp_path / "a").save(tmp_path / "b")
    command = [
        "dataset",
        3,
        "-a",
        "wilson",
        "--exclude",
        tmp_path / "a",
        "--exclude",
        tmp_path / "b",
    ]
    assert cli(*command, "--count", 42, "-o", tmp_path / "c").exit_code == 0
    assert (
        len({cells for name in "abc" for cells in layouts(mw.load_dataset(tmp_path / name))}) == 192
    )
    assert "found 42 of 43" in cli(*command, "--count", 43, "-o", tmp_path / "d").stderr


def test_the_same_seed_goes_on_where_the_excluded_set_ended():
    whole = layouts(mw.dataset(6, 5010, seed=1))
    assert layouts(mw.dataset(6, 10, seed=1, exclude=mw.dataset(6, 5000, seed=1))) == whole[5000:]


def test_repeats_can_be_allowed_while_other_sets_are_kept_out():
    kept = layouts(small(100, distinct=False, exclude=[small(190)]))
    assert (len(kept), set(kept)) == (100, set(layouts(small(192))[190:]))
    with pytest.raises(mw.MazeError, match="all repeats or excluded"):
        list(small(100, distinct=False, exclude=small(192)))


def test_resuming_needs_the_same_layouts_kept_out(tmp_path):
    def save(exclude):
        small(80, seed=2, shard_size=20, exclude=exclude).save(tmp_path)

    save([small(50), small(30, seed=3)])
    whole = files(tmp_path)
    assert json.loads(whole["manifest.json"])["version"] == 2
    (tmp_path / "train-00002.npz").unlink()
    for other in None, small(50):
        with pytest.raises(mw.MazeError, match="other exclusions"):
            save(other)
    save([small(30, seed=3), small(50)])
    assert files(tmp_path) == whole


def test_a_folder_made_without_exclusions_is_not_taken_for_one_with_them(tmp_path):
    small(10).save(tmp_path)
    with pytest.raises(mw.MazeError, match="other exclusions"):
        small(10, exclude=small(5)).save(tmp_path)


def test_such_a_set_converts_without_the_sets_that_it_excluded(tmp_path):
    data = small(80, shard_size=20, split={"train": 0.8, "test": 0.2}, exclude=small(50))
    data.save(tmp_path / "npz")
    data.save(tmp_path / "made", format="jsonl")
    for _ in range(2):
        mw.load_dataset(tmp_path / "npz").save(tmp_path / "converted", format="jsonl")
        assert files(tmp_path / "converted") == files(tmp_path / "made")
        (tmp_path / "converted" / "test-00001.jsonl").unlink()


def test_a_folder_without_a_data_set_is_refused_at_once(tmp_path):
    with pytest.raises(mw.MazeFormatError, match="no data set"):
        small(1, exclude=tmp_path)
