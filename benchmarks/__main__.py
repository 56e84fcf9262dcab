"""Run the benchmarks, and print the table that docs/performance.md holds."""

import importlib
import pkgutil
import sys

import benchmarks
import mazewalk
from benchmarks.harness import Row

TOPICS = [
    module.name
    for module in pkgutil.iter_modules(benchmarks.__path__)
    if module.name not in ("__main__", "harness")
]


def line(row: Row) -> str:
    figure = ""
    has_own_column = row.unit in ("s", "ms", "MB")
    if row.figure is not None and not has_own_column:
        figure = f"{row.figure:,.0f}" if row.figure >= 100 else f"{row.figure:.3g}"
        figure += row.unit if row.unit.startswith("×") else f" {row.unit}"
    megabytes = row.figure if row.unit == "MB" else row.megabytes
    memory = "" if megabytes is None else f"{megabytes:,.0f} MB"
    return f"| {row.work} | {row.ours} | {memory} | {row.other} | {figure} |"


def warning(row: Row) -> str:
    bound = f"at most {row.at_most:g}" if row.at_least is None else f"at least {row.at_least:g}"
    return f"missed: {row.work}: {row.figure:.3g} {row.unit}, and should be {bound}"


def main() -> None:
    topics = sys.argv[1:] or TOPICS
    if not set(topics) <= set(TOPICS):
        sys.exit(f"choose topics from: {', '.join(TOPICS)}")
    if not mazewalk.COMPILED:
        sys.exit("the kernels are not compiled; install mazewalk with a C compiler")
    for topic in topics:
        print(f"\n### {topic.capitalize()}\n")
        print("| Work | Time | Memory | Compared with | Result |\n|---|---|---|---|---|")
        for row in importlib.import_module(f"benchmarks.{topic}").measure():
            print(line(row), flush=True)
            if row.missed:
                print(warning(row), file=sys.stderr)


if __name__ == "__main__":
    main()
