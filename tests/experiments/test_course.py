import io

import pytest

import mazewalk as mw
from mazewalk.experiments.course import Course, sealed_chance

pytestmark = pytest.mark.skipif(not mw.COMPILED, reason="too many trials to run uncompiled")


@pytest.fixture(scope="module")
def course():
    course = Course(trials=20_000, exact_up_to=10, seed=1)
    course.run()
    return course


def test_the_conclusions(course):
    _, high, low = course.conclusions()
    assert "never becomes very unlikely" in high
    assert "levels off near 88.2%" in high
    assert "66% of the failures" in high
    assert "becomes very unlikely (below 1%) by 50×50" in low


def test_the_ten_runs_are_mazes_that_a_student_can_make_again(course):
    for estimate in course.sweep.estimates[:2]:
        seeds = {run.maze.seed for run in course.runs[5, estimate.p]}
        mazes = [mw.generate(5, "directed", p=estimate.p, seed=seed) for seed in seeds]
        assert len(mazes) == 10
        assert course.failures(estimate) == sum(mw.solve(maze) is None for maze in mazes)


def test_sealed_ends_are_as_common_as_the_formula_says():
    pytest.importorskip("docx")
    from mazewalk.experiments.reports.course import _is_sealed

    mazes = [mw.generate(4, "directed", p=0.6, seed=seed) for seed in range(3000)]
    sealed = list(filter(_is_sealed, mazes))
    assert len(sealed) / len(mazes) == pytest.approx(sealed_chance(0.6), abs=0.03)
    assert not any(map(mw.solve, sealed))


def test_without_wide_exact_values_the_level_comes_from_the_samples():
    course = Course(trials=1000, exact_up_to=5, seed=1)
    course.run()
    large = [row.share for row in course.at(0.8) if row.rows >= 20]
    assert course.level() == pytest.approx(sum(large) / len(large))


@pytest.mark.slow
def test_the_report_holds_the_results(course):
    docx = pytest.importorskip("docx")
    from mazewalk.experiments.reports.course import course_report

    document = docx.Document(io.BytesIO(course_report(course)))
    paragraphs = [paragraph.text for paragraph in document.paragraphs]
    assert set(course.conclusions()) < set(paragraphs)
    assert "mazewalk experiment --course --seed 1 --trials 20000 --exact-up-to 10" in paragraphs
    assert len(document.inline_shapes) == 4
    growing = [[cell.text for cell in row.cells] for row in document.tables[1].rows]
    assert growing[1][0::5] == ["5×5", "87.904%"]
    assert [int(row[2]) for row in growing[1:]] == list(map(course.failures, course.at(0.8)))
