"""Dammen and checkers: positions, the computer's moves and the coach."""

from damcore import VARIANTS, Board, Color, Move
from damcore.coach import Coach, Judgement, describe_outcome, describe_refusal
from damcore.levels import FULL_STRENGTH
from damcore.play import Settings, start_move
from damcore.variants import INTERNATIONAL
from damcore_support.catalogue import _

from .._messages import Json
from .._thinking import Job, Thinker
from .analysis import for_white
from .boards import Position, option, steps
from .played import Level
from .study import About, read_game

REPLY_SECONDS = 0.7
FULL_STRENGTH_SECONDS = 2.0
PLIES_SHOWN = 6


class Typed(Position, kw_only=True):
    text: str


class AtLevel(Position, kw_only=True):
    level: Level


def position(asked: Position) -> Json:
    """All moves of the game, and what can be played after them."""
    board = asked.board()
    start, moves = board.root(), board.move_stack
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


def move(asked: Typed) -> Json:
    """The move that `text` means, or the rule against it."""
    board = asked.board()
    try:
        return {"step": option(board, board.parse_move(asked.text))}
    except ValueError as error:
        return {"refusal": describe_refusal(board, error, asked.lang)}


def reply(asked: AtLevel, thinker: Thinker, job: Job) -> Json:
    board, level = asked.board(), asked.level
    seconds = FULL_STRENGTH_SECONDS if level == FULL_STRENGTH else REPLY_SECONDS
    with thinker.engine() as engine:
        chosen = job.finish(start_move(board, seconds, Settings(level=level), engine)).best_move
    if chosen is None:
        raise ValueError(_("the game is over: there is no legal move"))
    return {"step": option(board, chosen)}


def judge(asked: Position, job: Job) -> Json:
    """The verdict on the last move: with the coach's own engine and budget, as in a review."""
    before, lang = asked.board(), asked.lang
    if not before.ply:
        raise ValueError(_("there is no move to judge"))
    played = before.pop()
    return _described(before, Coach(lang=lang).judge(before, played, stop=job.stop), lang)


def review(asked: About, job: Job) -> Json:
    """A line for each move of the main line, the last move first; then both sides' accuracy."""
    game, lang = read_game(asked.game), asked.lang
    boards = [board for board, _node in game.positions()]

    def note(judgement: Judgement) -> None:
        job.report({"ply": len(boards), "coach": _described(boards.pop(), judgement, lang)})

    found = Coach(lang=lang).review(game, stop=job.stop, on_move=note)
    return {"accuracy": {str(side).lower(): found.accuracy(side) for side in Color}}


def _described(before: Board, found: Judgement, lang: str) -> Json:
    return for_white(before, found.played, lang) | {
        "lang": lang,
        "verdict": found.verdict,
        "text": found.explanation,
        "refutation": steps(before, [found.move, *found.refutation])[1:],
        "better": _opening_of(before, found.best.pv) if found.verdict.is_error else [],
    }


def hint(asked: Position, job: Job) -> Json:
    """With the coach's own budget, so that the coach then finds no fault with the move."""
    board = asked.board()
    found = Coach(lang=asked.lang).hint(board, stop=job.stop)
    return {"text": found.explanation, "line": _opening_of(board, found.best.pv)}


def _opening_of(board: Board, line: list[Move]) -> list[Json]:
    """The first few moves of a line, without stopping in the middle of an exchange."""
    length = PLIES_SHOWN
    while length < len(line) and line[length].captured:
        length += 1
    return steps(board, line[:length])
