"""Nested lists as Python, Java, C and NumPy write them. Nothing is evaluated."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from mazewalk.formats.source import Source, narrowed

_TOKEN = re.compile(
    r"""
      (?P<numbers> [\[{(] [\d\s,.+-]* [\]})] )
    | (?P<string> \"\"\"(?s:.*?)\"\"\" | "[^"\n]*" | (?<!\w)'[^'\n]*' )
    | (?P<comment> (?://|\#).* | /\*(?s:.*?)(?:\*/|\Z) )
    | (?P<open> [\[{(] )
    | (?P<close> [\]})] )
    | (?P<name> [:=] )
    | (?P<pair> (?<![^\n]) [ \t]* \w+ , [ ]* \w+ [ ]* = (?=[ ]*[(\[]) )
    | (?P<word> [^\s,;:=\[\]{}()"'\#]+ )
    """,
    re.VERBOSE,
)
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_DEEPEST = 16


class Word(str):
    """A name or number, as against a string in quotes."""


@dataclass
class _Group:
    closer: str
    items: list[Any] = field(default_factory=list)
    named: dict[str, Any] = field(default_factory=dict)
    name: str | None = None
    next_name: str | None = None  # In `start, goal = (0, 1), (2, 0)`.

    def add(self, value: Any) -> None:
        if self.name is None:
            self.items.append(value)
        elif value != [] and not (
            isinstance(value, Word)
            and not value[-1].isdigit()
            and value.lower() not in ("true", "false")
        ):
            # `new int[][]` and `np.array` stand between a name and its value.
            self.named[self.name] = value
            self.name, self.next_name = self.next_name, None

    def value(self) -> Any:
        if not self.named:
            return self.items
        return {**self.named, "": self.items} if self.items else self.named


def _numbers(text: str) -> list[Any]:
    try:
        return list(json.loads(f"[{text}]"))
    except ValueError:
        return list(map(Word, text.replace(",", " ").split()))


def parse_brackets(source: Source) -> Any:
    """Return lists, and dicts for `name = value` and `name: value`, with the rest under `""`."""
    text, stack = narrowed(source.text), [_Group("")]

    def line_at(place: int) -> int:
        return text.count("\n", 0, place) + 1

    for token in _TOKEN.finditer(text):
        kind, content, group = token.lastgroup, token[0], stack[-1]
        if kind == "numbers":
            group.add(_numbers(content[1:-1]))
        elif kind == "string":
            group.add(content[3:-3] if content.startswith('"""') else content[1:-1])
        elif kind == "word":
            group.add(Word(content))
        elif kind == "name":
            names = [item for item in group.items[-4:] if isinstance(item, str)]
            group.name, group.next_name = names[-1] if names else "?", None
            if group.items and isinstance(group.items[-1], str):
                group.items.pop()
        elif kind == "pair":
            group.name, group.next_name = re.findall(r"\w+", content)
        elif kind == "open":
            stack.append(_Group(_CLOSERS[content]))
            if len(stack) > _DEEPEST:
                raise source.error("the lists are nested too deeply to be a maze")
        elif kind == "close" and len(stack) > 1:
            if content != group.closer:
                raise source.error(
                    f"expected {group.closer!r}, found {content!r}", line_at(token.start())
                )
            stack.pop()
            stack[-1].add(group.value())
    if len(stack) > 1:
        cause = f"the file ends before the closing {stack[-1].closer!r}"
        raise source.error(cause, line_at(len(text.rstrip())))
    return stack[0].value()
