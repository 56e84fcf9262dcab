"""Evening out the lighting, and telling the ink of the walls from coloured paint.

Wiping out every stroke leaves the bare paper, with its shadows and its tint. A pixel's *ink* is the
share of that paper's light which it lacks, so a wall has the same ink in a shadow as outside it.
"""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazewalk.vision.arrays import Flags, Floats, Pixels
from mazewalk.vision.photos.regions import grown

_GRAIN = 0.7  # Pixels of blur: enough to calm a sensor's noise, too little to lose a thin wall.
_DARKEST_PAPER = 24  # Out of 255. Dividing by less would turn noise into ink.
_FAINTEST = 0.45  # Of a usual wall. Where walls are fainter still, or absent, noise is not raised.
_DEEPEST_SHADOW = 0.4  # The same, as a share of the usual paper. What is darker is a table.
_SAMPLE = np.s_[::3, ::3]  # Statistics need no more pixels than these.
# An area too wide to be a stroke is a wall if it is this far from the floor towards the walls.
_SOLID = 0.75
_DARKEST_WALLS = 0.25  # The share of the walls that set their shade. Floor in a shadow is lighter.
# Paint differs from every blend of floor and wall by this share of the light. JPEG's fringes and a
# lens's stay below it.
_LEAST_PAINT = 0.13
_FADED_EDGE = 3  # Pixels round paint in which a weaker tint is part of it.
_PLAINEST = 0.5  # The share of the strokes from which the walls' hue is taken.
_COLOURED = 0.05  # The spread of the ink over the channels, as a share of its mean. Grey has none.
_VIVID = 0.21  # Paint that is so strong is no blemish of JPEG's on a coloured wall.
_LEAST_SATURATION = 0.2  # Paint for each unit of ink. A wall that paint has bled into has less.


class Ink(NamedTuple):
    """A picture without its lighting. Amounts run from 0 for the floor to 1 for a usual wall."""

    amount: Floats  # Of any colour.
    paint: Flags  # Clearly of another colour than the walls.
    tinted: Flags  # That, and its faded edges.
    vivid: Flags  # Of a colour that no blemish on a wall has.
    solid: Flags  # Wide areas in the shade of the walls.
    contrast: float  # The share of the floor's light that a usual wall lacks.
    coloured: bool = False  # Whether the walls have a colour, as those of a blue pen have.


def find_ink(pixels: Pixels, span: int, within: Flags, *, light_walls: bool) -> Ink:
    """Find the strokes narrower than `span`. Shades are measured `within` what may be the maze."""
    smooth = np.asarray(cv2.GaussianBlur(~pixels if light_walls else pixels, (0, 0), _GRAIN))
    square = np.ones((span | 1, span | 1), np.uint8)
    paper = np.asarray(cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, square))
    usual = float(np.median(paper[_SAMPLE][within[_SAMPLE]])) if within[_SAMPLE].any() else 0
    darkest = max(_DARKEST_PAPER, round(_DEEPEST_SHADOW * usual))
    lack = cv2.divide(paper - smooth, np.maximum(paper, darkest), dtype=cv2.CV_32F)
    darkness = _mean_of_channels(lack)
    strong = (darkness > _otsu(darkness[_SAMPLE][within[_SAMPLE]])) & within
    # The crests are the darkest pixels across each stroke, which show its true shade.
    crests = strong & (darkness >= np.asarray(cv2.dilate(darkness, np.ones((1, 3), np.uint8))))
    floor = (within & ~strong)[_SAMPLE]
    nothing = np.zeros(darkness.shape, bool)
    if not crests.any() or not floor.any():
        return Ink(np.zeros_like(darkness), nothing, nothing, nothing, nothing, 0)
    wall, grain = float(np.median(darkness[crests])), float(np.median(darkness[_SAMPLE][floor]))
    amount = (darkness - grain) / (wall - grain)
    amount /= _local_strength(amount, grown(within, span), span)

    shade = _mean_of_channels(paper)
    floor_shade = float(np.median(shade[_SAMPLE][floor]))
    wall_shade = float(np.quantile(_mean_of_channels(smooth)[crests], _DARKEST_WALLS))
    solid = shade < floor_shade + _SOLID * (wall_shade - floor_shade)
    # A shadow may be as dark as a faint wall, but the maze goes on within it.
    solid &= ~grown(solid & strong & (darkness > wall), span / 2)

    hue = _hue_of(lack[crests])
    # This is how far each pixel's colour is from every blend of floor and wall.
    aside = cv2.transform(lack, np.eye(3) - np.outer(hue, hue))
    colour = np.sqrt(_mean_of_channels(aside * aside))
    saturated = colour > _LEAST_SATURATION * darkness
    paint = saturated & (colour > _LEAST_PAINT)
    tinted = saturated & grown(paint, _FADED_EDGE)
    coloured = bool(hue.std() > _COLOURED * hue.mean())
    return Ink(amount, paint, tinted, paint & (colour > _VIVID), solid, wall - grain, coloured)


def _hue_of(inks: NDArray[Any]) -> Floats:
    """Return the walls' ink as a unit vector, from that of the strokes' crests."""
    # A broad route may have more pixels than the walls, which are seldom the more colourful.
    saturation = inks.std(axis=1) / inks.mean(axis=1)
    hue = np.median(inks[saturation <= np.quantile(saturation, _PLAINEST)], axis=0)
    return np.asarray(hue / np.linalg.norm(hue))


def _local_strength(amount: Floats, within: Flags, span: int) -> Floats:
    """Return the ink of the walls near each pixel. Glare, blur and distance all weaken them."""
    step = max(1, span // 6)
    strongest = np.asarray(cv2.dilate(amount, np.ones((2 * step + 1,) * 2, np.uint8)))
    coarse = np.where(within, strongest, 1)[::step, ::step].astype(np.float32)
    usual = np.asarray(cv2.medianBlur(coarse, 5)).clip(_FAINTEST, 1)
    return np.asarray(cv2.resize(usual, amount.shape[::-1]))


def _mean_of_channels(image: "cv2.typing.MatLike") -> Floats:
    return np.asarray(cv2.transform(image, np.full((1, 3), 1 / 3)))


def _otsu(darkness: Floats) -> float:
    """Return the level that best parts these values in two."""
    levels = (darkness * 255).astype(np.uint8)
    return (cv2.threshold(levels, 0, 255, cv2.THRESH_OTSU)[0] + 1) / 255
