import pytest

from mazewalk.experiments.sweep import experiment

pytest.importorskip("matplotlib")

from mazewalk.experiments.reports.plots import picture, sweep_figure


def test_a_plot_shows_shares_intervals_and_exact_values():
    estimates = experiment([4, 2, 3], [0.6], trials=100, exact=True, seed=1)
    (axes,) = sweep_figure(estimates).axes
    estimates.sort(key=lambda row: row.rows)
    line, _, (bars,) = axes.containers[0]
    assert line.get_xydata().tolist() == [[row.rows, row.share] for row in estimates]
    for bar, row in zip(bars.get_segments(), estimates, strict=True):
        assert bar[:, 1] == pytest.approx([row.low, row.high])
    assert list(axes.lines[-1].get_ydata()) == [row.exact for row in estimates]


@pytest.mark.parametrize(
    ("sizes", "ps", "label", "lines"),
    [
        ([3], [0], "Cells", 1),
        ([3, 4], [0, 0.5, 1], "p,", 2),
        ([(2, 3), (3, 2)], [0.5], "Size", 1),
        (range(1, 16), [step / 14 for step in range(15)], "Cells", 15),
    ],
)
def test_the_axis_is_whichever_varies_more(sizes, ps, label, lines):
    (axes,) = sweep_figure(experiment(sizes, ps, trials=7, seed=1)).axes
    assert axes.get_xlabel().startswith(label)
    assert len(axes.containers) == lines


def test_equal_results_give_equal_files():
    estimates = experiment([3], [0.5], trials=10, seed=1)
    assert picture(sweep_figure(estimates), "svg") == picture(sweep_figure(estimates), "svg")
