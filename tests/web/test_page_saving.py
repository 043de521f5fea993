"""Saved games and settings: reloads, restarts, tabs and stored samples."""

import json

from playwright.sync_api import expect

from tests.web.served import SAMPLES
from tests.web.tab import Tab, record, saved_game


def another_tab(tab, address):
    page = tab.page.context.new_page()
    page.goto(address)
    return Tab(page)


def test_games_survive_a_restart_of_the_server(open_tab, own_server):
    tab = open_tab("klaberjass", at=own_server, expected=["ERR_CONNECTION"])
    tab.wait_for("play")
    tab.play_card(tab.cards("playable")[0])
    tab.wait_for("play")
    hand = tab.cards()
    tab.find("nav [href='#draughts']").click()
    tab.wait_for("move")

    own_server.stop()
    tab.press(32, 28)
    expect(tab.find(".notice")).to_contain_text("The server does not answer")
    own_server.start()
    moves = tab.moves(2)
    expect(tab.find(".notice")).to_have_count(0)
    tab.page.reload()
    assert tab.moves(2) == moves
    tab.find("nav [href='#klaberjass']").click()
    tab.wait_for("play")
    assert (tab.cards(), len(hand)) == (hand, 8)


def test_two_tabs_do_not_disturb_each_other(open_tab, server):
    first = open_tab()
    first.press(32, 28)
    moves = first.moves(2)
    second = another_tab(first, server.url)
    second.press(31, 26)
    assert second.moves(2)[0] == "31-26"
    second.switch_to("american")
    first.page.reload()
    assert first.moves(2) == moves


def test_what_version_1_stored_still_opens(open_tab):
    tab = open_tab(saved=json.loads((SAMPLES / "storage.json").read_text("utf-8")))
    assert tab.moves(3) == ["11-15", "23-19", "8-11"]
    expect(tab.find(".player").first).to_contain_text("Niveau 2")
    expect(tab.find(".move .mark")).to_have_text("?!")
    expect(tab.find("html")).to_have_attribute("data-board", "delft")
    tab.find("nav [href='#analysis']").click()
    expect(tab.find(".branch [aria-current]")).to_have_text("18-23")


def test_what_cannot_be_read_is_set_aside(open_tab):
    illegal = saved_game("W:W31-50:B1-20", moves=["32-12"])
    newer = {"1/study/international": record("study", version=2)}
    gone = {"1/klaberjass": record("card match", id="e" * 32, level="rules")}
    tab = open_tab(saved=illegal | newer | gone, expected=["status of 40"])
    for screen, sign in [("analysis", ".open")]:
        tab.find(".open").wait_for()
        tab.find(f"nav [href='#{screen}']").click()
        tab.find(f".{screen} {sign}").first.wait_for()
    for key, entry in (illegal | newer).items():
        assert tab.stored(f"{key}/unreadable") == entry
