"""Exercises to solve on the board: mined from a study, or as `damcore puzzles` wrote them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct

from damcore import Board, Move
from damcore.coach import describe_source, describe_theme, find_exercises
from damcore.pdn import Game
from damcore_support import typed_json
from damcore_support.catalogue import ENGLISH, _, languages

from .._messages import Json
from .._thinking import Job
from .boards import Moves, play_all, steps
from .study import About, read_game

_MOST_THEMES = 20
_DIFFICULTIES = ("1", "2", "3", "4", "5")


class _Written(Struct):
    """A line of `damcore puzzles --json`."""

    fen: str
    solution: Moves
    difficulty: Annotated[int, Meta(ge=1, le=len(_DIFFICULTIES))]
    variant: str = ""
    themes: list[str] = []
    source: str = ""


def mine(asked: About, job: Job) -> Json:
    game = read_game(asked.game)
    found = find_exercises(game, stop=job.stop)
    return {
        "exercises": [
            _described(Board(e.fen, e.variant), e.solution, e.themes, e.difficulty)
            | {"source": {lang: describe_source(game, e, lang) for lang in languages()}}
            for e in found
        ]
    }


def exercise_in(game: Game) -> Json | None:
    """None for a game that is not written as an exercise."""
    difficulty = game.tags.get("Difficulty")
    is_one_line = game.moves and not any(node.setup for node in game.main_line.nodes)
    if difficulty not in _DIFFICULTIES or not game.start_fen or not is_one_line:
        return None
    themes, source = game.tags.get("Themes", "").split(), {ENGLISH: game.tags.get("Source", "")}
    return _described(game.start(), game.moves, themes, int(difficulty)) | {"source": source}


def games_in_json(text: str, variant: str) -> Iterator[Game]:
    """Of exercises with one JSON object to a line. Raises ValueError for any other text."""
    for line in filter(str.strip, text.splitlines()):
        written = typed_json.decoded(line, _Written, _("the exercise"))
        board = Board(written.fen, written.variant or variant)
        play_all(board, written.solution)
        tags = {"Themes": " ".join(written.themes), "Difficulty": written.difficulty}
        yield Game.from_board(board, tags | {"Source": written.source}, "*")


def _described(
    start: Board, solution: Iterable[Move], themes: Sequence[str], difficulty: int
) -> Json:
    worded = []
    for theme in themes[:_MOST_THEMES]:
        with suppress(ValueError):  # a theme of another program
            worded.append({lang: describe_theme(theme, lang) for lang in languages()})
    return {
        "variant": start.variant,
        "fen": start.fen(),
        "solution": steps(start, solution),
        "themes": worded,
        "difficulty": difficulty,
    }
