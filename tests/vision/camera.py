"""Prints mazes of any shape and spoils them as a hand and a camera do, keeping the true route."""

import io
import random
from typing import NamedTuple

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazewalk as mw
from mazewalk.model.maze import layout_of
from mazewalk.model.outline import outer_sides

cv2 = pytest.importorskip("cv2")
cv2.setNumThreads(1)  # Tests run side by side, and waiting threads only burn time.

SPOILS = ("rotation", "perspective", "shadow", "blur", "noise", "jpeg", "wobble")
PAPERS = [("white", "black"), ("#f4ecd8", "#402810"), ("white", "navy"), ("#182030", "#f0f0e0")]


class Photo(NamedTuple):
    image: Image.Image
    route: np.ndarray  # x and y.
    corridor: float


def between_rims(maze, rng):
    """Move the end points to cells on the rim that are far apart."""
    layout = layout_of(maze)
    cells = np.array([layout.grid.number(cell) for cell in maze.cells()])
    rim = cells[outer_sides(layout, cells) != 0]
    places = layout.grid.geometry.centres(rim)
    first = rng.randrange(len(rim))
    apart = np.hypot(*(places - places[first]).T)
    last = rng.choice(np.flatnonzero(apart > 0.7 * apart.max()))
    return maze.with_endpoints(
        layout.grid.cell(int(rim[first])), [layout.grid.cell(int(rim[last]))]
    )


def printed(maze, rng, *, ends="gaps", pitch=22, weight=0.14, paper=PAPERS[0], wobble=0.0):
    """Draw a maze on a sheet. `ends` is gaps, dots, arrows (at a closed rim) or nothing."""
    layout, path = layout_of(maze), [layout_of(maze).grid.number(cell) for cell in mw.solve(maze)]
    grid, geometry = layout.grid, layout.grid.geometry
    cells = np.array([grid.number(cell) for cell in maze.cells()])
    passages = np.frombuffer(layout.cells, np.uint8)
    tips = np.array([path[0], path[-1]])
    doors = [int(sides).bit_length() - 1 for sides in outer_sides(layout, tips)]
    walls, open_doors = [], []
    for side in range(geometry.side_count):
        present = cells[geometry.has_side(cells, side)]
        lines = geometry.along(present, side, np.linspace(0, 1, 7))
        for cell, line in zip(present, lines, strict=True):
            if passages[cell] >> side & 1:
                open_doors.append((cell, line[3]))
            elif not (ends == "gaps" and (cell, side) in zip(tips, doors, strict=True)):
                walls.append(line)
    centres = geometry.centres(np.array(path))
    route = [centres[0]]
    for cell, centre, after in zip(path[:-1], centres[1:], path[1:], strict=True):
        ours, theirs = ([at for who, at in open_doors if who == it] for it in (cell, after))
        route += [min(ours, key=lambda at: np.hypot(*(theirs - at).T).min())] + [centre] * (
            after == path[-1]
        )
    unit = pitch / np.median(np.hypot(*np.diff(centres, axis=0).T))
    low, margin = np.min(walls, axis=(0, 1)), 4 * pitch
    waves = np.array([[rng.uniform(-1, 1) * 1.6 / pitch for _ in range(4)] for _ in range(2)])

    def placed(points):
        points = (np.asarray(points) - low) * unit + margin
        return points + wobble * pitch * np.sin(points @ waves).reshape(
            *points.shape[:-1], 2, 2
        ).sum(-1)

    floor, ink = paper
    size = (np.ptp(walls, axis=(0, 1)) * unit + 2 * margin).astype(int)
    pen = ImageDraw.Draw(image := Image.new("RGB", tuple(2 * size), floor))

    def stroke(points, width, colour):
        pen.line((2 * points + 0.5).ravel().tolist(), colour, round(2 * width))
        for point in 2 * points + 0.5:
            pen.ellipse([*(point - width + 0.5), *(point + width - 0.5)], colour)

    for line in placed(walls):
        stroke(line, weight * pitch * rng.uniform(1 - 4 * wobble, 1 + 4 * wobble), ink)
    for tip, door, colour in zip(tips, doors, ("#10a040", "#e02020"), strict=True):
        if ends == "dots":
            stroke(placed(geometry.centres(tip[None])), 0.5 * pitch, colour)
        elif ends == "arrows":
            middle, outward = geometry.doors(tip[None], door)
            shaft = placed(middle) + pitch * outward * [[0.7], [2.2]]
            barbs = shaft[0] + 0.4 * pitch * (outward + outward[:, ::-1] * [[1, -1], [-1, 1]])
            stroke(
                np.array([barbs[0], shaft[0], shaft[1], shaft[0], barbs[1]]), weight * pitch, ink
            )
    return Photo(image.reduce(2), placed(route), pitch * (1 - weight))


def photographed(photo, rng, spoils):
    """Lay the sheet on a table, and take a poor picture of it."""
    pixels, route = np.asarray(photo.image), photo.route
    chance = np.random.default_rng(rng.randrange(1 << 30))
    size = np.array(photo.image.size)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    moved = corners + chance.uniform(-0.12, 0.12, (4, 2)) * size * ("perspective" in spoils)
    turn = rng.uniform(-0.6, 0.6) * ("rotation" in spoils)
    moved = moved @ [[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]
    moved -= moved.min(axis=0)
    matrix = cv2.getPerspectiveTransform(np.float32(corners), np.float32(moved))
    table = rng.choice([(120, 85, 50), (40, 40, 45), (200, 200, 195), tuple(pixels[0, 0].tolist())])
    size = moved.max(axis=0).astype(int).tolist()
    pixels = cv2.warpPerspective(pixels, matrix, size, borderValue=table).astype(np.float32)
    route = cv2.perspectiveTransform(route[None], matrix)[0]
    if "shadow" in spoils:
        y, x = np.indices(pixels.shape[:2], np.float32) / max(size) - 0.5
        across = x * rng.uniform(-1, 1) + y * rng.uniform(-1, 1) + 0.06 * np.sin(9 * x + 7 * y)
        light = (0.78 + 0.2 * np.tanh(across * rng.uniform(10, 150))) * (1 - 0.5 * (x * x + y * y))
        pixels = (20 + 0.88 * pixels) * light[..., None] * np.float32([1, 0.95, 0.85])
    if "blur" in spoils:
        pixels = cv2.GaussianBlur(pixels, (0, 0), photo.corridor * rng.uniform(0.04, 0.09))
    if "noise" in spoils:
        pixels += rng.uniform(3, 10) * chance.standard_normal(pixels.shape, np.float32)
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    if "jpeg" in spoils:
        image.save(stream := io.BytesIO(), "JPEG", quality=rng.randint(25, 70))
        image = Image.open(stream)
    return Photo(image, route, photo.corridor)


def random_photo(shape, seed, spoils=SPOILS, ends="gaps", sizes=(7, 12)):
    """Return a maze and a spoiled picture of it. The shape may also be "disc", a masked square."""
    rng = random.Random(f"{shape} {seed}")
    size, algorithm = rng.randint(*sizes), rng.choice(["backtracker", "kruskal", "wilson"])
    if shape == "disc":
        mask = np.hypot(*np.indices((size + 3,) * 2) - (size + 2) / 2) <= (size + 3) / 2
        maze = mw.generate(size + 3, algorithm, mask=mask, seed=seed)
    else:
        maze = mw.generate(
            size // 2 + 1 if shape == "polar" else size, algorithm, shape=shape, seed=seed
        )
    maze = between_rims(maze, rng)
    look = {
        "pitch": rng.uniform(14, 30),
        "weight": rng.uniform(0.08, 0.25),
        "paper": rng.choice(PAPERS),
    }
    sheet = printed(maze, rng, ends=ends, wobble=0.07 * ("wobble" in spoils), **look)
    return maze, photographed(sheet, rng, spoils)


def follows(points, photo):
    """Whether a line keeps near the true route, and the route near it, from end to end."""

    def dense(line):
        steps = np.linspace(0, 1, 12)[:, None, None]
        return (line[:-1] * (1 - steps) + line[1:] * steps).reshape(-1, 2)

    apart = np.linalg.norm(dense(np.array(points))[:, None] - dense(photo.route), axis=2)
    return max(apart.min(axis=0).max(), apart.min(axis=1).max()) < 1.5 * photo.corridor
