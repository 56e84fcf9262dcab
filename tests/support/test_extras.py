"""The command that installs an extra, under each installer."""

import json
import sys

import pytest

from mazewalk.support import extras

FOLDER = {"url": "file:///src/maze%20walk", "dir_info": {}}
GIT = {"url": "file:///src/m", "vcs_info": {"vcs": "git", "requested_revision": "v2"}}
PIPX = {"pipx_metadata.json": '{"main_package": {"package_or_url": "/src/m[report]"}}'}
UV = {"uv-receipt.toml": 'requirements = [{ name = "mazewalk", extras = ["rl", "data"] }]'}


@pytest.mark.skipif(sys.platform == "win32", reason="the paths are POSIX's")
@pytest.mark.parametrize(
    ("files", "installer", "origin", "command"),
    [
        ({}, "pip", FOLDER, 'pip install "/src/maze walk[photos]"'),
        ({}, "pip", GIT, 'pip install "mazewalk[photos] @ git+file:///src/m@v2"'),
        ({}, "pip", {}, 'pip install ".[photos]" (in mazewalk\'s source folder)'),
        ({}, "uv", FOLDER, 'uv pip install "/src/maze walk[photos]"'),
        (PIPX, "pip", FOLDER, 'pipx install --force "/src/maze walk[photos,report]"'),
        (UV, "uv", FOLDER, 'uv tool install --force "/src/maze walk[data,photos,rl]"'),
    ],
)
def test_the_advice_suits_the_installer(tmp_path, monkeypatch, files, installer, origin, command):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    record = tmp_path / "mazewalk-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: mazewalk\nVersion: 1\n")
    (record / "INSTALLER").write_text(installer + "\n")
    (record / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    message = str(extras.missing_extra("photos", "a PDF"))
    assert message == f"a PDF needs the 'photos' extra: {command}"
