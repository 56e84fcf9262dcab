"""Making a kit, reading what is in it, and the three forms of the result."""

import csv
import io
import json
from contextlib import suppress
from pathlib import Path

import networkx as nx
import pytest

import mazewalk as mw
from mazewalk.classroom import tiles
from mazewalk.classroom.marking.kit import make_kit
from mazewalk.classroom.marking.roster import read_roster
from mazewalk.formats.source import Source
from tests.mutation import damaged_bytes, damaged_documents


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder):
    files = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_each_student_has_their_own_mazes_whoever_else_is_in_the_class():
    make_kit("tiles", ["a", "b"], Path("both"), 1)
    make_kit("tiles", ["b"], Path("alone"), 1)
    assert (
        contents("both/students/b") == contents("alone/students/b") != contents("both/students/a")
    )


@pytest.mark.filterwarnings("ignore:an end point is a wall")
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
        ("1" * 1_000_000, "too long"),
        ("a\n" * 5_000_001, "over the limit of 10 MB"),
        ("ann\nuser\nbob", "line 2: 'user' may be a heading or a student"),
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


def test_a_damaged_roster_gives_folder_names_or_a_clear_error():
    read = []
    for damaged in damaged_bytes(b'Class\nID,Name\n1,"Student A"\n2,Student B\n', 300):
        with suppress(mw.MazeFormatError):
            read += read_roster(Source("names", damaged))
    assert len(read) > 200
    assert all(name.isprintable() and Path(name).name == name for name in read)


def test_a_kit_does_not_overwrite_records(cli):
    make_kit("cells", ["a"], Path("kit"), 1)
    before = contents("kit")
    result = cli("classroom", "kit", "cells", "--students", "-", "-o", "kit", input="a")
    assert (result.exit_code, contents("kit")) == (2, before)


def test_ctrl_c_leaves_no_part_of_a_kit():
    def students():
        yield "a"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make_kit("tiles", students(), Path("kit"), 1)
    assert not Path("kit").exists()


def test_what_an_interrupt_has_no_time_to_delete_is_no_kit_and_in_no_ones_way(cli, monkeypatch):
    def students():
        yield "a"
        raise KeyboardInterrupt

    monkeypatch.setattr("mazewalk.classroom.marking.kit._SECONDS_TO_DISCARD", 0)
    with pytest.raises(KeyboardInterrupt):
        make_kit("cells", students(), Path("kit"), 1)
    assert "found no kit.json" in cli("classroom", "grade", "kit").stderr
    make_kit("cells", ["b"], Path("kit"), 1)
    assert sorted(path.name for path in Path("kit").iterdir()) == ["kit.json", "students"]
    assert [path.name for path in Path("kit/students").iterdir()] == ["b"]


def test_table_csv_and_json(cli):
    cli("classroom", "kit", "tiles", "--students", "-", "-o", "kit", input="=b")
    table = cli("classroom", "grade", "kit").stdout.splitlines()
    assert table[1].split() == ["=b", "0", "120", "0", "0", "0", "0"]
    (row,) = csv.DictReader(io.StringIO(cli("classroom", "grade", "kit", "--csv").stdout))
    assert (row["student"], row["points"]) == ("'=b", "0")
    (grade,) = json.loads(cli("classroom", "grade", "kit", "--json").stdout)
    assert (grade["student"], grade["reasons"][0]["reason"]) == ("=b", "record.json is missing")


def test_a_damaged_kit_is_graded_or_refused(cli):
    make_kit("cells", ["a"], Path("kit"), 1)
    path, statuses = Path("kit/kit.json"), set()
    for damaged in damaged_documents(json.loads(path.read_text()), 40):
        path.write_text(json.dumps(damaged))
        statuses.add(cli("classroom", "grade", "kit").exit_code)
    assert statuses == {0, 2}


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
