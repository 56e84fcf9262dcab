"""The page on a small phone and on a projector, under fingers and on other keyboards."""

from contextlib import suppress

import numpy as np
import pytest

import mazewalk as mw
from tests.drawing.page.driving import KEYS, click, pixel, press, shade_at, slide, touch, walker

pytestmark = pytest.mark.slow  # test_page.py has a quick sample of each kind of screen.
Error = pytest.importorskip("playwright.sync_api").Error

ROOM = mw.Maze.from_tiles(np.zeros((6, 6)))
TORUS = mw.generate(6, "bond", p=1, wrap=True, goals=(3, 3))
LARGE = mw.generate(200, seed=1)


def on_screen(page, selector):
    """Say whether both the top and the bottom of an element can be seen."""
    return page.locator(selector).evaluate("""(element) => {
        const {x, width, top, bottom} = element.getBoundingClientRect();
        const seen = (y) => element.contains(document.elementFromPoint(x + width / 2, y));
        return seen(top + 2) && seen(bottom - 2);
    }""")


def status(page):
    return page.inner_text("#walk-status")


def test_a_maze_without_a_path_says_so_and_explains_its_arrows(show):
    page = show(mw.generate(6, "directed", p=0.7, seed=1))
    assert "has no path to the star" in status(page)
    assert "one-way" in page.inner_text("#notes")


def test_a_walker_who_is_cut_off_is_told(show):
    page = show(mw.Maze.from_passages([[6, 2, 8], [2, 2, 0]]))
    assert "Find the star" in status(page)
    press(page, "ArrowRight")
    assert "No path leads from here" in status(page)


@pytest.mark.parametrize(
    ("maze", "note"),
    [
        (TORUS, "opposite side"),
        (mw.generate(8, weave=1, seed=2), "under a bridge"),
        (mw.generate(3, floors=2), "next floor"),
        (ROOM.with_costs(np.ones((6, 6))), "costs"),
    ],
)
def test_each_special_rule_is_explained(show, maze, note):
    (shown,) = show(maze).locator("#notes li").all_inner_texts()
    assert note in shown


def test_the_win_and_the_controls_are_on_a_small_screen_under_a_long_title(show):
    page = show(mw.generate((1, 2)), on="phone", title="Long title " * 17)
    assert page.locator("#controls").bounding_box()["height"] > 150
    click(page, "Step")  # This scrolls the controls down.
    press(page, "ArrowRight")
    assert "You reached the goal" in status(page)
    assert on_screen(page, "#walk-status")


def test_a_large_maze_is_in_small_pieces_and_its_dot_can_be_seen(show):
    page = show(LARGE, on="phone")
    sides = page.locator(".walls path").evaluate_all(
        "paths => paths.map((path) => Math.max(path.getBBox().width, path.getBBox().height))"
    )
    assert len(sides) > 150
    assert sorted(sides)[-2] <= 32  # All but the one that holds the long walls.
    assert page.locator("#walker").bounding_box()["width"] >= 8
    assert page.locator(".beacon").first.bounding_box()["width"] >= 24


def test_a_zoomed_phone_is_full_of_maze_and_can_look_around(show):
    page = show(LARGE, on="phone")
    press(page, *"++++")
    board, (x, y) = page.locator("#board").bounding_box(), pixel(page, 0, 0)
    assert 0 < x - board["x"] < 40
    assert 0 < y - board["y"] < 40
    slide(page, (300, 200), (200, 150), (100, 100))
    assert pixel(page, 0, 0) == pytest.approx([x - 200, y - 100], abs=2)
    assert status(page).startswith("You are the dot at (0, 0)")
    press(page, KEYS[mw.solve(LARGE).moves[0]])
    assert pixel(page, 0, 0) == pytest.approx([x, y], abs=2)


def test_two_fingers_zoom_and_do_not_walk(show):
    page = show(mw.Maze.from_tiles(np.zeros((30, 30))), on="phone")
    if page.context.browser.browser_type.name != "chromium":
        pytest.skip("only Chromium takes made-up fingers")
    before = pixel(page, 0, 1)[0] - pixel(page, 0, 0)[0]
    touch(page, *([(190 - reach, 170), (190 + reach, 170)] for reach in (30, 45, 60)))
    assert pixel(page, 0, 1)[0] - pixel(page, 0, 0)[0] == pytest.approx(2 * before, rel=0.05)
    assert status(page).startswith("You are the dot")


def test_a_finger_that_trembles_on_a_border_adds_no_moves(show):
    page = show(ROOM, on="phone")
    trembling = [pixel(page, 0, 1.5 + shake) for shake in (-0.1, 0.1) * 6]
    slide(page, pixel(page, 0, 0), pixel(page, 0, 1), *trembling, pixel(page, 0, 2))
    assert status(page) == "You are at (0, 2) after 2 moves."


def test_taps_and_drags_pass_a_wrapped_rim_only_when_they_aim_at_it(show):
    page = show(TORUS, on="phone")
    slide(page, pixel(page, 0, 5))
    assert status(page) == "You are at (0, 5) after 5 moves."
    slide(page, pixel(page, 0, 6))
    assert status(page) == "You are at (0, 0) after 6 moves."
    slide(page, pixel(page, 0, 0), pixel(page, 0, -0.9), pixel(page, 0, -1.1))
    assert status(page) == "You are at (0, 5) after 7 moves."


def test_restart_needs_shift_and_can_be_undone(show):
    page = show(ROOM)
    press(page, "d", "s", "r")
    assert walker(page) == (1, 1)
    press(page, "Shift+R")
    assert walker(page) == (0, 0)
    click(page, "Undo")
    assert status(page) == "You are at (1, 1) after 2 moves."


def test_letter_keys_work_on_a_russian_layout(show):
    page = show(ROOM)
    for key, code in ("в", "KeyD"), ("ы", "KeyS"), ("г", "KeyU"), ("ю", "Period"):
        page.dispatch_event("body", "keydown", {"key": key, "code": code})
    assert (walker(page), page.inner_text("#count")[:2]) == ((0, 1), "1 ")


def test_the_speed_menu_keeps_the_arrow_keys_only_after_tab(show):
    page = show(ROOM)
    page.focus("#speed")
    press(page, "ArrowDown")
    assert (walker(page), page.input_value("#speed")) == ((1, 0), "1")
    page.focus("#step")
    press(page, "Tab", "ArrowDown")
    assert (walker(page), page.input_value("#speed")) == ((1, 0), "4")


def test_the_slider_and_its_count_agree_after_back(show):
    page = show(ROOM)
    page.locator("#progress").press("End")
    page.goto(page.url + "?elsewhere")
    page.evaluate("history.back()")
    # A page that the browser kept whole fires no event to wait for.
    shown = "[location.search, window.count?.textContent, window.progress?.value]"
    for _ in range(100):
        page.wait_for_timeout(300)
        with suppress(Error):
            query, count, slider = page.evaluate(shown)
            if count and not query:
                break
    assert (query, count.split()[0]) == ("", slider)


def test_a_projector_has_a_large_stack_and_numbers_that_line_up(show):
    page = show(mw.generate((8, 12), seed=1), on="projector", method="dfs")
    press(page, ".")
    assert (
        page.locator("#waiting li").evaluate("li => parseFloat(getComputedStyle(li).fontSize)") > 30
    )
    columns, rows = page.locator("#columns span"), page.locator("#rows span")
    assert (columns.all_inner_texts(), rows.count()) == ([str(col) for col in range(12)], 8)
    column, row = columns.nth(11).bounding_box(), rows.nth(7).bounding_box()
    middle = [column["x"] + column["width"] / 2, row["y"] + row["height"] / 2]
    assert middle == pytest.approx(pixel(page, 7, 11), abs=2)


def test_cells_in_rings_bear_their_own_numbers(show):
    page = show(mw.generate(3, shape="polar"), on="projector")
    assert page.locator("#names text").all_text_contents()[:3] == ["0,0", "1,0", "1,1"]
    assert page.locator("#names text").last.is_visible()


def test_the_page_shows_the_floor_that_you_are_on(show):
    def floors_seen():
        return [floor for floor in range(3) if on_screen(page, f"text='Floor {floor}'")]

    page = show(mw.generate((1, 1), floors=3))
    assert floors_seen() == [0]
    press(page, "Enter")
    assert (walker(page), floors_seen()) == ((1, 0, 0), [1])
    click(page, "All floors")
    assert floors_seen() == [0, 1, 2]
    click(page, "▼ Downstairs")
    assert floors_seen() == [0]


def test_costs_are_added_up_and_do_not_hide_the_search(show):
    page = show(mw.Maze.from_costs([[1, 9], [2, 1]]))
    press(page, *"...", "d", "s")
    assert "at a cost of 10! The cheapest route costs 3." in status(page)
    topmost = "([x, y]) => document.elementFromPoint(x, y).closest('#floor, .shade').id"
    assert page.evaluate(topmost, pixel(page, -0.3, 1.3)) == "floor"
    assert shade_at(page, 0, 1) == "active"


def test_a_walk_is_compared_with_the_shortest_route_though_turns_cost(show):
    maze = mw.Maze.from_tiles([[0, 0, 0, 0, 0], [0, 1, 1, 1, 0], [0, 0, 1, 1, 0], [1, 0, 0, 0, 0]])
    maze = maze.with_endpoints((0, 0), [(3, 2)])
    assert mw.solve(maze, turn_cost=9).steps == 9
    page = show(maze, turn_cost=9)
    press(page, *"ssdsd")
    assert "The shortest route takes 5 moves" in status(page)
