"""Which colours of a picture are floor, which are walls, and which are paint on top.

A pixel is a code into a table of colours, so every judgement is made once for each colour. Blends
of floor and wall lie on the line between the two; how far along is a colour's *ink*. What lies off
that line is *paint*: a route or a mark.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazewalk.vision.arrays import Flags, Floats, Integers
from mazewalk.vision.flattening import STRIP_PIXELS, strips_of, swatch_of

# Lightness and two colour differences, as in JPEG, which blurs the last two the most.
_TO_YCC = np.array([[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]]).T
HALF_INK = 0.5  # The true edge of a smoothed line.
TINGED = 0.55  # So much paint may be the faded edge of a route, and excuses stray ink.
_LEAST_CONTRAST = 40  # Out of 255. Colours that are closer are one colour with noise.
_LEAST_PAINT = 20  # Out of 255, off the line of blends. JPEG's noise stays below it.
_WASHED_OUT = 0.4  # The share of a thin line's colour that JPEG may take from it.
_PAINT_TO_INK = 4  # Ink falls this many times as fast as paint rises, so paint is never a wall.
_SAME_COLOUR = 0.15  # Of the contrast. Further from the walls' colour is shading.
_HALFWAY = 0.17  # Around half ink: the middle third, which only smoothing gives.
_HUE_DISCOUNT = 30  # So much difference in hue from the floor halves a colour's claim to be walls.
_BLEND_SPREAD = 0.1  # Blends stray from their line by this share of their distance along it.
_FULL_COLOUR = 0.8  # The blends beyond this share of all, by strength, show the pure colour.
_MOST_COLOURS = 3  # Walls, a route and a page.


class IndexedImage(NamedTuple):
    """`codes` has one entry a pixel; the others have one for each code."""

    codes: Integers
    rgb: Floats
    counts: Integers

    @classmethod
    def of(cls, image: Image.Image) -> "IndexedImage":
        """Keep a palette's colours, or the first five bits of red, green and blue."""
        if image.mode != "RGB":
            rgb = np.asarray(swatch_of(image).convert("RGB"))[0].astype(float)
            return cls(np.asarray(image), rgb, np.array(image.histogram()))
        codes = np.empty((image.height, image.width), np.uint16)
        counts = np.zeros(1 << 15, np.int64)
        for rows, strip in strips_of(image):
            red, green, blue = (np.asarray(band, np.uint16) >> 3 for band in strip.split())
            codes[rows] = red << 10 | green << 5 | blue
            counts += np.bincount(codes[rows].ravel(), minlength=1 << 15)
        # Every table is made again for each pair of colours, so number only those in use.
        used = np.flatnonzero(counts)
        numbers = np.zeros(len(counts), np.uint8 if len(used) <= 256 else np.uint16)
        numbers[used] = np.arange(len(used))
        rgb = np.column_stack(np.unravel_index(used, (32, 32, 32))) * (255 / 31)
        return cls(_looked_up(numbers, codes), rgb, counts[used])

    def at(self, rows: Integers, cols: Integers) -> Integers:
        """Return the codes where rows and columns cross. Beyond the picture, its edge goes on."""
        height, width = self.codes.shape
        # A search comes here thousands of times, and `clip` and `ix_` take five times as long.
        rows = np.minimum(np.maximum(rows, 0), height - 1)
        cols = np.minimum(np.maximum(cols, 0), width - 1)
        codes: Integers = self.codes[rows[:, None], cols]
        return codes

    def looked_up(self, table: NDArray[Any]) -> NDArray[Any]:
        """Return a table's entry for each pixel."""
        return _looked_up(table, self.codes)

    def cropped(self, codes: Integers) -> "IndexedImage":
        """Return the raster of a part of `self.codes`."""
        strips = np.array_split(codes, 1 + codes.size // STRIP_PIXELS)
        counts = sum(np.bincount(strip.ravel(), minlength=len(self.rgb)) for strip in strips)
        return IndexedImage(codes, self.rgb, np.asarray(counts))

    @property
    def has_black_and_white(self) -> bool:
        sums = self.rgb[self.counts > 0].sum(axis=1).round()
        return 0 in sums and 3 * 255 in sums


@dataclass(frozen=True)
class Inking:
    """A raster seen with one colour as the floor and one as the walls. Tables go by code."""

    raster: IndexedImage
    light_walls: bool
    ink: Floats  # From 0 for floor to 1 for a wall. Paint has little.
    paint: Floats  # Over 1 where a colour is no blend of the two.
    tint: Floats  # The direction in which it differs, which blending does not change.

    @classmethod
    def of(cls, raster: IndexedImage, floor: Floats, wall: Floats) -> "Inking":
        axis = wall - floor
        contrast = float(np.linalg.norm(axis))
        along, aside = _split(raster.rgb @ _TO_YCC - floor, axis)
        distance = np.linalg.norm(aside, axis=1)
        # JPEG washes the colour out of thin lines, so coloured walls stray further from the line.
        colourfulness = float(np.linalg.norm(axis[1:]) + np.linalg.norm(wall[1:]) / 2)
        slack = _LEAST_PAINT + _WASHED_OUT * colourfulness
        ink = np.clip(along - _PAINT_TO_INK * np.maximum(distance - slack, 0) / contrast, 0, 1)
        tint = aside / np.maximum(distance, 1)[:, None]
        paint = (distance / slack).astype(np.float32)
        return cls(raster, bool(axis[0] > 0), ink.astype(np.float32), paint, tint)

    @classmethod
    def of_codes(cls, raster: IndexedImage, floor: int, wall: int) -> "Inking":
        """Take the walls to be of just one colour, as in a drawing without noise."""
        colours = raster.rgb @ _TO_YCC
        inking = cls.of(raster, colours[floor], colours[wall])
        distance = np.linalg.norm(colours - colours[wall], axis=1)
        return replace(inking, ink=inking.ink * (distance < _SAME_COLOUR * distance[floor]))

    @cached_property
    def blur(self) -> float:
        """The share of the pixels that are about halfway between floor and wall."""
        blends = (np.abs(self.ink - HALF_INK) < _HALFWAY) & (self.paint <= 1)
        return float(self.raster.counts[blends].sum() / self.raster.codes.size)

    @property
    def is_two_tone(self) -> bool:
        """Whether no pixel is between floor and wall, as some are along any smoothed line."""
        return not self.blur

    def sample(self, rows: Integers, cols: Integers) -> tuple[Floats, Floats]:
        """Return the ink and the paint where these rows and columns of pixels cross."""
        codes = self.raster.at(rows, cols)
        return self.ink[codes], self.paint[codes]

    def inked(self, threshold: float) -> Flags:
        """Return a flag for each pixel that has more ink than this."""
        return self.raster.looked_up(self.ink > threshold)


def colour_pairs(raster: IndexedImage) -> Iterator[tuple[Floats, Floats]]:
    """Yield pairs that may be the floor and the walls, the likeliest first, as (light, dark)."""
    used = np.flatnonzero(raster.counts)
    colours, counts = raster.rgb[used] @ _TO_YCC, raster.counts[used]
    ground = colours[counts.argmax()]
    others = _colours_against(ground, colours, counts)
    for pair in [(ground, other) for other in others] + list(combinations(others[:2], 2)):
        if np.linalg.norm(pair[0] - pair[1]) > _LEAST_CONTRAST:
            yield pair if pair[0][0] >= pair[1][0] else pair[::-1]


def black_on_white() -> tuple[Floats, Floats]:
    return np.array([255.0, 0, 0]), np.zeros(3)


def _looked_up(table: NDArray[Any], codes: Integers) -> NDArray[Any]:
    """Return `table[codes]`. Working in strips is quicker, and lets Ctrl-C through."""
    values = np.empty(codes.shape, table.dtype)
    step = max(1, STRIP_PIXELS // codes.shape[1])
    for top in range(0, len(values), step):
        values[top : top + step] = table.take(codes[top : top + step])
    return values


def _colours_against(ground: Floats, colours: Floats, counts: Integers) -> list[Floats]:
    """Return up to three colours, each standing for all its blends with the ground."""
    offsets = colours - ground
    distance = np.linalg.norm(offsets, axis=1)
    weights = counts * distance * (distance > _LEAST_CONTRAST)
    # A broad, bright route can outweigh thin walls, which seldom differ from the floor in hue.
    weights /= 1 + np.linalg.norm(offsets[:, 1:], axis=1) / _HUE_DISCOUNT
    found: list[Floats] = []
    while weights.any() and len(found) < _MOST_COLOURS:
        along, aside = _split(offsets, offsets[weights.argmax()])
        astray = np.linalg.norm(aside, axis=1)
        alike = (along > 0) & (astray < _LEAST_PAINT + _BLEND_SPREAD * distance)
        # Thin lines seldom reach their full colour, so take it from the strongest of the blends.
        ranked = np.flatnonzero(alike & (weights > 0))
        ranked = ranked[along[ranked].argsort()]
        shares = weights[ranked].cumsum() / weights[ranked].sum()
        strongest = ranked[shares > _FULL_COLOUR]
        found.append(np.average(colours[strongest], axis=0, weights=weights[strongest]))
        weights[alike] = 0
    return found


def _split(offsets: Floats, axis: Floats) -> tuple[Floats, Floats]:
    """Return each offset's share of the axis, and the rest of it."""
    along = offsets @ axis / (axis @ axis)
    return along, offsets - along[:, None] * axis
