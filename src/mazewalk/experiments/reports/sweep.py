"""The Word report of any sweep."""

from collections.abc import Sequence

from mazewalk import __version__
from mazewalk.experiments.estimate import Estimate
from mazewalk.experiments.models import MODELS
from mazewalk.experiments.reports.plots import sweep_figure
from mazewalk.experiments.reports.prose import (
    EXACT_METHOD,
    INTERVALS,
    coverage,
    dimensions,
    interval,
    percent,
)
from mazewalk.experiments.reports.word import WordReport
from mazewalk.experiments.tables import number, table_of


def sweep_report(estimates: Sequence[Estimate]) -> bytes:
    model, seed = estimates[0].model, estimates[0].seed
    exact = any(estimate.exact is not None for estimate in estimates)
    report = WordReport("How often does a random maze have a path?", f"The {model} model")
    report.heading("Method")
    report.text(
        f"In the {model} model, {MODELS[model].meaning}. A maze counts as solved if a path leads "
        f"from its top left corner to its bottom right corner. In all, "
        f"{sum(estimate.trials for estimate in estimates):,} mazes were tried with mazewalk "
        f"{__version__}, from the seed {seed}."
    )
    report.text(f"{INTERVALS} {EXACT_METHOD}" if exact else INTERVALS)
    report.heading("Results")
    report.text(f"{_extremes(estimates)} {coverage(estimates)}" if exact else _extremes(estimates))
    report.figure("The share of mazes that have a path.", sweep_figure(estimates))
    report.table("All results.", table_of(estimates))
    return report.content()


def _extremes(estimates: Sequence[Estimate]) -> str:
    ranked = sorted(estimates, key=lambda estimate: estimate.share)
    if len(ranked) == 1:
        return f"The share of mazes with a path is {_finding(ranked[0])}."
    return f"The share with a path runs from {_finding(ranked[0])} to {_finding(ranked[-1])}."


def _finding(estimate: Estimate) -> str:
    p = "" if estimate.p is None else f" and p = {number(estimate.p)}"
    bounds = interval(estimate.low, estimate.high)
    return f"{percent(estimate.share)} at {dimensions(estimate)}{p} (interval {bounds})"
