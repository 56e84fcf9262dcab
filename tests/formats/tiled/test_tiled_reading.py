"""Tiled maps as people make them."""

import json
import os
import random
import shutil
import subprocess
import warnings

import numpy as np
import pytest
from PIL import Image

import mazewalk as mw
from mazewalk.formats.tiled import layers, links, terrain
from mazewalk.support import blocks
from tests.mutation import damaged_bytes, damaged_documents

SIZE = 'tilewidth="16" tileheight="16"'
WALL = '<tile id="1" type="wall"/>'
FLOOR = "11111 11111 11111 11111 11111"
BARRIER = "11211 11211 11211 11211 11211"
needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs the Tiled editor")


def tile_set(tiles=WALL, more='firstgid="1"'):
    image = '<image source="t.png" width="64" height="16"/>'
    return f'<tileset {more} name="t" {SIZE} tilecount="4" columns="4">{image}{tiles}</tileset>'


def layer(rows=FLOOR, more="", inside=""):
    data = f'<data encoding="csv">{",".join(rows.replace(" ", ""))}</data>'
    return f'<layer name="l" width="5" height="5" {more}>{inside}{data}</layer>'


def objects(*things, more=""):
    return f'<objectgroup name="o" {more}>{"".join(things)}</objectgroup>'


def prop(name, value):
    return f'<properties><property name="{name}" value="{value}"/></properties>'


@pytest.fixture
def saved(tmp_path):
    def save(*parts, orientation='orientation="orthogonal"'):
        text = f'<map {orientation} width="5" height="5" {SIZE}>{"".join(parts)}</map>'
        (path := tmp_path / "map.tmx").write_text(text)
        return path

    return save


def walls_of(path, **options):
    maze = mw.load(path, start=(4, 4), goals=[(4, 4)], **options)
    return " ".join("".join(str(1 + tile) for tile in row) for row in maze.to_numpy("tiles"))


def tiled(program, *arguments, folder):
    environment = {
        "QT_QPA_PLATFORM": "offscreen",
        "HOME": str(folder),
        "XDG_CONFIG_HOME": str(folder),
    }
    subprocess.run(
        [program, *arguments], env=os.environ | environment, check=True, capture_output=True
    )


def test_tile_sets_in_other_files(saved, tmp_path):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets" / "t.tsx").write_text(tile_set(more=""))
    collides = [{"name": "collides", "type": "bool", "value": True}]
    as_json = {"tilewidth": 16, "tileheight": 16, "tiles": [{"id": 0, "properties": collides}]}
    (tmp_path / "t.tsj").write_text(json.dumps(as_json))
    external = '<tileset firstgid="5" source="sets/t.tsx"/><tileset firstgid="9" source="t.tsj"/>'
    path = saved(tile_set(), external, layer("11211 11611 11911 15111 11111"))
    assert walls_of(path) == "11211 11211 11211 11111 11111"


def test_a_missing_tile_set_matters_only_if_it_is_used(saved):
    missing = '<tileset firstgid="5" source="gone.tsx"/>'
    assert walls_of(saved(tile_set(), missing, layer(BARRIER))) == BARRIER
    path = saved(tile_set(), missing, layer(BARRIER.replace("2", "6")))
    with pytest.raises(mw.MazeFormatError, match=r"'gone\.tsx' is missing.* --wall"):
        mw.load(path)
    assert walls_of(path, wall="6") == BARRIER


@pytest.mark.parametrize(
    ("parts", "walls"),
    [
        ([layer(), layer(BARRIER, 'visible="0"')], BARRIER),
        ([layer(), layer(BARRIER, 'offsetx="-32"')], " ".join(["21111"] * 5)),
        ([layer(), layer(BARRIER, 'offsetx="3" offsety="-7"')], BARRIER),
        ([layer(BARRIER), layer(FLOOR, 'offsetx="8"')], BARRIER),
        ([layer(BARRIER, 'offsetx="160"')], BARRIER),
        (
            [layer(), '<group offsetx="32">', layer(BARRIER, 'offsetx="-16"'), "</group>"],
            " ".join(["11121"] * 5),
        ),
        ([layer(), layer(" ".join(["00300"] * 5), inside=prop("collides", "true"))], BARRIER),
        ([layer(), objects('<object type="wall" x="32" y="0" width="16" height="80"/>')], BARRIER),
        (
            [
                layer(),
                objects('<object class="wall" x="48" width="80" height="16" rotation="90"/>'),
            ],
            BARRIER,
        ),
        ([layer(), objects('<object gid="2" x="16" y="16"/>')], "12111" + FLOOR[5:]),
        (
            [layer(), objects('<object type="wall"><polygon points="0,0 50,0 0,50"/></object>')],
            "22211 22111 21111 11111 11111",
        ),
        (
            [layer(), objects('<object type="wall" width="80" height="80"><ellipse/></object>')],
            "12221 22222 22222 22222 12221",
        ),
    ],
)
@pytest.mark.parametrize("at_a_time", [3, 10, 1000])
def test_where_the_walls_are(saved, monkeypatch, parts, walls, at_a_time):
    monkeypatch.setattr(blocks, "_RECTANGLE_ITEMS", at_a_time)
    monkeypatch.setattr(layers, "_PIECE", at_a_time)
    assert walls_of(saved(tile_set(), *parts)) == walls


def test_without_a_template_the_end_points_must_be_given(saved):
    path = saved(tile_set(), layer(BARRIER), objects('<object template="gone.tx"/>'))
    with pytest.raises(mw.MazeFormatError, match=r"may be an end point.* give --start and --goal"):
        mw.load(path, wall="2")
    assert walls_of(path, wall="2") == BARRIER


def test_passages_mean_nothing_among_squares(saved):
    tiles = tile_set(WALL + f'<tile id="0">{prop("passages", "secret")}</tile>')
    assert walls_of(saved(tiles, layer(BARRIER))) == BARRIER
    with pytest.raises(mw.MazeFormatError, match="up to 63, not 'secret'"):
        mw.load(saved(tiles, layer(), orientation='orientation="hexagonal"'))


def test_walls_that_leave_the_map_are_told(saved):
    with pytest.warns(UserWarning, match="moves walls off the map"):
        walls = walls_of(saved(tile_set(), layer(), layer(BARRIER, 'offsety="16"')))
    assert walls == "11111" + BARRIER[5:]


@pytest.mark.parametrize(
    ("alignment", "thing", "offset", "start"),
    [
        ("unspecified", 'name="start" gid="3" x="32" y="32"', "", (1, 2)),
        ("topleft", 'name="start" gid="3" x="32" y="32" width="16" height="16"', "", (2, 2)),
        ("bottomright", 'name="Start" gid="3" x="32" y="32"', "", (1, 1)),
        ("center", 'name="start" gid="3" x="24" y="56"', "", (3, 1)),
        ("unspecified", 'name="start" gid="3" x="32" y="32" rotation="180"', "", (2, 1)),
        ("unspecified", 'name="start" gid="3" x="0" y="16"', 'offsetx="32" offsety="48"', (3, 2)),
        ("unspecified", 'gid="2147483652" x="32" y="48"', "", (2, 2)),
        ("topleft", 'type="start" x="32" y="32" width="48" height="16" rotation="90"', "", (3, 1)),
        ("topleft", 'template="plain.tx" x="48" y="16"', "", (1, 3)),
        ("topleft", 'template="deep/tile.tj" x="48" y="16"', "", (0, 3)),
        ("topleft", 'template="plain.tx" name="chest" x="48" y="16"', "", (0, 0)),
    ],
)
def test_where_the_start_is(saved, tmp_path, alignment, thing, offset, start):
    tiles = WALL + '<tile id="3" class="start"/>'
    plain = '<template><object name="start" width="16" height="16"/></template>'
    (tmp_path / "plain.tx").write_text(plain)
    (tmp_path / "t.tsx").write_text(tile_set(tiles, ""))
    (tmp_path / "deep").mkdir()
    template = {"tileset": {"firstgid": 11, "source": "../t.tsx"}, "object": {"gid": 14}}
    (tmp_path / "deep" / "tile.tj").write_text(json.dumps(template))
    own = tile_set(tiles, f'firstgid="1" objectalignment="{alignment}"')
    assert mw.load(saved(own, layer(), objects(f"<object {thing}/>", more=offset))).start == start


def test_another_word_for_the_goal_gets_a_warning_unless_there_is_one(saved):
    way_out = '<object name="Exit" x="24" y="40"/>'
    with pytest.warns(UserWarning, match="may be the goal; .* --goal 2,1"):
        mw.load(saved(tile_set(), layer(), objects(way_out)))
    with warnings.catch_warnings(action="error"):
        mw.load(saved(tile_set(), layer(), objects(way_out + '<object name="goal" x="8" y="24"/>')))


@pytest.mark.parametrize("at_a_time", [3, 1000])
def test_end_points_painted_as_tiles(saved, monkeypatch, at_a_time):
    monkeypatch.setattr(blocks, "_RECTANGLE_ITEMS", at_a_time)
    tiles = WALL + '<tile id="2" type="start"/><tile id="3" type="goal"/>'
    maze = mw.load(saved(tile_set(tiles), layer("11111 13111 11111 11141 41111")))
    assert (maze.start, maze.goals) == ((1, 1), ((3, 3), (4, 0)))


def test_the_top_cost_counts_and_a_tile_without_one_costs_one(saved):
    costs = enumerate([4, 0.5, 0], 1)
    tiles = "".join(f'<tile id="{number}">{prop("cost", cost)}</tile>' for number, cost in costs)
    ground, road = "12224" + FLOOR[5:], "00310" + " 00000" * 4
    maze = mw.load(saved(tile_set(tiles), layer(ground), layer(road)))
    assert maze == mw.Maze.from_costs([[1, 4, 0.5, 4, 0], *[[1] * 5] * 4])


def test_hexagonal_tiles(saved):
    hexagonal = 'orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd"'
    start = objects('<object name="start" x="17" y="20"><point/></object>')
    maze = mw.load(saved(tile_set(), layer("12111" + FLOOR[5:]), start, orientation=hexagonal))
    assert (maze.shape, maze.start) == ("hex", (1, 0))
    assert maze.neighbors((1, 0)) == [(1, 1), (2, 1), (2, 0), (0, 0)]
    with pytest.raises(mw.MazeFormatError, match="stagger axis Y and index odd"):
        mw.load(saved(tile_set(), layer(), orientation=hexagonal.replace("odd", "even")))


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ([tile_set(""), layer()], "no tile in the map has the class wall"),
        ([tile_set(), layer(), layer(BARRIER, 'offsetx="8"')], "offset 8,0 of the layer 'l'"),
        ([tile_set(), layer(), objects('<object template="gone.tx"/>')], "template .* is missing"),
        ([tile_set(), layer(), objects('<object name="goal" x="80"/>')], "goal.* is off the map"),
        ([tile_set(), layer(), objects('<object name="goal" x="nan"/>')], "out of range"),
        (
            [tile_set(), layer(), objects('<object type="wall" x="15" width="2" height="80"/>')],
            "covers the centre of no tile",
        ),
        ([tile_set(f'<tile id="0">{prop("cost", "nan")}</tile>'), layer()], "cost of tile 0"),
        ([f'<tileset firstgid="1" source="{os.devnull}"/>', layer()], "must be a file"),
        (['<tileset firstgid="1" source="map.tmx"/>', layer()], "expected a Tiled tile set"),
    ],
)
def test_errors(saved, parts, message):
    with pytest.raises(mw.MazeFormatError, match=message):
        mw.load(saved(*parts))


@needs_tiled
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 9))]
)
def test_objects_are_where_tiled_draws_them(tmp_path, seed):
    """Each goal shows a tile of its own colour, and must lie under that colour's middle."""
    rng, count, parts = random.Random(seed), 16, []
    alignments = ["unspecified", "topleft", "top", "topright", "left", "center", "right"]
    alignments += ["bottomleft", "bottom", "bottomright"]
    for number in range(count):
        Image.new("RGB", (16, 16), (255, 10 * number, 0)).save(tmp_path / f"{number}.png")
        tile = f'<image source="{number}.png" width="16" height="16"/><tile id="0" type="goal"/>'
        nudge = f'<tileoffset x="{rng.randrange(-9, 9)}" y="{rng.randrange(-9, 9)}"/>'
        more = f'firstgid="{number + 1}" objectalignment="{rng.choice(alignments)}"'
        parts.append(f'<tileset {more} {SIZE} tilecount="1" columns="1">{nudge}{tile}</tileset>')
    parts.append(
        f'<layer width="100" height="100"><data encoding="csv">{"0," * 9999}0</data></layer>'
    )
    for number in range(count):
        x, y = (200 + 400 * place + rng.randrange(16) for place in divmod(number, 4))
        size = f'width="{rng.randrange(16, 60)}" height="{rng.randrange(16, 60)}"'
        turned = f'gid="{number + 1 + (rng.randrange(4) << 30)}" rotation="{rng.randrange(360)}"'
        inner, outer = (
            f'offsetx="{rng.randrange(30)}" offsety="{-rng.randrange(30)}"' for _ in "io"
        )
        thing = f'<object id="{number + 1}" x="{x}" y="{y}" {size} {turned}/>'
        parts.append(f"<group {outer}>{objects(thing, more=inner)}</group>")
    # Tiled widens its picture by the layers' offsets, so a dot marks the map's corner.
    Image.new("RGB", (16, 16), "blue").save(tmp_path / "corner.png")
    parts.append('<imagelayer><image source="corner.png"/></imagelayer>')
    text = f'<map orientation="orthogonal" width="100" height="100" {SIZE}>{"".join(parts)}</map>'
    (path := tmp_path / "map.tmx").write_text(text)
    tiled("tmxrasterizer", "--no-smoothing", path, tmp_path / "map.png", folder=tmp_path)
    tiled("tiled", "--export-map", "json", path, tmp_path / "map.tmj", folder=tmp_path)

    drawn = np.asarray(Image.open(tmp_path / "map.png").convert("RGBA")).view("<u4")[..., 0]
    corner = np.argwhere(drawn == 0xFFFF0000).min(axis=0)
    maze = mw.load(path, wall="99")
    assert len(maze.goals) == count
    for number in range(count):
        middle = np.argwhere(drawn == 0xFF0000FF + (10 * number << 8)).mean(axis=0) + 0.5 - corner
        assert np.abs(np.array(maze.goals) * 16 + 8 - middle).max(axis=1).min() < 8.5
    assert mw.load(tmp_path / "map.tmj", wall="99") == maze


@pytest.mark.parametrize(
    "parts",
    [
        [f'<tileset firstgid="1" source="{"./" * count}t.tsx"/>' for count in range(9)],
        [tile_set(), objects(*['<object template="o.tx"/>'] * 9)],
    ],
    ids=["tile sets", "templates"],
)
def test_a_file_counts_each_time_that_it_is_named(saved, tmp_path, monkeypatch, parts):
    monkeypatch.setattr(links, "_MOST_BYTES", 8000)
    (tmp_path / "t.tsx").write_text(tile_set(more="").ljust(1000))
    (tmp_path / "o.tx").write_text("<template><object/></template>".ljust(1000))
    with pytest.raises(mw.MazeFormatError, match="counted each time"):
        mw.load(saved(*parts, layer()), wall="2")


def test_painted_end_points_are_limited(saved, monkeypatch):
    monkeypatch.setattr(terrain, "_MOST_PAINTED", 24)
    with pytest.raises(mw.MazeFormatError, match="more than 24 tiles have the class goal"):
        mw.load(saved(tile_set('<tile id="0" type="goal"/>'), layer()))


@pytest.mark.parametrize("number", [1.5, True, -1, 2**32, None, [1]])
def test_a_tile_is_a_whole_number(number):
    document = {"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 1}
    document |= {"tileheight": 1, "layers": [{"data": [1, number]}]}
    with pytest.raises(mw.MazeFormatError, match="no sound Tiled map"):
        mw.loads(json.dumps(document), format="tiled-json", wall="2")
    document["layers"] = [{"data": [1.0, 2.0]}]
    maze = mw.loads(json.dumps(document), format="tiled-json", wall="2")
    assert maze.to_numpy("tiles").tolist() == [[0, 1]]


def test_damage_to_any_of_a_map_s_files_raises_only_format_errors(saved, tmp_path):
    (tiles := tmp_path / "t.tsx").write_text(tile_set(more=""))
    template = {"tileset": {"firstgid": 1, "source": "t.tsx"}, "object": {"gid": 2, "width": 16}}
    (thing := tmp_path / "o.tj").write_text(json.dumps(template))
    placed = objects('<object template="o.tj" x="16" y="32"/>')
    path = saved('<tileset firstgid="1" source="t.tsx"/>', layer(BARRIER), placed)
    for file, damaged in (
        (path, damaged_bytes(path.read_bytes(), 150)),
        (tiles, damaged_bytes(tiles.read_bytes(), 100)),
        (thing, (json.dumps(each).encode() for each in damaged_documents(template, 100))),
    ):
        sound, outcomes = file.read_bytes(), set()
        for data in damaged:
            file.write_bytes(data)
            try:
                mw.load(path, format="tmx")
                outcomes.add("read")
            except mw.MazeFormatError:
                outcomes.add("refused")
        file.write_bytes(sound)
        assert outcomes == {"read", "refused"}
