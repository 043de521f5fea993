"""Dammen and checkers: positions, the computer's moves and the coach."""

import threading

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from damcore import VARIANTS, Board, Move
from damcore.coach import Coach, Judgement, describe_outcome, describe_refusal
from damcore.levels import FULL_STRENGTH
from damcore.play import Settings, start_move
from damcore.variants import INTERNATIONAL
from damcore_support.catalogue import _
from damcore_support.checks import whole_number

from .._messages import Json, answer, read
from .._thinking import Report, Reports, finish, think, thinker_of
from .analysis import for_white
from .boards import Position, option, steps
from .played import Level

REPLY_SECONDS = 0.7
FULL_STRENGTH_SECONDS = 2.0

HINT_SECONDS = 0.8
PLIES_SHOWN = 6


class AtPly(Position, kw_only=True):
    ply: int | None = None


class Typed(Position, kw_only=True):
    text: str


class AtLevel(Position, kw_only=True):
    level: Level


async def position(request: Request) -> Response:
    """All moves of the game, and what can be played after `ply` of them."""
    return answer(await run_in_threadpool(_position, await read(request, AtPly)))


def _position(asked: AtPly) -> Json:
    board = asked.board()
    start, moves = board.root(), board.move_stack
    ply = len(moves) if asked.ply is None else whole_number("ply", asked.ply, 0, len(moves))
    while board.ply > ply:
        board.pop()
    outcome, variant = board.outcome(), VARIANTS[board.variant]
    return {
        "start": start.fen(),
        "steps": steps(start, moves),
        "fen": board.fen(),
        "results": {each: variant.written_result(each) for each in INTERNATIONAL.results},
        "legal": [option(board, move) for move in board.legal_moves],
        "outcome": outcome
        and {
            "result": outcome.result,
            "text": describe_outcome(outcome, asked.lang),
        },
    }


async def move(request: Request) -> Response:
    """The move that `text` means, or the rule against it."""
    asked = await read(request, Typed)
    board = asked.board()
    try:
        return answer({"step": option(board, board.parse_move(asked.text))})
    except ValueError as error:
        return answer({"refusal": describe_refusal(board, error, asked.lang)})


async def reply(request: Request) -> Response:
    asked = await read(request, AtLevel)
    board, level = asked.board(), asked.level
    seconds = FULL_STRENGTH_SECONDS if level == FULL_STRENGTH else REPLY_SECONDS

    def choose(stop: threading.Event) -> Move | None:
        with thinker_of(request).engine() as engine:
            return finish(start_move(board, seconds, Settings(level=level), engine), stop).best_move

    chosen = await think(request, choose)
    if chosen is None:
        raise ValueError(_("the game is over: there is no legal move"))
    return answer({"step": option(board, chosen)})


async def judge(request: Request) -> Response:
    """The verdict on the last move: with the coach's own engine and budget, as in a review."""
    asked = await read(request, Position)
    before, lang = asked.board(), asked.lang
    if not before.ply:
        raise ValueError(_("there is no move to judge"))
    played = before.pop()

    def work(_report: Report, stop: threading.Event) -> Json:
        return described_judgement(before, Coach(lang=lang).judge(before, played, stop=stop), lang)

    # Confirming an error may take longer than the page waits for a plain answer.
    return Reports(thinker_of(request), work)


def described_judgement(before: Board, found: Judgement, lang: str) -> Json:
    return for_white(before, found.played, lang) | {
        "lang": lang,
        "verdict": found.verdict,
        "text": found.explanation,
        "refutation": steps(before, [found.move, *found.refutation])[1:],
        "better": _opening_of(before, found.best.pv) if found.verdict.is_error else [],
    }


async def hint(request: Request) -> Response:
    asked = await read(request, Position)
    board, lang = asked.board(), asked.lang

    def work(stop: threading.Event) -> Json:
        with thinker_of(request).engine() as engine:
            found = Coach(engine, lang).hint(board, time=HINT_SECONDS, stop=stop)
        return {"text": found.explanation, "line": _opening_of(board, found.best.pv)}

    return answer(await think(request, work))


def _opening_of(board: Board, line: list[Move]) -> list[Json]:
    """The first few moves of a line, without stopping in the middle of an exchange."""
    length = PLIES_SHOWN
    while length < len(line) and line[length].captured:
        length += 1
    return steps(board, line[:length])
