"""Openings for matches."""

import itertools
import random
from collections.abc import Iterator

from .._weights import SHIPPED, SIMPLE, WeightsSource
from ..board import Board
from ..engine import Engine

LENGTHS = range(6, 31)  # plies; much longer random games have no level positions left
BALANCED = 0.3  # men
JUDGING_NODES = 4000
# So many useless attempts in a row mean that the openings of this length are running out,
# or are rare, as in antidraughts.
PATIENCE = 60
SHARP = 0.4, 0.8  # men from level: about the line between a draw and a win
SHARP_LENGTHS = 6, 18  # plies
SHARP_PATIENCE = 2000


def balanced_openings(variant: str, draw_rules: str, seed: int) -> Iterator[Board]:
    """Different, quiet and level positions a few random moves from the start, without end."""
    # Not the network, or a seed would give other openings after each training.
    chance, judge = random.Random(seed), Engine(hash_mb=1, weights=SIMPLE, table_pieces=0)
    start = Board(None, variant, draw_rules)
    seen: set[str] = set()
    for plies in itertools.cycle(LENGTHS):
        failures = 0
        while failures < PATIENCE:
            failures += 1
            board = _random_game(start, plies, chance)
            if _is_quiet_and_even(board) and board.fen() not in seen:
                seen.add(board.fen())
                judge.clear()
                if abs(judge.analyse(board, nodes=JUDGING_NODES).score) <= BALANCED:
                    failures = 0
                    yield board


def sharp_openings(
    variant: str, draw_rules: str, seed: int, judge: WeightsSource | None = None
) -> Iterator[Board]:
    """Quiet positions with equal material in which one side is clearly better, without end.

    They come from the game's shipped set if it has one, in an order that the seed decides.
    """
    shipped = SHIPPED / f"{variant}.sharp"
    if not shipped.exists():
        return itertools.cycle(find_sharp_openings(variant, draw_rules, seed, judge))
    fens = shipped.read_text("ascii").split()
    random.Random(seed).shuffle(fens)
    return (Board(fen, variant, draw_rules) for fen in itertools.cycle(fens))


def find_sharp_openings(
    variant: str,
    draw_rules: str,
    seed: int,
    weights: WeightsSource | None = None,
    nodes: int = JUDGING_NODES,
) -> Iterator[Board]:
    """Different ones, until they run out. A judge who finds none gets balanced openings."""
    chance, judge = random.Random(seed), Engine(hash_mb=1, weights=weights, table_pieces=0)
    start, found, failures = Board(None, variant, draw_rules), set(), 0

    def is_sharp(board: Board, nodes: int) -> bool:
        judge.clear()
        return SHARP[0] <= abs(judge.analyse(board, nodes=nodes).score) <= SHARP[1]

    while failures < SHARP_PATIENCE:
        board = _random_game(start, chance.randint(*SHARP_LENGTHS), chance)
        if _is_quiet_and_even(board) and not board.is_game_over():
            failures += 1
            # A short search first rules out most positions.
            if board.fen() not in found and is_sharp(board, nodes // 10) and is_sharp(board, nodes):
                found.add(board.fen())
                failures = 0
                yield board
        else:
            failures += board.is_game_over()
    if not found:
        yield from balanced_openings(variant, draw_rules, seed)


def _random_game(start: Board, plies: int, chance: random.Random) -> Board:
    board = start.copy()
    while board.ply < plies and (moves := board.legal_moves):
        board.push(chance.choice(moves))
    return board


def _is_quiet_and_even(board: Board) -> bool:
    white, black, _, _ = board._state()
    return white.bit_count() == black.bit_count() and not board.must_capture
