"""Deep greys come down to eight bits."""

import numpy as np
import pytest
from PIL import Image

import mazewalk as mw
from mazewalk.vision import flattening
from mazewalk.vision.opening import decode_picture, open_picture
from tests.vision.painter import encoded


@pytest.mark.parametrize("white", [1, 255, 1023, 4095, 65535])
@pytest.mark.parametrize("format", ["PNG", "TIFF"])
def test_sixteen_bits_are_scaled_by_the_range_that_they_use(white, format):
    tiles = mw.generate(6, seed=1).to_numpy("tiles")
    data = encoded(Image.fromarray((tiles == 0).astype(np.uint16) * white), format)
    assert np.array_equal(open_picture(data, "x"), (tiles == 0) * 255)
    assert np.asarray(decode_picture(data, "x")).max() == white


def test_fractions_are_scaled_alike_in_every_strip(monkeypatch):
    monkeypatch.setattr(flattening, "STRIP_PIXELS", 3)
    levels = np.float32([[np.nan, -5, np.inf], [0.2, 0.4, 0.4], [1, 0, 0]])
    shades = flattening.flattened(Image.fromarray(levels))
    assert np.asarray(shades).tolist() == [[0, 0, 0], [51, 102, 102], [255, 0, 0]]
