from contextlib import suppress

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazewalk as mw
from mazewalk.formats.masks import read_figure, read_mask
from mazewalk.shapes.polar import ring_length
from tests.mutation import damaged_bytes

NOTCHED = [[False, True, True], [True, True, True], [True, False, True]]


@pytest.mark.parametrize(
    "content",
    [
        b"X..\n...\n.X.\n",
        b"\r\n#..  \r\n...\r\n.#.\r\n\r\n",
        b"#\n\n # ",
        b"  x . .\n  . . .\n  . x .",
        b"X,,\n,,\n,X,\n",
        b"011\n111\n101",
        b"```\n0e+00,1E0,1\n1,1,1\n1,0,1\n```\n",
        b"Mask of level 1\n\nX..\n...\n.X.\nDrawn in May\n",
        b"# notched square,,\n0,1,1\n1,1,1\n1,0,1\n",
        b"0.000e+00 1.0E+00 1\n1 1 1\n1 0 1",
        b'"0";"1";"1";\n1.0;1.0;1.0;\n1;0;1;\n;;;',
        "█..\r...\r.█.".encode("utf-16"),
        "█..\n...\n.█.".encode("utf-8-sig"),
    ],
)
def test_text_masks(tmp_path, content):
    (path := tmp_path / "mask.txt").write_bytes(content)
    assert read_mask(path, None).tolist() == NOTCHED
    assert (~read_mask(path, 3, invert=True)).tolist() == NOTCHED


@pytest.mark.parametrize(
    ("text", "size", "message"),
    [
        ("X..\n...", 3, "the mask is 2x3, but the maze is 3x3"),
        ("X..\n..", None, "line 2: expected 3 symbols, found 2"),
        ("\nX..\n.q.", None, "line 3: .* found 'q'"),
        ("...qr...\n........", None, "line 1: .* found 'q'"),
        ("1,NaN,1\n1,1,1", None, "line 1: .* found 'N'"),
        ("01\n12", None, "line 2: .* found '2'"),
        ("\n \n", None, "empty"),
    ],
)
def test_bad_text_masks(tmp_path, text, size, message):
    (path := tmp_path / "mask.txt").write_text(text)
    with pytest.raises(mw.MazeError, match=message):
        read_mask(path, size)


@pytest.mark.filterwarnings("ignore:.*round the figure")
@pytest.mark.parametrize("suffix", [".txt", ".csv", ".npy", ".png"])
def test_a_damaged_mask_is_read_or_refused(tmp_path, suffix):
    path, read = tmp_path / f"mask{suffix}", 0
    {
        ".txt": lambda: path.write_text("Level 1\nX..\n...\n.X.\n"),
        ".csv": lambda: np.savetxt(path, NOTCHED, "%d", ","),
        ".npy": lambda: np.save(path, NOTCHED),
        ".png": lambda: Image.fromarray(np.array(NOTCHED)).save(path),
    }[suffix]()
    for data in damaged_bytes(path.read_bytes(), 100):
        path.write_bytes(data)
        with suppress(mw.MazeError):
            assert read_mask(path, None).shape == read_figure(path).shape
            read += 1
    assert 0 < read < 100


def test_array_mask(tmp_path):
    np.save(path := tmp_path / "mask.npy", np.array(NOTCHED))
    assert read_mask(path, (3, 3)).tolist() == NOTCHED


@pytest.mark.filterwarnings("ignore:.*round the figure")
@pytest.mark.parametrize("mode", ["RGBA", "P"])
@pytest.mark.parametrize(
    ("kept", "left_out"),
    [
        ("white", "black"),
        ("white", "yellow"),
        ("#00000000", "black"),
        ("white", "#ffffff00"),
        ("#00000000", "red"),
    ],
)
def test_picture_masks_keep_the_lighter_part(tmp_path, mode, kept, left_out):
    image = Image.new("RGBA", (3, 3), kept)
    ImageDraw.Draw(image).point([(0, 0), (1, 2)], left_out)
    image.convert(mode).save(small := tmp_path / "small.png")
    image.resize((100, 70), Image.Resampling.NEAREST).save(large := tmp_path / "large.png")
    assert read_mask(small, None).tolist() == NOTCHED
    assert read_mask(large, 3).tolist() == NOTCHED


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "polar"])
def test_a_picture_is_scaled_to_each_shape(tmp_path, shape):
    image = Image.new("L", (200, 200), 255)
    image.paste(0, (0, 0, 96, 200))
    image.save(path := tmp_path / "right-half.jpg")
    cells = set(mw.generate(8, shape=shape, mask=path, seed=1).cells())
    if shape == "polar":
        right = {(ring, at) for ring in range(8) for at in range(ring_length(ring) // 2)}
        assert cells == right | {(0, 0)}
    else:
        assert {(row, col) for row in range(8) for col in range(4, 8)} <= cells
        assert min(col for _, col in cells) >= 3
