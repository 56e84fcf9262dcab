"""ROS occupancy maps."""

import json
import math
import os

import numpy as np
import pytest
import yaml
from PIL import Image

import mazewalk as mw
from mazewalk.api.reading import Source, read
from tests.mutation import damaged_bytes

ROOM = np.full((6, 8), 254, np.uint8)
ROOM[1:, 3], ROOM[5, 0] = 0, 205
FIELDS = {
    "image": "map.pgm",
    "resolution": 0.5,
    "origin": [-1, 2, 0],
    "negate": 0,
    "occupied_thresh": 0.65,
    "free_thresh": 0.196,
}


@pytest.fixture
def saved(tmp_path):
    def save(pixels=ROOM, **changes):
        fields = {name: value for name, value in (FIELDS | changes).items() if value is not None}
        if pixels is not None:
            Image.fromarray(pixels).save(tmp_path / fields["image"])
        (path := tmp_path / "map.yaml").write_text(yaml.safe_dump(fields, sort_keys=False))
        return path

    return save


def walls_of(path, **options):
    return mw.load(path, **options).to_numpy("tiles").astype(bool)


@pytest.mark.parametrize(
    ("changes", "free"),
    [
        ({}, range(206, 256)),
        ({"free_thresh": 0.2}, range(204, 256)),  # 51 / 255 is exactly the threshold.
        ({"negate": 1}, range(50)),
        ({"negate": True, "mode": "Scale"}, range(50)),
        ({"mode": "scale"}, range(206, 256)),
        ({"mode": "raw", "negate": 1}, range(20)),
    ],
)
def test_which_greys_are_free(saved, changes, free):
    walls = walls_of(saved(np.arange(256, dtype=np.uint8)[None], **changes))
    assert np.flatnonzero(~walls).tolist() == list(free)


def test_colours_are_averaged_and_transparent_is_unknown(saved):
    pixels = np.uint8(
        [[(255, 255, 255, 255), (255, 110, 255, 255), (255, 255, 99, 255), (255,) * 4]]
    )
    pixels[0, 3, 3] = 254
    assert walls_of(saved(pixels, image="map.png")).tolist() == [[False, False, True, True]]


@pytest.mark.parametrize(("image", "dtype"), [("deep.png", np.uint16), ("deep.pgm", np.int32)])
def test_sixteen_bits(saved, image, dtype):
    assert (walls_of(saved(ROOM.astype(dtype) * 257, image=image)) == (ROOM != 254)).all()


def test_a_pgm_as_text_with_a_comment_and_another_white(saved, tmp_path):
    (tmp_path / "map.pgm").write_text("P2\n# by hand\n3 1\n15\n15 0 14\n")
    assert walls_of(saved(None)).tolist() == [[False, True, False]]


def test_numbers_that_yaml_takes_for_text_are_numbers(saved):
    path = saved()
    path.write_text("# A map.\n---\n" + path.read_text().replace("0.5", "5e-1"))
    assert mw.load(path, start_at=(2.9, 2.1)).start == (5, 7)


def test_doubtful_thresholds_are_told(saved):
    assert "makes grey 205 free" in read(Source.of(saved(free_thresh=0.25))).notes[0]
    assert "partly occupied" in read(Source.of(saved(mode="scale"))).notes[0]


@pytest.mark.parametrize(
    ("yaw", "top_right"),
    [(0, (2.75, 4.75)), (math.pi / 2, (-3.75, 5.75)), (math.pi, (-4.75, -0.75))],
)
def test_the_map_turns_anticlockwise_about_its_origin(saved, yaw, top_right):
    frame = read(Source.of(saved(origin=[-1, 2, yaw]))).coordinates
    assert frame.points([(0, 7)]) == [top_right]
    cells = list(np.ndindex(ROOM.shape))
    assert list(map(frame.cell_at, frame.points(cells))) == cells


def test_solve_gives_points_and_draws_on_the_map(saved, cli, tmp_path):
    ends = ["--start-at", "-0.25,2.25", "--goal-at", "2.75,2.25"]
    result = cli("solve", saved(), *ends, "--json", "-o", tmp_path / "route.png")
    answer = json.loads(result.stdout)
    assert answer["steps"] == 16
    assert answer["points"] == [[-0.75 + col / 2, 4.75 - row / 2] for row, col in answer["path"]]
    drawn = np.asarray(Image.open(tmp_path / "route.png"))
    changed = np.argwhere((drawn != ROOM[..., None]).any(axis=2))
    assert changed.tolist() == sorted(answer["path"])


def test_a_radius_is_in_metres(saved):
    ends = {"start_at": (-0.75, 4.75), "goal_at": (2.75, 4.75)}
    assert mw.solve(mw.load(saved(), radius=0.49, **ends)).steps == 7
    assert mw.solve(mw.load(saved(), radius=0.5, **ends)) is None
    with pytest.raises(mw.MazeError, match=r"start at -0\.75,4\.75 is 1\.581 metres from a wall"):
        mw.load(saved(), radius=1.6, **ends)


def test_a_map_written_back_keeps_its_place_in_the_world(saved, cli, tmp_path):
    path, out = saved(origin=[-1, 2, 0.3]), tmp_path / "wide: 1.yaml"
    assert cli("convert", path, "--radius", 0.5, "-o", out).exit_code == 0
    fields = yaml.safe_load(out.read_text())
    assert fields == FIELDS | {"image": "wide: 1.pgm", "mode": "trinary", "origin": [-1, 2, 0.3]}
    walls = walls_of(path, radius=0.5)
    assert (np.asarray(Image.open(tmp_path / fields["image"])) == np.where(walls, 0, 254)).all()
    assert (walls_of(out) == walls).all()


def test_any_square_maze_becomes_a_map(tmp_path):
    maze = mw.generate((3, 5), seed=1)
    for _ in range(2):  # The second replaces both files.
        with pytest.warns(UserWarning, match="metre|tile|end points"):
            mw.save(maze, tmp_path / "maze.yaml")
    assert mw.load(tmp_path / "maze.yaml") == maze.as_tiles()


def test_writing_needs_two_files_of_its_own(cli, tmp_path):
    (mine := tmp_path / "maze.pgm").write_text("mine")
    assert "would be replaced" in cli("generate", 3, "-o", tmp_path / "maze.yaml").stderr
    assert "YAML file" in cli("generate", 3, "-o", mine, "--to", "ros").stderr
    assert "two files" in cli("generate", 3, "--to", "ros").stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"image": "gone.pgm"}, "the image 'gone.pgm' is missing; it was looked for at"),
        ({"image": "."}, "must be a file"),
        ({"image": os.devnull}, "must be a file"),
        ({"image": "empty.pgm"}, "the image 'empty.pgm' is empty"),
        ({"image": "plan.pdf"}, "a PDF has no pixels of its own"),
        ({"note": "x" * 20_000}, "at most 20 kB"),
        ({"image": "map.yaml"}, "expected a picture"),
        ({"image": ["a"]}, "line 2: image must be one value"),
        ({"resolution": 0}, "line 2: resolution must be from"),
        ({"resolution": math.nan}, "resolution must be a number"),
        ({"origin": [0, 0]}, r"origin must be \[x, y, yaw\]"),
        ({"origin": None, "negate": None}, "needs origin, negate"),
        ({"free_thresh": 0.7}, "free_thresh must be from 0 to occupied_thresh"),
        ({"mode": "fuzzy"}, "one of trinary, scale, raw"),
        ({"mode": "raw", "free_thresh": 0, "image": "unknown.pgm"}, "no tile of the map is free"),
    ],
)
def test_errors(saved, changes, message):
    saved(ROOM | 1, image="unknown.pgm")
    saved(image="plan.pdf").with_name("empty.pgm").touch()
    saved()
    with pytest.raises(mw.MazeFormatError, match=message):
        mw.load(saved(None, **changes))


def test_text_without_a_file_opens_no_picture(saved, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(mw.MazeFormatError, match="only beside a map that is read from a file"):
        mw.loads(saved().read_text())


def test_a_python_tag_is_not_run(saved, tmp_path):
    path, folder = saved(), tmp_path / "made"
    path.write_text(path.read_text() + f"extra: !!python/object/apply:os.mkdir ['{folder}']\n")
    assert (mw.load(path).rows, folder.exists()) == (6, False)


def test_aliases_are_not_expanded(saved):
    path = saved()
    lines = [f"a{depth + 1}: &a{depth + 1} [*a{depth}, *a{depth}]\n" for depth in range(99)]
    path.write_text("a0: &a0 [*a0]\n" + "".join(lines) + "<<: *a99\n" + path.read_text())
    assert mw.load(path).rows == 6


@pytest.mark.parametrize("value", ["{a: " * 2000, '"\\UFFFFFFFF"'], ids=["deep", "no character"])
def test_what_pyyaml_trips_over_is_no_yaml(value):
    with pytest.raises(mw.MazeFormatError, match="not valid YAML"):
        mw.loads(f"image: {value}", format="ros")


def test_a_goal_in_a_wall_or_its_margin_will_do_for_nearest(saved, cli):
    for goal, radius, end in ("0.75,3.25", 0, [0.25, 3.25]), ("0.25,3.25", 0.5, [-0.25, 3.25]):
        points = "--start-at", "-0.75,3.25", "--goal-at", goal, "--radius", radius
        assert cli("solve", saved(), *points, "--json").exit_code == 2
        result = json.loads(cli("solve", saved(), *points, "--json", "--nearest").stdout)
        assert (result["solved"], result["points"][-1]) == (False, end)


def test_damage_raises_only_format_errors(saved):
    path, refused = saved(), 0
    for data in damaged_bytes(path.read_bytes(), 200):
        path.write_bytes(data)
        try:
            mw.load(path, format="ros")
        except mw.MazeFormatError:
            refused += 1
    assert 100 < refused < 200
