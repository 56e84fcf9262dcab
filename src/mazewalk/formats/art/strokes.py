"""The characters of line art, and the arms that each box-drawing glyph has."""

# Each string runs through the sets of arms from 1 to 15, as up=1, right=2, down=4 and left=8.
LIGHT = "╵╶└╷│┌├╴┘─┴┐┤┬┼"
HEAVY = "╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
DOUBLE = "  ╚ ║╔╠ ╝═╩╗╣╦╬"
ROUND = "  ╰  ╭  ╯  ╮   "
_FAMILIES = (
    LIGHT,
    HEAVY,
    DOUBLE,
    ROUND,
    "  ╘  ╒╞ ╛ ╧╕╡╤╪",
    "  ╙  ╓╟ ╜ ╨╖╢╥╫",
)
_ARMS = {glyph: arms for row in _FAMILIES for arms, glyph in enumerate(row, 1) if glyph != " "}

UP, RIGHT, DOWN, LEFT = (
    "".join(glyph for glyph, arms in _ARMS.items() if arms >> side & 1) for side in range(4)
)

# The side of a cell to which each arrow points.
ARROWS = {
    arrow: side
    for side, arrows in enumerate(["^↑⇧▲⬆", ">→⇨▶►➡", "vV↓⇩▼⬇", "<←⇦◀◄⬅"])
    for arrow in arrows
}
