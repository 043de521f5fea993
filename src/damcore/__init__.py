"""Dammen (international draughts) and American checkers: a board, and an engine to search it."""

from .analysis import Analysis, Chances, Line
from .board import Board, Move
from .draws import Outcome, Reason
from .engine import Engine, perft
from .errors import AmbiguousMoveError, IllegalMoveError, InvalidFenError, InvalidMoveError
from .pieces import BLACK, WHITE, Color, Piece
from .search import Search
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
