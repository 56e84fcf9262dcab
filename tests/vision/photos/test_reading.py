"""What is taken for the maze, its walls and its end points, and what is refused."""

import json
import random
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import mazewalk as mw
from mazewalk.api.reading import Source, read
from tests.vision.camera import between_rims, cv2, follows, photographed, printed
from tests.vision.painter import Look, encoded, paint_walls
from tests.vision.sampling import sampled

PITCH = 22


def sheet(shape="hex", size=7, seed=1, **look):
    rng = random.Random(seed)
    maze = between_rims(mw.generate(size, "kruskal", shape=shape, seed=seed), rng)
    return printed(maze, rng, pitch=PITCH, **look)


def solved(image, format="BMP", **options):
    reading = read(Source("photo", encoded(image, format)), **options)
    return np.array(reading.coordinates.points(mw.solve(reading.maze)))


def ends_of(photo):
    return {"start_at": photo.route[0], "goal_at": photo.route[-1]}


@pytest.mark.parametrize("ends", ["dots", "arrows"])
def test_dots_and_arrows_show_the_ends_in_a_closed_rim(ends):
    photo = sheet(ends=ends)
    points = solved(photo.image)
    assert follows(points, photo)
    assert ends == "arrows" or np.hypot(*(points[0] - photo.route[0])) < PITCH / 2


def test_arrows_overrule_the_corners_of_an_upright_drawing():
    photo = sheet("square", ends="arrows")
    assert follows(solved(photo.image), photo)


def test_one_gap_leads_to_the_centre_of_a_round_maze():
    pen = ImageDraw.Draw(image := Image.new("L", (300, 300), 255))
    for ring, turn in enumerate([270, 80, 200, 20], 1):
        pen.arc((ring * 26,) * 2 + (300 - ring * 26,) * 2, turn + 6 + 2 * ring, turn + 354, 0, 3)
    points = solved(image)
    assert np.abs(points[[0, -1]] - [(152, 33), (150, 150)]).max() < 13
    assert all(image.getpixel((round(x), round(y))) for x, y in points)


def test_a_word_at_the_side_of_a_central_room_is_the_goal():
    passages = mw.generate(13, seed=1).to_numpy("passages").copy()
    passages[4:9, 4:8] |= 2
    passages[4:9, 5:9] |= 8
    passages[4:8, 4:9] |= 4
    passages[5:9, 4:9] |= 1
    canvas = paint_walls(mw.Maze.from_passages(passages), Look(20, 2, (30,) * 4), gaps=False)
    canvas.line((0, 0.1), (0, 0.9), 2, "white")
    canvas.pen.text((186, 161), "END", "black", anchor="mm", font_size=18)
    points = solved(canvas.finished().rotate(4, Image.Resampling.BICUBIC, fillcolor="white"))
    assert np.hypot(*(points[-1] - (186, 159))) < 25


def test_unclear_ends_are_listed_with_flags_that_work(cli, tmp_path):
    photo = sheet(ends="dots")
    x, y = photo.route[len(photo.route) // 2]
    ImageDraw.Draw(photo.image).ellipse((x - 5, y - 5, x + 5, y + 5), "blue")
    photo.image.save(path := tmp_path / "maze.png")
    message = cli("solve", path).stderr
    assert all(f"a mark in {colour} at" in message for colour in ("green", "red", "blue"))
    flags = re.search(r"--start-at \S+ --goal-at \S+", message)[0].split()
    points = json.loads(cli("solve", path, "--json", *flags).stdout)["points"]
    assert np.allclose(points[0], [int(part) for part in flags[1].split(",")], atol=4)


def test_one_end_given_leaves_the_other_gap():
    photo = sheet()
    points = solved(photo.image, start_at=photo.route[-1])
    assert follows(points, photo)
    assert np.hypot(*(points[0] - photo.route[-1])) < PITCH / 2


@pytest.mark.slow
def test_the_route_keeps_out_of_a_frame_and_over_a_drawn_route():
    photo = sheet("polar", 4)
    pen, edge = ImageDraw.Draw(photo.image), 3 * PITCH
    pen.rectangle((edge, edge, photo.image.width - edge, photo.image.height - edge), None, 0, 3)
    pen.line(photo.route.ravel().tolist(), "red", 5)
    assert follows(solved(photo.image, **ends_of(photo)), photo)


@pytest.mark.parametrize("shape", sampled(["cairo", "triangle", "polar"]))
@pytest.mark.parametrize("corners", [2, 3])
def test_rules_on_the_page_are_no_walls(shape, corners):
    photo = sheet(shape)
    near, (right, bottom) = 3 * PITCH, np.subtract(photo.image.size, 3 * PITCH)
    line = [(right, near), (near, near), (near, bottom)][:corners]
    ImageDraw.Draw(photo.image).line(line, "black", 3)
    assert follows(solved(photo.image), photo)


@pytest.mark.parametrize("size", sampled([8, 12]))
@pytest.mark.parametrize("title", ["in a gap", "in a box"])
def test_a_frame_with_a_title_is_no_wall(size, title):
    photo = sheet("triangle", size)
    near, (right, bottom) = 3 * PITCH, np.subtract(photo.image.size, 3 * PITCH)
    pen = ImageDraw.Draw(photo.image)
    pen.rectangle((near, near, right, bottom), None, "black", 3)
    if title == "in a gap":
        pen.rectangle((near + PITCH, near, right - PITCH, near + 3), "white")
    else:
        pen.rectangle((near, near - 2 * PITCH, right, near + 2), None, "black", 3)
    assert follows(solved(photo.image), photo)


@pytest.mark.parametrize("branches", [False, True])
def test_boxes_with_one_gap_each_are_a_maze(branches):
    pen = ImageDraw.Draw(image := Image.new("L", (300, 300), 255))
    for ring in range(1, 6):
        near, far = ring * 25, 300 - ring * 25
        pen.rectangle((near, near, far, far), None, 0, 3)
        y = near if ring % 2 else far
        pen.rectangle((139, y - 3, 161, y + 3), 255)
    if branches:
        pen.line((50, 150, 100, 150), 0, 3)
    points = solved(image.rotate(3, fillcolor=255), goal_at=(150, 150))
    assert np.hypot(*(points[0] - (144, 30))) < 15


@pytest.mark.parametrize("goal", [(0, 9), (9, 9)])
def test_a_bare_line_that_closes_the_rim_is_a_wall(goal):
    passages = mw.generate(10, "binary-tree", seed=1).to_numpy("passages")
    assert (passages[0, :-1] & 2).all()  # One corridor runs along the top,
    assert (passages[:-1, -1] & 4).all()  # and one down the right.
    maze = mw.Maze.from_passages(passages, goals=[goal])
    photo = photographed(printed(maze, random.Random(1)), random.Random(1), ["perspective"])
    assert follows(solved(photo.image), photo)


def test_arrows_that_reach_the_gaps_do_not_close_them():
    canvas = paint_walls(mw.generate(9, seed=1), Look(20, 2, (70,) * 4), gaps=False)
    for col, outside in (0, -1), (9, 1):
        canvas.line((4.1, col), (4.9, col), 2, "white")
        canvas.line((4.5, col + 0.1 * outside), (4.5, col + outside), 3, "black")
    canvas.pen.text((240, 285), "Page 12", "black", anchor="mm", font_size=14)
    points = solved(canvas.finished().rotate(4, Image.Resampling.BICUBIC, fillcolor="white"))
    assert np.abs(points[[0, -1]] - [(80, 166), (240, 154)]).max() < 12


def test_faint_walls_are_not_crossed():
    photo = sheet(seed=2)
    pixels = np.array(photo.image)
    middle = np.s_[len(pixels) // 2 - PITCH : len(pixels) // 2 + PITCH, 5 * PITCH : -5 * PITCH]
    pixels[middle] = 255 - (255 - pixels[middle]) // 5
    assert follows(solved(Image.fromarray(pixels), **ends_of(photo)), photo)


def test_a_blocked_maze_is_not_solved_round_the_outside():
    photo = sheet()
    x, y = photo.route[len(photo.route) // 2]
    ImageDraw.Draw(photo.image).ellipse((x - 12, y - 12, x + 12, y + 12), "black")
    with pytest.raises(mw.MazeFormatError, match="found a maze, but no way between"):
        solved(photo.image, **ends_of(photo))


def rings():
    """The way to the centre passes each ring at its top and its bottom by turns."""
    pen = ImageDraw.Draw(image := Image.new("RGB", (330, 330), "white"))
    for ring, turn in enumerate([270, 90, 270, 90], 1):
        box = (ring * 28,) * 2 + (330 - ring * 28,) * 2
        pen.arc(box, turn + 6 + 2 * ring, turn + 354 - 2 * ring, 0, 3)
    return image, pen


def test_a_sticker_on_a_wall_is_no_short_cut():
    image, pen = rings()
    pen.ellipse((155, 47, 175, 67), "red")
    with pytest.raises(mw.MazeFormatError, match=r"depends on .* a wall at 1\d\d,[45]\d"):
        solved(image, start_at=(60, 100), goal_at=(165, 165))


def test_a_sticker_in_the_only_way_is_passed():
    image, pen = rings()
    pen.ellipse((155, 263, 175, 283), "red")
    assert solved(image, start_at=(60, 100), goal_at=(165, 165))[:, 1].max() > 273


def test_a_smudge_as_dark_as_a_faint_wall_leaves_the_route_in_doubt():
    image, pen = rings()
    pen.arc((56, 56, 274, 274), 260, 280, "#afafaf", 3)  # A short cut.
    pen.arc((56, 56, 274, 274), 78, 102, "#afafaf", 3)  # The true way.
    with pytest.raises(mw.MazeFormatError, match=r"depends on .* a wall at 1\d\d,5\d"):
        solved(image, start_at=(165, 40), goal_at=(165, 165))


@pytest.mark.slow
def test_of_two_mazes_the_user_chooses():
    left, right = sheet(seed=3), sheet(seed=4)
    page = Image.fromarray(np.hstack([left.image, right.image]))
    with pytest.raises(mw.MazeFormatError, match="several mazes"):
        solved(page)
    assert follows(solved(page, **ends_of(left)), left)


@pytest.mark.filterwarnings("error")
def test_an_end_point_far_off_the_picture_is_refused():
    with pytest.raises(mw.MazeFormatError, match=r"1e\+308,-1e\+19 is not in or beside the maze"):
        solved(rings()[0], start_at=(1e308, -1e19), goal_at=(165, 165))


@pytest.mark.parametrize("size", [(1, 1), (1, 60_000), (60_000, 1), (30, 20_000)])
def test_a_sliver_is_refused(size):
    with pytest.raises(mw.MazeFormatError, match="found no maze"):
        solved(Image.new("L", size, 255))


@pytest.mark.slow
def test_a_page_of_a_pdf_is_measured_in_pixels_at_200_dots_an_inch():
    photo = sheet()
    assert follows(solved(photo.image.convert("L"), "PDF") / (200 / 72), photo)


def test_our_own_drawings_are_traced_unless_they_hide_passages(tmp_path):
    mw.draw(mw.generate(6, shape="hex", seed=1), path := tmp_path / "maze.png")
    assert mw.solve(mw.load(path))
    for options in ({"weave": 0.5}, {"floors": 2}, {"wrap": True}):
        mw.draw(mw.generate(6, seed=1, **options), path)
        with pytest.raises(mw.MazeFormatError, match="does not show all of its passages"):
            mw.load(path)


def test_the_route_is_drawn_in_the_corridors_of_the_original(cli, tmp_path):
    photo = sheet("triangle")
    photo.image.save(source := tmp_path / "maze.png")
    target = tmp_path / "solved.png"
    assert cli("solve", source, "-o", target).exit_code == 0
    before, after = (np.asarray(Image.open(path), int) for path in (source, target))
    painted = np.abs(after - before).max(axis=2) > 60
    length = np.hypot(*np.diff(photo.route, axis=0).T).sum()
    assert painted.sum() > 3 * length
    assert (before[painted].max(axis=1) < 128).mean() < 0.02


def test_the_channel_beside_a_drawn_route_is_no_maze(tmp_path):
    cave = mw.generate((4, 14), "cave", seed=5)
    mw.draw(cave, path := tmp_path / "cave.png", route=mw.solve(cave))
    with pytest.raises(mw.MazeFormatError):
        solved(Image.open(path))


def test_a_grey_picture_past_the_limit_for_colour_is_not_traced(monkeypatch):
    monkeypatch.setattr("mazewalk.vision.reading.MAX_COLOUR_PIXELS", 100)
    with pytest.raises(mw.MazeFormatError, match="is not traced; scale it down"):
        solved(Image.new("L", (60, 60)))


def landscape():
    chance = np.random.default_rng(1)
    layers = [
        cv2.resize(chance.random((n, n, 3)), (300, 200), interpolation=cv2.INTER_CUBIC) / n**0.5
        for n in (3, 9, 27, 81)
    ]
    return Image.fromarray((sum(layers) * 220).clip(0, 255).astype(np.uint8))


def text():
    image = Image.new("L", (400, 300), 255)
    ImageDraw.Draw(image).text((9, 9), "Here is no maze, but a page of text.\n" * 12, font_size=20)
    return image


def qr_code():
    modules = cv2.QRCodeEncoder.create().encode("This is no maze, though it looks like one.")
    return ImageOps.expand(Image.fromarray(modules.repeat(8, 0).repeat(8, 1)), 24, 255)


@pytest.mark.parametrize("make", [landscape, text, qr_code])
def test_a_picture_without_a_maze_is_refused_with_the_cause(make):
    with pytest.raises(mw.MazeFormatError, match=r"found no maze: .*corridors$"):
        mw.loads(encoded(make()))
