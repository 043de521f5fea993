"""Every card and result in a typed deal is used or reported."""

import io
import json
import random
import sys

import pytest

from klaverjas.records import deal_with_notes, read_deals
from klaverjas.words import SEAT_NAMES, SUIT_NAMES
from tests.klaverjas import reference
from tests.klaverjas.reference import card_name, name_of

CONTRACT = "Zuid speelt harten, West komt uit"
TRICKS = """AD 9D KD 8D
AS QS 9S 8S
8C 7C 9C KC
TD 7D TH AH
TS KS 7S JH
AC QH JC 7H
8H 9H JS QC
JD QD TC KH
"""


def read(text):
    ((_, record),) = read_deals(io.StringIO(text))
    if isinstance(record, ValueError):
        raise record
    return deal_with_notes(record, "rotterdam", "none")


def test_a_dutch_deal_with_its_signals_and_its_score():
    deal, notes = read(f"{CONTRACT}, met seinen\n{TRICKS}Wij 0 zij 182, nat\n")
    assert (deal.signals, deal.score(), notes) == ("standard", {"NS": 0, "EW": 182}, [])


@pytest.mark.parametrize(
    ("result", "is_right"),
    [
        *(
            (text, True)
            for text in (
                "Score: NS 0, EW 182",
                "Uitslag 0-182",
                "182 - 0",
                "Zuid gaat nat",
                "Wij/Zij: 0/182",
                "Zij 162 + 20 roem",
                "We 0, they 182",
                "N-Z 0 O-W 182 (nat)",
                "Eindstand 0-182",
                "South goes down",
            )
        ),
        *(
            (text, False)
            for text in ("Wij 182 zij 0", "Uitslag 0-162", "Pit!", "West gaat nat", "Stand 1 2 3")
        ),
    ],
)
def test_a_result_is_checked_against_the_cards(result, is_right):
    deal, notes = read(f"{CONTRACT}\n{TRICKS}{result}")
    assert (len(deal.played), [note[:8] for note in notes]) == (
        32,
        [] if is_right else ["line 10:"],
    )


@pytest.mark.parametrize(
    ("words", "signals"),
    [
        ("we seinen", "standard"),
        ("er wordt geseind", "standard"),
        ("we seinen niet", "none"),
        ("er wordt niet geseind", "none"),
    ],
)
def test_signals_may_be_denied(words, signals):
    assert read(f"{CONTRACT}, {words}\n{TRICKS}")[0].signals == signals


TURNED = {"method": "turned", "offered": "H", "passes": 3}
FREE = {"method": "free", "passes": 3, "first_speaker": "leader"}


@pytest.mark.parametrize(
    ("heading", "bidding"),
    [
        (f"Harten gedraaid\nWest past, Noord past, Oost past\n{CONTRACT}", TURNED),
        ("Gever: Zuid, West, Noord en Oost passen. Gedraaid: harten. Zuid gaat", TURNED),
        ("Hearts turned; W, N and E pass; South takes; West leads", TURNED),
        (f"{CONTRACT}\ngedraaid: ♥\ngepast: West, Noord, Oost", TURNED),
        (f"{CONTRACT}, gedraaid, na 3 keer pas", TURNED),
        (f"Vrije keuze\nWest: pas\nNoord: pas\nOost: pas\n{CONTRACT}", FREE),
        (
            "Free choice. West passes, North passes, East passes, South plays hearts. West leads",
            FREE,
        ),
        (
            f"Vrije keuze, Zuid past, iedereen past\n{CONTRACT}",
            FREE | {"passes": 4, "first_speaker": "dealer"},
        ),
        ("Vrije keuze\nWest: pas\nNoord: pas\nOost: pas\nZuid: harten\nWest komt uit", FREE),
        ("Free choice: W pass, N pass, E pass, S hearts; West leads", FREE),
        ("Gedraaid: harten; West: pas; Zuid: speel; uitkomst West", TURNED),
        ("Zuid neemt de gedraaide harten, West komt uit", TURNED),
        *(
            (f"Hearts turned. West passed, South {took}. West leads", TURNED)
            for took in ("took it", "plays it", "accepted", "neemt aan", "neemt hem aan")
        ),
        *(
            (f"{turned}. Zuid speelt, West komt uit", TURNED)
            for turned in (
                "Turned card: 7 of hearts",
                "Gedraaide kaart: hartenaas",
                "Harten 7 gedraaid",
                "♥10 gedraaid",
                "Harten gedraaid. We play without signals",
                "Harten gedraaid, we spelen Rotterdams",
            )
        ),
        ("Harten gedraaid. West past en komt uit, Zuid speelt", TURNED),
        ("Harten gedraaid. Zuid speelt en komt uit West", TURNED),
        ("Harten gedraaid. Zuid speelt en West komt uit", TURNED),
        (
            "Klaver gedraaid, iedereen past. West speelt harten en komt uit",
            TURNED | {"offered": "C", "passes": 4},
        ),
        ("Verplicht: West speelt harten, West komt uit", {"method": "forced"}),
        (
            "Ruiten gedraaid, iedereen past, West kiest harten, Zuid deelt",
            TURNED | {"offered": "D", "passes": 4},
        ),
    ],
)
def test_how_trumps_were_chosen(heading, bidding):
    deal, notes = read(f"{heading}\n{TRICKS}")
    assert (deal.trump, deal.bidding, notes) == ("H", bidding, [])


@pytest.mark.parametrize(
    ("heading", "message"),
    [
        ("Harten gedraaid, Oost past, Noord speelt, West komt uit", "E cannot have passed"),
        (f"Ruiten gedraaid, {CONTRACT}", "W chooses trumps, not S"),
        ("Iedereen past, West speelt harten, West komt uit", "the suit that was offered"),
        (f"Verplicht, West past, {CONTRACT}", "nobody can pass"),
        ("Harten gedraaid, ik speel, West komt uit", "your seat in place of 'ik'"),
        (f"{CONTRACT}. Het regende buiten hard", "cannot read 'Het regende buiten hard'"),
    ],
)
def test_calls_that_cannot_be_are_refused(heading, message):
    with pytest.raises(ValueError, match=message):
        read(f"{heading}\n{TRICKS}")


def test_passes_without_a_method_say_what_is_assumed():
    deal, (note,) = read(f"West past\n{CONTRACT}\n{TRICKS}")
    assert (deal.bidding, "taken to be turned" in note) == (TURNED, True)


def test_jas_and_nel_are_of_the_turned_suit_unless_all_passed():
    tricks = TRICKS.replace("JH", "jas").replace("9H", "nel")
    deal, _ = read(f"Harten gedraaid, Zuid speelt, West komt uit\n{tricks}")
    assert deal.played == TRICKS.split()
    with pytest.raises(ValueError, match="'jas' is not a card"):
        read(f"Harten gedraaid, iedereen past, West speelt, West komt uit\n{tricks}")


@pytest.mark.parametrize(
    ("note", "is_right"),
    [("(20 + stuk)", True), ("(40)", True), ("(50 + stuk)", False), ("(20)", False)],
)
def test_roem_as_it_is_called_at_the_table(note, is_right):
    text = f"""{CONTRACT}
        AC 7C QC 8C
        TC 9C KC 7H
        JH QH 8H KH {note}
        9H 7S AH TH
        AS 8S 9S JS
        TS JC KS QS
        7D 8D AD JD
        9D TD QD KD"""
    assert len(read(text)[1]) == (not is_right)


REMARKS = ["Dinsdag 3 maart, tafel 2", "Hier had hartenaas gemoeten", "Well played by North!"]
WRITERS = [str, str.lower, card_name, lambda card: card_name(card, "nl")]
NOTES = [
    "",
    " ({roem} roem)",
    " roem: {roem}",
    " -> {winner}",
    " voor {winner}",
    " ({winner})",
    ", {points} punten",
]


def written(deal, chance):
    """In a mixture of habits, with the lines that hold a false result or a remark."""
    seat, suit = name_of(deal.declarer, SEAT_NAMES), name_of(deal.trump, SUIT_NAMES)
    lines, doubtful = [f"{seat} speelt {suit}, {deal.leader} komt uit"], set()
    for number, trick in enumerate(deal.tricks, start=1):
        note, is_false = chance.choice(NOTES), chance.random() < 0.2
        others = sorted(set("NESW") - {trick.winner, trick.seats[0]})
        facts = {
            "roem": trick.roem + 20 * is_false,
            "points": trick.points + is_false,
            "winner": name_of(others[0] if is_false else trick.winner, SEAT_NAMES),
        }
        start = chance.choice(["", f"{number}. ", f"Slag {number}: ", f"{trick.seats[0]}: "])
        cards = chance.choice([" ", ", ", " - "]).join(map(chance.choice(WRITERS), trick.cards))
        lines.append(start + cards + note.format(**facts))
        doubtful |= {len(lines)} if is_false and note else set()
        if chance.random() < 0.15:
            lines.append(chance.choice(REMARKS))
            doubtful.add(len(lines))
    is_false, form = chance.random() < 0.3, chance.choice(["Wij {} zij {}", "Score {}-{}"])
    lines.append(form.format(deal.score()["NS"] + is_false, deal.score()["EW"]))
    return "\n".join(lines), doubtful | ({len(lines)} if is_false else set())


def test_a_deal_in_any_mixture_of_habits_is_that_deal_with_a_note_on_each_doubtful_line():
    for seed in range(120):
        deal = reference.random_deal(seed, 32)
        text, doubtful = written(deal, random.Random(seed))
        found, notes = read(text)
        assert (found, {int(note.split()[1][:-1]) for note in notes}) == (deal, doubtful), text


def test_the_command_warns_of_a_score_that_differs(cli, tmp_path):
    path = tmp_path / "deal.txt"
    path.write_text(f"{CONTRACT}\n{TRICKS}Wij 82 zij 80\n", "utf-8")
    status, output, errors = cli(f"klaverjas review {path} --seat N --samples 1 --json --lang nl")
    assert (status, json.loads(output)["score"]) == (0, {"NS": 0, "EW": 182})
    assert "regel 10: de genoteerde uitslag wijkt af van die van de kaarten: NZ 0, OW 182" in errors


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/zero")
@pytest.mark.parametrize("command", ["solve", "review"])
def test_input_without_an_end_is_refused(cli, command):
    status, output, errors = cli(f"klaverjas {command} /dev/zero")
    assert (bool(status), output, errors.count("\n"), "characters" in errors) == (True, "", 1, True)


def test_an_answer_without_an_end_is_refused_and_the_match_is_kept(cli, tmp_path):
    status, _, errors = cli(f"klaverjas play --save {tmp_path / 'm.json'}", "\0" * 10**5)
    assert (status, "at most 4,096 characters" in errors) == (2, True)
    assert (tmp_path / "m.json").stat().st_size


@pytest.mark.parametrize("start", ["> ", ">> {}. ", "{};", "{},"])
def test_tricks_from_an_email_or_a_spreadsheet(start):
    lines = [start.format(at) + line for at, line in enumerate(TRICKS.splitlines(), start=1)]
    found = read("\n".join(["> Zuid gaat op harten. Zuid heeft gedeeld.", *lines]))
    assert found == read(f"{CONTRACT}\n{TRICKS}")


def test_hands_above_the_tricks_are_checked_against_them():
    hands = "Noord: ♣ A 10 V 7 ♦ 9 ♥ B 10 ♠ V\nW: 8C 7D QD AD 7H 7S JS KS"
    deal, notes = read(f"{CONTRACT}\n{hands}\n{TRICKS}")
    assert deal.played == TRICKS.split()
    assert notes == ["line 3: by the tricks, this hand does not hold KS"]
