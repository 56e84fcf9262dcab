import numpy as np
import pytest
from PIL import Image

import mazewalk as mw
from mazewalk.vision import saving


def test_a_child_process_encodes_the_same_pixels(tmp_path, monkeypatch):
    monkeypatch.setitem(saving._MOST_AT_ONCE, "WEBP", 0)
    image = Image.linear_gradient("L").convert("RGB")
    saving.save_picture(image, path := tmp_path / "a.webp")
    assert np.array_equal(Image.open(path), image)


@pytest.mark.parametrize(("size", "name"), [((70_000, 1), "a.jpg"), ((8000, 8000), "a.webp")])
def test_a_picture_too_large_for_its_format_leaves_the_old_file(tmp_path, size, name):
    (path := tmp_path / name).write_text("old")
    with pytest.raises(mw.MazeError, match="too large for this format"):
        saving.save_picture(Image.new("1", size), path)
    assert path.read_text() == "old"


def test_lines_keep_to_their_mask_in_a_picture_past_pillow_s_limit(monkeypatch):
    image, where = Image.new("RGB", (40, 20)), Image.new("L", (40, 20))
    where.paste(255, (20, 0, 40, 20))
    with monkeypatch.context() as patch:
        patch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
        saving.paint_lines(image, [np.array([(10, 10), (30, 10)])], 1, (255, 0, 0), where)
    assert image.getbbox() == (20, 10, 31, 11)
