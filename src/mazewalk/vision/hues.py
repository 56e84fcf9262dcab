"""The names of the colours of marks, and which of them means the start."""

import colorsys

from mazewalk.vision.arrays import Floats

# Each name holds up to this hue, in degrees.
_HUES = {"red": 20, "orange": 45, "yellow": 70, "green": 175, "blue": 260, "purple": 335}
# Of two marks, the one that is named first here is the start. A plain one has the walls' colour.
START_FIRST = ["green", "blue", "purple", "yellow", "plain", "orange", "red"]


def hue_name(rgb: Floats) -> str:
    hue = 360 * colorsys.rgb_to_hsv(*rgb)[0]
    return next((name for name, last in _HUES.items() if hue <= last), "red")
