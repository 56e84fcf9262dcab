"""From a picture to a maze, by the reader that suits it.

`upright` reads a clean drawing on a square lattice exactly, with NumPy alone. `photos` traces
anything else, and needs OpenCV. Each proposes readings, scores them by `Agreement`, and refuses
when they leave a doubt.
"""

from contextlib import suppress
from importlib.util import find_spec

import numpy as np
from PIL import Image

from mazewalk.support.extras import missing_extra
from mazewalk.vision.findings import Finding, Hints, NoMazeError
from mazewalk.vision.label import Label, label_of
from mazewalk.vision.opening import MAX_COLOUR_PIXELS
from mazewalk.vision.upright.lattice import MismatchError
from mazewalk.vision.upright.reading import may_have_other_ends, read_upright

_LARGE = 2_000_000  # Pixels. From here on a vain search for a lattice takes a noticeable time.
_FLAT = 0.1  # A drawing has this share of its pixels in just one colour. A photograph has not.
_SAMPLE = 128  # Pixels a side, which are enough to tell.
_FEW_COLOURS = 8  # Walls, floor, a route and some marks, without any blends.


def read_picture(image: Image.Image, hints: Hints, *, as_pixels: bool = False) -> Finding:
    """Return the maze in a picture of mode L, P or RGB, or raise `NoMazeError`."""
    label = label_of(image)
    if label and label.size is None and not as_pixels:
        return _our_other_shape(image, label, hints)
    can_trace = find_spec("cv2") is not None
    refusal = None
    if can_trace and not (label or as_pixels) and _is_large_photograph(image):
        try:
            return _traced(image, hints)
        except NoMazeError as error:
            refusal = str(error)

    try:
        finding = read_upright(image, label, hints, as_pixels=as_pixels)
    except MismatchError as mismatch:
        if not can_trace:
            nearest_miss = f" ({mismatch})" if mismatch.args else ""
            refusal = f"found no clear maze of square cells{nearest_miss}; {_needs_extra()}"
    else:
        ends_given = label or (hints.start and hints.goals)
        small = image.width * image.height <= MAX_COLOUR_PIXELS
        if can_trace and small and not ends_given and may_have_other_ends(finding):
            from mazewalk.vision.photos.reading import with_traced_ends

            with suppress(NoMazeError):
                return with_traced_ends(finding, image, hints)
        return finding

    if refusal is None:
        try:
            return _traced(image, hints)
        except NoMazeError as error:
            refusal = str(error)
    advice = ". If each pixel is a tile, add --from pixels" if _is_crisp(image) else ""
    raise NoMazeError(refusal + advice)


def _our_other_shape(image: Image.Image, label: Label, hints: Hints) -> Finding:
    """Trace one of our own drawings that has no square lattice."""
    if not label.traceable:
        advice = "a picture does not show all of its passages; save the maze as .json"
        raise NoMazeError(f"this is a drawing of {label.kind}; {advice}")
    if find_spec("cv2") is None:
        raise NoMazeError(f"this is a drawing of {label.kind}; {_needs_extra()}")
    return _traced(image, hints)


def _traced(image: Image.Image, hints: Hints) -> Finding:
    from mazewalk.vision.photos.reading import read_photo

    if image.width * image.height > MAX_COLOUR_PIXELS:  # Tracing works in colour.
        limit = f"a picture of over {MAX_COLOUR_PIXELS // 10**6} million pixels is not traced"
        raise NoMazeError(f"found no clear maze of square cells, and {limit}; scale it down")
    return read_photo(image, hints)


def _needs_extra() -> str:
    return str(missing_extra("photos", "a round, slanted, hand-drawn or photographed maze"))


def _is_large_photograph(image: Image.Image) -> bool:
    if image.width * image.height < _LARGE:
        return False
    sample = image.resize((_SAMPLE, _SAMPLE), Image.Resampling.NEAREST)
    commonest = max(count for count, _ in sample.getcolors(_SAMPLE**2) or [])
    return bool(commonest < _FLAT * _SAMPLE**2)


def _is_crisp(image: Image.Image) -> bool:
    """Whether it has few colours and details of one pixel, as a field of obstacles has."""
    if len(image.getcolors(_FEW_COLOURS) or ()) < 2:
        return False
    middle = image.height // 2
    row = np.asarray(image.crop((0, middle, image.width, middle + 1)).convert("L"))
    return bool((np.diff(np.flatnonzero(np.diff(row))) == 1).any())
