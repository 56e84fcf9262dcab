"""Random small mazes, and the ways in which people write them down.

A maze is a list of strings of `#`, `.`, `S` and `G`.
"""

import json
from string import ascii_uppercase

import mazewalk as mw
from mazewalk.api.reading import Source, read

# Two rows of three cells: along the top, down on the right, and back along the bottom.
THIN = mw.Maze.from_passages([[2, 10, 12], [2, 10, 9]])


def lines(text):
    """Turn a file that is spelt on one line, with / for each line end, into its text."""
    return text.replace("/", "\n") + "\n"


def reading(text, **options):
    return read(Source("maze.txt", text if isinstance(text, bytes) else text.encode()), **options)


def refusals(contents):
    """Read each, and return the messages of those that are refused."""
    messages = []
    for content in contents:
        try:
            mw.loads(content)
        except mw.MazeFormatError as error:
            messages.append(str(error))
    return messages


def random_rows(random):
    """Return scattered walls or winding corridors, with a border or without."""
    rows, cols = random.randint(2, 8), random.randint(2, 8)
    if random.random() < 0.3:
        tiles = corridors(random, rows // 2 + 1, cols // 2 + 1)
    else:
        share = random.uniform(0.15, 0.45)
        tiles = [[".#"[random.random() < share] for _ in range(cols)] for _ in range(rows)]
    cells = [(row, col) for row in range(len(tiles)) for col in range(len(tiles[0]))]
    floor = [(row, col) for row, col in cells if tiles[row][col] == "."]
    if len(floor) < 3 or len(floor) == len(cells):
        return random_rows(random)
    ends = (floor[0], floor[-1]) if random.random() < 0.5 else random.sample(floor, 2)
    for mark, (row, col) in zip("SG", ends, strict=True):
        tiles[row][col] = mark
    lines = ["".join(row) for row in tiles]
    return with_border(lines) if random.random() < 0.5 else lines


def corridors(random, rows, cols):
    tiles = [["#"] * (2 * cols - 1) for _ in range(2 * rows - 1)]
    tiles[0][0], path = ".", [(0, 0)]
    while path:
        row, col = path[-1]
        near = [(row + 2, col), (row - 2, col), (row, col + 2), (row, col - 2)]
        near = [(r, c) for r, c in near if 0 <= r < 2 * rows and 0 <= c < 2 * cols]
        if fresh := [(r, c) for r, c in near if tiles[r][c] == "#"]:
            r, c = random.choice(fresh)
            tiles[r][c] = tiles[(r + row) // 2][(c + col) // 2] = "."
            path.append((r, c))
        else:
            path.pop()
    return tiles


def maze_of(rows):
    walls = [[tile == "#" for tile in row] for row in rows]
    return mw.Maze.from_tiles(walls, start=cells_of(rows, "S")[0], goals=cells_of(rows, "G"))


def cells_of(rows, tile):
    return [(r, c) for r, row in enumerate(rows) for c, at in enumerate(row) if at == tile]


def with_border(rows):
    rim = "#" * (len(rows[0]) + 2)
    return [rim, *(f"#{row}#" for row in rows), rim]


def spelt(rows, symbols, separator=""):
    """Write the rows with other values for wall, floor, start and goal."""
    values = dict(zip("#.SG", symbols, strict=True))
    return "".join(separator.join(values[tile] for tile in row) + "\n" for row in rows)


def sheet(rows, random, separator=None):
    separator = separator or random.choice(",;\t")
    return spelt(rows, [random.choice("xX#1W"), "", "S", random.choice("GEF")], separator)


def labelled(rows, random):
    separator, first = random.choice(",;\t"), random.randint(0, 1)
    names = random.choice([ascii_uppercase, [str(first + col) for col in range(26)]])
    heading = separator.join([random.choice(["", "Row", "y"]), *names[: len(rows[0])]])
    lines = sheet(rows, random, separator).splitlines()
    return "\n".join([heading, *(f"{at}{separator}{line}" for at, line in enumerate(lines, first))])


def zero_and_spaces(rows, random):
    """With spaces only at the edges, the text would be that of an open room with a margin."""
    lines = spelt(rows, "0 SG").splitlines()
    inner = len({(len(line.lstrip()), len(line.rstrip())) for line in lines if line.strip()}) > 1
    return spelt(rows, "0 SG" if inner else "# SG")


def contest(rows, random):
    size = f"{len(rows)} {len(rows[0])}"
    grid = spelt(rows, *random.choice([("#.SG", ""), ("10SG", " "), ("10SG", "")]))
    queries = "".join(f"0 0 {at} 1\n" for at in range(random.randint(1, 12)))
    return random.choice(
        [
            f"1\n{size}\n{grid}",
            f"{size}\n{grid}0 0\n",
            f"{size} {queries.count(chr(10))}\n{grid}{queries}",
            f"{size}\n{grid}{queries.count(chr(10))}\n{queries}",
        ]
    )


def cell_objects(rows, random):
    kinds = {"#": "wall", ".": "empty", "S": "start", "G": "end"}
    fields = random.choice(
        [
            lambda tile: {"isWall": tile == "#", "isStart": tile == "S", "isFinish": tile == "G"},
            lambda tile: {"walkable": tile != "#", "start": tile == "S", "goal": tile == "G"},
            lambda tile: {"type": kinds[tile]},
        ]
    )
    if random.random() < 0.5:
        return json.dumps([list(map(fields, row)) for row in rows])
    cells = [
        {"x": x, "y": y, **fields(tile)} for y, row in enumerate(rows) for x, tile in enumerate(row)
    ]
    random.shuffle(cells)
    return json.dumps({"cells": cells})


def wall_list(rows, random):
    ends = {"start": cells_of(rows, "S")[0], "goal": cells_of(rows, "G")[0]}
    return json.dumps(
        {"rows": len(rows), "cols": len(rows[0]), **ends, "walls": cells_of(rows, "#")}
    )


def fenced(rows, random):
    block = json.dumps({"maze": rows}, indent=random.choice([None, 2]))
    return f"Here's the maze (as you asked):\n\n```json\n{block}\n```\nIt's [1] of 3 :)\n"


SHEETS = {
    "commas": lambda rows, random: sheet(rows, random, ","),
    "semicolons": lambda rows, random: sheet(rows, random, ";"),
    "pasted": lambda rows, random: sheet(rows, random, "\t"),
    "quoted": lambda rows, random: spelt(rows, ['"x"', '""', '"S"', '"G"'], ","),
    "words as marks": lambda rows, random: spelt(rows, ["X", "", "Start", "End"], ","),
    "titled": lambda rows, random: (
        "My maze" + "," * len(rows[0][1:]) + "\n" + sheet(rows, random, ",")
    ),
    "labelled": labelled,
}
OTHERS = {
    "spaces": lambda rows, random: spelt(rows, "# SG"),
    "1 and spaces": lambda rows, random: spelt(rows, "1 SG"),
    "0 and spaces": zero_and_spaces,
    "spaced spaces": lambda rows, random: spelt(rows, "# SG", " "),
    "digits": lambda rows, random: spelt(
        rows, random.choice(["10SE", "1023"]), random.choice(" ,")
    ),
    "full width": lambda rows, random: spelt(rows, "１０ＳＧ", random.choice(["", "，", "\u3000"])),
    "words": lambda rows, random: spelt(rows, ["wall", "path", "start", "goal"], ","),
    "minus one": lambda rows, random: spelt(rows, ["-1", "0", "S", "G"], random.choice(" ,")),
    "contest": contest,
    "cell objects": cell_objects,
    "wall list": wall_list,
    "fenced": fenced,
}
