"""The coach agrees with itself, and with the facts."""

import json

import pytest

from klaverjas import (
    BiddingView,
    IllegalPlayError,
    Match,
    View,
    advise,
    advise_trumps,
    judge,
    judge_call,
    klaberjass,
    review,
)
from tests.klaverjas import reference

CLOSE_HAND = "JD AD TD AS QH 8H TC JC"


def test_a_verdict_on_the_clock_comes_from_the_same_result_as_the_hint():
    def view():
        return View("S", CLOSE_HAND, trump="D", declarer="S", leader="S", rules="amsterdam")

    hints = [advise(view(), time=1e-9, seed=seed) for seed in range(12)]
    assert len({hint.card for hint in hints}) > 1
    assert {judge(view(), hint.card, time=1).verdict for hint in hints} == {"best"}
    unhinted = next(card for card in view().hand if card not in {hint.card for hint in hints})
    assert judge(view(), unhinted, time=1e-9).advice == hints[-1]


def test_the_same_goes_for_calls():
    view = BiddingView("S", CLOSE_HAND, bidding="free")
    hints = [advise_trumps(view, time=1e-9, seed=seed) for seed in range(20)]
    assert len({hint.choice for hint in hints}) > 1
    assert {judge_call(view, hint.choice, time=1).verdict for hint in hints} == {"best"}
    verdict = judge_call(view, "schoppen", samples=300, seed=1)
    assert verdict.explain("nl").startswith("Schoppen spelen is een blunder.")


def test_a_later_review_does_not_fault_a_hint_that_was_followed(cli, tmp_path):
    deal, limits = reference.random_deal(7, 12), {"samples": 150, "seed": 1}
    fault = next(each for each in review(deal, **limits) if each.verdict in ("mistake", "blunder"))
    excused = review(deal, fault.seat, hinted=[fault.card], **limits)
    assert next(each for each in excused if each.card == fault.card).verdict == "good"

    match, path = Match(seed=5), tmp_path / "match.json"
    match.play("H")
    card = advise(match.view("S"), samples=2, seed=5).card
    cli(f"klaverjas play --seed 5 --signals none --samples 2 --save {path}", f"H\nhint\n{card}\n")
    assert json.loads(path.read_text("utf-8"))["hints"] == {"1": [card]}


def test_no_trump_is_feared_when_the_opponents_have_none():
    contract = {"trump": "H", "declarer": "S", "leader": "S"}
    hand = "JH 9H AH TH KH AS AC AD"
    early = advise(View("S", hand, **contract), samples=2, seed=1)
    assert "only a trump can beat it" in early._reason("{purpose}", "AS")
    late = advise(View("S", hand, played="JH 7H 8H QH", **contract), samples=2, seed=1)
    assert "the opponents cannot beat it" in late._reason("{purpose}", "AS")


@pytest.mark.parametrize(("rules", "is_conditional"), [("rotterdam", False), ("amsterdam", True)])
def test_a_refusal_states_the_rule_of_this_table(rules, is_conditional):
    hand = "7H AS TS KS 7S 8S 7D 8D"
    view = View("S", hand, trump="H", declarer="E", leader="E", played="AC", rules=rules)
    with pytest.raises(IllegalPlayError) as caught:
        judge(view, "7D")
    assert caught.value.rule == "trump"
    assert ("aan de tegenpartij ligt" in caught.value.explain("nl")) == is_conditional
    forced = advise(view, samples=1).explanation
    assert ("an opponent is winning" in forced) == is_conditional


def endings(deal, seat):
    """Whether `seat` wins, over every way to play the rest."""
    if deal.is_over:
        return {deal.winner == seat}
    after = [deal.to_dict() | {"played": [*deal.played, card]} for card in deal.legal_cards()]
    return set().union(*(endings(klaberjass.Deal.from_dict(each), seat) for each in after))


def test_klaberjass_is_certain_only_of_what_cannot_change():
    decided = set()
    for seed in range(40):
        deal = reference.random_round(seed)
        while len(deal.played) < 12:
            deal.play(deal.legal_cards()[0])
        seat, advice = deal.turn, klaberjass.advise(deal.view(deal.turn), samples=30, seed=1)
        found = advice.cards[advice.card]
        deal.play(advice.card)
        decided.add(found.decided)
        assert ("The round is decided" in advice.explanation) == bool(found.decided)
        if found.decided or found.win_chance in (0, 1):
            assert endings(deal, seat) == {found.win_chance == 1}
    assert decided >= {None, "won", "lost"}


def test_klaberjass_gives_no_chance_of_nought_as_the_reason_for_a_lead():
    deals = [reference.random_round(seed) for seed in range(30)]
    texts = [klaberjass.advise(d.view(d.turn), samples=8, seed=1).explanation for d in deals]
    assert any("leaves the trick and the next lead" in text for text in texts)
    assert not any("against 0% of the sampled" in text for text in texts)


def test_klaberjass_gives_better_chances_against_a_weaker_player():
    view = klaberjass.View("S", "7C 8C TC 7D 9D JD KD JH 9S", turned="AH", leader="S")
    chances = [
        klaberjass.advise(view, opponent=level, samples=40, seed=1).cards["7C"].win_chance
        for level in ("full", "rules", "random")
    ]
    assert 0 < chances[0] < chances[1] < chances[2] < 1


def test_a_klaberjass_card_that_scores_much_less_is_not_called_close():
    told = 0
    for seed in range(30):
        deal = reference.random_round(seed)
        advice = klaberjass.advise(deal.view(deal.turn), samples=8, seed=1)
        for card, found in advice.cards.items():
            verdict = advice.judge(card)
            if verdict.verdict == "good" and advice.cards[advice.card].margin - found.margin > 10:
                assert not any(word in verdict.explain() for word in ("close", "about as good"))
                told += 1
    assert told
