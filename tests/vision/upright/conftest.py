import sys

import pytest


@pytest.fixture(autouse=True)
def base_install(monkeypatch):
    """Upright drawings are read without the photos extra."""
    monkeypatch.setitem(sys.modules, "cv2", None)
