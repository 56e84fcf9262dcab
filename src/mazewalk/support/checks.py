"""Checks of the arguments that users give."""

import operator
import re
from collections.abc import Collection
from typing import Any

from mazewalk.support.errors import MazeError

_MOST_BITS = 1024  # More than any float has. Python refuses to print much longer numbers.
_LONGEST_SHOWN = 80


def shown(value: object) -> str:
    """Return a user's value as a message should show it: on one line, and shortened."""
    try:
        text = re.sub(r"\n *", " ", repr(value))
    except ValueError:
        return "a number of thousands of digits"
    return text if len(text) <= _LONGEST_SHOWN else f"{text[: _LONGEST_SHOWN - 3]}..."


def choose(name: object, valid: Collection[str], what: str) -> str:
    """Return `name` if it is valid, or raise an error that lists the names that are."""
    if isinstance(name, str) and name in valid:
        return name
    raise MazeError(f"unknown {what} {shown(name)}; choose from {', '.join(valid)}")


def whole_number(value: Any, what: str, least: int | None = None) -> int:
    """Return an integer of any type (but no bool or float) as an int."""
    try:
        if isinstance(value, bool):
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise MazeError(f"{what} must be a whole number, not {shown(value)}") from None
    if number.bit_length() > _MOST_BITS:
        raise MazeError(f"{what} has too many digits")
    if least is not None and number < least:
        raise MazeError(f"{what} must be at least {least}, not {number}")
    return number


def parse_size(text: str) -> int | tuple[int, int]:
    """Read `20` or `20x30`."""
    match = re.fullmatch(r"\s*(\d{1,18})\s*(?:[x×]\s*(\d{1,18})\s*)?", text, re.IGNORECASE)
    if not match:
        expected = "a size such as 20 or 20x30 (rows x columns)"
        raise MazeError(f"expected {expected}, found {shown(text)}")
    return (int(match[1]), int(match[2])) if match[2] else int(match[1])


def probability(value: Any, what: str) -> float:
    """Return a number from 0 to 1 as a float."""
    try:
        if not isinstance(value, (str, bytes)) and 0 <= float(value) <= 1:
            return float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise MazeError(f"{what} must be a number from 0 to 1, not {shown(value)}")


def truth(value: Any, what: str) -> bool:
    """Return the truth of any value that has one, as an array of several has not."""
    try:
        return bool(value)
    except (TypeError, ValueError):
        raise MazeError(f"{what} must be True or False, not {shown(value)}") from None


def yes_or_no(value: Any, what: str) -> bool:
    """Do as `truth`, but take only True, False, 1 and 0: the string "no" would be true."""
    answer = truth(value, what)
    if hasattr(value, "__len__") or value != answer:
        raise MazeError(f"{what} must be True or False, not {shown(value)}")
    return answer


def pair(value: Any, what: str) -> tuple[int, int]:
    """Return two whole numbers, given in any kind of sequence."""
    try:
        first, second = _in_order(value)
    except (TypeError, ValueError):
        raise MazeError(f"{what} must be two whole numbers, not {shown(value)}") from None
    part = f"each part of {what}"
    return whole_number(first, part), whole_number(second, part)


def triple(value: Any, what: str) -> tuple[int, ...]:
    """Return a cell of a maze with floors, given in any kind of sequence."""
    try:
        floor, row, col = _in_order(value)
    except (TypeError, ValueError):
        expected = "three whole numbers (floor, row, col)"
        raise MazeError(f"{what} must be {expected}, not {shown(value)}") from None
    return tuple(whole_number(part, f"each part of {what}") for part in (floor, row, col))


def _in_order(value: Any) -> Any:
    """Refuse what would unpack into numbers other than, or in another order than, those meant."""
    if type(value) is not tuple and isinstance(value, (set, frozenset, dict, bytes)):
        raise TypeError
    return value
