"""Reading the settings that say how a book looks: its paper, words, style and pictures."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from mazewalk.books.contents import LABELS, Design, Look, Section
from mazewalk.books.papers import PAPERS, Paper, bleed_width, trim_size
from mazewalk.books.pictures import SIGN_SIDE, TITLE_SIDE, Picture, read_picture
from mazewalk.books.settings import Settings, flag, up_to
from mazewalk.books.sizes import level_of
from mazewalk.books.slots import MOST_A_PAGE
from mazewalk.books.typesetting import Text
from mazewalk.drawing.fonts import fonts_for
from mazewalk.drawing.style import Style, style_of
from mazewalk.drawing.titles import checked_title, printable
from mazewalk.support.errors import MazeError
from mazewalk.support.seeds import checked_seed

_LONGEST_TEXT = 4000
_INSTRUCTIONS = (
    "Begin at the start, and draw one line to the finish without crossing a wall. Use a pencil: "
    "when you meet a dead end, go back to the last fork and try another way. Where a maze has "
    "a dot and a star, go from the dot to the star."
)
_FINDING_ANSWERS = "\n\nStuck? Every maze is solved at the back of the book."
# Light enough to set the route off from black walls, and dark enough for any press.
_PRINTED_ROUTE = "#8c8c8c"


def read_design(settings: Settings, bound: bool) -> Design:
    print_ready = settings.get("print_ready", flag, False)
    size = settings.get("paper", trim_size, PAPERS["a4"])
    font = settings.font()
    with settings.blaming("font"):
        fonts_for("", font)
    at_the_back = settings.get("answers", lambda answers: answers is True, True)
    theme = "style" if "style" in settings.values else "theme"
    style = settings.get(theme, partial(_style, print_ready=print_ready), _style(None, print_ready))
    plain = Look(style, per_page=1, prompt=Text.of(""), start_picture=None, goal_picture=None)
    return Design(
        paper=Paper(*size, settings.get("bleed", bleed_width, 0.0)),
        print_ready=print_ready,
        bound=bound or print_ready,
        seed=settings.get("seed", checked_seed, checked_seed(None)),
        title=_line(settings, "title") or Text.of("Mazes"),
        subtitle=_line(settings, "subtitle"),
        author=_line(settings, "author"),
        copyright=_paragraphs(settings, "copyright"),
        instructions=_paragraphs(
            settings, "instructions", _INSTRUCTIONS + _FINDING_ANSWERS * at_the_back
        ),
        labels=_labels(settings),
        title_picture=_picture(settings, "title_picture", TITLE_SIDE, print_ready),
        answers_per_page=settings.get("answers_per_page", up_to(MOST_A_PAGE, "it"), None),
        look=_look(settings, plain, print_ready),
    )


def read_section(table: Settings, design: Design) -> Section:
    """Return a section that has no mazes yet."""
    # The book's title is no section's.
    title = _line(table, "title") if "title" in table.values else Text.of("")
    if "intro" in table.values and not title:
        raise MazeError(f"{table.where('intro')}this stands under the section's title; give one")
    look = _look(table, design.look, design.print_ready, inherit=True)
    return Section(title, _paragraphs(table, "intro"), level_of(table), look, ())


def _look(settings: Settings, usual: Look, grey: bool, inherit: bool = False) -> Look:
    """With `inherit`, the book's pictures are taken from `usual`, and not read again."""

    def picture(key: str, books: Picture | None) -> Picture | None:
        if inherit and key not in settings.values:
            return books
        return _picture(settings, key, SIGN_SIDE, grey)

    corridors = settings.get("corridors", flag, usual.style.corridors)
    return Look(
        style=replace(usual.style, corridors=corridors),
        per_page=settings.get("per_page", up_to(MOST_A_PAGE, "the number of mazes a page"), 1),
        prompt=_line(settings, "prompt"),
        start_picture=picture("start_picture", usual.start_picture),
        goal_picture=picture("goal_picture", usual.goal_picture),
    )


def _style(value: Any, print_ready: bool) -> Style:
    style = style_of(value)
    if style.cell_size is not None or style.margin is not None:
        raise MazeError("the page sets a book's cell size and margin; leave them out of the style")
    if not print_ready:
        return style
    if style.theme not in ("light", "print") or style.background not in (None, "#ffffff"):
        raise MazeError("a print-ready book is black and grey on white; leave its theme out")
    return replace(
        style,
        theme="print",
        route_color=style.route_color or _PRINTED_ROUTE,
        start_color=style.start_color or "black",
        goal_color=style.goal_color or "black",
    )


def _picture(settings: Settings, key: str, side: int, grey: bool) -> Picture | None:
    read = partial(read_picture, folder=settings.holder(key).folder, side=side, grey=grey)
    return settings.get(key, read, None)


def _line(settings: Settings, key: str, default: str = "") -> Text:
    font, what = settings.font(), "it" if settings.where(key) else f"the {key}"

    def read(words: object) -> Text:
        return Text.of(checked_title(words, what), font, _named(settings, key))

    return settings.get(key, read, Text.of(default, key=_named(settings, key)))


def _paragraphs(settings: Settings, key: str, default: str = "") -> Text:
    """Read text whose line breaks are kept."""
    font = settings.font()

    def read(words: object) -> Text:
        if not isinstance(words, str):
            raise MazeError(f"expected text in quotes, not {words!r}")
        if len(words) > _LONGEST_TEXT:
            raise MazeError(f"this has {len(words)} characters; the limit is {_LONGEST_TEXT}")
        lines = [printable(line, "the text") for line in words.strip().splitlines()]
        return Text.of("\n".join(lines), font, _named(settings, key))

    return settings.get(key, read, Text.of(default, key=_named(settings, key)))


def _named(settings: Settings, key: str) -> str:
    return settings.where(key) or f"{key}: "


def _labels(settings: Settings) -> dict[str, Text]:
    holder = settings.holder("labels")
    given: Mapping[str, Any] = settings.get("labels", _table, {})
    # A label falls back on the book's font, but not on its `answers` or `instructions`.
    fonts = Settings({"font": font} if (font := settings.font()) else {})
    labels = Settings(given, f"{holder.place}labels.", parent=fonts)
    labels.refuse_unknown(LABELS)
    return {key: _line(labels, key, usual) for key, usual in LABELS.items()}


def _table(value: object) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise MazeError(f"expected a table of labels, begun by the line [labels], not {value!r}")
    return value
