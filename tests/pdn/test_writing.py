import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from damcore.pdn import Game, Node, Variation, format_game, parse_games, read_games, write_games
from tests.pdn.samples import ANNOTATED, only, picture, random_game
from tests.reference import boards, play_randomly, randoms

CLEAN = """[Event "Café \\"De Dam\\" <b>"]
[White "Zoë"]
[Black "A \\\\ B"]
[Result "2-0"]

{saved by hand} {Before} 1. 32-28! $1 {centre [%clock w0:09:57 B0:09:58]}
19-23(?) (1... 18-23 {two
lines} 2. 38-32 (2. 37-32? 23-29!) {after} 2... 12-18)
({or} 1... 17-22) 2. 28x19 14x23 {resigns} *

"""
markup = st.text('ab 1-0x*{}()[]"\\%;$<>é', min_size=1, max_size=12)
comments = st.lists(markup.map(str.strip).filter(bool), max_size=2).map(tuple)


def test_the_written_form():
    assert format_game(only(ANNOTATED)) == CLEAN
    assert picture(only(CLEAN)) == picture(only(ANNOTATED))


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("01. 32-28 19-23 02. 28-19 4-6", '[Result "4-6"]\n\n1. 32-28 19-23 2. 28x19 *'),
        ("1. 11-15", '[GameType "21"]\n\n1. 11-15 *'),
        ('[FEN "b:w49-50:bK1:H3."] 1- 7', '[FEN "B:W49,50:BK1:H3"]\n\n1... 1-7 *'),
        ('32-28 /FEN "B:W28:B1."/ 1-6', '1. 32-28 /FEN "B:W28:B1"/ 1... 1-6 *'),
        ("32-28 {a {b} c}", "1. 32-28 {a ｛b｝ c} *"),
    ],
)
def test_what_is_tidied(text, written):
    assert format_game(only(text)) == f"{written}\n\n"


def test_a_route_is_written_only_where_the_ends_do_not_tell():
    ambiguous = only('[FEN "W:WK5,17,49:B19,29,33,43"] 5x48 29-34')
    assert "1. 5x28x39x48 29-34" in format_game(ambiguous)
    needless = only('[FEN "W:W47:B1,13,14,22,32,42"] 47x38x27x18x9x20')
    assert "1. 47x20 *" in format_game(needless)


def annotated_line(draw, board, rng, depth):
    line = Variation(comments=draw(comments))
    for _ in range(rng.randint(1, 4)):
        if not board.legal_moves:
            break
        node = Node(rng.choice(board.legal_moves), rng.choice(["", "", "!", "?!", "(?)"]))
        node.nags, node.comments = rng.choice([(), (3, 14)]), draw(comments)
        for _ in range(rng.randrange(depth + 1)):
            node.variations += (annotated_line(draw, board.copy(), rng, depth - 1),)
            node.variations[-1].comments_after = draw(comments)
        line.nodes.append(node)
        board.push(node.move)
    return line


@settings(max_examples=40)
@given(boards, randoms, markup, st.data())
def test_nothing_is_lost(board, rng, name, data):
    game = Game.from_board(board, {"White": name})
    game.main_line = annotated_line(data.draw, board, rng, depth=2)
    assert list(map(picture, parse_games(format_game(game) * 2))) == [picture(game)] * 2


@given(boards, randoms)
def test_any_game_reads_back(board, rng):
    play_randomly(board, rng, 60)
    game = only(format_game(Game.from_board(board)))
    assert (game.moves, game.warnings) == (board.move_stack, [])


@pytest.mark.parametrize(
    ("variant", "name"), [("international", "standard"), ("american", "english")]
)
def test_pydraughts_reads_and_plays_it(variant, name):
    draughts = pytest.importorskip("draughts")
    reader = pytest.importorskip("draughts.PDN").PDNReader
    games = [Game.from_board(random_game(seed, variant, plies=40)) for seed in range(3)]
    games.append(only(ANNOTATED))
    theirs = reader(pdn_text="".join(map(format_game, games))).games
    assert [game.moves for game in theirs] == [list(map(str, game.moves)) for game in games]
    board = draughts.Board(name)
    for move in theirs[0].moves:
        board.push(draughts.Move(board, pdn_move=move))
    assert sorted(board.fen.split(":")[1][1:].split(",")) == sorted(
        games[0].end().fen().split(":")[1][1:].split(",")
    )


def test_a_file_is_written_whole_or_not_at_all(tmp_path):
    path = tmp_path / "games.pdn"
    write_games([only(ANNOTATED)], path)
    with pytest.raises(ValueError, match="cannot be the name of a tag"):
        write_games([only("32-28"), Game({"Two words": ""})], path)
    assert list(map(picture, read_games(path))) == [picture(only(ANNOTATED))]
    assert list(tmp_path.iterdir()) == [path]


def test_a_line_break_in_a_tag_cannot_start_another():
    game = only(format_game(Game({"White": 'a"]\n[Black "b'})))
    assert game.tags == {"White": 'a"] [Black "b'}
