"""Undo belongs to what is on screen, says what it did, and can be redone."""

from playwright.sync_api import expect

from tests.web.tab import saved_game

MOVES = ["32-28", "19-23", "28x19", "14x23"]
UNDO, REDO = "Control+z", "Control+Shift+z"


def press(tab, keys, notice):
    tab.page.keyboard.press(keys)
    expect(tab.find("#notices .notice span").first).to_have_text(notice)


def set_up(tab, white, black):
    tab.find(".board.open").wait_for()
    tab.click("editor")
    tab.click("editor.clear")
    tab.square(white).click()
    tab.find("[value=black-man]").check()
    tab.square(black).click()
    tab.click("done")
    tab.find(".board.open").wait_for()
    tab.expect_position(f"W:W{white}:B{black}")


def test_a_study_outlasts_the_next_set_up_and_an_undo_elsewhere(open_tab):
    tab = open_tab("analysis")
    set_up(tab, 31, 1)
    tab.find(".comment").fill("Mine")
    tab.listed(1).locator("[data-action='games.rename']").click()
    tab.page.keyboard.type("First\n")
    expect(tab.listed(1)).to_contain_text("First")
    tab.click("games.open")
    set_up(tab, 32, 2)
    expect(tab.find("h1")).to_have_text("Analysis")
    expect(tab.find(".comment")).to_have_value("")

    press(tab, UNDO, "Undone: finishing the set-up")
    tab.expect_position("W:W31:B1")
    press(tab, REDO, "Redone: finishing the set-up")
    tab.expect_position("W:W32:B2")

    tab.click("study.new")
    tab.click("import.open")
    expect(tab.find(".piece")).to_have_count(40)
    press(tab, UNDO, "There is nothing to undo.")
    tab.listed(2).filter(has_text="First").locator("[data-action='games.open']").click()
    tab.expect_position("W:W31:B1")
    expect(tab.find(".comment")).to_have_value("Mine")


def test_each_change_of_a_study_is_undone_and_redone(open_tab):
    tab = open_tab("analysis")
    tab.import_text("1. 32-28 19-23 *")
    tab.moves(2)
    first = tab.exported()
    tab.click("step.next")
    tab.find(".comment").press_sequentially("Good")
    tab.listed(1)
    tab.click("games.open")
    tab.find(".board.open").wait_for()
    press(tab, UNDO, "Undone: commenting on 32-28")
    expect(tab.find(".comment")).to_have_value("")
    tab.click("redo")
    expect(tab.find(".comment")).to_have_value("Good")

    tab.find("[name=mark]").select_option("!")
    tab.type_move("18-23")
    expect(tab.find("[aria-current=step]")).to_have_text("18-23")
    tab.click("move.promote")
    tab.click("move.delete")
    last = tab.exported()
    changes = ["commenting on 32-28", "marking 32-28", "adding 18-23"]
    changes += ["promoting a variation", "deleting 18-23"]
    for change in reversed(changes):
        press(tab, UNDO, f"Undone: {change}")
    assert tab.exported() == first
    for change in changes:
        press(tab, "Control+y", f"Redone: {change}")
    expect(tab.find("[data-action='study.redo']")).to_be_disabled()
    tab.page.reload()
    assert tab.exported() == last != first

    rows = tab.listed(1)
    for action, count in [("games.delete", 0), ("undo", 1), ("redo", 0)]:
        tab.click(action)
        expect(rows).to_have_count(count)


def test_a_take_back_is_undone_only_while_its_game_is_on_screen(open_tab):
    tab = open_tab(saved=saved_game("W:W31-50:B1-20", moves=MOVES))
    tab.wait_for("move")
    tab.click("takeBack")
    tab.moves(2)
    tab.switch_to("american")
    expect(tab.find(".square")).to_have_count(32)
    expect(tab.find("[data-action=undo]")).to_have_count(0)
    press(tab, UNDO, "There is nothing to undo.")
    tab.switch_to("international")
    tab.moves(2)
    press(tab, UNDO, "Undone: taking back your move")
    assert tab.moves(4) == MOVES
    press(tab, REDO, "Redone: taking back your move")
    tab.moves(2)

    tab.wait_for("capture")
    tab.click("resign")
    tab.click("resign")
    tab.wait_for("over")
    press(tab, UNDO, "Undone: resigning")
    tab.wait_for("capture")


def test_a_main_line_that_gives_way_to_the_game_can_be_had_back(open_tab):
    tab = open_tab(saved=saved_game("W:W31-50:B1-20", moves=MOVES))
    tab.wait_for("move")
    tab.click("analyse")
    tab.find(".analysis .open").wait_for()
    tab.go("draughts")
    tab.click("takeBack")
    tab.moves(2)
    tab.click("analyse")
    expect(tab.find(".analysis .branch .move")).to_have_text(MOVES[2:])
    expect(tab.find(".notice")).to_contain_text("has become a variation")
    tab.page.keyboard.press(UNDO)
    assert tab.moves(4) == MOVES
    tab.click("redo")
    tab.moves(2)
