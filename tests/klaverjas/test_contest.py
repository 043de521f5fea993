import json
import threading

import pytest

import klaverjas
from klaverjas import (
    BiddingView,
    ContestResult,
    Deal,
    IllegalPlayError,
    PlayerError,
    View,
    contest,
    klaberjass,
)

GAMES = [klaverjas, klaberjass]


def test_the_figures_of_a_result():
    result = ContestResult(((30, 10), (0, -20), (50, -10)))
    assert (result.pairs, result.wins, result.ties, result.losses) == (3, 3, 1, 2)
    assert (result.lead, result.standard_error) == pytest.approx((10, 10))
    assert (result.share, result.share_error) == pytest.approx((7 / 12, 7**0.5 / 12))
    assert ContestResult(((1, 2),)).standard_error is None


@pytest.mark.parametrize("game", GAMES)
def test_a_function_of_the_view_plays_as_the_level_that_it_copies(game):
    heard = []
    own = game.contest(
        lambda view: game.choose(view, "rules"), "random", 4, seed=1, on_pair=heard.append
    )
    assert own == game.contest("rules", "random", 4, seed=1) == ContestResult(tuple(heard))
    assert own != game.contest("rules", "random", 4, seed=2)


@pytest.mark.parametrize(("own_trumps", "kinds"), [(False, {View}), (True, {View, BiddingView})])
def test_a_function_calls_trumps_only_when_asked_to(own_trumps, kinds):
    seen = set()

    def player(view):
        seen.add(type(view))
        return klaverjas.choose(view, "rules")

    assert contest(player, "rules", 1, own_trumps=own_trumps, seed=1).lead == 0
    assert seen == kinds


@pytest.mark.parametrize("game", GAMES)
def test_a_stopped_contest_gives_the_pairs_so_far(game):
    stop = threading.Event()
    assert (
        game.contest("rules", "random", 10**6, stop=stop, on_pair=lambda _: stop.set()).pairs == 1
    )


@pytest.mark.parametrize("game", GAMES)
def test_bad_players_and_limits_are_refused(game):
    with pytest.raises(ValueError, match="random, rules, flat, full"):
        game.contest("expert")
    with pytest.raises(ValueError, match="number of pairs"):
        game.contest("rules", "rules", 0)
    with pytest.raises(ValueError, match="samples"):
        game.contest(min, min, samples=0)
    with pytest.raises(IllegalPlayError):
        game.contest(lambda view: "7C", "rules", 1)


def test_any_number_of_jobs_gives_the_same_result_and_they_run_side_by_side():
    both, met = threading.Barrier(2, timeout=60), threading.local()

    def player(view):
        if not vars(met):
            met.other = both.wait()
        return view.legal_cards()[0]

    alone = contest(lambda view: view.legal_cards()[0], "full", 4, jobs=1, samples=2, seed=1)
    assert contest(player, "full", 4, jobs=2, samples=2, seed=1) == alone


def test_each_side_can_have_its_own_signals():
    seen = set()

    def player(view):
        seen.add(view.signals["NS" if view.seat in "NS" else "EW"])
        return view.legal_cards()[0]

    contest(player, "rules", 1, signals=("standard", "none"))
    assert seen == {"standard"}


@pytest.mark.parametrize(
    ("fail", "message"),
    [(lambda: 1 / 0, "raised ZeroDivisionError"), (lambda: None, "None is not a card")],
)
@pytest.mark.parametrize("jobs", [1, 3])
def test_a_failure_is_reported_with_its_deal(fail, message, jobs):
    def player(view):
        return fail() if len(view.tricks) == 2 else view.legal_cards()[0]

    with pytest.raises(PlayerError, match=f"pair 1: player as [NS] .*{message}") as caught:
        contest(player, "rules", 3, seed=1, jobs=jobs)
    assert len(Deal.from_dict(caught.value.deal).tricks) == 2


def test_the_command_takes_a_function_by_name(run, tmp_path):
    bot = tmp_path / "mybot.py"
    bot.write_text(
        "def first(view):\n    print('hm')\n    return view.legal_cards()[0]\n"
        "def cheat(view):\n    return view.hand[0]\n",
        "utf-8",
    )
    options = "rules", "--pairs", "4", "--seed", "1", "--jobs", "2", "--json"
    result = json.loads(run("klaverjas", "match", f"{bot}:first", *options).stdout)
    assert result["lead"] == contest(lambda view: view.legal_cards()[0], "rules", 4, seed=1).lead
    cheated = run("klaverjas", "match", f"{bot}:cheat", *options)
    problem, _, record = cheated.stderr.partition("; the deal: ")
    assert (cheated.returncode, "illegal choice" in problem) == (2, True)
    assert Deal.from_dict(json.loads(record)).turn
    with pytest.raises(ValueError, match="cannot load 'nobot:play'"):
        contest("nobot:play")


def test_a_second_match_adds_its_deals_and_review_and_solve_read_them(cli, tmp_path):
    path = tmp_path / "deals.jsonl"
    line = f"klaverjas match rules random --jobs 1 --json -o {path} --pairs"
    _, output, errors = cli(f"{line} 2")
    first = path.read_text("utf-8")
    deals = list(map(json.loads, first.splitlines()))
    leads = [
        (d["score"]["NS"] - d["score"]["EW"]) * (1 if d["players"]["N"] == "rules" else -1)
        for d in deals
    ]
    assert (sum(leads) / 4, [deal["pair"] for deal in deals]) == (
        json.loads(output)["lead"],
        [1, 1, 2, 2],
    )
    assert f"4 deals were added to {path}" in errors
    cli(f"{line} 1")
    assert path.read_text("utf-8").startswith(first)
    for command in ("solve", "review --samples 1 --seat N"):
        status, output, errors = cli(f"klaverjas {command} {path} --json")
        assert (status, output.count("\n"), errors) == (0, 6, "")


@pytest.mark.parametrize(
    "content",
    ["def play(view): ...", json.dumps(klaverjas.Match().to_dict()), '{"name": "my bot"}'],
    ids=["program", "match", "other JSON"],
)
def test_deals_are_not_added_to_another_kind_of_file(cli, tmp_path, content):
    path = tmp_path / "file"
    path.write_text(content, "utf-8")
    assert (cli(f"klaberjass match rules rules -o {path}")[0], path.read_text("utf-8")) == (
        2,
        content,
    )


@pytest.mark.parametrize("games", [("klaverjas", "klaberjass"), ("klaberjass", "klaverjas")])
def test_deals_are_not_added_to_those_of_the_other_game(cli, tmp_path, games):
    path = tmp_path / "deals.jsonl"
    runs = [cli(f"{game} match random random --pairs 1 --jobs 1 -o {path}") for game in games]
    assert [status for status, *_ in runs] == [0, 2]
    assert ("another game" in runs[1][2], len(path.read_text().splitlines())) == (True, 2)
