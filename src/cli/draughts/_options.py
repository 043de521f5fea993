"""Arguments and options that several draughts commands take."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import click

from damcore import Board
from damcore.board import MAX_FEN_LENGTH
from damcore.draws import DRAW_RULES
from damcore.engine import HASH_MB, MAX_DEPTH, TABLE_CACHE_MB
from damcore.variants import INTERNATIONAL, SYNONYMS, VARIANTS
from damcore_support.catalogue import _
from damcore_support.machine import MAX_THREADS

from ..batch import open_text
from ..options import count_option, encoding_option, json_option
from ..output import report_warning
from ._workers import jobs_option, scheduler_option

_Command = Callable[..., object]
_Filled = TypeVar("_Filled")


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
hash_option = count_option(
    "--hash hash_mb", "Size of the transposition table.", default=HASH_MB, metavar="MiB"
)
weights_option = click.option(
    "--weights", metavar="FILE", help="A network to use in place of the shipped one."
)


_SEARCH_OPTIONS = (
    count_option("--depth", "Stop at this depth.", 1, MAX_DEPTH),
    count_option("--nodes", "Stop at so many nodes."),
    moves_option,
    count_option("--threads", "[default: all cores; 1 with --depth or --nodes]", 1, MAX_THREADS),
    count_option("--hash hash_mb", "Transposition table.  [default: by the time]", metavar="MiB"),
    count_option(
        "--table-cache table_cache_mb",
        "Memory for what is read of the endgame tables.",
        default=TABLE_CACHE_MB,
        metavar="MiB",
    ),
    click.option("--no-tables", is_flag=True, help="Ignore the endgame tables."),
    jobs_option,
    scheduler_option,
    encoding_option,
    variant_option,
    draw_rules_option,
    json_option,
)


def search_options(command: _Command) -> _Command:
    """Those that `analyse` and `solve` share."""
    for option in reversed(_SEARCH_OPTIONS):
        command = option(command)
    return command


def filled(kind: type[_Filled], options: dict[str, Any], **more: object) -> _Filled:
    """A dataclass whose fields have the values of the options of those names."""
    names = inspect.signature(kind).parameters
    return kind(**{name: options[name] for name in names if name in options}, **more)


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
    if moves:  # their reader is slow to import
        board.push_line(moves)
    return board


def doubt_variant(board: Board) -> None:
    """Warns of a position that looks like one of another game, unless the user named the game."""
    if not if_given("variant") and (other := board.likelier_variant()):
        message = _("{fen} is taken as {taken}; for {title}, add --variant {name}")
        title, taken = VARIANTS[other].title, VARIANTS[board.variant].title
        report_warning(message.format(fen=board.fen(), taken=taken, title=title, name=other))
