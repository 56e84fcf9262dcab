"""What a book holds, once its settings are checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mazewalk.books.choosing import RatedMaze
from mazewalk.books.papers import Paper
from mazewalk.books.pictures import Picture
from mazewalk.books.typesetting import Text
from mazewalk.drawing.style import Style

# Every word that a book prints by itself. A plan's `labels` replace them, as for a translation.
LABELS = {
    "maze": "Maze",
    "answers": "Answers",
    "contents": "Contents",
    "instructions": "How to play",
    "start": "START",
    "goal": "FINISH",
    "floor": "Floor",
    "bridges": "A path may run under a bridge. Go straight on: you cannot turn there.",
    "stairs": "Stairs take you to the sign at the same spot on the next floor.",
    "more": "More mazes",
}


@dataclass(frozen=True)
class Look:
    """What may differ from section to section."""

    style: Style
    per_page: int
    prompt: Text
    start_picture: Picture | None
    goal_picture: Picture | None


@dataclass(frozen=True)
class Design:
    """The book as a whole. A `bound` one has front matter and facing pages; a handout has not."""

    paper: Paper
    print_ready: bool
    bound: bool
    seed: int
    title: Text
    subtitle: Text
    author: Text
    copyright: Text
    instructions: Text
    labels: Mapping[str, Text]
    title_picture: Picture | None
    answers_per_page: int | None
    look: Look


@dataclass(frozen=True)
class Section:
    """A run of mazes. One with a title gets a page of its own to open it."""

    title: Text
    intro: Text
    level: int | None
    look: Look
    puzzles: Sequence[RatedMaze]
