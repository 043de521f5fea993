"""The analysis board in the browser."""

import re

from playwright.sync_api import expect

from damcore import Board
from damcore.pdn import Game, read_games

MARKUP = "<img src=x><b>bold</b>"
SHOT_FEN = "W:W31,33,36,38,41,43:B3,8,10,18,21,23"
SHOT, SHOT_MISSED = ["33-28", "38x16"], "1. 41-37 8-12"
FIRST_SAVE = {"writer": "", "count": 1, "entry_version": 2}
GAME = f'[White "{MARKUP}"]\n\n1. 32-28 {{{MARKUP}}} 19-23 2. 28x19 14x23 *\n'


def test_a_pasted_game_is_stepped_through_branched_and_exported(open_tab):
    tab = open_tab("analysis")
    tab.import_text(GAME)
    assert tab.moves(4) == ["32-28", "19-23", "28x19", "14x23"]
    tab.click("step.next")
    expect(tab.find(".comment")).to_have_value(MARKUP)
    expect(tab.find(".remark")).to_have_text(MARKUP)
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
    tab.import_text("B:W28:B23")
    expect(tab.find(".effort")).to_have_text("Black wins in 1 (endgame tables)")
    expect(tab.find(".evaluation")).to_have_attribute("aria-valuenow", "0")
    tab.find(".line").first.click()
    expect(tab.find(".score")).to_have_text("0-2")


def test_a_bad_paste_is_kept_and_a_file_offers_its_games(open_tab, tmp_path):
    tab = open_tab("analysis")
    tab.import_text("W:W31,77:B1")
    expect(tab.find("dialog .warning")).to_contain_text("no square 77")
    expect(tab.find("dialog textarea")).to_have_value("W:W31,77:B1")
    (tmp_path / "games.pdn").write_text(f'{GAME}\n[GameType "21"]\n1. 11-15 *\n', "utf-16")
    tab.find("[type=file]").set_input_files(tmp_path / "games.pdn")
    expect(tab.find("dialog .game-entry")).to_have_count(2)
    tab.click("import.open")
    tab.moves(4)
    tab.click("import")
    tab.find("[type=file]").set_input_files(tmp_path / "games.pdn")
    tab.find("dialog .game-entry").nth(1).click()
    assert tab.moves(1) == ["11-15"]
    expect(tab.find(".square")).to_have_count(32)

    tab.click("play.here")
    tab.choose("side", "white")
    tab.click("play")
    tab.wait_for("move")
    expect(tab.find(".player").last).to_contain_text("White")
    tab.moves(1)
    tab.go("analysis")
    expect(tab.find(".analysis .move")).to_have_text(["11-15"])


def test_a_file_that_is_not_utf_8_says_how_it_was_read_and_can_be_read_otherwise(
    open_tab, tmp_path
):
    tab = open_tab("analysis")
    (tmp_path / "riga.pdn").write_text('[White "Ян Ли"]\n1. 32-28 *', "cp1251")
    tab.click("import")
    tab.find("[type=file]").set_input_files(tmp_path / "riga.pdn")
    expect(tab.find("[name=encoding]")).to_have_value("Windows-1251")
    expect(tab.find("dialog .game-entry")).to_contain_text("Ян Ли")
    tab.find("[name=encoding]").select_option("UTF-8")
    expect(tab.find(".encoding .warning")).to_contain_text("line 1, column 9")

    (tmp_path / "riga.pdn").write_text('[White "Rīga"]\n1. 32-28 {Uzvarēja} *', "cp1257")
    tab.find("[type=file]").set_input_files(tmp_path / "riga.pdn")
    expect(tab.find("[name=encoding]")).to_have_value("Windows-1252")
    tab.find("[name=encoding]").select_option("Windows-1257")
    expect(tab.find("dialog .game-entry")).to_contain_text("Uzvarēja")
    tab.click("import.open")
    expect(tab.find("h1")).to_contain_text("Rīga")


def test_adding_all_games_names_those_left_out(open_tab):
    tab = open_tab("analysis")
    games = ["1. 32-28 *", "1. 32-22 *", '[Result "2-0"] 1. 33-28 0-2']
    tab.import_text("".join(f'[Event "Club"] {game}\n\n' for game in games))
    tab.click("import.all")
    # The dialog before stays in the document until the next frame.
    expect(tab.find("dialog[open]")).to_contain_text("Added: 2 · already there: 0 · unreadable: 1")
    expect(tab.find(".remarks p")).to_contain_text(["game 2", "0-2"])
    tab.click("done")
    expect(tab.listed(2).locator(".unbroken")).to_have_text("0-2")


def test_the_move_on_show_is_in_view_after_a_reload(open_tab):
    tab = open_tab("analysis")
    tab.import_text(f"1. 32-28 {{{'A long comment. ' * 200}}} 19-23 2. 28x19 *")
    tab.moves(3)
    tab.click("step.last")
    tab.page.reload()
    expect(tab.find("[aria-current=step]")).to_be_in_viewport()


def test_a_position_is_set_up_and_played_on(open_tab):
    tab = open_tab("analysis")
    tab.find(".board.open").wait_for()
    tab.click("editor")
    tab.click("editor.clear")
    tab.square(2).click()
    tab.page.reload()
    tab.find(".language").dblclick()
    expect(tab.find("h1")).to_have_text("Een stand opzetten")
    tab.find(".language").click()
    tab.expect_position("W:W2:B")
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


def test_variations_are_kept_annotated_promoted_and_deleted(open_tab):
    tab = open_tab("analysis")
    tab.import_text("1. 32-28 {[%clock w0:10:00 B0:09:58]} 19-23 (1... 18-23) 2-0")
    tab.moves(2)
    for move in ("18-23", "17-22"):
        tab.find(".move").first.click()
        tab.type_move(move)
        expect(tab.find("[aria-current=step]")).to_have_text(move)
    tab.find(".comment").fill("Sharp")
    tab.find(".move").first.click()
    expect(tab.find(".clocks")).to_have_text("10:0009:58")
    expect(tab.find(".comment")).to_have_value("")
    tab.find(".move-row .move").last.click()
    tab.type_move("28x19")
    expect(tab.find(".branch")).to_have_count(3)
    whole = tab.exported()
    assert whole.endswith("19-23 (1... 18-23) (1... 17-22 {Sharp}) (1... 19-23 2. 28x19) *")
    assert '[Result "2-0"]' in whole

    tab.find(".move", has_text="17-22").click()
    tab.click("move.main")
    assert tab.moves() == ["32-28", "17-22"]
    tab.click("move.delete")
    expect(tab.find(".remark")).to_have_count(0)
    tab.find(".language").click()
    tab.click("undo")
    tab.moves(2)
    tab.page.keyboard.press("Control+z")
    # None of these takes anything away.
    tab.click("editor")
    tab.click("done")
    tab.find(".board.open").wait_for()
    tab.page.evaluate("""() => {
        const paste = new Event("paste");
        paste.clipboardData = { getData: () => "W:W31:B1" };
        document.dispatchEvent(paste);
    }""")
    tab.click("import.open")
    tab.expect_position("W:W31:B1")
    tab.click("undo")
    tab.moves(2)
    assert tab.exported() == whole

    tab.click("editor")
    tab.square(50).click()
    tab.square(49).click()
    tab.page.keyboard.press("Control+z")
    tab.click("cancel")
    tab.click("undo")
    tab.click("done")
    tab.type_move("28x17")
    expect(tab.find("[aria-current=step]")).to_have_text("28x17")
    assert re.search(r'17-22 {Sharp} /FEN "W:W28,31,[\d,]*,49:B1,[\d,]*"/ 2. 28x17', tab.exported())

    tab.import_text("1. 32-28 {wrapped by a\nprogram.\nNew line} *")
    expect(tab.find(".remark")).to_have_js_property("innerText", "wrapped by a program.\nNew line")


def test_a_click_beside_a_dot_of_the_graph_goes_to_its_error(open_tab, server):
    board = Board("W:WK46:BK1")
    board.push_line("46-41 1-6 41-46 6-1 " * 30)
    game = Game.from_board(board)
    # Without words in the page's language, the coach would judge the move anew and take its dot.
    words = {"lang": "en", "text": "As it was saved.", "refutation": [], "better": []}
    for ply, node in enumerate(game.main_line.nodes):
        node.data = {"verdict": "blunder" if ply == 60 else "good", "chances": 0, **words}
    game.main_line.nodes[60].add_comment("The error")
    tab = open_tab("rules")
    content = server.ask("draughts/study", game=game.to_json())["content"]
    server.ask("games/save", id="a" * 32, kind="study", content=content, **FIRST_SAVE)
    tab.go("analysis")
    middle = tab.find(".dot").evaluate("dot => ({ x: dot.offsetLeft, y: dot.offsetTop })")
    for offset in (-3, 3):
        tab.page.keyboard.press("Home")
        expect(tab.find(".comment")).to_have_value("")
        tab.find(".graph").click(position=middle | {"x": middle["x"] + offset})
        expect(tab.find(".comment")).to_have_value("The error")
        expect(tab.find(".coach")).to_contain_text(words["text"])


def test_a_saved_error_that_is_none_now_loses_its_dot(open_tab, server):
    board = Board("W:WK46:BK1")
    board.push_line("46-41 1-6")
    game = Game.from_board(board)
    game.main_line.nodes[0].data = {"verdict": "blunder", "chances": 0}
    tab = open_tab("rules")
    content = server.ask("draughts/study", game=game.to_json())["content"]
    server.ask("games/save", id="a" * 32, kind="study", content=content, **FIRST_SAVE)
    tab.go("analysis")
    expect(tab.find(".dot")).to_have_count(1)
    tab.click("step.next")
    expect(tab.find(".dot")).to_have_count(0)


def test_a_game_is_reviewed_and_its_error_and_its_shot_are_solved(open_tab):
    tab = open_tab("analysis")
    tab.import_text(f'[Event "Cup"][White "Anna"][Black "Bert"][FEN "{SHOT_FEN}"] {SHOT_MISSED} *')
    tab.moves(2)
    tab.click("review.start")
    tab.find(".review-table strong").first.wait_for()
    tab.page.keyboard.press("Home")
    expect(tab.find(".coach")).to_contain_text("to read my verdict")
    tab.find(".graph").click(position={"x": 20, "y": 20})
    expect(tab.find("[aria-current=step] .mark")).to_contain_text("?")
    tab.click("review.retry")
    tab.wait_for("move")
    tab.type_move(SHOT[0])
    tab.wait_for("solved")
    tab.click("practice.leave")

    tab.click("exercises")
    tab.wait_for("move")
    expect(tab.find(".source")).to_have_text("Anna – Bert, Cup, missed at move 1")
    tab.type_move(SHOT_MISSED.split()[1])
    expect(tab.find(".coach")).to_have_attribute("data-kind", "wrong")
    for move in SHOT:
        tab.wait_for("move")
        tab.type_move(move)
        expect(tab.find(".coach-subject")).to_have_text(move)
    tab.wait_for("solved")
    expect(tab.find(".coach")).to_contain_text("Theme:")
