"""DXP (DamExchange): games against another program, over TCP."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

from damcore_support.catalogue import _
from damcore_support.checks import whole_number

from ...board import Board
from ...pieces import WHITE, Color
from ...play import Settings
from .._hub_syntax import require_letters_suffice, square_letters
from ._game import Report
from ._link import Address, accept, connect, listen
from ._messages import MAX_MOVES, GameRequest, minutes_text, require_dxp_board
from ._session import DxpSession, own_name

__all__ = ["Address", "Report", "Series", "serve_dxp"]

CONNECT_SECONDS = 5


@dataclass(frozen=True)
class Series:
    """The games to ask the other program for."""

    games: int = 2
    minutes: float = 5  # on each clock
    moves: int = 0  # after which a game ends; 0 for never
    color: Color = WHITE  # ours in the first game; it alternates
    fen: str | None = None

    def _requests(self, variant: str) -> tuple[GameRequest, ...]:
        if not 0.1 <= self.minutes <= 999:
            message = _("minutes must be from 0.1 to 999, not {minutes:g}", minutes=self.minutes)
            raise ValueError(message)
        minutes = float(minutes_text(self.minutes))
        moves = whole_number("moves", self.moves, 0, MAX_MOVES)
        start = Board(self.fen, variant)
        require_letters_suffice(start, "DXP")
        is_usual = self.fen is None and start.fen() == Board().fen()
        position = None if is_usual else square_letters(start)
        followers = self.color.opponent, self.color
        return tuple(
            GameRequest(own_name(), followers[number % 2], minutes, moves, position)
            for number in range(whole_number("games", self.games, 1))
        )


def serve_dxp(
    address: Address,
    settings: Settings,
    *,
    on_game: Callable[[Report], None],
    on_note: Callable[[str], None],
    calls: bool = False,
    series: Series | None = None,
    move_time: float | None = None,
) -> None:
    """Listen at `address`, or connect to it if `calls`, and play.

    With a `series` we ask for its games and then return. Without, we play what is asked of us, and
    a listener does so until Ctrl-C. `on_game` gets each game as it ends, also one that is broken
    off, and `on_note` gets chat and problems. DXP cannot name a variant, so both sides must be set
    to the same one.
    """
    require_dxp_board(settings.variant)
    requests = series._requests(settings.variant) if series else ()
    session = DxpSession(settings, on_note, on_game, requests, move_time)
    if calls:
        with closing(connect(address, CONNECT_SECONDS)) as link:
            session.run(link)
        return
    with listen(address) as server:
        on_note(_("listening on {address}", address=Address(*server.getsockname()[:2])))
        while True:
            with closing(accept(server)) as link:
                session.run(link, leaves_when_told=False)
            if series:
                return
