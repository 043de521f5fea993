"""The server and the browser. The browser tests skip without one, unless it is required."""

import asyncio
import json
import os
import shutil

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
# Once, before the first page. Playwright's `storage_state` would start a renderer for it.
FILL_STORAGE = """(entries) => {
    if (window !== top || location.protocol !== "http:" || window.name) return;
    window.name = "filled";
    Object.assign(localStorage, entries);
}"""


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


@pytest.fixture
def open_tab(browser, server):
    """Opens the page on a device that has `saved` in its storage.

    The test fails on any error in the console but the `expected`, and on any request to
    another address.
    """
    from tests.web.tab import Tab, record

    # The page would go on with the games of the test before.
    shutil.rmtree(server.games, ignore_errors=True)
    contexts, errors = [], []

    def open_tab(screen="", saved=None, *, at=server, expected=(), device=None, **settings):
        entries = {"settings": record("settings", **QUICK | settings), **(saved or {})}
        storage = {f"damcore/{key}": json.dumps(value) for key, value in entries.items()}
        device = DEVICE | (device or {})
        if browser.browser_type.name == "firefox":
            device = {name: device[name] for name in device if name not in NOT_IN_FIREFOX}
        context = browser.new_context(**device)
        contexts.append(context)
        context.add_init_script(TIMERS)
        context.set_default_timeout(1000 * PATIENCE)

        def check_message(message):
            is_expected = any(words in message.text for words in expected)
            if message.type in ("error", "warning") and not is_expected:
                errors.append(message.text)

        context.on("console", check_message)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        context.on("request", lambda request: at.url in request.url or errors.append(request.url))
        page = context.new_page()
        page.add_init_script(f"({FILL_STORAGE})({json.dumps(storage)})")
        page.goto(f"{at.url}#{screen}")
        return Tab(page)

    yield open_tab
    for context in contexts:
        context.close()
    assert errors == []
