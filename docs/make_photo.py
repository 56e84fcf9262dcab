"""Make the photo in pictures.md, before and after. From the root: `python -m docs.make_photo`."""

import random
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

import mazewalk as mw
from tests.vision.camera import PAPERS, SPOILS, between_rims, photographed, printed

rng = random.Random(7)
maze = between_rims(mw.generate(9, shape="polar", seed=4), rng)
sheet = printed(maze, rng, pitch=26, weight=0.12, paper=PAPERS[1], wobble=0.05)
photo = photographed(sheet, rng, [spoil for spoil in SPOILS if spoil != "blur"]).image
photo.save("examples/photo.jpg", quality=70)
with tempfile.TemporaryDirectory() as folder:
    solved = Path(folder, "solved.png")
    subprocess.run(["mazewalk", "solve", "examples/photo.jpg", "-o", solved], check=True)
    both = Image.new("RGB", (2 * photo.width + 16, photo.height), "white")
    both.paste(photo)
    both.paste(Image.open(solved), (photo.width + 16, 0))
both.thumbnail((1400, 1400))
both.save("docs/images/photo.jpg", quality=80)
