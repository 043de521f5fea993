"""Finds shots near games of the engine against itself, such as those of `damcore bench --shots`.

    python bench/find_shots.py --seed 1 --count 60 --sacrifices 4 > international.shots

A shot is a quiet position with equal material in which one move starts a forced combination of
several sacrifices, and which is level otherwise. Candidates are one or two random moves aside
from a game. A plain search of forcing moves proposes the combination, so the set does not favour
what the engine happens to see. The engine only judges where it ends, and the other moves.
"""

import argparse
import json
import random
import sys
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from damcore import WHITE, Board, Color, Engine, Move, Piece

MOST_SACRIFICES = 6
# Of the candidates. The others are searched to one sacrifice more than the fewest wanted.
SHARE_OF_LONG_LOOKS = 0.05
FEWEST_PIECES, RANDOM_PLIES, OPENING_PLIES = 16, 4, 12
LEVEL, WINNING, LEAD = 0.5, 1.0, 1.0  # men: the other moves, the shot, and between the two
GLANCE_NODES, END_NODES, OTHER_MOVES_NODES = 1_000, 30_000, 200_000
CROWN_WORTH = 2  # men

Line = list[Move]


class Shot(NamedTuple):
    board: Board
    line: Line
    sacrifices: int


def board_with(pieces: dict[int, Piece], turn: Color, variant: str) -> Board:
    sides = (
        color.name[0]
        + ",".join("K" * p.king + str(at) for at, p in pieces.items() if p.color is color)
        for color in Color
    )
    return Board(":".join([turn.name[0], *sides]), variant)


def lead_of(board: Board, color: Color) -> int:
    white, black, kings, _ = board._state()
    lead = white.bit_count() - black.bit_count()
    if kings:
        lead += CROWN_WORTH * ((white & kings).bit_count() - (black & kings).bit_count())
    return lead if color is WHITE else -lead


class Combinations:
    """Ways to win material while the defender never does anything but capture."""

    def __init__(self, board: Board) -> None:
        self._board, self._attacker, self._start = board.copy(), board.turn, board.ply
        self._hopeless: dict[int, int] = {}  # by position: with so many sacrifices left

    def each(self, sacrifices: int) -> Iterator[list[Line]]:
        """For each first move that wins, a line for each defence."""
        for move in self._board.legal_moves:
            if lines := self._attack([move], sacrifices):
                yield lines

    def _attack(self, moves: list[Move], sacrifices: int) -> list[Line]:
        board, is_quiet = self._board, not self._board.must_capture
        if is_quiet and not sacrifices:
            return []
        for move in moves:
            board.push(move)
            if board.must_capture:
                lines = self._defences(sacrifices - is_quiet)
            elif not is_quiet and lead_of(board, self._attacker) > 0:
                lines = [board.move_stack[self._start :]]
            else:
                lines = []
            board.pop()
            if lines:
                return lines
        return []

    def _defences(self, sacrifices: int) -> list[Line]:
        """Empty if one of them holds."""
        board, lines = self._board, []
        for move in board.legal_moves:
            board.push(move)
            key, found = board.key(), []
            if self._hopeless.get(key, -1) < sacrifices:
                found = self._attack(board.legal_moves, sacrifices)
            board.pop()
            if not found:
                self._hopeless[key] = max(sacrifices, self._hopeless.get(key, 0))
                return []
            lines += found
        return lines


def shot_in(
    board: Board, fewest_sacrifices: int, most_sacrifices: int, judge: Engine
) -> Shot | None:
    def score(position: Board, nodes: int, moves: list[Move] | None = None) -> float:
        judge.clear()
        return judge.analyse(position, nodes=nodes, root_moves=moves).score

    def after(line: Line, nodes: int) -> float:
        end = board.copy()
        for move in line:
            end.push(move)
        return -score(end, nodes)

    combinations = Combinations(board)
    for sacrifices in range(1, most_sacrifices + 1):
        if found := list(combinations.each(sacrifices)):
            break
    if len(found) != 1 or sacrifices < fewest_sacrifices:
        return None
    [lines] = found
    others = [move for move in board.legal_moves if move != lines[0][0]]
    if not others or any(after(line, GLANCE_NODES) < WINNING for line in lines):
        return None
    if abs(score(board, GLANCE_NODES, others)) > LEVEL:
        return None
    if len(list(combinations.each(MOST_SACRIFICES))) > 1:
        return None
    won = min(after(line, END_NODES) for line in lines)
    otherwise = score(board, OTHER_MOVES_NODES, others)
    is_shot = abs(otherwise) <= LEVEL and won >= max(WINNING, otherwise + LEAD)
    return Shot(board, max(lines, key=len), sacrifices) if is_shot else None


def quiet_successors(board: Board) -> Iterator[Board]:
    for move in board.legal_moves:
        board.push(move)
        if not board.must_capture and not board._state()[2] and not lead_of(board, board.turn):
            yield board.copy()
        board.pop()


def candidates(chance: random.Random, player: Engine, variant: str) -> Iterator[Board]:
    """Of one game, for as long as that is level."""
    board = Board(variant=variant)
    player.clear()
    for _ in range(RANDOM_PLIES):
        board.push(chance.choice(board.legal_moves))
    while len(board.piece_map()) >= FEWEST_PIECES:
        found = player.analyse(board, nodes=GLANCE_NODES + chance.randrange(GLANCE_NODES))
        if abs(found.score) > LEVEL or found.outcome:
            return
        if board.ply >= OPENING_PLIES and (aside := list(quiet_successors(board))):
            yield from aside
            yield from quiet_successors(chance.choice(aside))
        board.push(found.pv[0])


def shots(seed: int, fewest: int, variant: str) -> Iterator[Shot]:
    """One from each game, since the shots of a game are much alike."""
    chance, seen = random.Random(seed), set[int]()
    player, judge = (Engine(hash_mb=1, table_pieces=0) for _ in range(2))
    while True:
        boards = [each for each in candidates(chance, player, variant) if each.key() not in seen]
        chance.shuffle(boards)
        for board in boards:
            is_long = chance.random() < SHARE_OF_LONG_LOOKS
            if shot := shot_in(board, fewest, MOST_SACRIFICES if is_long else fewest + 1, judge):
                seen.add(board.key())
                yield shot
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--sacrifices", type=int, default=3, help="the fewest")
    parser.add_argument("--variant", default="international", help="one in which material counts")
    parser.add_argument("--json", action="store_true", help="with each line, as JSON")
    arguments = parser.parse_args()
    if not arguments.json:
        print("# damcore shots, version 1: a FEN, its winning move (bm) and a name (id) a line")
        print("# From bench/find_shots.py", *sys.argv[1:])
    found = islice(shots(arguments.seed, arguments.sacrifices, arguments.variant), arguments.count)
    for number, (board, line, sacrifices) in enumerate(found, start=1):
        fen, key, moves = board.fen(), str(line[0]), " ".join(map(str, line))
        text = f'{fen}; bm {key}; id "shot {number}, {sacrifices} sacrifices"'
        if arguments.json:
            text = json.dumps({"fen": fen, "key": key, "sacrifices": sacrifices, "line": moves})
        print(text, flush=True)


if __name__ == "__main__":
    main()
