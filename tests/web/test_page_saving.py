"""My games: reloads, restarts, tabs, and what version 0.1.0 stored."""

import json

from playwright.sync_api import expect

from damcore.pdn import read_games
from tests.web.served import SAMPLES
from tests.web.tab import record, saved_game


def test_games_survive_a_restart_of_the_server(open_tab, own_server):
    tab = open_tab("klaberjass", at=own_server, expected=["ERR_CONNECTION"])
    tab.wait_for("play")
    tab.play_card(tab.cards("playable")[0])
    tab.wait_for("play")
    hand = tab.cards()
    tab.go("draughts")
    tab.wait_for("move")

    own_server.stop()
    tab.press(32, 28)
    expect(tab.find(".notice")).to_contain_text("The server does not answer")
    own_server.start()
    moves = tab.moves(2)
    expect(tab.find(".notice")).to_have_count(0)
    tab.page.reload()
    assert tab.moves(2) == moves
    tab.go("klaberjass")
    tab.wait_for("play")
    assert (tab.cards(), len(hand)) == (hand, 8)


def test_a_restart_with_a_second_tab_open(open_tab, own_server):
    first = open_tab(at=own_server, expected=["ERR_CONNECTION"])
    first.press(32, 28)
    moves = first.moves(2)
    first.wait_for("move", "capture")
    first.listed(1)
    with first.page.expect_response("**/api/games/open"):
        first.go("draughts")
    own_server.restart()
    second = first.another()
    assert second.moves(2) == moves

    # Both go on from there, with the server away, and one is closed before it is back.
    for tab in (first, second):
        tab.wait_for("move", "capture")
    own_server.stop()
    first.click("takeBack")
    first.moves(0)
    first.page.close()
    second.click("resign")
    second.click("resign")
    own_server.start()
    second.listed(1)
    third = second.another("games")
    expect(third.find(".notice")).to_contain_text("Both versions are in My games")
    expect(third.listed(2)).to_contain_text(["(copy)", "1 move · 0-2"])
    second.listed(2)


def test_every_tab_of_version_1_moves_into_the_list(open_tab, server):
    # The local storage of a browser in which version 0.1.0 was used in two tabs.
    saved = json.loads((SAMPLES / "two_tabs.json").read_text("utf-8"))
    tab = open_tab("klaberjass", saved)
    expect(tab.find(".notice")).to_contain_text("--games folder of last time")
    match = json.loads((SAMPLES / "klaberjass.json").read_text("utf-8"))
    server.plant(match, saved["2/klaberjass"]["id"])
    tab.page.reload()
    expect(tab.find(".panel-heading")).to_contain_text("Café")

    tab.listed(6).filter(has_text="A – B").locator("[data-action='games.rename']").click()
    tab.page.keyboard.type("<b>Mine</b>\n")
    mine = tab.find(".entry-row", has_text="<b>Mine</b>")
    mine.locator("[data-action='games.delete']").dblclick()
    tab.listed(5)
    tab.click("undo")
    tab.listed(6)
    with tab.page.expect_download() as download:
        tab.click("games.export")
    games = {(g.variant, str(g.moves[0]), g.result) for g in read_games(download.value.path())}
    assert games == {
        ("international", "32-28", "*"),
        ("international", "32-28", "2-0"),
        ("international", "31-26", "0-2"),
        ("american", "11-15", "*"),
    }
    mine.locator("[data-action='games.open']").click()
    expect(tab.find(".branch [aria-current]")).to_have_text("18-23")
    assert "{A note} 19-23 (1... 17-22 2. 28x17) (1... 18-23) 2. 28x19" in tab.exported()


def test_what_version_1_stored_still_opens(open_tab):
    tab = open_tab(saved=json.loads((SAMPLES / "storage.json").read_text("utf-8")))
    assert tab.moves(3) == ["11-15", "23-19", "8-11"]
    expect(tab.find(".player").first).to_contain_text("Niveau 2")
    expect(tab.find(".move .mark")).to_have_text("?!")
    expect(tab.find("html")).to_have_attribute("data-board", "delft")
    tab.go("analysis")
    expect(tab.find(".branch [aria-current]")).to_have_text("18-23")


def test_what_cannot_be_read_is_set_aside(open_tab):
    illegal = saved_game("W:W31-50:B1-20", moves=["32-12"])
    newer = {"1/study/international": record("study", version=2)}
    tab = open_tab(saved=illegal | newer)
    expect(tab.find(".notice")).to_contain_text("set aside")
    tab.wait_for("move")
    for key, entry in (illegal | newer).items():
        assert tab.stored(f"{key}/unreadable") == entry
