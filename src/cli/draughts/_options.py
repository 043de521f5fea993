"""Arguments and options that several draughts commands take."""

import click

from damcore import Board
from damcore.board import MAX_FEN_LENGTH
from damcore.draws import DRAW_RULES
from damcore.engine import TABLE_CACHE_MB
from damcore.variants import INTERNATIONAL, SYNONYMS, VARIANTS
from damcore_support.machine import MAX_THREADS

from ..batch import open_text
from ..output import report_warning


class VariantName(click.Choice[str]):
    """A game, also by a name that Hub or lidraughts has for it."""

    def __init__(self) -> None:
        super().__init__(list(VARIANTS), case_sensitive=False)

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(SYNONYMS.get(value.lower(), value), param, ctx)


# Several words, so that a FEN with spaces in it needs no quotes.
fen_argument = click.argument("fen", nargs=-1, metavar="[FEN]")
variant_option = click.option(
    "--variant",
    type=VariantName(),
    default=INTERNATIONAL.name,
    show_default=True,
    help="The game; international is dammen.",
)
moves_option = click.option(
    "--moves", default="", metavar="MOVES", help='Play these first, as in "32-28 19-23".'
)
draw_rules_option = click.option(
    "--draw-rules",
    type=click.Choice(DRAW_RULES, case_sensitive=False),
    default=DRAW_RULES[0],
    show_default=True,
    help="Which draw rules apply.",
)
threads_option = click.option(
    "--threads",
    type=click.IntRange(1, MAX_THREADS),
    default=1,
    show_default=True,
    metavar="N",
    help="Search threads.",
)
hash_option = click.option(
    "--hash",
    "hash_mb",
    type=click.IntRange(min=1),
    default=64,
    show_default=True,
    metavar="MiB",
    help="Size of the transposition table.",
)
table_cache_option = click.option(
    "--table-cache",
    type=click.IntRange(min=1),
    default=TABLE_CACHE_MB,
    show_default=True,
    metavar="MiB",
    help="Memory for what is read of the endgame tables.",
)
weights_option = click.option(
    "--weights", metavar="FILE", help="A network to use in place of the shipped one."
)


def read_board(
    fen: tuple[str, ...], variant: str, draw_rules: str = DRAW_RULES[0], moves: str = ""
) -> Board:
    """The board that the arguments describe; "-" reads the FEN from standard input."""
    text = " ".join(fen) if fen else None
    if text == "-":
        with open_text("-") as standard_input:
            text = standard_input.read(MAX_FEN_LENGTH + 1)
    board = Board(text, variant, draw_rules)
    doubt_variant(board)
    if moves:
        board.push_line(moves)
    return board


def doubt_variant(board: Board) -> None:
    """Warns of a position that looks like one of another game, unless the user named the game."""
    source = click.get_current_context().get_parameter_source("variant")
    if source is click.core.ParameterSource.DEFAULT and (other := board.likelier_variant()):
        title, taken = VARIANTS[other].title, VARIANTS[board.variant].title
        report_warning(f"{board.fen()} is taken as {taken}; for {title}, add --variant {other}")
