import gc
import random
import threading

import pytest

import klaverjas
from klaverjas import (
    BiddingView,
    Deal,
    View,
    advise,
    advise_trumps,
    choose,
    contest,
    judge,
    review,
    solve,
)
from klaverjas._klaverjas.players.estimates import estimate_cards
from klaverjas.limits import Budget
from tests.klaverjas import reference

STRONG = "JH 9H AH TH 7H AS AC 7D"
WEAK = "7H 7C 8C 9C 7D 8D 7S 8S"


def with_hidden_cards_exchanged(deal, rng):
    first, second = rng.sample([seat for seat in "NESW" if seat != deal.turn], 2)
    for one in deal.hand(first):
        for other in deal.hand(second):
            swap = {one: other, other: one}
            hands = {seat: [swap.get(c, c) for c in hand] for seat, hand in deal.hands.items()}
            try:
                return Deal.from_dict(deal.to_dict() | {"hands": hands})
            except klaverjas.IllegalPlayError:
                continue
    return None


def test_exchanging_hidden_cards_never_changes_a_seeded_decision():
    compared = 0
    for played in range(26):
        deal = reference.random_deal(played, played)
        if twin := with_hidden_cards_exchanged(deal, random.Random(played)):
            assert twin.hands != deal.hands
            views = deal.view(deal.turn), twin.view(deal.turn)
            assert len({str(advise(v, samples=20, seed=1).to_dict()) for v in views}) == 1
            for level in klaverjas.LEVELS:
                assert len({choose(view, level, samples=20, seed=1) for view in views}) == 1
            compared += 1
    assert compared > 20


def test_a_view_holds_no_way_back_to_the_deal():
    deal = reference.random_deal(1, 5)
    reached, frontier = set(), [deal.view("S")]
    while frontier:
        item = frontier.pop()
        assert not isinstance(item, Deal)
        assert item is not deal._dealt
        if id(item) not in reached and not isinstance(item, type):
            reached.add(id(item))
            frontier += gc.get_referents(item)


def test_samples_and_a_seed_repeat_on_any_number_of_threads():
    deal = reference.random_deal(3, 16)
    view = deal.view(deal.turn)
    first, second = (advise(view, samples=700, seed=5, threads=threads) for threads in (1, 4))
    assert first == second != advise(view, samples=700, seed=6)
    assert first.samples == 700
    assert set(first.cards) == set(view.legal_cards())
    assert first.cards[first.card].expected == max(e.expected for e in first.cards.values())


def test_the_last_cards_are_valued_exactly_for_the_advised_side():
    for seed in range(20):
        deal = reference.random_deal(seed, 31)
        value = solve(deal).value
        advice = advise(deal.view(deal.turn), samples=5)
        is_maker = (deal.turn in "NS") == (deal.declarer in "NS")
        assert advice.cards[advice.card].expected == (value if is_maker else -value)
        assert advice.cards[advice.card].nat_chance == (value < 0)


class SetWhileThinking(threading.Event):
    """Is set at the fourth look, when the first batches of worlds have been judged."""

    looks = 0

    def is_set(self):
        self.looks += 1
        return self.looks > 3


def test_a_decision_can_be_stopped_and_always_has_an_answer():
    deal = reference.random_deal(4, 16)
    view = deal.view(deal.turn)
    stopped = advise(view, samples=10**9, stop=SetWhileThinking())
    assert stopped.card in view.legal_cards()
    assert 1 < stopped.samples < 1000
    assert advise(view, time=1e-9).samples == 1
    assert advise(view, time=0.05).card in view.legal_cards()


def test_thinking_ends_once_more_worlds_cannot_change_the_choice():
    view = View(
        "S", "TD 7D 7C 8C 9C 7S 8S 9S", trump="H", declarer="W", leader="W", played="AD 8D KD"
    )
    budget = Budget(time=1e6, threads=1, seed=1)
    budget.even_share = 0
    cards, samples = estimate_cards(view, budget)
    assert next(iter(cards)) == "7D"
    assert samples < 1000


@pytest.mark.parametrize(
    "limits",
    [{"time": 0}, {"time": float("nan")}, {"time": "1"}, {"samples": 0}, {"threads": -1}],
)
def test_bad_limits_are_refused(limits):
    deal = reference.random_deal(4)
    with pytest.raises(ValueError, match=next(iter(limits))):
        advise(deal.view(deal.turn), **limits)


def test_advice_needs_the_view_of_the_seat_to_play():
    deal = reference.random_deal(4)
    with pytest.raises(ValueError, match=f"turn of {deal.turn}"):
        advise(deal.view("N" if deal.turn == "S" else "S"))
    with pytest.raises(TypeError):
        advise(deal)


@pytest.mark.parametrize("level", ["rules", "flat", "full"])
def test_trumps_are_taken_on_a_strong_hand_only(level):
    def call(hand, **bidding):
        return choose(BiddingView("S", hand, **bidding), level, samples=300, seed=1)

    assert call(STRONG) == call(STRONG, offered="H", passes=1) == "H"
    assert call(WEAK, offered="H", passes=1) == "pass"
    assert call(STRONG, offered="H", passes=4) != "H"


def test_each_level_beats_the_one_below():
    for pair, pairs in ((("rules", "random"), 12), (("full", "rules"), 8)):
        assert contest(*pair, pairs, samples=24, seed=1, threads=1).lead > 0


def test_explanations_state_the_computed_facts():
    view = View(
        "S", "TD 7D 7C 8C 9C 7S 8S 9S", trump="H", declarer="W", leader="W", played="AD 8D KD"
    )
    advice = advise(view, samples=400, seed=1)
    assert advice.card == "7D"
    gain = round(advice.cards["7D"].expected - advice.cards["TD"].expected)
    assert f"{gain} points more than the ten of diamonds" in advice.explain("en")
    assert f"{gain} punten meer op dan ruitentien" in advice.explain("nl")
    verdict = judge(view, "10♦", samples=400, seed=1)
    assert verdict.verdict in ("mistake", "blunder")
    assert "Better is the seven of diamonds" in verdict.explain()
    call = advise_trumps(BiddingView("S", STRONG), samples=100, seed=1)
    assert "5 trumps (the jack and the nine) and 2 side aces" in call.explanation
    assert "5 troeven (de boer en de nel)" in call.explain("nl")


def test_a_review_judges_every_card_on_what_its_player_knew():
    deal = reference.random_deal(7, 32)
    judgements = list(review(deal, samples=30, seed=1))
    assert [each.card for each in judgements] == deal.played
    for each in judgements:
        assert (each.verdict == "forced") == (len(each.advice.cards) == 1)
        assert each.explain("en") != each.explain("nl")
    before = Deal.from_dict(deal.to_dict() | {"played": deal.played[:4]})
    assert judgements[4] == judge(before.view(before.turn), deal.played[4], samples=30, seed=1)
