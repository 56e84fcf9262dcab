"""How a picture looks: sizes, colours and themes."""

from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from mazewalk.support.checks import choose, whole_number
from mazewalk.support.errors import MazeError


class Palette(NamedTuple):
    """Colours as `#rrggbb`. `heat` runs from near to far, and `terrain` from cheap to dear."""

    background: str
    wall: str
    route: str
    start: str
    goal: str
    reached: str
    heat: tuple[str, ...]
    terrain: tuple[str, ...]


# The route, start and goal take their hues from Okabe and Ito's set for colour-blind readers.
THEMES = {
    "light": Palette(
        background="#ffffff",
        wall="#1c2026",
        route="#1f7fd0",
        start="#009e73",
        goal="#d55e00",
        reached="#fde9b0",
        heat=("#fffbdc", "#fee29a", "#fdb77e", "#f28d8a", "#c877ab", "#8d6fc0"),
        terrain=("#e3ebc0", "#d9c48a", "#b08a5e"),
    ),
    "dark": Palette(
        background="#14181f",
        wall="#e4e7ec",
        route="#56b4e9",
        start="#1fc795",
        goal="#ff7a33",
        reached="#3b3560",
        heat=("#1b1f3d", "#352a68", "#61308a", "#93388a", "#c24d72", "#dd7a52"),
        terrain=("#26372b", "#4d4a2a", "#7a5a38"),
    ),
    "paper": Palette(
        background="#faf4e6",
        wall="#33302c",
        route="#2a74b5",
        start="#00896a",
        goal="#c8500a",
        reached="#efd9a0",
        heat=("#f7efcf", "#d8e3b0", "#a9d2ae", "#7cbab4", "#6a9aba", "#6d79ad"),
        terrain=("#e2e4b8", "#d6bf85", "#ad875b"),
    ),
    "print": Palette(
        background="#ffffff",
        wall="#000000",
        route="#6fa8dc",
        start="#00704f",
        goal="#a83c00",
        reached="#dddddd",
        heat=("#fafafa", "#808080"),
        terrain=("#999999",),
    ),
}

_LEAST_SIZES = {"cell_size": 1, "wall_width": 1, "margin": 0}
_LARGEST_SIZE = 10_000
_COLOR_FIELDS = {
    "background": "background",
    "wall_color": "wall",
    "route_color": "route",
    "start_color": "start",
    "goal_color": "goal",
}


@dataclass(frozen=True)
class Style:
    """The look of a picture. Whatever is None comes from the theme, or suits the maze's size.

    The themes are `light`, `dark`, `paper` and `print` (for grey printers). Sizes are in pixels,
    and a colour is a CSS name or a value such as `"#0072b2"` or `"rgb(0, 114, 178)"`.
    `corridors` draws the passages as rounded, outlined paths, in place of the walls.

    >>> Style("dark", cell_size=16, route_color="gold").route_color
    '#ffd700'
    """

    theme: str = "light"
    _: KW_ONLY
    cell_size: int | None = None
    wall_width: int | None = None
    margin: int | None = None
    background: str | None = None
    wall_color: str | None = None
    route_color: str | None = None
    start_color: str | None = None
    goal_color: str | None = None
    corridors: bool = False

    def __post_init__(self) -> None:
        choose(self.theme, THEMES, "theme")
        if not isinstance(self.corridors, bool):
            raise MazeError(f"corridors must be True or False, not {self.corridors!r}")
        for name, least in _LEAST_SIZES.items():
            if (size := getattr(self, name)) is not None:
                size = whole_number(size, name.replace("_", " "), least)
                if size > _LARGEST_SIZE:
                    most = f"at most {_LARGEST_SIZE:,} pixels"
                    raise MazeError(f"{name.replace('_', ' ')} must be {most}, not {size}")
                object.__setattr__(self, name, size)
        for name in _COLOR_FIELDS:
            if (color := getattr(self, name)) is not None:
                object.__setattr__(self, name, _checked_color(color, name.replace("_", " ")))


def style_of(style: Style | str | None) -> Style:
    """Return a user's style, which may be just the name of a theme."""
    if style is None:
        return Style()
    return style if isinstance(style, Style) else Style(style)


def palette_of(style: Style) -> Palette:
    chosen = {part: getattr(style, name) for name, part in _COLOR_FIELDS.items()}
    return THEMES[style.theme]._replace(**{part: color for part, color in chosen.items() if color})


def rgb(color: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(color[1:])
    return red, green, blue


def blend(under: str, over: str, share: float) -> str:
    """Return the colour that lies a share of the way from one to the other."""
    pairs = zip(rgb(under), rgb(over), strict=True)
    return "#" + bytes(round(low + (high - low) * share) for low, high in pairs).hex()


def _checked_color(color: object, what: str) -> str:
    from PIL import ImageColor

    try:
        if isinstance(color, str) and len(parts := ImageColor.getrgb(color.strip())) == 3:
            return "#" + bytes(parts).hex()
    except ValueError:
        pass
    raise MazeError(f"{what} must be an opaque colour such as 'navy' or '#0072b2', not {color!r}")
