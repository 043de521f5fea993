"""Makes a large set of won positions out of a few combinations, for bench/combinations.py.

    python bench/find_combinations.py problems.pdn shots.jsonl --count 1000 > wins.jsonl

A candidate is a position of these files with a man or two moved or lifted. It is kept if a search
of some single move wins, while a glance at the position sees no win. So the set does not depend on
what a search of all moves happens to find.

With --shots it writes lines for `damcore bench --shots`. It then keeps only positions with one key
whose win takes more than offers and captures, and alters those that it finds in their turn.
"""

import argparse
import json
import random
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from find_shots import board_with, lead_of

from damcore import Board, Engine, Line, Move, Piece, pdn

# The key of the original is the likeliest to win, so it gets the longest look.
GLANCE_DEPTH, MOVE_NODES, KEY_NODES, CONFIRMING_NODES = 2, 1_000, 40_000, 150_000
LEVEL, WINNING, WINNING_CHANCE = 0.5, 2.0, 0.9  # men, men, and a share of the games
ALIKE = 0.75  # of the pieces, on the same squares
FEN_AND_KEY = re.compile(r"([WB]:[WB][\dK,]*:[WB][\dK,]*).*?(\d+[-x]\d+)")

Problem = tuple[Board, str]  # with its key


def read_problems(path: Path) -> list[Problem]:
    if path.suffix == ".pdn":
        games = [game for game in pdn.read_games(path) if not game.error and game.moves]
        return [(game.start(), str(game.moves[0])) for game in games]
    return [(Board(fen), key) for fen, key in FEN_AND_KEY.findall(path.read_text())]


def altered(board: Board, chance: random.Random) -> Board:
    pieces = board.piece_map()
    for square in chance.sample(sorted(pieces), chance.randint(1, 2)):
        near = [at for at in range(max(6, square - 6), min(46, square + 7)) if at not in pieces]
        piece = pieces.pop(square)
        if near and chance.random() < 2 / 3:
            pieces[chance.choice(near)] = piece
    return board_with(pieces, board.turn, board.variant)


def is_won(line: Line) -> bool:
    return line.score >= WINNING and line.chances.win >= WINNING_CHANCE


def winning_lines(board: Board, key: str, engine: Engine) -> list[Line]:
    def search(move: Move, nodes: int) -> Line:
        engine.clear()
        return engine.analyse(board, nodes=nodes, root_moves=[move])

    engine.clear()
    if len(board.legal_moves) < 2 or engine.analyse(board, depth=GLANCE_DEPTH).score > LEVEL:
        return []
    lines = [search(m, KEY_NODES if str(m) == key else MOVE_NODES) for m in board.legal_moves]
    confirmed = (search(line.pv[0], CONFIRMING_NODES) for line in lines if is_won(line))
    return list(filter(is_won, confirmed))


def kind_of(board: Board, line: list[Move]) -> str | None:
    """What a combination needs besides offers and captures, if anything."""
    board, attacker, start = board.copy(), board.turn, lead_of(board, board.turn)
    for ply, move in enumerate(line):
        is_quiet = board.turn is attacker and not board.must_capture
        lead = lead_of(board, attacker) - start
        is_threatened = board_with(board.piece_map(), attacker.opponent, board.variant).must_capture
        board.push(move)
        if is_quiet and not ply and not board.must_capture:
            return None
        if is_quiet and lead > 0:
            return None
        if is_quiet and ply and is_threatened and board.must_capture:
            return "a waiting move"
        if is_quiet and not board.must_capture:
            return "a quiet move" if lead < 0 else "a won ending"
    return None


def won_positions(
    sources: list[list[Problem]], seed: int, breeds: bool
) -> Iterator[tuple[Board, list[Line]]]:
    chance, engine, seen = random.Random(seed), Engine(hash_mb=1), set[int]()
    while True:
        original, key = chance.choice(source := chance.choice(sources))
        board = altered(original, chance)
        if board.key() not in seen and (lines := winning_lines(board, key, engine)):
            yield board, lines
            if breeds:
                source[source.index((original, key))] = board, str(lines[0].pv[0])
        seen.add(board.key())


def as_json(found: Iterator[tuple[Board, list[Line]]]) -> Iterator[str]:
    for board, lines in found:
        keys, line = [str(each.pv[0]) for each in lines], " ".join(map(str, lines[0].pv))
        yield json.dumps({"fen": board.fen(), "keys": keys, "line": line})


def as_shots(found: Iterator[tuple[Board, list[Line]]]) -> Iterator[str]:
    engine, kept = Engine(hash_mb=1), list[set[tuple[int, Piece]]]()
    for board, [line, *rivals] in found:
        pieces, kind = set(board.piece_map().items()), kind_of(board, list(line.pv))
        is_new = all(len(pieces & earlier) < ALIKE * len(pieces) for earlier in kept)
        if kind and is_new and not rivals and not board.must_capture:
            others = [move for move in board.legal_moves if move != line.pv[0]]
            engine.clear()
            if engine.analyse(board, nodes=CONFIRMING_NODES, root_moves=others).score <= LEVEL:
                kept.append(pieces)
                name = f"combination {len(kept)}, with {kind}"
                yield f'{board.fen()}; bm {line.pv[0]}; id "{name}"'


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, help="PDN, or a FEN and its key a line")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--shots", action="store_true")
    arguments = parser.parse_args()
    sources = list(map(read_problems, arguments.files))
    found = won_positions(sources, arguments.seed, breeds=arguments.shots)
    for line in islice(as_shots(found) if arguments.shots else as_json(found), arguments.count):
        print(line, flush=True)


if __name__ == "__main__":
    main()
