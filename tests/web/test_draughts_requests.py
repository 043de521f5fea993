"""What the server says about dammen and checkers."""

import pytest

from damcore import VARIANTS, Board
from damcore.pdn import parse_games
from damcore_support.machine import usable_cores

ANNOTATED = """[Event "Clubavond in het café"]
[Result "*"]

{Opening} 1. 32-28 19-23! {An exchange} (1... 18-23) 2. 28x19 14x23 *
"""


def imported(server, content, variant="international"):
    content = content if isinstance(content, bytes) else content.encode()
    status, answer = server.post(f"draughts/import?variant={variant}", content)
    assert status == 200
    return answer["games"]


def test_a_position_has_the_whole_game_and_its_legal_moves(server):
    position = server.ask("draughts/position", moves=["32-28", "19-23"])
    assert [step["text"] for step in position["steps"]] == ["32-28", "19-23"]
    assert position["fen"] == position["steps"][1]["fen"]
    [capture] = position["legal"]
    assert (capture["from"], capture["routes"], capture["captured"]) == (28, [[19]], [23])


def test_the_draw_rules_decide_the_outcome(server):
    game = {"fen": "W:WK46:BK1", "lang": "nl"}
    outcome = server.ask("draughts/position", **game)["outcome"]
    assert outcome == {"result": "1-1", "text": "Remise: dam tegen dam."}
    assert server.ask("draughts/position", **game, draw_rules="fmjd")["outcome"] is None


@pytest.mark.parametrize("variant", ["international", "american"])
@pytest.mark.parametrize("level", [1, 6, 10])
def test_the_computer_plays_a_legal_move(server, variant, level):
    step = server.ask("draughts/reply", variant=variant, level=level)["step"]
    board = Board(variant=variant)
    board.push(step["text"])
    assert step["fen"] == board.fen()


@pytest.mark.parametrize(("fen", "sign"), [("W:W28:B23", 1), ("B:W28:B23", -1)])
def test_analysis_scores_for_white(server, fen, sign):
    report = server.ask("draughts/analyse", fen=fen, seconds=1)
    [line] = report["lines"]
    assert report["done"]
    assert (line["score"], line["plies_to_win"], line["chances"]) == (sign * 99.99, sign, sign)


def test_analysis_takes_all_cores(server):
    report = server.ask("draughts/analyse", seconds=1)
    assert (report["threads"], report["lacks_tables"]) == (usable_cores(), False)


def test_three_kings_against_one_are_a_draw_as_installed(server):
    report = server.ask("draughts/analyse", fen="W:WK47,K48,K49:BK5", seconds=1, lang="nl")
    best = report["lines"][0]
    assert (best["words"], best["proof"], best["has_number"]) == ("Remise", "tables", False)


@pytest.mark.parametrize(
    ("text", "in_use", "variant", "fen"),
    [
        (' [FEN "W:W31,K32:B1"]\n', "international", "international", "W:W31,K32:B1"),
        ("W:W31,K32:B1", "american", "american", "W:W31,K32:B1"),
        ("W:W45:B1", "american", "international", "W:W45:B1"),
        ("1. 11-15 23-19", "international", "american", None),
        ("32-28 19-23", "american", "international", None),
        ('[FEN "B:W30:B10"]\n1... 10-15', "american", "american", "B:W30:B10"),
    ],
)
def test_an_import_finds_its_board(server, text, in_use, variant, fen):
    [game] = imported(server, text, in_use)
    assert (game["variant"], game["tags"].get("FEN")) == (variant, fen)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_in_any_usual_encoding(server, encoding):
    [game] = imported(server, ANNOTATED.replace("\n", "\r\n").encode(encoding))
    assert game["tags"]["Event"] == "Clubavond in het café"
    assert game["game"] == next(parse_games(ANNOTATED)).to_json()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("W:W31,31:B1", "square 31 is given twice"),
        ("W:W99:B1", "no square 99"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "a chess FEN"),
        ("1. 32-28 19-23 2. 31-27", "a capture is compulsory"),
    ],
)
def test_what_cannot_be_imported_says_why(server, text, cause):
    [game] = imported(server, text)
    assert cause in game["problem"]


def test_one_bad_game_does_not_hide_the_others(server):
    games = imported(server, f'[Event "1"]\n1. 32-12 *\n\n{ANNOTATED}')
    assert ["problem" in game for game in games] == [True, False]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_game_has_a_weak_level(server, variant):
    step = server.ask("draughts/reply", variant=variant, level=2)["step"]
    assert Board(variant=variant).is_legal(step["text"])
