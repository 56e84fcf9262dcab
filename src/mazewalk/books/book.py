"""`book`: from arguments or a plan to the finished PDF."""

import inspect
import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from mazewalk.books.pages import book_pdfs
from mazewalk.books.planning import Plan, make_plan
from mazewalk.drawing.style import Style
from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Size
from mazewalk.support.errors import MazeError
from mazewalk.support.files import PathLike, replacing
from mazewalk.support.regular_files import file_name


def book(
    path: PathLike,
    count: int = 20,
    *,
    seed: int | None = None,
    sizes: Iterable[Size] | int | None = None,
    shapes: Iterable[str] | str = "square",
    algorithm: str = "backtracker",
    title: str | None = None,
    font: PathLike | None = None,
    paper: str = "a4",
    per_page: int = 1,
    answers: bool | PathLike = True,
    style: Style | str | None = None,
    bleed: bool | str = False,
    print_ready: bool = False,
    levels: Iterable[str | int] | str | None = None,
    plan: PathLike | Mapping[str, Any] | None = None,
    mazes: Iterable[Maze | PathLike] | None = None,
    masks: Iterable[Any] | None = None,
    **options: Any,
) -> list[Maze]:
    """Write a PDF of mazes, and return them in order. The same seed gives the same bytes.

    By default each maze is harder than the last, and they are shared out evenly among `sizes`,
    `shapes` and `masks`. `levels`, such as `["easy", "hard"]`, makes a section of designed puzzles
    for each. `plan` is a TOML file, or a dictionary, that describes the whole book; an argument
    that is not at its default overrides it. `mazes` are your own, or their files.

    `paper` is a name or a size, such as `"a5"`, `"6x9"` or `"170x240mm"`. `print_ready` follows the
    rules of print-on-demand services. `answers` is True for a key at the back, False for none, or
    the path of a separate file. `options` are those of `generate`, such as `braid` or `mask`, and
    the keys that a plan has for the whole book, such as `author`.

    >>> import mazewalk as mw
    >>> [maze.shape for maze in mw.book("rings.pdf", 2, shapes="polar")]
    ['polar', 'polar']
    """
    arguments = locals() | options
    defaults = {name: each.default for name, each in inspect.signature(book).parameters.items()}
    given = {
        name: value
        for name, value in arguments.items()
        if name not in ("path", "options") and not _is_default(value, defaults.get(name))
    }
    return write_book(path, make_plan(given))


def _is_default(value: object, default: object) -> bool:
    return type(value) is type(default) and value == default


def write_book(path: PathLike, plan: Plan) -> list[Maze]:
    """Write the book and any separate answers, both or neither."""
    with ExitStack() as stack:
        streams = [stack.enter_context(replacing(file)) for file in _files(path, plan.answers)]
        sections = plan.make_sections()
        pdfs = book_pdfs(plan.design, sections, plan.answers)
        for stream, pdf in zip(streams, pdfs, strict=True):
            stream.write(pdf)
    return [puzzle.maze for section in sections for puzzle in section.puzzles]


def _files(path: PathLike, answers: object) -> list[PathLike]:
    if not isinstance(answers, bool | str | os.PathLike):
        raise MazeError(f"answers must be True, False or the path of a PDF, not {answers!r}")
    files = [path] if isinstance(answers, bool) else [path, answers]
    for file in files:
        if file_name(file).suffix.lower() != ".pdf":
            raise MazeError(f"cannot write {file}: a book and its answers must end in .pdf")
    if len({Path(file).resolve() for file in files}) < len(files):
        raise MazeError("the answers need a file of their own; by default they go at the back")
    return files
