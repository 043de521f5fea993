"""How the commands show a position and its outcome."""

import click

from damcore import Board, Outcome


def print_position(board: Board) -> None:
    click.echo(f"{board}\n\n{board.fen()}\n{board.turn} to move\n")


def outcome_record(outcome: Outcome | None) -> dict[str, str] | None:
    return None if outcome is None else {"result": outcome.result, "reason": outcome.reason}
