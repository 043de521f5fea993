"""The positions of `damcore bench`. Changing the standard ones changes the signature."""

from importlib.resources import files

from damcore_support.catalogue import _

from ...board import Board
from ...variants import INTERNATIONAL, variant_named
from ..positions import NamedPosition, read_position

DEFAULT_DEPTH = 18

_STANDARD = {
    "opening": "W:W28,31,33-36,38-50:B1-5,6-9,11-13,15-17,19,20",
    "closed middlegame": "W:W27,28,30,32-38,42,43,45,48:B3,6,8,9,12-16,18,19,21,23,24",
    "open middlegame": "B:W26,31,33,35,37-39,42,44,47-49:B2-4,8,9,11,12,15,17-19,24",
    "woldouby": "W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26",
    "race to the kings": "W:W22,27,33,34,40,43:B8,13,15,16,19,24",
    "king endgame": "W:WK4,31,35,36,44:B15,16,20,K47",
}


def standard_positions(variant: str = INTERNATIONAL.name) -> list[NamedPosition]:
    """One for each phase of a game. The other games of the board borrow those of dammen."""
    game = variant_named(variant)
    if game.size != INTERNATIONAL.size:
        message = _("no positions are shipped for {variant}: give --positions", variant=variant)
        raise ValueError(message)
    return [
        NamedPosition(Board(fen, variant), name)
        for name, fen in {"start": game.start_fen, **_STANDARD}.items()
        if not (game.first_king_wins and "K" in fen)
    ]


def shots() -> list[NamedPosition]:
    """Level positions in which one move starts a winning combination."""
    lines = (files("damcore") / "data" / "international.shots").read_text("utf-8").splitlines()
    return [read_position(line) for line in lines if not line.startswith("#")]
