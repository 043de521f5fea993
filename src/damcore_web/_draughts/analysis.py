"""Live analysis: the best lines, sent again as the search deepens."""

from typing import Annotated

from msgspec import Meta

from damcore import WHITE, Analysis, Board, Line, tables
from damcore.coach import winning_chances
from damcore.engine.assessment import assess
from damcore_support.catalogue import capitalised, translated

from .._messages import Json
from .._thinking import Job, Thinker
from .boards import Position, steps

MAX_SECONDS = 60
DEFAULT_SECONDS = 10
LINES = 3
PLIES_SHOWN = 12


class Timed(Position, kw_only=True):
    seconds: Annotated[int, Meta(ge=1, le=MAX_SECONDS)] = DEFAULT_SECONDS


def analyse(asked: Timed, thinker: Thinker, job: Job) -> Json:
    board = asked.board()
    offer = {"lacks_tables": bool(tables.build_command(board))}

    def note(analysis: Analysis) -> None:
        job.report(_described(board, analysis, asked.lang) | offer)

    with thinker.large_engine(DEFAULT_SECONDS) as engine:
        search = engine.start(board, time=asked.seconds, multipv=LINES, play_on=True, on_depth=note)
        return _described(board, job.finish(search), asked.lang) | offer


def for_white(board: Board, line: Line, lang: str) -> Json:
    """The score of a line that starts on this board, how sure it is, and what it means."""
    sign, found = 1 if board.turn == WHITE else -1, assess(board, line)
    return {
        "score": sign * line.score,
        "plies_to_win": line.plies_to_win and sign * line.plies_to_win,
        "proof": line.proof,
        "has_number": found.men is not None,
        "leader": found.side and str(found.side).lower(),
        "words": translated(capitalised(found.words), lang),
        "chances": sign * winning_chances(line),
    }


def _described(board: Board, analysis: Analysis, lang: str) -> Json:
    lines = [
        for_white(board, line, lang) | {"steps": steps(board, line.pv[:PLIES_SHOWN])}
        for line in analysis.lines
    ]
    return {
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "threads": analysis.threads,
        "lines": lines,
    }
