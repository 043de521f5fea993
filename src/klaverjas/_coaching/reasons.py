"""What the coaches of both games say alike."""

from damcore_support.catalogue import _, capitalised, joined

from .._play.tricks import SeatView
from ..words import card_name

VERDICT_SENTENCES = {
    "best": _("{choice} is the best choice."),
    "good": _("{choice} is fine."),
    "inaccuracy": _("{choice} is inaccurate."),
    "mistake": _("{choice} is a mistake."),
    "blunder": _("{choice} is a blunder."),
}


def named(card: str) -> str:
    return joined(" ", [card_name(card), f"({card})"])


def sentences(*parts: str) -> str:
    return joined(" ", [capitalised(part) for part in parts if part])


def forced_reason(view: SeatView, card: str) -> str:
    rules = [view._rule_against(other, view._dealt) for other in view.hand]
    if not (broken := [rule for rule in rules if rule]):
        return _("{card} is your last card.", card=named(card))
    # A lower trump is barred by the narrowest rule, which then explains the most.
    reason = view._reason("overtrump" if "overtrump" in broken else broken[0], card)
    return _("{card} is your only legal card: {reason}.", card=named(card), reason=reason)
