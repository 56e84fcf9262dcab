"""The limit on what is read, and arguments of the wrong kind."""

import io
import os

import numpy as np
import pytest

import mazewalk as mw
from mazewalk.formats.source import MAX_BYTES, Source


@pytest.mark.skipif(os.name == "nt", reason="needs sparse files")
def test_a_huge_file_is_refused_unread(tmp_path):
    (path := tmp_path / "huge.txt").touch()
    os.truncate(path, MAX_BYTES + 1)
    with pytest.raises(mw.MazeFormatError, match=r"huge.txt: .* limit of 4,200 MB"):
        mw.load(path)


def test_a_stream_is_read_whole_up_to_the_limit():
    content = b"0 1\n" * 250_000
    assert Source.of_stream("pipe", io.BytesIO(content), 10**6).data == content
    with pytest.raises(mw.MazeFormatError, match=r"pipe: .* limit of 1 MB"):
        Source.of_stream("pipe", io.BytesIO(content + b"0"), 10**6)


@pytest.mark.parametrize("path", ["a\0b", 0, None, b"maze.txt"])
def test_what_is_no_path_is_refused(path):
    with pytest.raises(mw.MazeError, match=r"path of a file|no file name"):
        mw.load(path)


@pytest.mark.parametrize("value", [np.zeros(2), float("nan"), True, [[]], object()])
@pytest.mark.parametrize("name", ["text", "format", "south", "wall", "goal_mark", "start", "page"])
def test_an_argument_of_the_wrong_kind_is_refused(name, value):
    with pytest.raises(mw.MazeError):
        mw.loads(**{"text": "S.G", name: value})
