"""How the commands show a position and its outcome."""

import click

from damcore import Board, Outcome

from ._words import Words


def print_position(board: Board, words: Words | None = None) -> None:
    turn = (words or Words())("to_move", side=board.turn)
    click.echo(f"{board}\n\n{board.fen()}\n{turn.capitalize()}\n")


def outcome_record(outcome: Outcome | None) -> dict[str, str] | None:
    return None if outcome is None else {"result": outcome.result, "reason": outcome.reason}
