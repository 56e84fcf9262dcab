"""Plots of estimates and of sample mazes. They need Matplotlib, but no display."""

import io
from collections import defaultdict
from collections.abc import Callable, Sequence
from math import log
from statistics import median
from typing import Any, TypeVar

import matplotlib
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import NullLocator, PercentFormatter
from matplotlib.typing import ColorType

from mazewalk.experiments.estimate import Estimate
from mazewalk.experiments.tables import number, size_of
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route

Label = TypeVar("Label")

WIDTH_INCHES = 6.5
# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
_MOST_LABELS = 12
_DIGITS_ALONG_AN_AXIS = 50
_MOST_LEVEL_CHARACTERS = 36  # Labels that have more in all are slanted.
_SPREAD_FOR_A_LOG_SCALE = 4  # The largest side, as a multiple of the median.
_DIAMOND: dict[str, Any] = {
    "marker": "D",
    "markersize": 7.5,
    "markerfacecolor": "none",
    "linestyle": "",
}


def picture(figure: Figure, format: str = "png") -> bytes:
    """Render a figure. Without a date or random ids, equal figures give equal files."""
    stream = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "mazewalk", "svg.fonttype": "none"}):
        metadata = {"Date": None} if format == "svg" else None
        figure.savefig(stream, format=format, dpi=200, metadata=metadata)
    return stream.getvalue()


def sweep_figure(
    estimates: Sequence[Estimate], *, titled: bool = False, height: float = 3.8
) -> Figure:
    """Plot the shares against size or p, whichever takes more values, with a line for the other."""
    figure = Figure(figsize=(WIDTH_INCHES, height), layout="constrained")
    axes = figure.subplots()
    sizes = list(dict.fromkeys(map(size_of, estimates)))
    by_p = len({estimate.p for estimate in estimates}) > len(sizes)
    places = _along_p(axes, estimates) if by_p else _along_size(axes, estimates, sizes)
    lines: dict[str, list[tuple[float, Estimate]]] = defaultdict(list)
    for place, estimate in zip(places, estimates, strict=True):
        p = estimate.model if estimate.p is None else f"p = {number(estimate.p)}"
        lines[size_of(estimate) if by_p else p].append((place, estimate))
    keys = []
    for (label, points), colour in zip(lines.items(), _colours(len(lines)), strict=True):
        _draw_line(axes, sorted(points, key=lambda point: point[0]), colour)
        keys.append(Line2D([], [], color=colour, marker="o", markersize=3.5, label=label))
    keys = _thinned(keys)
    bar = Line2D([], [], color="0.3", marker="|", markersize=10, linestyle="", label="95% interval")
    keys.append(bar)
    if any(estimate.exact is not None for estimate in estimates):
        keys.append(Line2D([], [], color="0.3", label="exact", **_DIAMOND))
    axes.legend(handles=keys, loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=9)
    highest = max(max(estimate.high, estimate.exact or 0) for estimate in estimates)
    top = 1 if highest > 0.5 else 1.1 * highest
    axes.set_ylim(-0.03 * top, 1.03 * top)
    axes.set_ylabel("Mazes with a path")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(color="0.92")
    axes.spines[["top", "right"]].set_visible(False)
    if titled:
        axes.set_title(f"How often a random maze has a path ({estimates[0].model})", fontsize=11)
    return figure


def _along_p(axes: Axes, estimates: Sequence[Estimate]) -> list[float]:
    axes.set_xlabel("p, the chance of being open")
    return [estimate.p or 0 for estimate in estimates]


def _along_size(axes: Axes, estimates: Sequence[Estimate], sizes: list[str]) -> list[float]:
    if any(estimate.rows != estimate.cols for estimate in estimates):
        order = {size: place for place, size in enumerate(sizes)}
        shown = _thinned(sizes)
        axes.set_xticks([order[size] for size in shown], shown)
        if sum(map(len, shown)) > _MOST_LEVEL_CHARACTERS:
            axes.tick_params("x", labelrotation=45)
        axes.set_xlabel("Size (rows x columns)")
        return [order[size_of(estimate)] for estimate in estimates]
    sides = sorted({estimate.rows for estimate in estimates})
    logarithmic = sides[-1] >= _SPREAD_FOR_A_LOG_SCALE * median(sides)
    if logarithmic:
        axes.set_xscale("log")
        axes.xaxis.set_minor_locator(NullLocator())
    ticks = _spaced(sides, log if logarithmic else float)
    axes.set_xticks(ticks, map(str, ticks))
    axes.set_xlabel("Cells on a side (log scale)" if logarithmic else "Cells on a side")
    return [estimate.rows for estimate in estimates]


def _spaced(sides: list[int], scale: Callable[[int], float]) -> list[int]:
    """Keep the sides whose labels have room."""
    digit = (scale(sides[-1]) - scale(sides[0])) / _DIGITS_ALONG_AN_AXIS
    kept = sides[:1]
    for side in sides[1:]:
        if scale(side) - scale(kept[-1]) >= (len(str(side)) + 1) * digit:
            kept.append(side)
    return kept


def _draw_line(axes: Axes, points: list[tuple[float, Estimate]], colour: ColorType) -> None:
    below = [estimate.share - estimate.low for _, estimate in points]
    above = [estimate.high - estimate.share for _, estimate in points]
    places = [place for place, _ in points]
    shares = [estimate.share for _, estimate in points]
    style: dict[str, Any] = {"marker": "o", "markersize": 3, "linewidth": 1.2, "capsize": 2.5}
    axes.errorbar(places, shares, (below, above), color=colour, **style)
    exact = [(place, estimate.exact) for place, estimate in points if estimate.exact is not None]
    if exact:
        axes.plot(*zip(*exact, strict=True), color=colour, **_DIAMOND)


def _colours(count: int) -> Sequence[ColorType]:
    if count <= len(_COLOURS):
        return _COLOURS[:count]
    return [matplotlib.colormaps["viridis"](0.9 * line / (count - 1)) for line in range(count)]


def _thinned(labels: list[Label]) -> list[Label]:
    return labels[:: -(-len(labels) // _MOST_LABELS)]


def maze_sheet(runs: Sequence[tuple[Maze, Route | None]], across: int = 5) -> Figure:
    """Draw small one-way mazes in rows, each with its route if it has one."""
    down = -(-len(runs) // across)
    figure = Figure(figsize=(WIDTH_INCHES, 1.42 * down), layout="constrained")
    for index, (maze, route) in enumerate(runs, 1):
        axes = figure.add_subplot(down, across, index)
        _draw_walls(axes, maze)
        if route:
            rows, cols = zip(*route, strict=True)
            axes.plot(cols, rows, color=_COLOURS[0], linewidth=4, alpha=0.45, zorder=1)
        verdict = f"{len(route)} cells" if route else "no path"
        axes.set_title(f"{index}: {verdict}", fontsize=9, pad=2, color=_COLOURS[not route])
        axes.set(xlim=(-0.6, maze.cols - 0.4), ylim=(maze.rows - 0.4, -0.6), aspect="equal")
        axes.axis("off")
    return figure


def _draw_walls(axes: Axes, maze: Maze) -> None:
    """Draw a line where neither way is open, and an arrowhead where just one is."""
    walls = []
    arrows: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for row, col in maze.cells():
        for marker, down, right in (("^", -1, 0), (">", 0, 1), ("v", 1, 0), ("<", 0, -1)):
            beyond = (row + down, col + right)
            inside = 0 <= beyond[0] < maze.rows and 0 <= beyond[1] < maze.cols
            if inside and (row, col) in maze.neighbors(beyond):
                continue
            x, y = col + right / 2, row + down / 2
            if beyond in maze.neighbors((row, col)):
                arrows[marker].append((x, y))
            else:
                walls.append([(x - down / 2, y - right / 2), (x + down / 2, y + right / 2)])
    axes.add_collection(LineCollection(walls, colors="black", linewidths=1.2, capstyle="round"))
    for marker, places in arrows.items():
        axes.plot(*zip(*places, strict=True), marker, color="0.4", markersize=2.8)
