import itertools
import math
import statistics
from collections import Counter
from dataclasses import replace

import pytest

from klaverjas import Deal, IllegalPlayError, Standing, View, choose, sample_deals
from klaverjas._klaverjas.players.estimates import FULL, card_worlds
from klaverjas._pack import cards_of
from tests.klaverjas import reference

UNIFORM = replace(FULL, weighted=False)


def possible_hands(deal):
    """Every way to deal the hidden cards under which the play so far was legal."""
    others = [seat for seat in "NESW" if seat != deal.turn]
    hidden = [card for seat in others for card in deal.hand(seat)]
    gone = {seat: [c for c in deal.hands[seat] if c in deal.played] for seat in "NESW"}
    for first in itertools.combinations(hidden, len(deal.hand(others[0]))):
        rest = [card for card in hidden if card not in first]
        for second in itertools.combinations(rest, len(deal.hand(others[1]))):
            held = dict(zip(others, (first, second, set(rest) - set(second)), strict=True))
            held[deal.turn] = deal.hand(deal.turn)
            hands = {seat: [*held[seat], *gone[seat]] for seat in "NESW"}
            try:
                Deal.from_dict(deal.to_dict() | {"hands": hands})
            except IllegalPlayError:
                continue
            yield tuple(frozenset(held[seat]) for seat in "NESW")


@pytest.mark.parametrize("rules", ["rotterdam", "amsterdam"])
@pytest.mark.parametrize("seed", range(6))
def test_sampling_is_uniform_over_exactly_the_possible_deals(seed, rules):
    deal = reference.random_deal(seed, 21 + seed % 3, rules=rules)
    possible = set(possible_hands(deal))
    worlds = card_worlds(deal.view(deal.turn), UNIFORM)
    assert worlds.deals == len(possible)
    drawn = Counter(tuple(worlds.sample(number)[0]) for number in range(40 * len(possible)))
    assert {tuple(frozenset(cards_of(hand)) for hand in world) for world in drawn} == possible
    chi_square = sum((count - 40) ** 2 / 40 for count in drawn.values())
    assert chi_square < len(possible) + 5 * (2 * len(possible)) ** 0.5


def weighted_chance(view, seat, card):
    worlds = card_worlds(view, FULL)
    drawn = [worlds.sample(number) for number in range(3000)]
    holds = [card in cards_of(hands["NESW".index(seat)]) for hands, *_ in drawn]
    return statistics.fmean(holds, [weight for _, weight, _ in drawn])


def test_the_declarer_probably_has_the_jack_and_a_passer_does_not():
    hand = "7C TC QC AC 9D 7H 8S QS"
    bidding = {"method": "turned", "offered": "H", "passes": 2}
    view = View("S", hand, trump="H", declarer="N", leader="S", bidding=bidding)
    assert weighted_chance(view, "N", "JH") > 0.6
    assert weighted_chance(view, "W", "JH") < weighted_chance(view, "E", "JH")


def test_a_player_who_takes_the_turned_suit_is_hardly_ever_without_trumps():
    """Such worlds all go nat, and made the coach's chance of that too high."""
    bidding = {"method": "turned", "offered": "H", "passes": 2}
    view = View(
        "S", "7C TC QC AC 9D 7H 8S QS", trump="H", declarer="N", leader="S", bidding=bidding
    )
    worlds = card_worlds(view, FULL)
    drawn = [worlds.sample(number) for number in range(3000)]
    is_weak = [sum(card[1] == "H" for card in cards_of(hands[0])) < 2 for hands, *_ in drawn]
    assert 0 < statistics.fmean(is_weak, [weight for _, weight, _ in drawn]) < 0.01


def test_a_ten_under_the_opponents_ace_was_probably_bare():
    view = View(
        "S", "7C TC QC AC 9D 7H 8S QS", trump="H", declarer="W", leader="W", played="AD TD 7D"
    )
    assert weighted_chance(view, "N", "8D") < 0.2  # a third without weighting


@pytest.mark.parametrize(("level", "least", "most"), [("random", 0, 0.4), ("full", 0.6, 1)])
def test_the_cards_tell_whether_an_opponent_is_sound(level, least, most):
    chances = []
    for seed in range(20):
        deal = reference.random_deal(seed)
        for number in range(20):
            player = "rules" if deal.turn in "NS" else level
            deal.play(choose(deal.view(deal.turn), player, samples=16, threads=1, seed=number))
        worlds = card_worlds(deal.view("S"), FULL)
        _, weights, seats = zip(*map(worlds.sample, range(500)), strict=True)
        chances.append(statistics.fmean([is_sound[1] for is_sound in seats], weights))
    assert least < statistics.fmean(chances) < most


@pytest.mark.parametrize("level", ["random", "rules"])
def test_the_true_deal_keeps_its_weight_however_the_others_play(level):
    """Weighting must not starve the truth: compare its share with an even share."""
    shares = []
    for seed in range(100):
        deal = reference.random_deal(seed)
        for number in range(24):
            deal.play(choose(deal.view(deal.turn), level, seed=number))
        worlds = card_worlds(deal.view(deal.turn), FULL)
        drawn = (worlds.sample(number) for number in range(15 * worlds.deals))
        weights = {tuple(map(tuple, map(cards_of, hands))): weight for hands, weight, _ in drawn}
        truth = weights[tuple(tuple(deal.hand(seat)) for seat in "NESW")]
        shares.append(truth / statistics.fmean(weights.values()))
    assert statistics.geometric_mean(shares) > (0.4 if level == "random" else 1)


@pytest.mark.parametrize("played", [9, 14, 19, 22])
def test_a_world_weighs_the_same_whatever_was_drawn_before(played):
    """The chances of a hand are kept, and must not be taken for those of another."""
    deal = reference.random_deal(played, played)
    view = deal.view(deal.turn)
    worlds = card_worlds(view, FULL)
    drawn = [worlds.sample(number) for number in range(3000)]
    assert drawn[-100:] == [card_worlds(view, FULL).sample(number) for number in range(2900, 3000)]


def test_sampled_deals_look_the_same_from_the_seat_and_are_weighed():
    bidding = {"method": "turned", "offered": "H", "passes": 1}
    view = View(
        "E",
        "7C TC QC AC 9D 7H 8S QS",
        trump="H",
        declarer="N",
        leader="W",
        played="AD 7D",
        bidding=bidding,
        standing=Standing(100, 300, deals_left=2),
    )
    drawn = sample_deals(view, 300, seed=1)
    assert drawn == sample_deals(view, 300, seed=1) != sample_deals(view, 300, seed=2)
    assert all(deal.view("E") == view for deal, _ in drawn[:30])
    assert sum(weight for _, weight in drawn) == pytest.approx(1)
    has_jack = [weight for deal, weight in drawn if "JH" in deal.hand("N")]
    assert len(has_jack) / 300 < 0.45 < sum(has_jack)
    assert {weight for _, weight in sample_deals(view, 4, weighted=False)} == {0.25}


def test_a_batch_with_a_world_for_each_deal_has_no_noise():
    uneven = 0
    for seed in range(40):
        deal = reference.random_deal(seed, 24)
        worlds = card_worlds(deal.view(deal.turn), UNIFORM)
        one, other = (worlds.run(luck, worlds.deals, 1, math.inf).measured(0, 0) for luck in (1, 2))
        assert one == other
        uneven += one[1][0] > 0
    assert uneven > 10
