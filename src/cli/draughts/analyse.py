"""`damcore analyse`"""

from dataclasses import dataclass
from functools import partial

import click

from damcore import Analysis, Board, Engine
from damcore.engine import DEFAULT_SECONDS, MAX_DEPTH
from damcore.lab.positions import read_moves, read_position
from damcore.tables import MAX_PIECES

from ..batch import for_each_line
from ..interrupts import CtrlC
from ..options import Seconds, encoding_option, json_option, language_option
from ..output import print_json, printable
from ._analysis_report import analysis_record, print_depth, print_header, print_verdict
from ._options import (
    doubt_variant,
    draw_rules_option,
    fen_argument,
    hash_option,
    moves_option,
    read_board,
    table_cache_option,
    threads_option,
    variant_option,
    weights_option,
)
from ._positions import print_position
from ._table_notes import TableNotes, print_table_notes, table_notes
from ._words import Words

CTRL_C_POLL = 0.02  # seconds


@dataclass(frozen=True)
class Request:
    time: float | None
    depth: int | None
    nodes: int | None
    multipv: int
    only: str | None
    as_json: bool
    explain: bool
    uses_tables: bool
    words: Words


@click.command("analyse")
@fen_argument
@moves_option
@click.option("--time", type=Seconds(), help=f"Think this long.  [default: {DEFAULT_SECONDS:g}]")
@click.option("--depth", type=click.IntRange(1, MAX_DEPTH), metavar="N", help="Stop at this depth.")
@click.option("--nodes", type=click.IntRange(min=1), metavar="N", help="Stop at so many nodes.")
@click.option("--infinite", is_flag=True, help="Think until Ctrl-C, or until all is proven.")
@click.option("--only", metavar="MOVES", help='Choose among these, as in "32-28 33-28".')
@click.option(
    "--multipv", type=click.IntRange(min=1), default=1, metavar="N", help="Show the N best lines."
)
@click.option("--explain", is_flag=True, help="Say why the best move is best.")
@language_option
@threads_option
@hash_option
@table_cache_option
@weights_option
@click.option("--no-tables", is_flag=True, help="Ignore the endgame tables.")
@click.option("--file", "path", metavar="FENS", help="Analyse one FEN a line; - is standard input.")
@encoding_option
@variant_option
@draw_rules_option
@json_option
def command(
    fen: tuple[str, ...],
    moves: str,
    time: float | None,
    depth: int | None,
    nodes: int | None,
    infinite: bool,
    only: str | None,
    multipv: int,
    explain: bool,
    lang: str,
    threads: int,
    hash_mb: int,
    table_cache: int,
    weights: str | None,
    no_tables: bool,
    path: str | None,
    encoding: str | None,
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
    is_limited = (time, depth, nodes) != (None, None, None)
    if infinite and (is_limited or path is not None):
        raise click.UsageError("--infinite takes one position, and no --time, --depth or --nodes")
    if not is_limited and not infinite:
        time = DEFAULT_SECONDS
    request = Request(
        time, depth, nodes, multipv, only, as_json, explain, not no_tables, Words(lang)
    )
    engine = Engine(
        threads,
        hash_mb,
        weights=weights,
        table_pieces=0 if no_tables else MAX_PIECES,
        table_cache_mb=table_cache,
    )
    if path is None:
        _analyse(engine, read_board(fen, variant, draw_rules, moves), request)
        return 0

    def analyse_line(line: str) -> None:
        position = read_position(line, variant, draw_rules)
        doubt_variant(position.board)
        position.board.push_line(moves)
        # A result must not depend on the lines before it.
        engine.clear()
        _analyse(engine, position.board, request, position.name)
        if not as_json:
            click.echo()

    return for_each_line(path, analyse_line, encoding)


def _analyse(engine: Engine, board: Board, request: Request, name: str = "") -> None:
    words, shows_depths = request.words, not request.as_json and not board.is_game_over()
    only = None if request.only is None else read_moves(board, request.only, "--only")
    if not request.as_json:
        if name:
            click.secho(printable(name), bold=True)
        print_position(board, words)
    if shows_depths:
        print_header(words)
    with CtrlC() as ctrl_c, ctrl_c.held():
        search = engine.start(
            board,
            time=request.time,
            # A drawn game still gets a move to play on with, but needs no long thought.
            depth=min(request.depth or MAX_DEPTH, 8) if board.is_game_over() else request.depth,
            nodes=request.nodes,
            multipv=request.multipv,
            root_moves=only,
            on_depth=partial(print_depth, words) if shows_depths else None,
        )
        while not search.wait(CTRL_C_POLL):
            if ctrl_c.is_pressed:
                search.stop()
        analysis = search.result()
        extra = {"name": name} if name else {}
        if request.explain:
            extra["explanation"] = _explanation(engine, board, analysis, words.lang)
        tables = table_notes(board, analysis, only) if request.uses_tables else TableNotes()
        if request.as_json:
            print_json(analysis_record(board, analysis) | tables._asdict() | extra)
            return
        print_verdict(words, board, analysis)
        print_table_notes(words, board, tables)
        if only:
            click.echo(words.labelled("only", words("only_these", moves=" ".join(map(str, only)))))
        if request.explain and not analysis.outcome:
            click.echo(words.labelled("why", extra["explanation"]))


def _explanation(engine: Engine, board: Board, analysis: Analysis, lang: str) -> str:
    from damcore.coach import Coach, describe_outcome

    if analysis.outcome:
        return describe_outcome(analysis.outcome, lang)
    return Coach(engine, lang).explain(board, analysis).explanation
