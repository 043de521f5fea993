"""What the server says about card matches, and what it keeps to itself."""

import json
import re

import pytest

import klaverjas
from klaverjas import klaberjass
from tests.web.served import SAMPLES

CARD = re.compile(r"\b[789TJQKA][CDHS]\b")


def known_to_south(record):
    deal = record["history"][-1]
    known = {*deal["hands"]["S"], *deal["played"]}
    if "turned" in deal:
        shown = klaberjass.Match.from_dict(record).deal.sequences["N"]
        known |= {deal["turned"], *(card for run in shown for card in run)}
    return known


@pytest.mark.parametrize(
    ("game", "options"),
    [("klaverjas", {"length": 2, "bidding": "turned"}), ("klaberjass", {"target": 2})],
)
def test_a_whole_match_shows_no_hidden_card_and_no_seed(server, game, options):
    answer = server.ask("cards/new", game=game, options=options)
    name, table = answer["id"], answer["table"]
    while table["phase"] != "over":
        record = server.match(name)
        assert set(CARD.findall(json.dumps(answer))) <= known_to_south(record)
        assert str(record["seed"]) not in json.dumps(answer)
        action = {None: "next", "S": "play"}.get(table["turn"], "reply")
        fields = {"choice": next(iter(table["legal"]), None), "level": "rules"}
        answer = server.ask(f"cards/{action}", id=name, progress=table["progress"], **fields)
        table = answer["table"]
    library = klaverjas if game == "klaverjas" else klaberjass
    assert table["totals"] == library.Match.from_dict(server.match(name)).totals
    assert len(table["sheet"]) >= 2


def test_the_hidden_cards_make_no_difference_to_any_answer(server):
    match = klaverjas.Match(seed=1)
    match.play("H")
    match.play(match.deal.legal_cards()[0])
    record = match.to_dict()
    hands = record["history"][0]["hands"]
    hands["W"], hands["E"] = hands["E"], hands["W"]

    def answers(name):
        table = server.ask("cards/table", id=name)["table"]
        asked = {"id": name, "progress": table["progress"]}
        return table, [
            server.complaint(f"cards/{action}", **asked, choice=card)
            for action in ("play", "judge", "hint")
            for card in hands["W"] + hands["E"]
        ]

    assert answers(server.plant(match)) == answers(server.plant(klaverjas.Match.from_dict(record)))


def test_a_bad_call_is_graded_as_its_text_grades_it(server):
    match = klaverjas.Match(seed=5, leader="S")  # bad enough for this server's few samples
    worst = list(klaverjas.advise_trumps(match.view("S")).options)[-1]
    match.play(worst)
    found = server.ask("cards/judge", id=server.plant(match), choice=worst, lang="en")
    assert found["verdict"] in klaverjas.FAULTS
    assert found["verdict"] in found["text"]


def test_a_repeated_request_counts_once(server):
    match = klaverjas.Match(seed=1, leader="W")
    match.play("H")
    name = server.plant(match)
    progress = server.ask("cards/table", id=name)["table"]["progress"]
    first, again = (
        server.ask("cards/reply", id=name, progress=progress, level="random") for _ in range(2)
    )
    assert first | {"behind": True} == again
    assert len(first["table"]["trick"]["cards"]) == 1


def test_a_page_that_is_behind_gets_the_table_and_changes_nothing(server):
    match = klaverjas.Match(seed=1, leader="S")
    match.play("H")
    name, card = server.plant(match), match.deal.legal_cards()[0]
    old = {"id": name, "progress": server.ask("cards/table", id=name)["table"]["progress"]}
    led = server.ask("cards/play", **old, choice=card)["table"]
    assert server.ask("cards/judge", **old, choice=card)["verdict"]
    table = server.ask("cards/undo", id=name, progress=led["progress"])["table"]
    for action in ("play", "reply", "next", "undo", "redo", "hint", "judge"):
        answer = server.ask(f"cards/{action}", **old, choice=card)
        assert (answer["table"], answer["behind"]) == (table, True)


def test_the_computer_does_not_play_for_the_player(server):
    new = server.ask("cards/new", game="klaberjass")
    fields = {"id": new["id"], "progress": new["table"]["progress"], "level": "rules"}
    assert server.complaint("cards/reply", **fields) == "it is your turn"


@pytest.mark.parametrize(
    ("game", "totals"), [("klaverjas", {"NS": 132, "EW": 30}), ("klaberjass", {"N": 1, "S": 0})]
)
def test_a_match_saved_by_version_1_still_opens(server, game, totals):
    name = server.plant(json.loads((SAMPLES / f"{game}.json").read_text("utf-8")))
    table = server.ask("cards/table", id=name)["table"]
    assert (table["number"], table["turn"], table["totals"]) == (2, "S", totals)


def test_a_damaged_match_is_kept_and_its_cards_are_not_named(server):
    name = server.plant(klaverjas.Match(seed=1))
    record = server.match(name)
    hands = record["history"][0]["hands"]
    hands["N"][0] = hands["W"][0]
    server.plant(record, name)
    complaint = server.complaint("cards/table", id=name)
    assert "is damaged" in complaint
    assert not CARD.search(complaint)
    assert server.match(name) == record


def test_a_folder_that_cannot_be_written_is_named(own_server):
    own_server.games.write_text("a file where the folder should be")
    complaint = own_server.complaint("cards/new", game="klaverjas")
    assert str(own_server.games) in complaint
    assert "--games" in complaint


def test_an_undo_counts_once_however_often_it_is_asked(server):
    options = {"bidding": "free", "target": 1500}
    answer = server.ask("cards/new", game="klaverjas", options=options)
    name, start = answer["id"], answer["table"]
    assert (start["signals"], start["target"], start["can_undo"]) == ("standard", 1500, False)
    called = server.ask("cards/play", id=name, progress=start["progress"], choice="H")["table"]
    card = called["legal"][0]
    led = server.ask("cards/play", id=name, progress=called["progress"], choice=card)["table"]
    for _ in range(2):
        table = server.ask("cards/undo", id=name, progress=led["progress"])["table"]
        assert table == called | {"progress": table["progress"], "redos": 1}
    late = server.ask("cards/play", id=name, progress=called["progress"], choice=card)["table"]
    assert late == table
