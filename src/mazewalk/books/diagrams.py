"""One maze in its place on a page, with the signs at its ends. Lengths are in points."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazewalk.books.choosing import RatedMaze
from mazewalk.books.pictures import Picture, draw_picture
from mazewalk.books.typesetting import LEAST_TYPE, Text, Type, write_line
from mazewalk.drawing.backends.pdf import POINTS_A_PIXEL, Document
from mazewalk.drawing.framing import walls_a_cell
from mazewalk.drawing.layers import HALF_CAPITAL, Captions, Stroke
from mazewalk.drawing.openings import Opening, openings
from mazewalk.drawing.scene import Scene, build_scene
from mazewalk.drawing.style import Style, blend, palette_of
from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.paths import Floats, Integers
from mazewalk.shapes.shape import Box
from mazewalk.solvers.solving import solve

LARGEST_CELL = 64

_FINENESS = 20  # Scenes are measured in whole pixels, so a point gets many.
_THINNEST_WALL, _THICKEST_WALL = 0.45, 2.6
_LEAST_ROUTE = 1.7  # In a small answer, a thinner one would be lost among the walls.
_WIDEST_ROUTE = 0.36  # In cells.
_ARROW, _GAP = 12.0, 3.0
_WORD_SIZE, _PICTURE_SIZE = 9.5, 54.0
_ROUNDS = 12  # Signs take room from the maze, and then move with it. This many rounds settle both.
_VERGE = 0.3  # In cells.
_LEAST_SHARE = 0.85  # Of the cell size that the slot would allow without signs.
_FARTHEST_WORD = 64.0  # From its arrow.
_SIDEWAYS = 0.9  # An opening faces a side if its direction has this much of x.
_CELL_REACH = 0.75  # How far a cell may reach from its centre.
# Where a sign may stand, in degrees from its arrow, and the distance that is as bad as each turn.
_TURNS, _TURN_COSTS = (0, 45, -45, 90, -90), (0, 6, 6, 9, 9)
_DISTANCES, _LEAST_STEP = 24, 4.0  # It is tried at so many distances, half a cell apart.
_FLOOR_NAME, _LEAST_STAIR_NUMBER = 10.0, 5.0  # Sizes of type.
_LEAST_PICTURE = 12  # In a smaller cell, an end point keeps its dot or star.


class Sign(NamedTuple):
    """What stands at an end point: a picture if there is one, or else a word."""

    word: Text
    picture: Picture | None


class _Signpost(NamedTuple):
    """An arrow at an opening, and its sign. A `tucked` word lies above or below the maze."""

    sign: Sign | None
    opening: Opening
    inward: bool
    size: Floats
    tucked: bool = False


class Diagram:
    """A puzzle fitted into a slot. `signs` are for the start and the goals."""

    def __init__(
        self,
        puzzle: RatedMaze,
        style: Style,
        slot: Box,
        signs: Sequence[Sign] = (),
        size: float = 1,
        largest_cell: float = LARGEST_CELL,
    ) -> None:
        """`size` scales the signs."""
        self._largest_cell = largest_cell
        self._puzzle, self._style, self._size = puzzle, style, size
        maze, layout = puzzle.maze, layout_of(puzzle.maze)
        geometry = layout.grid.geometry
        cells = np.arange(layout.grid.count)
        if maze.kind == "walls":
            cells = cells[np.frombuffer(layout.cells, np.uint8) != SOLID]
        self._type = Type(_WORD_SIZE * size, palette_of(style).wall, bold=True, align=0.5)
        self._posts: list[_Signpost] = []
        self._inside: list[tuple[str, int, Picture]] = []
        if signs:
            self._centres = geometry.centres(cells)
            self._assign_signs(maze, signs)
        # Corridors and weaves have a band round their rim.
        verge = _VERGE * bool(style.corridors or layout.grid.crossings)
        bounds = _bounds(maze, cells) + np.array([[-verge], [verge]])
        self._fit(bounds, slot)
        room = np.array([slot.width, slot.height])
        crowded = self.cell < _LEAST_SHARE * min(*room / np.ptp(bounds, axis=0), largest_cell)
        if crowded and any(map(_is_word_at_side, self._posts)):
            self._tuck_in(bounds, slot)

    def _tuck_in(self, bounds: Floats, slot: Box) -> None:
        """Move words from beside the maze, where they take too much width, to above or below it."""
        posts = [post._replace(tucked=_is_word_at_side(post)) for post in self._posts]
        self._posts = posts
        self._fit(bounds, slot)
        # A word without room near its arrow would mislead, so there the arrow stands alone.
        for place, post in enumerate(posts):
            rise = abs(self._spots[place] - self._tail(post))[1] if self._posts else np.inf
            if post.tucked and rise > _FARTHEST_WORD * self._size:
                posts[place] = post._replace(sign=None, size=np.zeros(2), tucked=False)
        self._posts = posts
        self._fit(bounds, slot)

    def _assign_signs(self, maze: Maze, signs: Sequence[Sign]) -> None:
        """Give each opening a signpost. At an end point without one, a picture goes in the cell."""
        grid, gaps = layout_of(maze).grid, openings(maze)
        ends = dict.fromkeys(map(grid.number, maze.goals), signs[1])
        start = grid.number(maze.start)
        for number, sign in (ends | {start: signs[0]}).items():
            if number in gaps:
                size = np.array([self._type.width(sign.word), self._type.size])
                if sign.picture is not None:
                    size = np.full(2, _PICTURE_SIZE * self._size)
                self._posts.append(_Signpost(sign, gaps[number], number == start, size))
            elif sign.picture is not None and (number == start or len(ends) == 1):
                self._inside.append(("start" if number == start else "goal", number, sign.picture))

    def _fit(self, bounds: Floats, slot: Box) -> None:
        """Find the cell size and the origin at which the maze and its signs fill the slot."""
        room, extent = np.array([slot.width, slot.height]), bounds[1] - bounds[0]
        beyond = np.zeros((2, 2))
        for _ in range(_ROUNDS):
            spare = np.maximum(room - beyond.sum(axis=0) - 2 * _THICKEST_WALL, room / 4)
            self.cell = min(float((spare / extent).min()), self._largest_cell)
            low, high = bounds * self.cell
            self._spots: list[Floats] = []
            for post in self._posts:
                spot = self._free_spot(post, low, high, room)
                self._spots.append(spot)
                for point, half in ((spot, post.size / 2), (self._tail(post), _GAP)):
                    low, high = np.minimum(low, point - half), np.maximum(high, point + half)
            if (high - low <= room).all():
                break
            needed = np.array([bounds[0] * self.cell - low, high - bounds[1] * self.cell])
            beyond = np.maximum(beyond, needed)
        else:  # The slot is too small for signs.
            self._posts = []
            self._fit(bounds, slot)
            return
        # The maze itself goes in the middle, as far as the signs allow.
        middle = (room - (bounds[0] + bounds[1]) * self.cell) / 2
        self._origin = np.array([slot.left, slot.top]) + middle.clip(-low, room - high)
        self.box = Box(*(self._origin + bounds[0] * self.cell), *(extent * self.cell))
        self.top = float(self._origin[1] + low[1])

    def _tip(self, post: _Signpost) -> Floats:
        clear = _GAP + self.cell * (0.2 if self._style.corridors else 0)
        return post.opening.door * self.cell + clear * post.opening.outward

    def _tail(self, post: _Signpost) -> Floats:
        return self._tip(post) + _ARROW * self._size * post.opening.outward

    def _free_spot(self, post: _Signpost, low: Floats, high: Floats, room: Floats) -> Floats:
        """Return the nearest middle for a sign that covers no cell, and costs the least room."""
        turns = np.exp(1j * np.radians(_TURNS))
        ways = complex(*post.opening.outward) * turns
        ways = np.column_stack([ways.real, ways.imag])
        half = post.size / 2 + _GAP
        clearing = ((half + np.array([_GAP, 0])) / np.maximum(np.abs(ways), 1e-9)).min(axis=1)
        extra = np.arange(_DISTANCES)[:, None] * max(self.cell / 2, _LEAST_STEP)
        spots = (self._tail(post) + (clearing + extra)[..., None] * ways).reshape(-1, 2)
        costs = (extra + np.array(_TURN_COSTS)).ravel()
        if post.tucked:  # The word ends where its arrow does, and reaches back over the maze.
            back = np.sign(post.opening.outward[0]) * post.size[0] / 2
            rises = ((half[1] + _GAP + extra) * np.array([-1, 1])).ravel()
            spots = self._tail(post) + np.column_stack([np.full_like(rises, -back), rises])
            costs = np.abs(rises)
        needed = np.maximum(high, spots + post.size / 2) - np.minimum(low, spots - post.size / 2)
        costs += np.maximum(needed - room, 0).sum(axis=1)
        for spot in spots[costs.argsort(kind="stable")]:
            apart = (
                np.abs(self._centres * self.cell - spot) >= half + _CELL_REACH * self.cell - _GAP
            )
            others = zip(self._spots, self._posts, strict=False)
            if apart.any(axis=1).all() and all(
                (np.abs(spot - taken) >= half + other.size / 2).any() for taken, other in others
            ):
                break
        found: Floats = spot
        return found

    def draw(self, document: Document, floor: Text, *, solved: bool = False) -> None:
        """Draw the maze and its signs. `floor` is the word that names each floor."""
        scene = self._scene(solved)
        if scene.labels:
            floors, *stairs = scene.labels
            self._name_floors(document, floors, floor)
            # Stairs too small for a number are still told by their place.
            legible = [each for each in stairs if each.size * self.cell >= _LEAST_STAIR_NUMBER]
            scene = replace(scene, labels=legible)
        boxes = {role: (self._room_in(cell), picture) for role, cell, picture in self._inside}
        shown = {role: each for role, each in boxes.items() if each[0].width >= _LEAST_PICTURE}
        hidden = set(shown)
        signed = len(shown) + sum(post.sign is not None for post in self._posts)
        if not solved and signed == 1 + len(self._puzzle.maze.goals):  # Signs replace the marks.
            hidden |= {"start" if post.inward else "goal" for post in self._posts}
        layers = [layer for layer in scene.layers if layer.role not in hidden]
        document.scene(replace(scene, layers=layers), self.cell, tuple(self._origin))
        for box, picture in shown.values():
            draw_picture(document, picture, box)
        self._draw_signposts(document)

    def _draw_signposts(self, document: Document) -> None:
        for post, spot in zip(self._posts, self._spots, strict=False):
            near, far = self._origin + self._tip(post), self._origin + self._tail(post)
            tail, tip = (far, near) if post.inward else (near, far)
            _draw_arrow(document, tail, tip, self._type.color)
            x, y = self._origin + spot
            if post.sign is None:
                continue
            if post.sign.picture is None:
                place = x, y + HALF_CAPITAL * self._type.size
                write_line(document, post.sign.word, place, self._type, np.inf)
            else:
                box = Box(x - post.size[0] / 2, y - post.size[1] / 2, *post.size)
                draw_picture(document, post.sign.picture, box)

    def _name_floors(self, document: Document, floors: Captions, word: Text) -> None:
        """Readers count floors from 1. A name makes way for an arrow."""
        size = min(max(floors.size * self.cell, LEAST_TYPE), _FLOOR_NAME)
        type = self._type._replace(size=size, bold=False)
        for number, point in enumerate(floors.points * self.cell, 1):
            name = word.followed_by(number)
            reach = type.width(name) / 2 + _ARROW
            for post in self._posts:
                offset = point - self._tip(post)
                if (np.abs(offset) < reach).all():
                    point[0] += np.copysign(reach, offset[0]) - offset[0]
            x, y = self._origin + point
            write_line(document, name, (x, y + HALF_CAPITAL * size), type, np.inf)

    def _room_in(self, number: int) -> Box:
        geometry, cell = layout_of(self._puzzle.maze).grid.geometry, np.array([number])
        centre = geometry.centres(cell)[0]
        sides = [side for side in range(geometry.side_count) if geometry.has_side(cell, side)[0]]
        radius = min(np.hypot(*(geometry.doors(cell, side)[0][0] - centre)) for side in sides)
        half = 0.7 * radius * self.cell
        left, top = self._origin + centre * self.cell - half
        return Box(left, top, 2 * half, 2 * half)

    def _scene(self, solved: bool) -> Scene:
        chosen, cell = self._style.wall_width, self.cell
        usual = cell / (walls_a_cell(layout_of(self._puzzle.maze), self._style) + 1)
        wall = min(max(usual, _THINNEST_WALL), _THICKEST_WALL)
        if chosen:
            wall = min(chosen * POINTS_A_PIXEL, cell / 3)
        if self._style.corridors or self._puzzle.maze.crossings:
            wall = min(wall, cell / 5.5)
        cell_size, wall_width = round(cell * _FINENESS), max(round(wall * _FINENESS), 1)
        style = replace(self._style, cell_size=cell_size, wall_width=wall_width, margin=0)
        maze = self._puzzle.maze
        route = solve(maze) if solved else None
        if route and self._puzzle.shaded:
            scene, grid = build_scene(maze, style), layout_of(maze).grid
            shade = blend(scene.palette.route, scene.palette.wall, 0.3)
            return scene.shaded([(np.sort([grid.number(cell) for cell in route]), shade)])
        scene = build_scene(maze, style, route=route)
        bold = min(_LEAST_ROUTE / cell, _WIDEST_ROUTE)
        layers = [
            layer._replace(width=max(layer.width, bold))
            if isinstance(layer, Stroke) and layer.role == "route"
            else layer
            for layer in scene.layers
        ]
        return replace(scene, layers=layers)


def _is_word_at_side(post: _Signpost) -> bool:
    return bool(
        post.sign and post.sign.picture is None and abs(post.opening.outward[0]) > _SIDEWAYS
    )


def _bounds(maze: Maze, cells: Integers) -> Floats:
    """Return the top left and bottom right corner of these cells, which a mask may leave small."""
    grid = layout_of(maze).grid
    left, top, width, height = grid.tiling.box
    fills_box = grid.tiling.square_cells and len(cells) == grid.count
    if fills_box or grid.floors > 1 or len(cells) == 0:
        return np.array([[left, top], [left + width, top + height]])
    points = grid.geometry.region(cells).flattened(0.01).points
    return np.array([points.min(axis=0), points.max(axis=0)])


def _draw_arrow(document: Document, tail: Floats, tip: Floats, color: str) -> None:
    start, along = complex(*tail), complex(*(tip - tail))
    side = [0.08j, 0.52 + 0.08j, 0.52 + 0.27j]
    points = [start + along * point for point in (*side, 1, *np.conj(side[::-1]), side[0])]
    document.shape([[[(point.real, point.imag)] for point in points]], color, color, 0.8)
