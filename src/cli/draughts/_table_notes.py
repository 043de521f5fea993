"""What the endgame tables add to a verdict that they do not settle, or would if they were built."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import click

from damcore import Analysis, Board, Move, tables

from ._words import Words


class TableNotes(NamedTuple):
    theory: str | None = None  # the result for the side to move, if no draw count applied
    missing_tables: str | None = None  # the command that builds them


def table_notes(board: Board, analysis: Analysis, only: Sequence[Move] | None = None) -> TableNotes:
    if analysis.proof in ("exact", "tables") or len(board.piece_map()) > tables.MAX_PIECES:
        return TableNotes()
    if command := tables.build_command(board):
        return TableNotes(missing_tables=command)
    if not analysis.proof and not only:
        with suppress(ValueError):  # damage, which the search has named
            return TableNotes(theory=tables.probe(board).result)
    return TableNotes()


def print_table_notes(words: Words, board: Board, notes: TableNotes) -> None:
    if notes.missing_tables:
        click.echo(words.labelled("tables_label", words("unbuilt", command=notes.missing_tables)))
    elif notes.theory in ("win", "loss"):
        winner = board.turn if notes.theory == "win" else board.turn.opponent
        click.echo(words.labelled("tables_label", words("in_theory", side=winner)))
