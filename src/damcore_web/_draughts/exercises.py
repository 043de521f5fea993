"""Exercises to solve on the board: mined from a study, or as `damcore puzzles` wrote them."""

import json
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from damcore import Board, Move
from damcore.coach import describe_theme, find_exercises
from damcore.pdn import Game

from .._messages import LANGUAGES, MAX_STUDY_BYTES, Fields, Json, read_fields
from .._thinking import Report, Reports, thinker_of
from .boards import MAX_PLIES, play_all, read_board, steps
from .study import Study

_MOST_THEMES = 20
_DIFFICULTIES = ("1", "2", "3", "4", "5")


async def mine(request: Request) -> Response:
    fields, thinker = await read_fields(request, MAX_STUDY_BYTES), thinker_of(request)
    study = await run_in_threadpool(Study.read, fields)

    def work(_: Report, stop: threading.Event) -> Json:
        with thinker.engine() as engine:
            found = find_exercises(study.game(), engine, draw_rules=study.draw_rules, stop=stop)
        return {
            "exercises": [
                _described(Board(e.fen, e.variant), e.solution, e.themes, e.difficulty)
                for e in found
            ]
        }

    return Reports(thinker, work)


def exercise_in(game: Game) -> Json | None:
    """None for a game that is not written as an exercise."""
    difficulty = game.tags.get("Difficulty")
    is_one_line = game.moves and not any(node.setup for node in game.main_line.nodes)
    if difficulty not in _DIFFICULTIES or not game.start_fen or not is_one_line:
        return None
    return _described(
        game.start(), game.moves, game.tags.get("Themes", "").split(), int(difficulty)
    )


def games_in_json(text: str, variant: str) -> Iterator[Game]:
    """Of exercises with one JSON object to a line. Raises ValueError for any other text."""
    for line in filter(str.strip, text.splitlines()):
        try:
            record = Fields({"variant": variant} | Fields(json.loads(line)).record)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
        board = read_board(record)
        play_all(board, record.texts("solution", MAX_PLIES))
        themes = " ".join(record.texts("themes", _MOST_THEMES))
        difficulty = record.number("difficulty", 1, len(_DIFFICULTIES))
        yield Game.from_board(board, {"Themes": themes, "Difficulty": difficulty}, "*")


def _described(
    start: Board, solution: Iterable[Move], themes: Sequence[str], difficulty: int
) -> Json:
    worded = []
    for theme in themes[:_MOST_THEMES]:
        with suppress(ValueError):  # a theme of another program
            worded.append([describe_theme(theme, lang) for lang in LANGUAGES])
    return {
        "variant": start.variant,
        "fen": start.fen(),
        "solution": steps(start, solution),
        "themes": worded,
        "difficulty": difficulty,
    }
