"""Only a confirmed error is blamed, and a move is judged alike wherever it is asked."""

from itertools import pairwise

import pytest

from damcore import Board, Engine, Line
from damcore.coach import Coach, winning_chances
from damcore.coach.judging.comparison import GLANCE, ROUNDS, compare
from damcore.engine.analysis import Chances
from tests.coach.claims import check_judgement
from tests.coach.games import careless_game
from tests.pdn.samples import only

WON, DRAWN, LOST = 99.8, 1e-9, -99.8
MOVE, RIVAL, THIRD = "32-28", "31-27", "33-29"


class Scripted:
    """Searches from the start, with the chances of each move in each round. The last one stays."""

    is_stopped = False

    def __init__(self, scripts):
        self.scripts, self.sizes = scripts, set()

    def search(self, board, size, moves=(), seek_win=False):
        self.sizes.add(size)
        number = [GLANCE, *(each.size for each in ROUNDS)].index(size)
        values = {move: each[min(number, len(each) - 1)] for move, each in self.scripts.items()}
        if board.ply:
            return line(-values[str(board.move_stack[0])], board.legal_moves[0])
        allowed = [move for move in values if not moves or board.parse_move(move) in moves]
        best = max(allowed, key=values.get)
        return line(values[best], board.parse_move(best))


def line(value, move):
    lead = max(-1, min(1, value))
    chances = Chances(max(lead, 0), 1 - abs(lead), max(-lead, 0))
    if value in (WON, LOST):
        return Line(value, 20 * lead, [move], chances, proof="upper_bound")
    return Line(10 * value, None, [move], chances, proof="exact" if value == DRAWN else None)


def compared(searcher):
    board = Board(variant="frisian")
    return compare(searcher, board, board.parse_move(MOVE))


@pytest.mark.parametrize(
    ("played", "rival", "verdict", "longest"),
    [
        pytest.param([-0.01], [0], "good", 1.5, id="plainly fine"),
        pytest.param([-0.6], [0], "blunder", 1.5, id="plainly bad"),
        pytest.param([-0.3, -0.3, -0.3, -0.02], [0], "good", 12, id="a late defence"),
        pytest.param([-0.6, -0.01], [0], "good", 4, id="a glance was wrong"),
        pytest.param([-0.3, -0.01, -0.3], [0], "mistake", 12, id="a glance was right"),
        pytest.param([-0.3, -0.3, -0.02], [0], "good", 12, id="not upheld"),
        pytest.param([-0.07], [0], "good", 4, id="too small for the last round"),
        pytest.param([-0.07, -0.07, -0.09, -0.14], [0], "good", 12, id="in doubt"),
        pytest.param([-0.11], [0], "good", 12, id="too near the threshold"),
        pytest.param([-0.14], [0], "inaccuracy", 12, id="small but sure"),
        pytest.param([-0.07, -0.07, -0.3], [0], "mistake", 12, id="found late"),
        pytest.param([-0.15, -0.15, -0.15, -0.3], [0], "inaccuracy", 12, id="the milder grade"),
        pytest.param([-0.15, -0.15, -0.15, -0.6], [0], "blunder", 12, id="a late blunder"),
        pytest.param([0.3, 0.3, 0.3, WON], [WON], "good", 12, id="a slower win"),
        pytest.param([0.85], [WON], "good", 4, id="likely a slower win"),
        pytest.param([0.3], [WON], "blunder", 12, id="a win thrown away"),
        pytest.param([LOST], [-0.3, -0.3, -0.3, LOST], "best", 12, id="lost anyway"),
        pytest.param([WON, -0.5], [0.2], "best", GLANCE, id="a proof stands"),
    ],
)
def test_a_verdict_is_searched_until_it_is_stable(played, rival, verdict, longest):
    searcher = Scripted({MOVE: played, RIVAL: rival})
    assert (compared(searcher).verdict, max(searcher.sizes)) == (verdict, longest)


def test_the_better_move_is_no_error_itself():
    class Overlooking(Scripted):
        def search(self, board, size, moves=(), seek_win=False):
            if board.ply or moves:
                return super().search(board, size, moves)
            return line(0.3, board.parse_move(RIVAL))

    result = compared(Overlooking({MOVE: [-0.5], RIVAL: [-0.6], THIRD: [0]}))
    assert (result.verdict, str(result.best.pv[0])) == ("blunder", THIRD)


@pytest.mark.parametrize(("played", "rival"), [([-0.3], [LOST]), ([-0.3, 0.3], [DRAWN])])
def test_a_proof_for_the_other_moves_says_nothing_of_the_move_played(played, rival):
    class Hopeful(Scripted):
        def search(self, board, size, moves=(), seek_win=False):
            if board.ply or moves:
                return super().search(board, size, moves)
            return line(0.5, board.parse_move(MOVE))

    result = compared(Hopeful({MOVE: played, RIVAL: rival}))
    assert (result.verdict, str(result.best.pv[0])) == ("best", MOVE)


def test_the_only_move_that_is_not_lost_is_the_best():
    board = Board("B:W31,41,44,49,50:B3,4,5,6,7,8,11,13,14,16,17,19,45,K47", "antidraughts")
    judgement = Coach().judge(board, "47x18", nodes=5_000)
    assert (judgement.verdict, judgement.best.plies_to_win) == ("best", None)


def test_a_small_difference_is_no_error():
    board = Board("B:W28,32,33,34,35,38,39,41,43,45,47:B8,9,10,11,12,13,18,19,24,25,36")
    assert not Coach().judge(board, "12-17").verdict.is_error


def test_giving_away_two_men_is_no_mere_inaccuracy():
    board = Board("W:W26,27,28,30,32,35,36,38,44,45,48:B8,11,12,13,17,18,19,20,24,29")
    assert Coach().judge(board, "27-22").verdict in ("mistake", "blunder")


@pytest.mark.parametrize("nodes", [None, 1_000_000])
def test_a_slower_win_is_no_error(nodes):
    board = Board("W:W31,32,35,38,40,41,44,47,48,49:B7,20,24", "antidraughts")
    judgement = Coach().judge(board, "32-27", nodes=nodes)
    assert not judgement.verdict.is_error
    assert winning_chances(judgement.played) > 0.95  # a move that is not blamed needs no proof


@pytest.mark.parametrize("seeks_win", [False, True])
def test_either_search_may_prove_a_slower_win(seeks_win):
    class Proving(Scripted):
        def search(self, board, size, moves=(), seek_win=False):
            if size == ROUNDS[-1].size and seek_win == seeks_win:
                self.scripts[MOVE] = [WON]
            found = super().search(board, size, moves)
            self.scripts[MOVE] = [0.3]
            return found

    assert not compared(Proving({MOVE: [0.3], RIVAL: [WON]})).verdict.is_error


@pytest.mark.parametrize("is_proven", [False, True])
def test_a_forced_move_keeps_the_score_of_the_choice_before_it(is_proven):
    shot = "1. 33-28 18-22 2. 39-33 22-27 3. 32x21 16x27 4. 31x22 19-23 5. 28x19 17x30"
    game = only('[FEN "W:W32,33,38:B17,22"] 1. 32-28 17-21 2. 28x26' if is_proven else shot)
    moves = Coach(Engine(threads=1, hash_mb=1)).review(game, nodes=2_000).moves
    forced = [(one.played, two.played) for one, two in pairwise(moves) if two.verdict == "forced"]
    assert {bool(one.plies_to_win) for one, _ in forced} == {is_proven}
    for one, other in forced:
        before = other.preceded_by(one.pv[0])
        assert (before.score, before.plies_to_win) == (one.score, one.plies_to_win)


def test_no_move_between_two_proven_draws_is_an_error():
    board, coach = Board("W:WK46:BK3,K4", draw_rules="fmjd"), Coach()
    draws = [each for move in board.legal_moves if (each := coach.judge(board, move)).score == 0]
    assert len(draws) > 1
    assert not any(each.verdict.is_error for each in draws)


def test_in_antidraughts_the_reason_is_the_run_of_captures():
    board = careless_game(8, "antidraughts")
    review = Coach(Engine(threads=1, hash_mb=1)).review(board, nodes=1_000)
    runs = [fact for move in review.moves for fact in move.reasons if fact.topic == "capture_run"]
    assert runs
    for fact in runs:
        assert fact.line[-1].captured
        assert f"by forced captures: {' '.join(map(str, fact.line))}." in fact.text


def test_a_move_is_judged_alike_alone_and_in_a_review():
    game = only("1. 33-28 18-22 2. 39-33 12-18 3. 31-27 22x31 4. 37x26")
    coach = Coach(Engine(threads=1, hash_mb=1))
    review = coach.review(game, nodes=5_000)
    for (board, node), judgement in zip(game.positions(), review.moves, strict=True):
        assert coach.judge(board, node.move, nodes=5_000) == judgement
        check_judgement(board, judgement)
    assert review.turning_points()


@pytest.mark.parametrize(
    ("tags", "asked", "is_drawn"),
    [
        ("", None, False),
        ('[DrawRules "club"]', None, True),
        ('[DrawRules "club"]', "fmjd", False),
        ('[Site "https://lidraughts.org/abcdefgh"]', None, False),
    ],
)
def test_a_game_is_judged_by_its_own_rules(tags, asked, is_drawn):
    game = only(f'{tags} [FEN "W:WK50:B44,K3"] 1. 50x33 *')
    [judgement] = Coach().review(game, depth=2, draw_rules=asked).moves
    assert ("Draw: one king each." in judgement.explanation) == is_drawn
