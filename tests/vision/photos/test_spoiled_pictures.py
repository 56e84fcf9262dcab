"""Mazes of every shape, drawn by an unsteady hand and badly photographed, give the true route."""

import random
from collections import Counter

import numpy as np
import pytest

import mazewalk as mw
from mazewalk.api.reading import Source, read
from mazewalk.shapes.table import SHAPES
from tests.vision.camera import SPOILS, between_rims, follows, photographed, printed, random_photo
from tests.vision.painter import encoded
from tests.vision.sampling import sampled

OUTLINES = [*SHAPES, "disc"]


def outcome(photo, *, given):
    ends = {"start_at": photo.route[0], "goal_at": photo.route[-1]} if given else {}
    try:
        reading = read(Source("photo", encoded(photo.image, "BMP")), **ends)
    except mw.MazeFormatError:
        return "refused"
    route = mw.solve(reading.maze)
    return "right" if route and follows(reading.coordinates.points(route), photo) else "wrong"


def assert_enough(outcomes, least_share):
    counts = Counter(outcomes.values())
    assert not counts["wrong"], outcomes
    assert counts["right"] >= least_share * len(outcomes), outcomes


@pytest.mark.parametrize("shapes", sampled([["polar"], OUTLINES]))
def test_every_shape_with_every_spoil(shapes):
    photos = {shape: random_photo(shape, 0, sizes=(8, 10))[1] for shape in shapes}
    assert_enough({shape: outcome(it, given=False) for shape, it in photos.items()}, 0.75)


@pytest.mark.slow
@pytest.mark.parametrize(("given", "least_share"), [(True, 0.9), (False, 0.8)])
def test_many_spoiled_pictures(given, least_share):
    outcomes = {}
    for seed in range(1000, 1000 + 10 * len(OUTLINES)):
        rng, shape = random.Random(seed), OUTLINES[seed % len(OUTLINES)]
        spoils = [spoil for spoil in SPOILS if rng.random() < 0.65]
        ends = rng.choice(["gaps", "gaps", "dots", "arrows"])
        photo = random_photo(shape, seed, spoils, ends, sizes=(6, 18))[1]
        outcomes[seed, shape, ends] = outcome(photo, given=given)
    assert_enough(outcomes, least_share)


def test_the_specks_that_jpeg_leaves_beside_blue_walls_are_no_marks():
    rng = random.Random(1)
    maze = between_rims(mw.generate(5, shape="polar", seed=1), rng)
    sheet = printed(maze, rng, pitch=16, weight=0.2, paper=("#f4ecd8", "navy"))
    photos = (photographed(sheet, random.Random(seed), ["shadow", "jpeg"]) for seed in range(4))
    assert [outcome(photo, given=False) for photo in photos] == ["right"] * 4


@pytest.mark.parametrize("seed", sampled(range(3)))
def test_square_cells_are_found_at_an_angle(seed):
    maze, photo = random_photo("square", seed)
    found = mw.loads(encoded(photo.image, "BMP"))
    assert found.kind == "walls"
    assert np.array_equal(found.to_numpy("passages"), maze.to_numpy("passages"))
    assert {found.start, *found.goals} == {maze.start, *maze.goals}
