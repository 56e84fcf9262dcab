"""Lists and ranges on the command line: `5,10x20`, `5:20:5`, `0.1:0.9:0.1`."""

from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from typing import TypeVar

from mazewalk.shapes.shape import Size
from mazewalk.support.checks import parse_size

Value = TypeVar("Value")

_LONGEST_RANGE = 100_000
_LARGEST_EXPONENT = 400  # Past any float. 1e999999999 would take hours to become an int.


def parse_sizes(text: str) -> list[Size]:
    return _listed(text, parse_size, _size_range)


def parse_chances(text: str) -> list[float]:
    return [float(chance) for chance in _listed(text, _chance, _chance_range)]


def parse_count(text: str) -> int:
    """Read `1000000`, `1_000_000` or `1e6`."""
    count = _decimal(text)
    if count is None or count != count.to_integral_value():
        raise ValueError(f"expected a whole number such as 10000 or 1e6, found {text!r}")
    return int(count)


def _listed(
    text: str, single: Callable[[str], Value], spread: Callable[..., list[Value]]
) -> list[Value]:
    values: list[Value] = []
    for item in text.split(","):
        try:
            parts = [single(part) for part in item.split(":")]
        except ValueError as error:
            raise ValueError(f"{error}; a list is A,B,C and a range FIRST:LAST:STEP") from None
        if len(values) > _LONGEST_RANGE:
            raise ValueError(f"the list has more than {_LONGEST_RANGE:,} values")
        try:
            if len(parts) > 3:
                raise ValueError("expected FIRST:LAST:STEP")
            values += spread(*parts) if parts[1:] else parts
        except ValueError as error:
            raise ValueError(f"bad range {item.strip()!r}: {error}") from None
    return values


def _size_range(first: Size, last: Size, step: Size = 1) -> list[Size]:
    """Step the rows and columns together. A side that is the same at both ends stays."""
    sides = [size if isinstance(size, tuple) else (size, size) for size in (first, last, step)]
    rows, cols = (
        [start + index * by for index in range(_length(start, stop, by))]
        for start, stop, by in zip(*sides, strict=True)
    )
    if sides[0][0] == sides[1][0]:
        rows *= len(cols)
    elif sides[0][1] == sides[1][1]:
        cols *= len(rows)
    if len(rows) != len(cols):
        raise ValueError("rows and columns need equally many steps; give the step as ROWSxCOLS")
    return list(zip(rows, cols, strict=True))


def _chance_range(first: Decimal, last: Decimal, step: Decimal | None = None) -> list[Decimal]:
    """Step in decimal, so that 0.1:0.3:0.1 ends at exactly 0.3."""
    if step is None:
        raise ValueError("it needs a step, as in 0.1:0.9:0.1")
    return [first + index * step for index in range(_length(first, last, step))]


def _length(first: int | Decimal, last: int | Decimal, step: int | Decimal) -> int:
    if last < first:
        raise ValueError("it ends before it starts (the order is FIRST:LAST:STEP)")
    if first == last:
        return 1
    if step <= 0:
        raise ValueError("the step must be above 0")
    if step > last - first:
        raise ValueError("the step is longer than the range (the order is FIRST:LAST:STEP)")
    if last - first >= step * _LONGEST_RANGE:
        raise ValueError(f"it has more than {_LONGEST_RANGE:,} values")
    return int((last - first) // step) + 1


def _chance(text: str) -> Decimal:
    chance = _decimal(text)
    if chance is None or not 0 <= chance <= 1:
        raise ValueError(f"expected a number from 0 to 1, found {text!r}")
    return chance


def _decimal(text: str) -> Decimal | None:
    try:
        value = Decimal(text)
    except InvalidOperation:
        return None
    return value if value.is_finite() and abs(value.adjusted()) < _LARGEST_EXPONENT else None
