"""The result of a game that is read: by its tag, its terminator, or a score that ends it."""

import re

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from .._movetext.draft import Draft, add_comments
from .._movetext.tokens import plain_result
from .._text.worded import SIDE, letter_of
from ..pieces import BLACK, WHITE
from ..variants import Variant
from ._tags import UNKNOWN, tag_named

# Scores out of ten that cannot be moves. The others are results only if the Result tag says so.
_SCORES_OUT_OF_TEN = ("9-1", "6-4", "5-5", "4-6", "1-9")
# A word may follow, as in "2-0 (time)".
_SCORE = re.compile(r"((?:1/2|[0-9]{1,3})-(?:1/2|[0-9]{1,3}))(?![0-9/-]|[.,][0-9])")
_DRAWS = ("1/2", "=", "draw", "drawn", "remise", "remis", "nulle", "unentschieden", "ничья")
_IN_WORDS = re.compile(
    rf"""(?:(?:en|and|uitslag:?|result:?)[ ])?(?:
      (?P<draw>{"|".join(_DRAWS[2:])})(?:[ ](?:gegeven|overeengekomen|agreed))?
    | (?P<side>{SIDE})[ ](?:(?P<wins>wint|won|wins)|(?:geeft|gaf)(?:[ ]het)?[ ]op|resign(?:s|ed))
    )[.!]?""",
    re.VERBOSE,
)


def take_final_score(draft: Draft) -> None:
    """Without a terminator, the last "move" may be a score such as 4-6, or words may tell."""
    main = draft.main
    last = main.last
    if draft.result or last.branches or last.setup:
        return
    if (score := plain_result(last.text)) in (_stated(draft), *_SCORES_OUT_OF_TEN):
        main.moves.pop()
        draft.result, draft.result_line = score, last.line
        add_comments(main.last, *last.comments)
    elif main.has_words and last.comments and _stated(draft) == "*":
        draft.result, draft.result_line = _result_in_words(last.comments[-1]), last.line


def _result_in_words(text: str) -> str:
    """Only of a remark that says nothing else, such as "remise" or "and Black resigned"."""
    found = _IN_WORDS.fullmatch(text.lower().strip("()"))
    if not found:
        return ""
    if found["draw"]:
        return "1-1"
    return "2-0" if (letter_of(found["side"]) == "W") == bool(found["wins"]) else "0-2"


def result_of(draft: Draft, variant: Variant) -> str:
    """As that game writes it. What is in doubt is added to the draft's warnings."""
    stated, text = _stated(draft), tag_named("Result", draft.tags).strip()
    given = stated if draft.result in ("", "*") else draft.result
    result = variant.written_result(given)
    if text == given == result:
        return result
    if stated != "*" and _lead(variant.written_result(stated)) != _lead(result):
        message = _("the Result tag says {stated}, but the moves end in {given}, which is taken")
        reason = message.format(stated=stated, given=given)
    elif given != "*" and _lead(given) != _lead(result):
        winner = WHITE if result == variant.results.white_wins else BLACK
        message = _("{given} is taken as a win for {side}, which is {result} in {game}")
        reason = message.format(given=given, side=winner.title, result=result, game=variant.title)
    elif stated == "*" and text.strip("?-*") not in UNKNOWN:
        reason = _("the Result tag says {text}, which is no score such as 2-0", text=quoted(text))
    else:
        return result
    draft.warnings.append(
        draft.problem(reason, draft.result_line or draft.tag_lines.get("Result", 1))
    )
    return result


def _stated(draft: Draft) -> str:
    text = tag_named("Result", draft.tags)
    if text in ("2-0", "1-1", "0-2"):
        return text
    text = plain_result(text).lower()
    score = _SCORE.match(text)
    return score[1] if score else "1-1" if text in _DRAWS else "*"


def _lead(result: str) -> int:
    first, second = (0.5 if "/" in part else int(part) for part in result.split("-"))
    return (first > second) - (first < second)
