import json
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import mazewalk as mw
from mazewalk.api.reading import Source, read
from tests.mutation import damaged_bytes
from tests.vision.painter import (
    Look,
    encoded,
    paint_tiles,
    paint_walls,
    random_look,
    random_maze,
)
from tests.vision.sampling import sampled

MAZE = mw.generate((9, 12), "kruskal", seed=4, start=(0, 3), goals=[(8, 10)])
INSIDE = MAZE.with_endpoints((6, 8), [(2, 1)])


def saved(image, rng):
    quality = rng.choice([None, rng.randint(35, 95)])
    return encoded(image, "JPEG", quality=quality) if quality else encoded(image)


def picture(look=None):
    return paint_walls(MAZE, look or Look()).finished()


def with_openings(maze):
    """Return the maze as tiles, with its end points in gaps of the border."""
    tiles = maze.to_numpy("tiles")
    start, goal = (0, 2 * maze.start[1] + 1), (len(tiles) - 1, 2 * maze.goals[0][1] + 1)
    tiles[start] = tiles[goal] = 0
    return mw.Maze.from_tiles(tiles, start=start, goals=[goal])


@pytest.mark.parametrize("seed", sampled(range(40), 16))
def test_any_pitch_margin_thickness_colours_and_quality(seed):
    rng = random.Random(seed)
    maze = random_maze(rng)
    assert mw.loads(saved(paint_walls(maze, random_look(rng)).finished(), rng)) == maze


@pytest.mark.parametrize("seed", range(12))
def test_a_drawn_solution_is_no_wall(seed):
    rng = random.Random(seed)
    maze, pitch = random_maze(rng), rng.uniform(12, 30)
    canvas = paint_walls(maze, Look(pitch, rng.uniform(1, pitch / 4), smooth=seed % 2))
    route = [(-0.5, maze.start[1]), *mw.solve(maze), (maze.rows - 0.5, maze.goals[0][1])]
    canvas.route(route, rng.choice(["red", "blue", "lime", "orange"]), rng.uniform(0.1, 0.6))
    assert mw.loads(saved(canvas.finished(), rng)) == maze


@pytest.mark.parametrize("seed", range(12))
def test_drawn_tiles(seed):
    rng = random.Random(seed)
    maze, look = with_openings(random_maze(rng)), random_look(rng)
    look.pitch, look.thickness = rng.uniform(4, 12), 0
    assert mw.loads(saved(paint_tiles(maze, look).finished(), rng)) == maze


@pytest.mark.parametrize("colours", [("lime", "red"), ("blue", "red"), ("green", "blue")])
@pytest.mark.parametrize("route", [False, True])
def test_marks_are_the_end_points(colours, route):
    canvas = paint_walls(INSIDE, Look(21.3, 2, smooth=True), gaps=False)
    if route:
        canvas.route(list(mw.solve(INSIDE)), "gold")
    canvas.mark(INSIDE.start, colours[0])
    canvas.mark(INSIDE.goals[0], colours[1])
    assert mw.loads(encoded(canvas.finished(), "JPEG", quality=70)) == INSIDE


def test_tiles_whose_edges_all_fall_on_half_pixels():
    maze = with_openings(MAZE)
    image = paint_tiles(maze, Look(10, 0, (7.5, 7.5, 7.5, 7.5), smooth=True)).finished()
    assert mw.loads(encoded(image)) == maze


def test_a_route_alone_gives_its_ends():
    canvas = paint_walls(INSIDE, Look(), gaps=False)
    canvas.route(list(mw.solve(INSIDE)), "red")
    assert mw.loads(encoded(canvas.finished())) == INSIDE.with_endpoints((2, 1), [(6, 8)])


def test_letters_in_two_cells_are_marks():
    image = paint_walls(INSIDE, Look(30), gaps=False).finished()
    for letter, (row, col) in {"S": (2, 1), "E": (6, 8)}.items():
        place = 26 + 30 * col, 26 + 30 * row
        ImageDraw.Draw(image).text(
            place, letter, "black", anchor="mm", font_size=20, stroke_width=1
        )
    assert mw.loads(encoded(image)) == INSIDE.with_endpoints((2, 1), [(6, 8)])


def test_a_lone_mark_needs_flags():
    canvas = paint_walls(INSIDE, Look(), gaps=False)
    canvas.mark((4, 4), "red")
    data = encoded(canvas.finished())
    with pytest.raises(mw.MazeFormatError, match="give --start and --goal"):
        mw.loads(data)
    assert mw.loads(data, start=INSIDE.start, goals=INSIDE.goals) == INSIDE


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "BMP", "WEBP"])
def test_each_file_type(format):
    data = encoded(picture(), format)
    assert mw.loads(data) == MAZE
    with pytest.raises(mw.MazeFormatError, match="cut short"):
        mw.loads(data[: len(data) * 2 // 3])


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "CMYK", "I;16"])
def test_each_pixel_type(mode):
    grey = picture().convert("L")
    wide = Image.fromarray(np.asarray(grey).astype(np.uint16) * 200 + 9000)
    image = wide if mode == "I;16" else grey.convert(mode)
    assert mw.loads(encoded(image, "JPEG" if mode == "CMYK" else "PNG")) == MAZE


@pytest.mark.parametrize("colour", ["black", "white", "teal"])
@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_walls_on_nothing(colour, mode):
    image = Image.new("RGBA", picture().size, colour)
    image.putalpha(picture(Look(floor="black", wall="white")).convert("L"))
    assert mw.loads(encoded(image.convert(mode))) == MAZE


def test_the_camera_s_rotation_is_undone():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert mw.loads(encoded(picture().rotate(90, expand=True), "JPEG", exif=exif)) == MAZE


def captioned():
    image = picture(Look(margins=(60, 50, 20, 30)))
    pen = ImageDraw.Draw(image)
    pen.text((10, 5), "Help the mouse home!", "black", font_size=20)
    pen.line((117, 32, 117, 52), "black", 2)
    pen.text((200, 205), "Finish", "black")
    return image


def on_a_dark_page():
    page = Image.new("RGB", (300, 260), "#202020")
    page.paste(picture(), (30, 40))
    return page


def in_plot_axes():
    image = picture(Look(margins=(50, 30, 30, 50)))
    pen = ImageDraw.Draw(image)
    pen.rectangle((30, 10, 262, 195), outline="black")
    for x in range(50, 250, 40):
        pen.line((x, 195, x, 199), "black")
        pen.text((x - 4, 203), str(x), "black")
    return image


def on_squared_paper():
    canvas = paint_walls(mw.generate((9, 12), "bond", p=0, seed=1), Look(thickness=1, wall="#ccc"))
    return Image.fromarray(np.minimum(np.asarray(canvas.finished()), np.asarray(picture())[1:, 1:]))


@pytest.mark.parametrize(
    "make",
    [
        captioned,
        on_a_dark_page,
        on_squared_paper,
        in_plot_axes,
        lambda: picture(Look(rim=3)),
        lambda: picture(Look(stretch=1.4)),
        lambda: picture(Look(3, 1)),
        lambda: picture(Look(24, 3)).filter(ImageFilter.GaussianBlur(1.5)),
        lambda: picture(Look(24, 2)).resize((155, 119), Image.Resampling.LANCZOS),
        lambda: picture(Look(24, 3)).rotate(0.2, Image.Resampling.BICUBIC, fillcolor="white"),
    ],
)
def test_ordinary_variations(make):
    assert mw.loads(encoded(make())) == MAZE


def test_a_rim_that_fell_off_the_canvas_is_closed():
    maze = mw.generate((9, 12), seed=2)
    image = paint_walls(maze, Look(20, 1, (0, 0, 0, 0)), gaps=False).finished()
    assert mw.loads(encoded(image.crop((0, 0, 240, 180)))) == maze


def test_tiles_with_ruled_lines():
    maze = mw.generate((8, 11), "site", p=0.7, seed=3)
    canvas = paint_tiles(maze, Look(20, 1))
    for line in range(12):
        canvas.line((0, line), (8, line), 1, "black")
        canvas.line((min(line, 8), 0), (min(line, 8), 11), 1, "black")
    assert mw.loads(encoded(canvas.finished())) == maze


@pytest.mark.parametrize("margin", [0, 1, 7])
def test_one_pixel_a_tile_never_leads_round_the_outside(margin):
    maze = with_openings(MAZE)
    light = np.pad(maze.to_numpy("tiles") == 0, margin, constant_values=True)
    reading = read(Source("pixels", encoded(Image.fromarray(light))))
    assert reading.maze == maze


def test_light_pixels_are_walls_if_they_form_the_border_or_the_user_says_so():
    maze = with_openings(MAZE)
    assert mw.loads(encoded(Image.fromarray(maze.to_numpy("tiles") * 255))) == maze
    field = mw.generate(70, "site", p=0.7, seed=1)
    data = encoded(Image.fromarray(field.to_numpy("tiles") * 255))
    assert mw.loads(data, format="pixels", wall="light") == field


def noise(shape, levels=256):
    values = np.random.default_rng(1).integers(levels, size=shape) * (255 // (levels - 1))
    return Image.fromarray(values.astype(np.uint8))


def rings():
    pen = ImageDraw.Draw(image := Image.new("1", (300, 300), 1))
    for ring in range(1, 8):
        pen.arc((ring * 18,) * 2 + (300 - ring * 18,) * 2, 50 * ring, 50 * ring + 340, 0, 3)
    return image


def scribbles():
    rng = random.Random(1)
    pen = ImageDraw.Draw(image := Image.new("L", (300, 300), 255))
    pen.rectangle((5, 5, 295, 295), outline=0, width=3)
    for _ in range(14):
        pen.line([rng.uniform(5, 295) for _ in range(6)], 0, 3)
    return image


def dotted_scribbles():
    image = scribbles().convert("RGB")
    ImageDraw.Draw(image).ellipse((270, 270, 284, 284), "red")
    return image.resize((411, 411), Image.Resampling.BICUBIC)


def prose():
    image = Image.new("L", (400, 200), 255)
    ImageDraw.Draw(image).text(
        (9, 9), "Here is no maze, but it will fill a line.\n" * 8, font_size=18
    )
    return image


def route_like_a_wall():
    canvas = paint_walls(MAZE, Look(), gaps=False)
    canvas.route(list(mw.solve(MAZE)), "black", 1 / 7)
    return canvas.finished()


@pytest.mark.parametrize(
    "make",
    [
        rings,
        scribbles,
        pytest.param(dotted_scribbles, marks=pytest.mark.slow),
        prose,
        route_like_a_wall,
        lambda: noise((200, 200), 2),
        lambda: noise((40, 40, 3)),
        lambda: noise((12, 12, 3)).resize((500, 400), Image.Resampling.BICUBIC),
        lambda: Image.new("RGB", (90, 60), "white"),
        lambda: Image.linear_gradient("L"),
        lambda: picture().rotate(7, Image.Resampling.BICUBIC, expand=True, fillcolor="white"),
        lambda: picture().crop((0, 0, 214, 100)),
    ],
)
def test_anything_else_is_refused(make):
    with pytest.raises(mw.MazeFormatError):
        mw.loads(encoded(make()))


def test_a_huge_size_is_refused_before_decoding():
    data = bytearray(encoded(picture()))
    data[16:24] = struct.pack(">II", 60_000, 60_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(mw.MazeFormatError, match="60000x60000 pixels are more than the limit"):
        mw.loads(bytes(data))


@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "BMP", "WEBP"])
@pytest.mark.parametrize("count", sampled([2, 25]))
def test_damage_raises_only_format_errors(format, count):
    refused = 0
    for data in damaged_bytes(encoded(picture(Look(6, 1, (2, 2, 2, 2))), format), count):
        try:
            mw.loads(data, format="picture")
        except mw.MazeFormatError:
            refused += 1
    assert refused


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".bmp", ".webp"])
@pytest.mark.parametrize("floor", ["white", "black"])
def test_solve_draws_on_the_user_s_picture(cli, tmp_path, suffix, floor):
    original = picture(Look(18.4, 2, floor=floor, wall="gray"))
    original.save(source := tmp_path / "maze.png")
    solved = tmp_path / f"solved{suffix}"
    assert cli("solve", source, "-o", solved).exit_code == 0
    assert mw.load(solved) == MAZE
    change = np.abs(np.asarray(Image.open(solved), int) - np.asarray(original)).max(axis=2)
    centres = change[(20.2 + 18.4 * np.arange(9)).astype(int)]
    centres = centres[:, (20.2 + 18.4 * np.arange(12)).astype(int)]
    assert {(row, col) for row, col in np.argwhere(centres > 60)} == set(mw.solve(MAZE))


def test_overruled_marks_are_replaced(cli, tmp_path):
    canvas = paint_walls(INSIDE, Look(), gaps=False)
    canvas.mark(INSIDE.start, "lime")
    canvas.mark(INSIDE.goals[0], "red")
    canvas.finished().save(source := tmp_path / "maze.png")
    cli("solve", source, "--goal", "8,0", "-o", solved := tmp_path / "solved.png")
    assert mw.load(solved) == INSIDE.with_endpoints(goals=[(8, 0)])


@pytest.mark.parametrize("pitch", [1, 12])
@pytest.mark.parametrize(("p", "status"), [(0.85, 0), (0.5, 1)])
def test_diagonal_routes_and_none_on_tiles(cli, tmp_path, pitch, p, status):
    maze = mw.generate(15, "site", p=p, seed=2)
    paint_tiles(maze, Look(pitch, 0, (0, 0, 0, 0))).finished().save(source := tmp_path / "a.png")
    result = cli("solve", source, "--diagonal", "-o", solved := tmp_path / "b.png")
    assert result.exit_code == status
    assert mw.load(solved) == maze


def test_a_tilted_maze_gets_the_command_that_installs_the_extra():
    image = picture().rotate(7, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    with pytest.raises(mw.MazeFormatError, match=r"'photos' extra: pip install .*\[photos\]"):
        mw.loads(encoded(image))


def test_end_points_and_the_route_are_in_pixels(cli, tmp_path):
    picture(Look(20, 2, (9, 9, 9, 9))).save(path := tmp_path / "maze.png")
    result = cli("solve", path, "--start-at", "45,2", "--goal-at", "101,84", "--json")
    route = mw.solve(MAZE.with_endpoints((0, 1), [(3, 4)]))
    centres = [[19.5 + 20 * col, 19.5 + 20 * row] for row, col in route]
    assert np.allclose(json.loads(result.stdout)["points"], centres, atol=0.5)
    with pytest.raises(mw.MazeError, match="900,9 is off the map"):
        mw.load(path, start_at=(900, 9))


def test_a_coloured_word_in_a_room_is_no_drawn_route():
    passages = mw.generate(12, seed=1).to_numpy("passages").copy()
    passages[4:8, 3:8] |= 2
    passages[4:8, 4:9] |= 8
    passages[4:7, 3:9] |= 4
    passages[5:8, 3:9] |= 1
    canvas = paint_walls(mw.Maze.from_passages(passages), Look(15, 1), gaps=False)
    canvas.pen.text((80, 97), "finish", "teal", font_size=20, stroke_width=1)
    with pytest.raises(mw.MazeFormatError, match="give --start and --goal"):
        mw.loads(encoded(canvas.finished()))
