"""Checking a line of a user's text before it is set."""

import unicodedata

from mazewalk.support.errors import MazeError

_LONGEST_TITLE = 200


def checked_title(title: object, what: str = "the title") -> str:
    """Return a user's title as `printable` does, or no text for None."""
    if title is None:
        return ""
    if not isinstance(title, str):
        raise MazeError(f"{what} must be text, not {title!r}")
    line = printable(title, what)
    if len(line) > _LONGEST_TITLE:
        raise MazeError(f"{what} has {len(line)} characters; the limit is {_LONGEST_TITLE}")
    return line


def printable(text: str, what: str) -> str:
    """Return the text on one line, with accents joined to their letters."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    for character in line:
        if unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff":
            raise MazeError(f"{what} holds U+{ord(character):04X}, which cannot be printed")
    return line
