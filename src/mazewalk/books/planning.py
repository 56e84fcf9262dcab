"""From arguments and a plan file to a book's design and sections."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from mazewalk.books import sections
from mazewalk.books.contents import LABELS, Design, Look, Section
from mazewalk.books.lettering import Text
from mazewalk.books.papers import PAPERS, Paper, bleed_width, trim_size
from mazewalk.books.pictures import Picture, read_picture
from mazewalk.books.recipes import FIGURES, MOST_MAZES, OPTIONS
from mazewalk.books.settings import Settings, flag, listed, read_plan, up_to
from mazewalk.books.sizes import checked_sizes, spread
from mazewalk.books.slots import check_fit, slot_height
from mazewalk.drawing.fonts import fonts_for
from mazewalk.drawing.scene import checked_title
from mazewalk.drawing.style import Style, style_of
from mazewalk.shapes.shape import Size
from mazewalk.support.errors import MazeError
from mazewalk.support.seeds import checked_seed

LEVELS = {"beginner": 1, "easy": 2, "medium": 3, "hard": 4, "expert": 5}

_MOST_A_PAGE = 12
_MOST_SECTIONS = 24  # The contents fit on one page.
_LONGEST_TEXT = 4000
_LOOK_KEYS = ("per_page", "corridors", "prompt", "start_picture", "goal_picture")
_FRONT_KEYS = ("subtitle", "author", "copyright", "instructions", "cover")
_BOOK_KEYS = (
    *("title", *_FRONT_KEYS, "labels", "font"),
    *("paper", "bleed", "print_ready", "theme", "seed", "answers", "answers_per_page"),
    *_LOOK_KEYS,
)
_SECTION_KEYS = ("title", "intro", *_LOOK_KEYS, *sections.KEYS)
_INSTRUCTIONS = (
    "Begin at the start, and draw one line to the finish without crossing a wall. Use a pencil: "
    "when you meet a dead end, go back to the last fork and try another way. Where a maze has "
    "a dot and a star, go from the dot to the star."
)
_FINDING_ANSWERS = "\n\nStuck? Every maze is solved at the back of the book."
# Light enough to set the route off from black walls, and dark enough for any press.
_PRINTED_ROUTE = "#8c8c8c"


class Plan(NamedTuple):
    """A checked book whose sections are still empty, and what will fill each."""

    design: Design
    parts: list[tuple[Section, sections.Supply]]
    answers: Any
    fresh_seed: bool  # The user gave no seed, and needs it to make this book again.

    def make_sections(self) -> list[Section]:
        made: list[Section] = []
        for section, supply in self.parts:
            before = [puzzle for earlier in made for puzzle in earlier.puzzles]
            made.append(replace(section, puzzles=supply.make(self.design.seed, before)))
        return made


def make_plan(arguments: Mapping[str, Any]) -> Plan:
    """Check the arguments of `book` that the user gave. They override a plan file's settings."""
    arguments = dict(arguments)
    plan, levels, mazes = (arguments.pop(name, None) for name in ("plan", "levels", "mazes"))
    own = {key: arguments.pop(key) for key in (*_BOOK_KEYS, "style") if key in arguments}
    choice = _choice_of_mazes(arguments)
    file = None if plan is None else read_plan(plan)
    settings = Settings(own, parent=file)
    if file:
        file.refuse_unknown((*_BOOK_KEYS, "section"))
        file.get("answers", flag, True)
        if clash := [*arguments, *["levels"] * (levels is not None)]:
            raise MazeError(f"a plan chooses its own mazes; put {clash[0]} in one of its sections")
    elif mazes is not None and levels is None and arguments:
        advice = "leave it out, or add --levels to have generated mazes before your own"
        raise MazeError(f"{next(iter(arguments))} has no use for mazes from files; {advice}")
    design = _design(settings, bound=bool(file or levels is not None or own.keys() & _FRONT_KEYS))

    tables = []
    if file:
        tables = _section_tables(file, settings, needed=mazes is None)
    elif levels is not None:
        tables = _level_tables(levels, Settings(choice, parent=settings))
    elif mazes is None:
        tables = [Settings(choice, parent=settings)]
    if mazes is not None:
        title = design.labels["more"].words if tables else ""
        tables.append(Settings({"title": title, "files": mazes}, parent=settings))

    parts: list[tuple[Section, sections.Supply]] = []
    for number, table in enumerate(tables):
        section = _empty_section(table, design)
        fit = partial(check_fit, design, section.look.per_page)
        if "files" in table.values:
            supply = sections.given(table, fit)
        elif file or levels is not None:
            harder = bool(parts) and (section.level or 0) > (parts[-1][0].level or 0)
            height = slot_height(design, section.look.per_page)
            supply = sections.designed(table, fit, number, height, follows=harder and not file)
        else:
            supply = sections.rising_difficulty(table, fit)
        parts.append((section, supply))
        if sum(supply.length for _, supply in parts) > MOST_MAZES:
            most = f"a book holds at most {MOST_MAZES} mazes"
            raise MazeError(f"{table.where('count')}{most}")
    random = design.bound or any("files" not in table.values for table in tables)
    fresh_seed = random and "seed" not in settings.holder("seed").values
    return Plan(design, parts, settings.get("answers", lambda answers: answers, True), fresh_seed)


def _choice_of_mazes(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Spell the arguments that choose mazes as a section's keys."""
    if "shape" in arguments or "size" in arguments:
        raise MazeError("a book takes sizes and shapes, not size and shape")
    # Each level reads these again, which an iterator would not allow.
    choice = {
        key: [*value] if isinstance(value, Iterator) else value for key, value in arguments.items()
    }
    for key, single in FIGURES.items():
        if single in choice:
            if key in choice:
                raise MazeError(f"give either {single} or {key}, not both")
            choice[key] = [choice.pop(single)]
    for name in choice.keys() - set(sections.KEYS) | choice.keys() & {"files"}:
        known = ", ".join(OPTIONS)
        raise MazeError(f"a book has no option {name!r}; those of generate are {known}")
    return choice


def _section_tables(file: Settings, parent: Settings, needed: bool) -> list[Settings]:
    found = file.values.get("section", [])
    if not isinstance(found, list) or not all(isinstance(table, Mapping) for table in found):
        raise MazeError(f"{file.place}section: begin each section with the line [[section]]")
    if needed and not found:
        raise MazeError(f"{file.place}section: there are no mazes; add at least one [[section]]")
    if len(found) > _MOST_SECTIONS:
        raise MazeError(f"{file.place}section: the limit is {_MOST_SECTIONS}, not {len(found)}")
    tables = [
        Settings(values, f"{file.place}section {number}, ", file.folder, parent)
        for number, values in enumerate(found, 1)
    ]
    for table in tables:
        for key in table.values.keys() & set(_BOOK_KEYS) - set(_SECTION_KEYS):
            raise MazeError(f"{table.where(key)}this is for the book; put it above all sections")
        table.refuse_unknown(_SECTION_KEYS)
        if "files" in table.values:
            for key in table.values.keys() & set(sections.KEYS) - {"files", "level"}:
                raise MazeError(f"{table.where(key)}this has no use for mazes from files")
    return tables


def _level_tables(levels: object, choice: Settings) -> list[Settings]:
    """Share the count and the sizes among a section for each level."""
    names = listed(levels.split(",") if isinstance(levels, str) else levels, "levels")
    count, values = sections.count_of(choice, sections.USUAL_COUNT), dict(choice.values)
    if values.get("algorithm", "puzzle") != "puzzle" or "level" in values:
        raise MazeError("levels choose the algorithm (puzzle) and its level; leave those out")
    if len(names) > min(count, _MOST_SECTIONS):
        most = f"at most {_MOST_SECTIONS} levels, and a count of at least one maze for each"
        raise MazeError(f"{len(names)} levels are too many; a book takes {most}")
    sizes: list[Size] = choice.get("sizes", checked_sizes, [])
    sizes = spread(sizes, max(len(sizes), len(names))) if sizes else []
    tables = []
    for place, name in enumerate(names):
        title, level = _level(name)
        share = count // len(names) + (place < count % len(names))
        own: dict[str, Any] = {"title": title, "level": level, "count": share}
        if sizes:
            first, last = (len(sizes) * end // len(names) for end in (place, place + 1))
            own["sizes"] = sizes[first:last]
        tables.append(Settings(values | own, parent=choice.parent))
    return tables


def _level(name: object) -> tuple[str, int]:
    """Read `easy`, `2` or `Warm-up=2` as a section's title and level."""
    found = re.fullmatch(r"\s*(?:(.*\S)\s*=)?\s*(\w+)\s*", str(name))
    word = found[2].lower() if found else ""
    if found and word in LEVELS:
        return found[1] or word.capitalize(), LEVELS[word]
    if found and word in map(str, LEVELS.values()):
        return found[1] or f"Level {word}", int(word)
    advice = f"choose from {', '.join(LEVELS)}, or 1 to 5, or give a title too, as Warm-up=1"
    raise MazeError(f"unknown level {name!r}; {advice}")


def _design(settings: Settings, bound: bool) -> Design:
    print_ready = settings.get("print_ready", flag, False)
    size = settings.get("paper", trim_size, PAPERS["a4"])
    with settings.blaming("font"):
        fonts_for("", settings.font())
    at_the_back = settings.get("answers", lambda answers: answers is True, True)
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
        cover=_picture(settings, "cover", print_ready),
        answers_per_page=settings.get("answers_per_page", up_to(_MOST_A_PAGE, "it"), None),
        look=_look(settings, print_ready),
    )


def _empty_section(table: Settings, design: Design) -> Section:
    # The book's title is no section's.
    title = _line(table, "title") if "title" in table.values else Text.of("")
    if "intro" in table.values and not title:
        raise MazeError(f"{table.where('intro')}this stands under the section's title; give one")
    look = _look(table, design.print_ready)
    return Section(title, _paragraphs(table, "intro"), sections.level_of(table), look, ())


def _look(settings: Settings, print_ready: bool) -> Look:
    key = "style" if "style" in settings.holder("style").values else "theme"
    style = settings.get(key, partial(_style, print_ready=print_ready), _style(None, print_ready))
    return Look(
        style=replace(style, corridors=settings.get("corridors", flag, style.corridors)),
        per_page=settings.get("per_page", up_to(_MOST_A_PAGE, "the number of mazes a page"), 1),
        prompt=_line(settings, "prompt"),
        start_picture=_picture(settings, "start_picture", print_ready),
        goal_picture=_picture(settings, "goal_picture", print_ready),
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


def _picture(settings: Settings, key: str, grey: bool) -> Picture | None:
    def read(name: Any) -> Picture | None:
        return None if name == "" else read_picture(name, settings.path(key, name), grey)

    return settings.get(key, read, None)


def _line(settings: Settings, key: str, default: str = "") -> Text:
    def read(words: object) -> Text:
        return Text.of(checked_title(words), settings.font(), settings.where(key))

    return settings.get(key, read, Text.of(default))


def _paragraphs(settings: Settings, key: str, default: str = "") -> Text:
    """Read text whose line breaks are kept."""

    def read(words: object) -> Text:
        if not isinstance(words, str):
            raise MazeError(f"expected text in quotes, not {words!r}")
        if len(words) > _LONGEST_TEXT:
            raise MazeError(f"this has {len(words)} characters; the limit is {_LONGEST_TEXT}")
        lines = [" ".join(map(_word, line.split())) for line in words.strip().splitlines()]
        return Text.of("\n".join(lines), settings.font(), settings.where(key))

    return settings.get(key, read, Text.of(default))


def _word(word: str) -> str:
    """Check a word in pieces, since a script without spaces has words longer than any title."""
    return "".join(checked_title(word[at : at + 200]) for at in range(0, len(word), 200))


def _labels(settings: Settings) -> dict[str, Text]:
    holder = settings.holder("labels")
    given = holder.values.get("labels", {})
    if not isinstance(given, Mapping):
        raise MazeError(f"{holder.where('labels')}expected a table, begun by the line [labels]")
    fonts = Settings({"font": font} if (font := settings.font()) else {})
    labels = Settings(given, f"{holder.place}labels.", parent=fonts)
    labels.refuse_unknown(LABELS)
    return {key: _line(labels, key, usual) for key, usual in LABELS.items()}
