from itertools import islice

import pytest

import mazewalk as mw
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
    [(TILES, format) for format in ("tiles", "grid", "csv", "movingai")]
    + [(WALLS, format) for format in ("art", "box", "walls", "hex")],
)
def test_the_size_of_a_block_changes_no_maze_and_no_file(monkeypatch, block_bytes, making, format):
    def made_written_and_read():
        maze = mw.generate(seed=1, **making)
        text = mw.dumps(maze, format=format)
        return maze, text, mw.loads(text)

    whole = made_written_and_read()
    monkeypatch.setattr(blocks, "BLOCK_BYTES", block_bytes)
    assert made_written_and_read() == whole
