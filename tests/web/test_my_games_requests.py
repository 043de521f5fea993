"""What the server keeps in My games, and what it never overwrites."""

import shutil
import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest

import klaverjas
from damcore.pdn import Game, parse_games
from tests.web.tab import record
from tests.web.test_draughts_requests import imported

ID = "a" * 32
GAME = Game({"Date": "2026.01.31", "DrawRules": "club"}).to_json()


@pytest.fixture(autouse=True)
def empty_list(server):
    shutil.rmtree(server.games, ignore_errors=True)


class Writer:
    """A page that has a game open."""

    def __init__(self, server, name, base=None):
        self.server, self.name, self.base, self.id, self.count = server, name, base, ID, 0

    def change(self, moves, notes=None, **more):
        self.count += 1
        game = GAME | {"lines": [{"nodes": [{"move": move} for move in moves.split()]}]}
        content = {"game": game, "side": "white", "level": 2} | more
        fields = {
            "id": self.id,
            "kind": "game",
            "content": content,
            "notes": notes,
            "entry_version": 2,
        }
        return fields | {"base": self.base, "writer": self.name, "count": self.count}

    def save(self, *arguments, **more):
        saved = self.server.ask("games/save", **self.change(*arguments, **more))
        self.id, self.base = saved["id"], saved["revision"]
        return self


def all_moves(server):
    games = parse_games(server.exported())
    return sorted(" ".join(map(str, game.moves)) for game in games)


def test_two_pages_on_one_game_keep_both_versions(server):
    one = Writer(server, "one").save("32-28")
    other = Writer(server, "other", one.base)
    one.save("32-28 19-23")
    other.save("32-28", {"flipped": True})
    assert (other.id, all_moves(server)) == (ID, ["32-28 19-23"])
    clash = other.change("32-28 18-23")
    assert server.ask("games/save", **clash) == server.ask("games/save", **clash)
    other.save("32-28 18-23 37-32")
    one.save("32-28 19-23 28x19")
    assert all_moves(server) == ["32-28 18-23 37-32", "32-28 19-23 28x19"]


def test_lost_answers_and_late_requests_make_no_copies(server):
    page = Writer(server, "one").save("32-28")
    early, late = page.change("32-28 19-23"), page.change("32-28 19-23 28x19")
    for change in (early, late, early):
        server.ask("games/save", **change)
    assert all_moves(server) == ["32-28 19-23 28x19"]


def test_a_game_is_exported_with_its_date_result_and_marks(server):
    change = Writer(server, "one").change(
        "32-28 19-23", {"verdicts": {"1": "mistake"}}, resigned=True
    )
    server.ask("games/save", **change, lang="nl")
    server.ask("games/label", id=ID, title=' My  "best" ')
    [game] = parse_games(server.exported())
    assert game.tags == {
        "Event": 'My "best"',
        "Title": 'My "best"',
        "Date": "2026.01.31",
        "White": "Jij",
        "Black": "damcore (Niveau 2)",
        "Result": "0-2",
        "GameType": "20",
        "DrawRules": "club",
    }
    assert game.main_line.nodes[0].mark == "?"


@pytest.mark.parametrize(("rules", "result"), [("club", "1-1"), ("fmjd", "*")])
def test_a_game_is_written_and_read_back_with_its_draw_rules(server, rules, result):
    game = Game({"FEN": "W:WK46:BK1", "DrawRules": rules}).to_json()
    Writer(server, "one").save("", game=game)
    assert server.ask("games/list")["entries"][0]["tags"]["Result"] == result
    [again] = imported(server, server.exported())
    assert server.ask("draughts/study", game=again["game"])["drawing"]["draw_rules"] == rules


def test_the_study_of_a_game_follows_it_and_loses_nothing(server):
    page = Writer(server, "one").save("32-28 19-23")
    first = server.ask("games/study", id=ID)["entry"]
    first["content"]["game"]["lines"][0]["nodes"][1]["comments"] = ["mine"]

    server.ask(
        "games/save", **first, base=first["revision"], writer="two", count=1, entry_version=2
    )
    page.save("32-28 18-23")
    again = server.ask("games/study", id=ID, ply=2)["entry"]
    assert (again["id"], again["notes"]["place"]) == (first["id"], "0/1")
    pdn = server.ask("draughts/export", study=again["content"])["pdn"]
    assert "1. 32-28 18-23 (1... 19-23 {mine})" in pdn


def test_a_study_takes_up_what_was_tried_and_keeps_what_was_taken_back(server):
    def analysed():
        return server.ask("games/study", id=ID)["entry"]

    def moves_of(study):
        return server.ask("draughts/export", study=study["content"])["pdn"].split("\n\n")[1]

    page = Writer(server, "one").save("32-28")
    study = analysed()
    tried = {"parent": 0, "at": 0, "nodes": [{"move": "32-28"}, {"move": "18-23", "mark": "!"}]}
    study["content"]["game"]["lines"].append(tried)
    server.ask("games/save", **study, base=study["revision"], writer="2", count=1, entry_version=2)
    page.save("32-28 18-23 37-32")
    assert moves_of(analysed()) == "1. 32-28 18-23! 2. 37-32 *"
    page.save("32-28")
    assert moves_of(analysed()) == "1. 32-28 (1. 32-28 18-23! 2. 37-32) *"


def test_a_study_of_the_first_version_keeps_its_import_and_what_was_played(server):
    source = '[Event "Club"] {Opening} 1. 32-28 19-23! {An exchange} (1... 18-23) 2. 28x19 14x23 *'
    moves, branch = "32-28 19-23 28x19 14x23 37-32", {"ply": 3, "moves": ["13x24", "37-32"]}
    old = record("study", moves=moves.split(), source=source, branch=branch)
    server.ask("games/adopt", slot="study/international", record=old)
    pdn = " ".join(server.exported().split())
    assert pdn == source.replace("*", "(2... 13x24 3. 37-32) 3. 37-32 *")


def test_an_analysis_board_that_was_left_empty_is_neither_listed_nor_exported(server):
    study = server.ask("draughts/study")["content"]
    fields = {"kind": "study", "content": study, "writer": "", "count": 1, "entry_version": 2}
    server.ask("games/save", id=ID, **fields)
    assert (server.ask("games/list")["entries"], server.exported()) == ([], "")


def test_any_text_can_be_saved_and_exported(server):
    study = server.ask("draughts/study")["content"]
    study["game"]["lines"] = [{"comments": ["{half a pair} \ud83d"]}]
    server.ask(
        "games/save", id=ID, kind="study", content=study, writer="", count=1, entry_version=2
    )
    assert "half a pair" in server.exported()
    opened = server.ask("games/open", kind="study", id=ID)["entry"]["content"]
    assert opened["game"]["lines"] == study["game"]["lines"]


def test_what_is_deleted_goes_after_thirty_days(server):
    name = server.plant(klaverjas.Match(seed=1))
    server.ask("games/label", id=name, deleted=True)
    assert server.ask("games/open", kind="klaverjas", id=name)["entry"] is None
    for days, listed in [(29, 1), (31, 0)]:
        server.library.put(replace(server.library.get(name), deleted=time.time() - days * 86400))
        assert len(server.ask("games/list")["deleted"]) == listed
    assert server.library.get(name) is None


def test_a_library_of_a_newer_version_is_named_and_left_alone(server):
    page = Writer(server, "one").save("32-28")
    with closing(sqlite3.connect(file := server.games / "library.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 99")
    content = file.read_bytes()
    assert "newer damcore" in server.ask("games/list")["problem"]
    assert "newer damcore" in server.ask("games/open", kind="game", id=ID)["trouble"]
    assert "newer damcore" in server.complaint("games/save", **page.change("32-28 19-23"))
    assert file.read_bytes() == content


def test_notes_that_a_file_adds_are_not_overwritten_by_a_page_that_has_the_game_open(server):
    text = '[White "Anna"][Black "Bert"][Date "2001.02.03"] 1. 32-28 19-23 %s *'
    name = server.library.add_game(next(parse_games(text % "")))
    entry = server.ask("games/open", kind="study", id=name)["entry"]
    first = entry["content"]["game"]["lines"][0]["nodes"][0]
    for count, comment in enumerate(["mine", "mine again"]):
        first["comments"] = [comment]
        sender = {"base": entry["revision"], "writer": "one", "count": count, "entry_version": 2}
        entry["revision"] = server.ask("games/save", **entry, **sender)["revision"]
        server.library.add_games(parse_games(text % "{theirs}"))
    assert all(words in server.exported() for words in ("{mine again}", "{theirs}"))


def test_what_makes_no_sense_is_not_saved(server):
    assert "illegal" in server.complaint("games/save", **Writer(server, "one").change("32-12"))
    assert server.ask("games/list")["entries"] == []


def test_the_tree_counts_a_game_once_also_while_it_is_on_the_board(server):
    library = server.library
    library.add_games(parse_games('[White "Anna"] 1. 32-28 2-0'))
    asked = {"moves": [], "search": {"text": "anna"}, "id": "1"}
    tree = server.ask("games/tree", **asked)
    assert (tree["count"], len(tree["moves"]), tree["games"]) == (1, 1, [])

    Writer(server, "page").save("32-28")
    server.ask("games/study", id=ID)
    assert (len(library), server.ask("games/tree", moves=[], search={})["count"]) == (3, 2)
