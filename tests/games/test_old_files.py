"""The folder that damcore 0.2.0 wrote, with a match of 0.1.0 that no list entry names."""

import json
import re
import shutil
from pathlib import Path

import pytest

from damcore.games import Library, Query, _old_files, _store, for_export, migration
from damcore.pdn import Game, format_game

OLD = Path(__file__).parents[1] / "data" / "games-0.2.0"
GAME, MATCH = "f6e841bdea7948b99c77128894261105", "ec859b0d0fcbd48b53a6e7fa11c91e92"
UNLISTED = "0123456789abcdef0123456789abcdef"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(OLD, tmp_path / "old")


def test_games_come_out_as_that_version_exported_them(folder):
    library = Library(folder)
    entries = [library.get(each.id) for each in reversed(library.recent(["game", "study"]))]
    pdn = "".join(format_game(for_export(entry.game, entry.title)) for entry in entries)
    pdn = re.sub(r'\[(DrawRules "fmjd"|Title "The shot")\]\n', "", pdn)
    assert pdn == (OLD / "exported.pdn").read_text("utf-8")
    assert library.find(Query(player="you", colour="black", result="loss")).count == 2
    assert library.damaged_files() == []
    for file in OLD.rglob("*.json"):
        assert (folder / file.relative_to(OLD)).read_bytes() == file.read_bytes()


@pytest.mark.parametrize(("id", "level"), [(MATCH, "rules"), (UNLISTED, "full")])
def test_card_matches_are_whole(folder, id, level):
    extra = Library(folder).get(id).extra
    assert extra["match"] == json.loads((OLD / f"{id}.json").read_bytes())
    assert extra["content"] == {"level": level}


def test_what_was_deleted_can_be_restored_and_what_is_purged_stays_away(folder):
    file = folder / "list" / f"{GAME}.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"deleted": 5.0, "title": "Ouch"}))
    library = Library(folder)
    assert [(each.id, each.title) for each in library.recent(deleted=True)] == [(GAME, "Ouch")]
    library.restore(GAME)
    assert [each.id for each in library.find(Query(event="ouch"))] == [GAME]
    library.delete(GAME)
    library.purge(before=2**40)
    assert Library(folder).get(GAME) is None


def test_an_interrupted_migration_goes_on(folder, monkeypatch):
    finished = []

    def interrupt(store, finish=_store.Store.finish):
        if finished:
            raise KeyboardInterrupt
        finished.append(finish(store))

    with monkeypatch.context() as patch:
        patch.setattr(_old_files, "_FILES_AT_ONCE", 3)
        patch.setattr(_store.Store, "finish", interrupt)
        with pytest.raises(KeyboardInterrupt):
            len(Library(folder))
    assert (len(Library(folder)), len(Library(folder).recent())) == (5, 7)


@pytest.mark.parametrize(
    ("old", "new"),
    [("{", "["), ('"version": 1', '"version": 9'), ("27x16", "27x1"), ('"black"', '"red"')],
)
def test_a_damaged_file_is_named_and_the_rest_go_in(folder, old, new):
    file = folder / "list" / f"{GAME}.json"
    file.write_text(file.read_text().replace(old, new))
    library = Library(folder)
    assert (library.damaged_files(), len(library.recent())) == ([file], 6)


def test_the_place_in_a_study_is_still_the_same_move():
    moves = [(0, "32-28"), (1, "19-23"), (1, "18-23"), (0, "33-28"), (4, "18-22"), (5, "38-33")]
    points = [{"parent": -1}, *({"parent": parent, "move": move} for parent, move in moves)]
    points.append({"parent": 5, "move": "39-33"})
    for place, point in enumerate(points[1:], start=1):
        content, notes = migration.upgraded("study", {"points": points}, {"place": place})
        line, at = map(int, notes["place"].split("/"))
        lines = Game.from_json(content["game"]).to_json()["lines"]
        assert lines[line]["nodes"][at]["move"] == point["move"]
