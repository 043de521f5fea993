"""`damcore analyse`"""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import click

from damcore import Analysis, Board, Engine
from damcore.engine import DEFAULT_SECONDS, MAX_DEPTH
from damcore.tables import MAX_PIECES

from ..batch import for_each_line
from ..options import Seconds, json_option, language_option
from ..output import print_json
from ._analysis_report import HEADER, analysis_record, print_depth, print_verdict
from ._options import (
    draw_rules_option,
    fen_argument,
    hash_option,
    moves_option,
    read_board,
    threads_option,
    variant_option,
    weights_option,
)
from ._positions import print_position

CTRL_C_POLL = 0.02  # seconds


@dataclass(frozen=True)
class Request:
    time: float | None
    depth: int | None
    nodes: int | None
    multipv: int
    as_json: bool
    explain_in: str | None


@click.command("analyse")
@fen_argument
@moves_option
@click.option("--time", type=Seconds(), help=f"Think this long.  [default: {DEFAULT_SECONDS:g}]")
@click.option("--depth", type=click.IntRange(1, MAX_DEPTH), metavar="N", help="Stop at this depth.")
@click.option("--nodes", type=click.IntRange(min=1), metavar="N", help="Stop at so many nodes.")
@click.option(
    "--multipv", type=click.IntRange(min=1), default=1, metavar="N", help="Show the N best lines."
)
@click.option("--explain", is_flag=True, help="Say why the best move is best.")
@language_option
@threads_option
@hash_option
@weights_option
@click.option("--no-tables", is_flag=True, help="Ignore the endgame tables.")
@click.option("--file", "path", metavar="FENS", help="Analyse one FEN a line; - is standard input.")
@variant_option
@draw_rules_option
@json_option
def command(
    fen: tuple[str, ...],
    moves: str,
    time: float | None,
    depth: int | None,
    nodes: int | None,
    multipv: int,
    explain: bool,
    lang: str,
    threads: int,
    hash_mb: int,
    weights: str | None,
    no_tables: bool,
    path: str | None,
    variant: str,
    draw_rules: str,
    as_json: bool,
) -> int:
    """Find the best move of a position (default: the start).

    Scores are in men, for the side to move. Ctrl-C stops and prints the best line so far.

    \b
    Example:
      damcore analyse "W:W25,27,28,30,32-35,37,38:B12-14,16,18,19,21,23,24,26" --time 1
    """
    if fen and path is not None:
        raise click.UsageError("give either a FEN or --file, not both")
    if time is None and depth is None and nodes is None:
        time = DEFAULT_SECONDS
    request = Request(time, depth, nodes, multipv, as_json, lang if explain else None)
    engine = Engine(threads, hash_mb, weights=weights, table_pieces=0 if no_tables else MAX_PIECES)
    if path is None:
        _analyse(engine, read_board(fen, variant, draw_rules, moves), request)
        return 0

    def analyse_line(line: str) -> None:
        board = Board(line, variant, draw_rules)
        board.push_line(moves)
        # A result must not depend on the lines before it.
        engine.clear()
        _analyse(engine, board, request)
        if not as_json:
            click.echo()

    return for_each_line(path, analyse_line)


def _analyse(engine: Engine, board: Board, request: Request) -> None:
    shows_depths = not request.as_json and not board.is_game_over()
    if not request.as_json:
        print_position(board)
    if shows_depths:
        click.echo(HEADER)
    with _ctrl_c_deferred() as pressed:
        search = engine.start(
            board,
            time=request.time,
            # A drawn game still gets a move to play on with, but needs no long thought.
            depth=min(request.depth or MAX_DEPTH, 8) if board.is_game_over() else request.depth,
            nodes=request.nodes,
            multipv=request.multipv,
            on_depth=print_depth if shows_depths else None,
        )
        while not search.wait(CTRL_C_POLL):
            if pressed:
                search.stop()
        analysis = search.result()
        extra = _explanation(engine, board, analysis, request.explain_in)
        if request.as_json:
            print_json(analysis_record(board, analysis) | extra)
        else:
            print_verdict(board, analysis)
            if extra and not analysis.outcome:
                click.echo(f"Why:       {extra['explanation']}")


@contextmanager
def _ctrl_c_deferred() -> Iterator[list[int]]:
    """Ctrl-C fills the list, and takes effect only when the block has ended."""
    pressed: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _frame: pressed.append(number))
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)
    if pressed:
        raise KeyboardInterrupt


def _explanation(
    engine: Engine, board: Board, analysis: Analysis, lang: str | None
) -> dict[str, object]:
    if lang is None:
        return {}
    from damcore.coach import Coach, describe_outcome

    if analysis.outcome:
        return {"explanation": describe_outcome(analysis.outcome, lang)}
    return {"explanation": Coach(engine, lang).explain(board, analysis).explanation}
