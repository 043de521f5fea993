"""The patterns of PDN, and of any other text with moves, as people really write it."""

import re

from .._text.moves import CROSSES
from .._text.worded import SIDE

_DASH = "[-‐‑‒–—―−\xad]"
_SIGN = rf"(?:{_DASH}|[{CROSSES}:])"
_SCORE = r"[-+−][0-9]{1,2}[.,][0-9]{1,2}(?![-x0-9])"  # an engine's
_CLOCK = r"00?(?::[0-9]{2}){1,2}(?![0-9:])"  # after an hour it could be a capture
# Times used, as in (1.45) or (1:45 - 1:58). A lone (1:12) may be a capture.
_TIME = r"[0-9][.:][0-5][0-9](?:[.:][0-5][0-9])?"
_TIMES = rf"\((?:{_TIME}(?:[ /;,]|{_DASH}){{1,3}}|(?![1-9]:)){_TIME}\)"
_MARKUP = r"</?[A-Za-z]{1,6}[ ]?/?>|&nbsp;"
_SEPARATOR = rf"(?![ ]{_SCORE})(?:[ \t\xa0]{{0,2}}{_SIGN}[ \t\xa0]{{0,2}}|\*)"
_TIGHT = rf"[0-9]{{1,2}}(?:{_SIGN}[0-9]{{1,2}}){{1,30}}+"
_DATE = r"[0-9]{1,2}[-./][0-9]{1,2}[-./][0-9]{4}"
# The first form is for "32-28 - 19-23", where the wide dash stands between two moves.
_NUMERIC = (
    rf"{_TIGHT}(?=[ ]{{1,2}}{_SIGN}[ ]{{1,2}}(?:{_TIGHT}|[0-9]{{1,3}}\.))"
    rf"|(?!{_DATE})[0-9]{{1,3}}(?:{_SEPARATOR}[0-9]{{1,3}})+(?![0-9])"
)
_ALGEBRAIC = rf"(?i:[a-h][1-8](?:{_SEPARATOR}?[a-h][1-8])+)(?!\w)"
_MOVE = rf"(?:{_NUMERIC}|{_ALGEBRAIC})"
_FOUR_DIGITS = r"(?:[0-4][0-9]|50){2}(?![\w-])"  # 3228
_ANY_MOVE = rf"(?:{_MOVE}|{_FOUR_DIGITS})"
_HALF = r"(?:1/2|½|0[.,]5)"
_TO = rf"[ ]?(?:{_DASH}|:)[ ]?"
_RESULT = rf"(?:(?:[012]|10){_TO}0|0{_TO}(?:10|[12])|1{_TO}1|{_HALF}{_TO}{_HALF})(?![0-9]|:[0-9])"
_DOTS = r"(?:[ \t]*+[.…])*+"
_NEXT_CELL = r"(?::[ ]|[;,]|[ ]{0,4}\|[ ]{0,4})"
_NUMBER = rf"[0-9]{{1,3}}(?:[ \t]?[.…]|\)(?=\s*{_ANY_MOVE})|{_NEXT_CELL}(?={_TIGHT})){_DOTS}"
_BLANK = rf"(?:[\s\x00\x1a\ufeff\u200b]++|{_MARKUP})"

TOKEN = re.compile(
    rf"""{_BLANK}*+(?:
      (?P<end>$)
    | (?P<comment>\{{[^{{}}]*+\}})
    | (?P<long_comment>\{{)
    | (?P<bracket>(?=\[(?!{_RESULT}\])))
    | (?P<result>{_RESULT}|\({_RESULT}\)|\[{_RESULT}\]|\*(?!\*))
    | (?P<number>(?!{_DATE}){_NUMBER}|[0-9]{{4,5}}\.{_DOTS}(?=\s*{_MOVE}))
    | (?P<figure>{_SCORE}|{_CLOCK}|\({_CLOCK}\)|{_TIMES})
    | (?P<move>{_MOVE}(?![-x]\s*$))
    | (?P<digits>{_FOUR_DIGITS})
    | (?P<mark>[!?]++|\([!?]++\))
    | (?P<nag>\$[0-9]{{1,5}}(?![0-9]))
    | (?P<footnote>\(\w{{1,2}}\))
    | (?P<open>\()
    | (?P<close>\))
    | (?P<line_comment>[%;].*)
    | (?P<setup>/[ ]?(?i:FEN)[ ]*+"[^"]{{0,4096}}+"[ ]?/)
    | (?P<filler>[.…,|]++|\*++|{_DASH}(?=\s+[0-9])|[/KD](?=\s?{_TIGHT}))
    | (?P<sign>[^\w\s.,;(){{}}\[|*]++(?:(?<!{_DASH})|(?![0-9]))|(?i:etc|enz|usw)\b\.?)
    | (?P<word>[^\s(){{\[]++)
    )""",
    re.VERBOSE,
)
# Words, as far as the next bracket, move or result.
WORDS = re.compile(
    rf"""[^\n](?:(?!
      [(){{\[\n] | (?<!\S)\*\s*(?:$|\[)
    | (?<!\w)(?:(?:{_NUMBER}\s*+)?{_MOVE} | {_NUMBER}\s*+(?:$|{_FOUR_DIGITS}) | {_RESULT})
    | (?<=\s){_FOUR_DIGITS} | (?<=[.!?;][ ])[0-9]{{1,3}}[ ]{_ANY_MOVE}
    ).)*+""",
    re.VERBOSE,
)
# A word with a digit in it is a mistyped move, unless it is one of these.
NUMERAL = re.compile(
    rf"{_DATE}|[0-9]{{4}}\b|[0-9]+(?:-?[^\W\d{CROSSES}]+\b(?!{_SIGN}[0-9])|[ ][^\W\d]{{2}})"
)
# Straight after a move number, this is no part of a sentence.
MISTYPED = re.compile(r"[0-9]{1,2}(?:[ ./][0-9]{1,2}\b|[-x])")
YEAR = re.compile("1[5-9]..|20..")
# Without a number or a second move it may be a title, such as a date or a score.
_LONE_STEP = rf"[0-9]{{1,2}}[ ]?{_DASH}[ ]?[0-9]{{1,2}}[!?.\s]*+(?:$|[{{(%;$/*]|{_RESULT})"
LOOKS_LIKE_MOVES = re.compile(
    rf"""{_BLANK}*+(?:
      $ | [\[{{%;] | /[ ]?FEN
    | (?:\|\s*+|\*\*)?(?:{_NUMBER}|[0-9]{{4,5}}\.{_DOTS}|\(?1\)?\s){_BLANK}*+
      (?:$|[{{*]|\(?{_ANY_MOVE}|{_RESULT})
    | (?:{_RESULT}|\*)\s*+(?:$|[\[{{])
    | (?![0-9]+:[0-9]+[ ]{_DASH}){_ANY_MOVE}[^\w{{]++(?:{_NUMBER}\s*+)?{_ANY_MOVE}
    | (?!{_DATE})[1-4][0-9]{_DASH}[1-4][0-9]\b.{{0,200}}?(?<!\w){_TIGHT}
    | {_LONE_STEP} | {_ALGEBRAIC}
    )""",
    re.VERBOSE,
)
RULE = re.compile(r"\s*+(?:(?:[-*=_~#–—]\s*+){3,})?$")  # a line drawn between games, or a blank one
MOVE = re.compile(_ANY_MOVE)
FOUR_DIGITS = re.compile(_FOUR_DIGITS)
MOVE_FOLLOWS = re.compile(rf"\s++{_ANY_MOVE}")
NUMBERED_MOVE = re.compile(rf"\s*+(?P<number>{_NUMBER})\s*+{_ANY_MOVE}")
FIRST_MOVE = re.compile(rf"(?<![\w.])0?1[.)]{_DOTS}\s*+{_ANY_MOVE}")
MOVE_AFTER_COLON = re.compile(rf"(?<=[^\W\d]:[ ]|\.:[ ]){_MOVE}[^\w{{]++{_MOVE}")
MOVE_AFTER_STOP = re.compile(rf"[.!?]\s*+{_MOVE}")
AFTER_SEMICOLON = re.compile(rf"\s*+(?:$|(?P<number>[0-9]{{1,3}}[.…)\s]++)?{_ANY_MOVE})")
# The start of a FEN, or of one side's pieces.
POSITION = re.compile(
    rf"\b[WBZ] ?: ?[WBZ]K?[0-9]|(?i:{SIDE})(?: ?\(\d[^()]{{0,20}}\))?"
    r"(?: ?:|\.| (?=\d\d? \w+ o[pn] )) ?"
    r"(?:\d+-\d+[, ]+){0,20}[KD]?\d\d?(?![-x:\d])"
)

_SQUARE = re.compile(r"(?i)[a-h][1-8]|[0-9]{1,2}")

_NAME = r"\[\s*+([^\W\d][\w-]{0,254}+)"
TAG = re.compile(rf'\s*+{_NAME}\s*+"((?:[^"\\]++|\\.)*+)"\s*+\]\s*+')
# Quotes that are curly, single or not escaped; then none at all; then no closing bracket.
LOOSE_TAGS = (
    re.compile(rf"""{_NAME}\s*+["“„'‘](.{{0,4096}}?)["”“'’]\s*+\]"""),
    re.compile(rf'{_NAME}[ \t]++"?([^\[\]]{{0,4096}}+)\]'),
    re.compile(rf'{_NAME}\s*+"(.{{0,4096}}?)"?\s*+$'),
)
BRACKETED = re.compile(r"\[[^\[\]]*+\]")
ESCAPE = re.compile(r'\\(["\\])')
# PDN cannot escape a brace in a comment, so it is written as its full-width twin.
BRACES, WIDE_BRACES = "{}", "｛｝"


def squares_of(text: str) -> list[str]:
    """Empty if the text does not have the form of a move."""
    return [s.lstrip("0").lower() for s in _SQUARE.findall(text)] if MOVE.fullmatch(text) else []


def is_next_jump(before: str, text: str) -> bool:
    """Whether a move starts where the one before it has landed, as no reply can."""
    origin = squares_of(text)[:1]
    return bool(origin) and origin == squares_of(before)[-1:]


def plain_result(text: str) -> str:
    return re.sub(_HALF, "1/2", re.sub(_TO, "-", text.replace(" ", "").strip("()[]")))
