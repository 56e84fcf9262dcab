"""What a data set holds."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest

import mazewalk as mw
from mazewalk.datasets import candidates
from mazewalk.datasets.dataset import dataset
from mazewalk.grading.checking.checker import check
from mazewalk.kernels.core.rng import mix
from tests.datasets.recipes import MASK, RECIPES, name_of
from tests.threads import started_threads


def seeds(data, split=None):
    return [seed for batch in data.batches(split) for seed in batch["seed"].tolist()]


def layouts(data, split=None):
    return [cells.tobytes() for batch in data.batches(split) for cells in batch["passages"]]


@pytest.mark.parametrize("recipe", RECIPES, ids=name_of)
def test_each_seed_gives_its_maze_and_route_back(recipe):
    data = dataset(7, 12, seed=5, unsolvable=True, distinct=False, shard_size=5, **recipe)
    assert seeds(data) == [mix(5, number) for number in range(12)]
    for maze, route in data.mazes():
        again = mw.generate(7, seed=maze.seed, **recipe)
        assert (maze, maze.rooms) == (again, again.rooms)
        assert route == mw.solve(maze)


def test_routes_are_shortest_and_labels_right():
    data = dataset(6, 200, algorithm="directed", p=0.7, seed=1, unsolvable=True)
    (batch,) = data
    assert 0 < batch["solvable"].sum() < 200
    for place, passages in enumerate(batch["passages"]):
        graph = mw.Maze.from_passages(passages).to_networkx()
        begin, end = batch["path_offsets"][place : place + 2]
        path = list(map(tuple, batch["path_cells"][begin:end].tolist()))
        assert batch["solvable"][place] == nx.has_path(graph, (0, 0), (5, 5)) == bool(path)
        assert not path or path in nx.all_shortest_paths(graph, (0, 0), (5, 5))


def test_filters_keep_the_first_candidates_that_pass():
    recipe = {"algorithm": "bond", "p": 0.55}
    wanted = []
    for number in range(600):
        route = mw.solve(mw.generate(6, seed=mix(2, number), **recipe))
        if route and 12 <= route.steps <= 14:
            wanted.append(mix(2, number))
    assert len(wanted) > 20
    assert seeds(dataset(6, len(wanted), seed=2, min_steps=12, max_steps=14, **recipe)) == wanted


def test_two_workers_give_as_many_distinct_mazes_as_asked_for():
    data = dataset(8, 200, seed=1, workers=2, distinct=False)
    assert len(set(layouts(data))) == 200


def test_no_layout_is_in_two_splits_even_with_other_end_points():
    split = {"train": 0.8, "test": 0.2}
    data = dataset(3, 190, algorithm="wilson", endpoints="random", seed=1, split=split)
    train, test = set(layouts(data, "train")), set(layouts(data, "test"))
    assert (len(train), len(test), len(train | test)) == (152, 38, 190)


def test_a_hash_collision_only_drops_a_maze(monkeypatch):
    full = candidates.layout_hashes
    monkeypatch.setattr(candidates, "layout_hashes", lambda cells: full(cells) % 64 + 1)
    assert len(set(layouts(dataset(4, 60, seed=1)))) == 60


def test_the_index_survives_growing():
    assert len(set(layouts(dataset(4, 20_000, algorithm="wilson", seed=1)))) == 20_000


def test_neither_workers_nor_shard_size_change_the_data():
    options = {"seed": 9, "split": {"a": 0.6, "b": 0.33, "c": 0.07}, "min_steps": 8}
    with ThreadPoolExecutor(3) as executor:
        ways = [{"workers": 1}, {"workers": 2, "shard_size": 7}, {"executor": executor}]
        runs = [dataset(4, 301, **options, **way) for way in ways]
        found = [[(seeds(data, name), list(data.mazes(name))) for name in "abc"] for data in runs]
    assert found[0] == found[1] == found[2]
    assert [len(numbers) for numbers, _ in found[0]] == [181, 99, 21]


def test_splits_are_dealt_in_turn():
    data = dataset(8, 100, seed=3, split={"train": 80, "test": 20})
    assert seeds(data, "test") == [mix(3, number) for number in range(4, 100, 5)]


@pytest.mark.parametrize(("size", "layouts_in_all"), [(1, 1), (2, 4), (3, 192)])
def test_all_layouts_can_be_had_and_no_more(size, layouts_in_all):
    for seed in range(5):
        data = dataset(size, layouts_in_all, algorithm="wilson", seed=seed)
        assert len(set(layouts(data))) == layouts_in_all
    with pytest.raises(mw.MazeError, match=f"ran out of distinct mazes: found {layouts_in_all} of"):
        list(dataset(size, layouts_in_all + 1, algorithm="wilson", seed=1))


def test_running_out_is_quick_for_a_huge_count():
    with pytest.raises(mw.MazeError, match="found 4 of 1,000,000,000, and the next 1,000 "):
        list(dataset(2, 10**9, algorithm="wilson", seed=1))


@pytest.mark.slow
def test_running_out_is_quick_for_a_huge_maze():
    with pytest.raises(mw.MazeError, match="ran out of distinct mazes: found 1 of 2"):
        list(dataset(400, 2, algorithm="bond", p=1))


def test_a_hard_filter_is_no_false_alarm():
    # About one in 10,000 has a path.
    data = dataset(3, 10, algorithm="directed", p=0.064, seed=1)
    assert all(route for _, route in data.mazes())


def test_a_hopeless_filter_is_blamed_and_not_the_repeats():
    with pytest.raises(mw.MazeError, match=r"ran out of mazes with a route: .* allow unsolvable"):
        list(dataset(2, 1, algorithm="bond", p=0))


@pytest.mark.parametrize("recipe", [{}, {"mask": MASK}, {"algorithm": "site", "p": 0.6}])
def test_picture_columns(recipe):
    columns = ["tiles", "route_mask", "route_tiles"]
    data = dataset(7, 20, seed=1, unsolvable=True, columns=columns, **recipe)
    (batch,) = data
    for place, (maze, route) in enumerate(data.mazes()):
        assert np.array_equal(batch["passages"][place], maze.to_numpy())
        assert np.array_equal(batch["tiles"][place], maze.to_numpy("tiles"))
        for name, solved in ("route_mask", route), ("route_tiles", mw.solve(maze.as_tiles())):
            assert list(map(tuple, np.argwhere(batch[name][place]))) == sorted(solved or [])


@pytest.mark.parametrize("recipe", RECIPES, ids=name_of)
def test_text_reads_back_and_moves_solve_it(recipe):
    options = {"unsolvable": True, "distinct": False, "columns": ["text", "moves"]}
    data = dataset(7, 10, seed=1, workers=1, **options, **recipe)
    (batch,) = data
    for (maze, _), text, moves in zip(data.mazes(), batch["text"], batch["moves"], strict=True):
        assert mw.loads(text) == maze
        assert check(maze, moves)


def test_tunnels_can_make_a_route_shorter_than_rows_plus_columns():
    assert all(route.steps < 8 for _, route in dataset(5, 3, weave=1, max_steps=7, seed=1).mazes())


def test_a_batch_survives_pickling():
    (batch,) = dataset(4, 3, seed=1)
    copy = pickle.loads(pickle.dumps(batch))
    assert (copy.split, copy.count, list(copy)) == ("train", 3, list(batch))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 0}, "count must be at least 1"),
        ({"split": {"a": 0.5, "b": 0.4}}, "add up to 0.9"),
        ({"split": {"a": 1.5, "b": -0.5}}, "share of b"),
        ({"split": {"a": float("nan")}}, "share of a"),
        ({"split": {"../a": 1}}, "a split's name"),
        ({"split": {"a": 0.5, "A": 0.5}}, "letter case"),
        ({"split": "train"}, "split must be like"),
        ({"min_steps": 16}, "no route through 16 cells"),
        ({"max_steps": 5}, "6 steps apart"),
        ({"min_steps": 9, "max_steps": 8}, "max_steps must be at least 9"),
        ({"columns": ["colour"]}, "unknown column"),
        ({"columns": ["tiles"], "shape": "hex"}, "cannot hold a hex"),
        ({"columns": ["route_tiles"], "algorithm": "directed"}, "one-way"),
        ({"columns": ["tiles"], "weave": 0.5}, "cannot hold a woven"),
        ({"columns": ["route_tiles"], "floors": 2}, "tiles cannot hold"),
        ({"columns": np.array(1)}, "unknown column"),
        ({"columns": ["text"], "size": 8200}, "limit of 536,870,911 characters"),
        ({"distinct": np.ones(2)}, "True or False"),
        ({"cell_size": 8}, "is for the image column"),
        ({"columns": ["image"], "cell_size": 1}, "no room between walls"),
        ({"exclude": [1]}, "expected a data set or its folder"),
        ({"shard_size": 0}, "at least 1"),
        ({"workers": 0}, "workers must be"),
        ({"colour": 1}, "no option 'colour'"),
    ],
)
def test_bad_options_are_refused_at_once(options, message):
    with pytest.raises(mw.MazeError, match=message):
        dataset(**{"size": 4, "count": 10, **options})


@pytest.mark.skipif(not mw.COMPILED, reason="only a large maze is shared among threads")
@pytest.mark.parametrize("workers", [1, 2])
def test_kruskal_starts_no_more_threads_than_there_are_workers(monkeypatch, workers):
    started = started_threads(monkeypatch)
    data = dataset(520, 4, algorithm="kruskal", seed=1, workers=workers)
    assert len(list(data.mazes())) == 4
    dataset(520, 1, algorithm="kruskal", columns=["image"], cell_size=3, workers=workers)
    assert len(started) == (workers if workers > 1 else 0)
    mw.generate(520, "kruskal")
    assert len(started) > (workers if workers > 1 else 0)
