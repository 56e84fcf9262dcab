"""Write then read gives the same maze, also after the ordinary changes that files undergo."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mazewalk as mw
from mazewalk.api.reading import Source, read
from mazewalk.api.writing import render
from tests.formats.dialects import refusals
from tests.mutation import damaged_bytes

TILE_FORMATS = ["tiles", "grid", "csv", "movingai"]
WALL_FORMATS = ["walls", "art", "box", "micromouse", "num", "hex"]

sides = st.integers(1, 9)
seeds = st.integers(0, 2**32)
chances = st.sampled_from([0, 0.3, 0.6, 0.9, 1])


@st.composite
def with_ends(draw, mazes):
    maze = draw(mazes)
    cells = st.tuples(st.integers(0, maze.rows - 1), st.integers(0, maze.cols - 1))
    if draw(st.booleans()):
        return maze
    return maze.with_endpoints(draw(cells), draw(st.lists(cells, min_size=1, max_size=3)))


@st.composite
def tile_mazes(draw):
    rows, cols, share, random = draw(sides), draw(sides), draw(chances), Random(draw(seeds))
    return mw.Maze.from_tiles([[random.random() > share for _ in range(cols)] for _ in range(rows)])


@st.composite
def wall_mazes(draw):
    size, seed = (draw(sides), draw(sides)), draw(seeds)
    if draw(st.booleans()):
        return mw.generate(size, "kruskal", seed=seed)
    return mw.generate(size, "bond", p=draw(chances), seed=seed)


@st.composite
def any_mazes(draw):
    size, seed = (draw(sides), draw(sides) + 1), draw(seeds)
    others = [
        mw.generate(size, "directed", p=0.6, seed=seed),
        mw.generate(size, shape=draw(st.sampled_from(["hex", "triangle"])), seed=seed),
        mw.generate(size[0], shape="polar", seed=seed),
        mw.generate(size, wrap=True, seed=seed),
    ]
    return draw(st.sampled_from(others) | with_ends(tile_mazes() | wall_mazes()))


def check_round_trip(maze, format, solved):
    written = render(maze, format, route=mw.solve(maze) if solved else None)
    dropped = any("drops" in note for note in written.notes)
    ends = {"start": maze.start, "goals": maze.goals} if dropped else {}
    assert read(Source("maze", written.content), **ends).maze == maze, written.content.decode()
    return written


@pytest.mark.parametrize("format", TILE_FORMATS)
@given(maze=with_ends(tile_mazes()), solved=st.booleans())
def test_tiles_come_back(format, maze, solved):
    check_round_trip(maze, format, solved)


@pytest.mark.parametrize("format", WALL_FORMATS)
@given(maze=with_ends(wall_mazes()), solved=st.booleans())
def test_thin_walls_come_back(format, maze, solved):
    check_round_trip(maze, format, solved)


@pytest.mark.parametrize("format", [None, "json"])
@given(maze=any_mazes(), solved=st.booleans())
def test_a_pipe_and_json_lose_nothing(format, maze, solved):
    assert check_round_trip(maze, format, solved).notes == []


@pytest.mark.parametrize("format", [*TILE_FORMATS, *WALL_FORMATS])
@pytest.mark.parametrize("step", [7, pytest.param(1, marks=pytest.mark.slow)])
def test_no_size_passes_for_another_format(format, step):
    """A size line can look like hex digits, six columns like `num`, and 256 bytes like `maz`."""
    sizes = [(rows, cols) for rows in range(1, 20) for cols in range(1, 20)]
    sizes += [(side, other) for side in (35, 80, 93, 128, 250) for other in (1, 2, 6)]
    sizes += [size[::-1] for size in sizes[-15:]]
    for seed, (rows, cols) in list(enumerate(sizes))[::step]:
        algorithm = "tiles-a" if format in TILE_FORMATS else "kruskal"
        maze = mw.generate((rows, cols), algorithm, seed=seed)
        if seed % 3 == 0:
            maze = maze.with_endpoints((rows // 2, cols - 1), [(seed % rows, seed % cols)])
        check_round_trip(maze, format, solved=seed % 2)


def test_a_file_too_large_for_plain_bytes_reads_alike(tmp_path, monkeypatch):
    monkeypatch.setattr("mazewalk.formats.source._LARGE", 1)
    maze = mw.generate(9, "tiles-b", seed=1)
    for format in ("tiles", "grid", "json"):
        mw.save(maze, tmp_path / "maze", format=format)
        assert mw.load(tmp_path / "maze") == maze


@settings(max_examples=10)
@given(seed=seeds)
def test_micromouse_binary_comes_back(seed):
    check_round_trip(mw.generate(16, braid=0.5, seed=seed), "maz", False)


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


def each_value(change):
    return lambda text: re.sub(r"[^\s,]+", lambda value: change(value[0]), text)


def separated(separator):
    return lambda text: re.sub("[ ,]", separator, text)


IN_ANY_TEXT = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "blank lines around": lambda text: f"\n\n{text}\n\n",
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "title": lambda text: f"My first maze (level 2)\n=======\n\n{text}",
    "comments": lambda text: f"# made by hand\n// do not edit\n{text}\nThat is all, folks.\n",
    "fence": lambda text: f"```text\n{text}```\n",
    "indentation": each_line(lambda line: "    " + line),
    "tab indentation": each_line(lambda line: "\t" + line),
    "trailing spaces": each_line(lambda line: line + "  "),
    "lower case": str.lower,
}
IN_TABLES = {
    "tabs": separated("\t"),
    "commas": separated(","),
    "commas and spaces": separated(", "),
    "semicolons": separated(";"),
    "wide spaces": separated("   "),
    "quotes": each_value(lambda value: f'"{value}"'),
    "floats": each_value(lambda value: f"{value}.0" if value.isdigit() else value),
    "savetxt": each_value(lambda value: f"{int(value):.18e}" if value in "01" else value),
    "trailing separator": lambda text: separated(",")(text).replace("\n", ",\n"),
    "empty rows": lambda text: f",,,\n{separated(',')(text)},,,\n,,,\n",
    "windows title": lambda text: f"Labyrinthe créé à Noël\n{text}".encode("cp1252"),
}
VARIED = [
    *((format, name) for format in TILE_FORMATS + WALL_FORMATS for name in IN_ANY_TEXT),
    *((format, name) for format in ("tiles", "csv", "walls", "num") for name in IN_TABLES),
]


@pytest.mark.filterwarnings("ignore:.* drops these end points", "ignore:the border is open")
@pytest.mark.parametrize(("format", "name"), VARIED)
def test_ordinary_variations_change_nothing(format, name):
    algorithm = "tiles-b" if format in TILE_FORMATS else "kruskal"
    for seed, size in enumerate([3, (3, 7), (6, 5), 11]):
        text = mw.dumps(mw.generate(size, algorithm, seed=seed), format=format)
        varied = (IN_ANY_TEXT | IN_TABLES)[name](text)
        assert mw.loads(varied) == mw.loads(text), varied


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("format", [*TILE_FORMATS, *WALL_FORMATS, "json"])
def test_a_damaged_file_raises_only_the_format_error(format):
    maze = mw.generate((3, 5), "tiles-b" if format in TILE_FORMATS else "kruskal", seed=1)
    messages = refusals(damaged_bytes(render(maze, format).content, 80))
    assert len(messages) > 20
    assert all(message.startswith("text") for message in messages)


@pytest.mark.parametrize("format", ["tiles", "movingai", "walls", "art", "box", "num", "json"])
def test_a_cut_file_is_refused(format):
    maze = mw.generate((5, 9), "tiles-b" if format in TILE_FORMATS else "kruskal", seed=3)
    content = render(maze, format).content.rstrip()
    for length in range(len(content) // 3, len(content)):
        with pytest.raises(mw.MazeFormatError):
            mw.loads(content[:length])


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \r\n"])
def test_the_quick_course_reader_agrees_with_the_general_one(line_end):
    def outcome(text, format):
        try:
            return read(Source("maze", text), format=format).maze
        except mw.MazeFormatError as error:
            return str(error)

    text = "3/0 1 0/0 0 1/1 0 0/".replace("/", line_end).encode()
    for at in range(text.index(b"\n") + 1, len(text)):
        for piece in (b"", b"1", b"2", b"3", b" ", b"\t", b"\n", b"\xb0"):
            changed = text[:at] + piece + text[at + 1 :]
            general = outcome(changed, "grid")
            if isinstance(outcome(changed, "tiles"), mw.Maze):
                assert outcome(changed, "tiles") == general
