import math
import random

import pytest

from damcore.lab._statistics import PAIR_SCORES, Sprt, elo_interval, elo_of, mean_score, score_of


def pair_weights(elo, draws):
    """Of the five pair scores, for two independent games."""
    win = score_of(elo) - draws / 2
    loss = 1 - draws - win
    return [loss**2, 2 * loss * draws, draws**2 + 2 * win * loss, 2 * win * draws, win**2]


def test_elo_is_logistic_and_finite():
    assert elo_of(0.75) == pytest.approx(190.85, abs=0.01)
    assert [round(elo_of(score)) for score in (0, 0.5, 1)] == [-1200, 0, 1200]


def test_a_large_match_has_the_interval_of_the_normal_distribution():
    pairs = [50, 200, 500, 300, 80]
    mean = mean_score(pairs)
    variance = sum(n * (x - mean) ** 2 for n, x in zip(pairs, PAIR_SCORES, strict=True)) / 1130
    margin = 1.96 * math.sqrt(variance / 1130)
    expected = (elo_of(mean - margin), elo_of(mean + margin))
    assert elo_interval(pairs) == pytest.approx(expected, abs=0.2)


def test_a_few_equal_results_prove_little():
    low, high = elo_interval([0, 0, 5, 0, 0])
    assert low == pytest.approx(-high)
    assert high > 100
    assert elo_interval([0, 0, 0, 0, 1])[0] < 0
    assert Sprt(0, 10).verdict([0, 0, 0, 0, 5]) is Sprt(0, 10).verdict([0, 0, 20, 0, 0]) is None


def test_the_interval_holds_the_truth_nineteen_times_in_twenty():
    chance, hits = random.Random(1), 0
    for _ in range(400):
        results = chance.choices(range(5), pair_weights(40, 0.6), k=50)
        low, high = elo_interval([results.count(n) for n in range(5)])
        hits += low < 40 < high
    assert 0.92 < hits / 400 < 0.98


@pytest.mark.parametrize(("elo", "wrong"), [(0, "H1"), (80, "H0")])
def test_the_sprt_errs_as_often_as_it_was_told(elo, wrong):
    chance, sprt, errors = random.Random(2), Sprt(0, 80, 0.1, 0.1), 0
    for _ in range(300):
        pairs = [0] * 5
        while not (verdict := sprt.verdict(pairs)):
            pairs[chance.choices(range(5), pair_weights(elo, 0.3))[0]] += 1
        errors += verdict == wrong
    assert 0.03 < errors / 300 < 0.13


@pytest.mark.parametrize("arguments", [(5, 5), (10, 0), (0, math.nan), (0, 5, 0), (0, 5, 0.1, 0.9)])
def test_a_senseless_sprt_is_refused(arguments):
    with pytest.raises(ValueError, match="SPRT"):
        Sprt(*arguments)
