import json
import statistics

import pytest

from klaverjas import Deal, Match, Signal, View, advise, among, choose, judge
from klaverjas._klaverjas.players.estimates import FULL, card_worlds
from klaverjas._pack import cards_of
from tests.klaverjas import reference

# North draws trumps, of which South has none.
HANDS = {
    "N": "JH 9H AH TH 8C 8D 8S 9S",
    "E": "7H 8H KC QC KD QD KS QS",
    "S": "AC TC 7C 9C 7D JD 7S JS",
    "W": "QH KH JC AD TD 9D AS TS",
}
DRAWN = "JH 7H 7C QH 9H 8H JS KH AH QC JD JC TH QD 7D 9D"


def deal_after(played, signals="standard", leader="N", declarer="N"):
    return Deal(HANDS, "H", declarer, leader, played=played, signals=signals)


@pytest.mark.parametrize(
    ("card", "kind", "about"),
    [
        ("7C", "encourages", "AC"),
        ("7D", "encourages", "AD"),
        ("TC", "discourages", "AC"),
        ("JS", "discourages", "AS"),
        ("AC", "has_ten", "TC"),
    ],
)
def test_a_discard_on_partners_trick_is_a_signal(card, kind, about):
    assert deal_after(f"JH 7H {card}").view("W").signals_given == [Signal("S", card, kind, about)]
    for silent in ("none", {"NS": "none", "EW": "standard"}):
        assert deal_after(f"JH 7H {card}", silent).signals_given == []


def test_a_discard_on_the_opponents_trick_means_nothing():
    assert deal_after("7H 7C", leader="E").signals_given == []


def test_only_a_makers_first_lead_is_kleintje_boer():
    assert deal_after("8C").signals_given == [Signal("N", "8C", "has_jack", "JH")]
    assert deal_after("8C", declarer="E").signals_given == []
    assert [each.seat for each in deal_after("9H 7H 7C QH 8D").signals_given] == ["S"]


def chance_to_hold(view, seat, card):
    worlds = card_worlds(view, FULL)
    drawn = [worlds.sample(number) for number in range(3000)]
    assert min(weight for _, weight, _ in drawn) > 0
    holds = [card in cards_of(hands["NESW".index(seat)]) for hands, *_ in drawn]
    return statistics.fmean(holds, [weight for _, weight, _ in drawn])


@pytest.mark.parametrize(("reader", "card", "ace"), [("N", "7C", "AC"), ("E", "7D", "AD")])
def test_everyone_reads_a_signal_and_nobody_is_sure(reader, card, ace):
    heard, unheard = (
        chance_to_hold(deal_after(f"JH 7H {card} QH", signals).view(reader), "S", ace)
        for signals in ("standard", "none")
    )
    assert unheard + 0.2 < heard < 0.99


def test_partner_leads_the_signalled_suit_and_the_coach_says_why():
    # North has no trump left to get in with, so this lead has to find partner's ace.
    advice = advise(deal_after(DRAWN).view("N"), samples=200, seed=1)
    assert advice.card == "8C"
    assert advice.cards["8C"].expected > advice.cards["8D"].expected + 30
    assert "your partner signalled clubs" in advice.explain()
    assert "je maat heeft klaveren geseind" in advice.explain("nl")
    unheard = advise(deal_after(DRAWN, "none").view("N"), samples=200, seed=1)
    assert "signalled" not in unheard.explain()


def test_the_player_signals_truly_and_the_coach_names_a_false_signal():
    view = deal_after("JH 7H").view("S")
    assert choose(view, samples=400, seed=1) not in ("7D", "7S")
    told = judge(view, "7D", samples=400, seed=1)
    assert told.loss == pytest.approx(
        told.advice.cards[told.advice.card].expected - told.advice.cards["7D"].expected
    )
    assert "tells your partner that you hold the ace of diamonds, which is not so" in told.explain()


def test_signals_are_off_unless_asked_for_and_survive_saving():
    assert reference.random_deal(1).signals == "none"
    deal = deal_after("JH 7H 7C", {"NS": "standard", "EW": "none"})
    assert Deal.from_dict(deal.to_dict()).view("N").signals == {"NS": "standard", "EW": "none"}
    with pytest.raises(ValueError, match="none, standard"):
        View("N", HANDS["N"], trump="H", declarer="N", leader="N", signals="loud")


@pytest.mark.parametrize("level", ["rules", "flat"])
def test_the_cafe_and_keen_players_give_and_answer_signals(level):
    def card(played, seat, signals):
        return choose(deal_after(played, signals).view(seat), level, seed=1)

    assert card("JH 7H", "S", "standard") in ("7C", "9C", "TC", "AC", "JD", "JS")
    assert card(DRAWN.replace("7D", "9C"), "N", "standard") == "8C"
    # South asks for diamonds instead, and discourages clubs.
    other = "JH 7H 7D QH 9H 8H JS KH AH QC TC JC TH QS AC TS"
    assert card(other, "N", "standard") == "8D"


def test_the_cafe_player_claims_no_card_that_it_lacks_while_it_has_another_to_spare():
    tempted = 0
    for seed in range(40):
        match = Match(length=1, signals="standard", seed=seed)
        match.play(choose(match.view("S"), "rules"))
        while match.turn:
            view = match.view(match.turn)
            card, legal = choose(view, "rules"), view.legal_cards()
            false = [c for c in legal if (s := view._false_signal(c)) and s.kind != "discourages"]
            spare = [
                c
                for c in legal
                if c[0] in "789JQK" and c[1] != view.trump and not view._is_master(c)
            ]
            if false and set(spare) - set(false):
                assert card not in false
                tempted += 1
            match.play(card)
    assert tempted > 20


def test_nothing_is_claimed_of_a_partner_who_gives_no_signals(cli, tmp_path):
    deal = deal_after(DRAWN)
    assert among(deal, {"S": "rules", "E": "flat"}) is deal
    view = among(deal.view("N"), {"S": "random"})
    assert (view.signals, view.signals_given) == ({"NS": "none", "EW": "standard"}, [])
    path = tmp_path / "deal.json"
    for partner, is_told in (("rules", True), ("random", False)):
        record = deal_after(f"{DRAWN} 8C").to_dict() | {"players": {"S": partner}}
        path.write_text(json.dumps(record), "utf-8")
        output = cli(f"klaverjas review {path} --seat N --samples 20 --json")[1]
        assert ("your partner signalled clubs" in output.lower()) == is_told
