"""Making a kit, reading what is in it, and the three forms of the result."""

import csv
import hashlib
import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import networkx as nx
import pytest

import mazewalk as mw
from mazewalk.classroom import tiles
from mazewalk.classroom.marking.kit import grade_kit, make_kit
from mazewalk.classroom.marking.roster import read_roster
from mazewalk.formats.source import Source

RECORD = Path("kit/students/student-a/record.json")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def right_record(tmp_path_factory):
    folder = tmp_path_factory.mktemp("right")
    make_kit("tiles", ["student-a"], folder / "kit", 1)
    (folder / "maze.py").write_text("from mazewalk.classroom.tiles import *")
    command = [sys.executable, "kit/driver.py", "maze.py", RECORD.parent, "30"]
    subprocess.run(command, cwd=folder, check=True)
    return (folder / RECORD).read_text()


def contents(folder):
    files = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_each_student_has_their_own_mazes_whoever_else_is_in_the_class():
    make_kit("tiles", ["a", "b"], Path("both"), 1)
    make_kit("tiles", ["b"], Path("alone"), 1)
    assert (
        contents("both/students/b") == contents("alone/students/b") != contents("both/students/a")
    )


@pytest.mark.parametrize(
    ("course", "digest"), [("tiles", "4a91068662ad97a1"), ("cells", "6584ac97fc8dfdf5")]
)
def test_a_seed_keeps_giving_the_same_kit(course, digest):
    """Grading makes the mazes again, so a change would spoil every kit that has been made."""
    make_kit(course, ["student-a", "Étudiante B"], Path("kit"), 1)
    assert hashlib.sha256(b"".join(contents("kit/students").values())).hexdigest()[:16] == digest


def test_the_mazes_are_of_every_kind_and_the_bad_files_are_bad():
    make_kit("tiles", ["a"], Path("kit"), 3)
    mazes, kinds = Path("kit/students/a/mazes"), set()
    for path in [*mazes.glob("maze-*"), *mazes.glob("untidy-*")]:
        tiles.Maze(1).read(path)
        maze = mw.load(path, format="tiles")
        graph, ends = maze.to_networkx(), (maze.start, *maze.goals)
        kinds.add((maze.rows % 2, all(end in graph for end in ends) and nx.has_path(graph, *ends)))
    assert len(kinds) == 4
    bad = list(mazes.glob("bad-*"))
    assert len(bad) == 11
    for path in bad:
        with pytest.raises(tiles.MazeFormatException):
            tiles.Maze(1).read(path)


@pytest.mark.parametrize(
    "text",
    [
        "Student A\nStudent B\n",
        "\ufeff# Class 1\r\n\r\n Student A \r\nStudent B",
        "Name\nStudent A\nStudent B",
        '"Student A",,\n"Student B",,\n,,\n',
        'Class list\nID,Name,Group\n1,"Student A",x\n2,Student B,y\n',
        'Name,Notes\nStudent A,"two\nlines"\nStudent B,\n',
        "Name;Username\nx;Student A\ny;Student B\n",
        "Student\tGroup\nStudent A\t1\nStudent B\t2\n",
    ],
)
def test_rosters(text):
    assert read_roster(Source("names", text.encode())) == ["Student A", "Student B"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a\n../b", "line 2: '../b' cannot name a folder"),
        ("a\n-rf", "cannot name a folder"),
        ("a\nb\nA", "line 3: 'A' is already on line 1"),
        ("a\t1\nb\t2", "several columns"),
        ("a,a@example.org\nb,b@example.org", "several columns"),
        ("name,group\n,1", "line 2: '' is no name"),
        ("a" * 300, "too long"),
        ("\n", "no students"),
        ("\n".join(map(str, range(5001))), "at most 5,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_roster_makes_no_kit(cli, text, words):
    Path("names").write_text(text)
    result = cli("classroom", "kit", "tiles", "--students", "names", "-o", "kit")
    assert (result.exit_code, Path("kit").exists()) == (2, False)
    assert words in result.stderr


def test_a_kit_does_not_overwrite_records(cli):
    make_kit("cells", ["a"], Path("kit"), 1)
    before = contents("kit")
    result = cli("classroom", "kit", "cells", "--students", "-", "-o", "kit", input="a")
    assert (result.exit_code, contents("kit")) == (2, before)


def test_table_csv_and_json(cli, right_record):
    cli(
        "classroom",
        "kit",
        "tiles",
        "--students",
        "-",
        "-o",
        "kit",
        "--seed",
        1,
        input="student-a\n=b",
    )
    RECORD.write_text(right_record)
    assert cli("classroom", "grade", "kit").stdout.splitlines()[1].split() == (
        ["student-a", "120", "120", "40", "30", "10", "40"]
    )
    rows = list(csv.DictReader(io.StringIO(cli("classroom", "grade", "kit", "--csv").stdout)))
    assert [(row["student"], row["points"]) for row in rows] == [("student-a", "120"), ("'=b", "0")]
    first, second = json.loads(cli("classroom", "grade", "kit", "--json").stdout)
    assert (first["points"], first["reasons"]) == (120, [])
    assert (second["student"], second["reasons"][0]["reason"]) == ("=b", "record.json is missing")


def test_a_stored_kit_and_record_of_version_1_still_open():
    """The record is the Java driver's, of a solution whose `solve` always returns true."""
    with zipfile.ZipFile(Path(__file__).with_name("version-1.zip")) as stored:
        stored.extractall("kit")
    (grade,) = grade_kit(Path("kit"))
    assert grade.parts == {"read_write": 40, "solving": 26, "algorithm_a": 10, "algorithm_b": 40}


def test_grading_does_not_believe_the_files_that_a_submission_can_change(right_record):
    make_kit("tiles", ["student-a"], Path("kit"), 1)
    RECORD.write_text(right_record)
    for path in RECORD.parent.rglob("*.txt"):
        path.write_text("1\n0\n")
    assert grade_kit(Path("kit"))[0].points == 120


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[: len(text) // 2], "garbled: it is no JSON from line"),
        (lambda text: "[" * 100_000, "garbled: it is no JSON"),
        (lambda text: "[]", "garbled: it lacks"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer version"),
        (lambda text: text.replace('"mazes": "', '"mazes": "x'), "another student's or kit's"),
        (lambda text: text.replace('"read-20"', '"x"'), "lacks calls of the case read-20"),
        (lambda text: text.replace('"returned"', "{}", 1), "no call"),
        (lambda text: text.replace('"value": true', '"value": [1]', 1), "no call"),
        (lambda text: text.replace('"printed": "', '"printed": "' + "2" * 20_000, 1), "no call"),
        (lambda text: text + " " * 32_000_000, "over the limit of 32 MB"),
    ],
)
def test_a_garbled_record_scores_nothing_and_says_why(right_record, spoil, words):
    make_kit("tiles", ["student-a"], Path("kit"), 1)
    RECORD.write_text(spoil(right_record))
    (grade,) = grade_kit(Path("kit"))
    assert grade.points == 0
    assert words in grade.feedback


@pytest.mark.skipif(os.name == "nt", reason="makes a named pipe")
@pytest.mark.parametrize(
    "make", [lambda: os.mkfifo(RECORD), lambda: RECORD.symlink_to("calls.txt")]
)
def test_a_record_that_is_no_plain_file_is_not_opened(make):
    make_kit("tiles", ["student-a"], Path("kit"), 1)
    make()
    assert "not a plain file" in grade_kit(Path("kit"))[0].feedback


@pytest.mark.parametrize(
    "change",
    [{"version": 2}, {"course": []}, {"seed": -1}, {"students": ["../x"]}, {"students": []}],
)
def test_a_garbled_kit_is_an_error(cli, change):
    make_kit("cells", ["a"], Path("kit"), 1)
    path = Path("kit/kit.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    result = cli("classroom", "grade", "kit")
    assert result.exit_code == 2
    assert "kit.json" in result.stderr
