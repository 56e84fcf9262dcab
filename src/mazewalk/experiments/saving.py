"""Writing estimates to a file of the kind that its suffix names."""

import importlib
from collections.abc import Sequence
from pathlib import Path

from mazewalk.experiments.course import Course
from mazewalk.experiments.estimate import Estimate
from mazewalk.experiments.tables import as_csv, as_json
from mazewalk.support.errors import MazeError
from mazewalk.support.extras import missing_extra
from mazewalk.support.files import PathLike, check_writable, write_file

# Each suffix, and the modules of the `report` extra that it needs.
_NEEDS = {
    ".csv": (),
    ".json": (),
    ".png": ("matplotlib",),
    ".svg": ("matplotlib",),
    ".docx": ("matplotlib", "docx"),
}


def checked_suffix(path: PathLike) -> str:
    """Find out, before a long run, whether its results could be saved there."""
    suffix = Path(path).suffix.lower()
    if suffix not in _NEEDS:
        raise MazeError(f"{path}: the suffix must be one of {', '.join(_NEEDS)}")
    try:
        for module in _NEEDS[suffix]:
            importlib.import_module(module)
    except ImportError:
        raise missing_extra("report", f"writing a {suffix} file") from None
    check_writable(path)
    return suffix


def save_estimates(estimates: Sequence[Estimate], path: PathLike) -> None:
    suffix = checked_suffix(path)
    if suffix == ".docx":
        from mazewalk.experiments.reports.sweep import sweep_report

        content = sweep_report(estimates)
    elif suffix in (".png", ".svg"):
        from mazewalk.experiments.reports.plots import picture, sweep_figure

        content = picture(sweep_figure(estimates, titled=True), suffix[1:])
    else:
        content = (as_csv if suffix == ".csv" else as_json)(estimates).encode()
    write_file(path, content)


def save_course(course: Course, path: PathLike) -> None:
    """Write the course's own report, or its large samples in any other kind of file."""
    if checked_suffix(path) == ".docx":
        from mazewalk.experiments.reports.course import course_report

        write_file(path, course_report(course))
    else:
        save_estimates(course.sweep.estimates, path)
