"""Free choice of trumps, a match to a total, playing for the match, and undo."""

import json
import statistics

import pytest

import klaverjas
from klaverjas import (
    BiddingView,
    IllegalPlayError,
    Match,
    Standing,
    View,
    advise,
    advise_trumps,
    choose,
    klaberjass,
)
from klaverjas._klaverjas.players.estimates import FULL, card_worlds
from klaverjas._pack import cards_of
from tests.klaverjas import reference


def play_on(match, player=choose, steps=10**6):
    while match.phase != "over" and steps:
        if match.phase == "scored":
            match.next_deal()
        match.play(player(match.view(match.turn), "rules"))
        steps -= 1
    return match


@pytest.mark.parametrize(("first_speaker", "order"), [("leader", "SWNE"), ("dealer", "ESWN")])
def test_in_free_choice_the_first_speaker_must_choose_after_four_passes(first_speaker, order):
    match = Match(bidding="free", first_speaker=first_speaker, seed=1)
    for seat in order:
        assert match.view(seat).legal_calls() == [*"CDHS", "pass"]
        match.play("pas")
    with pytest.raises(IllegalPlayError, match="must name trumps"):
        match.play("pass")
    match.play("harten")
    assert (match.deal.declarer, match.turn, match.deal.bidding["passes"]) == (order[0], "S", 4)
    assert Match.from_dict(match.to_dict()).calls == match.calls


def test_a_seat_that_passed_in_free_choice_probably_has_no_strong_suit():
    def strong_hands(passes):
        bidding = {"method": "free", "passes": passes}
        hand = "7C TC QC 8D 9D 7H 8S QS"
        view = View("S", hand, trump="H", declarer="SWNE"[passes], leader="S", bidding=bidding)
        drawn = list(map(card_worlds(view, FULL).sample, range(3000)))
        holds = [{"JS", "9S"} <= set(cards_of(hands[3])) for hands, *_ in drawn]
        return statistics.fmean(holds, [weight for _, weight, _ in drawn])

    assert strong_hands(2) < strong_hands(0) / 2


def test_free_choice_names_a_strong_suit_and_passes_a_weak_hand():
    for hand, call in (("JD 9D AD TD 7D AS AC 7H", "D"), ("7H 8H 7C 8C 7D 8D 7S 8S", "pass")):
        view = BiddingView("S", hand, bidding="free", passes=1)
        assert advise_trumps(view, samples=200, seed=1).choice == choose(view, "rules") == call


def test_a_match_to_a_total_ends_in_the_deal_that_reaches_it():
    match = play_on(Match(target=600, bidding="free", signals="standard", seed=2))
    before = [sum(line.score[side] for line in match.sheet[:-1]) for side in ("NS", "EW")]
    assert max(before) < 600 <= match.totals[match.winner]
    assert match.deal.standing == Standing(*before, target=600)
    again = Match.from_dict(json.loads(json.dumps(match.to_dict())))
    assert (again.phase, again.target, again.signals) == ("over", 600, "standard")
    with pytest.raises(ValueError, match="not both"):
        Match(length=4, target=600)


def test_only_the_last_deals_have_a_standing_and_each_side_sees_its_own_total_first():
    assert Match().view("S").standing is Match(length=1).view("S").standing is None
    match = play_on(Match(length=2, seed=1), steps=34)
    ours, theirs = match.totals.values()
    assert match.view("N").standing == Standing(ours, theirs, deals_left=1)
    assert match.view("E").standing == Standing(theirs, ours, deals_left=1)


def view_at(deal, standing):
    seen = deal.view(deal.turn)
    contract = {"trump": deal.trump, "declarer": deal.declarer, "leader": deal.leader}
    return View(seen.seat, seen.hand, played=deal.played, standing=standing, **contract)


def test_the_last_card_wins_the_match_exactly_when_its_score_closes_the_gap():
    deal = reference.random_deal(1, 31)
    (score,) = (int(each.expected) for each in advise(deal.view(deal.turn)).cards.values())
    for ahead, chance in ((1, 1), (0, 0.5), (-1, 0)):
        standing = Standing(1000 - score + ahead, 1000, deals_left=1)
        (found,) = advise(view_at(deal, standing), samples=2).cards.values()
        assert (found.expected, found.win_chance) == (score, chance)


def test_a_side_that_is_far_behind_takes_a_contract_that_it_would_otherwise_pass():
    def call(standing):
        view = BiddingView("S", "JH 7H 8H AS 7S 8C 7D 8D", offered="H", passes=3, standing=standing)
        return advise_trumps(view, samples=1500, seed=1)

    ahead, behind = (
        call(Standing(1350, 1200, deals_left=1)),
        call(Standing(1200, 1350, deals_left=1)),
    )
    assert ahead.choice == "pass"
    assert ahead.options["pass"].win_chance > 0.7 > 0.4 > behind.options["pass"].win_chance
    assert "chance to win the match" in behind.explanation


def test_the_match_is_preferred_to_the_points_of_the_deal():
    given_up = 0
    for seed in range(40):
        view = view_at(reference.random_deal(seed, 16), Standing(1200, 1260, deals_left=1))
        advice = advise(view, weighted=False, samples=100, seed=1)
        best, found = advice.cards[advice.card], advice.cards.values()
        assert best.win_chance > max(each.win_chance for each in found) - 0.02
        given_up += best.expected < max(each.expected for each in found) - 2
    assert given_up


@pytest.mark.parametrize("text", ["1200-1350", " 1.200 – 1,350", "1200 1350", "1200:1350"])
def test_a_standing_as_people_write_it(text):
    assert Standing.parse(text, deals_left=1) == Standing(1200, 1350, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--standing 1200-1350", "--deals-left or --target"),
        ("--standing 1200 --deals-left 1", "two totals"),
        ("--standing 1200-1350 --deals-left 0", "this one included"),
        ("--standing 1200-1550 --target 1,500", "is over"),
    ],
)
def test_a_standing_that_cannot_be_is_refused(cli, options, message):
    status, _, errors = cli(f"klaverjas advise --hand 'JH 9H AH 7H AS TS 8C 7D' {options}")
    assert status == 2
    assert message in errors


@pytest.mark.parametrize(
    ("match", "player"),
    [
        (Match(bidding="free", length=2, seed=3), choose),
        (klaberjass.Match(seed=3), klaberjass.choose),
    ],
)
def test_undo_returns_to_each_earlier_turn_also_in_the_deal_before(match, player):
    turns = []
    for _ in range(45):
        if match.phase == "scored":
            match.next_deal()
        if match.turn == "S":
            turns.append(match.to_dict()["history"])
        play_on(match, player, 1)
    while turns:
        match.undo("S")
        assert (match.turn, match.to_dict()["history"]) == ("S", turns.pop())
    with pytest.raises(ValueError, match="nothing to take back"):
        match.undo("S")


@pytest.mark.parametrize("game", [klaverjas, klaberjass])
def test_redo_puts_back_each_undo_also_after_saving_until_the_match_goes_on(game):
    match, states = (
        reference.played_on(game, game.Match(seed=3), 37 if game is klaverjas else 20),
        [],
    )
    for _ in range(3):
        states.append(match.to_dict()["history"])
        match.undo("S")
    assert (match.number, len(states[0])) == (1, 2)
    while states:
        match = game.Match.from_dict(json.loads(json.dumps(match.to_dict())))
        assert match.redos == len(states)
        match.redo()
        assert (match.to_dict()["history"], match.taken_back) == (states.pop(), 3)
    match.undo("S")
    reference.played_on(game, match, 1)
    assert (match.redos, "undone" in match.to_dict()) == (0, False)
    with pytest.raises(ValueError, match="nothing to put back"):
        match.redo()


def test_the_table_takes_back_and_only_new_matches_get_signals(cli, tmp_path):
    path = tmp_path / "match.json"
    card = Match(seed=5).view("S").hand[0]
    line = f"klaverjas play --samples 2 --save {path}"
    output = cli(f"{line} --seed 5 --lang nl", f"terug\nH\n{card}\nterug\nstop\n")[1]
    assert "niets om terug te nemen" in output
    match = Match.from_dict(json.loads(path.read_text("utf-8")))
    assert (match.deal.trump, match.deal.played, match.signals) == ("H", [], "standard")
    path.write_text(json.dumps(Match(seed=5).to_dict()), "utf-8")
    assert cli(line, "H\nundo\nquit\n")[0] == 0
    match = Match.from_dict(json.loads(path.read_text("utf-8")))
    assert (match.phase, match.signals) == ("bidding", "none")
