"""A position in words, such as "Wit: 25 27, dam op 46. Zwart: 12 13. Zwart aan zet"."""

import re
from itertools import pairwise

from damcore_support.checks import quoted

from ..errors import InvalidFenError

_SIDE = r"\b(wit|white|zwart|black)\b"
_TO_MOVE = re.compile(
    rf"{_SIDE} (?:is )?(?:aan zet|speelt|begint|to move|to play|moves|plays)"
    r"(?: (?:en|and) (?:wint|wins?|maakt remise|draws?))?"
)
_COUNT = re.compile(r"\([0-9]+(?: \w+)?\)")  # as in "Wit (10 schijven):"
_KINGS = {"dam", "dammen", "king", "kings"}
_MEN = {"schijf", "schijven", "man", "men"}
MOST_KINGS = 5  # that anyone would count
_FILLERS = {"op", "en", "on", "at", "and", "een", "a"}


def is_worded(text: str) -> bool:
    return bool(re.match(_SIDE, text.lower()))


def as_fen(text: str, usual_turn: str) -> str:
    text = re.sub(
        rf"(aan zet|to move|to play) ?: ?{_SIDE}", r"\2 \1", _COUNT.sub(" ", text.lower())
    )
    turns = {_letter(found[1]) for found in _TO_MOVE.finditer(text)} or {usual_turn}
    if len(turns) > 1:
        raise InvalidFenError("both sides are said to be to move")
    before, *parts = re.split(_SIDE, _TO_MOVE.sub(".", text))
    if len(parts) < 4:
        raise InvalidFenError("give the pieces of both sides, on one line")
    if re.search(r"\w", before):
        raise InvalidFenError(f"{quoted(before.strip())} belongs to neither side")
    lists = (
        _letter(side) + _listed(rest) for side, rest in zip(parts[::2], parts[1::2], strict=True)
    )
    return ":".join([*turns, *lists])


def _letter(side: str) -> str:
    return "W" if side.startswith("w") else "B"


def _listed(text: str) -> str:
    if after := re.search(r"[0-9] ?\.[ .]*([0-9].*)", text):
        raise InvalidFenError(f"{quoted(after[1])} comes after the end of a list")
    items: list[str] = []
    crowns = 0  # how many of the next squares have a king
    words = re.findall(r"[^ ,;:./]+", re.sub(r" ?(?:-|t/m) ?(?=[0-9])", "-", text))
    for word, following in pairwise([*words, ""]):
        if word in _KINGS:
            if not following:
                raise InvalidFenError(f"write {word} before its square")
            crowns = len(words) if word in ("dammen", "kings") else 1
        elif word in _MEN:
            crowns = 0
        elif not items and word.isdecimal() and following in _MEN:
            continue  # a count, as in "3 schijven op"
        elif word.isdecimal() and following in ("dammen", "kings") and int(word[-9:]) <= MOST_KINGS:
            raise InvalidFenError(f"{quoted(f'{word} {following}')} may be a count: write K46")
        elif word not in _FILLERS and word != "-":
            items.append("K" * (crowns > 0 and word[0].isdigit()) + word)
            crowns -= 1
    return ",".join(items)
