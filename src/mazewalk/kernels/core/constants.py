"""Whole numbers that kernels share. setup.py turns each into a C literal."""

MASK32 = 0xFFFF_FFFF
MASK64 = 0xFFFF_FFFF_FFFF_FFFF

# SplitMix64 (Steele, Lea and Flood, 2014).
GOLDEN_GAMMA = 0x9E37_79B9_7F4A_7C15
FIRST_MULTIPLIER = 0xBF58_476D_1CE4_E5B9
SECOND_MULTIPLIER = 0x94D0_49BB_1331_11EB

# A cell's byte. Bit k says that one may leave by side k, and a solid cell has only the top bit.
#
#     bit        7      6     5     4     3     2     1     0
#     square   SOLID    -     -     -     W     S     E     N
#     floors   SOLID    -    DOWN   UP    W     S     E     N
#     hex      SOLID    -     NW    W     SW    SE    E     NE
SIDES = 0b0011_1111
SOLID = 0b1000_0000

# The sides of a square. In its table of steps, 4 to 7 are NE, SE, SW and NW.
NORTH = 0
EAST = 1
SOUTH = 2
WEST = 3

# The two straight corridors of a square.
UPRIGHT = 1 << NORTH | 1 << SOUTH
LEVEL = 1 << EAST | 1 << WEST
ALL_FOUR = UPRIGHT | LEVEL

# A woven cell's pattern is its sides, and `TUNNEL << side` for each that leads into a tunnel.
TUNNEL = 1 << 4

# The stairs, in a maze with floors.
UP = 4
DOWN = 5

# How the cells of a lattice share patterns of neighbours; lattice.py has the picture.
ONE_PATTERN = 0
SHARED_PATTERNS = 1
OWN_PATTERNS = 2

# A search's byte for a cell: the side that leads back, and two flags.
BACK = 0b0_0111
SEEN = 0b0_1000
GOAL = 0b1_0000

# A lower bound on the steps between two cells, from the rows and the columns between them.
METRIC_SUM = 0  # A step changes the row or the column by one.
METRIC_LARGER = 1  # A step changes each by at most one.
METRIC_ROWS = 2  # A step changes the row by at most one.
METRIC_NONE = 3  # Nothing is known, so the bound is 0.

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
