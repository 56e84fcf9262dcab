"""Estimates as text: a table for people, and CSV and JSON for programs."""

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import asdict, astuple, fields
from math import ceil, log10
from typing import TypeAlias

from mazewalk.experiments.estimate import Estimate
from mazewalk.experiments.models import MODELS

# The first row holds the headings.
Table: TypeAlias = list[list[str]]


def as_json(estimates: Sequence[Estimate]) -> str:
    """Write a list with one object a line."""
    objects = ",\n ".join(json.dumps(asdict(estimate)) for estimate in estimates)
    return f"[{objects}]\n"


def as_csv(estimates: Sequence[Estimate]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(field.name for field in fields(Estimate))
    writer.writerows(map(astuple, estimates))
    return text.getvalue()


def as_text(estimates: Sequence[Estimate]) -> str:
    if not estimates:
        return ""
    model, seed = estimates[0].model, estimates[0].seed
    return f"{model}, seed {seed}: {MODELS[model].meaning}\n\n{aligned(table_of(estimates))}"


def aligned(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "".join("  ".join(map(str.rjust, row, widths)).rstrip() + "\n" for row in table)


def table_of(estimates: Sequence[Estimate]) -> Table:
    """Lay out the estimates, without the columns that none of them has."""
    narrowest = min(estimate.high - estimate.low for estimate in estimates)
    places = max(4, ceil(-log10(max(narrowest, 1e-15))) + 1)
    headings = ["size", "p", "trials", "solved", "share", "95% interval", "exact"]
    rows = [
        [
            size_of(estimate),
            "" if estimate.p is None else number(estimate.p),
            f"{estimate.trials:,}",
            f"{estimate.solved:,}",
            f"{estimate.share:.{places}f}",
            f"{estimate.low:.{places}f} to {estimate.high:.{places}f}",
            "" if estimate.exact is None else _exact(estimate.exact),
        ]
        for estimate in estimates
    ]
    columns = [column for column in zip(headings, *rows, strict=True) if any(column[1:])]
    return [list(row) for row in zip(*columns, strict=True)]


def size_of(estimate: Estimate) -> str:
    return f"{estimate.rows}x{estimate.cols}"


def number(value: float) -> str:
    """Write a value without the noise that sums of floats leave in its last digits."""
    return f"{value:.12g}"


def _exact(chance: float) -> str:
    return f"{chance:.6e}" if 0 < chance < 1e-4 else f"{chance:.10f}"
