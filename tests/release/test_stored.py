"""Files that a release wrote open, whole, for good. The samples in stored/ are never rewritten."""

import csv
import json
import pickle
from dataclasses import asdict
from pathlib import Path

import pytest

import mazewalk as mw

STORED = Path(__file__).with_name("stored")
MAZES = {
    "tiles": {"size": (5, 7), "algorithm": "tiles-b"},
    "one-way": {"size": (4, 5), "algorithm": "directed", "p": 0.7},
    "wrapped": {"size": 4, "wrap": True, "start": (1, 1), "goals": [(0, 3), (3, 0)]},
    "masked": {"size": None, "mask": [[0, 1, 1], [1, 1, 1], [1, 1, 0]]},
    "hex": {"size": (3, 4), "shape": "hex"},
    "triangle": {"size": (3, 6), "shape": "triangle"},
    "polar": {"size": 4, "shape": "polar"},
}
SEED = 2**64 - 1
NEWER_MAZES = {
    "floors": {"size": 3, "floors": 2},
    "woven": {"size": 7, "weave": 1},
    "cairo": {"size": 4, "shape": "cairo"},
    "organic": {"size": 8, "shape": "organic"},
}
NEWER_DATASET = {"size": 3, "floors": 2, "count": 3, "seed": 7, "columns": ["id"]}
DATASET = {
    "size": (3, 4),
    "count": 5,
    "algorithm": "bond",
    "p": 0.6,
    "seed": 7,
    "split": {"train": 3, "test": 2},
    "unsolvable": True,
    "columns": ["tiles", "route_mask", "route_tiles", "text", "moves"],
}


@pytest.mark.parametrize("name", MAZES)
def test_maze_json_version_1(name):
    maze = mw.load(STORED / "maze-1" / f"{name}.json")
    assert (maze, maze.seed) == (mw.generate(seed=SEED, **MAZES[name]), SEED)


@pytest.mark.parametrize("name", MAZES)
def test_pickles_of_release_1(name):
    maze, route = pickle.loads((STORED / "pickle-1" / f"{name}.pickle").read_bytes())
    made = mw.generate(seed=SEED, **MAZES[name])
    assert (maze, maze.seed, hash(maze)) == (made, SEED, hash(made))
    assert route == mw.solve(maze) == mw.solve(made)
    assert route is None or route.moves == mw.solve(made).moves


def newer_mazes():
    made = {name: mw.generate(seed=SEED, **making) for name, making in NEWER_MAZES.items()}
    return made | {
        "rooms": mw.generate(14, "dungeon", seed=SEED),
        "costs": mw.Maze.from_costs([[1, 2.5], [0, 300]]),
        "whole-costs": mw.Maze.from_costs([[1, 2], [9, 3]]),
    }


@pytest.mark.parametrize("name", [*NEWER_MAZES, "rooms", "costs", "whole-costs"])
def test_pickles_with_floors_crossings_rooms_and_costs(name):
    maze, route = pickle.loads((STORED / "pickle-2" / f"{name}.pickle").read_bytes())
    made = newer_mazes()[name]
    solved = mw.solve(made)
    assert (maze, maze.seed, maze.rooms) == (made, made.seed, made.rooms)
    assert (route, route.moves, route.cost) == (solved, solved.moves, solved.cost)


@pytest.mark.parametrize("name", ["tiles", "walls"])
def test_png_label_of_release_1(name):
    making = MAZES.get(name, {"size": (4, 6), "start": (1, 1), "goals": [(2, 4)]})
    assert mw.load(STORED / "png-1" / f"{name}.png") == mw.generate(seed=SEED, **making)


@pytest.mark.parametrize("name", NEWER_MAZES)
def test_maze_json_version_2(name):
    assert mw.load(STORED / "maze-2" / f"{name}.json") == mw.generate(
        seed=SEED, **NEWER_MAZES[name]
    )


def test_maze_json_with_costs_and_rooms():
    assert mw.load(STORED / "maze-2" / "costs.json") == mw.Maze.from_costs([[1, 2.5], [0, 300]])
    rooms = mw.load(STORED / "maze-2" / "rooms.json").rooms
    assert rooms == mw.generate(14, "dungeon", seed=SEED).rooms != ()


def test_data_set_version_2():
    stored, made = mw.load_dataset(STORED / "dataset-2"), mw.dataset(**NEWER_DATASET)
    assert [batch["id"].tolist() for batch in stored] == [batch["id"].tolist() for batch in made]
    assert list(stored.mazes()) == list(made.mazes())


def test_maze_json_version_1_with_a_route():
    path = STORED / "maze-1" / "solved.json"
    assert mw.check(mw.load(path), path.read_text()).shortest


@pytest.mark.parametrize("form", ["npz", "jsonl", "parquet"])
def test_data_set_version_1(form):
    if form == "parquet":
        pytest.importorskip("pyarrow")

    def contents(data):
        return [(batch.split, {name: batch[name].tolist() for name in batch}) for batch in data]

    stored, made = mw.load_dataset(STORED / "dataset-1" / form), mw.dataset(**DATASET)
    assert contents(stored) == contents(made)
    assert list(stored.mazes()) == list(made.mazes())


def test_experiment_results_are_still_what_their_seed_gives():
    results = json.loads((STORED / "experiment-1" / "results.json").read_text())
    assert {result["model"] for result in results} == {"directed", "bond", "site", "tiles-a"}
    for result in results:
        (estimate,) = mw.experiment(
            [(result["rows"], result["cols"])],
            None if result["p"] is None else [result["p"]],
            exact=result["exact"] is not None,
            **{name: result[name] for name in ("model", "trials", "seed")},
        )
        assert {name: asdict(estimate)[name] for name in result} == pytest.approx(result)


def test_experiment_csv_keeps_its_columns(cli, tmp_path):
    cli("experiment", "--size", 3, "--trials", 99, "--exact", "--seed", 1, "-o", tmp_path / "a.csv")
    (stored,) = csv.DictReader((STORED / "experiment-1" / "results.csv").read_text().splitlines())
    (written,) = csv.DictReader((tmp_path / "a.csv").read_text().splitlines())
    assert stored.items() <= written.items()
