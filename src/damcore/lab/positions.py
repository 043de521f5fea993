"""One line of a positions file: a FEN, perhaps with a name and the move to find."""

import re
from typing import NamedTuple

from damcore_support.checks import quoted

from ..board import MAX_FEN_LENGTH, Board, Move
from ..errors import InvalidFenError
from ..variants import INTERNATIONAL

__all__ = ["NamedPosition", "read_moves", "read_position"]

MAX_LINE_LENGTH = 2 * MAX_FEN_LENGTH

# EPD's standard operations. Only bm, am and id mean something here.
_OPCODE = r"(?:bm|am|id|c[0-9]|ac[dns]|ce|dm|eco|fmvn|hmvc|p[mv]|sm)(?![\w:-])"
_OPERATIONS = re.compile(rf"(?:;\s*|\s)(?={_OPCODE})", re.IGNORECASE)
_OPERATION = re.compile(r'(?:"[^"]*"|[^;"])+')
_MISSPELT_OPERATION = re.compile(r"[a-z]{1,3} +[0-9]+[-x][0-9]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^[0-9]+[.):]\s*(?=[^\W\d]|[\"\[])")
# What starts with a square may be more of the FEN, and is left to the reader of FENs.
_SECOND_COLUMN = re.compile(r'(?<=")\s*[,;\t]|[;\t](?=\s*"?(?![WBZ]?[KD]?\s*[0-9:])[^\W\d])')


class NamedPosition(NamedTuple):
    board: Board
    name: str = ""
    best_moves: tuple[Move, ...] = ()  # any of these is right
    bad_moves: tuple[Move, ...] = ()  # none of these is

    @property
    def has_solution(self) -> bool:
        return bool(self.best_moves or self.bad_moves)

    def is_solved_by(self, move: Move) -> bool:
        is_best = move in self.best_moves or not self.best_moves
        return self.has_solution and is_best and move not in self.bad_moves


def read_position(
    line: str, variant: str = INTERNATIONAL.name, draw_rules: str = "club"
) -> NamedPosition:
    """Reads `FEN`, `FEN # name`, or EPD's operations: `FEN; bm 22-28; id "name"`.

    `bm` lists the best moves and `am` those to avoid. A list number in front is skipped, and a
    second column of words is the name. Anything else is a ValueError.
    """
    if len(line) > MAX_LINE_LENGTH:
        raise ValueError(f"the line is longer than {MAX_LINE_LENGTH:,} characters")
    text, name = _without_comment(re.sub("[“”„]", '"', line).strip())
    fen, *operations = _OPERATIONS.split(_LIST_NUMBER.sub("", text), maxsplit=1)
    board, column = _read_columns(fen, variant, draw_rules)
    return _with_operations(NamedPosition(board, name or column), "".join(operations))


def _without_comment(line: str) -> tuple[str, str]:
    for found in re.finditer('"[^"]*"|#', line):
        if found[0] == "#":
            return line[: found.start()], line[found.end() :].strip()
    return line, ""


def _read_columns(text: str, variant: str, draw_rules: str) -> tuple[Board, str]:
    try:
        return Board(text, variant, draw_rules), ""
    except InvalidFenError:
        fen, *rest = _SECOND_COLUMN.split(text, maxsplit=1)
        if not rest:
            raise
    name = rest[0].strip(' \t;,"')
    if _MISSPELT_OPERATION.match(name):
        raise _unknown(name)
    return Board(fen, variant, draw_rules), name


def _with_operations(position: NamedPosition, text: str) -> NamedPosition:
    if text.count('"') % 2:
        raise ValueError("a quotation mark is not closed")
    for operation in filter(None, map(str.strip, _OPERATION.findall(text))):
        if not (found := re.match(_OPCODE, operation, re.IGNORECASE)):
            raise _unknown(operation)
        opcode, operand = found[0].lower(), operation[found.end() :].strip().strip('"')
        if opcode == "id":
            position = position._replace(name=operand)
        elif opcode == "bm":
            position = position._replace(best_moves=read_moves(position.board, operand, opcode))
        elif opcode == "am":
            position = position._replace(bad_moves=read_moves(position.board, operand, opcode))
    if both := set(position.best_moves) & set(position.bad_moves):
        raise ValueError(f"{both.pop()} is given both as bm and as am")
    return position


def read_moves(board: Board, text: str, what: str = "the list") -> tuple[Move, ...]:
    """Several moves of one position. An error names them as `what`."""
    words = re.sub(r" *([-x–×:]) *", r"\1", text).replace(",", " ").replace(";", " ").split()
    if not words:
        raise ValueError(f"{what} needs a move")
    try:
        return tuple(map(board.parse_move, words))
    except ValueError as error:
        raise ValueError(f"{what}: {error}") from None


def _unknown(operation: str) -> ValueError:
    return ValueError(f'unknown operation {quoted(operation)}: write bm 22-28; id "name"')
