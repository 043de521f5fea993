"""What people write beside the cards: the score, and a trick's roem, points and winner."""

import re
from typing import Any

from ..notation import parse_seat
from .headings import SEAT, Fact, any_word

_SIDES = {
    "NS": any_word(["wij", "we", "us", "ons", "n[-–/]?[zs]", "noord[-–/]zuid", "north[-–/]south"]),
    "EW": any_word(["zij", "they", "them", "hen", "[oe][-–/]?w", "oost[-–/]west", "east[-–/]west"]),
}
_SIDE = "|".join(_SIDES.values())
_OUTCOME = any_word(["nat", "down", "pit", "mars"])
_SCORE = any_word(["score", "uitslag", "(?:eind)?stand", "totaal", "total", "result", "resultaat"])
_OTHER_WORDS = (
    r"\b(?:punten|points|roem|gaat|gaan|ging|goes|go|went|is|zijn|are|voor|for|tegen|to|en|and|"
    r"dus|een|a)\b"
)
_RESULT = re.compile(
    rf"(?:{_SIDE}|{_OUTCOME}|{_SCORE}|{_OTHER_WORDS}|{SEAT}|[\d\s:=,;.+()/!\-–—])*+", re.IGNORECASE
)
_TELLING = re.compile(rf"{_SIDE}|{_OUTCOME}|{_SCORE}|^\d+ ?[-–—:/] ?\d+$", re.IGNORECASE)
_AMOUNT = re.compile(r"\d{1,6}(?: ?\+ ?\d{1,6})*")

# Roem is a multiple of ten from 20 on, so it is never the rank of a card.
_ROEM = r"(\d?[2-9]0|\d[01]0)\b"
_ROEM_AND_STUK = re.compile(rf"(?i)\b{_ROEM}(?: roem)? ?\+ ?stuk\b")
_NOTES = [
    (
        "roem",
        rf"\+? ?\b{_ROEM} roem\b|\broem:? ?\+?{_ROEM}|"
        rf"\+ ?{_ROEM}(?! ?p)|\b(?:roem:? ?(0)|(0) roem)\b",
    ),
    ("points", r"\b(\d{1,3}) ?(?:punten|punt|pnt|points?|pts?|p)\b"),
    ("number", r"\((\d{1,3})\)"),
    ("winner", rf"(?:->|=>|→|=|\b(?:slag )?(?:voor|naar|to|for|won by)\b) ?({_SIDE}|{SEAT})"),
    ("winner", rf"({_SIDE}|{SEAT}) (?:wint|haalt|wins|takes)\b(?: de slag| the trick| hem| it)?"),
    ("stuk", r"\b(?:met |with )?(stuk)\b"),
]


def split_result(line: str) -> tuple[str, list[Fact]]:
    """The line without the result of the deal that it ends in, and what that says."""
    starts = [found.start() for found in _TELLING.finditer(line)]
    for start in [0, *starts] if starts else []:
        if _RESULT.fullmatch(line, start) and (facts := _read_result(line[start:])):
            return line[:start].rstrip(" ,;(-–"), facts
    return line, []


def _read_result(text: str) -> list[Fact]:
    outcomes = re.findall(_OUTCOME, text.lower())
    facts: list[Fact] = [("pit" if word in ("pit", "mars") else "nat", True) for word in outcomes]
    amounts = [sum(map(int, amount.split("+"))) for amount in _AMOUNT.findall(text)]
    sides = [_side_or_seat(name) for name in re.findall(_SIDE, text, re.IGNORECASE)]
    if not amounts:
        named = [*sides, *map(parse_seat, re.findall(SEAT, re.sub(f"(?i){_SIDE}", "", text), re.I))]
        return [(key, named[0]) for key, _true in facts] if len(named) == 1 else facts
    if len(set(sides)) == len(amounts):
        return [*facts, ("score", dict(zip(dict.fromkeys(sides), amounts, strict=True)))]
    return [*facts, ("score", amounts) if len(amounts) == 2 and not sides else ("remark", text)]


def split_notes(line: str) -> tuple[str, list[Fact]]:
    """A trick's line without its notes, and what they say."""
    facts: list[Fact] = []
    line = _ROEM_AND_STUK.sub(r"\1 roem 20 roem stuk", line)
    for key, pattern in _NOTES:
        texts = [found[found.lastindex or 0] for found in re.finditer(pattern, line, re.IGNORECASE)]
        line = re.sub(pattern, " ", line, flags=re.IGNORECASE)
        values: list[Any] = [int(text) if text.isdecimal() else text for text in texts]
        if key == "winner":
            values = list(map(_side_or_seat, texts))
        facts += [(key, value) for value in ([sum(values)] if key == "roem" and values else values)]
    return line, facts


def _side_or_seat(name: str) -> str:
    sides = [side for side, pattern in _SIDES.items() if re.fullmatch(pattern, name, re.IGNORECASE)]
    return sides[0] if sides else parse_seat(name)
