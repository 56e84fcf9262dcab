"""What a person does to the page, and sees on it."""

import re

ARROWS = {"N": "ArrowUp", "E": "ArrowRight", "S": "ArrowDown", "W": "ArrowLeft"}
KEYS = ARROWS | {"NE": "e", "SE": "c", "SW": "z", "NW": "q", "UP": "PageUp", "DOWN": "PageDown"}


def click(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def walker(page):
    cell = re.search(r"\(([\d, ]+)\)", page.inner_text("#walk-status"))
    return cell and tuple(map(int, cell[1].split(",")))


def waiting(page):
    return page.locator("#waiting li").all_inner_texts()


def to_the_end(page):
    page.locator("#progress").press("End")
    return page.inner_text("#search-status")


def pixel(page, row, col):
    """Return where a square cell's centre is on the screen."""
    script = """([x, y]) => {
        const toScreen = document.querySelector("svg").getScreenCTM();
        const point = new DOMPoint(x, y).matrixTransform(toScreen);
        return [point.x, point.y];
    }"""
    return page.evaluate(script, [col + 0.5, row + 0.5])


def shade_at(page, row, col):
    script = """([x, y]) => document.elementsFromPoint(x, y)
        .find((element) => element.matches("#floor path"))?.className.baseVal"""
    return page.evaluate(script, pixel(page, row, col))


def slide(page, *points):
    """Put a finger down at the first point, and lift it at the last. Firefox gets the mouse."""
    if page.context.browser.browser_type.name == "chromium":
        return touch(page, *([point] for point in points))
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    return page.mouse.up()


def touch(page, *moments):
    """Move fingers on the screen. Each moment lists where they are."""
    screen = page.context.new_cdp_session(page)
    kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
    for kind, points in zip(kinds, [*moments, []], strict=True):
        fingers = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.detach()
