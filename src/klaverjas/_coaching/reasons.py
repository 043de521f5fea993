"""What the coaches of both games say alike."""

from .._errors import reason_for
from .._play.tricks import SeatView
from .._thinking.determinize import Finding
from ..words import card_name, pick


def named(card: str, lang: str) -> str:
    return f"{card_name(card, lang)} ({card})"


def sentences(*parts: str) -> str:
    return " ".join(part[0].upper() + part[1:] for part in parts if part)


def is_clearly_better(second: Finding, least: float) -> bool:
    """Whether the best option leads `second` by `least` and by more than sampling explains."""
    return second.behind >= max(least, 2 * second.behind_error)


def forced_reason(view: SeatView, card: str, lang: str) -> str:
    name = named(card, lang)
    rules = [view._rule_against(other, view._dealt) for other in view.hand]
    broken = [rule for rule in rules if rule]
    if not broken or view.current_trick is None:
        return pick(lang, f"{name} is your last card.", f"{name} is je laatste kaart.")
    # A lower trump is barred by the narrowest rule, which then explains the most.
    rule = "overtrump" if "overtrump" in broken else broken[0]
    reason = reason_for(rule, view.current_trick.cards[0][1], lang, card, view._spares_partner)
    return pick(lang, f"{name} is your only legal card: {reason}.", f"Alleen {name} mag: {reason}.")


def verdict_sentence(name: str, verdict: str, lang: str) -> str:
    english, dutch = {
        "best": ("the best choice", "de beste keuze"),
        "good": ("fine", "prima"),
        "inaccuracy": ("inaccurate", "onnauwkeurig"),
        "mistake": ("a mistake", "een fout"),
        "blunder": ("a blunder", "een blunder"),
    }[verdict]
    return pick(lang, f"{name} is {english}.", f"{name} is {dutch}.")
