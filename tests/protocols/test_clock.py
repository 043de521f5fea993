import pytest
from hypothesis import given
from hypothesis import strategies as st

from damcore import Board
from damcore.engine.search import clock_limits
from damcore.play._clock import Limits, TimeControl, time_budget

LAG = 0.01
reals = st.floats(allow_nan=False, allow_infinity=False)


@pytest.mark.parametrize("control", ["60", "1+0.01", "0.1+5", "40/10", "1/0.5", "3/1+0.2"])
@pytest.mark.parametrize("fen", [None, "W:WK1,K2,K3:BK50,K49"])
def test_the_flag_stays_up_with_lag_and_frequent_long_thoughts(control, fen):
    clock, spent = TimeControl.read({"clock": control}), []
    for move in range(150):
        limits = clock.limits(spent)
        most, target = time_budget(limits, Board(fen), LAG)
        used = (most if move % 4 == 0 else target) + LAG / 10
        assert used < limits.clock
        spent.append(used)


def test_more_time_is_spent_with_an_increment_or_a_near_time_control():
    def target(**more):
        return time_budget(Limits(clock=60, **more), Board(), LAG).target

    assert 1 < target() < target(increment=1) < target(moves_to_go=5) < target(moves_to_go=1) < 60


def test_an_unstable_move_may_take_longer_and_a_pondered_one_less():
    fresh = time_budget(Limits(clock=60), Board(), LAG)
    assert fresh.most > 3 * fresh.target
    assert time_budget(Limits(clock=60), Board(), LAG, pondered=10).most <= fresh.target


def test_periods_refill_and_the_increment_comes_before_the_move():
    clock, spent = TimeControl.read({"clock": "2/10+0,5"}), []
    seen = []
    for _ in range(3):
        seen.append((clock.limits(spent).clock, clock.limits(spent).moves_to_go))
        spent.append(3)
    assert seen == [(10.5, 2), (8, 1), (15.5, 2)]


@given(reals, reals, st.none() | st.integers(), st.none() | reals)
def test_any_clock_gives_limits_that_the_search_accepts(clock, increment, moves, move_time):
    limits = Limits(move_time=move_time, clock=clock, increment=increment, moves_to_go=moves)
    assert min(clock_limits(*time_budget(limits, Board(), LAG))) > 0


def test_an_ending_survives_a_spell_of_lag_beyond_the_increment():
    clock, board, spent = TimeControl.read({"clock": "1+0.01"}), Board("W:WK1,K2:BK50,K49"), []
    for lag in [0] * 60 + [0.03] * 25:
        limits = clock.limits(spent)
        used = time_budget(limits, board, 0.02).target + lag
        assert used < limits.clock
        spent.append(used)
