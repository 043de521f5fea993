"""A game against random moves through the Hub client of py-draughts.

That package is under the GPL and imports under the same name as pydraughts, so run this with the
Python of an environment of its own:

other-env/bin/python bench/py_draughts_game.py .venv/bin/damcore
"""

import random
import sys
import time

import draughts


def main() -> None:
    board, chance, began = draughts.StandardBoard(), random.Random(1), time.perf_counter()
    plies = pongs = 0
    with draughts.HubEngine(sys.argv[1], time_limit=0.05) as engine:
        while not board.game_over:
            if plies % 2:
                board.push(chance.choice(list(board.legal_moves)))
            else:
                board.push(engine.get_best_move(board))
                pongs += engine.ping()
            plies += 1
    seconds = time.perf_counter() - began
    print(f"{board.result} after {plies} plies and {seconds:.1f} s")
    print(f"{pongs} of {(plies + 1) // 2} pings answered")


if __name__ == "__main__":
    main()
