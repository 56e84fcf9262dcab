"""From arguments and a plan file to a book's design and sections."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from mazewalk.books import sections
from mazewalk.books.contents import Design, Section
from mazewalk.books.designing import read_design, read_section
from mazewalk.books.limits import Quota
from mazewalk.books.plan_file import read_plan
from mazewalk.books.recipes import FIGURES, OPTIONS
from mazewalk.books.settings import Settings, flag, listed, suggestion
from mazewalk.books.sizes import checked_sizes, spread
from mazewalk.shapes.shape import Size
from mazewalk.support.errors import MazeError

LEVELS = {"beginner": 1, "easy": 2, "medium": 3, "hard": 4, "expert": 5}

_MOST_SECTIONS = 24  # The contents fit on one page.
_LOOK_KEYS = ("per_page", "corridors", "prompt", "start_picture", "goal_picture")
_FRONT_KEYS = ("subtitle", "author", "copyright", "instructions", "title_picture")
BOOK_KEYS = (
    *("title", *_FRONT_KEYS, "labels", "font"),
    *("paper", "bleed", "print_ready", "theme", "seed", "answers", "answers_per_page"),
    *_LOOK_KEYS,
)
SECTION_KEYS = ("title", "intro", *_LOOK_KEYS, *sections.KEYS)
# A handout has no place for these, so any of them makes the book a bound one.
_BOUND_KEYS = {*_FRONT_KEYS, "labels", "prompt", "start_picture", "goal_picture"}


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
    own = {key: arguments.pop(key) for key in (*BOOK_KEYS, "style") if key in arguments}
    choice = _choice_of_mazes(arguments)
    file = None if plan is None else _checked_plan(plan)
    if file and (clash := [*arguments, *["levels"] * (levels is not None)]):
        raise MazeError(f"a plan chooses its own mazes; put {clash[0]} in one of its sections")
    if mazes is not None and levels is None and arguments:
        advice = "leave it out, or add --levels to have generated mazes before your own"
        raise MazeError(f"{next(iter(arguments))} has no use for mazes from files; {advice}")
    settings = Settings(own, parent=file)
    designed = file is not None or levels is not None
    design = read_design(settings, bound=designed or bool(own.keys() & _BOUND_KEYS))

    tables = []
    if file:
        tables = _section_tables(file, settings, needed=mazes is None)
    elif levels is not None:
        tables = _level_tables(levels, Settings(choice, parent=settings))
    elif mazes is None:
        tables = [Settings(choice, parent=settings)]
    if mazes is not None:
        title = design.labels["more"].words if tables else ""
        tables.append(Settings({"title": title, "mazes": mazes}, parent=settings))

    uses_seed = design.bound or mazes is None
    fresh_seed = uses_seed and "seed" not in settings.holder("seed").values
    answers = settings.get("answers", lambda answers: answers, True)
    return Plan(design, _parts(tables, design, designed), answers, fresh_seed)


def _parts(
    tables: list[Settings], design: Design, designed: bool
) -> list[tuple[Section, sections.Supply]]:
    """Check every section against the limits, and only then prepare any."""
    parts: list[tuple[Section, sections.Supply]] = []
    quotas: list[Quota] = []
    for number, table in enumerate(tables):
        section = read_section(table, design)
        quota = Quota(design, section.look, quotas)
        supply: sections.Supply
        if "mazes" in table.values:
            supply = sections.Given(table, quota)
        elif designed:
            # A plan's sections do not depend on one another, so that each can be edited alone.
            rises = bool(parts) and (section.level or 0) > (parts[-1][0].level or 0)
            supply = sections.Designed(table, quota, number, harder=rises and not table.from_plan)
        else:
            supply = sections.RisingDifficulty(table, quota)
        parts.append((section, supply))
    for _, supply in parts:
        supply.prepare()
    return parts


def _choice_of_mazes(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Spell the arguments that choose mazes as a section's keys."""
    if "shape" in arguments or "size" in arguments:
        raise MazeError("a book takes sizes and shapes, not size and shape")
    # Each level reads these again, which an iterator would not allow.
    choice = {
        key: listed(value, key) if isinstance(value, Iterator) else value
        for key, value in arguments.items()
    }
    for key, single in FIGURES.items():
        if single in choice:
            if key in choice:
                raise MazeError(f"give either {single} or {key}, not both")
            choice[key] = [choice.pop(single)]
    for name in choice:
        if name not in sections.KEYS:
            advice = suggestion(name, (*BOOK_KEYS, *sections.KEYS))
            advice = advice or f"those of generate are {', '.join(OPTIONS)}"
            raise MazeError(f"a book has no option {name!r}; {advice}")
    return choice


def _checked_plan(plan: object) -> Settings:
    file = read_plan(plan)
    for key in file.values:
        if key in SECTION_KEYS and key not in BOOK_KEYS:
            raise MazeError(f"{file.where(key)}this is for a section; put it under a [[section]]")
    file.refuse_unknown((*BOOK_KEYS, "section"))
    file.get("answers", flag, True)  # Only the command line may name a file to write.
    return file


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
        _check_keys(table)
    return tables


def _check_keys(section: Settings) -> None:
    for key in section.values:
        if key in BOOK_KEYS and key not in SECTION_KEYS:
            raise MazeError(f"{section.where(key)}this is for the book; put it above all sections")
        if "mazes" in section.values and key in sections.KEYS and key not in ("mazes", "level"):
            raise MazeError(f"{section.where(key)}this has no use for mazes from files")
    section.refuse_unknown(SECTION_KEYS)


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
    title, _, word = (part.strip() for part in str(name).rpartition("="))
    if word.lower() in LEVELS:
        return title or word.capitalize(), LEVELS[word.lower()]
    if word in map(str, LEVELS.values()):
        return title or f"Level {word}", int(word)
    advice = f"choose from {', '.join(LEVELS)}, or 1 to 5, or give a title too, as Warm-up=1"
    raise MazeError(f"unknown level {name!r}; {advice}")
