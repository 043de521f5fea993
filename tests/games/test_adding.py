"""Each game is there once, and nothing of it is lost."""

import gzip
import zipfile

import pytest

from damcore.games import Entry, Library, Query, Tally, _files
from damcore.pdn import format_game, parse_games
from damcore_support import archives
from tests.games.made import OPENING, game, pdn, random_game, random_pdn

LONG = " ".join(map(str, random_game(3, plies=50).moves))
TAGS = {"Event": "WK 2007", "Date": "2007.07.02", "Round": "2", "Result": "2-0"}
TAGS |= {"White": "Alexei Chizhov", "Black": "Wim van der Kooij"}


@pytest.mark.parametrize(
    "other",
    [
        {"White": "Tsjizjov, A.", "Black": "Kooij,W. v.d."},
        {"White": "TCHIZHOV Alexey", "Black": "W. vd Kooy"},
        {"White": "Алексей Чижов", "Black": "van der Kooij, Wim"},
        {"White": "Chizhov", "Black": "?"},
        {"White": "Chizhov A", "Black": "Kooij W"},
        {"Event": "World championship", "Date": "2 juli 2007", "Round": "02", "Result": "1-0"},
        {"Date": "2007.??.??", "Round": "?", "Result": "*", "Event": "WK"},
    ],
)
@pytest.mark.parametrize("moves", [OPENING, LONG], ids=["short", "long"])
def test_another_source_of_the_same_game(library, other, moves):
    games = [game(moves, **TAGS), game(moves, **TAGS | other)]
    assert library.add_games(games) == Tally(added=1, duplicates=1)
    assert library.add_games(games) == Tally(duplicates=2)
    assert TAGS.items() <= library.get("1").game.tags.items()
    for name in (TAGS["White"], other.get("White", "")):
        assert library.find(Query(player=name, colour=name and "white")).count == 1


@pytest.mark.parametrize(
    "other",
    [
        {"White": "Guntis Valneris"},
        {"White": "Alexei Shvartsman"},
        {"Black": "Kees van der Kooij"},
        {"Black": "Wim van der Wal"},
        {"White": TAGS["Black"], "Black": TAGS["White"]},
        {"Date": "2007.07.03"},
        {"Date": "2008"},
        {"Round": "3"},
        {"Result": "1-1"},
        {"Event": "WK 2008", "Date": "?"},
    ],
)
@pytest.mark.parametrize("moves", [OPENING, LONG], ids=["short", "long"])
def test_another_game_with_the_same_moves(library, other, moves):
    games = [game(moves, **TAGS), game(moves, **TAGS | other)]
    assert library.add_games(games) == Tally(added=2)
    assert library.add_games(games) == Tally(duplicates=2)


@pytest.mark.parametrize(
    ("tag", "one", "other", "count"),
    [
        ("White", "Hein Meijer", "MEYER, H.", 1),
        ("White", "Yuri Anikeev", "Anikejev, J.", 1),
        ("White", "Player 1", "Player 2", 2),
        ("White", "Team A", "Team B", 2),
        ("Date", "03.07.20", "03.07.24", 2),
        ("Site", "https://example.org/a", "https://example.org/b", 2),
        ("Event", "A. Composer", "B. Other", 2),
    ],
)
def test_one_tag_that_differs(library, tag, one, other, count):
    assert library.add_games([game(**{tag: one}), game(**{tag: other})]).added == count


def test_a_crowd_of_games_with_the_same_moves(library):
    games = [game(White=f"Player {n}", Black="Anna Smit", Date="2020.01.01") for n in range(60)]
    games += [game(White="A", Black="B", Round=n) for n in range(60)]
    assert library.add_games(games) == Tally(added=120)
    games.append(game(White="Player 7", Black="Smit, A.", Date="1-1-2020"))
    assert library.add_games(games) == Tally(duplicates=121)


def test_the_notes_of_both_sources_are_kept(library):
    first = "{Intro} 32-28! {Usual} (33-28 18-23) 19-23 $1 (18-23 {Classical}) 28x19"
    second = "32-28!? {Usual} {Best} (33-28 18-22) 19-23 $2 (18-23 {Old} 33-29 (38-32)) 28x19 {End}"
    library.add_games([game(first, **TAGS), game(second, **TAGS, Annotator="Bé")])
    expected = (
        "{Intro} 32-28! {Usual} {!?} {Best} (33-28 18-23) (33-28 18-22) 19-23 $1 $2"
        " (18-23 {Classical} {Old} 33-29 (38-32)) 28x19 {End}"
    )
    merged = library.get("1").game
    assert merged.to_json() == game(expected, **TAGS, Annotator="Bé").to_json()
    library.add_games([*parse_games(format_game(merged)), game(second, **TAGS)])
    assert (len(library), library.get("1").game.to_json()) == (1, merged.to_json())


def test_the_library_takes_back_its_own_export(library, tmp_path):
    study = game("32-28 {Mine} 19-23")
    study.main_line.nodes[1].data = {"verdict": "blunder", "text": "Loses"}
    library.put(Entry(id="a" * 32, kind="study", game=study, title="My opening"))
    library.put(Entry(id="b" * 32, kind="game", game=game(White="You"), title="A win"))
    library.add_games([game(LONG, **TAGS), random_game(1, "american"), random_game(1, "killer")])
    export = "".join(map(format_game, library.find().games()))
    assert "19-23?? {Loses}" in export
    assert library.add_games(parse_games(export)) == Tally(duplicates=5)
    other = Library(tmp_path / "other")
    assert other.add_games(parse_games(export)) == Tally(added=5)
    assert {each.title for each in other.find()} == {"", "My opening", "A win"}


@pytest.mark.parametrize(
    ("kind", "tags", "is_merged"),
    [("study", {}, False), ("game", TAGS, False), ("study", TAGS, True)],
)
def test_of_the_entries_of_the_page_only_a_study_of_that_game_gets_notes(
    library, kind, tags, is_merged
):
    library.put(Entry(id="a" * 32, kind=kind, game=game(**tags), revision="first"))
    noted = game(OPENING + " {More}", **tags)
    assert library.add_games([noted]).duplicates == is_merged
    entry = library.get("a" * 32)
    assert entry.game.to_json() == (noted if is_merged else game(**tags)).to_json()
    assert (entry.revision != "first") == is_merged


def test_adding_a_deleted_game_restores_it(library):
    library.delete(library.add_game(game(**TAGS)))
    assert (library.add_games([game(**TAGS)]), len(library)) == (Tally(added=1), 1)


def test_folders_and_archives_of_any_size(library, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 10)
    monkeypatch.setattr(archives, "MAX_MEMBERS", 1)
    (folder := tmp_path / "in" / "deeper").mkdir(parents=True)
    (folder / "a.PDN").write_text(pdn("32-28 32-28") + random_pdn([1]))
    (folder / "b.pdn.gz").write_bytes(gzip.compress(random_pdn([1, 2]).encode()))
    (folder / "broken.zip").write_bytes(b"PK\x03\x04 and no more")
    (folder / "readme.txt").write_text("The games of our club.\n")
    (folder / "photo.jpg").write_bytes(b"\xff\xd8")
    with zipfile.ZipFile(folder.parent / "c.zip", "w") as archive:
        archive.writestr("one.pdn", random_pdn([3]))
        archive.writestr("two.pdn", pdn(White="Сергей Фадеев").encode("cp1251"))
    said = []
    tally = library.add(
        [tmp_path / "in", tmp_path / "missing.pdn"],
        on_problem=lambda name, error: said.append(f"{name}, {error}"),
        on_warning=lambda name, warning: said.append(f"{name}, {warning}"),
    )
    assert tally == Tally(added=4, duplicates=1, unreadable=3)
    causes = ["Windows-1251", "a.PDN, game 1, line 2, move 1... 32-28", "broken.zip", "readme.txt"]
    causes.append("missing.pdn")
    assert [cause in text for cause, text in zip(causes, said, strict=True)] == [True] * 5
    assert library.find(Query(player="fadeev")).count == 1


def test_several_processes_read_as_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr(_files, "PIECE_CHARACTERS", 4000)
    quoted = '2-0\n[Event "Quoted"]\n'
    quoting = pdn(f"32-28 {{As in\n{quoted * 300}}} 19-23")
    (file := tmp_path / "games.pdn").write_text(
        random_pdn(range(30))
        + pdn("32-27 32-27")
        + random_pdn(range(25, 60))
        + quoting
        + pdn("9-9")
    )
    with file.open() as text:
        assert len(list(_files._Cutter(text).pieces())) > 4

    def added(jobs):
        library, said = Library(tmp_path / str(jobs)), []
        tally = library.add(file, jobs=jobs, on_problem=lambda _name, e: said.append(str(e)))
        return tally, said, [each.to_json() for each in library.find().games()]

    alone = added(1)
    assert alone[0] == Tally(added=61, duplicates=5, unreadable=2)
    assert added(2) == alone
