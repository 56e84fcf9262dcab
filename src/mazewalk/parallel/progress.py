"""A progress bar on standard error, shown only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# A job that ends sooner than this shows no bar, unless it is known to be long.
_DELAY_SECONDS = 0.5


@contextmanager
def progress_bar(
    total: int | None,
    unit: str | None,
    *,
    label: str = "",
    shown: bool = True,
    done: int = 0,
    at_once: bool = False,
) -> Iterator[Callable[[int], object]]:
    """Give a function to call with the number of items that have just been finished.

    Without a `unit`, the counts mean nothing to people, and only the percentage is shown.
    """
    if not (shown and sys.stderr and sys.stderr.isatty()):
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(
        total=total,
        initial=done,
        unit=f" {unit}",
        desc=label,
        bar_format=None if unit else "{l_bar}{bar}| [{elapsed}<{remaining}]",
        unit_scale=True,
        delay=0 if at_once else _DELAY_SECONDS,
        miniters=1,  # Items differ in cost, so tqdm must not learn to skip updates.
        leave=False,
        dynamic_ncols=True,
    ) as bar:
        yield bar.update
