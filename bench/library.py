"""The library of games at the size of the largest commercial collection.

python bench/library.py generate games.pdn 760000     # invent the games
python bench/library.py add games.pdn FOLDER          # time, memory and disk of adding them
python bench/library.py search FOLDER                 # time of each kind of search, and of saving
"""

import argparse
import itertools
import os
import random
import secrets
import statistics
import subprocess
import sysconfig
import time
from collections.abc import Callable
from contextlib import closing
from functools import cache
from pathlib import Path

from damcore import Board, Move
from damcore.games import Entry, Library, Query
from damcore.pdn import Game
from damcore_support.machine import usable_cores
from damcore_support.processes import Processes

DAMCORE = Path(sysconfig.get_path("scripts")) / "damcore"
GAMES_A_JOB = 2_000
GAMES_AN_EVENT = 25
PLAYERS = 40_000
OPENING_PLIES = 14
# About as often as people play them.
FIRST_MOVES = {"32-28": 50, "33-28": 14, "33-29": 12, "34-29": 9, "31-27": 6, "34-30": 4}
FIRST_MOVES |= {"31-26": 3, "32-27": 1, "35-30": 1}
SYLLABLES = [start + end for start in "bdgklmnrstvwz" for end in ("a", "é", "in", "o", "er")]
HEKSTELLING = "W:W26,27,31,36:B16,18,22"


def invented_word(chance: random.Random) -> str:
    return "".join(chance.choices(SYLLABLES, k=chance.randint(2, 3))).title()


@cache
def player(number: int) -> str:
    chance = random.Random(number)
    return f"{invented_word(chance)}, {invented_word(chance)}"


def likely_move(board: Board, moves: list[Move], draw: Callable[[], float]) -> Move:
    """Plays one. In the opening a few moves are far more popular; later few give a man away."""
    if not board.ply:
        (text,) = random.Random(draw()).choices(list(FIRST_MOVES), list(FIRST_MOVES.values()))
        return board.push(text)
    if board.ply < OPENING_PLIES:
        return board.push(moves[(board.key() + int(draw() ** 3 * 5)) % len(moves)])
    for _attempt in range(2):
        move = board.push(moves[int(draw() * len(moves))])
        if len(moves) == 1 or not board.must_capture:
            return move
        board.pop()
    return board.push(moves[int(draw() * len(moves))])


def invented_games(numbers: range) -> bytes:
    chance, start, games = random.Random(numbers.start), Board(), []
    quiet_texts: dict[Move, str] = {}
    for number in numbers:
        board, words = start.copy(), []
        for ply in range(int(chance.triangular(50, 190, 120))):
            if not (moves := board.legal_moves):
                break
            move = likely_move(board, moves, chance.random)
            if not (text := quiet_texts.get(move)) and "-" in (text := str(move)):
                quiet_texts[move] = text
            words.append(text if ply % 2 else f"{ply // 2 + 1}. {text}")
        if number % 50 == 0:
            words[len(words) // 2] += " {The game turns here.}"
        event = random.Random(number // GAMES_AN_EVENT)
        year = 2025 - int(event.random() ** 2 * 100)
        result = chance.choice(["2-0", "1-1", "1-1", "0-2"])
        tags = {
            "Event": f"{invented_word(event)} Open {year}",
            "Site": invented_word(event),
            "Date": f"{year}.{event.randint(1, 12):02}.{chance.randint(1, 28):02}",
            "Round": chance.randint(1, 11),
            # A few play thousands of games, and most play a handful.
            "White": player(int(chance.random() ** 2 * PLAYERS)),
            "Black": player(int(chance.random() ** 2 * PLAYERS)),
            "Result": result,
            "GameType": 20,
        }
        games += [f'[{name} "{value}"]' for name, value in tags.items()]
        games += ["", *(" ".join(words[at : at + 10]) for at in range(0, len(words), 10))]
        games += [result, ""]
    return "\n".join([*games, ""]).encode()


def generate(file: Path, count: int) -> None:
    jobs = (range(first, min(first + GAMES_A_JOB, count)) for first in range(0, count, GAMES_A_JOB))
    with file.open("xb") as output, closing(Processes(usable_cores())) as pool:
        output.writelines(pool.map(invented_games, jobs, ordered=True))


def add(file: Path, folder: Path) -> None:
    start = time.perf_counter()
    process = subprocess.Popen([DAMCORE, "games", "add", file, "--games", folder])
    _, process.returncode, usage = os.wait4(process.pid, 0)
    disk = sum(each.stat().st_size for each in folder.iterdir())
    print(
        f"{time.perf_counter() - start:.0f} s, {usage.ru_utime + usage.ru_stime:.0f} s processor,"
        f" {usage.ru_maxrss / 1024:.0f} MiB of memory, {disk / 1e6:.0f} MB of disk"
    )


def search(folder: Path) -> None:
    """Each time with a new Library, as a command has. Saving leaves nothing behind."""

    def find(**filters: object) -> Callable[[], int]:
        def first_page() -> int:
            found = Library(folder).find(Query(**filters), limit=50)
            list(found)
            return found.count

        return first_page

    def tree(board: Board, **filters: object) -> Callable[[], int]:
        return lambda: Library(folder).tree(board, Query(**filters)).games

    def save_a_move() -> int:
        study.game.add_move(study.game.end().legal_moves[0])
        Library(folder).put(study)
        return 1

    def open_the_page() -> int:
        Library(folder).recent(limit=50)
        return len(Library(folder))

    opening, name = Board(), player(0)
    opening.push("32-28")
    game = next(game for game in Library(folder).find(limit=999).games() if len(game.moves) > 110)
    middle, ending = (board for board, _ in itertools.islice(game.positions(), 40, 111, 70))
    study = Entry(id=secrets.token_hex(16), kind="study", game=Game())
    jobs = {
        "a player": find(player=name),
        "an event and dates": find(event="open", since="2000"),
        "the start position": find(position=Board()),
        "the position after 32-28": find(position=opening),
        "a position after 40 plies": find(position=middle),
        "a position after 110 plies": find(position=ending, either_colour=True),
        "the tree of the start": tree(Board()),
        "the tree after 32-28": tree(opening, since="1990"),
        "the tree of a player with Black": tree(opening, player=name, colour="black"),
        "a pattern": find(pattern=HEKSTELLING),
        "a pattern, either colour": find(pattern=HEKSTELLING, either_colour=True),
        "a pattern that no game has": find(pattern="W:WK3,K4:BK47,K48", either_colour=True),
        "opening the page": open_the_page,
        "saving a move": save_a_move,
    }
    print(f"{'median of 5':32} {'games':>8} {'seconds':>8} {'processor':>9}")
    for what, job in jobs.items():
        times = []
        for _repeat in range(5):
            wall, processor = time.perf_counter(), time.process_time()
            count = job()
            times.append((time.perf_counter() - wall, time.process_time() - processor))
        wall, processor = map(statistics.median, zip(*times, strict=True))
        print(f"{what:32} {count:8} {wall:8.3f} {processor:9.3f}", flush=True)
    Library(folder).put(Entry(id=study.id, kind="study", game=Game(), deleted=1))
    Library(folder).purge(before=2)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    for work, types in {
        generate: {"file": Path, "count": int},
        add: {"file": Path, "folder": Path},
        search: {"folder": Path},
    }.items():
        command = commands.add_parser(work.__name__)
        command.set_defaults(work=work)
        for name, kind in types.items():
            command.add_argument(name, type=kind)
    arguments = vars(parser.parse_args())
    arguments.pop("work")(**arguments)


if __name__ == "__main__":
    main()
