"""The server and the browser. The browser tests skip without one, unless it is required."""

import json
import os
import shutil

import pytest

from tests.web.served import PATIENCE, Server

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Small, because drawing takes most of the time without a graphics card.
DEVICE = {"viewport": {"width": 900, "height": 600}, "reduced_motion": "reduce", "locale": "en-GB"}
NOT_IN_FIREFOX = ("reduced_motion", "is_mobile")
QUICK = {"pace": "fast", "coach": False, "engine": False, "level": 1, "cardLevel": "rules"}


@pytest.fixture(scope="session")
def server(program, tmp_path_factory):
    server = Server(program("damcore"), tmp_path_factory.mktemp("games"))
    yield server
    assert server.stop() == ""


@pytest.fixture
def own_server(program, tmp_path):
    """For a test that stops it, or keeps it busy."""
    server = Server(program("damcore"), tmp_path / "games")
    yield server
    if server.process.returncode is None:
        assert server.stop() == ""


# Not for the session: Playwright keeps an event loop running, which other tests cannot have.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = os.environ.get("DAMCORE_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), "")
    if not shutil.which(path):
        reason = "no browser found: install Chromium, or give its path in DAMCORE_BROWSER"
        if os.environ.get("DAMCORE_REQUIRE_BROWSER") == "1":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)
    with sync_playwright() as playwright:
        program = shutil.which(path)
        if "firefox" in os.path.basename(program):
            yield playwright.firefox.launch(
                executable_path=program,
                channel="moz-firefox",
                firefox_user_prefs={"ui.prefersReducedMotion": 1},
            )
        else:
            yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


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
        storage = [{"name": f"damcore/{k}", "value": json.dumps(v)} for k, v in entries.items()]
        device = DEVICE | (device or {})
        if browser.browser_type.name == "firefox":
            device = {name: device[name] for name in device if name not in NOT_IN_FIREFOX}
        context = browser.new_context(
            storage_state={"origins": [{"origin": at.url.rstrip("/"), "localStorage": storage}]},
            **device,
        )
        contexts.append(context)
        context.set_default_timeout(1000 * PATIENCE)

        def check_message(message):
            is_expected = any(words in message.text for words in expected)
            if message.type in ("error", "warning") and not is_expected:
                errors.append(message.text)

        context.on("console", check_message)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        context.on("request", lambda request: at.url in request.url or errors.append(request.url))
        page = context.new_page()
        page.goto(f"{at.url}#{screen}")
        return Tab(page)

    yield open_tab
    for context in contexts:
        context.close()
    assert errors == []
