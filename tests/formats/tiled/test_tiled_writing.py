"""Costs, rooms and hexagons in the Tiled maps that we write."""

import numpy as np
import pytest
import pytmx

import mazewalk as mw
from mazewalk.api.writing import render, write
from mazewalk.model.maze import layout_of
from mazewalk.model.rooms import pack_rooms
from tests.formats.tiled.test_tiled_reading import needs_tiled, tiled

RNG = np.random.default_rng(1)
HALLS = layout_of(mw.Maze.from_tiles([[0, 0, 1, 1, 0], [0, 0, 0, 0, 0], [0, 0, 1, 0, 0]]))
HEX = mw.generate((5, 6), shape="hex", seed=1, endpoints="random")
MAZES = {
    "costs": mw.Maze.from_costs(RNG.integers(0, 200, (20, 20)) / 7 + np.eye(20)),
    "rooms": mw.Maze(HALLS, rooms=pack_rooms(HALLS, [(0, 0, 3, 2), (1, 3, 2, 2)])),
    "hex": HEX,
    "hex costs": HEX.with_costs(RNG.integers(1, 9, (5, 6))),
    "hex mask": mw.generate(None, shape="hex", mask=[[0, 1, 1], [1, 0, 1], [1, 1, 1]], seed=1),
    "hex one-way": mw.generate(4, "directed", shape="hex", p=0.8, seed=1),
}


@pytest.mark.parametrize("format", ["tmx", "tiled-json"])
@pytest.mark.parametrize("maze", MAZES.values(), ids=list(MAZES))
def test_write_then_read(maze, format):
    loaded = mw.loads(render(maze, format, route=mw.solve(maze)).content)
    assert (loaded, loaded.rooms) == (maze, maze.rooms)


@needs_tiled
@pytest.mark.parametrize(("ours", "theirs"), [("a.tmx", "b.tmj"), ("a.tmj", "b.tmx")])
@pytest.mark.parametrize("name", ["rooms", "hex costs"])
def test_tiled_opens_and_saves_our_maps(tmp_path, name, ours, theirs):
    write(maze := MAZES[name], tmp_path / ours)
    tiled("tiled", "--export-map", tmp_path / ours, tmp_path / theirs, folder=tmp_path)
    loaded = mw.load(tmp_path / theirs)
    assert (loaded, loaded.rooms) == (maze, maze.rooms)


def test_pytmx_sees_the_costs(tmp_path):
    write(mw.Maze.from_costs([[1, 2.5, 0, 7]]), path := tmp_path / "a.tmx")
    loaded = pytmx.TiledMap(str(path))
    tiles = [loaded.get_tile_properties(x, 0, 1) for x in range(4)]
    assert [tile and tile["cost"] for tile in tiles] == [1, 2.5, None, 7]
    assert all((tmp_path / tile_set.source).exists() for tile_set in loaded.tilesets)


def test_pytmx_sees_the_rooms_and_their_doors(tmp_path):
    write(maze := MAZES["rooms"], path := tmp_path / "a.tmx")
    things = pytmx.TiledMap(str(path)).get_layer_by_name("rooms")
    rooms = [
        (
            *(length / 16 for length in (room.y, room.x, room.height, room.width)),
            tuple(
                (door.y / 16, door.x / 16)
                for door in things
                if door.properties.get("room") == room.id
            ),
        )
        for room in things
        if room.type == "room"
    ]
    assert rooms == list(maze.rooms) != []


def test_too_many_different_costs_are_refused():
    with pytest.raises(mw.MazeError, match="at most 256 different costs, not 400"):
        render(mw.Maze.from_costs(np.arange(1, 401).reshape(20, 20)), "tmx")
