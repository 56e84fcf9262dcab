"""A scene as vector PDF, and the document that books share."""

import hashlib
import io
import math
import pathlib
import threading
import zlib
from collections.abc import Mapping
from functools import cache
from itertools import groupby
from typing import BinaryIO

import numpy as np
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from mazewalk.drawing.fonts import fonts_for
from mazewalk.drawing.scene import Fill, Scene
from mazewalk.shapes.paths import ARC, Path, fill_in
from mazewalk.shapes.shape import Box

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
    """A PDF whose bytes depend only on what is drawn. Places are in points, from the top left."""

    def __init__(
        self, size: tuple[float, float], title: str, fonts: Mapping[str, pathlib.Path]
    ) -> None:
        self.width, self.height = size
        self._plain_font = _registered(fonts_for("0")["0"])
        names = {file: _registered(file) for file in set(fonts.values())}
        self._title_fonts = {character: names[file] for character, file in fonts.items()}
        self._file = io.BytesIO()
        self.canvas = Canvas(
            self._file,
            size,
            invariant=True,
            pageCompression=not _own_filter_works(),
            initialFontName=self._plain_font,  # type: ignore[arg-type]
        )
        if _own_filter_works():
            _use_own_filter(self.canvas)
        self.canvas.setTitle(title or "Maze")
        self.canvas.setCreator("mazewalk")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")

    def fill_page(self, color: str) -> None:
        self.canvas.setFillColor(color)
        self.canvas.rect(0, 0, self.width, self.height, stroke=0, fill=1)

    def bookmark(self, name: str) -> None:
        self.canvas.bookmarkPage(name)
        self.canvas.addOutlineEntry(name, name)

    def ems(self, text: str, titled: bool) -> float:
        """Return the width of a text at size 1. If `titled`, it is all or part of the title."""
        return sum(pdfmetrics.stringWidth(run, font, 1) for run, font in self._runs(text, titled))

    def _runs(self, text: str, titled: bool) -> list[tuple[str, str]]:
        if not titled:
            return [(text, self._plain_font)]
        return [("".join(run), font) for font, run in groupby(text, self._title_fonts.__getitem__)]

    def text(
        self,
        text: str,
        place: tuple[float, float],
        size: float,
        color: str,
        *,
        align: float = 0.5,
        titled: bool = False,
        room: float = math.inf,
    ) -> None:
        """Write with the share `align` of the text left of `place`, shrunk to fit the room."""
        ems = self.ems(text, titled)
        if ems * size > room:
            size = room / ems
        self.canvas.setFillColor(color)
        line = self.canvas.beginText(place[0] - align * ems * size, self.height - place[1])
        for run, font in self._runs(text, titled):
            line.setFont(font, size)
            line.textOut(run)
        self.canvas.drawText(line)

    def scene(self, scene: Scene, place: Box) -> None:
        """Paint a scene's layers into a box that has its proportions."""
        canvas, view = self.canvas, scene.frame.box
        scale = place.width / view.width
        canvas.saveState()
        canvas.translate(place.left - view.left * scale, self.height - place.top + view.top * scale)
        canvas.scale(scale, -scale)
        canvas.setLineJoin(_ROUND)
        for layer in scene.layers:
            canvas.setFillColor(layer.color)
            canvas.setStrokeColor(layer.color)
            canvas.setLineWidth(_SEAM if isinstance(layer, Fill) else layer.width)
            canvas.setLineCap(_ROUND if isinstance(layer, Fill) or not layer.square else _SQUARE)
            for piece in layer.path.pieces():
                canvas.addLiteral(_operators(piece) + ("B" if isinstance(layer, Fill) else "S"))
        canvas.restoreState()

    def finish(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()


def write_pdf(scene: Scene, stream: BinaryIO, fonts: Mapping[str, pathlib.Path]) -> None:
    """Write one page of the picture's own size."""
    frame = scene.frame
    scale = min(POINTS_A_PIXEL, _LONGEST_PAGE / max(frame.width, frame.height))
    document = Document((frame.width * scale, frame.height * scale), scene.title, fonts)
    document.fill_page(scene.palette.background)
    document.scene(scene, Box(0, 0, document.width, document.height))
    if scene.title:
        place, size = (document.width / 2, frame.title_baseline * scale), frame.title_size * scale
        room, ink = (frame.width - 2 * frame.margin) * scale, scene.palette.wall
        document.text(scene.title, place, size, ink, titled=True, room=room)
    document.canvas.showPage()
    stream.write(document.finish())


def _registered(file: pathlib.Path) -> str:
    """Return ReportLab's name for a font."""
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
