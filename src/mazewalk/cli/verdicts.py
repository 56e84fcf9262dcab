"""Verdicts on answers, and students' grades, as a table, JSON or CSV."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from textwrap import indent
from typing import TYPE_CHECKING, Any

from mazewalk.grading.checking.checker import Verdict, outcome

if TYPE_CHECKING:
    from mazewalk.classroom.marking.scores import Criterion, Grade

# Where a spreadsheet would see a formula. In much of Europe it also starts a cell at each `;`.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=\s*[=+@-])")


def show_verdicts(results: list[tuple[str, Verdict]], as_json: bool, as_csv: bool) -> str:
    records = [{"answer": name, **asdict(verdict)} for name, verdict in results]
    if as_json:
        return _json(records)
    if as_csv:
        return _csv([record | {"answer": _printable(record["answer"])} for record in records])
    rows = [(_printable(name), outcome(verdict), verdict.message) for name, verdict in results]
    table = _table([("answer", "verdict", "detail"), *rows], "<")
    counts = Counter(word for _, word, _ in rows)
    totals = [
        f"{counts[word]} {word}" for word in ("correct", "wrong", "unreadable") if counts[word]
    ]
    return f"{table}\n{', '.join(totals)}\n" if len(results) > 1 else table


def show_grades(grades: Sequence["Grade"], as_json: bool, as_csv: bool) -> str:
    records = [
        {"student": grade.student, "points": grade.points, "out_of": grade.out_of, **grade.parts}
        for grade in grades
    ]
    pairs = list(zip(records, grades, strict=True))
    if as_json:
        return _json([r | {"reasons": _reasons(g), "feedback": g.feedback} for r, g in pairs])
    if as_csv:
        return _csv([record | {"feedback": grade.feedback} for record, grade in pairs])
    headings = [name.replace("_", " ") for name in records[0]]
    table = _table([headings, *([str(value) for value in r.values()] for r in records)], ">")
    return table + "".join(f"\n{g.student}\n{indent(g.feedback, '  ')}\n" for g in grades)


def _reasons(grade: "Grade") -> list[dict[str, Any]]:
    if grade.problem:
        return [_reason(None, grade.out_of, grade.problem)]
    return [
        _reason(criterion, criterion.points - points, fault.reason, fault.file, fault.maze)
        for (criterion, points, _), fault in grade.faults
    ]


def _reason(
    criterion: "Criterion | None", lost: int, reason: str, file: str | None = None, maze: str = ""
) -> dict[str, Any]:
    return {
        "part": criterion and criterion.part,
        "criterion": criterion and criterion.name,
        "lost": lost,
        "reason": reason,
        "file": file,
        "maze": maze or None,
    }


def _table(rows: Sequence[Sequence[str]], align: str) -> str:
    """Set the first column to the left, and the others as `align` says."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    form = "  ".join(f"{{:{align if at else '<'}{width}}}" for at, width in enumerate(widths))
    return "".join(form.format(*row).rstrip() + "\n" for row in rows)


def _json(records: list[dict[str, Any]]) -> str:
    return "[\n" + ",\n".join(f"  {json.dumps(record)}" for record in records) + "\n]\n"


def _csv(records: list[dict[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(records[0])
    writer.writerows(map(_csv_value, record.values()) for record in records)
    return text.getvalue()


def _csv_value(value: object) -> object:
    if isinstance(value, bool):
        return json.dumps(value)
    return _FORMULA.sub("'", value) if isinstance(value, str) else value


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
