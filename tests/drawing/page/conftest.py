"""A real browser: Chromium, or with MAZEWALK_BROWSER=firefox, the Firefox on PATH.

Firefox 153 needs an older Playwright, such as 1.57.
"""

import os
import shutil

import pytest

import mazewalk as mw

FIREFOX = os.environ.get("MAZEWALK_BROWSER") == "firefox"
BROWSERS = (
    ("firefox", "firefox-esr") if FIREFOX else ("chromium", "chromium-browser", "google-chrome")
)
# A stock Firefox cannot be told to emulate these.
NO_EMULATION = dict.fromkeys(
    ["color_scheme", "contrast", "forced_colors", "reduced_motion"], "null"
)
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip(f"no {BROWSERS[0]} on PATH")
    with api.sync_playwright() as playwright:
        if FIREFOX:
            yield playwright.firefox.launch(executable_path=program, channel="moz-firefox")
        else:
            yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture(scope="module")
def tabs(browser):
    def tab(width, height, **chromium_only):
        options = NO_EMULATION if FIREFOX else {"offline": True, **chromium_only}
        return browser.new_page(viewport={"width": width, "height": height}, **options)

    return {
        "desk": tab(1280, 720),
        "phone": tab(375, 553, has_touch=True, is_mobile=True),
        "projector": tab(1920, 1080),
    }


@pytest.fixture
def show(tabs, tmp_path):
    """Open a maze's page. Any script error, or request for another file, fails the test."""
    file, errors, requests = tmp_path / "maze.html", [], []
    listeners = {
        "pageerror": lambda e: errors.append(e),
        "request": lambda r: requests.append(r.url),
    }

    def open_page(maze, on="desk", **options):
        mw.draw(maze, file, **options)
        tabs[on].goto(file.as_uri())
        return tabs[on]

    for tab in tabs.values():
        for event, listener in listeners.items():
            tab.on(event, listener)
    yield open_page
    for tab in tabs.values():
        for event, listener in listeners.items():
            tab.remove_listener(event, listener)
    assert errors == []
    assert {url.partition("?")[0] for url in requests} <= {file.as_uri()}
