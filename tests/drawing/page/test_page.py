"""The page, driven in a real browser by keys, clicks and touches."""

import json
import re

import numpy as np
import pytest

import mazewalk as mw
from mazewalk.solvers.table import METHODS
from tests.drawing.page.driving import (
    KEYS,
    click,
    pixel,
    press,
    shade_at,
    slide,
    to_the_end,
    waiting,
    walker,
)
from tests.drawing.sampling import sampled

# A dead end lies to the east, and the goal is reached from the south.
FORK = mw.Maze.from_passages([[6, 8, 4], [3, 10, 9]])
ROOM = mw.Maze.from_tiles(np.zeros((6, 6)))
RING = np.pad(np.zeros((2, 2)), 2, constant_values=1)
MAZES = {
    "square": mw.generate((5, 7), seed=1, braid=0.5),
    "hex": mw.generate(6, shape="hex", seed=1),
    "triangle": mw.generate((4, 7), shape="triangle", seed=1),
    "polar": mw.generate(4, shape="polar", seed=1),
    "masked": mw.generate(None, shape="hex", mask=RING, seed=1),
    "wrapped": mw.generate(6, "bond", p=1, wrap=True, seed=1),
    "tiles": mw.generate(9, "tiles-b", seed=1),
    "one-way": mw.generate(6, "directed", p=0.8, seed=1),
    "woven": mw.generate(8, weave=1, seed=2),
    "floors": mw.generate(4, floors=3, seed=1),
    "one cell": mw.generate(1, seed=1),
}


@pytest.mark.parametrize(
    "name", sampled([name for name in MAZES if name != "polar"], "hex", "floors")
)
def test_the_keys_of_a_route_reach_the_goal(show, name):
    page, route = show(MAZES[name]), mw.solve(MAZES[name])
    moves = route.moves.split() if " " in route.moves else route.moves
    for cell, move in zip(route, moves, strict=False):
        assert walker(page) == cell
        press(page, KEYS[move])
    assert f"You reached the goal in {route.steps} move" in page.inner_text("#walk-status")


@pytest.mark.slow
@pytest.mark.parametrize(("shape", "size"), [("polar", 4), ("hex", 3), ("triangle", 3)])
def test_some_key_takes_each_way_out_of_a_cell(show, shape, size):
    open_plan = mw.generate(size, "bond", p=1, shape=shape, seed=1)
    cells = [(0, 0), (1, 1), (2, 1)]
    for cell in cells + [(1, 4), (2, 7), (3, 9)] * (shape == "polar"):
        goal = max(set(open_plan.cells()) - {cell, *open_plan.neighbors(cell)})
        page, reached = show(open_plan.with_endpoints(cell, [goal])), set()
        for key in KEYS.values():
            press(page, key)
            reached.add(walker(page))
            press(page, "Shift+R")
        assert reached - {cell} == set(open_plan.neighbors(cell))


def test_walls_and_one_way_passages_stop_the_walker(show):
    page = show(mw.Maze.from_passages([[2, 0, 0]]))
    press(page, "ArrowUp", "ArrowDown", "ArrowLeft")
    assert walker(page) == (0, 0)
    press(page, "d", "ArrowLeft", "ArrowRight")
    assert page.inner_text("#walk-status") == "You are at (0, 1) after 1 move, with no way out."
    click(page, "Undo")
    assert walker(page) == (0, 0)


@pytest.mark.slow
def test_diagonal_steps_cut_no_corner(show):
    page = show(mw.Maze.from_tiles([[0, 0, 0], [0, 0, 1], [0, 0, 0]]), diagonal=True)
    press(page, "c")
    assert walker(page) == (1, 1)
    press(page, "c")
    assert walker(page) == (2, 1)
    assert "route of 4 cells" in to_the_end(page)


@pytest.mark.slow
def test_the_keys_still_walk_after_a_click(show):
    page = show(ROOM)
    page.click("#progress")
    page.wait_for_function("document.activeElement === document.body")
    press(page, "ArrowDown")
    assert walker(page) == (1, 0)


def test_taps_swipes_and_drags_walk_on_a_phone(show):
    page = show(ROOM, on="phone")
    slide(page, pixel(page, 0, 3))
    assert walker(page) == (0, 3)
    page.get_by_label("Go left").click()
    assert walker(page) == (0, 2)
    slide(page, pixel(page, 3, 0), pixel(page, 4, 0))
    assert walker(page) == (1, 2)
    slide(page, pixel(page, 1, 2), pixel(page, 3, 2), pixel(page, 3, 4))
    assert walker(page) == (3, 4)


@pytest.mark.slow
def test_a_click_does_not_solve_the_maze(show):
    page = show(FORK)
    page.mouse.click(*pixel(page, 0, 2))
    assert walker(page) == (0, 1)


def test_stepping_shows_the_stack_and_then_the_queue(show):
    page = show(FORK, method="dfs")
    seen = []
    for _ in range(4):
        click(page, "Step")
        seen.append(waiting(page))
    assert seen == [["(0, 0)"], ["(0, 1)", "(0, 0)"], ["(0, 0)"], ["(1, 0)", "(0, 0)"]]
    assert [shade_at(page, 0, col) for col in range(3)] == ["active", "done", None]
    click(page, "Back")
    assert page.inner_text("#search-status") == "Pop (0, 1): it has no new neighbour."
    assert (page.inner_text("#container-name"), shade_at(page, 1, 0)) == ("Stack", None)

    click(page, "Breadth-first")
    assert (page.inner_text("#container-name"), waiting(page)) == ("Queue", [])
    press(page, *"....")
    assert waiting(page) == ["(0, 1)", "(1, 0)"]


@pytest.mark.slow
def test_play_pause_and_reset(show):
    page = show(MAZES["square"])
    click(page, "Play")
    page.wait_for_function("document.getElementById('progress').value >= 2")
    click(page, "Pause")
    paused_at = page.inner_text("#count")
    page.wait_for_timeout(500)
    assert page.inner_text("#count") == paused_at
    page.select_option("#speed", "16")
    click(page, "Play")
    page.get_by_text("Found a route").wait_for()
    assert page.inner_text("#play") == "Play"
    click(page, "Reset")
    assert (waiting(page), page.locator("#floor path").count()) == ([], 0)


@pytest.mark.parametrize("name", sampled(MAZES, "woven"))
def test_the_last_stack_is_the_depth_first_route(show, name):
    page = show(MAZES[name], method="dfs")
    to_the_end(page)
    assert waiting(page)[::-1] == list(map(str, mw.solve(MAZES[name], "dfs")))


@pytest.mark.parametrize("method", sampled(METHODS, "astar"))
def test_every_method_plays_to_its_route(show, method):
    maze = MAZES["triangle"]
    page = show(maze, method=method, order="SENW")
    press(page, *"." * 12)
    assert page.locator("#floor path").count() > 0
    assert f"route of {len(mw.solve(maze, method, order='SENW'))} cells" in to_the_end(page)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("maze", "method", "reason"),
    [
        (mw.Maze.from_tiles([[0, 1, 0]]), "dfs", "No way leads from the start (0, 0)"),
        (mw.Maze.from_tiles([[1]]), "bfs", "The start (0, 0) is a wall."),
        (MAZES["one-way"], "tremaux", "cannot decide a maze with one-way passages"),
    ],
)
def test_a_search_without_a_route_says_why(show, maze, method, reason):
    assert reason in to_the_end(show(maze, method=method))


def test_a_title_stays_text(show):
    title = "<b>x</b> & y </script></title><!-- $css Λαβύρινθος"
    page = show(FORK, title=title)
    assert page.title() == page.inner_text("h1") == title
    assert (page.locator("b").count(), walker(page)) == (0, (0, 0))


@pytest.mark.parametrize("on", sampled(["desk", "phone", "projector"], "projector"))
def test_everything_fits_across_the_screen(show, on):
    page = show(MAZES["hex"], on=on, method="dead-end-fill", title="A long title " * 4)
    boxes = [
        part.bounding_box() for part in page.locator("button:visible, select, svg, #count").all()
    ]
    assert all(0 <= box["x"] <= page.viewport_size["width"] - box["width"] for box in boxes)


@pytest.mark.slow
def test_the_zoomed_view_follows_the_walker(show):
    page = show(mw.Maze.from_tiles(np.zeros((2, 60))))
    press(page, "+", "+", *["ArrowRight"] * 50)
    board, (x, _) = page.locator("#board").bounding_box(), pixel(page, 0, 50)
    assert pixel(page, 0, 0)[0] < board["x"] < x < board["x"] + board["width"]


@pytest.mark.slow
def test_corridors_are_shaded_by_strokes(show):
    page = show(MAZES["square"], style=mw.Style(corridors=True))
    press(page, *"....")
    paint = "path => [getComputedStyle(path).fill, getComputedStyle(path).stroke]"
    fill, stroke = page.locator(".paths + #floor path").first.evaluate(paint)
    assert fill == "none"
    assert stroke != "none"


def test_the_file_is_repeatable_and_names_no_address(tmp_path):
    for name in ("a.html", "b.html"):
        mw.draw(MAZES["polar"], tmp_path / name, method="astar", style="dark")
    text = (tmp_path / "a.html").read_text("utf-8")
    assert text == (tmp_path / "b.html").read_text("utf-8")
    assert set(re.findall(r"\w+://[^\"]*", text)) == {"http://www.w3.org/2000/svg"}  # A namespace.
    data = json.loads(re.search(r'application/json">(.*?)</script>', text)[1])
    assert [search["method"] for search in data["searches"]] == ["bfs", "dfs", "astar"]


@pytest.mark.parametrize(
    ("maze", "options", "cause"),
    [
        (mw.Maze.from_tiles(np.zeros((600, 600))), {}, r"too many for a page.*FILE\.png"),
        (FORK, {"method": "guess"}, "unknown method"),
        (FORK, {"diagonal": True}, "diagonal steps need a tile maze"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, maze, options, cause):
    (tmp_path / "maze.html").write_text("old")
    with pytest.raises(mw.MazeError, match=cause):
        mw.draw(maze, tmp_path / "maze.html", **options)
    assert (tmp_path / "maze.html").read_text() == "old"
