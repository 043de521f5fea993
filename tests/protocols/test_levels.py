import threading

import pytest

from damcore import Board, Engine
from damcore.lab.match import Match
from damcore.levels import FULL_STRENGTH, Opponent
from tests.protocols.clients import SHORT_WIN


def choices(level, board, seeds):
    return [str(Opponent(level, seed=seed).choose(board, 60)) for seed in range(seeds)]


def test_a_seed_fixes_the_choice_and_seeds_differ():
    assert choices(2, Board(), 20) == choices(2, Board(), 20)
    assert len(set(choices(2, Board(), 20))) > 3


def test_a_weak_level_does_not_profit_from_earlier_analysis():
    engine, board = Engine(hash_mb=1), Board()
    engine.analyse(board, depth=9)
    lines = [Opponent(3, seed=1, engine=e).start(board).result().lines for e in (engine, None)]
    assert lines[0] == lines[1]


def test_beginners_give_pieces_away_now_and_then_and_good_players_do_not():
    # 32-28 loses a man to 23x32, with nothing in return.
    board = Board("W:W32,45,49,50:B1,2,3,23")
    assert 0 < choices(1, board, 200).count("32-28") < 30
    assert "32-28" not in choices(6, board, 40)


def test_a_win_in_sight_is_taken():
    assert set(choices(7, Board(SHORT_WIN), 5)) == {"39-33"}


@pytest.mark.parametrize("level", [1, 3])
def test_two_levels_up_wins_a_match(level):
    assert Match({"level": level + 2}, {"level": level}, games=8, time=60).run(1).score > 0.7


@pytest.mark.parametrize("level", [1, FULL_STRENGTH - 1, FULL_STRENGTH])
def test_any_level_can_be_stopped_and_knows_the_end(level):
    opponent = Opponent(level, engine=Engine(hash_mb=1))
    choice = opponent.start(Board())
    threading.Thread(target=opponent.stop).start()
    assert choice.result().best_move in Board().legal_moves
    assert opponent.choose(Board("W:W46:B41,37")) is None


def test_there_is_no_level_zero():
    with pytest.raises(ValueError, match="level must be a whole number from 1 to 10"):
        Opponent(0)
