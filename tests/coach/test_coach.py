import pickle
import threading

import pytest

from damcore import BLACK, WHITE, Board, Engine, Line
from damcore.coach import (
    Coach,
    Verdict,
    describe_outcome,
    describe_refusal,
    describe_verdict,
    winning_chances,
)
from damcore.coach.judging.verdicts import accuracy, verdict_for
from damcore.coach.reasons.rules import DRAW_RULES
from damcore.draws import Reason
from damcore.engine.analysis import Chances
from tests.coach.claims import check_judgement
from tests.pdn.samples import only

TRAP = "1. 33-28 18-22 2. 39-33 22-27 3. 31x22 19-23 4. 28x19 17x30"


@pytest.fixture(scope="module")
def coach():
    return Coach(Engine(threads=1, hash_mb=1))


def board_after(line, fen=None):
    board = Board(fen)
    board.push_line(line)
    return board


def test_a_review(coach):
    seen = []
    review = coach.review(only(TRAP), depth=8, on_move=seen.append)
    assert [judgement.move for judgement in review.moves] == only(TRAP).moves
    assert seen == list(reversed(review.moves))
    blunder, shot = review.moves[2:4]
    assert (blunder.verdict, shot.verdict) == (Verdict.BLUNDER, Verdict.BEST)
    assert blunder.score < -1 < 1 < shot.score
    assert (shot.loss, shot.best_move, shot.refutation) == (0, shot.move, ())
    assert review.moves[-1].verdict == Verdict.FORCED
    assert review.turning_points(most=1) == [2]
    assert (review.count(WHITE, "blunder"), review.count(BLACK, "blunder")) == (1, 0)
    assert review.accuracy(WHITE) < review.accuracy(BLACK) <= 100
    assert pickle.loads(pickle.dumps(review)) == review


def test_a_review_by_nodes_repeats(coach):
    assert coach.review(board_after(TRAP), nodes=5_000) == coach.review(only(TRAP), nodes=5_000)


@pytest.mark.parametrize(
    "text",
    [
        '[White "Nobody moved"] *',
        '1. 32-28 /FEN "W:W28:B1,23"/ 28x19 1-6',
        '[FEN "W:WK50:BK3"] 1. 50-45 3-9 2. 45-50 9-3',
        '[FEN "W:W28:B22"] 1. 28x17',
    ],
    ids=["no moves", "a set-up", "played on after a draw", "played out"],
)
def test_unusual_games(coach, text):
    game = only(text)
    review = coach.review(game, depth=4)
    for (board, _), judgement in zip(game.positions(), review.moves, strict=True):
        check_judgement(board, judgement)
    assert review.turning_points() == []


def test_a_hint_leaves_the_board_alone(coach):
    board = board_after("33-28 18-22 39-33")
    hint = coach.hint(board, depth=8)
    assert (str(hint.move), board.ply) == ("22-27", 3)
    assert hint.explanation.startswith("22-27 starts a shot that wins two men")


def test_the_shortest_time_still_sees_a_simple_shot(coach):
    judgement = coach.judge(board_after("33-28 18-22"), "39-33", time=1e-6)
    assert (judgement.verdict, str(judgement.refutation[0])) == (Verdict.BLUNDER, "22-27")


def test_a_stop_still_gives_an_answer(coach):
    stop = threading.Event()
    stop.set()
    assert coach.hint(Board(), time=3600, stop=stop).move in Board().legal_moves
    stop.clear()
    threading.Timer(0.02, stop.set).start()
    assert coach.judge(Board(), "32-28", time=3600, stop=stop).explanation


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda coach: Coach(lang="fr"), "unknown language 'fr'"),
        (lambda coach: coach.judge(Board(), "32-23"), "32-23 is illegal"),
        (lambda coach: coach.judge("W:W31:B1", "31-26"), "expected a damcore.Board"),
        (lambda coach: coach.hint(Board(), time=0), "time must be seconds"),
        (lambda coach: coach.hint(Board("W:W:B1")), "White has no legal move"),
        (lambda coach: coach.review(TRAP), "expected a damcore.pdn.Game"),
        (lambda coach: coach.review(only("1. 32-23")), "game 1, line 1, move 1. 32-23"),
        (
            lambda coach: coach.review(only('[FEN "W:WK50:BK3"]' + "50-45 3-9 45-50 9-3 " * 501)),
            "at most 2,000 plies",
        ),
    ],
)
def test_bad_input(coach, call, message):
    with pytest.raises(ValueError, match=message):
        call(coach)


@pytest.mark.parametrize(
    ("score", "plies", "chances", "expected"),
    [
        (-1.0, None, (0.0, 0.02, 0.98), -0.5),
        (1.0, None, (0.15, 0.84, 0.01), 0.14),
        (-99.9, -10, (0.0, 0.0, 1.0), -1),
    ],
    ids=["an opening", "an ending", "proven"],
)
def test_winning_chances(score, plies, chances, expected):
    line = Line(score, plies, [], Chances(*chances))
    assert winning_chances(line) == pytest.approx(expected, abs=0.001)


def test_verdicts_and_accuracy_follow_the_loss():
    verdicts = [verdict_for(loss) for loss in (0, 0.09, 0.1, 0.2, 0.4, 2)]
    assert verdicts == ["good", "good", "inaccuracy", "mistake", "blunder", "blunder"]
    assert [accuracy(losses) for losses in ([], [0], [0.1], [0, 0.1])] == [None, 100, 50, 75]


@pytest.mark.parametrize(
    ("fen", "move", "lang", "text"),
    [
        ("W:W28,45:B1,22", "45-40", "en", "Capturing is compulsory: 28x17."),
        ("W:W28:B13,22,23", "28x17", "nl", "Meerslag gaat voor, dus sla de meeste stukken: 28x8."),
        ("W:W28:B1", "28-32", "nl", "Een schijf mag alleen vooruit schuiven."),
        ("W:W28:B1", "1-6", "en", "That piece is Black's, and it is White's turn."),
        ("W:W28:B1", "{move}", "en", "That is not a move: write it like 32-28 or 28x19."),
        ("W:WK5:B19,29,33,43", "5x48", "en", "more than one capture: 5x23x34x48 or 5x28x39x48."),
    ],
)
def test_refusals(fen, move, lang, text):
    board = Board(fen)
    with pytest.raises(ValueError, match=move) as refusal:
        board.push(move)
    assert describe_refusal(board, refusal.value, lang).endswith(text)


@pytest.mark.parametrize(
    ("variant", "fen", "move", "en", "nl"),
    [
        ("frisian", "W:W28:BK22,23", "28x19", "greatest worth", "hoogste waarde"),
        ("frisian", "W:WK15,36:B10,31", "36x27", "a king must capture", "met een dam slaan"),
        ("frisian", "W:WK28,46:B5:+0+328", "28-22", "only three moves", "maar drie zetten"),
        ("killer", "W:WK46:BK28,1", "46x5", "just behind that king", "direct achter die dam"),
    ],
)
def test_refusals_in_the_other_games(variant, fen, move, en, nl):
    board = Board(fen, variant)
    with pytest.raises(ValueError, match=move) as refusal:
        board.push(move)
    assert en in describe_refusal(board, refusal.value, "en")
    assert nl in describe_refusal(board, refusal.value, "nl")


def test_outcomes_in_the_other_games():
    stuck, crowned = Board("W:W:B1", "antidraughts"), Board("B:WK1:B20", "breakthrough")
    assert describe_outcome(stuck.outcome()) == "White wins: White has no legal move."
    assert (
        describe_outcome(crowned.outcome(), "nl") == "Wit wint: wit heeft als eerste dam gehaald."
    )
    assert {*DRAW_RULES, Reason.NO_MOVES, Reason.CROWNED} == set(Reason)


def test_outcomes_and_verdicts_in_words():
    assert describe_outcome(Board("W:W:B1").outcome()) == "Black wins: White has no legal move."
    assert describe_outcome(Board("W:WK50:BK3").outcome(), "nl") == "Remise: dam tegen dam."
    assert describe_verdict("mistake", "nl") == "fout"
