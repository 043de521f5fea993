"""`damcore perft`"""

from time import perf_counter

import click

from damcore import perft
from damcore.engine import MAX_DEPTH
from damcore_support.catalogue import _

from ..options import json_option
from ..output import print_json, say
from ._options import fen_argument, read_board, variant_option


@click.command("perft")
@click.argument("depth", type=click.IntRange(0, MAX_DEPTH))
@fen_argument
@click.option("--divide", is_flag=True, help="Also count the leaves under each move.")
@variant_option
@json_option
def command(depth: int, fen: tuple[str, ...], divide: bool, variant: str, as_json: bool) -> None:
    """Count the move sequences of DEPTH plies, on one thread and without a hash table.

    \b
    Example:
      damcore perft 9 "W:W31-50:B1-20"
    """
    board = read_board(fen, variant)
    by_move = {}
    began = perf_counter()
    if divide and depth > 0:
        for move in board.legal_moves:
            board.push(move)
            by_move[str(move)] = perft(board, depth - 1)
            board.pop()
        nodes = sum(by_move.values())
    else:
        nodes = perft(board, depth)
    seconds = perf_counter() - began
    if as_json:
        print_json({"nodes": nodes, "seconds": seconds} | ({"divide": by_move} if divide else {}))
        return
    for text, leaves in by_move.items():
        say(f"{text:6} {leaves}")
    message = _("{leaves} leaves in {seconds:.3f} s ({speed:.1f} M/s)")
    say(message.format(leaves=nodes, seconds=seconds, speed=nodes / max(seconds, 1e-9) / 1e6))
