import re
import string
from dataclasses import replace

import pytest

from damcore import Board, Engine
from damcore.coach import Coach, Verdict
from damcore.coach.reasons.phrases import PHRASES, POSITIONAL_PHRASES
from damcore_support.catalogue import translated
from tests.coach.claims import NET, check_fact, check_judgement
from tests.coach.games import careless_game

NODES = 100_000


def judged(fen, line, move, lang="en", weights="simple"):
    """The simple evaluation keeps these cases the same whichever network is shipped."""
    board = Board(fen)
    board.push_line(line)
    engine = Engine(threads=1, hash_mb=1, weights=weights, table_pieces=0)
    judgement = Coach(engine, lang).judge(board, move, nodes=NODES)
    check_judgement(board, judgement)
    return judgement


@pytest.mark.parametrize(
    ("lang", "start"),
    [
        ("en", "39-33 allows the shot 22-27 and loses two men: 22-27 "),
        ("nl", "39-33 laat de combinatie met 22-27 toe en verliest twee schijven: 22-27 "),
    ],
)
def test_an_opening_trap_with_the_shipped_network(lang, start):
    judgement = judged(None, "33-28 18-22", "39-33", lang, weights=None)
    assert judgement.verdict == Verdict.BLUNDER
    assert judgement.explanation.startswith(start)
    assert str(judgement.refutation[0]) == "22-27"
    assert judgement.explanation.endswith(f" is {judgement.best_move}.")


# A position, moves to play, the move to judge, and what must be said in English and in Dutch.
CASES = {
    "missed shot": (
        None,
        "33-28 18-22 39-33",
        "12-18",
        "12-18 misses the shot 22-27, which wins ",
        "12-18 mist de combinatie met 22-27, die ",
    ),
    "shot": (
        None,
        "32-28 18-23 37-32",
        "23-29",
        "23-29 starts a shot that wins two men",
        "23-29 begint een combinatie die twee schijven wint",
    ),
    "most pieces": (
        "B:W10,K16,K28,29,35,44,45,49:BK25,36",
        "25-20",
        "49-43",
        "uses the rule of the most pieces: Black has to play 20x40, which takes three men.",
        "Het offer benut de meerslag: zwart moet met 20x40 drie schijven slaan.",
    ),
    "breakthrough": (
        "W:W14,46,47,48:B16,17,21,26",
        "",
        "14-10",
        "14-10 leads to a breakthrough to king on ",
        "14-10 leidt tot een doorbraak naar dam op ",
    ),
    "threat": (
        "B:WK3,40,44,50:BK2,6,7,12,16,17,21",
        "",
        "21-26",
        "21-26 threatens 12-18 3x21 ",
        "met winst van een dam voor een schijf.",
    ),
    "parry": (
        "W:WK9,40,44,50:BK2,6,7,12,16,17,21",
        "",
        "9-3",
        "9-3 parries the threat 12-18 9x11 ",
        "die een dam voor twee schijven zou kosten.",
    ),
    "exchange": (
        None,
        "32-28",
        "19-23",
        "19-23 exchanges a man for a man: 19-23 28x19 ",
        "19-23 ruilt een schijf tegen een schijf",
    ),
    "forced capture": (
        None,
        "32-28 19-23",
        "28x19",
        "Capturing is compulsory: 28x19 takes a man.",
        "Slaan is verplicht: 28x19 slaat een schijf.",
    ),
    "forced to take the most": (
        "W:W28,45,50:B1,6,13,22,23",
        "",
        "28x8",
        "The capture of the most pieces is compulsory: 28x8 takes two men.",
        "Meerslag gaat voor: 28x8 slaat twee schijven.",
    ),
    "win": (
        "W:WK10:BK5",
        "",
        "10-46",
        "White wins by force within two moves.",
        "Wit wint geforceerd binnen twee zetten.",
    ),
    "a sacrifice that wins the game but no piece": (
        "B:W17:B4,18,19",
        "",
        "18-22",
        "18-22 is a winning sacrifice: 18-22 17x28 ",
        "18-22 is een winnend offer",
    ),
    "win thrown away": (
        "W:WK10:BK5",
        "",
        "10-4",
        "10-4 throws away the win: 10-46 wins by force within two moves. Draw: one king each.",
        "10-4 geeft de winst uit handen",
    ),
    "lost anyway": (
        "W:W33:B13",
        "",
        "33-28",
        "Black wins by force, whatever White plays.",
        "Zwart wint geforceerd, wat wit ook speelt.",
    ),
    "a count starts": (
        "W:W6,35,45:BK46",
        "",
        "6-1",
        "6-1 makes a king. A draw is coming within 16 moves (16 moves each against a lone king).",
        "6-1 haalt dam. Binnen 16 zetten is het remise",
    ),
    "a count ends": (
        "W:WK46,K47,K48,K49:BK1,K2,K3,K4:H44",
        "",
        "48-43",
        " (25 moves each by kings only, without a capture)",
        " (ieder 25 zetten met alleen dammen, zonder slag)",
    ),
}


@pytest.mark.parametrize(("fen", "line", "move", "en", "nl"), CASES.values(), ids=CASES)
def test_what_is_said(fen, line, move, en, nl):
    assert en in judged(fen, line, move, "en").explanation
    assert nl in judged(fen, line, move, "nl").explanation


def test_no_reason_is_invented_for_a_quiet_move():
    board = Board()
    coach = Coach(Engine(threads=1, hash_mb=1))
    for move in board.legal_moves:
        judgement = coach.judge(board, move, nodes=20_000)
        assert judgement.facts
        assert judgement.verdict not in (Verdict.MISTAKE, Verdict.BLUNDER)
        assert {fact.kind for fact in judgement.facts} <= {
            *("quiet_best", "plain_best", "playable"),
            *("better", *POSITIONAL_PHRASES, "positional"),
        }


@pytest.mark.parametrize(("true", "false"), [("loses ", "loses a king and "), ("19-23", "19-24")])
def test_a_false_claim_would_be_noticed(true, false):
    judgement = judged(None, "33-28 18-22", "39-33")
    board, fact = Board(judgement.fen), judgement.facts[0]
    check_fact(board, judgement.move, fact)
    with pytest.raises(AssertionError):
        check_fact(board, judgement.move, replace(fact, text=fact.text.replace(true, false)))


@pytest.mark.parametrize(
    ("seed", "variant", "lang"),
    [
        (1, "international", "en"),
        (2, "international", "nl"),
        (3, "american", "en"),
        (4, "frisian", "nl"),
        (5, "frysk", "en"),
        (6, "killer", "en"),
        (7, "breakthrough", "nl"),
        (8, "antidraughts", "en"),
    ],
)
def test_every_claim_about_a_careless_game_holds(seed, variant, lang):
    engine, board = Engine(threads=1, hash_mb=1), careless_game(seed, variant)
    coach = Coach(engine, lang)
    review, board = coach.review(board, nodes=1_500), board.root()
    for judgement in review.moves:
        check_judgement(board, judgement)
        if board.ply % 10 == 0:
            hint = coach.hint(board, nodes=5_000)
            assert hint.facts
            for fact in hint.facts:
                check_fact(board, hint.move, fact)
        board.push(judgement.move)
    kinds = {fact.kind for judgement in review.moves for fact in judgement.facts}
    if variant == "antidraughts":
        assert not any(re.match("allows|misses|wins|threatens|parries|gives_up", k) for k in kinds)
        by_its_network = {"misplaced", "bad_exchange", "missed_exchange", "compared"}
        assert kinds & POSITIONAL_PHRASES.keys() <= by_its_network
    else:
        assert any(map(NET.fullmatch, kinds))


def test_both_languages_state_the_same_things():
    def fields(phrase):
        return {name for _, name, _, _ in string.Formatter().parse(phrase) if name}

    for kind, phrase in PHRASES.items():
        assert fields(phrase) == fields(translated(phrase, "nl")), kind
