"""Cards as people write them, in English and Dutch."""

import json
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from klaverjas import (
    PACK,
    AmbiguousCardError,
    Deal,
    InvalidCardError,
    Match,
    View,
    klaberjass,
    parse_cards,
)
from tests.klaverjas.reference import card_name

HAND = "AS JH 9H 7H JD 7D KC JC"
CONTRACT = {"trump": "H", "declarer": "S", "leader": "W"}


@pytest.mark.parametrize(
    "text",
    [
        "♠A ♥B ♥9 ♥7 ♦B ♦7 ♣H ♣B",
        "A♠ B♥ 9♥ 7♥ B♦ 7♦ H♣ B♣",
        "♠a♥b♥9♥7♦b♦7♣h♣b",
        "A ♠ B ♥ 9 ♥ 7 ♥ B ♦ 7 ♦ H ♣ B ♣",
        "♤ A, ♡ B, ♥️ 9, ♥ 7, ♢ B, ♦ 7, ♧ H, ♣ B",
        "AS BH 9H 7H BD 7D HC BC",
        "sa hb h9 h7 rb r7 ♣h kb",
        "AS BH 9H 7H BR 7R klaverheer BK",
        "schoppenaas hartenboer hartennegen harten7 ruitenboer ruitenzeven klaverenheer klaverboer",
        "Schoppen aas, harten boer, harten nel, harten 7, ruiten B, ruiten-zeven, klaver koning, "
        "boer van klaveren",
        "the ace of spades, jack of hearts, 9 of hearts, 7 hearts, JD, 7D, king of clubs, JC",
    ],
)
def test_one_hand_in_many_spellings(text):
    assert parse_cards(text) == HAND.split()


def test_every_card_in_dutch_and_in_english():
    for card in PACK:
        rank, suit = card
        dutch = rank.translate(str.maketrans("JQK", "BVH")).replace("T", "10")
        symbol, letter = ("♣♦♥♠"["CDHS".index(suit)], "KRHS"["CDHS".index(suit)])
        spellings = [suit + rank, dutch + symbol, symbol + dutch, card_name(card, "nl")]
        spellings += [card_name(card), dutch + suit]
        spellings += [] if card == "KC" else [dutch + letter, letter + dutch]
        for spelling in spellings:
            assert parse_cards(spelling) == parse_cards([spelling.lower()]) == [card], spelling


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("KH", "KH"),
        ("hk ks ah", "KH KS AH"),
        ("♥J KH", "JH KH"),
        ("BH KH 7C", "JH KH 7C"),
        ("10s kh", "TS KH"),
        ("S10 HK", "TS KH"),
        ("hartenboer KH", "JH KH"),
    ],
)
def test_among_english_letters_kh_is_the_king_of_hearts(text, cards):
    assert parse_cards(text) == cards.split()


@pytest.mark.parametrize(
    "text",
    [
        *("RB KH", "hk 7k", "HH KH", "SV KH 7H", "7C 7R KH", "♥B KH", "V♠ HK"),
        *("SA H9 S10 KH", "AS 9H 10S HK", "H", "♠ A H 7", "H 7 S A"),
    ],
)
def test_where_h_may_be_the_king_or_hearts_that_is_said(text):
    with pytest.raises(
        AmbiguousCardError, match=r"H could be the king \(heer\) or hearts"
    ) as error:
        parse_cards(text)
    assert "de heer zijn of harten" in error.value.explain("nl")


def test_dutch_letters_in_the_hand_make_kh_ambiguous_among_the_played_cards():
    hand = "SA HB H9 H7 RB R7 K7 KB"
    assert View("S", hand, **CONTRACT, played="♣H K8").played == ["KC", "8C"]
    with pytest.raises(AmbiguousCardError):
        View("S", hand, **CONTRACT, played="KH")
    with pytest.raises(AmbiguousCardError):
        klaberjass.View("S", f"{hand} S7", turned="KH", leader="S")
    hands = Match(seed=1).to_dict()["history"][0]["hands"]
    dutch = {seat: " ".join(cards).replace("D", "R") for seat, cards in hands.items()}
    with pytest.raises(AmbiguousCardError):
        Deal(dutch, **CONTRACT)


@pytest.mark.parametrize(
    "text",
    [
        "♥♠",
        "♦♥",
        "BV",
        "♠AH7",
        "kings",
        "RS",
        "harten",
        "♠A 10 7♥",
        "♣ A 10 9H",
        "JH 7 AS",
        "♠ A x x",
        "♠ A 7 ♥ B ♠ 8",
        "♦ 7 V 8 ♥ A B ♣ 10 8 H ♠",
        "AT8.K.J9.Q7",
    ],
)
def test_what_is_no_card_is_refused(text):
    with pytest.raises(InvalidCardError):
        parse_cards(text)


@given(st.text("789AHKS♥♠BR ,", max_size=8))
def test_no_symbol_is_ever_read_as_a_rank_or_dropped(text):
    try:
        cards = parse_cards(text)
    except InvalidCardError:
        return
    signs, suits = len(text.replace(" ", "").replace(",", "")), text.count("♥") + text.count("♠")
    assert signs in (2 * len(cards), len(cards) + suits)
    assert sum(card[1] == "H" for card in cards) >= text.count("♥")


@pytest.mark.parametrize(
    "text",
    [
        "♣ A 10 8 ♦ H ♥ B 9 ♠ V 7",
        "♣A108♦H♥B9♠V7",
        "♣ A-10-8 / ♦ K / ♥ J-9 / ♠ Q-7",
        "Klaveren: aas, tien en acht; ruiten: heer; harten: boer, nel; schoppen: vrouw, 7",
        "K: A 10 8 R: H H: B 9 S: V 7",
        "C AT8 D K H J9 S Q7",
        "C=AT8 D=K H=J9 S=Q7",
        "{klaveren A 10 8 + ruiten H + harten B 9 & schoppen V 7}",
        "AT8C KD J9H Q7S",
        "A 10 8 ♣ H ♦ B 9 ♥ V 7 ♠",
        "ace ten eight of clubs, king of diamonds, jack nine of hearts, queen seven of spades",
    ],
)
def test_a_hand_listed_by_suit(text):
    assert " ".join(parse_cards(text)) == "AC TC 8C KD JH 9H QS 7S"


def test_a_hand_by_suit_in_any_mixture_of_habits_is_that_hand_or_is_refused():
    chance, read = random.Random(1), 0
    suits = ["♣♦♥♠", "CDHS", "KRHS", ["klaveren", "ruiten", "harten", "schoppen"]]
    ranks = ["789TJQKA", ["7", "8", "9", "10", *"BVHA"], ["7", "8", "9", "10", *"JQKA"]]
    for _ in range(1500):
        hand, (suit, rank) = chance.sample(PACK, 8), map(chance.choice, (suits, ranks))
        form = chance.choice(["{0} {1}", "{0}: {1}", "{0}{1}", "{1} {0}", "{1}{0}"])
        inner, void = chance.choice(["", " ", "-", ", "]), chance.choice(["", "-", None])
        groups = [
            (name, inner.join(rank["789TJQKA".index(c[0])] for c in hand if c[1] == letter) or void)
            for letter, name in chance.sample(list(zip("CDHS", suit, strict=True)), 4)
        ]
        parts = [form.format(*group) for group in groups if group[1] is not None]
        text = chance.choice([" ", ", ", "\n", " / "]).join(parts)
        with suppress(InvalidCardError):
            assert sorted(parse_cards(text)) == sorted(hand), text
            read += 1
    assert read > 800


def test_suits_and_announcements_in_dutch(cli):
    for word, suit in {"k": "C", "R": "D", "klaver": "C", "Ruiten": "D", "schoppen": "S"}.items():
        assert View("S", HAND, **CONTRACT | {"trump": word}).trump == suit
    line = "klaberjass advise --hand 'QC KC AC 7D 9D JD KD JH 9H' --turned ♥A --leader Z"
    english, dutch, lower = (
        cli(f"{line} --samples 20 --seed 1 --announced '3 {top}'") for top in "Qv9"
    )
    assert english == dutch != lower


def test_advice_on_a_dutch_hand_is_that_on_the_english_one(cli):
    line = "klaverjas advise --trump H --declarer S --leader S --samples 8 --seed 1 --json"
    status, output, _ = cli(f"{line} --hand '♠A ♥B ♥9 ♥7 ♦B ♦7 ♣H ♣B'")
    assert (status, sorted(json.loads(output)["cards"])) == (0, sorted(HAND.split()))
    assert output == cli(f"{line} --hand '{HAND}'")[1]
    assert "H could be the king" in cli(f"{line} --hand 'SA HB H9 H7 RB R7 KH KB'")[2]


def test_the_table_asks_what_kh_means_only_after_dutch_letters(cli, tmp_path):
    record = klaberjass.Match(seed=1).to_dict()
    hands = {"S": "AD KC KH 7C 9C 7H 9H 7D 9D", "N": "8D 8C TC 8H TH 7S 9S JS KS"}
    record["history"] = [{"hands": hands, "turned": "AS", "played": []}]

    def played_after(typed):
        path = tmp_path / "game.json"
        path.write_text(json.dumps(record), "utf-8")
        output = cli(f"klaberjass play --level rules --save {path}", typed)[1]
        played = json.loads(path.read_text("utf-8"))["history"][0]["played"]
        return played[:3:2], "H could be the king" in output

    assert played_after("ad\nkh\n") == (["AD", "KH"], False)
    assert played_after("ra\nkh\nklaver heer\n") == (["AD", "KC"], True)
