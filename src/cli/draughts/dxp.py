"""`damcore dxp`"""

from contextlib import nullcontext
from functools import partial
from typing import Any

import click

from damcore import Color
from damcore.draws import RULE_NAMES, Reason
from damcore.lab.games_file import GamesFile
from damcore.protocols.dxp import Address, Report, Series, serve_dxp
from damcore_support.catalogue import _, ngettext
from damcore_support.checks import read_real

from ..options import Seconds, count_option, json_option
from ..output import print_json, report_note, say
from ._engine_settings import read_settings, setting_options
from ._lab_files import games_file, games_option
from ._options import if_given

_USUAL = Address.read("")
_OF_AN_INITIATOR = ("games", "minutes", "moves", "color", "fen")
_ENDINGS = {
    "no_moves": _("no moves"),
    "crowned": _("first king"),
    "resignation": _("resignation"),
    "claimed": _("claimed"),
    "stopped": _("stopped"),
    "illegal_move": _("illegal move"),
    "move_limit": _("move limit"),
}


@click.command("dxp")
@click.option("--connect", "calls", is_flag=True, help="Connect to the other program.")
@click.option("--listen", "listens", is_flag=True, help="Wait for it to connect.  [default]")
@click.argument("address", default="")
@click.option("--host", metavar="HOST", help=f"The host of ADDRESS.  [default: {_USUAL.host}]")
@count_option("--port", f"Its port; 0 listens on any free one.  [default: {_USUAL.port}]", 0, 65535)
@click.option("--initiate", is_flag=True, help="Ask for games, instead of waiting to be asked.")
@count_option("--games", "How many to ask for.", 1, 100_000, default=2)
@click.option("--minutes", default="5", show_default=True, metavar="N", help="On each clock.")
@count_option("--moves", "End a game after so many moves; 0 for never.", 0, 999, default=0)
@click.option(
    "--color",
    type=click.Choice(["white", "black"], case_sensitive=False),
    default="white",
    help="Our colour in the first game; it alternates.",
)
@click.option("--fen", metavar="FEN", help="Start each game from this position.")
@click.option("--time", type=Seconds(), help="Think at most this long on a move.")
@games_option
@setting_options("multipv", "show-wdl")
@json_option
def command(
    calls: bool,
    listens: bool,
    address: str,
    host: str | None,
    port: int | None,
    initiate: bool,
    time: float | None,
    output: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Play another program over DXP (DamExchange), and print each result.

    ADDRESS is HOST:PORT, HOST or PORT. By default we listen on loopback and play every game that
    is asked of us, until Ctrl-C. --games, --minutes, --moves, --color and --fen imply --initiate.
    DXP cannot name a variant, so set both programs to the same one.

    \b
    Examples:
      damcore dxp --level 5
      damcore dxp --connect 27531 --initiate --games 10 --minutes 1
    """
    if calls and listens:
        raise click.UsageError(_("give either --connect or --listen, not both"))
    place = Address.read(address)
    place = Address(host or place.host, place.port if port is None else port)
    initiate |= any(map(if_given, _OF_AN_INITIATOR))
    games, minutes, moves, color, fen = map(options.pop, _OF_AN_INITIATOR)
    series = Series(games, read_real("--minutes", minutes), moves, Color[color.upper()], fen)
    settings = read_settings(options)
    with games_file(output, "DXP match", [settings.weights]) or nullcontext() as file:
        serve_dxp(
            place,
            settings,
            on_game=partial(_record_game, file, as_json),
            on_note=report_note,
            calls=calls,
            series=series if initiate else None,
            move_time=time,
        )


def _record_game(file: GamesFile | None, as_json: bool, game: Report) -> None:
    if file:
        file.add(game)
    facts = {name: getattr(game, name) for name in ("white", "black", "result", "reason")}
    if as_json:
        moves = list(map(str, game.board.move_stack))
        print_json({**facts, "fen": game.board.root().fen(), "moves": moves})
    else:
        message = ngettext(
            "{white} - {black}: {result} ({reason}, {n} ply)",
            "{white} - {black}: {result} ({reason}, {n} plies)",
            game.board.ply,
            **facts | {"reason": _ENDINGS.get(game.reason) or RULE_NAMES[Reason(game.reason)]},
        )
        say(message)
