"""MovingAI benchmark maps: `type`, `height`, `width` and `map`, then a symbol for each tile."""

import re

from mazewalk.formats.bytemaps import flags_of_rows, lines_of
from mazewalk.formats.coordinates import TileCoordinates
from mazewalk.formats.evidence import Offer, Sample, Strength
from mazewalk.formats.fitting import as_tiles, dropped_ends, dropped_route, tile_symbols
from mazewalk.formats.records import Found, Options, Request, Written
from mazewalk.formats.source import Source, counted, quoted
from mazewalk.formats.text.lines import is_prose
from mazewalk.formats.text.tiles import places
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze
from mazewalk.support.blocks import joined

_BLOCKED = "@OTW"
_TERRAIN = ".GS" + _BLOCKED
_WITHOUT_TERRAIN = dict.fromkeys(map(ord, _TERRAIN))


def offer(sample: Sample) -> Offer | None:
    if re.search(r"(?im)^(height|width)\s+\d+\n(.*\n)?map$", sample.text):
        return Offer("movingai", Strength.SIGNATURE, "the lines height, width and map")
    return None


def read(source: Source, options: Options) -> Found:
    lines = [(at, line.strip().upper()) for at, line in enumerate(source.lines, 1) if line.strip()]
    top = next((place for place, (_, line) in enumerate(lines) if line == "MAP"), None)
    header = {words[0]: words[-1] for words in (line.split() for _, line in lines[: top or 0])}
    size = [header.get(name, "") for name in ("HEIGHT", "WIDTH")]
    if top is None or not all(side.isdecimal() and len(side) < 20 for side in size):
        raise source.error("expected the lines 'height N', 'width N' and 'map'")
    grid = source.grid(int(size[0]), int(size[1]))
    rows = lines[top + 1 :]
    if len(rows) > grid.rows and is_prose(rows[grid.rows][1], _TERRAIN):
        rows = rows[: grid.rows]
    for number, row in rows[: grid.rows]:
        if len(row) != grid.cols:
            raise source.error(f"expected {counted(grid.cols, 'symbol')}, found {len(row)}", number)
        if not options.named_symbols and (strays := row.translate(_WITHOUT_TERRAIN)):
            raise source.error(
                f"unknown terrain {quoted(strays[0])}; give --wall or --passable", number
            )
    if len(rows) != grid.rows:
        raise source.error(f"expected {counted(grid.rows, 'row')}, found {len(rows)}", lines[-1][0])
    tiles = [row for _, row in rows]
    start, goal = ((mark or "").upper() for mark in (options.start_mark, options.goal_mark))
    walls = set((options.wall or _BLOCKED).upper())
    if options.passable is not None:
        walls = {symbol for row in tiles for symbol in set(row)} - set(options.passable.upper())
    solid = flags_of_rows(tiles, "".join(walls - set(start + goal)))
    starts, goals = (places(tiles, mark) for mark in (start, goal))
    if (start and not starts) or (goal and not goals):
        raise source.error(f"no tile has the mark {goal if starts or not start else start!r}")
    # A map's end points are in its scenario files, so it must load without them.
    found = Found(
        Layout.of_tiles(grid.rows, grid.cols, solid),
        starts,
        goals,
        any_ends=True,
        coordinates=TileCoordinates(grid.rows, grid.cols),
    )
    if options.describes_tiles or not any("W" in row for row in tiles):
        return found
    note = "read water as wall, since land has no way into it"
    return found._replace(notes=[note], hint="for a route on water, give --wall .GS@OT")


def write(maze: Maze, request: Request) -> Written:
    maze, _, notes = as_tiles(maze, None, "movingai")
    notes += dropped_ends(maze, "movingai") + dropped_route(request.route, "movingai")
    header = f"type octile\nheight {maze.rows}\nwidth {maze.cols}\nmap\n".encode()
    rows = lines_of(tile_symbols(maze, b".@", (), False), maze.cols)
    return Written(joined([header, rows]), notes)
