"""Dammen (international draughts) and American checkers: a board, and an engine to search it."""

import importlib
from types import ModuleType

from .board import Board, Move
from .draws import Outcome, Reason
from .engine import Engine, perft
from .engine.analysis import Analysis, Chances, Line
from .engine.search import Search
from .errors import AmbiguousMoveError, IllegalMoveError, InvalidFenError, InvalidMoveError
from .pieces import BLACK, WHITE, Color, Piece
from .variants import VARIANTS, Variant

__all__ = [
    "BLACK",
    "VARIANTS",
    "WHITE",
    "AmbiguousMoveError",
    "Analysis",
    "Board",
    "Chances",
    "Color",
    "Engine",
    "IllegalMoveError",
    "InvalidFenError",
    "InvalidMoveError",
    "Line",
    "Move",
    "Outcome",
    "Piece",
    "Reason",
    "Search",
    "Variant",
    "perft",
]

# These take a while to import, so `import damcore` leaves them until they are used.
_ON_FIRST_USE = (
    "arrays",
    "book",
    "coach",
    "games",
    "lab",
    "levels",
    "pdn",
    "play",
    "protocols",
    "solver",
)


def __getattr__(name: str) -> ModuleType:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return importlib.import_module(f".{name}", __name__)
