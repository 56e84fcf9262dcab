"""GIF animations of a maze being searched or carved."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, product
from typing import BinaryIO

import numpy as np
from PIL import Image

from mazewalk.drawing.animation.states import Carving, Moment, Searching
from mazewalk.drawing.backends.png import render
from mazewalk.drawing.framing import frame_of
from mazewalk.drawing.playback import check_cell_count, shades_of
from mazewalk.drawing.scene import Scene, build_scene
from mazewalk.drawing.style import Style, blend, rgb, style_of
from mazewalk.generators.recipe import Recipe
from mazewalk.generators.tracing import trace_carving
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.trace import Event, Step
from mazewalk.solvers.solving import no_path_reason
from mazewalk.solvers.tracing import trace_search
from mazewalk.support.errors import MazeError, UndecidedError
from mazewalk.support.files import PathLike, replacing

MAX_PIXELS = 4_000_000
MAX_SIDE = 65_535  # The format's own limit.
MAX_FRAMES = 160
_PIXELS_IN_ALL_FRAMES = 160_000_000  # Pillow holds them all before it writes any.
_USUAL_SIDE, _LARGEST_USUAL_CELL = 720, 36  # In pixels.
_LEVELS = 8  # Of smoothing, from one colour to another.
_LEAST_CONTRAST = 10  # Between two colours of the table, out of 255.

# In milliseconds.
_WHOLE, _QUICKEST, _SLOWEST, _FIRST, _LAST = 10_000, 60, 250, 600, 3000


def write_search_animation(
    maze: Maze,
    stream: BinaryIO,
    style: Style,
    *,
    method: str,
    order: str,
    diagonal: bool,
    turn_cost: float,
) -> None:
    """Animate a search. The last frame shows its route, or all that it reached."""
    style = _fitted(maze, style)
    trace = trace_search(maze, method, order=order, diagonal=diagonal, turn_cost=turn_cost)
    if not trace.steps and trace.reason not in ("", no_path_reason(maze)):
        raise UndecidedError(trace.reason)
    _write(Searching(maze, trace), trace.steps, style, stream)


def write_carving_animation(
    recipe: Recipe, seed: int, path: PathLike, *, style: Style | str | None = None
) -> None:
    """Animate a generator. The last frame shows the maze that the seed gives."""
    grid = recipe.grid.with_crossings(bytes(recipe.grid.count if recipe.weave else 0))
    style = _fitted(Maze(Layout(grid, recipe.allowed, recipe.kind)), style_of(style))
    with replacing(path) as stream:
        trace = trace_carving(recipe, seed)
        _write(Carving(trace), trace.steps, style, stream)


def _fitted(maze: Maze, style: Style) -> Style:
    """Return the style with a cell size that suits an animation, or refuse and say what would."""
    grid = layout_of(maze).grid
    check_cell_count(grid, "an animation")
    box = grid.tiling.box
    least = _least_cell_size(maze, style)
    usual = max(min(int(_USUAL_SIDE / max(box.width, box.height)), _LARGEST_USUAL_CELL), least + 1)
    wanted = style.cell_size or usual
    for cell_size in range(wanted, min(least, wanted) - 1, -1):
        frame = frame_of(maze, replace(style, cell_size=cell_size))
        if frame.width * frame.height <= MAX_PIXELS and max(frame.width, frame.height) <= MAX_SIDE:
            if style.cell_size in (None, cell_size):
                return replace(style, cell_size=cell_size)
            advice = f"a cell size (--cell-size) of {cell_size} or less would fit"
            break
    else:
        advice = "use a smaller maze, margin (--margin) or wall width (--wall-width)"
    frame = frame_of(maze, replace(style, cell_size=wanted))
    limit = f"{MAX_PIXELS // 10**6} million, and {MAX_SIDE:,} a side"
    size = f"{frame.width:,}x{frame.height:,} pixels"
    raise MazeError(f"{size} are more than an animation's limit of {limit}; {advice}")


def _least_cell_size(maze: Maze, style: Style) -> int:
    """Leave a pixel more than a still picture needs, so that a cell's shade can be seen."""
    wall_width = style.wall_width or 1
    if layout_of(maze).grid.crossings or style.corridors:
        return 5 * wall_width + 1
    return 1 if maze.kind == "tiles" else 2 * wall_width + 1


def _write(
    state: Searching | Carving, steps: Sequence[Step], style: Style, stream: BinaryIO
) -> None:
    colors = _color_table(build_scene(state.result().maze, style))
    first = _paint(state.after([]), style, colors)
    most = min(MAX_FRAMES, _PIXELS_IN_ALL_FRAMES // (first.width * first.height))
    cuts = _cuts(steps, most)
    frames = [_paint(state.after(steps[a:b]), style, colors) for a, b in pairwise(cuts)]
    frames.append(_paint(state.result(), style, colors))
    each = min(max(_WHOLE // len(frames), _QUICKEST), _SLOWEST) // 10 * 10
    durations = [_FIRST, *[each] * (len(frames) - 1), _LAST]
    first.save(stream, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)


def _cuts(steps: Sequence[Step], most: int) -> list[int]:
    """Share the steps out evenly among at most `most` frames; return the bounds between them."""
    ends = list(range(1, len(steps) + 1))
    if len(steps) > most:
        # A random walk spends most steps wandering, so there the walls that open set the pace.
        ends = [end for end in ends if steps[end - 1][0] != Event.MOVE] or ends
    stride = -(-len(ends) // most)
    return [0, *ends[stride - 1 : -1 : stride], len(steps)] if steps else []


def _paint(moment: Moment, style: Style, colors: Image.Image) -> Image.Image:
    scene = build_scene(moment.maze, style, route=moment.line or None)
    shades = np.frombuffer(moment.shades, np.uint8)
    floor = enumerate(shades_of(scene.palette), 1)
    image = render(scene.shaded((np.flatnonzero(shades == shade), color) for shade, color in floor))
    return image.convert("RGB").quantize(palette=colors, dither=Image.Dither.NONE)


def _color_table(scene: Scene) -> Image.Image:
    """One table for all frames, so that a pixel changes only where the maze does."""
    palette = scene.palette
    floors = [palette.background, *shades_of(palette)]
    inks = [palette.wall, palette.route, palette.start, palette.goal]
    edges = [*product(floors, inks), *combinations(inks, 2)]
    blends = [blend(*edge, level / _LEVELS) for edge in edges for level in range(1, _LEVELS)]
    table = Image.new("P", (1, 1))
    others = [layer.color for layer in scene.layers]
    table.putpalette(
        [part for color in _distinct(floors + inks, others + blends) for part in color]
    )
    return table


def _distinct(exact: Iterable[str], others: Iterable[str]) -> list[tuple[int, int, int]]:
    """Drop near repeats. Pillow matches colours to 6 bits, and would take one for the real one."""
    kept = list(dict.fromkeys(map(rgb, exact)))
    for color in map(rgb, others):
        if np.abs(np.subtract(kept, color)).max(axis=1).min() > _LEAST_CONTRAST:
            kept.append(color)
    return kept
