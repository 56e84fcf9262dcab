import os

import pytest

from mazewalk import MazeError
from mazewalk.support.files import check_writable, replacing, write_file


def write_and_fail(path):
    with replacing(path) as stream:
        stream.write(b"half")
        raise OSError(28, "No space left on device")


def test_a_failed_write_leaves_the_old_file_and_names_it(tmp_path):
    path = tmp_path / "maze.txt"
    path.write_bytes(b"old")
    with pytest.raises(OSError, match=r"maze\.txt'$"):
        write_and_fail(path)
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_missing_folder_is_reported_under_the_users_name(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        write_file(tmp_path / "nowhere" / "maze.txt", b"")
    assert caught.value.filename == str(tmp_path / "nowhere" / "maze.txt")


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_links_and_permissions_survive(tmp_path):
    target, link = tmp_path / "real.txt", tmp_path / "link.txt"
    target.write_bytes(b"old")
    target.chmod(0o600)
    link.symlink_to(target)
    write_file(link, b"new")
    assert (link.is_symlink(), target.read_bytes()) == (True, b"new")
    assert target.stat().st_mode & 0o777 == 0o600


def test_the_name_of_a_missing_folder_makes_no_file(tmp_path):
    with pytest.raises(OSError, match="mazes"):
        write_file(f"{tmp_path}/mazes/", b"")
    assert list(tmp_path.iterdir()) == []


def test_a_name_near_the_longest_allowed_can_be_written(tmp_path):
    path = tmp_path / ("迷" * 83 + ".txt")
    write_file(path, b"new")
    assert path.read_bytes() == b"new"


@pytest.mark.skipif(os.name == "nt", reason="links are POSIX's")
def test_a_link_to_itself_is_an_ordinary_error(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(OSError, match="symbolic links"):
        write_file(tmp_path / "loop", b"")


def test_a_write_protected_file_is_kept(tmp_path, monkeypatch):
    path = tmp_path / "maze.txt"
    path.write_bytes(b"old")
    path.chmod(0o444)
    if os.access(path, os.W_OK):  # Nothing is protected from root.
        monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(PermissionError, match=r"maze\.txt"):
        write_file(path, b"new")
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize("path", [None, 1, b"maze.txt", "", "maze\0.txt"])
def test_what_is_no_path_is_refused(path):
    with pytest.raises(MazeError, match="file"):
        write_file(path, b"")


@pytest.mark.parametrize("name", [".", "nowhere/maze.txt", "mazes/"])
def test_the_early_check_fails_as_writing_would(tmp_path, name):
    path = f"{tmp_path}/{name}"
    with pytest.raises(OSError, match=tmp_path.name) as early:
        check_writable(path)
    with pytest.raises(OSError, match=tmp_path.name) as late:
        write_file(path, b"")
    assert os.name == "nt" or early.value.errno == late.value.errno
