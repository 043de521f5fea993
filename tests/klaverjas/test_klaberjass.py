import itertools
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from klaverjas import LEVELS, IllegalPlayError
from klaverjas._pack import cards_of
from klaverjas.klaberjass import Announcement, Deal, View, advise, choose, contest, judge, solve
from tests.klaverjas import reference

NOTHING = "7D 9D JD KD 7S 9S JS KS AS"
OTHER = {"N": "S", "S": "N"}


@pytest.mark.parametrize(
    ("north", "south", "points", "north_says"),
    [
        ("7C 8C 9C JC QC KC AC 8D TD", NOTHING, (70, 0), Announcement(4)),
        ("7C 8C 9C TC JC 7D 9D JD KD", "JS QS KS AS 7S 8S 9S 8D AD", (50, 0), Announcement(5)),
        ("7C 8C 9C 7D 8D 9D JD KD AD", "8S 9S TS QS AS JC KC TD QD", (0, 20), Announcement(3, "9")),
        (
            "7H 8H 9H 7D 9D JD KD 7C 9C",
            "7S 8S 9S QS AS JC KC TD QD",
            (20, 0),
            Announcement(3, "9", True),
        ),
        (
            "QC KC AC 7D 8D 9D JD KD 7C",
            "QS KS AS 7S 9S JC 9C TD QD",
            (40, 20),
            Announcement(3, "A", False),
        ),
        ("7C 9C JC KC 8D TD QD AD 8S", NOTHING, (0, 0), Announcement(0)),
    ],
)
def test_the_contest_of_sequences(north, south, points, north_says):
    deal = Deal({"N": north, "S": south}, "AH", "N")
    for record in (deal, deal.view("N"), pickle.loads(pickle.dumps(deal.view("S")))):
        assert tuple(record.sequence_points().values()) == points
        assert record.announcements["N"] == north_says
        assert [bool(runs) for runs in record.sequences.values()] == [p > 0 for p in points]


def minimax(deal, hands, led, seat):
    """The leader's lead over the rest of the round, for each legal card, without pruning."""
    values = {}
    for card in [c for c in hands[seat] if led and c[1] == led[1]] or hands[seat]:
        rest = hands | {seat: [other for other in hands[seat] if other != card]}
        gain, mover = 0, OTHER[seat]
        if led:
            mover = seat if reference.winner_of([led, card], deal.trump, deal.ten_low) else mover
            gain = sum(reference.card_points(c, deal.trump) for c in (led, card))
            gain = (gain + 10 * (not rest[seat])) * (1 if mover == deal.leader else -1)
        later = minimax(deal, rest, None if led else card, mover).values()
        values[card] = gain + (max if mover == deal.leader else min)(later, default=0)
    return values


@settings(max_examples=60)
@given(st.integers(0), st.integers(9, 17) | st.integers(8, 11), st.booleans())
def test_every_card_has_its_minimax_value(seed, played, ten_low):
    deal = reference.random_round(seed, played, ten_low=ten_low)
    taken = {seat: deal.points()[seat] + deal.sequence_points()[seat] for seat in "NS"}
    so_far = taken[deal.leader] - taken[OTHER[deal.leader]]
    led = deal.current_trick and deal.current_trick.cards[0]
    expected = minimax(deal, {seat: deal.hand(seat) for seat in "NS"}, led, deal.turn)
    assert solve(deal).cards == {card: so_far + value for card, value in expected.items()}
    assert solve(deal, OTHER[deal.leader]).value == -solve(deal).value


@pytest.mark.parametrize("seed", range(20))
def test_the_value_of_a_whole_round_is_its_score_under_best_play(seed):
    deal = reference.random_round(seed, ten_low=seed % 2 == 1)
    value = solve(deal, "N").value
    while deal.turn:
        deal.play(solve(deal).card)
    assert deal.score()["N"] - deal.score()["S"] == value
    assert deal.winner == ("N" if value > 0 else "S" if value else None)


def test_the_ten_ranks_by_the_option_and_nobody_has_to_trump():
    hands = {"N": "TC 7H 9H JH KH 8D TD QD AD", "S": "KC " + NOTHING[3:]}
    assert Deal(hands, "8S", "N", played="TC KC").turn == "N"
    assert Deal(hands, "8S", "N", played="TC KC", ten_low=True).turn == "S"
    assert len(Deal(hands, "8S", "N", played="7H").legal_cards()) == 9
    with pytest.raises(IllegalPlayError, match=r"7S .* follow suit \(clubs\)"):
        Deal(hands, "8S", "N", played="TC 7S")


def twins(deal):
    """Every deal that the seat to play cannot tell from this one."""
    view, opponent = deal.view(deal.turn), OTHER[deal.turn]
    gone = [card for card in deal.hands[opponent] if card in deal.played]
    unseen = set(reference.PACK) - {deal.turned, *gone, *deal.hands[deal.turn]}
    for held in itertools.combinations(sorted(unseen), 9 - len(gone)):
        try:
            hands = deal.hands | {opponent: [*held, *gone]}
            twin = Deal.from_dict(deal.to_dict() | {"hands": hands})
        except IllegalPlayError:
            continue
        if (twin.announcements, twin.sequences) == (view.announcements, view.sequences):
            yield twin


def rounds_with_each_kind_of_contest():
    found = {}
    for seed in range(1500):
        deal = reference.random_round(seed)
        said = deal.announcements["N"]
        found.setdefault((len(said._strength), bool(deal.sequences["N"])), seed)
    assert len(found) >= 5
    return list(found.values())


@pytest.mark.parametrize("seed", rounds_with_each_kind_of_contest())
def test_the_sampled_hands_are_exactly_those_that_fit(seed):
    deal = reference.random_round(seed, 12)
    if deal.turn == "N":
        deal.play(deal.legal_cards()[0])
    worlds = deal.view("S")._worlds()
    numbered = [cards_of(worlds.hand_number(number)) for number in range(worlds.deals)]
    assert sorted(numbered) == sorted(twin.hand("N") for twin in twins(deal))


@pytest.mark.parametrize("played", range(0, 14, 2))
def test_exchanging_hidden_cards_never_changes_a_seeded_decision(played):
    deal, rng = reference.random_round(played, played + played % 3 % 2), random.Random(1)
    seat, worlds = deal.turn, deal.view(deal.turn)._worlds()
    gone = [card for card in deal.hands[OTHER[seat]] if card in deal.played]
    others = (cards_of(worlds.hand_number(rng.randrange(worlds.deals))) for _ in range(50))
    held = next(hand for hand in others if hand != deal.hand(OTHER[seat]))
    twin = Deal.from_dict(deal.to_dict() | {"hands": deal.hands | {OTHER[seat]: held + gone}})
    views = deal.view(seat), twin.view(seat)
    assert advise(views[0], samples=20, seed=1) == advise(views[1], samples=20, seed=1)
    for level in LEVELS:
        assert len({choose(view, level, samples=20, seed=1) for view in views}) == 1


def test_it_plays_to_win_the_round_rather_than_for_points():
    sacrifices = 0
    for seed in range(150):
        deal = reference.random_round(seed, 10)
        advice = advise(deal.view(deal.turn), samples=150, seed=1)
        chosen = advice.cards[advice.card]
        assert chosen.expected > max(e.expected for e in advice.cards.values()) - 0.01
        sacrifices += chosen.margin < max(e.margin for e in advice.cards.values()) - 1
    assert sacrifices


def test_the_rule_player_beats_random_and_the_full_player_beats_it():
    for levels in (("rules", "random"), ("full", "rules")):
        result = contest(*levels, 20, samples=6, seed=1, threads=1)
        assert result.wins > result.losses


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"turned": "7C"}, "7C is given twice"),
        ({"played": "AH"}, "turned card is out of play"),
        ({"announced": Announcement(3)}, "must say their top card"),
        ({"announced": Announcement(3, "9")}, "whether theirs is in trumps"),
        ({"announced": Announcement(4)}, "must show"),
        ({"announced": Announcement(4), "shown": "8H 9H TH"}, "not what they announced"),
        ({"shown": "8H 9H JH"}, "8H is shown, but is in no sequence"),
        ({"shown": "TD JD QD"}, "JD is given twice"),
        ({"played": "7H 7C 8H 8C 9H"}, r"no deal can explain 9H \(card 5, by N\)"),
        ({"shown": "8H 9H TH", "leader": "S", "played": "7C 8D 8C TC"}, "8D .* follow suit"),
    ],
)
def test_an_impossible_view_is_refused_by_name(arguments, message):
    with pytest.raises(ValueError, match=message):
        View("S", "7C 8C 9C 7D 9D JD KD 7S 9S", **{"turned": "AH", "leader": "N"} | arguments)


def test_the_coach_speaks_both_languages():
    deal = reference.random_round(5)
    while deal.turn:
        view = deal.view(deal.turn)
        verdict = judge(view, view.legal_cards()[0], samples=20, seed=1)
        assert verdict.card in verdict.explain("nl") != verdict.explain("en")
        assert "chance to win the round" in verdict.advice.explain("en")
        assert "kans om de ronde te winnen" in verdict.advice.explain("nl")
        deal.play(verdict.card)
