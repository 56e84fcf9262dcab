"""Outputs that cannot work are refused before a maze is made or read."""

import numpy as np
import pytest
from PIL import Image

import mazewalk as mw
from mazewalk.generators.recipe import Recipe


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("3000 -o x.svg", "over the limit"),
        ("3000 -o x.html", "too many"),
        ("3000 -o x.gif", "too many"),
        ("10000 -o x.npy", "npy holds at most 400,000,000 tiles"),
        ("20 -o x.maz", "at most 256 cells"),
        ("9 --shape hex -o x.csv", "cannot hold a hex maze"),
        ("9 --shape polar --to tmx", "cannot hold a polar maze"),
        ("9 --weave 0.3 -o x.tmx", "cannot hold a woven maze"),
        ("9 --floors 2 --to walls", "cannot hold a 2-floor maze"),
        ("9 -o x.foo", "names no format"),
        ("9 -o x.jpg --to pixels", "not as .jpg"),
        ("9 --to nonsense", "unknown format"),
        ("9 -o missing/x.txt", "No such file"),
        ("9 -o missing/", "Is a directory"),
        ("9 -o .", "Is a directory"),
        ("9 -o east.txt --south-out missing/south.txt", "No such file"),
        ("9 --south-out south.txt", "needs -o"),
    ],
)
def test_generate_refuses_before_it_carves(cli, monkeypatch, tmp_path, words, message):
    monkeypatch.delattr(Recipe, "generator")
    result = cli("generate", *words.split())
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.stderr


@pytest.mark.parametrize("command", ["solve", "convert", "draw"])
@pytest.mark.parametrize("output", ["x.foo", "missing/x.svg"])
def test_the_output_is_checked_before_the_input_is_read(cli, command, output):
    result = cli(command, "absent.txt", "-o", output)
    assert result.exit_code == 2
    assert output in result.stderr


def test_generate_writes_two_wall_files(cli):
    cli("generate", "3x4", "--seed", 1, "-o", "east.txt", "--south-out", "south.txt")
    assert mw.load("east.txt", south="south.txt") == mw.generate((3, 4), seed=1)


@pytest.mark.parametrize(
    ("name", "magic"),
    [("x.pbm", b"P4"), ("x.pgm", b"P5"), ("x.ppm", b"P6"), ("x.bmp", b"BM"), ("x.tif", b"II")],
)
def test_pixels_are_written_in_the_kind_of_file_that_is_named(cli, tmp_path, name, magic):
    cli("generate", "3x4", "--seed", 1, "-o", name, "--to", "pixels")
    tiles = mw.generate((3, 4), seed=1).as_tiles()
    assert (tmp_path / name).read_bytes()[:2] == magic
    with Image.open(name) as image:
        assert (np.asarray(image.convert("L")) == 255 - 255 * tiles.to_numpy("tiles")).all()
    assert mw.load(name, format="pixels") == tiles
