from itertools import islice

import pytest

import mazewalk as mw
from mazewalk.formats.source import Source
from mazewalk.support import blocks

TILES = {"size": (9, 12), "algorithm": "site", "p": 0.7}
WALLS = {"size": (9, 12), "algorithm": "kruskal", "braid": 0.5}


def test_spans_cover_each_item_once():
    assert [item for span in blocks.spans(7, 30, first=4) for item in span] == list(range(4, 30))
    assert list(islice(blocks.spans(2), 2)) == [range(2), range(2, 4)]


@pytest.mark.filterwarnings("ignore:.* drops these end points")
@pytest.mark.parametrize("block_bytes", [1, 50, 250])
@pytest.mark.parametrize(
    ("making", "format"),
    [(TILES, format) for format in ("tiles", "grid", "csv", "movingai", "json")]
    + [(WALLS, format) for format in ("art", "box", "walls", "hex", "json")],
)
def test_the_size_of_a_block_changes_no_maze_and_no_file(monkeypatch, block_bytes, making, format):
    def made_written_and_read():
        maze = mw.generate(seed=1, **making)
        text = mw.dumps(maze, format=format)
        return maze, text, mw.loads(text)

    whole = made_written_and_read()
    monkeypatch.setattr(blocks, "BLOCK_BYTES", block_bytes)
    assert made_written_and_read() == whole


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp437"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_a_block_may_end_inside_a_character_or_a_line_end(monkeypatch, encoding, line_end):
    lines = ["█████", "█S G█", "", "█████"]
    data = "".join(line + line_end for line in lines).encode(encoding)
    for block_bytes in range(1, 12):
        monkeypatch.setattr(blocks, "BLOCK_BYTES", block_bytes)
        source = Source("maze.txt", data)
        assert source.lines == lines
        assert source.decoded == "\n".join(lines) + "\n"
