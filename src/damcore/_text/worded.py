"""A position in words, such as "Wit: 25 27, dam op 46. Zwart: 12 13. Zwart aan zet".

Dutch, English, French, German and Russian are read. Every number must be a square or a true count.
"""

import re

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from ..errors import InvalidFenError

_WHITE = "witte|wit|white|weiß|weiss|blancs|белые|белых"
SIDE = rf"\b(?:{_WHITE}|zwarte|zwart|black|schwarz|noirs|ч[её]рные|ч[её]рных)\b"

_TITLE = re.compile(r"\W*+(?:[^\W\d]++\W*+){0,4}+(?:[0-9]{1,4}\W*+(?:les )?)?")  # "Diagram 12."
_TO_MOVE = re.compile(
    rf"(?:\bles )?({SIDE}) (?:is |ist )?(?:aan zet|speelt|begint|to move|to play|moves|plays"
    r"|am zuge?|zieht|au trait|jouent|начинают)"
    r"(?: (?:en|and|und|et|и) (?:wint|wins?|gewinnt|gagnent|выигрывают|maakt remise|draws?))?"
    rf"|\b(?:aan zet|to move|to play|am zuge?|trait(?: aux)?|ход) ?:? ?({SIDE})(?! ?:? ?[0-9])"
)
_KING = r"dam|king|dame|дамка"
_KINGS = r"dammen|kings|dames|damen|дамки"
_MEN = r"schijf|schijven|man|men|pions?|steine?|шашки|шашек|простые"
_PIECES = r"stuk|stukken|pieces?|pièces?"
_ITEM = re.compile(
    rf"""(?P<gap>[ ,;:./]*)(?:
      \((?P<total>[0-9]{{1,2}})(?:[ ]\w+)?\) | (?<=^[ ])(?P<heading>[0-9]{{1,2}})(?=[ ]?:)
    | (?P<count>[0-9]{{1,2}})[ ](?=(?:{_MEN}|{_PIECES})\b)
    | (?P<crown>[kd])?(?P<first>[0-9]{{1,3}})(?:[-/](?P<last>[0-9]{{1,3}}))?\b
    | (?P<letters>[kd]?[a-h][1-8])\b
    | (?P<king>{_KING})\b | (?P<kings>{_KINGS})\b | (?P<men>{_MEN}|{_PIECES})\b
    | (?P<filler>(?:op|en|on|at|and|een|a|auf|und|et|sur|les|на|и)\b|-(?![0-9])|$)
    | (?P<other>[^ ,;]+)
    )""",
    re.VERBOSE,
)
_RANGE = re.compile(r"(?<=[0-9]) ?(?:-|t/m|t\.e\.m\.|tot en met|to|bis|à|\.\.+) ?(?=[0-9])")


def is_worded(text: str) -> bool:
    return bool(re.search(SIDE, text.lower())) and not re.match(r"(?i)\W*[WBZ] ?:", text)


def sides_to_move(text: str) -> set[str]:
    """As "W" and "B"."""
    return {_letter(found[1] or found[2]) for found in _TO_MOVE.finditer(text.lower())}


def names_pieces(text: str) -> bool:
    """As "king on 46" and "Black: 12" do."""
    piece = rf"{SIDE}|\b(?:{_KING}|{_KINGS}|{_MEN})\b"
    return bool(
        re.search(
            rf"(?:{piece}):? ?(?:op |on |at |auf |en |на )?[0-9]{{1,2}}\b(?![-x])", text.lower()
        )
    )


def as_fen(text: str, usual_turn: str) -> str:
    turns = sides_to_move(text) or {usual_turn}
    if len(turns) > 1:
        raise InvalidFenError(_("both sides are said to be to move"))
    before, *parts = re.split(f"({SIDE})", _RANGE.sub("-", _TO_MOVE.sub(".", text.lower())))
    if len(parts) < 4:
        raise InvalidFenError(_("give the pieces of both sides, on one line"))
    if not _TITLE.fullmatch(before) or names_pieces(before):
        raise InvalidFenError(_("{text} belongs to neither side", text=quoted(before.strip())))
    lists = _with_slashes_read(parts[1::2])
    has_commas = any(re.search(r"[0-9] ?, ?[0-9]", each) for each in lists)
    fields = (
        _letter(side) + _listed(each, has_commas)
        for side, each in zip(parts[::2], lists, strict=True)
    )
    return ":".join([*turns, *fields])


def _letter(side: str) -> str:
    return "W" if re.fullmatch(_WHITE, side) else "B"


def _with_slashes_read(lists: list[str]) -> list[str]:
    """In newspapers "7/9" is 7, 8 and 9. Others put a slash between all the squares."""
    lists = [re.sub(r"(?<=[0-9]) ?/ ?(?=[0-9])", "/", each) for each in lists]
    text = ":".join(lists)
    pair, chain = re.search("[0-9]+/[0-9]+", text), re.search("/[0-9]+/[0-9]", text)
    has_other_gaps = re.search("[0-9](?:[ ,;]+| en | and | et | und )[0-9]", text)
    if not pair or (has_other_gaps and not chain):
        return lists
    if chain and not has_other_gaps:
        return [each.replace("/", ",") for each in lists]
    message = _("{text} may be two squares or a range: write a comma or a dash")
    raise InvalidFenError(message.format(text=quoted(pair[0])))


def _listed(text: str, has_commas: bool) -> str:
    """One side's pieces as a FEN lists them."""
    items: list[str] = []
    counts: list[tuple[int, int]] = []  # each with the number of pieces that it is not about
    kings: list[bool] = []  # for each piece
    crowning, previous = "", None
    for found in _ITEM.finditer(text):
        gap, kind = found["gap"], found.lastgroup
        follows_square = previous in ("first", "last", "letters")
        if kind in ("first", "last", "letters"):
            if follows_square and ("." in gap or ":" in gap or (has_commas and not gap.strip())):
                rest = quoted(text[found.end("gap") :].strip())
                raise InvalidFenError(_("{text} comes after the end of a list", text=rest))
            if previous in ("king", "kings") and re.search("[,;.]", gap):
                raise _misplaced_king()
            is_king = bool(crowning or found["crown"])
            ends = [end for end in found.group("letters", "first", "last") if end]
            items.append("K" * is_king + "-".join(ends))
            kings += [is_king] * (int(ends[1]) - int(ends[0]) + 1 if found["last"] else 1)
            crowning = crowning if crowning == "kings" else ""
        elif kind in ("king", "kings"):
            if follows_square and not gap.strip() and items[-1].isdecimal() and int(items[-1]) <= 5:
                message = _("{text} may be a count: write K46")
                raise InvalidFenError(message.format(text=quoted(f"{items[-1]} {found[kind]}")))
            crowning = kind
        elif kind == "men":
            crowning = ""
        elif kind in ("total", "heading", "count"):
            counts.append((int(found[kind]), 0 if kind == "total" else len(kings)))
        elif kind == "other":
            raise InvalidFenError(
                _("{text} is not a square or a range of squares", text=quoted(found[kind]))
            )
        previous = kind if found[0].strip(" ,;:./") else previous
    if crowning == "king" or previous == "kings":
        raise _misplaced_king()
    for count, start in counts:
        if count not in (len(kings[start:]), kings[start:].count(False)):
            message = _("{count} pieces are announced, but {found} are listed")
            raise InvalidFenError(message.format(count=count, found=len(kings[start:])))
    return ",".join(items)


def _misplaced_king() -> InvalidFenError:
    return InvalidFenError(_("write the word for a king before its square, or K as in K46"))
