"""`damcore solve`"""

from collections import Counter
from collections.abc import Callable

import click

from damcore.lab import analyses
from damcore.lab.analyses import Position, Setup
from damcore.solver import DEFAULT_SECONDS, AuthorLine, Solution
from damcore_support.catalogue import _

from ..batch import SOME_FAILED
from ..options import Seconds, encoding_option, json_option
from ..output import print_json, progress_bar, say
from ._options import (
    draw_rules_option,
    engine_options,
    fen_argument,
    if_given,
    limit_options,
    moves_option,
    read_board,
    variant_option,
)
from ._pdn_input import Inputs
from ._pdn_positions import ProblemFile
from ._position_files import PositionList, after_moves, file_among, is_pdn, work_through
from ._positions import print_position
from ._solution_report import count_text, kind_of, print_solution, solution_record
from ._workers import jobs_option, scheduler_option


@click.command("solve")
@fen_argument
@moves_option
@click.option("--line", metavar="MOVES", help='The solution to check, as in "39-33 38x29 23x25".')
@click.option(
    "--time", type=Seconds(), help=f"The most for a problem.  [default: {DEFAULT_SECONDS:g}]"
)
@limit_options
@click.option(
    "--file", "path", metavar="FILE", help="Problems: a .pdn file, or any other with a FEN a line."
)
@jobs_option
@scheduler_option
@engine_options
@encoding_option
@variant_option
@draw_rules_option
@json_option
def command(
    fen: tuple[str, ...],
    moves: str,
    line: str | None,
    time: float | None,
    depth: int | None,
    nodes: int | None,
    path: str | None,
    jobs: int | None,
    scheduler: str | None,
    threads: int | None,
    hash_mb: int | None,
    table_cache: int,
    no_tables: bool,
    encoding: str | None,
    variant: str,
    draw_rules: str,
    as_json: bool,
) -> int:
    """Prove the shortest win, list the other wins along it, and check the author's solution.

    Give a FEN or a file. At the limit, or after Ctrl-C, it says what is still unproven.

    \b
    Example:
      damcore solve "W:W11,18,22,27,28,29,36,45,46:B6,9,13,17,20,24,26,38,39"
    """
    if bool(fen) == (path is not None):
        raise click.UsageError(_("give either a FEN or a file of problems"))
    path = file_among(fen) or path
    if line is not None and path is not None:
        raise click.UsageError(_("--line goes with a FEN; a file has its own solutions"))
    if (time, depth, nodes) == (None, None, None):
        time = DEFAULT_SECONDS
    setup = Setup(time, depth, nodes, threads, hash_mb, not no_tables, table_cache)
    printer = _Printer(setup, as_json)
    if path is None:
        problem = after_moves(Position(read_board(fen, variant, draw_rules)), moves)
        if line is not None:
            given = problem.board.copy().push_line(line)
            problem = problem._replace(keys=given[:1], author=AuthorLine(given))
        with progress_bar(_("Seconds"), time) as advance:
            printer.solve(setup, problem, advance)
        return 0

    def prepare(problem: Position) -> Position:
        if problem.keys and not problem.author and not is_pdn(path):
            problem = problem._replace(author=AuthorLine(problem.keys[:1]))
        return after_moves(problem, moves)

    file = (
        ProblemFile(Inputs([path], if_given("variant"), encoding), if_given("draw_rules"))
        if is_pdn(path)
        else PositionList(path, encoding, variant, draw_rules)
    )
    problems, workers = file.positions(prepare), (jobs, scheduler)
    try:
        work_through(path, problems, setup, workers, analyses.solve, printer.show, printer.solve)
    finally:
        if printer.kinds and not as_json:
            say(count_text(printer.kinds, file.unreadable), bold=True)
    return SOME_FAILED if file.unreadable else 0


class _Printer:
    def __init__(self, setup: Setup, as_json: bool) -> None:
        self._setup, self._as_json = setup, as_json
        self.kinds = Counter[str]()

    def solve(
        self,
        setup: Setup,
        problem: Position,
        advance: Callable[[float], object] = lambda step: None,
    ) -> None:
        """After Ctrl-C it still prints what is known. `advance` gets the seconds that pass."""
        solver, shown = analyses.solver_for(setup, problem), 0.0

        def on_progress(seconds: float) -> None:
            nonlocal shown
            advance(seconds - shown)
            shown = seconds

        try:
            self._print_position(problem)
            solver.run(setup.time, on_progress, depth=setup.depth, nodes=setup.nodes)
        except KeyboardInterrupt:
            self._print_solution(problem, solver.solution)
            raise
        self._print_solution(problem, solver.solution)

    def show(self, problem: Position, solution: Solution) -> None:
        self._print_position(problem)
        self._print_solution(problem, solution)

    def _print_position(self, problem: Position) -> None:
        if not self._as_json:
            print_position(problem.board, problem.name)

    def _print_solution(self, problem: Position, solution: Solution) -> None:
        self.kinds[kind_of(solution)] += 1
        if self._as_json:
            print_json(solution_record(problem, solution))
        else:
            print_solution(
                problem, solution, self._setup.missing_tables(problem.board, solution.best)
            )
            say()
