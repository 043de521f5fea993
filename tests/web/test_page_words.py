"""The page's words all come from the catalogue, so another language takes one file and no code."""

import re
import tomllib
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from playwright.sync_api import expect

from damcore_web._app import STATIC
from tests.web.served import Server
from tests.web.tab import saved_game

CALL = re.compile(r"(?<![\w.])(?<!function )(?:_|[np]gettext)\(")
# Names, and what the browser words itself.
UNTRANSLATED = re.compile(r"damcore|Klaverjas|Klaberjass|English|polski|EN|FEN|PDN")
WORDS_OUTSIDE_MARKS = """() => {
    const texts = [...document.querySelectorAll("body :not(time, dt[lang], noscript, .art *)")]
        .flatMap((element) => [
            [...element.childNodes].map((node) => (node.nodeType === 3 ? node.data : " ")).join(""),
            ...["title", "aria-label", "placeholder"].map((name) => element.getAttribute(name)),
        ]);
    return texts.flatMap((text) => text?.replace(/«.*»/s, "").match(/\\p{L}{2,}/gu) ?? []);
}"""


@pytest.fixture(scope="module")
def messages():
    """By script, as Babel finds them with the project's options."""
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    [options] = [m for m in project["tool"]["babel"]["mappings"] if m["method"] == "javascript"]
    return {
        script: extract_from_file("javascript", script, options=options)
        for script in STATIC.rglob("*.js")
    }


def test_babel_finds_every_message_of_the_page(messages):
    assert sum(map(len, messages.values())) > 400
    for script, found in messages.items():
        assert len(found) == len(CALL.findall(script.read_text("utf-8"))), script


@pytest.fixture
def polish_server(messages, tmp_path, monkeypatch):
    """Its one catalogue has the page's English «in marks», with the number of each plural form."""
    catalogue = Catalog(locale="pl")
    for _, message, _, context in (each for found in messages.values() for each in found):
        if isinstance(message, str):
            catalogue.add(message, f"«{message}»", context=context)
        else:
            catalogue.add(message, [f"«{message[1]} #{form}»" for form in range(3)])
    catalogue.add("it is your turn", "«it is your turn»")
    folder = tmp_path / "locale/pl/LC_MESSAGES"
    folder.mkdir(parents=True)
    with (folder / "damcore.mo").open("wb") as file:
        write_mo(file, catalogue)
    monkeypatch.setenv("TEST_CATALOGUES", str(tmp_path / "locale"))
    server = Server(tmp_path / "games")
    yield server
    assert server.stop() == ""


# In this order the tab is put away before its server stops.
def test_a_third_language_is_offered_and_spoken_everywhere(polish_server, open_tab):
    game = saved_game("W:W31-50:B1-20", moves=["32-28", "19-23", "28x19", "14x23"])
    tab = open_tab(saved=game, at=polish_server, device={"locale": "pl-PL"})

    def check(sign):
        tab.find(sign).first.wait_for()
        words = tab.page.evaluate(WORDS_OUTSIDE_MARKS)
        assert [word for word in words if not UNTRANSLATED.fullmatch(word)] == [], sign

    check(".board.open")
    expect(tab.find("html")).to_have_attribute("lang", "pl")
    for screen, sign in [("klaverjas", ".call"), ("klaberjass", ".stock"), ("analysis", ".open")]:
        tab.go(screen)
        check(f".{screen} {sign}")
    tab.go("rules")
    check(".rulebook")
    expect(tab.listed(3).filter(has_text="2 moves")).to_contain_text("«2 moves #1»")
    tab.click("settings")
    expect(tab.find("label:has([name=lang])")).to_have_text(["English", "polski"])
    check("dialog")
    tab.choose("lang", "en")
    expect(tab.find("dialog h2")).to_have_text("Settings")

    new = polish_server.ask("cards/new", game="klaberjass")
    asked = {"id": new["id"], "progress": new["table"]["progress"], "lang": "pl"}
    assert polish_server.complaint("cards/reply", **asked) == "«it is your turn»"
