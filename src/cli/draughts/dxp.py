"""`damcore dxp`"""

from contextlib import closing
from functools import partial

import click

from damcore import BLACK, WHITE, Board
from damcore.lab.games_file import MatchFile
from damcore.play._numbers import read_real
from damcore.protocols.dxp._game import Report
from damcore.protocols.dxp._link import Address, Link, connect, listen
from damcore.protocols.dxp._messages import PORT, GameRequest, minutes_text
from damcore.protocols.dxp._session import DxpSession, Role, own_name

from ..options import Seconds, json_option
from ..output import print_json, printable, report_note
from ._engine_settings import read_settings, setting_options
from ._games_file import games_file, games_option

CONNECT_SECONDS = 5
_OF_AN_INITIATOR = ("games", "minutes", "moves", "color", "fen")


@click.command("dxp")
@click.option("--connect", "calls", is_flag=True, help="Connect to the other program.")
@click.option("--listen", "listens", is_flag=True, help="Wait for it to connect.  [default]")
@click.argument("address", default="")
@click.option("--host", metavar="HOST", help="The host of ADDRESS.  [default: 127.0.0.1]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port of ADDRESS; 0 listens on any free one.  [default: {PORT}]",
)
@click.option("--initiate", is_flag=True, help="Ask for games, instead of waiting to be asked.")
@click.option(
    "--games", type=click.IntRange(1, 100_000), default=2, metavar="N", help="[default: 2]"
)
@click.option("--minutes", default="5", metavar="N", help="On each clock.  [default: 5]")
@click.option(
    "--moves",
    type=click.IntRange(0, 999),
    default=0,
    metavar="N",
    help="End a game after so many moves.  [default: never]",
)
@click.option(
    "--color",
    type=click.Choice(["white", "black"], case_sensitive=False),
    default="white",
    help="Our colour in the first game; it alternates.",
)
@click.option("--fen", metavar="FEN", help="Start each game from this position.")
@click.option("--time", type=Seconds(), help="Think at most this long on a move.")
@games_option
@setting_options("variant", "multipv", "show-wdl")
@json_option
def command(
    calls: bool,
    listens: bool,
    address: str,
    host: str | None,
    port: int | None,
    initiate: bool,
    games: int,
    minutes: str,
    moves: int,
    color: str,
    fen: str | None,
    time: float | None,
    output: str | None,
    as_json: bool,
    **options: str | None,
) -> None:
    """Play another program over DXP (DamExchange), and print each result.

    ADDRESS is HOST:PORT, HOST or PORT. By default we listen on loopback and play every game that
    is asked of us, until Ctrl-C. --games, --minutes, --moves, --color and --fen imply --initiate.

    \b
    Examples:
      damcore dxp --level 5
      damcore dxp --connect 27531 --initiate --games 10 --minutes 1
    """
    if calls and listens:
        raise click.UsageError("give either --connect or --listen, not both")
    place = Address.read(address)
    place = Address(host or place.host, place.port if port is None else port)
    source = click.get_current_context().get_parameter_source
    initiate |= any(source(name) != click.core.ParameterSource.DEFAULT for name in _OF_AN_INITIATOR)
    requests = _requests(games, minutes, moves, color, fen) if initiate else ()
    role = Role(requests, time, leaves_when_told=calls)
    settings = read_settings(options)
    file = games_file(output, "DXP match", [settings.weights])
    session = DxpSession(settings, role, report_note, partial(_record_game, file, as_json))
    if calls:
        _play(session, connect(place, CONNECT_SECONDS))
        return
    with listen(place) as server:
        report_note(f"listening on {Address(*server.getsockname()[:2])}")
        server.settimeout(1)  # Windows delivers Ctrl-C only between waits
        while True:
            try:
                connection, _ = server.accept()
            except (TimeoutError, ConnectionError):
                continue
            _play(session, Link(connection))
            if initiate:
                return


def _requests(
    games: int, minutes_given: str, moves: int, color: str, fen: str | None
) -> tuple[GameRequest, ...]:
    minutes = read_real("--minutes", minutes_given)
    if not 0.1 <= minutes <= 999:
        raise click.UsageError(f"--minutes must be from 0.1 to 999, not {minutes:g}")
    position = None if fen is None else Board(fen).fen()
    followers = (BLACK, WHITE) if color == "white" else (WHITE, BLACK)
    return tuple(
        GameRequest(own_name(), follower, float(minutes_text(minutes)), moves, position)
        for follower in (followers[number % 2] for number in range(games))
    )


def _play(session: DxpSession, link: Link) -> None:
    with closing(link):
        session.run(link)


def _record_game(file: MatchFile | None, as_json: bool, game: Report) -> None:
    if file:
        file.add(game)
        file.save()
    if as_json:
        print_json(
            {
                "white": game.white,
                "black": game.black,
                "result": game.result,
                "reason": game.reason,
                "fen": game.board.root().fen(),
                "moves": [str(move) for move in game.board.move_stack],
            }
        )
    else:
        ending = f"{game.reason.replace('_', ' ')}, {game.board.ply} plies"
        click.echo(printable(f"{game.white} - {game.black}: {game.result} ({ending})"))
