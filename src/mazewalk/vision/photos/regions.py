"""Measuring and reshaping regions of a picture. A region is an array of flags, one a pixel."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazewalk.vision.arrays import Flags, Floats, Integers

FRINGE = 2  # Pixels of faded ink or paint beside a stroke.
_NEIGHBOURS = np.ones((3, 3), np.uint8)
# Distance from the walls is level along a corridor's middle, and rises by 0.7 out of a corner.
_RIDGE_SLOPE = 0.35


class Components(NamedTuple):
    """The connected parts of a region, numbered from 1. Each table has a row 0 for the rest."""

    labels: Integers
    boxes: Integers  # Left, top, width and height.
    areas: Integers
    centres: Floats

    @classmethod
    def of(cls, region: Flags, *, diagonal: bool = True) -> "Components":
        _, labels, stats, centres = cv2.connectedComponentsWithStats(
            as_bytes(region), connectivity=8 if diagonal else 4
        )
        table = np.array(stats, np.int64)
        table[0] = 0
        return cls(np.asarray(labels), table[:, :4], table[:, 4], np.asarray(centres))

    @property
    def extents(self) -> Integers:
        """The longer side of each one's bounding box."""
        extents: Integers = self.boxes[:, 2:].max(axis=1)
        return extents

    def count_in(self, region: Flags) -> Integers:
        """Count the pixels that each one has in a region."""
        counts = np.bincount(self.labels[region], minlength=len(self.areas))
        counts[0] = 0
        return counts

    def cropped(self, label: int) -> Flags:
        """Return one of them within its bounding box."""
        left, top, width, height = self.boxes[label]
        return np.asarray(self.labels[top : top + height, left : left + width] == label)

    def touching(self, region: Flags) -> Flags:
        """Return the region of those that have a pixel in another."""
        return self.where(self.count_in(region) > 0)

    def where(self, chosen: Flags) -> Flags:
        """Return the region of those that are chosen."""
        return np.append(False, chosen[1:]).take(self.labels)


def as_bytes(region: Flags) -> NDArray[np.uint8]:
    return np.ascontiguousarray(region).view(np.uint8)


def distance_to(region: Flags) -> Floats:
    return np.asarray(cv2.distanceTransform(as_bytes(~region), cv2.DIST_L2, cv2.DIST_MASK_5))


def grown(region: Flags, radius: float) -> Flags:
    if radius > 3:  # A distance transform takes the same time for any radius.
        return distance_to(region) <= radius
    side = 2 * round(radius) + 1
    return np.asarray(cv2.dilate(as_bytes(region), np.ones((side, side), np.uint8))).view(bool)


def shrunk(region: Flags, radius: float) -> Flags:
    return ~grown(~region, radius)


def border_of(region: Flags) -> Flags:
    return region & ~shrunk(region, 1)


def margin_of(picture: NDArray[Any]) -> Flags:
    """Return the outermost pixels of a picture."""
    margin = np.ones(picture.shape, bool)
    margin[1:-1, 1:-1] = False
    return margin


def ridge_of(distance: Floats) -> Flags:
    """Return the middle lines of the spaces in which a distance was measured."""
    highest = np.asarray(cv2.dilate(distance, _NEIGHBOURS))
    return (distance > 0) & (distance >= highest - _RIDGE_SLOPE)


def contour_of(region: Flags) -> Integers:
    """Return the points (x, y) round the largest part of a region."""
    contours, _ = cv2.findContours(as_bytes(region), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return np.asarray(max(contours, key=cv2.contourArea), np.int32)[:, 0]


def hull_of(region: Flags) -> Flags:
    contours, _ = cv2.findContours(as_bytes(region), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return polygon(cv2.convexHull(np.vstack(contours)), region.shape)


def polygon(points: NDArray[Any], shape: tuple[int, ...]) -> Flags:
    canvas = np.zeros(shape, np.uint8)
    cv2.fillPoly(canvas, [np.asarray(points, np.int32)], 1)
    return canvas.view(bool)


def points_of(region: Flags) -> Integers:
    """Return (x, y) for each pixel of a region."""
    return np.column_stack(np.divmod(np.flatnonzero(region), region.shape[1])[::-1])


def nearest(points: Integers, point: NDArray[Any]) -> tuple[Integers, float]:
    """Return the nearest of some points, and how far away it is."""
    if not len(points):
        return np.asarray(point, int), np.inf
    distances = np.hypot(*(points - point).T)
    return points[distances.argmin()], float(distances.min())
