"""`damcore moves`"""

import click

from damcore_support.catalogue import _

from ..options import json_option
from ..output import print_json, say
from ._options import draw_rules_option, fen_argument, moves_option, read_board, variant_option
from ._positions import outcome_record, print_outcome, print_position


@click.command("moves")
@fen_argument
@moves_option
@variant_option
@draw_rules_option
@json_option
def command(fen: tuple[str, ...], moves: str, variant: str, draw_rules: str, as_json: bool) -> None:
    """List the legal moves of a position (default: the start).

    \b
    Example:
      damcore moves --moves "32-28 19-23"
    """
    board = read_board(fen, variant, draw_rules, moves)
    legal = sorted(board.legal_moves, key=lambda m: (m.from_square, m.to_square, m.captured))
    outcome = board.outcome()
    if as_json:
        records = [
            {"move": str(m), "from": m.from_square, "to": m.to_square, "captured": m.captured}
            for m in legal
        ]
        print_json({"fen": board.fen(), "moves": records, "outcome": outcome_record(outcome)})
        return
    print_position(board)
    for move in legal:
        taken = ", ".join(map(str, move.captured))
        say(_("{move:6} takes {squares}", move=move, squares=taken) if taken else move)
    if outcome:
        print_outcome(board, outcome)
