"""One line of a positions file: a FEN, perhaps with a name and the move to find."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from .._text import worded
from ..board import MAX_FEN_LENGTH, Board, Move
from ..errors import InvalidFenError
from ..variants import INTERNATIONAL

__all__ = ["read_position"]

MAX_LINE_LENGTH = 2 * MAX_FEN_LENGTH

# EPD's standard operations. Only bm, am and id mean something here.
_OPCODE = r"(?:bm|am|id|c[0-9]|ac[dns]|ce|dm|eco|fmvn|hmvc|p[mv]|sm)(?![\w:,-]| zug)"
_OPERATIONS = re.compile(rf"(?:;\s*|\s)(?={_OPCODE})", re.IGNORECASE)
_OPERATION = re.compile(r'(?:"[^"]*"|[^;"])+')
_MISSPELT_OPERATION = re.compile(r"[a-z]{1,3} +[0-9]+[-x][0-9]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^\W*[0-9]+\W*$")
_RESULT = r"(?:[012][-–:][012]|1/2-1/2|½-½)(?![0-9])"
_SQUARES = r"(?:[0-9]{1,2}(?:[-–]K?[0-9]{1,2})?|[a-h][1-8])(?!\w|[-–]\d)"
_PIECE = rf"(?![012][-–][012]\b)[KD]?{_SQUARES}"  # a result is no range
_LIST = rf" ?: ?[WBZ](?:{_PIECE}(?:, ?{_PIECE})*)?"
_FEN = re.compile(
    rf"""(?:\[?FEN\b[ :=]*)?(?P<quote>"?)
    (?<![\w:])(?:[WBZ](?:{_LIST}){{2}}(?::[HF+][0-9+]+)*|[WB][wbe]{{32,50}})
    \.?(?P=quote)\]?(?![\w:])""".replace(" ?", "[ ]?"),
    re.IGNORECASE | re.VERBOSE,
)
_COLUMN = re.compile(r'(?<=")\s*[,;\t]|[;\t|]')
# Text that starts like this may be more pieces, unless it is a result or a numbered move.
_MORE_PIECES = re.compile(
    rf"(?!{_RESULT}|[0-9]+\.+ ?[0-9]+[-x]|[0-9]{{4}}\b)(?:[WBZ]?[KD]? ?[0-9]|\w[0-9]\b|:)", re.I
)
# Such a word starts the line or a column.
_HEADING = re.compile(
    r"(?i)(?:^|[;,|\t])\W*(?:fen|position|stand|stelling|stellung|позици|diagram|exerci|opgave"
    r"|oefening|aufgabe|задач|problem|puzzle|lesson|les\b|week|eindspel|ending|endgame|opening"
    r"|hoofdstuk|chapter|serie|combinat|training)|:$|^[-=*_~|: ]{3,}$|^(==|--|\*\*).*\1$"
)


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

    `bm` lists the best moves and `am` those to avoid. A list number in front is skipped, and
    other columns are the name. Anything else is a ValueError.
    """
    if len(line) > MAX_LINE_LENGTH:
        raise ValueError(_("the line is longer than {limit:,} characters", limit=MAX_LINE_LENGTH))
    text, name = _without_comment(re.sub("[“”„]", '"', line).strip())
    fen = _FEN.search(text)
    split = _OPERATIONS.search(text, fen.start() if fen else 0)
    board, column = _read_columns(text[: split.start() if split else None], variant, draw_rules)
    position = NamedPosition(board, name or column)
    return _with_operations(position, text[split.end() :] if split else "")


def is_heading(line: str) -> bool:
    """Whether a line of a list is its title or the names of its columns, and no position."""
    has_squares = re.search(r"(?i)[0-9][,:/ ]+K?[0-9]|\b[WBZ] ?:? ?[WBZ]?K?[0-9]|[wbe]{20}", line)
    return bool(_HEADING.search(line)) and not (has_squares or worded.names_pieces(line))


def _without_comment(line: str) -> tuple[str, str]:
    for found in re.finditer('"[^"]*"|#', line):
        if found[0] == "#":
            return line[: found.start()], line[found.end() :].strip()
    return line, ""


def _read_columns(text: str, variant: str, draw_rules: str) -> tuple[Board, str]:
    """The position, and the other columns as its name."""
    try:
        return Board(text, variant, draw_rules), ""
    except InvalidFenError as error:
        refusal = error
    for before, fen, after in _splits(text):
        label, note = ("" if _LIST_NUMBER.match(before) else before), after.strip(' \t;,|"*-–')
        if _MISSPELT_OPERATION.match(note):
            raise _unknown(note)
        name = ", ".join(filter(None, [label.strip(' \t;,:|"-–*•'), note]))
        if _FEN.search(name) or worded.names_pieces(name):
            continue
        try:
            board = Board(fen, variant, draw_rules)
        except InvalidFenError as error:
            refusal = error if _FEN.fullmatch(fen) else refusal
            continue
        if worded.sides_to_move(name) - {"WB"[board.turn]}:
            raise ValueError(_("{text} contradicts the side to move", text=quoted(name)))
        return board, name
    raise refusal


def _splits(text: str) -> Iterator[tuple[str, str, str]]:
    """What comes before the position, the position, and what follows, if that is no more of it."""
    if fen := _FEN.search(text):
        before, after = text[: fen.start()], text[fen.end() :]
        separator = before.rstrip(" ")[-1:]
        is_closed = fen["quote"] or (
            separator in (";", "\t", "|") and after.lstrip(" ")[:1] == separator
        )
        if separator == "," and not fen["quote"] and _ends_out_of_order(fen[0]):
            return
        if is_closed or not _MORE_PIECES.match(after.lstrip(' \t;,|"/(.')):
            yield before, fen[0], after
        return
    label = re.match(r"[0-9]+[.):;\t]\s*|", text)
    start = label.end() if label else 0
    for column in _COLUMN.finditer(text, start):
        if not _MORE_PIECES.match(text[column.end() :].lstrip(' \t"')):
            yield "", text[start : column.start()], text[column.end() :]
    yield "", text[start:], ""


def _ends_out_of_order(fen: str) -> bool:
    """Where commas also separate the columns, such a last number is probably the next column."""
    last = re.search(r"([0-9]+), ?([0-9]+)$", fen)
    return bool(last and int(last[2]) < int(last[1]))


def _with_operations(position: NamedPosition, text: str) -> NamedPosition:
    if text.count('"') % 2:
        raise ValueError(_("a quotation mark is not closed"))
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
        raise ValueError(_("{move} is given both as bm and as am", move=both.pop()))
    return position


def read_moves(board: Board, text: str, what: str) -> tuple[Move, ...]:
    """Several moves of one position. An error names them as `what`."""
    words = re.sub(r" *([-x–×:]) *", r"\1", text).replace(",", " ").replace(";", " ").split()
    if not words:
        raise ValueError(_("{what} needs a move", what=what))
    try:
        return tuple(map(board.parse_move, words))
    except ValueError as error:
        raise ValueError(_("{place}: {cause}", place=what, cause=error)) from None


def _unknown(operation: str) -> ValueError:
    message = _('unknown operation {text}: write bm 22-28; id "name"')
    return ValueError(message.format(text=quoted(operation)))
