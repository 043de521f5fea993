import io
import pickle

import pytest

from damcore import Board
from damcore.pdn import Game, PdnError, format_game, parse_games, read_games
from tests.pdn.samples import ANNOTATED, moves_of, only, picture

EXCHANGE = "32-28 19-23 28x19 14x23"
LONG_CAPTURE = '[FEN "W:W47:B1,13,14,22,32,42"]\n'  # 47x38x27x18x9x20
# 5x48 takes 19 and 43, and either 29 or 33.
TWO_ROUTES = '[FEN "W:WK5,17,49:B19,29,33,43"]\n'


def test_everything_in_an_annotated_game():
    game = only(ANNOTATED)
    assert game.tags == {
        "Event": 'Café "De Dam" <b>',
        "White": "Zoë",
        "Black": "A \\ B",
        "Result": "2-0",
    }
    assert (moves_of(game), game.result, game.warnings) == (EXCHANGE, "2-0", [])
    assert game.main_line.comments == ("saved by hand", "Before")
    first, second, _, last = game.main_line.nodes
    assert (first.mark, first.nags) == ("!", (1,))
    assert first.comments == ("centre [%clock w0:09:57 B0:09:58]",)
    assert (second.mark, last.comments) == ("(?)", ("resigns",))
    one, other = second.variations
    assert [str(node.move) for node in one.nodes] == ["18-23", "38-32", "12-18"]
    assert one.nodes[0].comments == ("two\nlines",)
    (nested,) = one.nodes[1].variations
    assert [f"{node.move}{node.mark}" for node in nested.nodes] == ["37-32?", "23-29!"]
    assert (nested.comments_after, other.comments) == (("after",), ("or",))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.filterwarnings("ignore:.*not UTF-8")
def test_encodings_and_line_ends_make_no_difference(tmp_path, encoding, line_end):
    path = tmp_path / "games.pdn"
    path.write_bytes((ANNOTATED * 2).replace("\n", line_end).encode(encoding))
    assert list(map(picture, read_games(path))) == [picture(only(ANNOTATED))] * 2


@pytest.mark.parametrize(
    "text",
    [
        "32-28 19-23 28x19 14x23",
        "1.32-28 19-23 2.28x19 14x23*",
        "01. 32-28  19-23 02. 28x19  14x23",
        "1. 32-28 1... 19-23 2. 28x19 2. ... 14x23",
        "1. 32-28 1…19-23 2. 28:19 14X23",
        "1. 32 - 28 19–23 2. 28 x 19 14×23",
        "1. 32-28 19-23 2. 28-19 14-23",
        "1 32-28 19-23\n2 28x19 14x23",
        "1. 32-28, 19-23, 2. 28x19, 14x23.",
        "1.\t32-28\u00a019-23 2.\n28x19 14x23\x1a",
        "1. 32-28 19-23 2. 28x\n19 14x23",
        "1. 32-28!? 19-23(!) 2. 28x19* 14x23 $14 +=",
        "\ufeff1. 32-28 % 17-21\n19-23 ; 37-32\n2. 28x19 14x23",
    ],
)
def test_moves_as_people_write_them(text):
    assert moves_of(only(text)) == EXCHANGE


@pytest.mark.parametrize("move", ["1-7", "01-07", "1- 7", " 1 - 7"])
def test_padded_squares(move):
    assert moves_of(only(f'[FEN "B:W50:B1"] 1... {move} 2. 50-45')) == "1-7 50-45"


@pytest.mark.parametrize(
    "move",
    ["47x20", "47-20", "47x38x27x18x9x20", "47x27x20", "47:18:09:20", "47x20x13x14x22x32x42"],
)
def test_short_partial_and_long_routes(move):
    assert moves_of(only(f"{LONG_CAPTURE}1. {move}")) == "47x20"


def test_a_wrong_route_is_refused():
    assert only(f"{LONG_CAPTURE}1. 47x38x29x18x9x20").error.move == "1. 47x38x29x18x9x20"


@pytest.mark.parametrize(("later", "taken"), [("33-38", 29), ("29-34", 33)])
def test_a_later_move_tells_which_capture_was_meant(later, taken):
    game = only(f"{TWO_ROUTES}1. 5x48 {later}")
    assert (game.moves[0].captured, game.warnings) == ((19, taken, 43), [])


def test_a_capture_that_nothing_settles_gets_a_warning():
    game = only(f"{TWO_ROUTES}1. 5x48")
    assert len(game.moves) == 1
    assert "game 1, line 2, move 1. 5x48: 5x48 is ambiguous" in str(game.warnings[0])


def test_the_error_after_an_ambiguous_capture_is_that_of_the_furthest_reading():
    assert only(f"{TWO_ROUTES}1. 5x48 29-34 2. 48x25 1-6").error.move == "2... 1-6"


@pytest.mark.parametrize(
    ("written", "result"),
    [
        *((result, result) for result in ["2-0", "1-1", "0-2", "0-0", "1-0", "1/2-1/2", "0-1"]),
        ("*", "*"),
        ("", "*"),
        ("4-6", "4-6"),
        ("½-½", "1/2-1/2"),
        ("2 - 0", "2-0"),
    ],
)
def test_results(written, result):
    games = list(parse_games(f'[Round "1"]\n1. 32-28 {written}\n' * 2))
    assert [(moves_of(game), game.result) for game in games] == [("32-28", result)] * 2


@pytest.mark.parametrize("ending", ["*", "", "3-7"])
def test_the_result_tag_fills_in(ending):
    game = only(f'[Result "3-7"]\n1. 32-28 {ending}')
    assert (moves_of(game), game.result) == ("32-28", "3-7")


def test_a_move_that_looks_like_a_result():
    game = only('[FEN "B:WK50:BK1,2"]\n1... 1-18 2. 50-45 18-1 3. 45-50 1-12 1-1')
    assert (moves_of(game), game.result) == ("1-18 50-45 18-1 45-50 1-12", "1-1")


@pytest.mark.parametrize(
    ("tag", "value"),
    [
        ("[Event Club night]", "Club night"),
        ("[ Event  “Club night” ]", "Club night"),
        ('[Event "The "Dam" cup"]', 'The "Dam" cup'),
        ('[Event "a ] { ( b"]', "a ] { ( b"),
        ('[Event "C:\\games"]', "C:\\games"),
        ('[Event "Дамка 跳棋"]', "Дамка 跳棋"),
        ('[Event "open', "open"),
    ],
)
def test_tags(tag, value):
    game = only(f"{tag}\n1. 32-28")
    assert (game.tags, moves_of(game)) == ({"Event": value}, "32-28")


def test_a_tag_given_twice_is_not_lost():
    game = only('[Event "a"]\n[Round "1"]\n[Round "2"]\n1. 32-28')
    assert (game.tags["Round"], game.main_line.comments) == ("1", ("Round: 2",))
    assert "given twice" in str(game.warnings[0])


@pytest.mark.parametrize(
    ("text", "plies"),
    [
        ('[Round "1"]\n\n[Round "2"]\n1. 32-28', [0, 1]),
        ('[Round "1"] * [Round "2"] 1. 32-28 2-0 [Round "3"] *', [0, 1, 0]),
        ("1. 32-28 19-23\n\n1. 33-28\n", [2, 1]),
        ('1. 32-28\n[Round "2"]\n1. 32-28 19-23', [1, 2]),
        ("1. 32-28 2-0 *\n\ufeff1. 33-28 *", [1, 1]),
        ("", []),
        (" \n% nothing\n", []),
    ],
)
def test_where_games_end(text, plies):
    assert [len(moves_of(game).split()) for game in parse_games(text)] == plies


def test_text_between_games_is_kept():
    first, second = parse_games('1. 32-28 *\n\nRound two\n\n[Round "2"]\n1. 33-28 *')
    assert (first.warnings, second.main_line.comments) == ([], ("Round two",))
    assert second.warnings[0].line == 3


@pytest.mark.parametrize(
    ("text", "comments"),
    [
        ("{a {b} c} 19-23", ["a {b} c"]),
        ("{a { b} 19-23 {c}", ["a { b", "c"]),
        ('{50% ( 1-0 \n% b\n[Round "2"]\n} 19-23', ['50% ( 1-0\n% b\n[Round "2"]']),
        ("[see the diagram] 19-23", ["[see the diagram]"]),
    ],
)
def test_comments(text, comments):
    game = only(f"1. 32-28 {text}")
    assert moves_of(game) == "32-28 19-23"
    assert [comment for node in game.main_line.nodes for comment in node.comments] == comments


def test_a_set_up_in_the_middle():
    game = only('1. 32-28 /FEN "W:W28:B1,23"/ 28x19 1-6')
    assert game.end().fen() == "W:W19:B6"
    assert game.move_numbers() == ["1.", "2.", "2..."]
    assert [board.fen() for board, _ in game.positions()][1] == "W:W28:B1,23"


def test_numbers_go_on_from_the_first():
    assert only('[FEN "B:W50:B1."]\n41. ... 1-7 42. 50-45').move_numbers() == ["41...", "42."]


@pytest.mark.parametrize(
    "tags", ['[GameType "21"]', '[GameType "21,B,8,8,N1,0"]', '[FEN "B:W21-32:B1-12"]', ""]
)
def test_american_checkers(tags):
    game = only(f"{tags}\n1. 11-15 22-18 2. 15x22 25x18 3. 8-11")
    assert (game.variant, len(game.moves)) == ("american", 5)
    assert game.move_numbers()[:3] == ["1.", "1...", "2."]


def test_the_variant_argument_is_for_games_that_name_none():
    text = '[FEN "W:W22:B1"]\n1. 22-18'
    assert only(text).variant == "international"
    assert only(text, variant="american").variant == "american"
    assert only(f'[GameType "20,W,10,10,N2,0"]{text}', variant="american").variant != "american"


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("1. 32-28 19-23\n2. 37-32 *", "line 6, move 2. 37-32: 37-32 is illegal: a capture is"),
        ("1. 32-28 l9-23 *", "line 5, move 1... l9-23: 'l9-23' is not a move"),
        ("1. 32-51 *", "line 5, move 1. 32-51: 32-51 is not a move"),
        ("1. 32-28 {open\n19-23 *", "line 5: a comment opens with { and is never closed"),
        ("1. 32-28 (1. 33-28\n19-23 *", "line 5: a variation opens with ( and is never closed"),
        ("1. 32-28 ) *", "line 5: a ) closes no variation"),
        ('[FEN "W:W31:B31"]\n*', "line 5: bad FEN"),
        ('1. 32-28 /FEN "x"/ *', "line 5: bad FEN"),
        ('[GameType "25"]\n1. c3-d4 *', "line 5: GameType 25 (Russian) is not supported"),
        ('[GameType "20,W,8,8,N2,0"]\n*', "line 5: GameType 20 is not played on a board of '8x8'"),
        ('[Variant "Turkish"]\n1. 32-28 *', "line 5: the variant Turkish is not supported"),
    ],
)
def test_an_unreadable_game_costs_only_itself(bad, message):
    good = '[Round "1"]\n1. 32-28 {fine} *\n\n'
    before, game, after = parse_games(f'{good}[Round "2"]\n{bad}\n\n{good}')
    assert str(game.error).startswith(f"game 2, {message}")
    assert picture(before) == picture(after) == picture(only(good))
    assert game.tags["Round"] == "2"
    with pytest.raises(ValueError, match="unreadable game cannot be written"):
        format_game(game)


def test_an_error_has_its_parts_and_pickles():
    error = pickle.loads(pickle.dumps(only("1. 32-28\n28-23").error))
    assert isinstance(error, PdnError)
    assert (error.game, error.line, error.move) == (1, 2, "1... 28-23")


def test_an_unplayable_variation_becomes_a_comment():
    game = only("1. 32-28 (1. 33-28 {why} 19-22 (1... 18-23)) 19-23")
    assert moves_of(game) == "32-28 19-23"
    assert game.main_line.nodes[0].comments == ("(1. 33-28 {why} 19-22 (1... 18-23))",)
    assert game.warnings[0].move == "1... 19-22"


def test_what_is_not_pdn():
    assert "this is not PDN" in str(only("Dear members,\nsee you on Friday.").error)
    for call in (
        lambda: parse_games(b"1. 32-28"),
        lambda: read_games(io.BytesIO(b"1. 32-28")),
        lambda: parse_games("", variant="russian"),
    ):
        with pytest.raises(ValueError, match=r"bytes|BytesIO|russian"):
            call()


def test_a_game_from_a_board():
    board = Board("B:WK50:BK1,K2:H7")
    board.push_line("1-18 50-45")
    game = Game.from_board(board, {"Round": 3})
    assert game.tags == {
        "Round": "3",
        "Result": "*",
        "GameType": "20",
        "DrawRules": "club",
        "FEN": "B:WK50:BK1,K2:H7",
    }
    assert game.end() == board
