"""The server and the browser. The browser tests skip without one, unless it is required."""

import asyncio
import json
import os
import shutil
from contextlib import ExitStack

import pytest

from tests.web.served import PATIENCE, Server

# The headless shell takes less than half the processor time of a whole browser.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Small, because drawing takes most of the time without a graphics card.
DEVICE = {
    "viewport": {"width": 900, "height": 600},
    "reduced_motion": "reduce",
    "locale": "en-GB",
    "device_scale_factor": 0.25,
}
NOT_IN_FIREFOX = ("reduced_motion", "is_mobile", "device_scale_factor")
QUICK = {"pace": "fast", "coach": False, "engine": False, "level": 1, "cardLevel": "rules"}
# Pauses and retries take a tenth of their time. A notice stays, or a busy machine would miss it.
TIMERS = """{
    const start = setTimeout;
    window.setTimeout = (job, ms = 0, ...rest) => start(job, ms < 6000 ? ms / 10 : 1e9, ...rest);
}"""
# A document of the page's origin that runs nothing: where a tab waits, and gets its storage.
BLANK = "art/logo.svg"
FILL_STORAGE = """(entries) => {
    localStorage.clear();
    sessionStorage.clear();
    Object.assign(localStorage, entries);
}"""
# As when a tab is closed: what it has yet to save must not reach the next test.
CUT_OFF = "() => { window.fetch = () => new Promise(() => {}); }"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("games"))
    yield server
    assert server.stop() == ""


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops it, or keeps it busy."""
    server = Server(tmp_path / "games")
    yield server
    if server.process.returncode is None:
        assert server.stop() == ""


@pytest.fixture(scope="session")
def launched():
    """The browser, and the event loop that Playwright runs for it."""
    from playwright.sync_api import sync_playwright

    path = os.environ.get("DAMCORE_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), "")
    if not shutil.which(path):
        reason = "no browser found: install Chromium, or give its path in DAMCORE_BROWSER"
        if os.environ.get("DAMCORE_REQUIRE_BROWSER") == "1":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)
    with sync_playwright() as playwright:
        program, loop = shutil.which(path), asyncio.get_running_loop()
        if "firefox" in os.path.basename(program):
            browser = playwright.firefox.launch(
                executable_path=program,
                channel="moz-firefox",
                firefox_user_prefs={"ui.prefersReducedMotion": 1},
            )
        else:
            browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser, loop
        asyncio._set_running_loop(loop)


@pytest.fixture
def browser(launched):
    """Playwright's loop is marked as running only meanwhile, since other tests start their own."""
    browser, loop = launched
    asyncio._set_running_loop(loop)
    yield browser
    asyncio._set_running_loop(None)


@pytest.fixture(scope="session")
def spare_pages():
    """A used tab with the usual device. A new one, with its empty cache, costs a second more."""
    return []


def new_page(browser, device):
    if browser.browser_type.name == "firefox":
        device = {name: device[name] for name in device if name not in NOT_IN_FIREFOX}
    context = browser.new_context(**device)
    context.add_init_script(TIMERS)
    context.set_default_timeout(1000 * PATIENCE)
    return context.new_page()


def reset(page, server):
    for other in page.context.pages:
        if other is not page:
            other.close()
    page.evaluate(CUT_OFF)
    page.goto(server.url + BLANK)
    page.unroute_all(behavior="ignoreErrors")
    page.set_viewport_size(DEVICE["viewport"])
    page.mouse.move(0, 0)


@pytest.fixture
def open_tab(browser, server, spare_pages):
    """Opens the page on a device that has `saved` in its storage, and nothing else.

    The test fails on any error in the console but the `expected`, and on any request to
    another address.
    """
    from tests.web.tab import Tab, record

    # The page would go on with the games of the test before.
    shutil.rmtree(server.games, ignore_errors=True)
    errors = []

    def put_away(page, is_usual):
        if is_usual and not spare_pages and not page.is_closed():
            reset(page, server)
            spare_pages.append(page)
        else:
            page.context.close()

    def open_tab(screen="", saved=None, *, at=server, expected=(), device=None, **settings):
        entries = {"settings": record("settings", **QUICK | settings), **(saved or {})}
        storage = {f"damcore/{key}": json.dumps(value) for key, value in entries.items()}
        if spare_pages and not device:
            page = spare_pages.pop()
        else:
            page = new_page(browser, DEVICE | (device or {}))
        ending.callback(put_away, page, not device)
        if page.url != at.url + BLANK:
            page.goto(at.url + BLANK)
        page.evaluate(FILL_STORAGE, storage)

        def check_message(message):
            is_expected = any(words in message.text for words in expected)
            # A whole browser looks for an icon for the blank document.
            is_expected |= message.location["url"].endswith("/favicon.ico")
            if message.type in ("error", "warning") and not is_expected:
                errors.append(message.text)

        for event, listener in {
            "console": check_message,
            "weberror": lambda error: errors.append(error.error.stack),
            "request": lambda request: at.url in request.url or errors.append(request.url),
        }.items():
            page.context.on(event, listener)
            ending.callback(page.context.remove_listener, event, listener)
        # What the test's last step caused is heard before the listeners go.
        ending.callback(lambda: page.is_closed() or page.evaluate("0"))
        page.goto(f"{at.url}#{screen}")
        return Tab(page)

    with ExitStack() as ending:
        yield open_tab
    # A save that was already on its way would land in the next test's folder.
    server.settle()
    assert errors == []
