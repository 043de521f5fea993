"""A game's JSON form, its draw rules, and the boards that it gives."""

import json

import pytest

from damcore import Board
from damcore.pdn import Game, Node, Variation, format_game
from tests.pdn.samples import ANNOTATED, only, picture

SET_UPS = '[FEN "B:W50:B1"] 41... 1-7 (/FEN "W:W28:B1"/ 28-23) /FEN "B:W45:B2"/ 2-8 42. 45-40 4-6'
SMALL = {
    "version": 1,
    "variant": "international",
    "tags": {"White": "Anna"},
    "result": "*",
    "first_move_number": 1,
    "lines": [
        {"nodes": [{"move": "32-28", "mark": "!", "data": {"a": [1]}}, {"move": "19-23"}]},
        {"parent": 0, "at": 1, "comments": ["or \ud83d"], "nodes": [{"move": "18-23"}]},
    ],
}


def test_the_form_of_version_1():
    game = Game.from_json(SMALL)
    assert "1. 32-28! 19-23 ({or " in format_game(game)
    assert game.to_json() == SMALL


@pytest.mark.parametrize("text", [ANNOTATED, SET_UPS, "1. 11-15 22-18 1-0", '[Round "1"] {a} *'])
def test_a_game_comes_back_whole(text):
    game = only(text)
    again = Game.from_json(json.dumps(game.to_json()))
    assert (picture(again), again.move_numbers()) == (picture(game), game.move_numbers())


def test_the_deepest_game_is_flat_in_json():
    game = only(f"1. 32-28 {'(1. 33-28 ' * 10_000}{')' * 10_000}")
    form = json.loads(json.dumps(game.to_json()))
    assert format_game(Game.from_json(form)) == format_game(game)
    form["lines"].append({"parent": 10_000, "at": 0})
    with pytest.raises(ValueError, match="nested more than 10,000 deep"):
        Game.from_json(form)


def with_node(**fields):
    return {"lines": [{"nodes": [{"move": "32-28", **fields}]}]}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version must be one of 1"),
        ({"variant": "russian"}, "unknown variant"),
        ({"result": "won"}, "result must have the form"),
        ({"tags": {"Two words": ""}}, "cannot be the name of a tag"),
        ({"tags": {"FEN": "W:W99"}}, "no square 99"),
        ({"tags": {"GameType": "25"}}, "Russian"),
        ({"lines": []}, "lines must not be empty"),
        ({"lines": [{}, {"parent": 0, "at": 0}]}, r"lines\[1\]: .* a move of an earlier line"),
        ({"lines": [{"parent": 0, "at": 0}]}, "a move of an earlier line"),
        (with_node(move="32-23"), r"lines\[0\].nodes\[0\]: 32-23 is illegal"),
        (with_node(mark="} 19-23 {"), "mark must have the form"),
        (with_node(setup="x"), "bad FEN"),
        (with_node(comment="a"), 'unknown key "comment"'),
        (with_node(comments=["a"] * 1_001), "at most 1000 entries"),
        (with_node(data={"a": json.loads("[" * 8 + "]" * 8)}), "nested more than 8 deep"),
    ],
)
def test_bad_json_gets_its_field_and_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        Game.from_json(SMALL | change)


def test_each_line_comes_with_its_board():
    game = only(ANNOTATED)
    starts = [(str(line.nodes[0].move), board.ply) for line, board in game.lines()]
    assert starts == [("32-28", 0), ("18-23", 1), ("37-32", 2), ("17-22", 1)]
    assert [line["nodes"][0]["move"] for line in game.to_json()["lines"]] == [m for m, _ in starts]


@pytest.mark.parametrize("tags", [{"GameType": "25"}, {"Variant": "Turkish"}])
def test_a_game_that_is_not_played_here_takes_no_moves(tags):
    for refused in (
        lambda: Game(tags).add_move("32-28"),
        Game(tags).start,
        lambda: format_game(Game(tags, Variation([Node(Board().legal_moves[0])]))),
    ):
        with pytest.raises(ValueError, match="not supported"):
            refused()


@pytest.mark.parametrize(
    ("tags", "rules"),
    [
        ("", "fmjd"),
        ('[Site "https://lidraughts.org/abc"]', "lidraughts"),
        ('[Site "https://lidraughts.org/abc"] [drawrules " Club"]', "club"),
    ],
)
def test_a_game_is_judged_by_its_own_draw_rules(tags, rules):
    game = only(f'{tags} [FEN "W:WK50:BK4"] 1. 50-45 *')
    assert (game.draw_rules, game.end().is_game_over()) == (rules, rules == "club")
    assert game.end("club").is_game_over()
    assert only(format_game(Game.from_board(game.end()))).draw_rules == rules
    game.draw_rules = "club"
    assert '[DrawRules "club"]' in format_game(game)


def test_the_board_before_a_move():
    game = only("1. 32-28 19-23 2. 28x19")
    assert [game.before(move).ply for move in (1, "1...", "2.", "2…")] == [0, 1, 2, 3]
    assert only(SET_UPS).before("42...").fen() == "B:W45:B2"
    with pytest.raises(ValueError, match=r"no move 3: choose from 1 to 2\.\.\., which is the end"):
        game.before(3)
    with pytest.raises(ValueError, match="not a move number"):
        game.before("32-28")
