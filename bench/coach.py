"""How often much longer searches uphold the coach's verdicts, and how many errors it overlooks.

python bench/coach.py games.pdn --cache build/verdicts --jobs 8

Every finished search is kept in the cache folder, so the same command resumes. Empty the folder
when the engine or the coach changes. `damcore match level=3 level=4 --variant frisian -o weak.pdn`
makes games of the weaker levels.
"""

import argparse
import hashlib
import json
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from damcore import Board, Engine
from damcore.coach import Coach, Verdict, winning_chances
from damcore.coach.judging.comparison import line_of
from damcore.coach.judging.searches import NODES_PER_MOVE, Limits, Searcher
from damcore.coach.judging.verdicts import verdict_for
from damcore.pdn import Game, read_games
from damcore_support.files import written_whole

UPHELD = 0.05  # in winning chances: half the threshold of an inaccuracy
LONG_HASH_MB = 128


def cached(folder: Path, key: object, compute):
    path = folder / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}.json"
    if not path.exists():
        value = compute()
        with written_whole(path) as file:
            json.dump(value, file)
    return json.loads(path.read_text("utf-8"))


def reviewed(game: Game, nodes: int) -> dict:
    began = time.process_time()
    moves = [
        {"verdict": move.verdict, "loss": move.loss, "has_reason": bool(move.reasons)}
        for move in Coach().review(game, nodes=nodes).moves
    ]
    return {"moves": moves, "seconds": time.process_time() - began}


def long_loss(searcher: Searcher, board: Board, move) -> float:
    """By one search before the move and one after it, which the next move shares."""
    best = searcher.search(board, 1)
    if best.pv[0] == move:
        return 0.0
    return max(winning_chances(best) - winning_chances(line_of(searcher, board, move, 1)), 0.0)


def measured(arguments: argparse.Namespace, game: Game) -> dict:
    """The review of a game, with `long_loss` for each move that was checked."""
    key = game.variant, game.draw_rules, game.start_fen, [move.hub() for move in game.moves]
    nodes, long_nodes = arguments.nodes, arguments.nodes * arguments.times
    review = cached(arguments.cache, (key, nodes), partial(reviewed, game, nodes))
    searcher = Searcher(Engine(1, LONG_HASH_MB), Limits(None, None, long_nodes), None)
    for ply, ((board, node), move) in enumerate(
        zip(game.positions(), review["moves"], strict=True)
    ):
        verdict = Verdict(move["verdict"])
        move["place"] = f"game {game.number}, {board.fen()}, {node.move}"
        if verdict.is_error or not (verdict == Verdict.FORCED or arguments.errors_only):
            search = partial(long_loss, searcher, board, node.move)
            move["long_loss"] = cached(arguments.cache, (key, ply, long_nodes), search)
    return review


def count(moves: list[dict]) -> Counter[str]:
    """Prints each move on which the long searches disagree."""
    counts: Counter[str] = Counter(plies=len(moves))
    for move in (move for move in moves if "long_loss" in move):
        is_error, loss = Verdict(move["verdict"]).is_error, move["long_loss"]
        is_serious = verdict_for(loss) in (Verdict.MISTAKE, Verdict.BLUNDER)
        counts["errors"] += is_error
        counts["upheld"] += is_error and loss >= UPHELD
        counts["without a reason"] += is_error and not move["has_reason"]
        counts["serious"] += is_serious
        counts["found"] += is_serious and is_error
        if loss < UPHELD if is_error else is_serious:
            print(
                f"{move['place']}: {move['verdict']} {move['loss']:.2f}, long {loss:.2f}",
                flush=True,
            )
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--game", type=int, nargs="+", help="only these games of each file")
    parser.add_argument("--nodes", type=int, default=NODES_PER_MOVE, help="the coach's budget")
    parser.add_argument("--times", type=int, default=20, help="a long search, in budgets")
    parser.add_argument("--errors-only", action="store_true", help="seek no overlooked errors")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    games = [
        game
        for file in arguments.files
        for game in read_games(file)
        if game.moves and not game.error and game.number in (arguments.game or [game.number])
    ]
    total, seconds = Counter[str](), 0.0
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for review in pool.map(partial(measured, arguments), games):
            total += count(review["moves"])
            seconds += review["seconds"]
    print(f"{len(games)} games, {total['plies']} plies")
    print(f"Verdicts of error upheld:       {total['upheld']} of {total['errors']}")
    if not arguments.errors_only:
        print(f"Mistakes and blunders found:    {total['found']} of {total['serious']}")
    print(f"Errors without a reason:        {total['without a reason']} of {total['errors']}")
    print(f"Processor seconds for each ply: {seconds / max(total['plies'], 1):.3f}")


if __name__ == "__main__":
    main()
