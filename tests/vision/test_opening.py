"""Each kind of picture file gives the pixels that were stored in it."""

import io
import struct
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mazewalk as mw
from mazewalk.vision import opening
from mazewalk.vision.opening import open_picture
from tests.mutation import damaged_bytes
from tests.processes import run_capped, stops_on_ctrl_c
from tests.vision.painter import encoded

SHADES = np.arange(256, dtype=np.uint8).reshape(16, 16)
HEIC = (Path(__file__).parent / "turned.heic").read_bytes()


def pdf_stream(data, entries=""):
    return b"<<%s /Length %d>> stream\n%s\nendstream" % (entries.encode(), len(data), data)


def pdf(content, *drawn, side=600):
    """Make a page. The first of the pictures or forms that are drawn is /X, and is object 5."""
    resources = "/XObject<</X 5 0 R>>" if drawn else ""
    page = f"/MediaBox[0 0 {side} {side}]/Contents 4 0 R/Resources<<{resources}>>"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R{page}>>".encode(),
        content,
        *drawn,
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % row for row in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def flate_bomb():
    """Four gigabytes of spaces, packed twice."""
    packer, piece = zlib.compressobj(), b" " * 2**20
    first, more = (packer.compress(piece) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return pdf(pdf_stream(zlib.compress(first + more * 4000), "/Filter[/Fl/Fl]"))


def endless_fills():
    return pdf(pdf_stream(b"0 0 m 600 600 l 600 0 l 0 600 l f\n" * 50_000))


def nested_forms():
    entries = "/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</X {} 0 R>>>>"
    forms = [pdf_stream(b"/X Do " * 10, entries.format(number)) for number in range(6, 18)]
    return pdf(pdf_stream(b"/X Do"), *forms)


def tiff(width, height, pages=1, tile=None):
    """Make a grey TIFF whose pages all claim the file's own bytes as their pixels."""
    tags = {256: width, 257: height, 258: 8, 262: 1}
    tags |= {259: 8, 322: tile, 323: tile, 324: 8, 325: 1} if tile else {273: 8, 279: 1}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, tags[tag]) for tag in sorted(tags))
    directory = struct.pack("<H", len(tags)) + entries
    offsets = [8 + page * (len(directory) + 4) for page in range(1, pages)]
    return b"II*\0\x08\0\0\0" + b"".join(directory + struct.pack("<I", at) for at in [*offsets, 0])


def heic(width, height):
    size = HEIC.index(b"ispe") + 8
    return HEIC[:size] + struct.pack(">II", width, height) + HEIC[size + 8 :]


@pytest.mark.parametrize("format", ["TIFF", "PPM", "PNG", "BMP"])
@pytest.mark.parametrize("mode", ["1", "L", "RGB"])
def test_lossless_files_keep_their_pixels(format, mode):
    image = Image.fromarray(SHADES).convert(mode)
    opened = open_picture(encoded(image, format), "x")
    assert np.array_equal(opened.convert("L"), image.convert("L"))


def test_a_plain_pgm_may_have_comments():
    opened = open_picture(b"P2\n# a map\n2 2\n255\n0 205\n254 255\n", "x")
    assert np.asarray(opened).tolist() == [[0, 205], [254, 255]]


def test_a_phones_heic_is_turned_upright():
    """The sample is stored 64 wide with a white left half, and is to be turned clockwise."""
    pytest.importorskip("pi_heif")
    shades = np.asarray(open_picture(HEIC, "x").convert("L"))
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
    for module in ("pypdfium2", "pi_heif"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(mw.MazeError, match=r"pip install .*\[photos\]"):
        open_picture(data, "x")


def test_only_a_pdf_or_a_tiff_has_pages():
    frames = encoded(
        Image.fromarray(SHADES), "GIF", save_all=True, append_images=[Image.new("L", (16, 16))]
    )
    assert np.array_equal(open_picture(frames, "x", 1).convert("L"), SHADES)
    with pytest.raises(mw.MazeFormatError, match="no page 2; only a PDF or a TIFF has pages"):
        open_picture(frames, "x", 2)


def test_the_pages_of_a_tiff_are_not_all_counted():
    data = tiff(1, 1, pages=100_000)
    assert open_picture(data, "x", 2).size == (1, 1)
    with pytest.raises(mw.MazeFormatError, match="only the first 1000 pages"):
        open_picture(data, "x", 1001)


def test_a_child_process_decodes_the_same_pixels(monkeypatch):
    data = encoded(Image.fromarray(SHADES).quantize(5), "TIFF")
    expected = open_picture(data, "x").convert("RGB")
    monkeypatch.setitem(opening._MOST_AT_ONCE, "Tiff", 0)
    assert np.array_equal(open_picture(data, "x").convert("RGB"), expected)


@pytest.mark.parametrize(
    "data",
    [
        b"P5 60000 60000 255\n",
        tiff(60_000, 60_000),
        tiff(1, 1, tile=32_768),
        heic(9000, 9000),
        pdf(pdf_stream(b"/X Do"), pdf_stream(b"", "/Subtype/Image/Width 30000/Height 30000")),
    ],
    ids=["pgm", "tiff", "tile of a tiff", "heic", "picture in a pdf"],
)
def test_a_huge_size_is_refused_before_decoding(data):
    pytest.importorskip("pi_heif")
    with pytest.raises(mw.MazeFormatError, match="pixels are more than the limit of"):
        open_picture(data, "x")


def test_a_huge_page_is_drawn_small(monkeypatch):
    pytest.importorskip("pypdfium2")
    monkeypatch.setattr(opening, "_PDF_LONGEST_SIDE", 100)
    assert max(opening._pdf_page(pdf(pdf_stream(b""), side=10**9), "x", 1).size) <= 101


def test_a_page_is_held_to_its_time(monkeypatch):
    pytest.importorskip("pypdfium2")
    monkeypatch.setattr(opening, "_PDF_LIMITS", (0.3, 750))
    with pytest.raises(mw.MazeFormatError, match=r"took over 0\.3 s\); export it as a PNG"):
        open_picture(endless_fills(), "x")


@pytest.mark.slow
@pytest.mark.parametrize("make", [flate_bomb, endless_fills, nested_forms])
def test_a_pdf_that_unpacks_to_something_huge_is_refused(make, tmp_path):
    pytest.importorskip("pypdfium2")
    (path := tmp_path / "maze.pdf").write_bytes(make())
    done = run_capped("-m", "mazewalk", "solve", path)
    assert done.returncode == 2
    assert "could not be opened within the limits of 5 s and 750 MB" in done.stderr


def test_ctrl_c_stops_the_drawing_of_a_page(tmp_path):
    pytest.importorskip("pypdfium2")
    (path := tmp_path / "maze.pdf").write_bytes(endless_fills())
    setup = "from mazewalk.vision import opening; opening._PDF_LIMITS = 100, 750"
    assert stops_on_ctrl_c(setup, f"mw.load({str(path)!r})")


@pytest.mark.parametrize(("format", "count"), [("TIFF", 60), ("PPM", 60), ("HEIC", 4), ("PDF", 60)])
def test_damage_raises_only_format_errors(format, count, monkeypatch):
    pytest.importorskip("pi_heif")
    if format == "PDF":
        monkeypatch.setattr(sys, "executable", "")  # Spare a process for each page.
    monkeypatch.setattr(opening, "_PDF_LONGEST_SIDE", 100)
    sound = HEIC if format == "HEIC" else encoded(Image.fromarray(SHADES[:4, :4]), format)
    modes = []
    for data in damaged_bytes(sound, count):
        with suppress(mw.MazeFormatError):
            modes.append(open_picture(data, "x").mode)
    assert len(modes) < count
    assert set(modes) <= {"L", "P", "RGB"}


def test_a_header_that_crashes_the_decoder_is_refused():
    pytest.importorskip("pi_heif")
    with pytest.raises(mw.MazeFormatError):
        open_picture((Path(__file__).parent / "crashing.heic").read_bytes(), "x")
