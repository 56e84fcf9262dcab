import threading

import pytest

from mazewalk.support.threads import share_out


@pytest.mark.parametrize("workers", [1, 3])
def test_results_come_in_the_order_of_the_jobs(workers):
    assert share_out([pow] * workers, [(n, 2) for n in range(50)]) == [n * n for n in range(50)]


def test_an_error_on_another_thread_reaches_the_caller():
    failed = threading.Event()

    def fail():
        failed.set()
        raise MemoryError

    with pytest.raises(MemoryError):
        share_out([failed.wait, fail], [()] * 5)
