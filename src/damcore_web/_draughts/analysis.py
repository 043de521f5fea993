"""Live analysis: the best lines, sent again as the search deepens."""

import time
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from damcore import WHITE, Analysis, Board, Line, tables
from damcore.coach import winning_chances
from damcore.engine.assessment import assess
from damcore.games import Library, LibraryError
from damcore_support.catalogue import capitalised, translated

from .._messages import Json
from .._thinking import Job, Thinker
from .boards import Position, steps

MAX_SECONDS = 60
DEFAULT_SECONDS = 10
LINES = 3
PLIES_SHOWN = 12
# A depth that took this long is kept at once, in case the server is ended.
_WORTH_KEEPING_SECONDS = 2


class Timed(Position, kw_only=True):
    seconds: Annotated[int, Meta(ge=1, le=MAX_SECONDS)] = DEFAULT_SECONDS
    # Goes on after the time until it has passed the analysis that is kept.
    deeper: bool = False


def analyse(asked: Timed, thinker: Thinker, library: Library, job: Job) -> Json:
    """An analysis that is kept is shown until the search, with its depth in `at`, has passed it."""
    board, kept, fullest, reached = asked.board(), None, None, 0
    offer = {"lacks_tables": bool(tables.build_command(board))}
    with suppress(LibraryError):  # saving the study tells the user
        kept, fullest = library.kept(board), library.kept(board, LINES)

    def shown(analysis: Analysis) -> Json:
        if kept and _worth(kept.analysis) >= _worth(analysis):
            about = {"kept_by": kept.engine, "at": reached}
            others = max(analysis, (fullest or kept).analysis, key=_fullness)
            return _described(board, _filled(kept.analysis, others), asked.lang) | offer | about
        return _described(board, analysis, asked.lang) | offer

    def keep(analysis: Analysis) -> None:
        with suppress(LibraryError):
            library.keep(board, analysis)

    def note(analysis: Analysis) -> None:
        nonlocal reached
        reached = analysis.depth
        job.report(shown(analysis))
        if analysis.seconds > _WORTH_KEEPING_SECONDS:
            keep(analysis)

    if kept:
        job.report(shown(kept.analysis))
    to_pass = kept.analysis.depth if kept and asked.deeper else 0
    seconds, deadline = None if asked.deeper else asked.seconds, time.monotonic() + asked.seconds
    with thinker.large_engine(DEFAULT_SECONDS) as engine:
        search = engine.start(board, time=seconds, multipv=LINES, play_on=True, on_depth=note)
        found = job.finish(search, lambda: reached > to_pass and time.monotonic() > deadline)
    keep(found)
    return shown(found)


def _worth(analysis: Analysis) -> tuple[bool, int]:
    return bool(analysis.proof), analysis.depth


def _fullness(analysis: Analysis) -> tuple[int, bool, int]:
    return min(len(analysis.lines), LINES), *_worth(analysis)


def _filled(best: Analysis, others: Analysis) -> Analysis:
    """`analyse --keep` may have kept fewer lines than the board shows, or more."""
    moves = [line.pv[:1] for line in best.lines]
    lines = [*best.lines, *(line for line in others.lines if line.pv[:1] not in moves)]
    return replace(best, lines=lines[:LINES])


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
