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

from .._messages import Fields, Json, answer, read_fields
from .._thinking import finish, think, thinker_of
from .boards import option, read_board, steps

REPLY_SECONDS = 0.7
FULL_STRENGTH_SECONDS = 2.0
JUDGE_SECONDS = 0.5
HINT_SECONDS = 0.8
PLIES_SHOWN = 6


async def position(request: Request) -> Response:
    """All moves of the game, and what can be played after `ply` of them."""
    return answer(await run_in_threadpool(_position, await read_fields(request)))


def _position(fields: Fields) -> Json:
    board = read_board(fields)
    start, moves = board.root(), board.move_stack
    for _ in moves[fields.number("ply", 0, len(moves), len(moves)) :]:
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
            "text": describe_outcome(outcome, fields.lang),
        },
    }


async def move(request: Request) -> Response:
    """The move that `text` means, or the rule against it."""
    fields = await read_fields(request)
    board, text = read_board(fields), fields.text("text")
    try:
        return answer({"step": option(board, board.parse_move(text))})
    except ValueError as error:
        return answer({"refusal": describe_refusal(board, error, fields.lang)})


async def reply(request: Request) -> Response:
    fields = await read_fields(request)
    board, level = read_board(fields), fields.number("level", 1, FULL_STRENGTH)
    seconds = FULL_STRENGTH_SECONDS if level == FULL_STRENGTH else REPLY_SECONDS

    def choose(stop: threading.Event) -> Move | None:
        with thinker_of(request).engine() as engine:
            return finish(start_move(board, seconds, Settings(level=level), engine), stop).best_move

    chosen = await think(request, choose)
    if chosen is None:
        raise ValueError(f"the game is over: {board.turn} has no legal move")
    return answer({"step": option(board, chosen)})


async def judge(request: Request) -> Response:
    """The verdict on the last move."""
    fields = await read_fields(request)
    before, lang = read_board(fields), fields.lang
    if not before.ply:
        raise ValueError("there is no move to judge")
    played = before.pop()

    def work(stop: threading.Event) -> Json:
        with thinker_of(request).engine() as engine:
            found = Coach(engine, lang).judge(before, played, time=JUDGE_SECONDS, stop=stop)
        return described_judgement(before, found)

    return answer(await think(request, work))


def described_judgement(before: Board, found: Judgement) -> Json:
    return {
        "verdict": found.verdict,
        "text": found.explanation,
        "refutation": steps(before, [found.move, *found.refutation])[1:],
        "better": _opening_of(before, found.best.pv) if found.verdict.is_error else [],
    }


async def hint(request: Request) -> Response:
    fields = await read_fields(request)
    board, lang = read_board(fields), fields.lang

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
