"""Turning a table of steps into plain lines, by what its headings say."""

import re
from collections.abc import Iterator

_ROLES = {
    "index": r"#|no\.|n|i|t|index|(?:step|move) ?(?:#|no\.?|number)|step|time",
    "floor": r"floor|level",
    "row": r"r|row|x",  # Whether x is the row is left open; `text.py` also tries it as the column.
    "col": r"c|col|column|y",
    "count": r"count|steps|times|distance|repeats?|cells",
    "text": r"(?:(?:new|next|current|resulting|start|end) )?(?:position|cell|coordinates?|location)"
    r"(?: \(.*\)| after(?: move)?)?|pos|from|to|moves?|direction|dir|action",
}
_LONGEST_ROW = 500  # In characters.
_SEPARATOR = re.compile(r"\s*\|\s*|\t+|\s*[,;]\s*(?![^()\[\]]{0,40}[)\]])|(?<![,(\[])\s{2,}")
_RULE = re.compile(r"[\s|:+=-]*")
_NO_MOVE = re.compile(r"[-–—]*|n/a|none", re.IGNORECASE)


def flatten_tables(text: str) -> str:
    """Rewrite each row below a line of headings as, for example, `right (0, 1)`."""
    return "\n".join(_lines(text.split("\n")))


def _lines(lines: list[str]) -> Iterator[str]:
    roles: list[str] = []
    for line in lines:
        fields = _fields(line) if len(line) < _LONGEST_ROW else []
        if roles and line.strip() and _RULE.fullmatch(line):
            continue
        if roles and len(fields) == len(roles):
            yield _row(roles, fields)
            continue
        has_digits = re.search(r"\d", line)
        if not has_digits and (headings := _headings(fields)):
            roles = headings
            yield "x y" if "x" in map(str.lower, fields) else ""
        else:
            roles = roles if has_digits else []
            yield line


def _fields(line: str) -> list[str]:
    line = line.strip().removeprefix("|").removesuffix("|").strip()
    fields = line.split("|") if "|" in line else _SEPARATOR.split(line)
    if len(fields) == 1:
        fields = re.split(r"\s+(?![^()\[\]]{0,40}[)\]])", line)
    return [field.strip(" \t\"'") for field in fields]


def _headings(fields: list[str]) -> list[str]:
    """Return the roles of the fields, if most of them are known and some column holds steps."""
    if len(fields) < 2:
        return []
    roles = [_role(field) for field in fields]
    has_steps = "text" in roles or {"row", "col"} <= set(roles)
    return roles if has_steps and 2 * roles.count("other") < len(roles) else []


def _role(heading: str) -> str:
    roles = (role for role, names in _ROLES.items() if re.fullmatch(names, heading, re.IGNORECASE))
    return next(roles, "other")


def _row(roles: list[str], fields: list[str]) -> str:
    named = dict(zip(roles, fields, strict=True))
    pieces = []
    for role, field in zip(roles, fields, strict=True):
        if role == "row" and "col" in named:
            parts = (named[part] for part in ("floor", "row", "col") if part in named)
            pieces.append(f"({', '.join(parts)})")
        elif (role == "index" and not field.rstrip(".").isdigit()) or (
            role in ("text", "count", "other") and not _NO_MOVE.fullmatch(field)
        ):
            pieces.append(field)
    return " ".join(pieces)
