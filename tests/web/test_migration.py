"""The folder and the browser's storage that damcore 0.2.0 left, with what that version exported."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from damcore.pdn import format_game, parse_games
from tests.web.served import SAMPLES

OLD = SAMPLES / "version-0.2.0"
GAME, PROMOTED = "f6e841bdea7948b99c77128894261105", "1f3764b30de94ac887ad80623c443c4a"


def games_in(pdn):
    """In any order, and without the tags that 0.2.0 did not write."""
    pdn = re.sub(r'\[(DrawRules|Title) ".*"\]\n', "", pdn)
    return sorted(map(format_game, parse_games(pdn)))


@pytest.fixture
def old_server(own_server):
    shutil.copytree(OLD / "games", own_server.games)
    return own_server


def test_entries_of_version_1_are_whole_and_their_files_unchanged(old_server):
    listed = old_server.ask("games/list")
    assert (len(listed["entries"]), listed["damaged"]) == (6, [])
    pdn = old_server.exported()
    assert games_in(pdn) == games_in((OLD / "exported.pdn").read_text("utf-8"))
    # Not the two imported games, whose rules nobody chose.
    assert pdn.count('[DrawRules "fmjd"]') == 3
    for file in (OLD / "games" / "list").iterdir():
        assert (old_server.games / "list" / file.name).read_bytes() == file.read_bytes()

    # The old study is still the one of its game.
    study = old_server.ask("games/study", id=GAME)["entry"]
    assert study["content"]["game"]["lines"][0]["nodes"][2]["comments"] == ["I gave up here"]
    assert len(old_server.ask("games/list")["entries"]) == 6


def test_each_old_entry_opens_as_it_was_left(old_server, open_tab):
    stored = json.loads((OLD / "storage.json").read_text("utf-8"))
    tab = open_tab("rules", at=old_server)
    # A page that is still starting would take up what is stored below, and be cut off halfway.
    tab.find(".rulebook").wait_for()
    fill = (
        "all => Object.entries(all).forEach(([key, text]) => localStorage[`damcore/${key}`] = text)"
    )
    tab.page.evaluate(fill, stored)
    tab.page.reload()

    def open_entry(row):
        tab.listed(6)
        tab.find(f"{row} [data-action='games.open']").click()

    tab.go("analysis")
    expect(tab.find("[aria-current=step]")).to_have_text("32-28!")
    expect(tab.find("[name=comments]")).to_have_value("Typed while the server was away")
    expect(tab.find(".branch").last).to_have_text("25.28-23Tried after the end")

    open_entry(".entry-row:has-text('The shot')")
    expect(tab.find(".coach")).to_contain_text("The game went 1. 41-37")
    tab.click("practice.leave")
    expect(tab.find(".coach")).to_contain_text("misses the shot 33-28")
    expect(tab.find(".review-table strong")).to_have_count(2)

    open_entry(f"[data-id='{PROMOTED}']")
    expect(tab.find(".editing .piece")).to_have_count(39)
    tab.click("cancel")
    expect(tab.find("[aria-current=step]")).to_have_text("18-23")
    tab.find(".move", has_text="19-23").click()
    tab.click("move.main")
    expect(tab.find(".result")).to_have_text("0-2")

    open_entry(f"[data-id='{GAME}']")
    expect(tab.find(".announcement")).to_contain_text("Black resigned.")
    expect(tab.find(".move .mark")).to_have_text("??")
