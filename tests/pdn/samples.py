"""Games for the tests to read, and a plain picture of a game to compare."""

import random

from damcore import Board
from damcore.pdn import parse_games
from tests.reference import play_randomly

ANNOTATED = """% saved by hand
[Event "Café \\"De Dam\\" <b>"]
[White "Zoë"]
[Black "A \\\\ B"]
[Result "2-0"]

{Before} 1. 32-28! $1 {centre [%clock w0:09:57 B0:09:58]} 19-23(?)
(1... 18-23 {two
lines} 2. 38-32 (2. 37-32? 23-29!) {after} 12-18) ({or} 1... 17-22)
2. 28x19 14x23 2-0 {resigns}
"""


def only(text, **options):
    (game,) = parse_games(text, **options)
    return game


def moves_of(game):
    assert game.error is None, game.error
    return " ".join(map(str, game.moves))


def picture(game):
    def line(variation):
        nodes = [
            (n.move.hub(), n.mark, n.nags, n.comments, n.setup, list(map(line, n.variations)))
            for n in variation.nodes
        ]
        return variation.comments, variation.setup, nodes, variation.comments_after

    return (
        game.tags,
        game.variant,
        game.result,
        game.error and str(game.error),
        line(game.main_line),
    )


def random_game(seed, variant="international", fen=None, plies=150):
    return play_randomly(Board(fen, variant), random.Random(seed), plies)
