"""Games for the tests of the library."""

import random

from damcore import VARIANTS, Board
from damcore.pdn import Game, format_game, parse_games

OPENING = "1. 32-28 19-23 2. 28x19 14x23"


def pdn(moves=OPENING, **tags):
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} *\n\n"


def game(moves=OPENING, **tags):
    (read,) = parse_games(pdn(moves, **tags))
    assert not read.error
    return read


def random_game(seed, variant="international", plies=90, fen=None):
    chance, board = random.Random(seed), Board(fen, variant)
    while board.ply < plies and (moves := board.legal_moves):
        board.push(chance.choice(moves[:2] if board.ply < 4 else moves))
    tags = {"White": f"Player {seed % 5}", "Black": f"Player {5 + seed % 3}", "Round": seed}
    tags["Date"] = f"{2000 + seed % 7}.{1 + seed % 12:02}.{1 + seed % 28:02}"
    return Game.from_board(board, tags, chance.choice([*VARIANTS[variant].results, "*"]))


def random_pdn(seeds, plies=30):
    return "".join(format_game(random_game(seed, plies=plies)) for seed in seeds)
