"""Verdicts on named answers as a table, JSON or CSV."""

import csv
import io
import json
from collections import Counter
from dataclasses import asdict
from typing import Any, TypeAlias

from mazewalk.grading.checking.checker import Verdict, outcome

Results: TypeAlias = list[tuple[str, Verdict]]


def as_table(results: Results) -> str:
    rows = [("answer", "verdict", "detail")]
    rows += [(_printable(name), outcome(verdict), verdict.message) for name, verdict in results]
    names, outcomes = (max(len(row[column]) for row in rows) for column in (0, 1))
    lines = [f"{name:{names}}  {word:{outcomes}}  {detail}" for name, word, detail in rows]
    if len(results) > 1:
        counts = Counter(word for _, word, _ in rows[1:])
        words = [word for word in ("correct", "wrong", "unreadable") if counts[word]]
        lines += ["", ", ".join(f"{counts[word]} {word}" for word in words)]
    return "\n".join(lines)


def as_json(results: Results) -> str:
    return "[\n" + ",\n".join(f"  {json.dumps(record)}" for record in _records(results)) + "\n]"


def as_csv(results: Results) -> str:
    records = _records(results)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(records[0])
    writer.writerows(map(_csv_value, record.values()) for record in records)
    return text.getvalue().removesuffix("\n")


def _records(results: Results) -> list[dict[str, Any]]:
    return [{"answer": name, **asdict(verdict)} for name, verdict in results]


def _csv_value(value: object) -> object:
    if isinstance(value, bool):
        return json.dumps(value)
    if not isinstance(value, str):
        return value
    text = _printable(value)
    # A spreadsheet would run these as formulas.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
