"""Playing dammen and checkers in the browser."""

import re

from playwright.sync_api import expect

from damcore import VARIANTS, Board
from damcore.coach import describe_outcome
from tests.web.tab import saved_game


def play_to_the_end(tab, variant):
    """Gives as much away as it can, which keeps the game short. Returns the final board."""
    while True:
        status = tab.wait_for("move", "capture", "over")
        board = Board(variant=variant)
        board.push_line(" ".join(tab.moves()))
        if status == "over":
            break
        assert (status == "capture") == board.must_capture
        assert set(tab.marked("movable")) == {move.from_square for move in board.legal_moves}
        move = max(board.legal_moves, key=lambda move: pieces_offered(board, move))
        tab.press(move.from_square, move.to_square)
        if (routes := tab.find(".route")).count():
            routes.first.click()
        # A late verdict may list the move while the status is still that of the turn before.
        tab.find(".game:has(.board.open), .game[data-status=over]").wait_for()
        tab.find(".move-row .move").nth(board.ply).wait_for()
    tab.expect_position(board.fen())
    expect(tab.find(".announcement")).to_contain_text(describe_outcome(board.outcome()))
    return board


def pieces_offered(board, move):
    after = board.copy()
    after.push(move)
    return max((len(reply.captured) for reply in after.legal_moves), default=0)


def test_a_game_of_dammen(open_tab):
    tab = open_tab(level=5, coach=True)
    board = play_to_the_end(tab, "international")
    assert board.ply > 10
    tab.find(".moves .mark", has_text="?").first.wait_for()
    tab.click("analyse")
    expect(tab.find(".analysis .move-row .move")).to_have_count(board.ply)
    tab.expect_position(board.fen())


def test_a_game_of_checkers_after_the_switch_and_a_reload(open_tab):
    tab = open_tab(level=5)
    tab.switch_to("american")
    tab.press(11, 15)
    opening = tab.moves(2)
    tab.page.reload()
    assert tab.moves(2) == opening
    expect(tab.find(".square")).to_have_count(32)
    assert play_to_the_end(tab, "american").ply > 6


def test_black_by_drag_keys_and_typing_then_take_back_and_resign(open_tab):
    tab = open_tab()
    tab.click("game.new")
    tab.choose("side", "second")
    tab.click("play")
    tab.moves(1)
    assert tab.square(1).bounding_box()["y"] > tab.square(50).bounding_box()["y"]

    def check_and_take_back(move):
        assert tab.moves(3)[1] == move
        tab.click("takeBack")
        tab.moves(1)

    tab.drag(19, 23)
    check_and_take_back("19-23")
    tab.wait_for("move")
    tab.square(18).focus()
    for key in ("Enter", "ArrowUp", "Space"):
        tab.page.keyboard.press(key)
    check_and_take_back("18-23")
    tab.type_move(" 17 – 21")
    check_and_take_back("17-21")
    expect(tab.find("[data-action=takeBack]")).to_be_disabled()
    tab.click("resign")
    tab.click("resign")
    expect(tab.find(".announcement")).to_contain_text("Black resigned.")


def test_black_stays_chosen(open_tab):
    tab = open_tab(saved=saved_game("W:W31-50:B1-20", side="black", moves=["32-28"]))
    tab.wait_for("move")
    tab.click("analyse")
    tab.find(".analysis .open").wait_for()
    tab.click("step.first")
    tab.expect_position(Board().fen())
    tab.click("play.here")
    chosen = tab.find("dialog label:has([name=side]:checked)")
    expect(chosen).to_have_text("Black")
    tab.click("play")
    tab.wait_for("move")
    tab.moves(1)

    tab.click("game.new")
    tab.choose("side", "first")
    tab.choose("side", "second")
    tab.choose("variant", "american")
    expect(chosen).to_have_text("Black")
    tab.click("play")
    expect(tab.find(".square")).to_have_count(32)
    expect(tab.find(".player").last).to_contain_text("Black")


def test_a_refused_move_names_the_rule(open_tab):
    tab = open_tab(saved=saved_game("W:W35,37,46:B1,23,30,32"))
    note = tab.find(".board-note")
    assert tab.wait_for("move", "capture") == "capture"
    assert tab.marked("compulsory") == [37]
    tab.press(46, 41)
    expect(note).to_have_text("Capturing is compulsory: 37x19.")
    tab.drag(35, 24)
    expect(note).to_have_text("You must take the most pieces: 37x19.")
    tab.press(37, 28, 22)
    expect(note).to_have_text("A capture must be completed: 37x19.")
    tab.press(37, 28, 19)
    assert tab.moves(2)[0] == "37x19"


def test_a_capture_is_animated_hop_by_hop(open_tab):
    tab = open_tab(saved=saved_game("W:W37:B14,23,32"), device={"reduced_motion": "no-preference"})
    tab.wait_for("capture")
    tab.page.evaluate("""() => {
        window.faded = [];
        const note = () => faded.push(document.querySelectorAll(".taken").length);
        const changes = { subtree: true, attributeFilter: ["class"] };
        new MutationObserver(note).observe(document.querySelector(".pieces"), changes);
    }""")
    tab.press(37, 10)
    expect(tab.find(".announcement")).to_contain_text("You win!")
    assert [count for count in tab.page.evaluate("faded") if count] == [1, 2, 3]


def test_the_player_picks_the_route_when_two_share_their_ends(open_tab):
    tab = open_tab(saved=saved_game("W:WK4:B13,20,32,37"))
    tab.press(4, 15)
    expect(tab.find(".route")).to_have_count(2)
    expect(tab.find(".arrow")).to_have_count(2)
    tab.find(".route", has_text="4x31x42x15").click()
    assert tab.moves(2)[0] == "4x31x42x15"


def test_a_capture_may_end_where_it_began(open_tab):
    tab = open_tab(saved=saved_game("W:W42:B27,28,37,38"))
    tab.press(42, 42)
    tab.expect_position("B:W42:B")


def test_the_coach_judges_refutes_and_hints(open_tab):
    tab = open_tab(saved=saved_game("W:W32,38,45,46,50:B1,2,6,19,23"), coach=True)
    coach = tab.find(".coach")
    tab.press(32, 28)
    expect(coach).to_have_attribute("data-kind", "blunder")
    tab.moves(2)
    tab.wait_for("move")
    game = tab.find(".board").get_attribute("data-fen")
    tab.click("coach.refutation")
    expect(tab.find(".demonstration")).to_contain_text(re.compile(r"Refutation (\d+)/\1"))
    expect(tab.find(".piece-count").last).to_have_text("3")
    tab.page.keyboard.press("Escape")
    expect(tab.find(".demonstration")).to_have_count(0)
    tab.expect_position(game)
    tab.click("coach.retry")
    tab.moves(0)
    tab.click("hint")
    expect(coach).to_have_attribute("data-kind", "hint")
    expect(tab.find(".arrow")).to_have_count(1)


def test_stepping_through_a_game_changes_nothing(open_tab):
    moves = ["32-28", "19-23", "28x19", "14x23"]
    tab = open_tab(saved=saved_game("W:W31-50:B1-20", moves=moves))
    tab.wait_for("move")
    tab.page.keyboard.press("Home")
    tab.expect_position(Board().fen())
    assert (tab.wait_for("earlier"), tab.marked("movable")) == ("earlier", [])
    tab.square(32).click()
    expect(tab.find(".board-note")).to_contain_text("This is an earlier position")
    tab.click("game.fromHere")
    tab.moves(0)
    tab.click("undo")
    assert tab.moves(4) == moves


def test_going_back_in_a_game_loses_nothing(open_tab):
    moves = ["32-28", "19-23", "28x19", "14x23", "37-32", "10-14"]
    tab = open_tab(saved=saved_game("W:W31-50:B1-20", moves=moves))
    tab.wait_for("move")
    tab.find("[data-action=takeBack]").dblclick()
    tab.moves(4)
    tab.click("undo")
    assert tab.moves(6) == moves

    tab.find("[data-action=settings]").dblclick()
    tab.choose("lang", "nl")
    tab.page.keyboard.press("Escape")
    expect(tab.find("[data-action=settings]")).to_be_focused()
    tab.click("flip")
    tab.find(".language").click()
    assert tab.square(1).bounding_box()["y"] > tab.square(50).bounding_box()["y"]

    tab.click("resign")
    tab.click("resign")
    tab.wait_for("over")
    tab.click("takeBack")
    expect(tab.find("dialog")).to_contain_text("This game is over")
    tab.click("play")
    tab.moves(4)
    for _ in range(2):
        tab.click("analyse")
        tab.find(".analysis .open").wait_for()
        tab.find(".comment").press_sequentially("a")
        tab.go("draughts")
    expect(tab.listed(3).last).to_contain_text("3 moves · 0-2")
    tab.go("analysis")
    expect(tab.find(".remark")).to_have_text("aa")


def test_frisian_is_played_along_rows_and_columns(open_tab):
    tab = open_tab(saved=saved_game("W:W38:B3,19,28", "frisian"), variant="frisian")
    tab.press(38, 33)
    expect(tab.find(".board-note")).to_contain_text("38x20")
    tab.press(38, 18)
    expect(tab.find(".taken")).to_have_count(1)
    tab.press(20)
    assert tab.moves(2)[0] == "38x20"
    tab.click("game.new")
    assert tab.find("[name=variant]").evaluate_all("all => all.map(e => e.value)") == [*VARIANTS]
    tab.choose("variant", "frysk")
    tab.click("play")
    tab.expect_position(Board(variant="frysk").fen())
