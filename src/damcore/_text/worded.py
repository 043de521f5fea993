"""A position in words, such as "Wit: 25 27, dam op 46. Zwart: 12 13. Zwart aan zet".

Dutch, English, French, German and Russian are read. Every number must be a square or a true count.
"""

import re

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from ..errors import InvalidFenError

_WHITE = "witte|wit|white|weiß|weiss|blancs|белые|белых"
_SHORT = r"(?<![\w:])(?:zw|[wzbбч])(?=\. ?[kd]?[0-9]|: ?[kd]?[0-9]| aan zet)"
SIDE = rf"(?:\b(?:{_WHITE}|zwarte|zwart|black|schwarz|noirs|ч[её]рные|ч[её]рных)\b|{_SHORT})"

_TITLE = re.compile(r"\W*+(?:[^\W\d]++\W*+){0,8}+(?:[0-9]{1,4}\W*+(?:les )?)?")  # "Diagram 12."
_TO_MOVE = re.compile(
    rf"(?:\bles )?({SIDE}) (?:is |ist )?\(?(?:aan zet|aan slag|aan de beurt|speelt|begint|to move"
    r"|to play|moves|plays|am zuge?|zieht|au trait|jouent|начинают)"
    rf"\)?(?:(?:,| en| and| und| et| и) (?:{SIDE} )?(?:wint|wins?|gewinnt|gagnent|выигрывают"
    r"|(?:maakt|forceert) (?:de )?(?:remise|winst)|draws?))?"
    rf"|\b(?:aan zet|beurt|to move|to play|turn|am zuge?|trait(?: aux)?|ход) ?:? ?({SIDE})"
    rf"(?! ?:? ?[0-9])|({SIDE})['’]s (?:move|turn)"
)
_ABOUT_TURN = re.compile(r"zet\b|beurt|\bmove|\bturn|\btrait|\bzug|\bход")
_KING = r"dam|king|dame|дамка"
_KINGS = r"dammen|kings|dames|damen|дамки"
_MEN = r"schijf|schijven|man|men|pions?|steine?|шашки|шашек|простые"
_PIECES = r"stuk|stukken|pieces?|pièces?"
_NUMBERS = {
    word: number
    for words in (
        "één twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien vijftien "
        "zestien zeventien achttien negentien twintig",
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
        "sixteen seventeen eighteen nineteen twenty",
    )
    for number, word in enumerate(words.split(), start=1)
}
_ITEM = re.compile(
    rf"""(?P<gap>[ ,;:./!]*)(?:
      \((?P<total>[0-9]{{1,2}})(?:[ ]\w+\.?)?\) | (?<=^[ ])(?P<heading>[0-9]{{1,2}})(?=[ ]?:)
    | (?P<count>[0-9]{{1,2}}|{"|".join(_NUMBERS)})[ ](?=(?:{_MEN}|{_PIECES})\b)
    | (?P<crowns>{"|".join(_NUMBERS)})[ ](?:{_KING}|{_KINGS})\b
    | (?P<crown>[kd])?(?P<first>[0-9]{{1,3}})(?:[-/](?P<last>[0-9]{{1,3}}))?\b
    | (?P<letters>[kd]?[a-h][1-8])\b
    | (?P<king>{_KING})\b | (?P<kings>{_KINGS})\b | (?P<men>{_MEN}|{_PIECES})\b
    | (?P<filler>(?:op|en|on|at|and|een|a|auf|und|et|sur|les|на|и)\b|-(?![0-9])|$
      | (?<=^[ ])\((?![^)]*(?:{_KING}|{_ABOUT_TURN.pattern}))[^0-9()]{{3,40}}\))  # a player's name
    | (?P<other>[^ ,;]+)
    )""",
    re.VERBOSE,
)
_CROWN_AFTER = re.compile(rf"\b([0-9]{{1,2}})(?: ?\((?:{_KING}|[dk])\)|[dk]\b)")
# The next square may be a king's or a man's: "king on 46 and 47", "kings on 46 and 47, 33".
_UNSURE_KING = re.compile(
    rf"\b(?:(?:{_KING}) (?:op |on )?[0-9]+ (?:en|and)"
    rf"|(?:{_KINGS}):? (?:op |on )?[0-9, ]+(?:(?:en|and) [0-9]+,|;)) $"
)
_RANGE = re.compile(r"(?<=[0-9]) ?(?:-|t/?m|t\.e\.m\.|tot en met|to|bis|à|\.\.+) ?(?=[0-9])")


def is_worded(text: str) -> bool:
    return bool(re.search(SIDE, text.lower())) and not re.match(r"(?i)\W*[WBZ] ?:(?! ?\d)", text)


def sides_to_move(text: str) -> set[str]:
    """As "W" and "B"."""
    return {letter_of(found[found.lastindex or 0]) for found in _TO_MOVE.finditer(text.lower())}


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
    text = _CROWN_AFTER.sub(r"k\1", _RANGE.sub("-", _TO_MOVE.sub(_without_turn, text.lower())))
    before, *parts = re.split(f"({SIDE})", text)
    if len(parts) < 4:
        raise InvalidFenError(_("give the pieces of both sides, on one line"))
    if not _TITLE.fullmatch(before) or names_pieces(before) or _ABOUT_TURN.search(before):
        raise InvalidFenError(_("{text} belongs to neither side", text=quoted(before.strip())))
    lists = _with_slashes_read(parts[1::2])
    has_commas = any(re.search(r"[0-9] ?, ?[0-9]", each) for each in lists)
    sides = [letter_of(side) for side in parts[::2]]
    fields = [(side, _listed(each, has_commas)) for side, each in zip(sides, lists, strict=True)]
    if _lists_kings_apart(sides, lists):
        fields = [(side, ",".join(each for of, each in fields if of == side)) for side in "WB"]
    return ":".join([*turns, *map("".join, fields)])


def _lists_kings_apart(sides: list[str], lists: list[str]) -> bool:
    """As in "White men: 31, 32; white king: 46", and unlike two positions on one line."""
    kinds = [re.match(rf" (?:({_KING}|{_KINGS})|{_MEN})\b", each) for each in lists]
    named = {(side, bool(kind[1])) for side, kind in zip(sides, kinds, strict=True) if kind}
    return len(named) == len(lists) and len(set(sides)) == 2


def _without_turn(found: re.Match[str]) -> str:
    """In "Black (to move): 12", the side still names a list."""
    return found[1] if found[1] and found[0].endswith(")") else "."


def letter_of(side: str) -> str:
    return "W" if re.fullmatch(f"{_WHITE}|w|б", side) else "B"


def _with_slashes_read(lists: list[str]) -> list[str]:
    """In newspapers "7/9" is 7, 8 and 9. Others put a slash, dot or dash between all squares."""
    lists = [re.sub(r"(?<=[0-9]) ?/ ?(?=[0-9])", "/", each) for each in lists]
    text = ":".join(lists)
    pair, chain = re.search("[0-9]+/[0-9]+", text), re.search(r"[0-9]([-./])[0-9]+\1[0-9]", text)
    has_other_gaps = re.search("[0-9](?:[ ,;]+| en | and | et | und )[0-9]", text)
    if chain and not has_other_gaps:
        return [re.sub(rf"(?<=[0-9])\{chain[1]}(?=[0-9])", ",", each) for each in lists]
    if not pair or (has_other_gaps and not chain):
        # "36/8" is short for "36/38".
        return [re.sub(r"\b([1-4])([0-9]/)([0-9])\b", r"\1\2\1\3", each) for each in lists]
    message = _("{text} may be two squares or a range: write a comma or a dash")
    raise InvalidFenError(message.format(text=quoted(pair[0])))


def _listed(text: str, has_commas: bool) -> str:
    """One side's pieces as a FEN lists them."""
    items: list[str] = []
    counts: list[tuple[int, int]] = []  # each with the number of pieces that it is not about
    kings: list[bool] = []  # for each piece
    crowns, previous = 0, None  # how many of the next pieces are kings; below 0 for all of them
    for found in _ITEM.finditer(text):
        gap, kind = found["gap"], found.lastgroup
        follows_square = previous in ("first", "last", "letters")
        if kind in ("first", "last", "letters"):
            if follows_square and ("." in gap or ":" in gap or (has_commas and not gap.strip())):
                rest = quoted(text[found.end("gap") :].strip())
                raise InvalidFenError(_("{text} comes after the end of a list", text=rest))
            if (previous in ("king", "kings") and re.search("[,;.]", gap)) or (
                not found["crown"] and _UNSURE_KING.search(text, 0, found.end("gap"))
            ):
                raise _misplaced_king()
            is_king = bool(crowns or found["crown"])
            ends = [end for end in found.group("letters", "first", "last") if end]
            items.append("K" * is_king + "-".join(ends))
            added = int(ends[1]) - int(ends[0]) + 1 if found["last"] else 1
            if 0 < crowns < added:
                raise _misplaced_king()
            kings += [is_king] * added
            crowns -= added * (crowns > 0)
        elif kind in ("king", "kings"):
            if follows_square and not gap.strip() and items[-1].isdecimal() and int(items[-1]) <= 5:
                message = _("{text} may be a count: write K46")
                raise InvalidFenError(message.format(text=quoted(f"{items[-1]} {found[kind]}")))
            crowns = 1 if kind == "king" else -1
        elif kind in ("crowns", "men"):
            crowns = _NUMBERS.get(found[kind], 0)
        elif kind in ("total", "heading", "count"):
            count = _NUMBERS.get(found[kind]) or int(found[kind])
            counts.append((count, 0 if kind == "total" else len(kings)))
        elif kind == "other":
            raise InvalidFenError(
                _("{text} is not a square or a range of squares", text=quoted(found[kind]))
            )
        previous = kind if found[0].strip(" ,;:./") else previous
    if crowns > 0 or previous == "kings":
        raise _misplaced_king()
    for count, start in counts:
        if count not in (len(kings[start:]), kings[start:].count(False)):
            message = _("{count} pieces are announced, but {found} are listed")
            raise InvalidFenError(message.format(count=count, found=len(kings[start:])))
    return ",".join(items)


def _misplaced_king() -> InvalidFenError:
    return InvalidFenError(_("write the word for a king before its square, or K as in K46"))
