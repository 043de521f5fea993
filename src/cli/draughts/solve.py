"""`damcore solve`"""

import os
import re
from collections.abc import Callable

import click

from damcore import Engine
from damcore.lab.positions import NamedPosition, read_position
from damcore.solver import DEFAULT_SECONDS, Solver
from damcore.tables import MAX_PIECES

from ..batch import for_each_line
from ..options import Seconds, encoding_option, json_option, language_option
from ..output import print_json, printable, progress_bar
from ._options import (
    draw_rules_option,
    fen_argument,
    hash_option,
    moves_option,
    read_board,
    table_cache_option,
    threads_option,
    variant_option,
)
from ._pdn_input import Inputs
from ._positions import print_position
from ._solution_report import print_solution, solution_record
from ._table_notes import print_table_notes, table_notes
from ._words import Words

_PDN_NAME = re.compile(r"\.(pdn|gz|zip)$", re.IGNORECASE)


@click.command("solve")
@fen_argument
@moves_option
@click.option(
    "--time", type=Seconds(), default=DEFAULT_SECONDS, help="The most for a problem.  [default: 10]"
)
@click.option(
    "--file", "path", metavar="FILE", help="Problems: a .pdn file, or any other with a FEN a line."
)
@language_option
@threads_option
@hash_option
@table_cache_option
@click.option("--no-tables", is_flag=True, help="Ignore the endgame tables.")
@encoding_option
@variant_option
@draw_rules_option
@json_option
def command(
    fen: tuple[str, ...],
    moves: str,
    time: float,
    path: str | None,
    lang: str,
    threads: int,
    hash_mb: int,
    table_cache: int,
    no_tables: bool,
    encoding: str | None,
    variant: str,
    draw_rules: str,
    as_json: bool,
) -> int:
    """Prove the shortest win, and list every other winning move along it.

    Give a FEN or a file. When the time is up, or after Ctrl-C, it says what is still unproven.

    \b
    Example:
      damcore solve "W:W11,18,22,27,28,29,36,45,46:B6,9,13,17,20,24,26,38,39"
    """
    if bool(fen) == (path is not None):
        raise click.UsageError("give either a FEN or a file of problems")
    if len(fen) == 1 and (os.path.isfile(fen[0]) or _PDN_NAME.search(fen[0])):
        path = fen[0]
    engine = Engine(
        threads, hash_mb, table_pieces=0 if no_tables else MAX_PIECES, table_cache_mb=table_cache
    )

    def solve(problem: NamedPosition) -> None:
        if problem.board.push_line(moves):
            problem = problem._replace(best_moves=())
        _solve(engine, problem, time, None if as_json else Words(lang), not no_tables)

    if path is None:
        solve(NamedPosition(read_board(fen, variant, draw_rules)))
        return 0
    if _PDN_NAME.search(path):
        return _for_each_game(path, encoding, draw_rules, solve)
    return for_each_line(
        path, lambda line: solve(read_position(line, variant, draw_rules)), encoding
    )


def _for_each_game(
    path: str, encoding: str | None, draw_rules: str, solve: Callable[[NamedPosition], None]
) -> int:
    """A game's start is the problem, and its first move the author's key."""
    inputs = Inputs([path], None, encoding)
    for entry in inputs.entries():
        game = entry.game
        inputs.warn(entry)
        try:
            if "FEN" not in game.tags:
                raise ValueError(f"game {game.number}: no FEN tag sets a problem")
            name = f"game {game.number}"
            solve(NamedPosition(game.start(draw_rules), name, tuple(game.moves[:1])))
        except ValueError as error:
            inputs.fail(entry, game.error or error)
    return inputs.status


def _solve(
    engine: Engine, problem: NamedPosition, time: float, words: Words | None, uses_tables: bool
) -> None:
    """Prints JSON if there are no `words`."""
    if words:
        if problem.name:
            click.secho(printable(problem.name), bold=True)
        print_position(problem.board, words)
    # A result must not depend on the problems before it.
    engine.clear()
    solver, shown = Solver(problem.board, engine), 0.0

    def show(seconds: float) -> None:
        nonlocal shown
        advance(seconds - shown)
        shown = seconds

    try:
        with progress_bar("Seconds", time) as advance:
            solver.run(time, show)
    finally:
        if words:
            print_solution(words, problem, solution := solver.solution)
            if uses_tables:
                print_table_notes(words, problem.board, table_notes(problem.board, solution.best))
            click.echo()
        else:
            print_json(solution_record(problem, solver.solution))
