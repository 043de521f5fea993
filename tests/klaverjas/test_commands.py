import json
import re

import pytest

from klaverjas import PACK, Deal, Match, klaberjass, solve
from tests.klaverjas import reference

HAND = "JH 9H AH 7H AS TS 8C 7D"
CONTRACT = "--trump H --declarer S --leader W"
NINE = "--hand '7C 8C 9C 7D 9D JD KD 7S 9S' --turned AH --leader S"
# Whatever the question, one of these answers it.
EVERY_ANSWER = "\n".join(["play", *"CD", *PACK, ""])


def objects(output):
    return [json.loads(line) for line in output.splitlines()]


def late_deals(count):
    return [reference.random_deal(seed, 18) for seed in range(count)]


@pytest.mark.parametrize(
    "write",
    [
        lambda records: "".join(f"{json.dumps(record)}\r\n\r\n" for record in records),
        lambda records: (
            "# deals\n// three\n```\n" + "".join(json.dumps(record, indent=2) for record in records)
        ),
        lambda records: json.dumps(records, indent=1),
        json.dumps,
    ],
)
def test_solve_reads_deals_however_the_json_is_laid_out(cli, tmp_path, write):
    deals, path = late_deals(3), tmp_path / "deals.json"
    path.write_text(write([deal.to_dict() for deal in deals]), "utf-16")
    status, output, errors = cli(f"klaverjas solve {path} --objective points --json")
    assert (status, errors.count("\n"), "read as UTF-16" in errors) == (0, 1, True)
    solutions = [solve(deal, "points") for deal in deals]
    assert objects(output) == [{"value": s.value, "cards": s.cards} for s in solutions]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("deal two", "not JSON"),
        ('{"hands": {"N": ["7C",', "not JSON"),
        ('{"trump":', 'has no "hands"|not JSON'),
        ('{\n "hands": {\n  "N": [7C]\n },\n "trump": "H"\n}', "not JSON"),
        ("[1, 2]", "must be a JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ('{"note": "' + "x" * 2**21 + '"}', "at most 1,048,576 characters"),
        ('{"trump": "H", "trump": "S"}', "'trump' is given twice"),
        (json.dumps(late_deals(1)[0].to_dict() | {"played": "7H 7H"}), "7H"),
    ],
    ids=range(9),
)
def test_a_bad_deal_is_reported_by_line_and_the_rest_are_solved(cli, tmp_path, bad, message):
    good, path = json.dumps(late_deals(1)[0].to_dict()), tmp_path / "deals.jsonl"
    path.write_text(f"{good}\n{bad}\n{good}\n{good}\n", "utf-8")
    status, output, errors = cli(f"klaverjas solve {path} --json")
    assert (status, len(objects(output))) == (1, 3)
    assert re.fullmatch(f"error: .*, line 2: .*({message}).*\n", errors)


def test_the_installed_program_solves_from_standard_input(run):
    record = reference.records("solved_deals.jsonl")[0]
    arguments = "solve", "-", "--rules", "amsterdam", "--json"
    result = run("klaverjas", *arguments, stdin=json.dumps(record))
    assert json.loads(result.stdout)["value"] == record["amsterdam"]["score"]
    assert "play" in run("klaberjass").stdout


def test_advice_on_a_card_is_complete_and_repeatable(cli):
    line = f"klaverjas advise --hand '{HAND}' {CONTRACT} --played '7S 8S KS' --samples 30 --seed 1"
    advice = json.loads(cli(f"{line} --json")[1])
    assert (advice["samples"], set(advice["cards"])) == (30, {"AS", "TS"})
    assert set(advice["cards"]["AS"]) == {"expected", "error", "nat_chance"}
    assert advice == json.loads(cli(f"{line} --json --threads 1")[1])
    assert advice != json.loads(cli(f"{line} --json --uniform")[1])
    assert cli(f"{line} --passes 3")[1] == cli(f"{line} --offered H")[1]
    assert advice["explanation"] in " ".join(cli(line)[1].split())
    assert "Speel schoppen" in cli(f"{line} --lang nl")[1]


@pytest.mark.parametrize(
    ("options", "choice", "calls"),
    [("", "H", "C D H S"), ("--offered D --leader E", "pass", "D pass")],
)
def test_advice_on_trumps(cli, options, choice, calls):
    advice = json.loads(cli(f"klaverjas advise --hand '{HAND}' {options} --samples 200 --json")[1])
    assert (advice["choice"], sorted(advice["options"])) == (choice, calls.split())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"klaverjas advise --hand '{HAND} JH' {CONTRACT}", "JH is given twice"),
        (f"klaverjas advise --hand 'JH 9H' {CONTRACT}", "has 2 cards"),
        (f"klaverjas advise --hand '{HAND}' {CONTRACT} --played '7S 8S KS 7D'", "7D .*follow suit"),
        (f"klaverjas advise --hand '{HAND}' {CONTRACT}", "turn of W"),
        (f"klaverjas advise --hand '{HAND}' --trump H", "needs --declarer and --leader"),
        (f"klaverjas advise --hand '{HAND}' --played 7S", "needs --trump"),
        (f"klaverjas advise --hand '{HAND}' --time 0", "--time"),
        (f"klaberjass advise {NINE} --played '7C 7C'", "7C .*already been played"),
        (f"klaberjass advise {NINE} --announced 3", "must say their top card"),
        (f"klaberjass advise {NINE} --announced three", "--announced is none, or like"),
        ("klaverjas match full expert", "random, rules, flat, full"),
        ("klaverjas solve missing.jsonl", "missing.jsonl"),
        ("klaverjas review", "no saved match"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(cli, line, message):
    status, output, errors = cli(line)
    assert (status, output) == (2, "")
    assert re.fullmatch(f"error: .*{message}.*\n", errors)


def test_klaberjass_advice_uses_what_the_opponent_announced(cli):
    line = "klaberjass advise --hand 'QC KC AC 7D 9D JD KD JH 9H' --turned AH --leader S"
    line += " --samples 20 --seed 1 --json"
    silent, heard = (json.loads(cli(f"{line} {more}")[1]) for more in ("", "--announced '3 10'"))
    assert len(silent["cards"]) == 9
    assert silent["cards"] != heard["cards"]


@pytest.mark.parametrize(
    "name",
    [f"klaverjas {name}" for name in ("advise", "bench", "match", "play", "review", "solve")]
    + [f"klaberjass {name}" for name in ("advise", "match", "play")],
)
def test_the_help_has_an_example_and_those_of_advise_work(cli, name):
    examples = re.findall(rf"^ +({name} .*)", cli(f"{name} --help")[1].replace("\\\n", ""), re.M)
    assert examples
    if name.endswith("advise"):
        assert {cli(f"{example} --samples 3")[0] for example in examples} == {0}


def test_matches_are_mirrored_and_counted(cli):
    level = json.loads(cli("klaverjas match café rules --pairs 3 --own-trumps --json")[1])
    assert level == {"lead": 0, "standard_error": 0, "pairs": 3}
    line = "klaberjass match rules random --pairs 20 --seed 1 --json"
    result = json.loads(cli(line)[1])
    assert result["wins"] + result["ties"] + result["losses"] == 40
    assert result["wins"] > result["losses"]
    assert result == json.loads(cli(line)[1])
    assert "points a deal" in cli("klaverjas match flat random --pairs 1")[1]


def test_the_bench_signature(cli):
    assert json.loads(cli("klaverjas bench --deals 5 --json")[1])["nodes"] == 25512


@pytest.mark.parametrize("bidding", ["forced", "turned"])
def test_a_match_is_played_to_the_end_and_reviewed(cli, tmp_path, bidding):
    path = tmp_path / "match.json"
    line = f"klaverjas play --deals 2 --bidding {bidding} --seed 1 --samples 2 --save {path}"
    status, output, _ = cli(line, "hint\n\x1b[2J\nscore\n" + EVERY_ANSWER * 18)
    match = Match.from_dict(json.loads(path.read_text("utf-8")))
    assert (status, match.phase) == (0, "over")
    assert re.search(r"total +{NS} +{EW}\n".format(**match.totals), output)
    assert {"NS": "You win", "EW": "You lose", None: "is a tie"}[match.winner] in output
    assert all(text in output for text in ("expected", "You must follow suit", "cannot read '?"))
    reviews = objects(cli(f"klaverjas review {path} --samples 2 --json")[1])
    for deal, reviewed in zip(match.deals, reviews, strict=True):
        assert sorted(each["card"] for each in reviewed["cards"]) == sorted(deal.hands["S"])


def test_the_table_shows_no_hidden_card(cli):
    hands = Match(seed=5).to_dict()["history"][0]["hands"]
    output = cli("klaverjas play --seed 5 --samples 2", "H\nhint\ntricks\nquit\n")[1]
    assert set(re.findall(r"\b[789TJQKA][CDHS]\b", output.split("Deal 1")[1])) == set(hands["S"])


@pytest.mark.parametrize("game", ["klaverjas", "klaberjass"])
def test_play_goes_on_where_it_stopped_and_overwrites_no_other_match(cli, tmp_path, game):
    def saves():
        return {
            path: json.loads(path.read_text("utf-8")) for path in tmp_path.rglob(f"{game}/*.json")
        }

    cli(f"{game} play --level random --samples 2 --seed 1", EVERY_ANSWER)
    ((path, saved),) = saves().items()
    assert saved["history"][0]["played"]
    assert "bewaarde partij" in cli(f"{game} play --samples 2 --lang nl", "stop\n")[1]
    assert saves() == {path: saved}
    for options in ("--new", "--seed 2"):
        assert cli(f"{game} play --samples 2 --save {path} {options}")[0] == 2
        cli(f"{game} play --samples 2 {options}")
    assert (len(saves()), saves()[path]) == (3, saved)


@pytest.mark.parametrize("content", ["my notes", '{"format": "x"}', "SAVE\nSAVE"])
def test_a_file_that_is_no_save_is_left_alone(cli, tmp_path, content):
    content, path = content.replace("SAVE", json.dumps(Match().to_dict())), tmp_path / "file"
    path.write_text(content, "utf-8")
    status, _, errors = cli(f"klaverjas play --save {path}", "H\n")
    assert (status, path.read_text("utf-8")) == (2, content)
    assert str(path) in errors


def test_klaberjass_is_played_to_its_target(cli, tmp_path):
    path = tmp_path / "game.json"
    line = f"klaberjass play --target 1 --ten-low --seed 3 --samples 2 --lang nl --save {path}"
    output = cli(line, "hint\n" + EVERY_ANSWER * 10)[1]
    match = klaberjass.Match.from_dict(json.loads(path.read_text("utf-8")))
    assert (match.phase, match.ten_low) == ("over", True)
    assert "Noord toont JC QC KC AC en krijgt 50" in output
    assert "Stand: Zuid {S}, Noord {N}".format(**match.totals) in output


def test_a_review_explains_a_fault(cli, tmp_path):
    hands = {
        "S": "TD 7D 7C 8C 9C 7S 8S 9S",
        "W": "AD JH 9H AH AS TS AC TC",
        "N": "8D 9D 7H 8H JS QS JC QC",
        "E": "KD JD QD TH QH KH KS KC",
    }
    path = tmp_path / "deal.json"
    path.write_text(json.dumps(Deal(hands, "H", "W", "W", played="AD 8D KD TD").to_dict()), "utf-8")
    output = cli(f"klaverjas review {path} --seats south --samples 300 --seed 1")[1]
    assert "Better is the seven of diamonds" in " ".join(output.split())
    assert "South TD" in output
    assert "West  AD" not in output


def test_one_deal_of_a_file_is_reviewed_or_solved_from_any_trick(cli, tmp_path):
    deals, path = [reference.random_deal(seed, 32) for seed in range(3)], tmp_path / "deals.jsonl"
    path.write_text("".join(f"{json.dumps(deal.to_dict())}\n" for deal in deals), "utf-8")
    (review,) = objects(cli(f"klaverjas review {path} --deal 2 --samples 4 --json")[1])
    assert (review["deal"], [each["card"] for each in review["cards"]]) == (2, deals[1].played)
    (solved,) = objects(cli(f"klaverjas solve {path} --deal 2 --trick 5 --json")[1])
    assert solved["cards"] == solve(reference.random_deal(1, 16)).cards
    status, _, errors = cli(f"klaverjas solve {path} --deal 4")
    assert (status, "the last is 3" in errors) == (2, True)


def test_a_deal_is_picked_from_each_saved_match_of_a_file(cli, tmp_path):
    match, path = Match(seed=1, leader="S"), tmp_path / "matches.jsonl"
    match.play("H")
    path.write_text(f"{json.dumps(match.to_dict())}\n" * 2, "utf-8")
    status, output, _ = cli(f"klaverjas review {path} --deal 1 --samples 4 --json")
    assert (status, [review["deal"] for review in objects(output)]) == (0, [1, 1])


def test_solve_reads_a_typed_deal(cli, tmp_path):
    deal, path = reference.random_deal(1, 32), tmp_path / "deal.txt"
    lines = [f"{deal.declarer} plays {deal.trump}, {deal.leader} leads, {deal.rules}"]
    path.write_text("\n".join([*lines, *(" ".join(each.cards) for each in deal.tricks)]), "utf-8")
    (solved,) = objects(cli(f"klaverjas solve {path} --trick 6 --json")[1])
    assert solved["cards"] == solve(reference.random_deal(1, 20)).cards


def test_a_match_ends_with_the_costs_that_its_review_finds(cli, tmp_path):
    path, levels = tmp_path / "match.json", "--level rules --partner rules"
    play = f"klaverjas play --deals 2 --seed 11 --save {path} {levels} --samples 100"
    ending = cli(play, EVERY_ANSWER * 20)[1].partition("kind of error")
    costs = cli(f"klaverjas review {path} --samples 100")[1].partition("kind of error")[2]
    assert "the match.\n" in ending[0]
    assert "leads" in costs
    assert ending[2].startswith(costs)


def test_a_match_goes_on_alike_whether_or_not_it_was_left(cli, tmp_path):
    histories = []
    for name, first_part in (("whole", EVERY_ANSWER * 20), ("left", "play\nC\n")):
        play = f"klaverjas play --save {tmp_path / name} --samples 4"
        cli(f"{play} --deals 1 --seed 3 --level random --partner random", first_part)
        cli(play, EVERY_ANSWER.partition("D\n")[2] * 20)
        histories.append(json.loads((tmp_path / name).read_text("utf-8"))["history"])
    assert histories[0] == histories[1]
    assert len(histories[0][0]["played"]) == 32
