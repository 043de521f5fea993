"""The reason is the difference between two lines. These are given, so no network decides a case."""

from dataclasses import replace
from functools import partial

import pytest

from damcore import Board, Engine, Line
from damcore.coach import Coach, Verdict
from damcore.coach.judging.searches import Limits, Searcher
from damcore.coach.judging.verdicts import verdict_of
from damcore.coach.reasons import features
from damcore.coach.reasons.faults import Faults
from damcore.coach.reasons.merits import Merits
from damcore.coach.reasons.runaway import runaways
from damcore.coach.reasons.tactics import MOST_PLIES
from damcore.engine.analysis import Chances
from damcore_support.catalogue import translated
from tests.coach.claims import check_fact, check_judgement


def line(fen, moves, score, plies=None):
    chances = Chances(0.0, 0.0, 1.0) if score < -1 else Chances(0.2, 0.6, 0.2)
    return Line(score, plies, Board(fen).push_line(moves), chances)


def explained(fen, played, better=None, lang="en", evaluate=None, best_score=0):
    searcher = Searcher(
        Engine(threads=1, hash_mb=1, weights="simple"), Limits(None, None, None), None
    )
    searcher.evaluate = evaluate or (lambda position: 0)
    board, played = Board(fen), line(fen, played, best_score - 0.6 if better else 0.6)
    choice = searcher, board, played, line(fen, better, best_score) if better else played
    facts = Faults(*choice).facts() if better else Merits(*choice).facts(Verdict.BEST)
    facts = [replace(fact, text=translated(fact.text, lang)) for fact in facts]
    for fact in facts:
        check_fact(board, played.pv[0], fact)
    return {fact.kind: fact for fact in facts}


BREAKTHROUGH = "25-20 24x15 22-17 12x21 27x16 15-20 16-11 19-23"
BEFORE_IT = "B:W22,25,27,32,37,38,39:B10,12,13,14,24,26,29"
RACE = "10-15 22-17 12x21 27x16 13-19 16-11 29-34 39x30 24x35 11-7 35-40"


def test_a_breakthrough_is_told_before_the_king_is_made():
    facts = explained(BEFORE_IT, f"13-19 {BREAKTHROUGH}", RACE)
    allowed = facts["allows_runaway_shot"]
    assert allowed.text.startswith("13-19 allows a breakthrough with the sacrifice 25-20")
    assert (len(allowed.line), allowed.squares) == (5, (16,))
    assert "but so does Black" in facts["better_races"].text


@pytest.mark.parametrize("moves", [BREAKTHROUGH, "25-20 14x25 22-17 12x21 27x16 10-14"])
def test_the_sacrifice_that_breaks_through_is_no_loss(moves):
    facts = explained("W:W22,25,27,32,37,38,39:B10,12,14,19,24,26,29", moves)
    assert list(facts) == ["wins_runaway_shot", "trade"]


def test_a_king_that_comes_anyway_is_not_blamed_on_the_move():
    fen, better = "B:W11,32,37,38,39:B10,14,19,20,26,29", "19-23 11-7 14-19 7-1 20-24 32-27 10-15"
    facts = explained(fen, "20-24 11-6 24-30 6-1 30-35 1x34 19-24 32-27", better)
    assert "loses a man" in facts["allows_slowly"].text
    assert not any("king" in fact.text for fact in facts.values())
    facts = explained(fen, "20-24 11-6 19-23 6-1 14-19 32-27 10-15", better)
    assert list(facts) == ["positional", "better"]
    assert "finds no reason" in facts["positional"].text


def test_a_breakthrough_past_a_king():
    played, better = "43-21 29-34 21x8 34-40 44-39 40-45", "43-39 12-18 39-43 18-22 44-39 22-28"
    facts = explained("W:W6,K43,44:B1,12,15,23,29,35", played, better)
    assert facts["allows_runaway_shot"].squares == (40,)


def test_a_shot_that_also_breaks_through():
    fen = "B:W6,24,29,33,37,38,39,40,42,44,45,47,48,49:B1,2,4,8,9,10,12,13,14,15,22,25,26,36"
    facts = explained(fen, "22-28 33x22 12-17 22x11 2-7 11x2 8-12 2x19 14x41 44-39")
    assert "wins a man" in facts["wins_shot"].text
    assert facts["also_runs"].squares == (41,)


@pytest.mark.parametrize(
    ("lang", "words"), [("en", "But Black is through too"), ("nl", "Maar ook zwart is door")]
)
def test_both_halves_of_a_race_are_told(lang, words):
    facts = explained(
        "W:W16,21,26,27,28,31,36,43,44:B6,7,11,12,13,17,24,34,35",
        "43-38 24-29 27-22 34-40 44-39 40-45 39-33 29-34 31-27",
        "44-39 24-29 39x30 35x24 43-39 24-30 39-33 29x38 28-23 13-18 23-19 38-43 19-14 30-34 14-9",
        lang,
    )
    assert (facts["misses_runaway"].squares, facts["other_runs"].squares) == ((14,), (43,))
    assert facts["other_runs"].text.startswith(words)


def test_a_king_for_the_other_side_is_told_beside_the_pieces_won():
    fen = "W:W31,45,50:B1,12,13,21,24,42"
    assert "other_crowns" not in explained(fen, "31-26 1-6 26x30")
    facts = explained(fen, "31-26 42-47 26x30")
    assert "wins four men" in facts["wins_slowly"].text
    assert facts["other_crowns"].text == "But Black gets a king on 47."


def test_a_loss_that_the_better_move_has_too_is_no_reason():
    facts = explained("B:W25,45,50:B1,2,15,20,24", "1-6 25x14 2-8", "1-7 25x14 2-8")
    assert list(facts) == ["positional", "better"]


@pytest.mark.parametrize(
    ("fen", "men"),
    [
        ("B:W11:B30", (11,)),
        ("B:W18:B3", ()),
        ("B:W7:BK49", (7,)),
        ("B:W10:BK46", ()),
        ("B:W26:B40", ()),
    ],
)
def test_men_that_cannot_be_stopped(fen, men):
    assert runaways(Board(fen), Board().turn) == men


def test_a_man_that_only_wins_a_piece_has_not_broken_through():
    board = Board("W:W22,30,33,34,36,37,38,44:B9,13,19,20,21,26,28")
    assert runaways(board, board.turn.opponent) == ()


def test_the_better_move_is_said_to_lose_less_only_if_it_does():
    fen = "B:W23,26,28,34,36,44:B12,13,14,17,27"
    played = line(fen, "14-20 34-29 13-18 44-40 27-32 28x37 17-22 26-21 20-24 29x20 18x29", -2.3)
    better = line(
        fen,
        "13-19 34-29 27-32 28x37 19x28 36-31 12-18 31-27 14-19 27-21 28-32 21x14 32x41 14-10",
        -1.2,
    )
    searcher = Searcher(
        Engine(threads=1, hash_mb=1, weights="simple"), Limits(None, None, None), None
    )
    facts = Faults(searcher, Board(fen), played, better).facts()
    assert "loses a man" in facts[0].text
    assert "loses less" not in " ".join(fact.text for fact in facts)


@pytest.mark.parametrize(
    ("played", "best", "verdict"),
    [
        ((-5.0, None), (-2.9, None), "mistake"),
        ((-99.8, -20), (-2.0, None), "mistake"),
        ((-99.8, -20), (-6.0, None), "good"),
        ((-6.0, None), (-5.0, None), "good"),
        ((-99.9, -10), (-99.8, -20), "good"),
    ],
    ids=["two more men", "by force", "by force when hopeless", "a score alone", "lost anyway"],
)
def test_the_label_of_a_player_who_is_behind(played, best, verdict):
    assert verdict_of(Board(), line(None, "32-28", *played), line(None, "31-27", *best)) == verdict


def test_the_tables_name_the_result_and_the_drawing_moves():
    coach = Coach(Engine(threads=1, hash_mb=1))
    for fen, move, text in [
        ("W:W33:B14", "33-29", "33-29 turned a draw into a loss. The draw is held by 33-28."),
        ("W:WK10:BK5", "10-4", "10-4 turned a win into a draw. The win is kept by 10-46."),
    ]:
        judgement = coach.judge(Board(fen), move, nodes=20_000)
        check_judgement(Board(fen), judgement)
        assert judgement.verdict == Verdict.BLUNDER
        assert judgement.reasons[0].text == f"By the endgame tables, {text}"


def test_a_follow_up_that_a_shot_prevents():
    fen = "W:W26,27,28,30,32,33,34,35,38,50:B8,9,10,11,12,14,15,17,19,24"
    fact = explained(fen, "30-25 8-13 34-30", "50-44 8-13 44-39")["prevented"]
    assert fact.text.startswith(
        "After 30-25 8-13, the natural 50-44 is prevented by the shot 24-30"
    )


# A position, the line played, the better line, and the squares of the reason.
POSITIONAL = {
    "fork_lock": (
        "B:W26,27,31,36,45,50:B4,5,11,12,13,16,17,18",
        "17-22 45-40 11-17 40-34 5-10 50-44 10-15 44-39",
        "4-9 45-40 9-14 40-34 5-10 50-44 10-15 44-39",
        (16, 17, 18, 22, 26, 27, 31, 36),
    ),
    "opposition": ("W:W33:B14", "33-29 14-19", "33-28 14-20", (19, 29)),
    "long_diagonal": (
        "W:WK4,30:B1,6,16",
        "4-9 1-7 9-3 6-11 3-9 7-12 9-3",
        "4-10 1-7 10-5 6-11 5-46 7-12 46-5",
        (),
    ),
}


@pytest.mark.parametrize("lang", ["en", "nl"])
@pytest.mark.parametrize("kind", POSITIONAL)
def test_a_positional_reason_goes_the_way_of_the_score(kind, lang):
    fen, played, better, squares = POSITIONAL[kind]
    assert explained(fen, played, better, lang)[kind].squares == squares
    assert kind not in explained(fen, better, played, lang)


def test_a_count_is_a_reason_only_where_the_engine_minds_it():
    lines = (
        "W:W30,31,35,48:B1,2,3,4",
        "31-26 1-6 48-43 2-7 43-38 3-8 38-32",
        "31-27 1-6 48-43 2-7 43-38 3-8 38-32",
    )

    def dislikes_26(position):
        return bool(position.piece_at(26)) * (1 if position.turn else -1)

    edge = explained(*lines, evaluate=dislikes_26)["edge"]
    assert (edge.squares, edge.better_squares) == ((26, 35), (35,))
    assert "edge: two men (26, 35), against a man (35) after 31-27" in edge.text
    assert list(explained(*lines)) == ["positional", "better"]


@pytest.mark.parametrize("lang", ["en", "nl"])
def test_a_misplaced_man_is_one_of_the_move(lang):
    lines = (
        "W:W36,37,38,48:B1,2,3,4",
        "37-31 1-6 48-43 2-7 43-39 3-8",
        "36-31 1-6 48-42 2-7 38-33 3-8",
    )

    def dislikes(square):
        return lambda position: bool(position.piece_at(square)) * (1 if position.turn else -1)

    fact = explained(*lines, lang, evaluate=dislikes(36))["misplaced"]
    assert (fact.squares, fact.better_squares) == ((36,), (37,))
    assert "misplaced" not in explained(*lines, lang, evaluate=dislikes(43))


@pytest.mark.parametrize("lang", ["en", "nl"])
def test_a_king_that_is_caught_wins_less(lang):
    facts = explained(
        "W:W28,31,32,33,34,35,36,37,38,41,42,43,44,48,49,50"
        ":B2,3,6,7,8,9,10,11,12,13,14,18,19,20,23,26,27",
        "31x22 18x27 32x21 23x32 37x28 26x17 28-22 17x30 35x4 11-17 38-33 14-20 43-39 9-14 4x11 "
        "6x17 49-43 8-13 41-37 13-18",
        "32x21 23x32 38x27 26x17 27-22 17x30 35x4 14-20 43-38 11-16 31-26 19-23 37-32 12-17 32-27 "
        "20-25 41-37 7-11",
        lang,
    )
    assert len(facts["misses_long_run"].line) == 16


def test_a_small_count_is_no_reason_for_a_large_loss():
    lines = (
        "W:W36,37,38,48:B1,2,3,4",
        "37-31 1-6 31-26 2-7 48-43 3-8 43-39 4-9",
        "37-32 1-6 32-27 2-7 48-43 3-8 43-39 4-9",
    )

    def dislikes_26(worth):
        return lambda position: bool(position.piece_at(26)) * (worth if position.turn else -worth)

    assert "edge" in explained(*lines, evaluate=dislikes_26(0.1))
    assert "edge" not in explained(*lines, evaluate=dislikes_26(0.07))


def test_a_distant_breakthrough_is_told_for_want_of_a_nearer_reason():
    waiting = "50-45 15-20 45-40 20-25 40-35 10-15 49-44 15-20 44-39 5-10 48-43 10-15 43-38 20-24"
    facts = explained(
        "B:W16,41,46,47,48,49,50:B3,4,5,7,10,13,14,15",
        f"3-9 {waiting} 41-36 7-12 16-11 14-19 11-6 4-10 6-1 12-17",
        f"3-8 {waiting} 41-36 14-19 47-42 4-10 46-41 10-14 41-37 15-20",
    )
    [reason] = [fact for fact in facts.values() if fact.topic]
    assert reason.topic == "allowed_breakthrough"
    assert len(reason.line) > MOST_PLIES


@pytest.mark.parametrize("lang", ["en", "nl"])
def test_an_exchange_is_a_reason_if_the_score_changes_with_it(lang):
    fen = "W:W32,33,37,42,48:B1,2,3,22"
    lines = "32-27 22x31 37x26 1-6 48-43 2-7", "48-43 1-6 43-39 2-7 39-34 3-8"

    def per_piece(worth):
        def evaluate(position):
            pieces = (position.state[0] | position.state[1]).bit_count()
            return pieces * (-worth if position.turn else worth)

        return evaluate

    assert "bad_exchange" in explained(fen, *lines, lang, per_piece(0.2))
    assert "missed_exchange" in explained(fen, *reversed(lines), lang, per_piece(-0.2))
    assert "positional" in explained(fen, *lines, lang, per_piece(-0.2))


def test_a_sacrifice_that_the_score_does_not_bear_out_is_no_loss():
    facts = explained(
        "W:W26,28,30,31,32,33,34,35,42,50:B7,8,9,10,11,12,14,15,19,24",
        "42-38 12-18 26-21 11-16 31-27 18-23 21-17 7-12 34-29 23x25 27-21 16x27 32x21 8-13 17x8 "
        "13x2 28-22 9-13 22-17 2-7 21-16",
        "31-27 11-17 27-22 7-11 32-27 11-16 22x11 16x7 28-22 9-13 34-29 14-20 30-25 10-14 26-21 "
        "12-18 42-38 19-23 21-17",
    )
    assert "lost_material" not in {fact.topic for fact in facts.values()}


def test_a_line_that_runs_into_a_draw_of_the_tables():
    facts = explained("B:WK14,36,K39:B26,K29", "29-12 14-32", "26-31 36x27 29-1")
    assert facts["misses_drawn_ending"].text.startswith("29-12 misses 26-31, which reaches")
    lines = "W:WK14,36,K39:B26,K45", "14-32 26-31 36x27 45-1", "14-37 45-1"
    facts = explained(*lines, best_score=0.6)
    assert facts["drawn_ending"].text.startswith("14-32 lets Black reach an ending")
    assert "drawn_ending" not in explained(*lines, best_score=1.6)


def turned(fen):
    pieces = Board(fen).piece_map().items()
    sides = [
        ",".join(f"{'K' * piece.king}{51 - at}" for at, piece in pieces if piece.color == color)
        for color in (1, 0)
    ]
    return f"B:W{sides[0]}:B{sides[1]}"


@pytest.mark.parametrize(
    ("measure", "fen", "penalty", "numbers"),
    [
        (features.development, "W:W28,48:B3,13", -2, (2,)),
        (features.tempi, "W:W27,28,32:B13,19,23", 2, (2,)),
        (features.out_of_moves, "W:W27,28,32,33,45:B16,17,18,19,23,24", -1, (1,)),
        (features.outpost, "W:W24,29,40:B5,10,13,14", 1, (3, 1, 24)),
        (features.outpost, "W:W24,29,40,45,50:B5,10,13,14", 0, ()),
        (partial(features.lock, "chain_lock"), "W:W28,32,33:B17,19,22,23", 1, ()),
        (partial(features.lock, "short_wing_lock"), "W:W30,34,35:B19,24,25", 1, ()),
        (partial(features.lock, "long_wing_lock"), "W:W31,36,37:B18,26,27", 1, ()),
        (partial(features.lock, "long_wing_lock"), "W:W31,36,37:B18,26", 0, ()),
        (features.left_behind, "W:W27,28,33,46,48:B1", 1, ()),
        (features.wings, "W:W26,27,31,33,35,36:B1", 3, (4, 1)),
        (features.centre, "W:W26,27,28,38:B1", -2, ()),
        (features.back_row, "W:W33,47,49:B1", -2, ()),
        (features.crown_man, "W:W33,47,49:B1", 1, ()),
    ],
)
def test_the_counts_for_either_colour(measure, fen, penalty, numbers):
    white, black = (
        measure(features.View(board._position(), board.turn))
        for board in (Board(fen), Board(turned(fen)))
    )
    assert (white.penalty, tuple(white.numbers.values())) == (penalty, numbers)
    assert (black.penalty, black.squares) == (penalty, white.squares)
