"""Painting lines and polygons into pixels that hold colour numbers."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.interruptible import Interruptible
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Done,
        Doubles,
        Ints,
        ReadBytes,
        f64,
        i32,
        i64,
    )

from mazewalk.kernels.core.buffers import zeros

OPAQUE = cython.declare(i32, 16)
MOST_COLORS = cython.declare(i32, 1 << 16)
KEPT_FOR_INKS = cython.declare(i32, 1024)  # Blends never take the last numbers.
MOST_CROSSINGS = cython.declare(i32, 16)


@cython.final
@cython.cclass
class Raster(Interruptible):
    """A picture that numbers its colours as they arise, so that most need one byte a pixel.

    `low` and `high` hold the two bytes of each pixel's number, and `high` is untouched up to 256
    colours. `colors` holds red, green and blue for each number, with the background first.

    An edge pixel gets a blend of the ink and the colour under it, in sixteenths. Where lines of one
    ink overlap, the larger share wins, so joints are no darker than the rest.

    Points are x, y pairs in pixels; a verb of 0 begins a new figure. The cost is the area painted.
    """

    width: i32
    height: i32
    low: Bytes
    high: Bytes
    colors: Bytes
    count: i32
    ink: i32  # The number of the pure ink. All later numbers are its blends.
    blends: Ints  # The number of each blend, at under * OPAQUE + share; 0 if not made yet.
    recipes: Ints  # The reverse: under * OPAQUE + share for each blend's number.
    crossings: Ints

    def __init__(self, width: i32, height: i32, low: Bytes, high: Bytes, colors: Bytes) -> None:
        Interruptible.__init__(self)
        self.width, self.height = width, height
        self.low, self.high, self.colors = low, high, colors
        self.count = 1
        self.recipes = zeros(MOST_COLORS, "i")
        self.crossings = zeros(MOST_CROSSINGS, "i")

    def color_count(self) -> int:
        return self.count

    def take_ink(self, red: i32, green: i32, blue: i32) -> None:
        self.ink = self.count
        self.count += 1
        self.colors[3 * self.ink] = red
        self.colors[3 * self.ink + 1] = green
        self.colors[3 * self.ink + 2] = blue
        self.blends = zeros(self.ink * OPAQUE, "i")

    def bars(self, points: Doubles, verbs: ReadBytes, reach: f64) -> None:
        """Paint level and upright lines with square ends and hard edges."""
        at: i64
        y: i32
        with cython.nogil:
            for at in range(1, len(verbs)):
                if verbs[at]:
                    left: i32 = _pixel(min(points[2 * at - 2], points[2 * at]) - reach, self.width)
                    right: i32 = _pixel(max(points[2 * at - 2], points[2 * at]) + reach, self.width)
                    top: f64 = min(points[2 * at - 1], points[2 * at + 1]) - reach
                    bottom: f64 = max(points[2 * at - 1], points[2 * at + 1]) + reach
                    for y in range(_pixel(top, self.height), _pixel(bottom, self.height)):
                        self.span(y, left, right)

    def lines(self, points: Doubles, verbs: ReadBytes, radius: f64) -> None:
        """Paint smooth lines with round ends."""
        at: i64
        with cython.nogil:
            for at in range(1, len(verbs)):
                if verbs[at]:
                    x: f64 = points[2 * at - 2]
                    y: f64 = points[2 * at - 1]
                    self.line(x, y, points[2 * at] - x, points[2 * at + 1] - y, radius)

    def polygons(self, points: Doubles, verbs: ReadBytes) -> None:
        """Paint the pixels whose centres lie inside closed figures."""
        first: i64 = 0
        at: i64
        with cython.nogil:
            for at in range(1, len(verbs) + 1):
                if at == len(verbs) or verbs[at] == 0:
                    self.polygon(points, first, at)
                    first = at

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def line(self, x0: f64, y0: f64, dx: f64, dy: f64, radius: f64) -> Done:
        # Ink fades over one pixel, evenly in the squared distance, which needs no root.
        reach: f64 = radius + 0.5
        fade: f64 = OPAQUE / max(2 * radius, 1.0)
        inverse: f64 = 1 / max(dx * dx + dy * dy, 1e-12)
        x: i32
        y: i32
        top: i32 = _pixel(y0 + min(dy, 0.0) - reach, self.height)
        for y in range(top, _pixel(y0 + max(dy, 0.0) + reach, self.height)):
            down: f64 = y + 0.5 - y0
            # Only the part of the line that is within reach of this row matters.
            one: f64 = 0
            other: f64 = dx
            if dy * dy > 1e-12:
                one = dx * _within_unit((down - reach) / dy)
                other = dx * _within_unit((down + reach) / dy)
            left: i32 = _pixel(x0 + min(one, other) - reach, self.width)
            right: i32 = _pixel(x0 + max(one, other) + reach, self.width)
            self.spend(max(right - left, 1))
            for x in range(left, right):
                across: f64 = x + 0.5 - x0
                along: f64 = _within_unit((across * dx + down * dy) * inverse)
                off_x: f64 = across - along * dx
                off_y: f64 = down - along * dy
                share: f64 = (reach * reach - off_x * off_x - off_y * off_y) * fade + 0.5
                if share >= 1:
                    self.tint(y, x, int(min(share, OPAQUE)))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def polygon(self, points: Doubles, first: i64, stop: i64) -> Done:
        top: f64 = points[2 * first + 1]
        bottom: f64 = top
        at: i64
        y: i32
        for at in range(first, stop):
            top = min(top, points[2 * at + 1])
            bottom = max(bottom, points[2 * at + 1])
        for y in range(_pixel(top, self.height), _pixel(bottom, self.height)):
            found: i32 = 0
            for at in range(first + 1, stop):
                # Going down every edge gives two polygons that share it the very same crossing.
                upper: i64 = 2 * (at - (points[2 * at - 1] < points[2 * at + 1]))
                lower: i64 = 4 * at - 2 - upper
                above: f64 = y + 0.501 - points[upper + 1]
                below: f64 = points[lower + 1] - y - 0.501
                if above > 0 and below >= 0 and found < MOST_CROSSINGS:
                    dx: f64 = points[lower] - points[upper]
                    x: i32 = _pixel(points[upper] + dx * above / (above + below), self.width)
                    place: i32 = found
                    while place and self.crossings[place - 1] > x:
                        self.crossings[place] = self.crossings[place - 1]
                        place -= 1
                    self.crossings[place] = x
                    found += 1
            for at in range(1, found, 2):
                self.span(y, self.crossings[at - 1], self.crossings[at])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def span(self, y: i64, left: i32, right: i32) -> Done:
        self.spend(max(right - left, 1))
        x: i32
        for x in range(left, right):
            self.put(y * self.width + x, self.ink)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def tint(self, y: i64, x: i32, share: i32) -> Done:
        pixel: i64 = y * self.width + x
        under: i32 = self.low[pixel]
        if self.count > 256:
            under |= self.high[pixel] << 8
        if share == OPAQUE or under == self.ink:
            self.put(pixel, self.ink)
        elif under < self.ink:
            self.put(pixel, self.blend(under, share))
        elif self.recipes[under] % OPAQUE < share:
            self.put(pixel, self.blend(self.recipes[under] // OPAQUE, share))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def blend(self, under: i32, share: i32) -> i32:
        recipe: i32 = under * OPAQUE + share
        part: i32
        if self.blends[recipe] == 0:
            if self.count >= MOST_COLORS - KEPT_FOR_INKS:
                return self.ink if 2 * share >= OPAQUE else under
            for part in range(3):
                mixed: i32 = self.colors[3 * under + part] * (OPAQUE - share)
                mixed += self.colors[3 * self.ink + part] * share
                self.colors[3 * self.count + part] = (mixed + OPAQUE // 2) // OPAQUE
            self.blends[recipe] = self.count
            self.recipes[self.count] = recipe
            self.count += 1
        return self.blends[recipe]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def put(self, pixel: i64, color: i32) -> Done:
        self.low[pixel] = color & 0xFF
        if self.count > 256:
            self.high[pixel] = color >> 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pixel(edge: f64, limit: i32) -> i32:
    """Return the first pixel whose centre is past an edge. The odd half keeps clear of ties."""
    return int(min(max(0.0, edge + 0.499), limit))  # In this order, `max` turns NaN into 0.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _within_unit(value: f64) -> f64:
    return min(max(value, 0.0), 1.0)
