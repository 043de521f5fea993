"""Check the endgame tables that are built, and the engine's play with them.

    damcore tables build --pieces 6
    python -m bench.endgame_tables published successors wins speed

The successors come from the engine's move generator, which the builder does not use.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from damcore import VARIANTS, Board, Engine, draws, tables
from damcore.tables._store import open_tables
from damcore_cli.output import progress_bar
from tests.cases import records


def random_board(rng: random.Random, material: tables.Stats, variant: str) -> Board:
    """Uniform over the positions of this material, with either colour to move."""
    row = VARIANTS[variant].size // 2
    last = 2 * row * row
    while True:
        squares = rng.sample(range(1, last + 1), sum(material[:4]))
        groups = [[squares.pop() for _ in range(count)] for count in material[:4]]
        if min(groups[0], default=last) > row and max(groups[1], default=1) <= last - row:
            break
    turn = rng.choice("WB")
    if turn == "B":
        groups = [[last + 1 - square for square in groups[index]] for index in (1, 0, 3, 2)]
    white, black = (
        ",".join([*map(str, men), *(f"K{square}" for square in kings)])
        for men, kings in (groups[0::2], groups[1::2])
    )
    return Board(f"{turn}:W{white}:B{black}", variant, "fmjd")


def quiet_boards(rng: random.Random, pieces: int, variant: str) -> Iterator[Board]:
    """Uniform over all positions without a capture, which are those that the tables store."""
    rows = [row for row in tables.stats(variant) if sum(row[:4]) == pieces]
    while True:
        for row in rng.choices(rows, [sum(row[4:7]) for row in rows], k=1000):
            if not (board := random_board(rng, row, variant)).must_capture:
                yield board


def report(title: str, good: int, total: int) -> bool:
    print(f"{title}: {good:,} of {total:,}", flush=True)
    return good == total


def counts_agree() -> bool:
    built = {row[:7] for row in tables.stats()}
    known = [tuple(map(int, row.values())) for row in records("endgame_counts.tsv")]
    return report("counts as published", sum(row in built for row in known), len(known))


def longest_wins_agree() -> bool:
    known = records("endgame_longest_wins.tsv")
    good = sum(tables.probe(Board(c["fen"])).plies == int(c["win_in_plies"]) for c in known)
    return report("longest wins as published", good, len(known))


def wins_fit_fresh_counts() -> bool:
    """The search relies on this. A loss lasts at most one ply longer than the longest win."""
    king_moves, lone_king = draws.search_limits(draws.rule_set("international", "fmjd"))
    rows = [row for row in tables.stats() if row.longest_win]

    def limit(row: tables.Stats) -> int:
        armies = (row.white_men + row.white_kings, row.black_men + row.black_kings)
        counted = row.white_kings and row.black_kings and min(armies) == 1
        return lone_king[max(armies)] if counted else king_moves

    good = sum(row.longest_win + 1 <= limit(row) for row in rows)
    return report("materials whose wins fit a count that starts with them", good, len(rows))


def successors_agree(boards: Iterator[Board], samples: int, variant: str) -> bool:
    score, good = open_tables(VARIANTS[variant], tables.MAX_PIECES).endgames.score, 0

    def result(state: tuple[int, int, int, int]) -> int:
        found = score(state)
        assert found is not None
        return (found > 0) - (found < 0)

    with progress_bar("positions", samples) as advance:
        for board in islice(boards, samples):
            replies = (result(move._state_after()) for move in board.legal_moves)
            good += result(board._state()) == -min(replies, default=1)
            advance()
    return report("positions that agree with their successors", good, samples)


def play_won_positions(boards: Iterator[Board], games: int, nodes: int) -> None:
    """Against the engine with tables. Wins against a lone piece are left out as too easy."""
    engines, ends = [Engine(hash_mb=4), Engine(hash_mb=4)], Counter[str]()
    for board in boards:
        sides = Counter(piece.color for piece in board.piece_map().values())
        if min(sides.values()) == 1 or tables.probe(board).result != "win":
            continue
        winner = board.turn
        while not (outcome := board.outcome()):
            board.push(engines[board.ply % 2].analyse(board, nodes=nodes).pv[0])
        ends["won" if outcome.winner == winner else str(outcome.reason)] += 1
        if ends.total() == games:
            break
    print("won positions, played out:", dict(ends), flush=True)


def compare_speeds(rng: random.Random, variant: str, count: int, seconds: float) -> None:
    """On positions from quick games, each with a new engine, so that no page is cached."""
    player = Engine(hash_mb=1, table_pieces=0)
    for pieces in range(7, 11):
        effort = {size: [0, 0.0] for size in (0, tables.MAX_PIECES)}
        for _ in range(count):
            board = endgame_of(pieces, rng, variant, player)
            for size, sums in effort.items():
                found = Engine(table_pieces=size).analyse(board, time=seconds)
                sums[0] += found.nodes
                sums[1] += found.seconds
        without, with_tables = (nodes / time / 1e6 for nodes, time in effort.values())
        print(f"{pieces} pieces: {with_tables:.1f} of {without:.1f} M nodes/s", flush=True)


def endgame_of(pieces: int, rng: random.Random, variant: str, player: Engine) -> Board:
    while True:
        board = Board(variant=variant)
        while not board.is_game_over() and len(board.piece_map()) >= pieces:
            found = player.analyse(board, nodes=300)
            if len(board.piece_map()) == pieces and not board.must_capture and abs(found.score) < 2:
                return board
            board.push(rng.choice(board.legal_moves) if board.ply < 6 else found.pv[0])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("checks", nargs="+", choices=["published", "successors", "wins", "speed"])
    parser.add_argument("--variant", choices=list(VARIANTS), default=next(iter(VARIANTS)))
    parser.add_argument("--pieces", type=int, default=tables.MAX_PIECES)
    parser.add_argument("--samples", type=int, default=1_000_000)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--nodes", type=int, default=50_000, help="for each move")
    parser.add_argument("--positions", type=int, default=8, help="of each size, for the speed")
    parser.add_argument("--time", type=float, default=1.0, help="for each of those")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng, passed = random.Random(args.seed), []
    boards = quiet_boards(rng, args.pieces, args.variant)
    if "published" in args.checks:
        passed += [counts_agree(), longest_wins_agree(), wins_fit_fresh_counts()]
    if "successors" in args.checks:
        passed.append(successors_agree(boards, args.samples, args.variant))
    if "wins" in args.checks:
        play_won_positions(boards, args.games, args.nodes)
    if "speed" in args.checks:
        compare_speeds(rng, args.variant, args.positions, args.time)
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
