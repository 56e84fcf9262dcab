"""The Word report that course 1 asks for. Every result in its text is computed."""

from mazewalk import __version__
from mazewalk.experiments.course import (
    EXACT_UP_TO,
    HIGH_P,
    LARGE,
    LOW_P,
    RUNS,
    SIZES,
    TRIALS,
    VERY_UNLIKELY,
    Course,
    failure_chance,
    sealed_chance,
)
from mazewalk.experiments.reports.plots import maze_sheet, sweep_figure
from mazewalk.experiments.reports.prose import (
    EXACT_METHOD,
    INTERVALS,
    coverage,
    dimensions,
    interval,
    percent,
)
from mazewalk.experiments.reports.word import WordReport
from mazewalk.model.maze import Maze


def course_report(course: Course) -> bytes:
    report = WordReport(
        "How often does a random maze have a path?", "Experiments with one-way passages"
    )
    for section in (_question, _method, _ten_runs, _growing, _failures, _threshold, _conclusion):
        section(report, course)
    return report.content()


def _question(report: WordReport, course: Course) -> None:
    report.heading("1. Question")
    report.text(
        "A maze is a square grid of cells, with its entrance at the top left and its exit at the "
        "bottom right. The passage from a cell to each neighbour is open with probability p, "
        "separately for each direction, so some passages are one-way. A maze fails if no path "
        f"leads from the entrance to the exit. How often does a 5×5 maze fail at p = {LOW_P} and "
        f"at p = {HIGH_P}? And at p = {HIGH_P}, how large must a maze be before a path becomes "
        f"very unlikely, which here means a chance below {VERY_UNLIKELY:.0%}?"
    )


def _method(report: WordReport, course: Course) -> None:
    exact = [estimate for estimate in course.sweep.estimates if estimate.exact is not None]
    report.heading("2. Method")
    report.text("Each size and value of p was studied in up to three ways.")
    for way in (
        "Ten runs: ten random mazes were built and searched depth first, trying north, east, "
        "south and west in turn.",
        f"A large sample: {course.trials:,} more mazes were tried. {INTERVALS}",
        f"The exact chance, up to {dimensions(exact[-1])}. {EXACT_METHOD}",
    ):
        report.text(way, "List Bullet")
    report.text(
        "The exact values also check the samples. "
        f"{coverage(course.sweep.estimates)} This command repeats every figure in "
        f"mazewalk {__version__}:"
    )
    command = f"mazewalk experiment --course --seed {course.sweep.seed}"
    if course.trials != TRIALS:
        command += f" --trials {course.trials}"
    if course.exact_up_to != EXACT_UP_TO:
        command += f" --exact-up-to {course.exact_up_to}"
    report.text(command, "Command")


def _ten_runs(report: WordReport, course: Course) -> None:
    low, high = course.at(LOW_P)[0], course.at(HIGH_P)[0]
    report.heading("3. Ten runs at 5×5")
    report.text(
        f"At p = {LOW_P}, {course.failures(low)} of the 10 mazes failed (Figure 1). At "
        f"p = {HIGH_P}, {course.failures(high)} failed (Figure 2). The exact values predict "
        f"{RUNS * failure_chance(low):.1f} and {RUNS * failure_chance(high):.1f} failures on "
        "average. Ten runs are too few to measure a chance closely, so the table below sets them "
        "beside the large samples."
    )
    report.table(_table_caption("Mazes of 5×5", course), course.table([low, high]))
    key = (
        " A line is a wall, an arrowhead is a one-way passage, and the blue band is the path "
        "that the search found."
    )
    for p in (LOW_P, HIGH_P):
        caption = f"The ten mazes at p = {p}.{key if p == LOW_P else ''}"
        report.figure(caption, maze_sheet(course.runs[SIZES[0], p]))


def _growing(report: WordReport, course: Course) -> None:
    estimates = course.at(HIGH_P)
    (large,) = (estimate for estimate in estimates if estimate.rows == LARGE)
    shares = [estimate.share for estimate in estimates]
    share, low, high = course.pooled()
    report.heading(f"4. Larger mazes at p = {HIGH_P}")
    report.text(
        "A larger maze needs a longer path, so one might expect paths to become rare. But it also "
        f"has more ways around each wall. At {dimensions(large)}, {course.failures(large)} of 10 "
        f"runs failed, and {percent(large.share)} of the large sample had a path. Over all sizes "
        f"from {dimensions(estimates[0])} to {dimensions(estimates[-1])}, the share stayed between "
        f"{percent(min(shares))} and {percent(max(shares))} (Table 2 and Figure 3). Together, the "
        f"samples from {dimensions(large)} upward give {percent(share, 2)} (interval "
        f"{interval(low, high, 2)})."
    )
    report.table(_table_caption(f"Growing mazes at p = {HIGH_P}", course), course.table(estimates))
    report.figure(
        f"The chance of a path levels off at p = {HIGH_P} and fades at p = {LOW_P}. An interval "
        "that is smaller than its dot is hidden by it.",
        sweep_figure(course.sweep.estimates, height=3.1),
    )


def _failures(report: WordReport, course: Course) -> None:
    closed, sealed, failing = (1 - HIGH_P) ** 2, sealed_chance(HIGH_P), 1 - course.level()
    failed = [run.maze for size in SIZES for run in course.runs[size, HIGH_P] if not run.route]
    report.heading(f"5. Why mazes fail at p = {HIGH_P}")
    report.text(
        "The entrance is a corner, so only two passages lead out of it. Both are closed with "
        f"probability {1 - HIGH_P:.1f}² = {closed:.2f}. The same holds for the two passages into "
        f"the exit. So one end or the other is sealed with probability 1 − {1 - closed:.2f}² = "
        f"{percent(sealed, 2)}, whatever the size. That is {sealed / failing:.0%} of the "
        f"{percent(failing)} of large mazes that fail. Among the {RUNS * len(SIZES)} runs of "
        f"Table 2, {len(failed)} failed, and {sum(map(_is_sealed, failed))} of those had a sealed "
        "end."
    )
    report.text(
        "Nearly all other failures are small pockets of cells around one of those corners. A "
        "barrier across the middle would need a long line of closed passages, and that becomes "
        "less likely as the maze grows, not more."
    )


def _threshold(report: WordReport, course: Course) -> None:
    estimates = course.at(LOW_P)
    report.heading(f"6. Where paths do fade: p = {LOW_P}")
    report.text(
        f"At p = {LOW_P} the share falls from {percent(estimates[0].share)} at "
        f"{dimensions(estimates[0])} to {percent(estimates[-1].share)} at "
        f"{dimensions(estimates[-1])} (Table 3). A search tries each wall in one direction at "
        "most, so these mazes have a path exactly as often as mazes whose walls are open both "
        "ways with probability p. That model is called bond percolation, and on a square grid "
        "its threshold is p = 1/2. Above the threshold, one open region spans a maze of any size, "
        "and the two corners only have to join it. At or below it, the chance of a path tends to "
        "zero. Figure 4 shows the change sharpening as the maze grows."
    )
    report.table(_table_caption(f"Growing mazes at p = {LOW_P}", course), course.table(estimates))
    curves = course.curves.estimates
    report.figure(
        f"The chance of a path against p, from {curves[0].trials:,} mazes a point.",
        sweep_figure(curves, height=3.1),
    )


def _conclusion(report: WordReport, course: Course) -> None:
    report.heading("7. Conclusion")
    for finding in course.conclusions():
        report.text(finding)


def _table_caption(subject: str, course: Course) -> str:
    return f"{subject}: ten runs, a sample of {course.trials:,}, and the exact chance."


def _is_sealed(maze: Maze) -> bool:
    row, col = goal = maze.goals[0]
    entered = any(goal in maze.neighbors(cell) for cell in ((row - 1, col), (row, col - 1)))
    return not (maze.neighbors(maze.start) and entered)
