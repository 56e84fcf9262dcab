import math

import numpy as np
import pytest

from mazewalk import MazeError
from mazewalk.support.checks import choose, truth, yes_or_no


def test_a_switch_takes_bools_of_any_type():
    given = [True, False, np.True_, np.False_, 1, 0]
    assert [yes_or_no(value, "closed") for value in given] == [True, False] * 3


@pytest.mark.parametrize("value", ["no", "", 2, None, math.nan, [], np.ones(1), np.ones(2)])
def test_a_switch_takes_nothing_else(value):
    with pytest.raises(MazeError, match="closed must be True or False"):
        yes_or_no(value, "closed")


def test_an_array_has_no_truth():
    assert truth("yes", "wrap") is True
    with pytest.raises(MazeError, match="wrap must be True or False"):
        truth(np.ones(2), "wrap")


@pytest.mark.parametrize(
    "value", ["x" * 10**6, np.ones((50, 50)), [10**5000]], ids=["text", "array", "number"]
)
def test_a_message_is_one_short_line_whatever_the_value(value):
    with pytest.raises(MazeError, match=r"\A.{1,140}\Z"):
        choose(value, ["square"], "shape")
