"""How Hub writes arguments and positions, for the engine's side and the GUI's."""

import re
from collections.abc import Mapping

from damcore_support.catalogue import _

from ..board import Board
from ..pieces import Color

_ARGUMENT = re.compile(r'([^\s="]+)(?:\s*=\s*(?:"([^"]*)"|([^\s"]*)))?')


def read_arguments(text: str, spaced: str = "") -> dict[str, str]:
    """A flag has the empty value. The argument named `spaced` may hold spaces without quotes."""
    if text.count('"') % 2:
        raise ValueError(_("a quotation mark is not closed"))
    arguments: dict[str, str] = {}
    unquoted: list[str] = []
    continues = False
    for found in _ARGUMENT.finditer(text):
        name, in_quotes, bare = found.groups()
        if continues and in_quotes is None and bare is None:
            unquoted.append(name)
            continue
        arguments[name.lower()] = in_quotes or bare or ""
        continues = name.lower() == spaced and bare is not None
    if unquoted:
        arguments[spaced] = " ".join([arguments[spaced], *unquoted])
    return arguments


def write_line(command: str, arguments: Mapping[str, object]) -> str:
    return " ".join([command, *(f"{name}={_value(value)}" for name, value in arguments.items())])


def _value(value: object) -> str:
    """In quotes only if it needs them: some clients take a quoted value for several words."""
    text = str(value).replace('"', "'")
    return text if re.fullmatch(r"[^\s=]+", text) else f'"{text}"'


def square_letters(board: Board) -> str:
    """The side to move, then a letter for each square."""
    pieces = board.piece_map()
    letters = (pieces[s].symbol() if s in pieces else "e" for s in board._variant._geometry.squares)
    return "WB"[board.turn] + "".join(letters)


def require_letters_suffice(board: Board, protocol: str) -> None:
    """Refuses a Frisian count of king moves that began before the set-up: it cannot be sent."""
    root = board.root()
    if any(map(root.king_run, Color)):
        told = Board(square_letters(root), board.variant)
        for move in board.move_stack:
            told.push(move)
        if told.key() != board.key():
            message = _("{protocol} cannot pass on the count of king moves in {fen}: start earlier")
            raise ValueError(message.format(protocol=protocol, fen=root.fen()))
