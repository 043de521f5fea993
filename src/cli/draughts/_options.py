"""Arguments and options that several draughts commands take."""

from collections.abc import Callable

import click

from damcore import Board
from damcore.board import MAX_FEN_LENGTH
from damcore.draws import DRAW_RULES
from damcore.engine import MAX_DEPTH, TABLE_CACHE_MB
from damcore.variants import INTERNATIONAL, SYNONYMS, VARIANTS
from damcore_support.catalogue import _
from damcore_support.machine import MAX_THREADS

from ..batch import open_text
from ..output import report_warning

_Command = Callable[..., object]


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
hash_option = click.option(
    "--hash",
    "hash_mb",
    type=click.IntRange(min=1),
    default=64,
    show_default=True,
    metavar="MiB",
    help="Size of the transposition table.",
)
weights_option = click.option(
    "--weights", metavar="FILE", help="A network to use in place of the shipped one."
)


def limit_options(command: _Command) -> _Command:
    """Those beside --time, with which a result repeats."""
    return _with_options(
        command,
        click.option(
            "--depth", type=click.IntRange(1, MAX_DEPTH), metavar="N", help="Stop at this depth."
        ),
        click.option(
            "--nodes", type=click.IntRange(min=1), metavar="N", help="Stop at so many nodes."
        ),
    )


def engine_options(command: _Command) -> _Command:
    return _with_options(
        command,
        click.option(
            "--threads",
            type=click.IntRange(1, MAX_THREADS),
            metavar="N",
            help="Search threads.  [default: all cores; 1 with --depth or --nodes]",
        ),
        click.option(
            "--hash",
            "hash_mb",
            type=click.IntRange(min=1),
            metavar="MiB",
            help="Size of the transposition table.  [default: to suit the time]",
        ),
        click.option(
            "--table-cache",
            type=click.IntRange(min=1),
            default=TABLE_CACHE_MB,
            show_default=True,
            metavar="MiB",
            help="Memory for what is read of the endgame tables.",
        ),
        click.option("--no-tables", is_flag=True, help="Ignore the endgame tables."),
    )


def _with_options(command: _Command, *options: Callable[[_Command], _Command]) -> _Command:
    for option in reversed(options):
        command = option(command)
    return command


def if_given(name: str) -> str | None:
    """The value of an option, unless it is the default: that must not overrule a game's tags."""
    context = click.get_current_context()
    is_default = context.get_parameter_source(name) is click.core.ParameterSource.DEFAULT
    return None if is_default else str(context.params[name])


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
    if not if_given("variant") and (other := board.likelier_variant()):
        message = _("{fen} is taken as {taken}; for {title}, add --variant {name}")
        title, taken = VARIANTS[other].title, VARIANTS[board.variant].title
        report_warning(message.format(fen=board.fen(), taken=taken, title=title, name=other))
