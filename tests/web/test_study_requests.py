"""Studies into and out of PDN, and the causes of what cannot be read."""

import json
import random

import pytest

from damcore import VARIANTS, Board
from damcore.pdn import Game, format_game, parse_games
from tests.web.test_draughts_requests import imported

RICH = """[Event "Cup"]
[Date "1998.03.14"]
[White "A"]
[Black "B"]
[Result "2-0"]
[FEN "W:W31,32,33,K46:B17,18,19,K5:H3:F23"]

{Start} 23. 32-28! $14 {[%clock w0:10:00 B0:09:58] Good} ({Or} 23. 31-27 19-23 (23... 18-22?))
{Both} 18-23 /FEN "W:W31,32:B16,17"/ 24. 32-28 (24. 31-27) 17-21 (/FEN "B:W31:B1"/ 24... 1-6) *

"""
SHOT = {"fen": "W:W27,32,33,37,38:B8,12,13,18,19", "solution": ["27-22", "18x27", "32x21"]}


def study_of(server, text):
    [game] = imported(server, text)
    return server.ask("draughts/study", game=game["game"])["content"]


def exported(server, study):
    return server.ask("draughts/export", study=study)["pdn"]


def test_all_that_a_file_holds_comes_back(server):
    [game] = parse_games(RICH)
    assert (game.error, game.warnings) == (None, [])
    assert exported(server, study_of(server, RICH)) == format_game(game)


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_trees_come_back(server, variant):
    chance = random.Random(variant)
    game = Game.from_board(Board(variant=variant))
    nodes = [game.add_move(chance.choice(game.end().legal_moves))]
    for count in range(60):
        after = chance.choice(nodes[-6:])
        if moves := game.board(after).legal_moves:
            nodes.append(game.add_move(chance.choice(moves), after))
            nodes[-1].add_comment(f"note {count}" * (count % 3 == 0))
    assert exported(server, study_of(server, format_game(game))) == format_game(game)


def test_a_pasted_fen_keeps_its_counts(server):
    study = study_of(server, "B:WK46,31:BK1,6:H12:F40")
    study["game"]["lines"] = [{"nodes": [{"move": "6-11"}]}]
    pdn = exported(server, study)
    assert '[FEN "B:W31,K46:BK1,6:H12:F40"]' in pdn
    assert "40... 6-11" in pdn


def test_a_line_that_is_played_to_its_end_gets_its_result(server):
    study = study_of(server, "W:W28:B23")
    study["game"]["lines"] = [{"nodes": [{"move": "28x19"}]}]
    assert '[Result "2-0"]' in exported(server, study)
    assert "2-0" not in exported(server, study_of(server, '[FEN "W:W28:B23"] 1. 28x19 *'))


def test_the_remark_during_play_is_the_verdict_of_the_review(server):
    fen, moves = "W:W31,33,36,38,41,43:B3,8,10,18,21,23", ["41-37", "8-12"]
    game = Game({"FEN": fen, "DrawRules": "club"})
    game.add_line(moves)
    _, content = server.send("POST", "/api/draughts/review", json.dumps({"game": game.to_json()}))
    reviewed = {
        line.get("ply"): line.get("coach") for line in map(json.loads, content.splitlines())
    }
    for ply in (1, 2):
        remark = server.ask("draughts/judge", fen=fen, draw_rules="club", moves=moves[:ply])
        assert remark == reviewed[ply] | {"done": True}


def test_a_review_judges_every_move_and_is_exported(server):
    study = study_of(server, '[FEN "W:W32,38,45,46,50:B1,2,6,19,23"] 1. 32-28 23x43 *')
    _, content = server.send("POST", "/api/draughts/review", json.dumps(study))
    *verdicts, last = map(json.loads, content.splitlines())
    assert [(each["ply"], each["coach"]["verdict"]) for each in verdicts] == [
        (2, "forced"),
        (1, "blunder"),
    ]
    assert verdicts[1]["coach"]["chances"] < -0.5
    assert (last["done"], last["accuracy"]["black"]) == (True, None)
    study["game"]["lines"][0]["nodes"][0]["data"] = verdicts[1]["coach"]
    [game] = parse_games(exported(server, study))
    blunder = game.main_line.nodes[0]
    assert (blunder.mark, blunder.comments) == ("??", (verdicts[1]["coach"]["text"],))


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(SHOT | {"themes": ["majority"], "difficulty": 2, "game": 1, "ply": 0}),
        f'[Themes "majority odd"][Difficulty "2"][FEN "{SHOT["fen"]}"] 1. 27-22 18x27 2. 32x21 *',
    ],
)
def test_exercises_are_recognised(server, text):
    [game] = imported(server, text)
    exercise = game["exercise"]
    assert [step["text"] for step in exercise["solution"]] == SHOT["solution"]
    assert (exercise["themes"], exercise["difficulty"]) == (
        [{"en": "the majority rule", "nl": "meerslag"}],
        2,
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("W:W31,31:B1", "veld 31 staat er twee keer in"),
        ("W:W99:B1", "veld 99 bestaat niet: het bord loopt tot 50"),
        ("W:W3:B10", "een witte schijf op 3 zou een dam zijn"),
        ("W:W35-31:B1", "de reeks 35-31 loopt achteruit"),
        ("W:W31,a:B1", "'A' is geen veld en geen reeks velden"),
        ("W:W31:X1", "de lijst 'X1' moet met W of B beginnen"),
        ("W31:B1", "wie aan zet is"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "schaakstand"),
        ("1. 32-28 19-23 2. 31-27", "zet 2. 31-27: 31-27 mag niet: slaan is verplicht (28x19)"),
        ("1. 32-28 {open", "een commentaar begint met { en"),
        ("1. 32-28 (1. 31-27", "een variant begint met ("),
        ('[GameType "25"] 1. c3-d4', "de spelsoort 25 (Russian) speelt damcore niet"),
        ('[FEN "W:W77:B1"] 1. 32-28', "regel 1: foute FEN 'W:W77:B1': veld 77 bestaat niet"),
    ],
)
def test_causes_come_in_dutch(server, text, cause):
    [game] = imported(server, text, "international&lang=nl")
    assert cause in game["problem"]


@pytest.mark.parametrize("seed", range(3))
def test_a_picture_is_no_file_of_games(server, seed):
    picture = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(seed).randbytes(4000)
    assert imported(server, picture) == [{"problem": "it is not a text file"}]
