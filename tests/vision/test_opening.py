"""Each kind of picture file gives the pixels that were stored in it."""

import io
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mazewalk as mw
from mazewalk.vision.opening import decode_picture, open_picture
from tests.vision.painter import encoded

SHADES = np.arange(256, dtype=np.uint8).reshape(16, 16)


@pytest.mark.parametrize("format", ["TIFF", "PPM", "PNG", "BMP"])
@pytest.mark.parametrize("mode", ["1", "L", "RGB"])
def test_lossless_files_keep_their_pixels(format, mode):
    image = Image.fromarray(SHADES).convert(mode)
    opened = open_picture(encoded(image, format), "x")
    assert np.array_equal(opened.convert("L"), image.convert("L"))


def test_a_plain_pgm_may_have_comments():
    opened = open_picture(b"P2\n# a map\n2 2\n255\n0 205\n254 255\n", "x")
    assert np.asarray(opened).tolist() == [[0, 205], [254, 255]]


@pytest.mark.parametrize("white", [1, 255, 1023, 4095, 65535])
@pytest.mark.parametrize("format", ["PNG", "TIFF"])
def test_sixteen_bits_are_scaled_by_the_range_that_they_use(white, format):
    tiles = mw.generate(6, seed=1).to_numpy("tiles")
    data = encoded(Image.fromarray((tiles == 0).astype(np.uint16) * white), format)
    assert np.array_equal(open_picture(data, "x"), (tiles == 0) * 255)
    assert np.asarray(decode_picture(data, "x")).max() == white


def test_a_phones_heic_is_turned_upright():
    """The sample is stored 64 wide with a white left half, and is to be turned clockwise."""
    pytest.importorskip("pi_heif")
    data = (Path(__file__).parent / "turned.heic").read_bytes()
    shades = np.asarray(open_picture(data, "x").convert("L"))
    assert shades.shape == (64, 32)
    assert shades[:28].min() > 230
    assert shades[36:].max() < 25


@pytest.mark.parametrize("format", ["TIFF", "PDF"])
def test_a_page_is_chosen_by_its_number(format):
    pytest.importorskip("pypdfium2")
    first, second = (Image.new("L", (40, 30), shade) for shade in (0, 255))
    first.save(stream := io.BytesIO(), format, save_all=True, append_images=[second])
    data = stream.getvalue()
    assert [np.median(open_picture(data, "x", page)) for page in (1, 2)] == [0, 255]
    with pytest.raises(mw.MazeFormatError, match="no page 3; the pages are 1 to 2"):
        open_picture(data, "x", 3)
    if format == "PDF":
        with pytest.raises(mw.MazeFormatError, match="2 pages; choose one with --page"):
            open_picture(data, "x")


@pytest.mark.parametrize("data", [b"%PDF-1.4\n", b"II*\0\x08\0\0\0", b"\0\0\0\x18ftypheic\0\0"])
def test_damage_is_named(data):
    pytest.importorskip("pi_heif")
    with pytest.raises(mw.MazeFormatError, match="x: the picture is cut short or damaged"):
        open_picture(data, "x")


@pytest.mark.parametrize("data", [b"%PDF-1.4\n", b"\0\0\0\x18ftypheic\0\0"])
def test_a_missing_decoder_comes_with_the_command_that_installs_it(data, monkeypatch):
    for module in ("pypdfium2", "pi_heif.as_plugin"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(mw.MazeError, match=r"pip install .*\[photos\]"):
        open_picture(data, "x")
