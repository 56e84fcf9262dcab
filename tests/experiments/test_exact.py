import csv
from itertools import product
from pathlib import Path

import networkx as nx
import pytest

from mazewalk import MazeError
from mazewalk.experiments.exact import exact_solvability
from mazewalk.experiments.sweep import experiment
from mazewalk.kernels import COMPILED


def reference_rows():
    """Values from a separate frontier program, checked against Graphillion and OEIS."""
    with Path(__file__).with_name("solvability.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            model, size = row.pop("model"), (int(row.pop("rows")), int(row.pop("cols")))
            marks = [pytest.mark.slow] * (min(size) > (9 if COMPILED else 6))
            yield pytest.param(model, size, row, marks=marks, id=f"{model}-{size[0]}x{size[1]}")


@pytest.mark.parametrize(("model", "size", "values"), list(reference_rows()))
def test_reference_values(model, size, values):
    for p, value in values.items():
        found = exact_solvability(size, float(p), model=model)
        assert found == pytest.approx(float(value), rel=1e-11, abs=0)


def brute_force(model, rows, cols, p):
    grid = nx.grid_2d_graph(rows, cols)
    corners = (0, 0), (rows - 1, cols - 1)
    if model == "site":
        parts = [tile for tile in grid if tile not in corners]
    else:
        grid = grid.to_directed() if model == "directed" else grid
        parts = list(grid.edges)
    total = 0
    for opened in product((False, True), repeat=len(parts)):
        closed = [part for part, is_open in zip(parts, opened, strict=True) if not is_open]
        maze = nx.restricted_view(grid, *((closed, []) if model == "site" else ([], closed)))
        if nx.has_path(maze, *corners):
            total += p ** sum(opened) * (1 - p) ** len(closed)
    return total


@pytest.mark.parametrize(
    ("model", "size"),
    [
        *product(("directed", "bond", "site"), [(1, 1), (1, 2), (3, 1), (2, 2)]),
        *product(("bond", "site"), [(2, 3)]),
        pytest.param("directed", (2, 3), marks=pytest.mark.slow),
        ("bond", (4, 2)),
        ("site", (4, 3)),
    ],
)
def test_brute_force(model, size):
    assert exact_solvability(size, 0.37, model=model) == pytest.approx(
        brute_force(model, *size, 0.37), rel=1e-11
    )


@pytest.mark.parametrize("model", ["bond", "site"])
def test_extremes(model):
    assert exact_solvability(5, 0, model=model) == 0
    assert exact_solvability(5, 1, model=model) == 1
    assert exact_solvability((1, 20_000), 0.9, model=model) == 0


def test_a_tiny_p_keeps_its_digits():
    assert exact_solvability(3, 1e-20) == pytest.approx(6e-80, rel=1e-12, abs=0)


@pytest.mark.slow
@pytest.mark.parametrize(("model", "size"), [("bond", 14), ("site", 15), ("site", 16)])
def test_wide_grids_agree_with_simulation(model, size):
    (estimate,) = experiment([size], [0.6], model=model, trials=10**7, exact=True, seed=1)
    assert estimate.share == pytest.approx(estimate.exact, abs=estimate.high - estimate.low)


@pytest.mark.parametrize(
    ("size", "model"),
    [(17, "directed"), (19, "site"), ((16, 17), "bond"), ((10**6, 12), "bond"), (3, "tiles-a")],
)
def test_past_the_limit_it_points_to_simulation(size, model):
    with pytest.raises(MazeError, match="simulat"):
        exact_solvability(size, 0.5, model=model)


@pytest.mark.parametrize(("size", "p"), [(0, 0.5), (2.5, 0.5), (3, 1.5), (3, None), (3, [0.5])])
def test_bad_arguments(size, p):
    with pytest.raises(MazeError):
        exact_solvability(size, p)
