"""A scene as vector PDF, and the document that books share."""

import hashlib
import io
import pathlib
import struct
import threading
import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, BinaryIO, TypeAlias

import numpy as np
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from mazewalk.drawing.fonts import fonts_for
from mazewalk.drawing.layers import Fill
from mazewalk.drawing.scene import Scene
from mazewalk.drawing.style import rgb
from mazewalk.shapes.paths import ARC, Path, fill_in
from mazewalk.shapes.shape import Box
from mazewalk.support.errors import MazeError

if TYPE_CHECKING:
    from PIL.Image import Image

# The end of a line, or the two handles and the end of a Bézier curve.
Segment: TypeAlias = Sequence[tuple[float, float]]

POINTS_A_PIXEL = 0.75
_LONGEST_PAGE = 14_400  # The format's limit, 200 inches.
_OPERATORS = ("# # m\n", "# # l\n", "# # # # # # c\n")
_ROUND, _SQUARE = 1, 2
_SEAM = 0.02  # Fills overlap by this share of a cell, or viewers show hairlines between them.
_BLOCK = 1 << 18
_FONT_TABLE = threading.Lock()  # ReportLab keeps its fonts in a global table.


class _Deflate:
    """A stream filter. ReportLab's own adds slow ASCII85, and is deaf to Ctrl-C on a large page."""

    pdfname = "FlateDecode"

    def encode(self, content: str | bytes) -> bytes:
        data = content.encode() if isinstance(content, str) else content
        packer = zlib.compressobj(level=4)
        blocks = [packer.compress(data[at : at + _BLOCK]) for at in range(0, len(data), _BLOCK)]
        return b"".join([*blocks, packer.flush()])


def _use_own_filter(canvas: Canvas) -> None:
    """ReportLab has no public way to choose a filter, except a setting for the whole process."""
    canvas._doc.defaultStreamFilters = [_Deflate()]  # type: ignore[attr-defined]


@cache
def _own_filter_works() -> bool:
    """Try the filter on a small page. If this ReportLab does not take it, its own will do."""
    file, content = io.BytesIO(), "0 0 m 1 1 l S"
    try:
        canvas = Canvas(file, pageCompression=False)
        _use_own_filter(canvas)
        canvas.addLiteral(content)
        canvas.save()
        about, _, stream = file.getvalue().partition(b"stream\n")
        return b"/FlateDecode" in about and content.encode() in zlib.decompress(stream)
    except Exception:
        return False


class Document:
    """A PDF whose bytes depend only on what is drawn. Places are in points, from the top left.

    With `grey`, each colour is written as its lightness, which a press prints in black ink alone.
    No line is thinner than `least_line`, and no lettering of a scene smaller than `least_type`.
    """

    def __init__(
        self,
        size: tuple[float, float],
        title: str,
        *,
        author: str = "",
        grey: bool = False,
        least_line: float = 0,
        least_type: float = 0,
    ) -> None:
        self.width, self.height = size
        self._grey, self._least_line, self._least_type = grey, least_line, least_type
        self._file = io.BytesIO()
        self.canvas = Canvas(
            self._file,
            size,
            invariant=True,
            pageCompression=not _own_filter_works(),
            initialFontName=_registered(fonts_for("0")["0"]),  # type: ignore[arg-type]
        )
        if _own_filter_works():
            _use_own_filter(self.canvas)
        self.canvas.setTitle(title or "Maze")
        self.canvas.setCreator("mazewalk")
        self.canvas.setAuthor(author)
        self.canvas.setSubject("")

    def fill_page(self, color: str) -> None:
        self._use(color, color)
        self.canvas.rect(0, 0, self.width, self.height, stroke=0, fill=1)

    def bookmark(self, name: str) -> None:
        key = f"page {self.canvas.getPageNumber()}"
        self.canvas.bookmarkPage(key)
        self.canvas.addOutlineEntry(name, key)

    def _use(self, fill: str, stroke: str) -> None:
        # ReportLab's own setters would take a sixth of a book's time.
        operators = ("g", "G") if self._grey else ("rg", "RG")
        for color, operator in zip((fill, stroke), operators, strict=True):
            self.canvas.addLiteral(f"{_ink(color, self._grey)} {operator}")

    def text(
        self,
        text: str,
        place: tuple[float, float],
        size: float,
        color: str,
        fonts: Mapping[str, pathlib.Path],
        *,
        align: float = 0.5,
    ) -> None:
        """Write with the share `align` of the text left of `place`."""
        self._use(color, color)
        left = place[0] - align * ems(text, fonts) * size
        line = self.canvas.beginText(left, self.height - place[1])
        for run, font in _runs(text, fonts):
            line.setFont(font, size)
            line.textOut(run)
        self.canvas.drawText(line)

    def shape(
        self, figures: Iterable[Sequence[Segment]], fill: str | None, stroke: str, width: float
    ) -> None:
        """Draw figures with a round pen, each over the one before. A figure begins with a move."""
        self._use(fill or stroke, stroke)
        self._take_pen(width, _ROUND)
        for figure in figures:
            words = []
            for place, segment in enumerate(figure):
                words += [f"{x:.2f} {self.height - y:.2f}" for x, y in segment]
                words.append("c" if len(segment) == 3 else "l" if place else "m")
            self.canvas.addLiteral(" ".join([*words, "B" if fill else "S"]))

    def image(self, image: "Image", box: Box) -> None:
        """Draw a picture as large as fits in a box. One that is drawn again is stored once."""
        bottom = self.height - box.top - box.height
        reader = ImageReader(image)
        self.canvas.drawImage(reader, box.left, bottom, *box[2:], preserveAspectRatio=True)

    def scene(self, scene: Scene, cell: float, origin: Sequence[float]) -> None:
        """Paint a scene's layers with cells of this size, and the plane's (0, 0) at `origin`."""
        canvas = self.canvas
        canvas.saveState()
        # The points are scaled, not the page, so that a printer's check sees true line widths.
        canvas.transform(1, 0, 0, -1, origin[0], self.height - origin[1])
        for layer in scene.layers:
            self._use(layer.color, layer.color)
            paint = "S"
            if isinstance(layer, Fill):
                # A press shows no seams, and its thinnest line would make the fill too large.
                paint = "f" if self._least_line else "B"
                self._take_pen(_SEAM * cell, _ROUND)
            else:
                self._take_pen(layer.width * cell, _SQUARE if layer.square else _ROUND)
            for piece in layer.path.pieces():
                operators = _operators(piece._replace(points=piece.points * cell))
                canvas.addLiteral(operators + paint)
        canvas.restoreState()
        for labels in scene.labels:
            size = max(labels.size * cell, self._least_type)
            fonts = fonts_for("".join(labels.texts))
            baselines = labels._replace(size=size / cell).baselines * cell + origin
            for (x, y), text in zip(baselines.tolist(), labels.texts, strict=True):
                self.text(text, (x, y), size, labels.color, fonts)

    def _take_pen(self, width: float, cap: int) -> None:
        self.canvas.addLiteral(f"{max(width, self._least_line):.5f} w {cap} J {_ROUND} j")

    def finish(self) -> bytes:
        try:
            self.canvas.save()
        except (TTFError, struct.error, LookupError) as error:  # Glyphs are read only now.
            raise MazeError("a font is damaged; name another with --font") from error
        return self._file.getvalue()


def ems(text: str, fonts: Mapping[str, pathlib.Path]) -> float:
    """Return the width of a text at size 1."""
    return sum(pdfmetrics.stringWidth(run, font, 1) for run, font in _runs(text, fonts))


def _runs(text: str, fonts: Mapping[str, pathlib.Path]) -> list[tuple[str, str]]:
    return [("".join(run), _registered(file)) for file, run in groupby(text, fonts.__getitem__)]


@lru_cache(maxsize=1024)
def _ink(color: str, grey: bool) -> str:
    """Return a colour's three parts, or its lightness, as PDF numbers from 0 to 1."""
    red, green, blue = rgb(color)
    parts = [(299 * red + 587 * green + 114 * blue) / 1000] if grey else [red, green, blue]
    return " ".join(f"{round(part / 255, 4):g}" for part in parts)


def write_pdf(scene: Scene, stream: BinaryIO, fonts: Mapping[str, pathlib.Path]) -> None:
    """Write one page of the picture's own size."""
    frame = scene.frame
    scale = min(POINTS_A_PIXEL, _LONGEST_PAGE / max(frame.width, frame.height))
    document = Document((frame.width * scale, frame.height * scale), scene.title)
    document.fill_page(scene.palette.background)
    document.scene(scene, frame.cell_size * scale, [side * scale for side in frame.origin])
    if scene.title:
        # A title of accents or joiners alone has no width.
        widest = (frame.width - 2 * frame.margin) / (ems(scene.title, fonts) or 1)
        size = min(frame.title_size, widest)
        place = document.width / 2, frame.title_baseline * scale
        document.text(scene.title, place, size * scale, scene.palette.wall, fonts)
    document.canvas.showPage()
    stream.write(document.finish())


def _registered(file: pathlib.Path) -> str:
    """Return ReportLab's name for a font."""
    about = file.stat()
    return _register(file, about.st_ino, about.st_mtime_ns, about.st_size)


@cache
def _register(file: pathlib.Path, *_version: int) -> str:
    digest = hashlib.sha256(file.read_bytes()).hexdigest()[:12]
    name = f"mazewalk-{digest}"
    with _FONT_TABLE:
        if name not in pdfmetrics.getRegisteredFontNames():
            loaded = TTFont(name, str(file))
            # ReportLab takes two files with one face name for the same font.
            loaded.face.name += f"-{digest}".encode()
            pdfmetrics.registerFont(loaded)
    return name


def _operators(path: Path) -> str:
    arcs = path.verbs == ARC
    numbers = path.points.ravel()
    if arcs.any():
        # A Bézier curve follows an arc when its handles are 4/3 tan(angle / 4) radii long.
        handle = 4 / 3 * np.tan(path.sweeps() / 4)[:, None] * [-1, 1]
        start, end = np.roll(path.points, 1, axis=0), path.points
        curves = np.hstack([start + handle * start[:, ::-1], end - handle * end[:, ::-1], end])
        numbers = curves[arcs[:, None] | (np.arange(6) >= 4)]
    return fill_in(_OPERATORS, path.verbs, numbers.round(3) + 0.0)
