"""What a run of moves means, in a game file and in a line that someone types."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from damcore_support.checks import quoted

from ..errors import InvalidMoveError
from . import tokens

_SQUARE = re.compile(r"(?i)[a-h][1-8]|[0-9]+")


class Written(NamedTuple):
    text: str
    is_in_parentheses: bool = False  # the reply, as columns write it, or else a variation


def words_start(texts: Sequence[str]) -> int:
    """Where the moves end and only words are left, such as "and White resigned"."""
    start = len(texts)
    for index in reversed(range(1, len(texts))):
        if tokens.MOVE.search(texts[index]):
            break
        # A word with a digit in it may be a mistyped move.
        if re.fullmatch(r"[^0-9]*[^\W0-9][^0-9]*", texts[index]):
            start = index
    return start


def joined_jumps(first: str, second: str) -> str | None:
    """One move, if the second goes on from where the first has landed, as no reply can."""
    if tokens.MOVE.fullmatch(first) and tokens.MOVE.fullmatch(second):
        before, (start, *after) = _SQUARE.findall(first), _SQUARE.findall(second)
        if before[-1].lstrip("0").lower() == start.lstrip("0").lower():
            return "x".join([*before, *after])
    return None


def is_move_after(number: str, earlier: Sequence[str]) -> bool:
    """Whether what looks like a move number, as "2819." does, is a move like those before it."""
    texts = [number[:-1], *earlier[-1:]]
    return len(texts) == 2 and all(map(tokens.FOUR_DIGITS.fullmatch, texts))


def is_number_in_place(number: int, first_number: int, plies: int) -> bool:
    """After so many plies, whoever began."""
    return number - first_number in (plies // 2, (plies + 1) // 2)


def misplaced(number: int) -> str:
    return f"move number {number} is out of place: moves may be missing, or in two columns"


def is_bare_number(word: str, text: str, end: int) -> bool:
    """Whether this is a move number without its dot."""
    return bool(re.fullmatch("[0-9]{1,3}", word) and tokens.MOVE_FOLLOWS.match(text, end))


def split_moves(text: str, has_notes: bool = True) -> list[Written]:
    """The moves of a line such as "1. 32-28 19-23 2. 28x19". Its notes are left out."""
    if not isinstance(text, str):
        raise InvalidMoveError(f"moves are text, not {type(text).__name__}")
    moves: list[Written] = []
    groups: list[list[str]] = []  # the open parentheses
    numbers: list[tuple[int, int]] = []  # each with the moves before it
    has_groups = False
    for word in _words(text):
        if isinstance(word, int):
            if groups:
                groups[-1].append(str(word))  # which makes it a variation
            elif not has_groups:
                numbers.append((word, len(moves)))
        elif word == "(":
            groups.append([])
            has_groups = True
        elif word == ")":
            if not groups:
                raise InvalidMoveError("a ) closes nothing")
            if len(group := groups.pop()) == 1 and not groups:
                moves += (Written(each, True) for each in group if _is_move(each))
        elif groups:
            groups[-1].append(word)
        elif moves and re.search("[x:]", word) and (jump := joined_jumps(moves[-1].text, word)):
            moves[-1] = moves[-1]._replace(text=jump)
        else:
            moves.append(Written(word))
    if groups:
        raise InvalidMoveError("a ( is never closed")
    _check_numbers(numbers)
    return moves[: words_start([move.text for move in moves])] if has_notes else moves


def _check_numbers(numbers: list[tuple[int, int]]) -> None:
    numbers_every_ply = all(b == (a[0] + 1, a[1] + 1) for a, b in pairwise(numbers))
    for number, before in [] if numbers_every_ply else numbers:
        if not is_number_in_place(number, numbers[0][0], before - numbers[0][1]):
            raise InvalidMoveError(misplaced(number))


def _is_move(text: str) -> bool:
    return bool(tokens.MOVE.fullmatch(text) or tokens.FOUR_DIGITS.fullmatch(text))


def _words(text: str) -> Iterator[str | int]:
    """Moves, their numbers, parentheses, and whatever else is not a note."""
    at, last, has_ended = 0, "", False
    while token := tokens.TOKEN.match(text, at):
        kind = token.lastgroup or ""
        word, at = token[kind], token.end()
        if kind == "end":
            return
        if kind in ("long_comment", "setup") or (kind == "bracket" and tokens.TAG.match(text, at)):
            raise InvalidMoveError(f"{quoted(text[token.start(kind) :])} has no place among moves")
        if kind == "bracket":
            at = text.find("]", at) + 1 or len(text)
        elif kind == "line_comment" and word[0] == ";":
            if tokens.AFTER_SEMICOLON.match(word, 1):
                at = token.start(kind) + 1
        elif kind == "result":
            has_ended = word != "*"
        elif kind == "move" and has_ended:
            raise InvalidMoveError(f"{word} comes after the result")
        elif kind == "number" and is_move_after(word, [last]):
            yield word[:-1]
        elif kind == "number":
            yield int(word[:-1])
        elif kind == "word" and is_bare_number(word, text, at):
            yield int(word)
        elif kind in ("move", "digits", "word", "open", "close"):
            yield (last := word)
