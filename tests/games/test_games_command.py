"""`damcore games`"""

import json
from pathlib import Path

import pytest

from damcore.games import Entry
from damcore.pdn import read_games
from tests.games.made import game, pdn

MATCH = Path(__file__).parents[1] / "data" / "games-0.2.0" / f"{'0123456789abcdef' * 2}.json"


@pytest.fixture
def games(run_here, library):
    library.add_game(
        game("32-28 18-23", White="Anna", Black="Bé \x1b[31m", Result="0-2", Date="2009")
    )
    library.add_game(game("32-28 19-23", White="Cor", Black="Bé", Result="1-1", Date="2010"))
    library.add_game(game("33-28 18-23", White="Bé", Black="Anna", Result="2-0"))
    return lambda *words: run_here("damcore", "games", *words, "--games", library.folder)


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_add_reports_a_bad_game_and_goes_on(games, tmp_path):
    (file := tmp_path / "new.pdn").write_text(pdn("32-28 5-9") + pdn() * 2)
    done = games("add", file, "--json")
    assert (done.returncode, records(done)) == (1, [{"added": 1, "duplicates": 1, "unreadable": 1}])
    assert "new.pdn, game 1, line 2, move 1... 5-9" in done.stderr


def test_find_as_json_a_table_and_pdn(games, tmp_path):
    (found,) = records(games("find", "--moves", "32-28", "--until", "2009", "--json"))
    expected = {"id": "1", "title": "", "variant": "international", "plies": 2, "ply": 1}
    assert expected.items() <= found.items()
    assert found["tags"]["White"] == "Anna"
    assert games("find", "--player", "be", "--limit", "2").stdout.splitlines() == [
        "2  2010  Cor - Bé         1-1",
        "1  2009  Anna - Bé ?[31m  0-2",
        "3 games, of which these are the latest 2; --limit gives more",
    ]
    games("find", "--pattern", "W:W28:B23", "--player", "anna", "-o", tmp_path / "out.pdn")
    assert [each.result for each in read_games(tmp_path / "out.pdn")] == ["0-2", "2-0"]


def test_what_a_player_answers(games):
    options = "tree", "--player", "be", "--colour", "black", "--moves", "32-28"
    (tree,) = records(games(*options, "--json"))
    assert (tree["fen"][:6], tree["games"]) == ("B:W28,", 2)
    assert tree["moves"] == [
        {"move": "18-23", "games": 1, "white": 0, "draw": 0, "black": 1},
        {"move": "19-23", "games": 1, "white": 0, "draw": 1, "black": 0},
    ]
    assert games(*options).stdout.splitlines()[2].split() == [
        "18-23",
        "1",
        "0",
        "0%",
        "0",
        "0%",
        "1",
        "100%",
    ]


def test_delete_list_and_restore(games):
    games("delete", "1", "2")
    assert games("restore", "1", "9").returncode == 2
    games("restore", "2")
    assert [each["id"] for each in records(games("list", "--deleted", "--json"))] == ["1"]
    assert [each["id"] for each in records(games("find", "--json"))] == ["2", "3"]


def test_a_card_match_is_exported_as_it_was_saved(games, library):
    match = json.loads(MATCH.read_bytes())
    library.put(Entry(id="a" * 32, kind="klaverjas", extra={"match": match}))
    assert f"{'a' * 32}  " in games("list").stdout
    assert records(games("export", "a" * 32)) == [match]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["add", "missing.pdn"], "missing.pdn"),
        (["find", "--since", "soon"], "'soon' is no date"),
        (["find", "--pattern", "W:W99:B"], "99"),
        (["tree", "--moves", "32-23"], "32-23"),
        (["export", "7"], "nothing with the id 7"),
        (["delete", "x"], "an id is"),
    ],
)
def test_bad_input(games, words, cause):
    done = games(*words)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_the_library_is_never_the_output(games, library):
    assert (games("find", "-o", library.path).returncode, len(library)) == (2, 3)


def test_the_shares_are_of_the_games_with_a_result(games, library):
    library.add_game(game("33-28 17-21", White="Cor"))
    row = games("tree").stdout.splitlines()[3]
    assert row.split() == ["33-28", "2", "1", "100%", "0", "0%", "0", "0%"]


@pytest.mark.parametrize("words", [["find"], ["tree"], ["list"], ["delete", "1"]])
def test_a_mistyped_folder_is_no_empty_library(run_here, tmp_path, words):
    done = run_here("damcore", "games", *words, "--games", tmp_path / "gmaes")
    assert (done.returncode, "gmaes" in done.stderr) == (2, True)
    assert not (tmp_path / "gmaes").exists()
