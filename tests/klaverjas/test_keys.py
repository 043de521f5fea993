"""No key of a deal or a saved match is passed over in silence."""

import json
import warnings

import pytest

import klaverjas
from klaverjas import Deal, Match, klaberjass
from tests.klaverjas import reference

BIDDING = {"method": "turned", "offered": "H", "passes": 3}
HANDS = {
    "N": "7C TC QC AC 9D TH JH QS",
    "E": "9C KD 8H QH KH AH 9S TS",
    "S": "JC KC 8D TD JD 9H 8S KS",
    "W": "8C 7D QD AD 7H 7S JS AS",
}
UNPLAYED = {"hands": HANDS, "trump": "H", "declarer": "S", "leader": "W"}
OBJECTS = [
    Deal(HANDS, "H", "S", "W", "amsterdam", played="AD 9D", bidding=BIDDING, honour_fours=True),
    reference.random_round(1, 5, ten_low=True),
    reference.played_on(klaverjas, Match(bidding="turned", honour_fours=True, seed=1), 40),
    reference.played_on(klaberjass, klaberjass.Match(ten_low=True, seed=1), 20),
]
SPELLINGS = [
    str.upper,
    str.title,
    lambda key: f" {key.replace('_', '-')} ",
    lambda key: key.title().replace("_", ""),
]


def respelled(value, spell):
    if isinstance(value, dict):
        return {spell(key): respelled(each, spell) for key, each in value.items()}
    return [respelled(each, spell) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize("spell", SPELLINGS)
@pytest.mark.parametrize("item", OBJECTS)
def test_keys_are_read_in_any_letter_case_at_every_depth(item, spell):
    with warnings.catch_warnings(action="error"):
        assert item.from_dict(respelled(item.to_dict(), spell)).to_dict() == item.to_dict()


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"playd": "AD"}, "unknown key 'playd': write \"played\""),
        ({"Played cards": "AD"}, 'write "played"'),
        ({"gespeeld": "AD"}, 'write "played"'),
        ({"rule": "amsterdam"}, 'write "rules"'),
        ({"honor_fours": True}, 'write "honour_fours"'),
        ({"trump": None, "trumps": "H"}, 'write "trump"'),
        ({"bidding": {"method": "turned", "offered": "H", "pases": 4}}, 'write "passes"'),
        ({"played": "AD", "Played": "7D"}, "'played' is given twice"),
        ({"bidding": BIDDING | {"Passes": 4}}, "'passes' is given twice"),
        ({"hands": HANDS | {"north": HANDS["N"]}}, "hand of N is given twice"),
        ({"Version": 2}, "version 2"),
    ],
)
def test_a_key_that_could_change_the_deal_is_refused(more, message):
    with pytest.raises(ValueError, match=message):
        Deal.from_dict(UNPLAYED | more)


@pytest.mark.parametrize("key", ["note", "player", "table", 7])
@pytest.mark.parametrize("item", OBJECTS)
def test_any_other_key_is_named_in_a_warning(item, key):
    record = item.to_dict()
    inner = record["history"][0] if "history" in record else record.get("bidding", record)
    for holder in (record, inner):
        holder[key] = "x"
        with pytest.warns(UserWarning, match=f"ignoring unknown keys in .*: {key!r}"):
            assert item.from_dict(record).to_dict() == item.to_dict()
        del holder[key]


def test_an_offered_suit_in_forced_bidding_does_not_pass_in_silence():
    with pytest.warns(UserWarning, match='"offered"'):
        Deal(HANDS, "H", "W", "W", bidding=BIDDING | {"method": "forced"})
    record = Match().to_dict()
    record["history"][0]["offered"] = "H"
    with pytest.raises(ValueError, match="no suit is offered"):
        Match.from_dict(record)


def test_solve_reads_played_with_a_capital_and_warns_once_of_other_keys(run):
    line = json.dumps(UNPLAYED | {"Played": ["AD", "9D", "KD"], "note": "Friday"})
    result = run("klaverjas", "solve", "-", "--json", stdin=f"{line}\n{line}\n")
    first, second = map(json.loads, result.stdout.splitlines())
    assert first == second
    assert (first["value"], sorted(first["cards"])) == (-202, ["8D", "JD", "TD"])
    assert result.returncode == 0
    assert result.stderr == "warning: ignoring unknown keys in the deal: 'note'\n"


def test_review_and_play_read_a_match_with_capitals(cli, tmp_path):
    path, match = tmp_path / "match.json", OBJECTS[2]
    record = respelled(match.to_dict() | {"levels": {"west": "random"}}, str.title)
    path.write_text(json.dumps(record), "utf-8")
    assert json.loads(cli(f"klaverjas review {path} --deal 1 --samples 1 --json")[1])["deal"] == 1
    assert cli(f"klaverjas play --save {path} --samples 1")[::2] == (0, "")
    assert json.loads(path.read_text("utf-8"))["levels"] == {"W": "random"}
