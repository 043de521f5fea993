"""Which game a file is of."""

import random

import pytest

from damcore import VARIANTS, Board, pdn
from tests import reference


def only_game(text, variant=None):
    [game] = pdn.parse_games(text, variant)
    return game


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_game_reads_back_as_it_was_written(variant):
    rng = random.Random(3)
    for _ in range(8):
        board = reference.play_randomly(Board(variant=variant), rng, 150)
        game = only_game(pdn.format_game(pdn.Game.from_board(board)))
        assert (game.error, game.warnings, game.end()) == (None, [], board)
        assert game.moves == board.move_stack


@pytest.mark.parametrize(
    ("tags", "variant"),
    [
        ('[GameType "40"]', "frisian"),
        ('[GameType "40,W,10,10,N2,0"]', "frisian"),
        ('[GameType "96"]', "breakthrough"),
        ('[GameType "97"]', "frysk"),
        ('[GameType "98"]', "antidraughts"),
        ('[Variant "Killer"]', "killer"),
        ('[GameType "20"][Variant "International killer draughts"]', "killer"),
        ('[GameType "40"][Variant "Frysk!"]', "frysk"),
        ('[GameType "97"][Variant "Frisian"]', "frysk"),
        ('[Variant "Frisian checkers"]', "frisian"),
        ('[Variant "Anti-draughts"]', "antidraughts"),
        ('[Variant "losing"]', "antidraughts"),
        ('[GameType "40"][Variant "Standard"]', "frisian"),
    ],
)
def test_tags_name_the_game(tags, variant):
    game = only_game(f"{tags} *")
    assert (game.error, game.variant) == (None, variant)
    assert only_game(pdn.format_game(game)).variant == variant


@pytest.mark.parametrize(
    ("tags", "reason"),
    [
        ('[GameType "25"]', "25 (Russian) is not supported"),
        ('[GameType "26"]', "26 (Brazilian) is not supported"),
        ('[Variant "Russian giveaway"]', "Russian giveaway is not supported"),
        ('[Variant "Killer light"]', "Killer light is not supported"),
        ('[GameType "40"][Variant "Killer"]', "GameType 40 is Frisian draughts, but"),
        ('[GameType "21"][Variant "Giveaway"]', "GameType 21 is American checkers, but"),
    ],
)
def test_another_game_is_refused_by_name_and_costs_only_itself(tags, reason):
    refused, read = pdn.parse_games(f'{tags}\n1. 32-28 *\n[GameType "40"]\n1. 32-28 *')
    assert (reason in str(refused.error), read.error) == (True, None)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game_that_only_the_option_named_is_written_with_its_tag(variant):
    assert only_game(pdn.format_game(only_game('[Event "?"] *', variant))).variant == variant


def test_an_untagged_frisian_game_is_recognised_but_not_taken_for_one():
    game = only_game("1. 32-28 18-23 2. 28-17 *")
    assert "Frisian" not in str(game.error)
    game = only_game('[FEN "W:W28:B18"] 1. 28x8 *')
    assert "the game is legal in Frisian draughts, which is GameType 40" in str(game.error)


def test_a_count_of_king_moves_stays_the_last_field():
    game = pdn.Game.from_board(Board("W:WK28,46:B1:+0+328:H4", "frisian"))
    assert '[FEN "W:WK28,46:B1:H4:+0+328"]' in pdn.format_game(game)


def naming(variant):
    return pdn.Game.from_board(Board(variant=variant)).tags


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_new_game_is_the_one_that_its_tags_name(variant):
    assert pdn.Game(naming(variant)).start() == Board(variant=variant)


@pytest.mark.parametrize("played", VARIANTS)
def test_a_tag_that_names_another_game_is_corrected(played):
    board = reference.play_randomly(Board(variant=played), random.Random(5), 12)
    for other in VARIANTS:
        for tags in (naming(other), {"Variant": other}):
            made = pdn.Game.from_board(board, tags)
            for game in (made, pdn.Game(dict(tags), made.main_line, played)):
                read = only_game(pdn.format_game(game))
                assert (read.error, read.variant, read.end("club")) == (None, played, board)
