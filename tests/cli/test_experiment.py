import csv
import json
import sys
from dataclasses import asdict
from xml.etree import ElementTree

import pytest
from PIL import Image

from mazewalk import COMPILED
from mazewalk.cli.options.sweeps import parse_chances, parse_sizes
from mazewalk.experiments import sweep
from mazewalk.experiments.sweep import experiment

SMALL = ["experiment", "--size", "3,2x4", "-p", "0.5,0.8", "--trials", "1e3", "--seed", "1"]
FIELDS = ["model", "rows", "cols", "p", "trials", "solved", "share", "low", "high", "seed", "exact"]


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("5, 10x20", [5, (10, 20)]),
        ("2:4", [(2, 2), (3, 3), (4, 4)]),
        ("5:16:5,50", [(5, 5), (10, 10), (15, 15), 50]),
        ("5x10:5x30:10", [(5, 10), (5, 20), (5, 30)]),
        ("1x5:2x5", [(1, 5), (2, 5)]),
        ("1x2:3x6:1x2", [(1, 2), (2, 4), (3, 6)]),
        ("7:7", [(7, 7)]),
    ],
)
def test_sizes(text, sizes):
    assert parse_sizes(text) == sizes


def test_a_range_of_p_has_no_rounding_noise():
    assert parse_chances("0.1:0.3:0.1,1") == [0.1, 0.2, 0.3, 1]


def test_json_is_what_the_library_gives(cli):
    found = json.loads(cli(*SMALL, "--exact", "--json").stdout)
    expected = experiment([3, (2, 4)], [0.5, 0.8], trials=1000, exact=True, seed=1)
    assert found == list(map(asdict, expected))
    assert list(found[0]) == FIELDS


def test_the_table_names_a_fresh_seed_that_repeats_it(cli):
    words = ["experiment", "--size", "4", "--model", "tiles-a", "--trials", "100"]
    table = cli(*words).stdout
    assert table.splitlines()[2].split() == ["size", "trials", "solved", "share", "95%", "interval"]
    assert cli(*words, "--seed", table.split()[2].rstrip(":")).stdout == table


def test_exact_values_only_for_small_sizes(cli):
    found = json.loads(cli(*SMALL, "--exact-up-to", 2, "--json").stdout)
    assert [row["exact"] is not None for row in found] == [False, False, True, True]


def test_csv_and_json_files_lose_nothing(cli, tmp_path):
    cli(*SMALL, "--exact-up-to", 2, "-o", tmp_path / "a.CSV")
    printed = cli(*SMALL, "--exact-up-to", 2, "--json", "-o", tmp_path / "a.json").stdout
    assert (tmp_path / "a.json").read_text() == printed
    with (tmp_path / "a.CSV").open(newline="") as file:
        assert list(csv.DictReader(file)) == [
            {name: "" if value is None else str(value) for name, value in row.items()}
            for row in json.loads(printed)
        ]


def test_plots_and_a_report(cli, tmp_path):
    docx = pytest.importorskip("docx")
    for name in ("a.png", "a.svg", "a.docx"):
        assert cli(*SMALL, "--exact", "-o", tmp_path / name).exit_code == 0
    with Image.open(tmp_path / "a.png") as image:
        assert image.format == "PNG"
    assert "p = 0.8" in list(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    (table,) = docx.Document(tmp_path / "a.docx").tables
    assert table.cell(1, 6).text == "0.2770996094"


@pytest.mark.skipif(not COMPILED, reason="too many trials to run uncompiled")
def test_the_course(cli, tmp_path):
    words = ["--course", "--trials", 2000, "--exact-up-to", 8, "--seed", 1]
    result = cli("experiment", *words, "-o", tmp_path / "a.json")
    assert "never becomes very unlikely" in result.stdout
    assert len(json.loads((tmp_path / "a.json").read_text())) == 20


def test_ctrl_c_prints_what_is_finished_and_keeps_the_old_file(cli, tmp_path, monkeypatch):
    expected = json.loads(cli(*SMALL, "--json").stdout)
    count_solved = sweep.count_solved

    def interrupted(chunk):
        if chunk.slot == 2:
            raise KeyboardInterrupt
        return count_solved(chunk)

    monkeypatch.setattr(sweep, "count_solved", interrupted)
    old = tmp_path / "a.csv"
    old.write_text("old")
    result = cli(*SMALL, "--json", "-o", old)
    assert (result.exit_code, old.read_text()) == (130, "old")
    assert json.loads(result.stdout) == expected[:2]
    assert "stopped early" in result.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "give --size"),
        ("--size 5 --trials 0", "at least 1"),
        ("--size 5 --trials 1.5", "whole number"),
        ("--size 5 --trials 1e999999999", "whole number"),
        ("--size 5,", "expected a size"),
        ("--size 5-20", "FIRST:LAST:STEP"),
        ("--size 20:5", "ends before"),
        ("--size 5:20:0", "above 0"),
        ("--size 5:6:7:8", "FIRST:LAST:STEP"),
        ("--size 1x1:3x9", "equally many"),
        ("--size 1:999999999999", "more than 100,000"),
        ("--size 1:60000,1:60000,1:60000", "the list has more than 100,000"),
        ("--size 5 -p 0.1:0.9", "needs a step"),
        ("--size 5 -p 0.1:0.2:0.9", "longer than the range"),
        ("--size 5 -p 0:1:1e-300", "more than 100,000"),
        ("--size 5 -p nan", "from 0 to 1"),
        ("--size 5 -p 80", "from 0 to 1"),
        ("--size 5 -p 0.5 --model tiles-a", "has no p"),
        ("--size 5 --model tiles-a --exact", "no exact method"),
        ("--size 5,40 --exact", "simulation"),
        ("--size 5 --workers 0", "workers"),
        ("--size 5 -o a.pdf", "suffix"),
        ("--size 5 -o nowhere/a.csv", "No such file"),
        ("--size 5 -o a.png", "'report' extra"),
        ("--size 5 --scheduler unused", "'cluster' extra"),
        ("--course --size 5", "takes no"),
        ("--course --trials 10", "at least 1,000"),
    ],
)
def test_bad_arguments_fail_before_any_work(cli, words, message, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(sweep, "run_in_order")
    for module in ("matplotlib", "distributed"):
        monkeypatch.setitem(sys.modules, module, None)
    result = cli("experiment", *words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
