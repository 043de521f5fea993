"""The patterns of PDN, and of any other text with moves, as people really write it."""

import re

from .moves import CROSSES

_DASH = "[-‐‑‒–—―−]"
_SEPARATOR = rf"(?:[ \t]{{0,2}}(?:{_DASH}|[{CROSSES}:])[ \t]{{0,2}}|\*)"
_NUMERIC = rf"[0-9]{{1,3}}(?:{_SEPARATOR}[0-9]{{1,3}})+(?![0-9])"
_ALGEBRAIC = rf"(?i:[a-h][1-8](?:{_SEPARATOR}?[a-h][1-8])+)(?!\w)"
_MOVE = rf"(?:{_NUMERIC}|{_ALGEBRAIC})"
_FOUR_DIGITS = r"(?:[0-4][0-9]|50){2}(?![0-9])"  # 3228
_HALF = r"(?:1/2|½|0[.,]5)"
_RESULT = (
    rf"(?:(?:[012]|10) ?{_DASH} ?0|0 ?{_DASH} ?(?:10|[12])|1 ?{_DASH} ?1|{_HALF} ?{_DASH} ?{_HALF})"
    r"(?![0-9])|\*"
)
_NUMBER = r"[0-9]{1,5}[ \t]?[.…]"
_BLANK = r"[\s\x00\x1a\ufeff\u200b]"

TOKEN = re.compile(
    rf"""{_BLANK}*+(?:
      (?P<end>$)
    | (?P<comment>\{{[^{{}}]*+\}})
    | (?P<long_comment>\{{)
    | (?P<bracket>(?=\[))
    | (?P<result>{_RESULT.replace(" ", "[ ]")}|\((?!\*)(?:{_RESULT.replace(" ", "[ ]")})\))
    | (?P<move>{_MOVE}(?![-x]\s*$))
    | (?P<number>{_NUMBER})
    | (?P<digits>{_FOUR_DIGITS}(?=[\s!?*,;(){{]|$))
    | (?P<filler>[.…,]++)
    | (?P<mark>[!?]++|\([!?]++\))
    | (?P<nag>\$[0-9]{{1,5}}(?![0-9]))
    | (?P<open>\()
    | (?P<close>\))
    | (?P<line_comment>[%;].*)
    | (?P<setup>/[ ]?(?i:FEN)[ ]*+"[^"]{{0,4096}}+"[ ]?/)
    | (?P<remark>(?:[-+=~<>#±∓∞⩲⩱][-+=~<>#±∓∞⩲⩱/]*+|(?i:etc|enz)\b\.?)(?![0-9]))
    | (?P<word>[^\s(){{\[]++)
    )""",
    re.VERBOSE,
)
_ANY_MOVE = rf"(?:{_MOVE}|{_FOUR_DIGITS})"
# Without a number or a second move it may be a title, such as a date or a score.
_LONE_STEP = rf"[0-9]{{1,2}} ?{_DASH} ?[0-9]{{1,2}}[!?.\s]*+(?:$|[{{(%;$/*]|{_RESULT})"
LOOKS_LIKE_MOVES = re.compile(
    rf"""{_BLANK}*+(?:
      $ | [\[{{%;] | /[ ]?FEN
    | (?:{_NUMBER}[.…\s]*+|1\s++)(?:$|\{{|\(?{_ANY_MOVE}|{_RESULT.replace(" ", "[ ]")})
    | (?:{_RESULT.replace(" ", "[ ]")})\s*+(?:$|[\[{{])
    | {_ANY_MOVE}[!?*]*+[\s,;(]++(?:{_NUMBER}[.…\s]*+)?{_ANY_MOVE}
    | {_LONE_STEP.replace(" ", "[ ]")} | {_ALGEBRAIC}
    )""",
    re.VERBOSE,
)
RULE = re.compile(r"\s*+(?:[-*=_~#–—]\s*+){3,}$")  # a line drawn between games
MOVE = re.compile(_MOVE)
FOUR_DIGITS = re.compile(_FOUR_DIGITS)
MOVE_FOLLOWS = re.compile(rf"\s++{_ANY_MOVE}")
AFTER_SEMICOLON = re.compile(rf"\s*+(?:$|(?P<number>[0-9]{{1,3}}[.…\s]++)?{_ANY_MOVE})")
FIRST_MOVE = re.compile(rf"\s*+0?1\.\s*+{_ANY_MOVE}")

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


def plain_result(text: str) -> str:
    return re.sub(_HALF, "1/2", re.sub(_DASH, "-", text.replace(" ", "").strip("()")))
