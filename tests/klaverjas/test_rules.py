import copy
import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from klaverjas import Deal, IllegalPlayError, InvalidCardError, InvalidDealError, View, sorted_cards
from tests.klaverjas import reference

HANDS = {
    "N": "7C TC QC AC 9D TH JH QS",
    "E": "9C KD 8H QH KH AH 9S TS",
    "S": "JC KC 8D TD JD 9H 8S KS",
    "W": "8C 7D QD AD 7H 7S JS AS",
}
CONTRACT = {"trump": "H", "declarer": "S", "leader": "W"}


def test_every_played_deal_agrees():
    records = reference.records("played_deals.jsonl")
    assert len(records) == 120
    for record in records:
        played, choices, score = map(record.pop, ("played", "legal", "score"))
        deal = Deal.from_dict(record)
        for card, legal in zip(played, choices, strict=True):
            assert deal.legal_cards() == deal.view(deal.turn).legal_cards() == legal.split()
            deal.play(card)
        assert deal.score() == score
        assert deal.turn is None


@settings(max_examples=150)
@given(st.integers(0), st.sampled_from(["rotterdam", "amsterdam"]), st.booleans())
def test_roem_and_score_follow_the_plain_rules(seed, rules, honour_fours):
    deal = reference.roem_rich_deal(seed, 32, rules=rules, honour_fours=honour_fours)
    for trick in deal.tricks:
        assert trick.roem == reference.roem(trick.cards, deal.trump, honour_fours)
    tricks = [("NESW".index(trick.winner), trick.cards) for trick in deal.tricks]
    score = deal.score()
    lead = (score["NS"] - score["EW"]) * (1 if deal.declarer in "NS" else -1)
    assert lead == reference.final_values(deal, tricks)[2]
    assert deal.result().nat == (lead < 0)
    assert sum(trick.points for trick in deal.tricks) == sum(deal.points().values()) == 162


@pytest.mark.parametrize(("honour_fours", "roem"), [(False, 900), (True, 600)])
@pytest.mark.parametrize("declarer", "NE")
def test_fours_of_a_kind_and_pit(declarer, honour_fours, roem):
    hands = {s: [r + suit for r in "789TJQKA"] for s, suit in zip("NESW", "CDHS", strict=True)}
    played = [rank + suit for rank in "789TJQKA" for suit in "CDHS"]
    deal = Deal(hands, "C", declarer, "N", played=played, honour_fours=honour_fours)
    assert deal.score() == {"NS": 162 + roem + 100, "EW": 0}
    assert (deal.result().pit, deal.result().nat) == ("NS", declarer == "E")


@pytest.mark.parametrize(
    ("rules", "played", "card", "english", "dutch"),
    [
        ("rotterdam", "AD", "7C", "follow suit (diamonds)", "kleur bekennen (ruiten)"),
        ("rotterdam", "7H TH", "8H", "must overtrump", "overtroeven"),
        ("rotterdam", "AD 9D KD 8D 7D", "7C", "must trump", "moet troeven"),
        ("rotterdam", "AD 9D KD 8D 7D TH", "9C", "must overtrump", "overtroeven"),
        ("amsterdam", "AD 9D KD 8D 7D JH", "8H", "may not undertrump", "ondertroeven"),
        ("rotterdam", "", "JH", "not hold the jack of hearts", "hartenboer niet"),
        ("rotterdam", "AD", "AD", "already been played", "al gespeeld"),
    ],
)
def test_an_illegal_card_is_explained_and_changes_nothing(rules, played, card, english, dutch):
    deal = Deal(HANDS, **CONTRACT, rules=rules, played=played)
    with pytest.raises(IllegalPlayError, match=card) as caught:
        deal.play(card)
    assert english in caught.value.explain("en")
    assert dutch in pickle.loads(pickle.dumps(caught.value)).explain("nl")
    assert deal == Deal(HANDS, **CONTRACT, rules=rules, played=played)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hands": HANDS | {"N": "7C 7C QC AC 9D TH JH QS"}}, "7C is given twice in the hand of N"),
        ({"hands": HANDS | {"N": "9C TC QC AC 9D TH JH QS"}}, "9C is given twice: to N and to E"),
        ({"hands": HANDS | {"N": "7C TC"}}, "hand of N has 2 cards"),
        ({"hands": HANDS | {"N": 7}}, "hands.* must be text or a list"),
        ({"hands": {"N": HANDS["N"]}}, "hand of E is missing"),
        ({"hands": None}, 'no "hands"'),
        ({"trump": "CD"}, "not a suit"),
        ({"leader": ["W"]}, "leader must be text"),
        ({"rules": "utrecht"}, "rotterdam, amsterdam"),
        ({"played": ["AD", "7C"]}, r"7C \(card 2, by N, who held 9D\).*follow suit"),
        ({"played": "1X"}, "'1X' is not a card"),
        ({"version": 2}, "version 2"),
        ({"bidding": {"method": "forced"}}, r"the leader \(W\) names trumps"),
        ({"bidding": {"method": "turned", "offered": "H", "passes": 1}}, "N chooses trumps"),
        ({"bidding": {"method": "turned", "offered": "C", "passes": 3}}, "only play clubs"),
        ({"bidding": "forced"}, "the bidding must be a JSON object"),
    ],
)
def test_a_bad_deal_is_refused_by_name(change, message):
    with pytest.raises(ValueError, match=message):
        Deal.from_dict({"hands": HANDS, **CONTRACT} | change)


@pytest.mark.parametrize(
    ("played", "message"),
    [
        ("AD 7C KD 8D 7D 9D", r"7C \(card 2, by N, who held 9D\).*follow suit"),
        ("KC", "KC .* in the hand of S"),
        ("AD 9D KD 7D", "not hold the seven of diamonds"),
        ("AD 7C 7S 8D 7D 9C QS TD", None),
        ("AS 7C 9C 8S 7S TC QC KS 8D", "no deal can explain"),
    ],
)
def test_a_history_is_checked_from_one_hand(played, message):
    with pytest.raises(ValueError, match=message or "no deal can explain 7S.*only W.* can hold"):
        View("S", HANDS["S"], **CONTRACT, played=played)


def test_cards_are_read_as_people_write_them():
    deal = Deal(HANDS | {"N": "7♣, 10c; ♣Q  ac 9♦️ 10♥ jh Qs"}, "harten", "zuid", "w", "Rotterdam")
    assert deal == Deal(HANDS, **CONTRACT)
    for spelling in ("7♣10♣Q♣A♣9♦10♥J♥Q♠", "7 c 10 c q c a c 9 d 10 h j h q s"):
        assert Deal(HANDS | {"N": spelling}, **CONTRACT) == deal
    assert sorted_cards(["Hartenboer", "ace of clubs"]) == ["JH", "AC"]
    with pytest.raises(InvalidCardError):
        deal.play("11H")
    with pytest.raises(InvalidDealError, match="no score yet"):
        deal.score()
    assert sorted_cards("7H AH 9H JS TS KS", "H") == ["9H", "AH", "7H", "TS", "KS", "JS"]


def test_deals_and_views_copy_compare_and_pickle():
    deal = reference.random_deal(1, 9, rules="amsterdam", honour_fours=True)
    view = deal.view("N")
    assert Deal.from_dict(json.loads(json.dumps(deal.to_dict()))) == deal
    assert pickle.loads(pickle.dumps(view)) == view
    twin = copy.copy(deal)
    deal.play(deal.legal_cards()[0])
    assert twin != deal
    assert twin.view("N") == view != deal.view("N")
