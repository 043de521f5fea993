"""The analysis board in the browser."""

import re

from playwright.sync_api import expect

from damcore import Board
from damcore.pdn import read_games

MARKUP = "<img src=x><b>bold</b>"
GAME = f'[White "{MARKUP}"]\n\n1. 32-28 {{{MARKUP}}} 19-23 2. 28x19 14x23 *\n'


def paste(tab, text):
    tab.click("import")
    tab.find("textarea").fill(text)
    tab.click("import.open")


def test_a_pasted_game_is_stepped_through_branched_and_exported(open_tab):
    tab = open_tab("analysis")
    paste(tab, GAME)
    assert tab.moves(4) == ["32-28", "19-23", "28x19", "14x23"]
    tab.click("step.next")
    expect(tab.find(".comment")).to_have_text(MARKUP)
    expect(tab.find("h1")).to_contain_text(MARKUP)
    expect(tab.find("main img, main b")).to_have_count(0)

    tab.press(18, 23)
    board = Board()
    board.push_line("32-28 18-23")
    tab.expect_position(board.fen())
    tab.page.reload()
    expect(tab.find(".branch [aria-current]")).to_have_text("18-23")
    tab.click("export")
    expect(tab.find("[name=fen]")).to_have_value(board.fen())
    with tab.page.expect_download() as download:
        tab.find("a[download]").click()
    [game] = read_games(download.value.path())
    assert (game.tags["White"], len(game.moves)) == (MARKUP, 4)
    assert str(game.main_line.nodes[1].variations[0].nodes[0].move) == "18-23"


def test_the_engine_follows_a_pasted_position(open_tab):
    tab = open_tab("analysis", engine=True)
    expect(tab.find(".line:enabled")).to_have_count(3)
    expect(tab.find(".effort")).to_contain_text(re.compile(r"Depth \d+"))
    paste(tab, "B:W28:B23")
    expect(tab.find(".effort")).to_have_text("Black wins in 1")
    expect(tab.find(".evaluation")).to_have_attribute("aria-valuenow", "0")
    tab.find(".line").first.click()
    expect(tab.find(".score")).to_have_text("0-2")


def test_a_bad_paste_is_kept_and_a_file_offers_its_games(open_tab, tmp_path):
    tab = open_tab("analysis")
    paste(tab, "W:W31,77:B1")
    expect(tab.find("dialog .warning")).to_contain_text("no square 77")
    expect(tab.find("textarea")).to_have_value("W:W31,77:B1")
    (tmp_path / "games.pdn").write_text(f'{GAME}\n[GameType "21"]\n1. 11-15 *\n', "utf-16")
    tab.find("[type=file]").set_input_files(tmp_path / "games.pdn")
    tab.find(".game-entry").nth(1).click()
    assert tab.moves(1) == ["11-15"]
    expect(tab.find(".square")).to_have_count(32)


def test_a_position_is_set_up_and_played_on(open_tab):
    tab = open_tab("analysis")
    tab.find(".board.open").wait_for()
    tab.click("editor")
    tab.click("editor.clear")
    tab.square(2).click()
    tab.click("done")
    expect(tab.find(".board-note")).to_contain_text("would be a king")
    tab.square(2).drag_to(tab.square(28))
    tab.find("[value=black-king]").check()
    tab.square(5).click()
    tab.find("[name=turn][value=black]").check()
    tab.click("done")
    tab.find(".board.open").wait_for()
    tab.expect_position("B:W28:BK5")
    tab.click("play.here")
    tab.click("play")
    tab.wait_for("capture")
    tab.press(5, 46)
    expect(tab.find(".announcement")).to_contain_text("You win!")
