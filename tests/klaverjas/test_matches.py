import json

import pytest

from klaverjas import IllegalPlayError, Match, choose, klaberjass
from tests.klaverjas import reference


def advance(match, player, steps):
    for step in range(steps):
        if match.phase == "over":
            break
        if match.phase == "scored":
            match.next_deal()
        else:
            match.play(player(match.view(match.turn), "random", seed=step))
    return match


@pytest.mark.parametrize("bidding", ["forced", "turned"])
def test_a_boompje_has_sixteen_deals_and_the_deal_moves_clockwise(bidding):
    match = advance(Match(bidding=bidding, seed=1), choose, 1000)
    assert [deal.leader for deal in match.deals] == list("SWNE" * 4)
    assert match.totals["NS"] == sum(line.score["NS"] for line in match.sheet)
    assert match.winner == max(match.totals, key=match.totals.get)
    with pytest.raises(ValueError, match="match is over"):
        match.next_deal()


def test_after_four_passes_the_leader_names_another_suit():
    match = Match(bidding="turned", seed=2)
    other = next(suit for suit in "CDHS" if suit != match.offered)
    with pytest.raises(IllegalPlayError, match="or pass"):
        match.play(other)
    for seat in "SWNE":
        assert match.turn == seat
        match.play("pass")
    for call, message in (("pass", "must name trumps"), (match.offered, "another suit")):
        with pytest.raises(IllegalPlayError, match=message):
            match.play(call)
    match.play(other)
    assert (match.deal.trump, match.deal.declarer, match.deal.bidding["passes"]) == (other, "S", 4)


# What a message calls a key, where it does not use its name.
WORDS = {"length": "number of deals", "target": "game points", "leader": "seat", "history": "deal"}
GAMES = [(Match, choose, {"bidding": "turned"}), (klaberjass.Match, klaberjass.choose, {})]


@pytest.mark.parametrize(("kind", "player", "options"), GAMES)
@pytest.mark.parametrize("steps", [0, 1, 18, 35, 60])
def test_a_saved_match_goes_on_as_if_it_had_never_stopped(kind, player, options, steps):
    match = advance(kind(seed=3, **options), player, steps)
    resumed = kind.from_dict(json.loads(json.dumps(match.to_dict())))
    assert advance(resumed, player, 40).to_dict() == advance(match, player, 40).to_dict()


@pytest.mark.parametrize(("kind", "player", "options"), GAMES)
def test_a_damaged_save_is_refused_with_a_value_error(kind, player, options):
    saved = advance(kind(seed=3, **options), player, 45).to_dict()
    with pytest.raises(ValueError, match="version 2"):
        kind.from_dict(saved | {"version": 2})
    first, *rest = saved["history"]
    for junk in (None, [[]], {"x": 1}, "x", 1.5):
        for key in saved:
            with pytest.raises(ValueError, match=f"{key}|{WORDS.get(key, key)}"):
                kind.from_dict(saved | {key: junk})
        for key in first:
            with pytest.raises(ValueError, match="deal 1"):
                kind.from_dict(saved | {"history": [first | {key: junk}, *rest]})


def test_saves_of_version_1_still_open():
    four, two = reference.records("saved_matches_v1.jsonl")
    for kind, record in ((Match, four), (klaberjass.Match, two)):
        totals = record.pop("expected_totals")
        assert kind.from_dict(record).totals == totals


@pytest.mark.parametrize("target", [1, 6])
def test_klaberjass_is_won_on_game_points(target):
    match = advance(klaberjass.Match(target=target, seed=4), klaberjass.choose, 1000)
    winners = [deal.winner for deal in match.deals]
    assert match.totals == {seat: winners.count(seat) for seat in "NS"}
    assert match.totals[match.winner] == target > min(match.totals.values())
    assert [deal.leader for deal in match.deals] == list("SN" * 10)[: match.number]
