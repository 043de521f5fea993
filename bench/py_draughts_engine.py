"""The engine of py-draughts behind just enough Hub to play a Frisian match.

That package is under the GPL and imports under the same name as pydraughts, so it runs with the
Python of an environment of its own:

damcore match damcore "hub:other-env/bin/python bench/py_draughts_engine.py" --variant frisian
"""

import re
import shlex
import sys

import draughts

DEEPEST = 64


def as_fen(letters: str) -> str:
    def listed(man: str) -> str:
        pieces = enumerate(letters[1:], start=1)
        return ",".join(f"{'K' * p.isupper()}{square}" for square, p in pieces if p.lower() == man)

    return f"{letters[0]}:W{listed('w')}:B{listed('b')}"


def squares_of(move: draughts.Move) -> list[int]:
    """From, to and the captured squares, as Hub writes them."""
    ends = move.square_list[0], move.square_list[-1]
    return [int(index) + 1 for index in (*ends, *sorted(move.captured_list))]


def set_up(arguments: dict[str, str]) -> draughts.FrisianBoard:
    board = draughts.FrisianBoard.from_fen(as_fen(arguments["pos"]))
    for text in arguments.get("moves", "").split():
        squares = list(map(int, re.split("[-x]", text)))
        board.push(next(move for move in board.legal_moves if squares_of(move) == squares))
    return board


def main() -> None:
    engine, board = draughts.SimpleEngine(depth_limit=DEEPEST), draughts.FrisianBoard()
    for line in sys.stdin:
        command, *words = shlex.split(line)
        arguments = dict(word.partition("=")[::2] for word in words)
        match command:
            case "hub":
                print("id name=py-draughts")
                print("param name=variant value=frisian type=enum values=frisian\nwait")
            case "init":
                print("ready")
            case "ping":
                print("pong")
            case "pos":
                board = set_up(arguments)
            case "level":
                engine.time_limit = float(arguments["move-time"])
            case "go":
                squares = squares_of(engine.get_best_move(board))
                print("done move=" + ("x" if squares[2:] else "-").join(map(str, squares)))
            case "quit":
                return
        sys.stdout.flush()


if __name__ == "__main__":
    main()
