"""The ranking, the figures, the verdicts and the words come from one estimate, which repeats."""

import json
import random
from dataclasses import replace

import pytest

import klaverjas
from klaverjas import FAULTS, BiddingView, Deal, Match, Standing, View, klaberjass
from tests.klaverjas import reference

ALIKE = ("about as", "close call", "may be the luck", "ongeveer even", "scheelt weinig", "toeval")
THE_BEST = ("is the best", "is de beste")


def figure(estimate):
    """The one that the choices are ranked by."""
    is_for_match = isinstance(estimate, klaverjas.Estimate) and estimate.win_chance is not None
    return estimate.win_chance if is_for_match else estimate.expected


def check(advice, estimates):
    """Returns the number of faults."""
    hinted, figures = next(iter(estimates)), list(map(figure, estimates.values()))
    assert figures == sorted(figures, reverse=True)
    verdicts = [advice.judge(choice) for choice in estimates]
    for choice, verdict in zip(estimates, verdicts, strict=True):
        assert verdict.loss == pytest.approx(figures[0] - figure(estimates[choice]), abs=1e-9)
        assert (verdict.verdict in ("best", "forced")) == (choice == hinted)
        for text in (verdict.explain("en"), verdict.explain("nl")):
            assert any(words in text for words in THE_BEST) == (verdict.verdict == "best")
            assert verdict.verdict not in FAULTS or not any(words in text for words in ALIKE), text
    return sum(verdict.verdict in FAULTS for verdict in verdicts)


def standing(chance):
    totals = chance.randrange(900, 1400), chance.randrange(900, 1400)
    extent = chance.choice([{"deals_left": chance.randint(1, 4)}, {"target": 1500}])
    return chance.choice([None, Standing(*totals, **extent)])


def test_every_klaverjas_card_and_call_agrees_with_its_advice():
    chance, faults = random.Random(1), 0
    for seed in range(50):
        played = reference.random_deal(seed, 28, rules=chance.choice(klaverjas.RULES))
        table = {"signals": chance.choice(klaverjas.SIGNALS), "standing": standing(chance)}
        deal = Deal.from_dict(played.to_dict() | table | {"played": []})
        call = klaverjas.advise_trumps(
            BiddingView("S", deal.hand("S"), bidding="free", **table), samples=100
        )
        faults += check(call, call.options)
        for card in played.played:
            if len(deal.legal_cards()) > 1:
                advice = klaverjas.advise(deal.view(deal.turn), samples=12 + 3 * len(deal.played))
                faults += check(advice, advice.cards)
            deal.play(card)
    assert faults > 300


def test_every_klaberjass_card_agrees_with_its_advice():
    faults = 0
    for seed in range(60):
        deal, opponent = reference.random_round(seed, 2), klaverjas.LEVELS[seed % 4]
        while len(deal.played) < 16:
            advice = klaberjass.advise(
                deal.view(deal.turn), opponent=opponent, samples=4 + 3 * len(deal.played)
            )
            faults += check(advice, advice.cards)
            deal.play(random.Random(seed).choice(deal.legal_cards()))
    assert faults > 50


def test_a_false_signal_is_a_remark_and_no_loss():
    view = View(
        "S",
        "7C 9C 9D QD KD AD 7H 9S",
        trump="D",
        declarer="S",
        leader="S",
        signals="standard",
        standing=Standing(0, 0, deals_left=4),
    )
    found = klaverjas.judge(view, "7H", samples=1000)
    assert (found.verdict, found.unit, found.loss < 0.02) == ("good", "match", True)
    assert "tells your partner that you hold the jack of diamonds" in found.remark()
    assert found.to_dict("nl")["remark"] in found.explain("nl")


def test_by_default_a_verdict_is_that_of_the_hint_on_any_threads_whatever_came_before():
    sampled_on = 0
    for seed in range(4):
        deal = reference.random_deal(seed, 16)
        view = deal.view(deal.turn)
        before = [klaverjas.judge(view, card, threads=1) for card in view.legal_cards()]
        klaverjas.advise(view, samples=1, seed=seed)
        hint = klaverjas.advise(view, threads=2)
        for found in before:
            again = klaverjas.judge(view, found.card, threads=2)
            assert found.to_dict() == again.to_dict() == hint.judge(found.card).to_dict()
        sampled_on += len({found.advice.samples for found in before}) > 1
    assert sampled_on
    assert klaverjas.advise(view, seed=1) != hint


def hopeless_match():
    """South takes the turned suit on its weakest hand of twenty, and the café plays on."""

    def strength(match):
        return sum(card[1] == match.offered or card[0] == "A" for card in match.view("S").hand)

    match = min((Match(bidding="turned", length=1, seed=seed) for seed in range(20)), key=strength)
    match.play(match.offered)
    return reference.played_on(klaverjas, match, 32)


def test_a_hopeless_call_is_a_blunder_and_the_match_ends_with_what_it_cost(cli, tmp_path):
    match, path = hopeless_match(), tmp_path / "match.json"
    path.write_text(json.dumps(match.to_dict()), "utf-8")
    found = json.loads(cli(f"klaverjas review {path} --samples 400 --json")[1])
    (call,) = found["calls"]
    assert [call[key] for key in ("seat", "call", "verdict", "best")] == [
        "S",
        match.offered,
        "blunder",
        "pass",
    ]
    assert found["costs"]["calls"] == {"faults": 1, "points": round(call["loss"], 2), "match": 0}
    losses = [each["loss"] for each in found["cards"] + [call] if each["verdict"] in FAULTS]
    assert sum(cost["points"] for cost in found["costs"].values()) == pytest.approx(
        sum(losses), abs=0.1
    )
    rows = cli(f"klaverjas review {path} --samples 400 --lang nl")[1].splitlines()[-6:]
    assert rows[0].split() == ["bieden", "1", f"{call['loss']:.0f}"]
    assert rows[-1].startswith("roem weggegeven")
    path.write_text(json.dumps(match.to_dict() | {"hints": {"1": [match.offered]}}), "utf-8")
    assert (
        json.loads(cli(f"klaverjas review {path} --samples 400 --json")[1])["calls"][0]["verdict"]
        == "good"
    )


@pytest.mark.parametrize("bidding", klaverjas.BIDDING_METHODS)
def test_each_call_is_judged_on_what_its_seat_knew(bidding):
    speaker = "dealer" if bidding == "free" else "leader"
    match, views = Match(bidding=bidding, first_speaker=speaker, length=2, seed=4), []
    while not match.deal:
        views.append(match.view(match.turn))
        match.play(views[-1].legal_calls()[-1])
    expected = [
        klaverjas.judge_call(view, call, samples=20)
        for view, (_, call) in zip(views, match.calls, strict=True)
    ]
    assert list(klaverjas.review_calls(match.deal, samples=20)) == expected
    assert len(expected) == (1 if bidding == "forced" else 5)


@pytest.mark.parametrize(
    ("hand", "played", "card", "kind"),
    [
        ("TD 7D 7C 8C 9C 7S 8S 9S", "AD 8D KD", "TD", "following"),
        ("QD 7D 7C 8C 9C 7S 8S 9S", "AD 9D KD", "QD", "roem"),
        ("TC AS 7C 8C 9C 7S 8S 9S", "AD 8D KD", "AS", "discards"),
        ("JH 7H 7C 8C 9C 7S 8S 9S", "AD 8D KD", "JH", "trumping"),
        ("JH 7H 7C 8C 9C 7S 8S TS", "", "TS", "leads"),
    ],
)
def test_the_kind_of_an_error(hand, played, card, kind):
    view = View("S", hand, trump="H", declarer="W", leader="W" if played else "S", played=played)
    advice = klaverjas.advise(view, samples=2000)
    fault = replace(advice.judge(card), verdict="mistake")
    assert advice.card != card
    assert [name for name, cost in klaverjas.costs([fault]).items() if cost.faults] == [kind]


def test_noise_never_makes_the_hint_a_false_signal():
    hand, table = "7C 9C 9D QD KD AD 7H 9S", {"signals": "standard", "trump": "D"}
    for standing in (None, Standing(0, 0, deals_left=4)):
        view = View("S", hand, declarer="S", leader="S", standing=standing, **table)
        for seed in range(6):
            advice = klaverjas.advise(view, samples=300, seed=seed)
            honest = next(card for card in advice.cards if card[1] == "D")
            assert honest == advice.card or "about as" not in advice.judge(honest).explain()


@pytest.mark.parametrize(
    ("number", "reason", "kind"),
    [
        (11, "the opponents get 20 roem in this trick instead of 40", "roem"),
        (26, "in the later tricks instead of", "following"),
    ],
)
def test_a_fault_is_told_what_the_better_card_gains(number, reason, kind):
    played = klaverjas.parse_cards(
        "AC 7C QC 8C TC 9C KC 7H JH QH 8H KH 9H 7S AH TH "
        "AS 8S 9S JS TS JC KS QS 7D 8D AD JD 9D TD QD KD"
    )
    hands = Deal.from_played(played, trump="H", declarer="S", leader="W").hands
    deal = Deal(hands, trump="H", declarer="S", leader="W", played=played[:number])
    fault = klaverjas.judge(deal.view(deal.turn), played[number])
    assert reason in fault.explain()
    assert klaverjas.costs([fault])[kind].faults == 1


def test_that_a_lost_trick_stays_lost_is_no_reason():
    view = View("S", "7H AH 7C 8C 9C 7D 8D 9D", trump="H", declarer="E", leader="E", played="JH")
    assert "this trick in" not in klaverjas.advise(view, samples=50).explain()
