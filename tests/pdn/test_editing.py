"""Building and changing a game from Python."""

import pickle

import pytest
from hypothesis import given, settings

from damcore import Board, IllegalMoveError
from damcore.pdn import Game, format_game
from tests.pdn.samples import ANNOTATED, moves_of, only, picture
from tests.reference import boards, randoms

TREE = "1. 32-28 19-23 ({or} 18-23 33-29 (38-32 12-18)) (17-22) 2. 28x19"


def text_of(game):
    """The moves as they are written, after a check that they read back the same."""
    written = format_game(game)
    assert picture(only(written))[-1] == picture(game)[-1]
    return " ".join(line for line in written.splitlines() if line and line[0] != "[")[:-2]


def node_with(game, move):
    return next(node for node in game.walk() if str(node.move) == move)


def test_a_game_is_built_move_by_move():
    game = Game({"White": "Anna"})
    game.main_line.add_comment("Club night")
    first = game.add_move("32-28")
    first.add_comment(" the {centre} \r\n first ")
    first.add_comment(" ")
    reply = game.add_move(game.end().parse_move("19-23"))
    game.add_line("2. 28x19 14x23")
    game.add_move("18-23", after=first).mark = "!"
    game.add_variation("17-22 28x17", instead_of=reply)
    assert text_of(game) == (
        "{Club night} 1. 32-28 {the ｛centre｝  first} 19-23 (1... 18-23!) "
        "(1... 17-22 2. 28x17) 2. 28x19 14x23"
    )


@pytest.mark.parametrize(
    "game", [Game(variant="american"), Game.from_board(Board("B:W30:B11", "american"))]
)
def test_another_start(game):
    game.add_move("11-15")
    assert only(format_game(game)).end() == game.end()


def test_a_move_that_is_there_is_not_added_twice():
    game = only(TREE)
    known = [node_with(game, move) for move in ("18-23", "38-32", "12-18")]
    *found, new = game.add_line("18-23 38-32 12-18 43-38", after=game.main_line.nodes[0])
    assert found == known
    assert game.add_variation("19-23", instead_of=known[0]) == [game.main_line.nodes[1]]
    assert "(2. 38-32 12-18 3. 43-38)" in text_of(game)
    assert list(map(str, game.board(new).move_stack))[-2:] == ["12-18", "43-38"]


@pytest.mark.parametrize("moves", ["14x23 37-31", ["14x23", "37-31"]])
def test_a_refused_line_changes_nothing(moves):
    game = only(TREE)
    with pytest.raises(IllegalMoveError, match="31 is occupied"):
        game.add_line(moves)
    assert picture(game) == picture(only(TREE))


def test_the_board_at_any_node():
    game = only(TREE)
    assert [" ".join(map(str, game.board(node).move_stack[1:])) for node in game.walk()] == [
        *["", "19-23", "18-23", "18-23 33-29", "18-23 38-32", "18-23 38-32 12-18", "17-22"],
        "19-23 28x19",
    ]
    assert game.board(game.main_line.nodes[0], "fmjd").draw_rules == "fmjd"


def test_the_board_after_a_set_up():
    game = only('1. 32-28 /FEN "B:W28:B1"/ 1-6 (/FEN "W:W50:B2"/ 50-45)')
    assert [game.board(node).fen() for node in game.walk()] == ["B:W28:B1", "W:W28:B6", "B:W45:B2"]
    with pytest.raises(ValueError, match="a FEN of its own"):
        game.promote(node_with(game, "50-45"))


@pytest.mark.parametrize(
    ("change", "move", "text"),
    [
        (
            Game.promote,
            "33-29",
            "1. 32-28 {or} 18-23 (1... 19-23 2. 28x19) (1... 17-22) 2. 33-29 (2. 38-32 12-18)",
        ),
        (
            Game.promote,
            "12-18",
            "1. 32-28 19-23 ({or} 1... 18-23 2. 38-32 (2. 33-29) 2... 12-18) (1... 17-22) 2. 28x19",
        ),
        (
            Game.promote_to_main,
            "12-18",
            "1. 32-28 {or} 18-23 (1... 19-23 2. 28x19) (1... 17-22) 2. 38-32 (2. 33-29) 12-18",
        ),
        (Game.remove, "18-23", "1. 32-28 19-23 (1... 17-22) 2. 28x19"),
        (Game.remove, "19-23", "1. 32-28 {or} 18-23 (1... 17-22) 2. 33-29 (2. 38-32 12-18)"),
        (
            Game.remove,
            "33-29",
            "1. 32-28 19-23 ({or} 1... 18-23 2. 38-32 12-18) (1... 17-22) 2. 28x19",
        ),
    ],
)
def test_promoting_and_removing(change, move, text):
    game = only(TREE)
    change(game, node_with(game, move))
    assert text_of(game) == text


def test_a_node_of_another_game_is_refused():
    game = only(TREE)
    removed = game.main_line.nodes[-1]
    game.remove(removed)
    for call in (game.board, game.promote, game.remove, lambda node: game.add_move("1-7", node)):
        with pytest.raises(ValueError, match="28x19 is not in this game"):
            call(removed)


@settings(max_examples=30)
@given(boards, randoms)
def test_any_edits_keep_each_node_in_its_position(board, rng):
    game, reached = Game.from_board(board), {}
    for _ in range(40):
        node = rng.choice([None, *game.walk()])
        board = game.board(node) if node else game.end()
        if node and rng.random() < 0.3:
            rng.choice([game.promote, game.promote_to_main, game.remove])(node)
        elif board.legal_moves:
            move = board.push(rng.choice(board.legal_moves))
            reached[game.add_move(move, after=node)] = board.move_stack
        assert all(game.board(node).move_stack == reached[node] for node in game.walk())
    assert picture(only(format_game(game))) == picture(game)


def test_a_pickled_game_can_be_edited():
    game = pickle.loads(pickle.dumps(only(ANNOTATED)))
    assert picture(game) == picture(only(ANNOTATED))
    game.promote_to_main(node_with(game, "23-29"))
    game.add_move("33x24").add_comment("a man up")
    assert moves_of(game) == "32-28 18-23 37-32 23-29 33x24"
