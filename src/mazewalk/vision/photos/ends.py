"""Choosing the start and the goal of a traced maze, among the places that may be end points."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazewalk.vision.arrays import Integers
from mazewalk.vision.hues import START_FIRST

_MOST_MARKS = 4  # More than these are decoration.


class Candidate(NamedTuple):
    """What may be an end point. `point` is (x, y) on the floor."""

    what: str
    point: Integers
    colour: str = "plain"


class Candidates(NamedTuple):
    """All that was found, by kind."""

    gaps: list[Candidate]
    faint_gaps: list[Candidate]  # Crossed by a line that is fainter than the walls.
    marks: list[Candidate]  # Coloured, and within the rim.
    symbols: list[Candidate]  # In the walls' colour, and within the rim.
    signs: list[Candidate]  # Arrows, words and marks beside the rim.
    centre: list[Candidate]
    reach: float  # Candidates that are closer than this mean the same end point.

    def distinct(self) -> list[Candidate]:
        """Return one candidate for each place, the strongest kind first."""
        kinds = self.marks, self.gaps, self.signs, self.centre, self.faint_gaps, self.symbols
        return self._merged(*kinds)

    def pair(self) -> list[Candidate] | None:
        """Return the start and the goal, from the strongest evidence that gives just two."""
        ends = self._strongest()
        return self._ordered(ends) if len(ends) == 2 else None

    def apart_from(self, given: Sequence[Integers], ends: list[Candidate]) -> list[Candidate]:
        """Return those of some end points that are not the ones which the user gave."""
        known = [Candidate("given", point) for point in given]
        return [end for end in ends if not near(end, known, self.reach)]

    def _strongest(self) -> list[Candidate]:
        """Return the places that the best evidence gives. None are returned if it conflicts."""
        signed = [gap for gap in self.gaps if near(gap, self.signs + self.marks, self.reach)]
        gaps = signed if len(self.gaps) > 2 and signed else self.gaps
        clear = self._merged(gaps, self.marks)
        if len(self.marks) == 2:
            # Away from two gaps, marks may be decoration, unless they are green and red.
            colours = {mark.colour for mark in self.marks}
            green_and_red = "green" in colours and bool(colours & {"red", "orange"})
            away_from_gaps = len(gaps) == 2 and len(clear) == len(gaps) + len(self.marks)
            return self.marks if green_and_red or not away_from_gaps else []
        if len(gaps) == 2 and len(self.marks) > _MOST_MARKS:
            return gaps
        return clear if len(clear) >= 2 else self._completed(clear)

    def _completed(self, clear: list[Candidate]) -> list[Candidate]:
        """Add each weaker kind in turn. Two kinds that each offer a last end point cancel out."""
        known = self._merged(clear, self.signs)
        if len(known) >= 2:
            # Beside a lone gap without a sign, a room is as likely the goal as a sign elsewhere.
            has_rival = self.centre and clear and not near(clear[0], self.signs, self.reach)
            return [] if has_rival else known
        offers = [self._merged(known, kind) for kind in (self.faint_gaps, self.centre)]
        pairs = [ends for ends in offers if len(ends) == 2]
        if not pairs:
            return self._merged(known, self.symbols)
        return pairs[0] if len(pairs) == 1 else []

    def _merged(self, *kinds: list[Candidate]) -> list[Candidate]:
        """Join lists, leaving out what an earlier list has at the same place."""
        merged: list[Candidate] = []
        for kind in kinds:
            merged += [candidate for candidate in kind if not near(candidate, merged, self.reach)]
        return merged

    def _ordered(self, ends: list[Candidate]) -> list[Candidate]:
        """Green is the start and the centre the goal. Else go by colour, then from the top."""
        side_by_side = abs(ends[0].point[1] - ends[1].point[1]) < self.reach

        def rank(end: Candidate) -> tuple[bool, bool, int, int]:
            beside = near(end, self.marks + self.signs, self.reach)
            colour = next((it.colour for it in [end, *beside] if it.colour != "plain"), "plain")
            central = bool(near(end, self.centre, self.reach))
            x, y = end.point
            return colour != "green", central, START_FIRST.index(colour), x if side_by_side else y

        return sorted(ends, key=rank)


def near(one: Candidate, others: Sequence[Candidate], reach: float) -> list[Candidate]:
    """Return those of the others that are within reach of one."""
    return [other for other in others if np.hypot(*(one.point - other.point)) < reach]
