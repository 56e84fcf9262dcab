"""What the program expands on Windows, where the shell does not."""

import click
import pytest
from click.testing import CliRunner

from mazewalk.cli.options.common import PATH
from mazewalk.cli.wildcards import expanding_paths


@pytest.fixture
def seen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, "home")
    for name in ("b.txt", "a.txt", "c[1].csv", "c1.csv"):
        (tmp_path / name).touch()

    @click.group()
    def group():
        pass

    @group.command()
    @click.argument("files", type=PATH, nargs=-1)
    @click.option("-o", type=PATH)
    @click.option("--wall")
    def run(files, o, wall):
        click.echo(" ".join([*files, str(o), str(wall)]))

    return lambda line: CliRunner().invoke(expanding_paths(group), ["run", *line.split()]).output


def test_paths_are_expanded_and_symbols_are_not(seen):
    assert seen("*.txt - -o ~/new/ --wall ~") == "a.txt b.txt - home/new/ ~\n"
    assert seen("*.none -o a*.txt --wall *") == "*.none a.txt *\n"


def test_brackets_are_no_wildcards(seen):
    assert seen("c[1].* -o [ab].txt") == "c[1].csv [ab].txt None\n"


def test_one_path_cannot_be_several(seen):
    assert "matches 2 files" in seen("-o *.txt")
