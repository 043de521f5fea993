"""The patterns of PDN as people really write it."""

import re

_DASH = "[-‐‑‒–—―−]"
_SEPARATOR = rf"(?:[ \t]{{0,2}}(?:{_DASH}|[xX×:])[ \t]{{0,2}}|\*)"
_MOVE = rf"[0-9]{{1,3}}(?:{_SEPARATOR}[0-9]{{1,3}})+(?![0-9])"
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
    | (?P<result>{_RESULT.replace(" ", "[ ]")})
    | (?P<move>{_MOVE}(?![-x]\s*$))
    | (?P<number>{_NUMBER})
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
LOOKS_LIKE_MOVES = re.compile(
    rf"{_BLANK}*+(?:$|[\[{{%;]|/ ?FEN|(?:{_NUMBER}[.…\s]*+|1\s++)?(?:$|\{{|{_MOVE}|{_RESULT}))"
)
MOVE_FOLLOWS = re.compile(rf"\s++{_MOVE}")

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
    return re.sub(_HALF, "1/2", re.sub(_DASH, "-", text.replace(" ", "")))
