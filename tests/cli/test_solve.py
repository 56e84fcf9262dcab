import json
import math

import networkx as nx
import pytest
from PIL import Image

import mazewalk as mw
from mazewalk.formats.scenarios import MAX_BYTES
from tests.solvers.reference import weighted_graph

CAVE = mw.generate((15, 21), "cave", seed=2)


@pytest.fixture
def cave(tmp_path):
    """Write a map, and its scenarios with NetworkX's lengths to six digits."""
    path = tmp_path / "cave.map"
    rows = ["".join(".@"[tile] for tile in row) for row in CAVE.to_numpy("tiles")]
    path.write_text("type octile\nheight 15\nwidth 21\nmap\n" + "\n".join(rows))
    (y, x), lines = CAVE.start, ["version 1"]
    lengths = nx.single_source_dijkstra_path_length(weighted_graph(CAVE, True), CAVE.start)
    for (row, col), length in lengths.items():
        lines.append(f"0\tmaps/cave.map\t21\t15\t{x}\t{y}\t{col}\t{row}\t{length:g}")
    path.with_suffix(".scen").write_text("\n".join(lines) + "\n")
    return path


@pytest.mark.parametrize("flags", [[], ["--diagonal"], ["--method", "jps"], ["--method", "astar"]])
def test_every_scenario_matches(cli, cave, flags):
    result = cli("solve", cave, "--scenarios", cave.with_suffix(".scen"), "--json", *flags)
    report = json.loads(result.stdout)
    assert (result.exit_code, result.stderr) == (0, "")
    assert report["matched"] == report["scenarios"] == len(list(CAVE.cells()))
    assert report["results"][0]["start"] == list(CAVE.start)


def test_a_wrong_length_and_a_missing_path_are_reported(cli, tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 1\nwidth 4\nmap\n..@.\n")
    rows = "version 1\n0 a.map 4 1 0 0 1 0 1\n0 a.map 4 1 0 0 1 0 2\n0 a.map 4 1 0 0 3 0 3\n"
    result = cli("solve", tmp_path / "a.map", "--scenarios", "-", input=rows)
    _, *lines, summary = result.stdout.splitlines()
    assert [line.split()[4:] for line in lines] == [
        ["1.000", "ok"],
        ["1.000", "shorter"],
        ["no", "path", "longer"],
    ]
    assert (result.exit_code, summary[-7:]) == (1, "1 of 3.")


def test_a_renamed_map_gets_a_note_and_another_map_an_error(cli, cave):
    scenarios, other = cave.with_suffix(".scen"), cave.with_name("other.map")
    other.write_text(cave.read_text())
    renamed = cli("solve", other, "--scenarios", scenarios)
    assert (renamed.exit_code, "for 'cave.map', not 'other.map'" in renamed.stderr) == (0, True)
    other.write_text(cave.read_text().replace("@", "."))
    wrong = cli("solve", other, "--scenarios", scenarios)
    assert (wrong.exit_code, wrong.stdout, "give that other map" in wrong.stderr) == (2, "", True)


@pytest.mark.parametrize("flags", [["--nearest"], ["--turn-cost", "1"], ["--start", "0,0"]])
def test_flags_that_scenarios_would_ignore_are_refused(cli, cave, flags):
    result = cli("solve", cave, "--scenarios", cave.with_suffix(".scen"), *flags)
    assert (result.exit_code, f"drop {flags[0]}" in result.stderr) == (2, True)


def test_points_and_the_length_are_in_metres_and_the_cost_in_tiles(cli, tmp_path):
    Image.new("L", (4, 3), 254).save(tmp_path / "room.pgm")
    (tmp_path / "room.yaml").write_text(
        "image: room.pgm\nresolution: 0.5\norigin: [10, 20, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    ends = "--start-at", "10.1,20.1", "--goal-at", "11.1,21.1", "--diagonal"
    result = json.loads(cli("solve", tmp_path / "room.yaml", *ends, "--json").stdout)
    assert result["points"] == [[10.25, 20.25], [10.75, 20.75], [11.25, 21.25]]
    assert (result["cost"], result["length"]) == (2 * math.sqrt(2), math.sqrt(2))
    assert result["unit"] == "metres"
    drawn = cli("solve", tmp_path / "room.yaml", *ends, "-o", tmp_path / "route.png")
    assert "(2 steps, cost 2.828, 1.414 metres)" in drawn.stdout


@pytest.mark.parametrize("name", ["near.txt", "near.json", "near.png", "near.svg", "near.html"])
def test_the_nearest_route_is_written_but_is_no_solution(cli, tmp_path, name):
    flags = "--goal", "2,2", "--nearest", "--turn-cost", "0.5", "--json", "-o", tmp_path / name
    result = cli("solve", "-", *flags, input="3\n0 0 0\n1 1 0\n0 0 1\n")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["solved"], report["path"][-1]) == (1, False, [1, 2])
    assert (report["cost"], report["reason"]) == (3.5, "the goal (2, 2) is a wall")
    assert (tmp_path / name).stat().st_size


def test_scenarios_are_read_no_further_than_their_limit(cli, cave, monkeypatch):
    monkeypatch.setattr("mazewalk.cli.scenarios.read_scenarios", None)
    result = cli("solve", cave, "--scenarios", "-", input=" " * (MAX_BYTES + 1))
    assert (result.exit_code, f"{MAX_BYTES // 10**6} MB" in result.stderr) == (2, True)
