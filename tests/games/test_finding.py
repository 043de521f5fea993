"""Searches give what a plain replay of every game gives."""

import random
from collections import Counter

import pytest

from damcore import VARIANTS, WHITE, Board
from damcore.games import Entry, Library, Query, _search, _store
from tests.games.made import game, random_game


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    """In many small blocks, with each game's boards by its id."""
    games = [random_game(seed, name) for name in VARIANTS for seed in range(12)]
    games += [random_game(seed) for seed in range(12, 60)]
    library = Library(tmp_path_factory.mktemp("games"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_store, "BLOCK_GAMES", 4)
        assert library.add_games(games).added == len(games) > 8 * _search._BLOCKS_A_SHARE
    boards = [[*(board for board, _ in each.positions()), each.end()] for each in games]
    played = [[(board, pieces(board)) for board in line] for line in boards]
    return library, {str(id): pair for id, pair in enumerate(zip(games, played, strict=True), 1)}


def pieces(board, is_reversed=False):
    found = {(n, p.color == WHITE, p.king) for n, p in board.piece_map().items()}
    last = VARIANTS[board.variant].size ** 2 // 2
    return {(last + 1 - n, not white, k) for n, white, k in found} if is_reversed else found


def board_of(found, variant, turn="W"):
    white, black = (
        ",".join(f"{'K' * king}{n}" for n, is_white, king in found if is_white == side)
        for side in (True, False)
    )
    return Board(f"{turn}:W{white}:B{black}", variant)


def ids(library, **filters):
    return [each.id for each in library.find(Query(**filters))]


def test_every_game_of_every_variant_comes_back(collection):
    library, games = collection
    for id, (given, _played) in games.items():
        assert library.get(id).game.to_json() == given.to_json()


@pytest.mark.parametrize("is_pattern", [False, True])
@pytest.mark.parametrize("either_colour", [False, True])
def test_positions_and_patterns(collection, is_pattern, either_colour):
    library, games = collection
    chance, matches = random.Random(1), 0
    for _search_number in range(25):
        source, played = chance.choice(list(games.values()))
        board = played[int(chance.random() ** 2 * len(played))][0]
        is_turned = either_colour and chance.random() < 0.5
        wanted = pieces(board, is_turned)
        if is_pattern:
            wanted = chance.sample(sorted(wanted), min(3, len(wanted)))
        goal = board_of(wanted, source.variant, "WB"[(board.turn != WHITE) != is_turned])
        forms = [(pieces(goal), goal.turn), (pieces(goal, True), goal.turn.opponent)]
        expected = {}
        for id, (each, line) in games.items():
            for ply, (reached, there) in enumerate(line if each.variant == source.variant else ()):
                for form, turn in forms[: 1 + either_colour]:
                    if form <= there if is_pattern else (form, turn) == (there, reached.turn):
                        expected.setdefault(id, ply)
        query = Query(
            **{"pattern" if is_pattern else "position": goal}, either_colour=either_colour
        )
        found = library.find(query)
        assert {each.id: each.ply for each in found} == expected
        matches += found.count
    assert matches > 25


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("ply", [0, 1, 3, 15])
def test_the_tree(collection, variant, ply):
    library, games = collection
    games = [pair for pair in games.values() if pair[0].variant == variant]
    board, counts = games[0][1][ply][0], Counter()
    for each, line in games:
        for (reached, _pieces), move in zip(line, each.moves, strict=False):
            if reached.fen() == board.fen():
                counts.update([(move, "any"), (move, each.result)])
                break
    columns = ("any", *VARIANTS[variant].results)
    expected = {move: tuple(counts[move, end] for end in columns) for move, _end in counts}
    tree = library.tree(board)
    assert {branch.move: branch[1:] for branch in tree.moves} == expected != {}
    assert [b.games for b in tree.moves] == sorted((b.games for b in tree.moves), reverse=True)


def test_pages_are_in_the_order_of_the_dates(collection):
    library, games = collection
    whole = list(library.find())
    dates = [each.tags["Date"] for each in whole]
    assert dates == sorted((each.tags["Date"] for each, _ in games.values()), reverse=True)
    for offset, limit in [(0, 0), (0, 1), (0, 7), (50, 50), (120, 50), (500, 5)]:
        page = library.find(offset=offset, limit=limit)
        assert (page.count, list(page)) == (len(library), whole[offset : offset + limit])


def test_the_order_of_moves_does_not_matter_and_the_side_to_move_does(library):
    library.add_games([game("32-28 18-22 37-32 12-18 41-37"), game("32-28 18-23 37-32")])
    library.add_games([game("31-27 19-23 34-30 14-19"), game("34-30 19-23 31-27 14-19 39-34")])
    board = Board()
    board.push_line("34-30 19-23 31-27 14-19")
    assert ids(library, position=board) == ["4", "3"]
    assert ids(library, position="B" + board.fen()[1:]) == []
    tree = library.tree(board)
    assert (tree.games, [(str(b.move), *b[1:]) for b in tree.moves]) == (2, [("39-34", 1, 0, 0, 0)])


def test_the_tree_of_the_games_with_a_pattern(library):
    library.add_games(map(game, ["32-28 18-23", "33-28 18-23", "32-28 17-21", "33-29 18-23"]))
    tree = library.tree(query=Query(pattern="W:W28:B23"))
    assert [(str(b.move), b.games) for b in tree.moves] == [("32-28", 1), ("33-28", 1)]


def test_a_man_that_goes_back_by_capturing_is_found(library):
    library.add_game(game("37x48", FEN="W:W37:B5,42"))
    assert [each.ply for each in library.find(Query(pattern="W:W48:B"))] == [1]
    assert ids(library, pattern="W:WK48:B") == []


def test_a_position_after_a_set_up_is_found(library):
    library.add_game(
        game(
            "47-42 1-7 " + "42-47 7-1 47-42 1-7 " * 5 + '/FEN "W:W31-35:B16-20"/ 32-28',
            FEN="W:WK47:BK1",
        )
    )
    assert [each.ply for each in library.find(Query(pattern="W:W28,31,33:B16"))] == [23]
    assert ids(library, position=Board()) == []


def test_the_tree_with_the_colours_reversed(library):
    library.add_game(game("32-28", FEN="W:W32,45:B5", Result="2-0"))
    library.add_game(game("19-23", FEN="B:W46:B6,19", Result="0-2"))
    tree = library.tree(Board("W:W32,45:B5"), Query(either_colour=True))
    assert [(str(b.move), *b[1:]) for b in tree.moves] == [("32-28", 2, 2, 0, 0)]


PEOPLE = [
    {"White": "Müller, Jörg", "Black": "O'Brien", "Event": "100% Open", "Date": "2009.04.17"},
    {"White": "Jan Jansen", "Black": "Jörg MULLER", "Event": "1000 a_b", "Date": "2009.??.??"},
    {"White": "Алексей Чижов", "Black": "Jan Łoś", "Event": "NK 'a\\\"b", "Date": "13-01-1996"},
    {"White": "高文龙", "Black": "?", "Event": "axb", "Date": "03.07.20"},
]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"player": "jorg muller"}, "12"),
        ({"player": "MU\u0308LLER", "colour": "black"}, "2"),
        ({"player": "jan"}, "23"),
        ({"player": "jans"}, ""),
        ({"player": "jan muller"}, ""),
        ({"player": "chizhov"}, "3"),
        ({"player": "ЧИЖОВ"}, "3"),
        ({"player": "los"}, "3"),
        ({"player": "高文龙"}, "4"),
        ({"player": "o’brien"}, "1"),
        *(({"player": text}, "") for text in ("%", "_", "'", "*", "x' OR '1'='1", "\0", "\ud800")),
        ({"event": "100%"}, "1"),
        ({"event": "a_b"}, "2"),
        ({"event": "'a\"b"}, "3"),
        ({"event": "'; DROP TABLE entries; --"}, ""),
        ({"text": "mull open"}, "1"),
        ({"text": "jan jorg"}, "2"),
        ({"since": "2009", "until": "2009"}, "12"),
        ({"since": "2009-04-17", "until": "17.4.2009"}, "12"),
        ({"since": "2009-04-18"}, "2"),
        ({"until": "2009.03"}, "23"),
        ({"until": "1996-01-12"}, ""),
        ({"result": "2-0"}, "13"),
        ({"result": "1-0"}, "13"),
        ({"result": "½-½"}, "2"),
        ({"result": "*"}, "4"),
        ({"result": "loss", "player": "jan"}, "3"),
        ({"result": "win", "player": "muller"}, "1"),
        ({"variant": "frisian"}, ""),
        ({"kinds": ["study"]}, ""),
    ],
)
def test_filters(library, filters, expected):
    results = ("2-0", "1-1", "1-0", "*")
    library.add_games(game(**tags, Result=end) for tags, end in zip(PEOPLE, results, strict=True))
    assert sorted(ids(library, **filters)) == list(expected)
    if "variant" not in filters:
        assert library.tree(Board(), Query(**filters)).games == len(expected)


@pytest.mark.parametrize(
    "date",
    [
        "2009.04.17",
        "17 april 2009",
        "April 17th, 2009",
        "17-4-2009",
        "4/17/2009",
        "20090417",
        "2009-04-17T12:30",
        "17 апреля 2009",
        "vr 17 apr. 2009",
    ],
)
def test_ways_to_write_a_date(library, date):
    library.add_game(game(Date=date))
    days = [f"2009-04-{day}" for day in (16, 17, 18)]
    assert [len(ids(library, since=day, until=day)) for day in days] == [0, 1, 0]


@pytest.mark.parametrize(
    ("filters", "cause"),
    [
        ({"since": "yesterday"}, "no date"),
        ({"since": "2009-13"}, "no date"),
        ({"until": "2009-02-30"}, "no date"),
        ({"since": "2010", "until": "2009"}, "later than"),
        ({"colour": "black"}, "name one"),
        ({"result": "win"}, "name one"),
        ({"result": "good"}, "no result"),
        ({"pattern": "W:W99:B1"}, "99"),
        ({"variant": "chess"}, "unknown variant"),
        ({"player": "a" * 1000}, "at most"),
    ],
)
def test_a_query_that_makes_no_sense(filters, cause):
    with pytest.raises(ValueError, match=cause):
        Query(**filters)


def test_a_renamed_game_is_found_by_its_players_and_its_name(library):
    id = library.add_game(game(White="Anna", Black="Bé", Event="Cup"))
    library.put(Entry(id=id, kind="imported", game=library.get(id).game, title="My best"))
    assert (
        ids(library, player="be") == ids(library, event="best") == ids(library, event="cup") == [id]
    )


def test_the_tree_counts_no_analysis_and_an_empty_board_is_not_found(library):
    def put(letter, moves, extra=None, **tags):
        entry = Entry(id=letter * 32, kind="study", game=game(moves, **tags), extra=extra or {})
        library.put(entry)

    put("a", "32-28", White="Anna")
    put("b", "32-28", {"content": {"source_revision": "1"}}, White="Anna")
    put("c", "32-28", {"is_copy": True}, White="Anna")
    put("d", "31-27")
    put("e", "")
    assert [(str(each.move), each.games) for each in library.tree().moves] == [("32-28", 1)]
    assert library.tree(query=Query(kinds=["study"])).games == len(library) == 4
    assert sorted(id[0] for id in ids(library)) == list("abcd")
    assert [each.kind for each in library.recent(["study"])] == ["study"] * 5
    put("e", "{An idea}")
    assert (len(library), library.get("e" * 32).kind) == (5, "study")


def test_an_initial_finds_the_first_name(library):
    for number, name in enumerate(["Meijer,H.", "Hein Meijer", "Mo Meijer", "Hans Jansen"]):
        library.add_game(game(White=name, Round=number))
    assert ids(library, player="H. Meijer") == ["2", "1"]
    assert ids(library, player="M Meijer") == ["3"]
    assert ids(library, player="h") == ["1"]


def test_the_tree_takes_a_fen_as_a_query_does(library):
    library.add_game(game())
    assert library.tree(Board().fen()) == library.tree(Board()) != library.tree("W:W31:B1")


def test_a_year_must_be_given_as_text():
    with pytest.raises(ValueError, match="give 2009 as text"):
        Query(since=2009)
