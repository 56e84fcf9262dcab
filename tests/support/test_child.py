import os
import sys

import pytest

from mazewalk import MazeError
from mazewalk.support.checks import whole_number
from mazewalk.support.child import ChildError, call_in_child


def test_the_result_comes_from_another_process_whatever_that_prints():
    assert call_in_child(os.getppid) == os.getpid() or sys.platform == "win32"
    assert call_in_child(os.write, 1, b"noise") == 5


def test_our_own_errors_pass_through_and_others_are_named():
    with pytest.raises(MazeError, match="the size"):
        call_in_child(whole_number, "x", "the size")
    with pytest.raises(ChildError, match="ZeroDivisionError"):
        call_in_child(divmod, 1, 0)
    with pytest.raises(ChildError, match="it crashed"):
        call_in_child(os._exit, 1)


def test_a_native_call_is_held_to_its_time():
    with pytest.raises(ChildError, match=r"it took over 0\.1 s"):
        call_in_child(sum, range(10**12), seconds=0.1)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not limit memory")
def test_a_native_call_is_held_to_its_memory():
    with pytest.raises(ChildError, match="MemoryError"):
        call_in_child(bytearray, 10**9, memory=10**8)
