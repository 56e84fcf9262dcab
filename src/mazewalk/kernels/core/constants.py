"""Whole numbers that kernels share. setup.py turns each into a C literal."""

MASK32 = 0xFFFF_FFFF
MASK64 = 0xFFFF_FFFF_FFFF_FFFF

# SplitMix64 (Steele, Lea and Flood, 2014).
GOLDEN_GAMMA = 0x9E37_79B9_7F4A_7C15
FIRST_MULTIPLIER = 0xBF58_476D_1CE4_E5B9
SECOND_MULTIPLIER = 0x94D0_49BB_1331_11EB

# A cell's byte: bit k says that one may leave by side k.
SIDES = 0b0011_1111
SOLID = 0b1000_0000

# The sides of a square. In its table of steps, 4 to 7 are NE, SE, SW and NW.
NORTH = 0
EAST = 1
SOUTH = 2
WEST = 3

# A search's byte for a cell: the side that leads back, and two flags.
BACK = 0b0_0111
SEEN = 0b0_1000
GOAL = 0b1_0000

# How to bound a distance from the rows and columns between two cells.
METRIC_SUM = 0
METRIC_LARGER = 1
METRIC_ROWS = 2

# Costs of a straight and a diagonal step: whole numbers whose ratio is √2 to 18 digits.
STRAIGHT_COST = 1_311_738_121
DIAGONAL_COST = 1_855_077_841

# Where a generated maze starts and ends.
PLACE_GIVEN = 0
PLACE_RANDOM = 1
PLACE_FARTHEST = 2

# The events of a trace; model/trace.py says what each means.
EVENT_ADD = 0
EVENT_REMOVE = 1
EVENT_MOVE = 2
EVENT_FILL = 3
EVENT_OPEN = 4
EVENT_CLOSE = 5
EVENT_OPEN_ONE_WAY = 6
EVENT_CLEAR = 7
EVENT_BLOCK = 8
