"""A deal of which only the play is known, and a hand of which some cards have gone."""

import io
import json

import pytest

from klaverjas import Deal, IllegalPlayError, View, klaberjass
from klaverjas.records import read_deals
from klaverjas.words import RANK_NAMES, SEAT_NAMES, SUIT_NAMES
from tests.klaverjas import reference
from tests.klaverjas.reference import card_name, name_of

DEAL = reference.random_deal(11, 32)
CONTRACT = f"--trump {DEAL.trump} --declarer {DEAL.declarer} --leader {DEAL.leader}"
DECLARER, LEADER = name_of(DEAL.declarer, SEAT_NAMES), name_of(DEAL.leader, SEAT_NAMES)
TRUMP = name_of(DEAL.trump, SUIT_NAMES)
HEADING = f"{DECLARER} speelt {TRUMP}, {LEADER} komt uit"


def dutch_letters(card):
    rank = {"J": "B", "Q": "V", "K": "H", "T": "10"}.get(card[0], card[0])
    return {"C": "K", "D": "R"}.get(card[1], card[1]) + rank


def by_nickname(card):
    nicknames = {f"J{DEAL.trump}": "de jas", f"9{DEAL.trump}": "Nel"}
    return nicknames.get(card, f"{name_of(card[1], SUIT_NAMES)} {card[0]}")


def typed(heading=HEADING, write=str, line="{cards}", between=" "):
    lines = [
        line.format(
            n=n, t=t, cards=between.join(map(write, t.cards)), seat=name_of(t.seats[0], SEAT_NAMES)
        )
        for n, t in enumerate(DEAL.tricks, start=1)
    ]
    return "\n".join([heading, *lines, ""])


def read(text):
    return [value for _, value in read_deals(io.StringIO(text))]


@pytest.mark.parametrize("rules", ["rotterdam", "amsterdam"])
def test_the_hands_follow_from_the_play(rules):
    for seed in range(20):
        deal = reference.random_deal(seed, 32, rules=rules)
        record = deal.to_dict()
        del record["hands"]
        assert Deal.from_dict(record) == deal


@pytest.mark.parametrize(
    "text",
    [
        typed(write=lambda card: card_name(card, "nl"), between=", "),
        typed(write=lambda card: f"{name_of(card[1], SUIT_NAMES)} {name_of(card[0], RANK_NAMES)}"),
        typed(write=lambda card: f"{name_of(card[1], SUIT_NAMES)} {card[0]}", line="{n} {cards}"),
        typed(write=card_name, line="Trick {n}: {cards}"),
        typed(write=dutch_letters, line="{n}. {seat}: {cards} ({t.roem} roem)  # mooi"),
        typed(
            f"\ufeffSpel 3\nTroef: {TRUMP}\nSpeler: {DECLARER}\n\nUitkomst = {LEADER}", str.lower
        ),
        typed(f"trump {DEAL.trump} declarer {DEAL.declarer} leader {DEAL.leader}, Rotterdam rules"),
        f"{HEADING}\n{' '.join(DEAL.played)}",
        typed(f"{DECLARER} maakt {TRUMP} troef, {LEADER} komt uit", by_nickname, between=", "),
        typed(f"{DECLARER} speelt op {TRUMP}\n{LEADER} komt uit", between=" en "),
        typed(f"{DEAL.declarer} makes {DEAL.trump} trumps and {DEAL.leader} leads"),
        typed(line="{cards} -> {t.winner}, {t.points} punten")
        + "Wij {NS} zij {EW}".format(**DEAL.score()),
    ],
    ids=range(12),
)
@pytest.mark.filterwarnings("error")
def test_a_deal_as_people_type_it(text):
    assert [Deal.from_dict(each) for each in read(f"{text}\n{text}")] == [DEAL, DEAL]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (f" {DEAL.played[9]}", "", "line 4: trick 3 has 3 cards"),
        (DEAL.played[9], "hartenbeer", "line 4: 'hartenbeer' is not a card"),
        (DEAL.played[9], DEAL.played[0], f"twice, in tricks 1 and 3; not given: {DEAL.played[9]}"),
        (f", {LEADER} komt uit", "", 'no "leader"'),
        (" komt uit", " komt laat uit", "line 1: cannot read"),
        (DEAL.played[4], f"3. {DEAL.played[4]}", "line 3: this is trick 2"),
        (
            DEAL.played[0],
            f"{name_of(DEAL.tricks[0].seats[1], SEAT_NAMES)}: {DEAL.played[0]}",
            "not the turn",
        ),
    ],
)
def test_a_slip_is_named_and_the_next_deal_is_still_reviewed(cli, tmp_path, old, new, message):
    path = tmp_path / "deals.txt"
    path.write_text(typed().replace(old, new) + typed(), "utf-8")
    status, output, errors = cli(f"klaverjas review {path} --seats S --samples 1 --json")
    assert (status, json.loads(output)["hands"]) == (1, DEAL.hands)
    assert message in errors


def test_a_revoke_is_named_with_its_trick_and_seat(cli):
    hands = {
        "W": "AC KC 7D 8D 9D TD JD QD",
        "N": "7C 8C KD AD 7S 8S 9S TS",
        "E": "9C TC JS QS KS AS 7H 8H",
        "S": "JC QC 9H TH JH QH KH AH",
    }
    deal = Deal(hands, "H", "S", "W", played="AC 7C 9C JC KC 8C TC QC")
    while deal.turn:
        deal.play(deal.legal_cards()[0])
    played = " ".join({"8C": "7S", "7S": "8C"}.get(card, card) for card in deal.played)
    with pytest.raises(IllegalPlayError, match="North revoked in trick 2") as caught:
        Deal.from_played(played, "H", "S", "W")
    assert (caught.value.trick, caught.value.seat) == (2, "N")
    line = f"klaverjas review --played '{played}' --trump H --declarer S --leader W --lang nl"
    status, _, errors = cli(line)
    assert status == 2
    assert "je moet kleur bekennen (klaveren); Noord verzaakt in slag 2 met schoppenzeven" in errors


def test_the_options_give_the_contract(cli, tmp_path):
    path = tmp_path / "tricks.txt"
    path.write_text(typed(""), "utf-16", newline="\r\n")
    options = f"{CONTRACT} --seats N --samples 1 --seed 1"
    status, output, _ = cli(f"klaverjas review {path} {options}")
    assert (status, output) == cli(
        f"klaverjas review --played '{' '.join(DEAL.played)}' {options}"
    )[:2]
    assert "Score: NS {NS}, EW {EW}".format(**DEAL.score()) in output


def test_a_view_takes_the_cards_still_in_hand():
    for played in range(0, 32, 3):
        deal = reference.random_deal(played, played)
        contract = {"trump": deal.trump, "declarer": deal.declarer, "leader": deal.leader}
        assert View("S", deal.hand("S"), played=deal.played, **contract) == deal.view("S")
    with pytest.raises(ValueError, match=r"has 2 cards.* after playing 7C it has 7"):
        View("S", "JH 9H", trump="H", declarer="S", leader="S", played="7C")
    table = {"turned": "AH", "leader": "S", "played": "7C AC"}
    rest = "8C TC 7D 9D JD KD 7S 9S"
    assert klaberjass.View("S", rest, **table) == klaberjass.View("S", f"7C {rest}", **table)
