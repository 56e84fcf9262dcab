"""Reading and solving pictures, from the file's bytes to the route."""

import io
import subprocess
import sys
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

import mazewalk as mw
from benchmarks.harness import DEFINE_PEAK, Row, agree, best_time, duration

_SOLVE_PHOTO = """
import atexit, runpy
atexit.register(lambda: print(peak()))
runpy.run_module("mazewalk", run_name="__main__")
"""


def measure() -> Iterator[Row]:
    tiles = mw.generate(1000, "kruskal", seed=1).as_tiles()
    pixels = Image.fromarray(tiles.to_numpy("tiles") == 0).convert("RGB")
    yield _row("Read and solve a 2001x2001 pixel maze (RGB PNG)", pixels, "PNG", tiles, at_most=1)
    maze = mw.generate(200, "kruskal", seed=1)
    with TemporaryDirectory() as folder:
        mw.draw(maze, path := Path(folder, "maze.png"))
        with Image.open(path) as drawing:
            photo = drawing.convert("RGB").resize((2300, 2300), Image.Resampling.LANCZOS)
    yield _row("Read and solve a drawn 200x200 maze (2300x2300 JPEG)", photo, "JPEG", maze)
    if find_spec("cv2"):
        yield from _photo_rows()


def _photo_rows() -> Iterator[Row]:
    """Run the whole command on what a phone takes, from the start of Python to the saved route."""
    from tests.vision.camera import random_photo

    photo = random_photo("polar", 1, sizes=(40, 40))[1].image
    with TemporaryDirectory() as folder:
        source, target = Path(folder, "photo.jpg"), Path(folder, "solved.jpg")
        photo.resize((4000, 3000), Image.Resampling.BICUBIC).save(source, quality=90)
        program = DEFINE_PEAK + _SOLVE_PHOTO
        runs = []
        for _ in range(3):
            began = time.perf_counter()
            command = [sys.executable, "-c", program, "solve", source, "-o", target]
            done = subprocess.run(command, capture_output=True, text=True, check=True)
            runs.append((time.perf_counter() - began, int(done.stdout.split()[-1]) / 1e9))
    seconds, memory = min(runs)
    work = "Solve a 12-megapixel photo of a round maze, and save the route on it"
    yield Row(work, duration(seconds), "", seconds, "s", at_most=3, megabytes=memory * 1000)


def _row(
    work: str, image: Image.Image, format: str, maze: mw.Maze, at_most: float | None = None
) -> Row:
    image.save(stream := io.BytesIO(), format)
    data = stream.getvalue()
    agree(mw.loads(data) == maze, work)
    ours = best_time(lambda: mw.solve(mw.loads(data)), repeats=3)
    decoding = best_time(lambda: Image.open(io.BytesIO(data)).load(), repeats=3)
    other = f"Pillow, decoding only: {duration(decoding)}"
    return Row(work, duration(ours), other, ours, "s", at_most=at_most)
