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
# In men. The line between a draw and a win is in the sharp range for a short search, and in the
# mild one for a long search.
LEADS = {"sharp": (0.4, 0.8), "mild": (0.33, 0.48)}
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
            board, is_quiet_and_even = _random_game(start, plies, chance)
            if is_quiet_and_even and board.fen() not in seen:
                seen.add(board.fen())
                if _lead(judge, board, JUDGING_NODES) <= BALANCED:
                    failures = 0
                    yield board


def sharp_openings(
    variant: str,
    draw_rules: str,
    seed: int,
    judge: WeightsSource | None = None,
    kind: str = "sharp",
) -> Iterator[Board]:
    """Quiet positions with equal material in which one side is clearly better, without end.

    They come from the game's shipped set if it has one, in an order that the seed decides.
    """
    shipped = SHIPPED / f"{variant}.{kind}"
    if not shipped.exists():
        return itertools.cycle(find_sharp_openings(variant, draw_rules, seed, judge, kind))
    fens = shipped.read_text("ascii").split()
    random.Random(seed).shuffle(fens)
    return (Board(fen, variant, draw_rules) for fen in itertools.cycle(fens))


def find_sharp_openings(
    variant: str,
    draw_rules: str,
    seed: int,
    weights: WeightsSource | None = None,
    kind: str = "sharp",
    nodes: int = JUDGING_NODES,
) -> Iterator[Board]:
    """Different ones, until they run out. A judge who finds none gets balanced openings."""
    chance, judge = random.Random(seed), Engine(hash_mb=1, weights=weights, table_pieces=0)
    start, found, failures = Board(None, variant, draw_rules), set(), 0
    least, most = LEADS[kind]
    while failures < SHARP_PATIENCE:
        board, is_quiet_and_even = _random_game(start, chance.randint(*SHARP_LENGTHS), chance)
        failures += is_quiet_and_even or board.is_game_over()
        if is_quiet_and_even and not board.is_game_over() and board.fen() not in found:
            # A short search first rules out most positions.
            glance = min(nodes // 10, JUDGING_NODES)
            if all(least <= _lead(judge, board, budget) <= most for budget in (glance, nodes)):
                found.add(board.fen())
                failures = 0
                yield board
    if not found:
        yield from balanced_openings(variant, draw_rules, seed)


def _random_game(start: Board, plies: int, chance: random.Random) -> tuple[Board, bool]:
    """And whether it ends quiet, with equal material."""
    board = start.copy()
    while board.ply < plies and (moves := board.legal_moves):
        board.push(chance.choice(moves))
    white, black, _, _ = board._state()
    return board, white.bit_count() == black.bit_count() and not board.must_capture


def _lead(judge: Engine, board: Board, nodes: int) -> float:
    judge.clear()
    return abs(judge.analyse(board, nodes=nodes).score)
