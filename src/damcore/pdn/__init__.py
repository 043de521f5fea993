"""Games in Portable Draughts Notation (docs/pdn.md)."""

from ..errors import PdnError
from ._game import Game
from ._lines import Node, Variation
from ._reader import parse_games, read_games
from ._writer import format_game, write_games

__all__ = [
    "Game",
    "Node",
    "PdnError",
    "Variation",
    "format_game",
    "parse_games",
    "read_games",
    "write_games",
]
