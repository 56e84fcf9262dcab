"""Arguments that may be one value or several."""

from collections.abc import Iterable
from typing import Any


def is_several(value: Any) -> bool:
    """Say whether a value is a collection or iterator. Text and an array of one scalar are not.

    >>> is_several([1]), is_several("text"), is_several(1)
    (True, False, False)
    """
    is_text = isinstance(value, str | bytes | bytearray)
    return isinstance(value, Iterable) and not is_text and getattr(value, "ndim", 1) > 0
