"""Reading a maze from a picture, and drawing its route on that picture."""

from dataclasses import dataclass, field

from mazewalk.formats.records import Found, Options
from mazewalk.formats.source import Source
from mazewalk.model.maze import Maze
from mazewalk.model.route import Route
from mazewalk.support.files import PathLike
from mazewalk.vision.findings import Hints, NoMazeError, Overlay, shade_name
from mazewalk.vision.opening import open_picture
from mazewalk.vision.reading import read_picture
from mazewalk.vision.saving import save_picture


@dataclass(frozen=True)
class _Original:
    """The file is kept, and not its pixels, which may be most of the memory in use."""

    source: Source
    page: int | None
    overlay: Overlay = field(repr=False)

    def draw_route(self, maze: Maze, route: Route | None, path: PathLike) -> None:
        image = open_picture(self.source.data, self.source.name, self.page)
        if image.mode != "RGB":  # `convert` would copy it even so.
            image = image.convert("RGB")
        save_picture(image, path, self.overlay.paint(image, maze, route))


def read(source: Source, options: Options, *, as_pixels: bool = False) -> Found:
    hints = Hints(_light_walls(source, options.wall), options.start_at, options.goal_at)
    try:
        image = open_picture(source.data, source.name, options.page)
        finding = read_picture(image, hints, as_pixels=as_pixels)
    except NoMazeError as error:
        raise source.error(str(error)) from None
    ends = finding.ends
    return Found(
        finding.layout,
        ends.starts,
        ends.goals,
        gaps=finding.gaps,
        doubt=ends.doubt,
        notes=[finding.summary, *([f"took {ends.reason}"] if ends.reason else [])],
        hint=f"if the walls are the other colour, add --wall {shade_name(not finding.light_walls)}",
        picture=_Original(source, options.page, finding.overlay),
        coordinates=finding.overlay,
    )


def _light_walls(source: Source, wall: str | None) -> bool | None:
    if wall is None:
        return None
    if wall.lower() not in ("dark", "black", "light", "white"):
        raise source.error(f"in a picture, --wall is dark or light, not {wall!r}")
    return wall.lower() in ("light", "white")
