"""Check the endgame tables that are built, and the engine's play with them.

    damcore tables build --pieces 5
    python -m bench.endgame_tables

Four pieces are needed; the check of five is left out without them.
"""

import argparse
import random
import sys
from collections import Counter

from damcore import Board, Engine, draws, tables
from damcore.tables._probe import probe_in
from damcore.tables._store import open_tables
from damcore_cli.output import progress_bar
from tests.cases import records


def random_board(rng: random.Random, material: tables.Stats, rules: str = "club") -> Board:
    """Uniform over the positions of this material, with either colour to move."""
    while True:
        squares = rng.sample(range(1, 51), sum(material[:4]))
        groups = [[squares.pop() for _ in range(count)] for count in material[:4]]
        if min(groups[0], default=6) > 5 and max(groups[1], default=45) <= 45:
            break
    turn = rng.choice("WB")
    if turn == "B":
        groups = [[51 - square for square in groups[index]] for index in (1, 0, 3, 2)]
    white, black = (
        ",".join([*map(str, men), *(f"K{square}" for square in kings)])
        for men, kings in (groups[0::2], groups[1::2])
    )
    return Board(f"{turn}:W{white}:B{black}", draw_rules=rules)


def materials(rng: random.Random, pieces: int, count: int) -> list[tables.Stats]:
    """In proportion to their positions."""
    rows = [row for row in tables.stats() if sum(row[:4]) == pieces]
    return rng.choices(rows, [row.wins + row.draws + row.losses for row in rows], k=count)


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


def successors_agree(rng: random.Random, samples: int) -> bool:
    """Only positions without a capture are stored, so only those are sampled."""
    endgames, checked, good = open_tables(5).endgames, 0, 0
    with progress_bar("positions", samples) as advance:
        for material in materials(rng, 5, 3 * samples):
            board = random_board(rng, material)
            if checked < samples and not any(move.captured for move in board.legal_moves):
                found = probe_in(endgames, board)
                best = next(iter(found.moves.values()), tables.Theory("loss", 0))
                checked, good = checked + 1, good + (found.result == best.result)
                advance()
            if checked == samples:
                break
    return report("five-piece positions that agree with their successors", good, samples)


def play_won_positions(rng: random.Random, pieces: int, games: int, nodes: int) -> Counter[str]:
    """The defender plays the table's longest resistance; with five pieces, the engine's."""
    attacker, defender, ends = Engine(hash_mb=4), Engine(hash_mb=4), Counter[str]()
    for material in materials(rng, pieces, 20 * games):
        board = random_board(rng, material, rng.choice(draws.DRAW_RULES))
        theory, winner = tables.probe(board), board.turn
        if theory.result != "win" or any(move.captured for move in board.legal_moves):
            continue
        while not (outcome := board.outcome()):
            if board.turn == winner or pieces == 5:
                engine = attacker if board.turn == winner else defender
                board.push(engine.analyse(board, nodes=nodes).best_move)
            else:
                board.push(next(iter(tables.probe(board).moves)))
        won = outcome.winner == winner and theory.plies in (None, board.ply)
        ends["won" if won else outcome.reason] += 1
        if ends.total() == games:
            break
    return ends


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--samples", type=int, default=1_000_000, help="of five pieces")
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--nodes", type=int, default=50_000, help="for each move")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    passed = [counts_agree(), longest_wins_agree(), wins_fit_fresh_counts()]
    won = play_won_positions(rng, 4, args.games, args.nodes)["won"]
    passed.append(report("four-piece wins converted in the table's distance", won, args.games))
    if any(sum(row[:4]) == 5 for row in tables.stats()):
        passed.append(successors_agree(rng, args.samples))
        print(
            "five-piece wins, played out:", dict(play_won_positions(rng, 5, args.games, args.nodes))
        )
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
