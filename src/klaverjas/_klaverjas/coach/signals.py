"""What the coach says about signals, in English and Dutch."""

from ..._coaching.reasons import named
from ..._pack import SEATS, bit, cards_of, seat_after
from ...words import card_name, pick, suit_name
from ..rules.deal import View
from ..rules.signals import Signal


def asked_suits(view: View) -> list[str]:
    """Those that partner has signalled, as far as the signal may still be true."""
    claims = view._referee.claims(SEATS.index(seat_after(view.seat, 2)))
    return list(dict.fromkeys(card[1] for card in cards_of(claims & view._unseen)))


def partner_signalled(suits: list[str], lang: str) -> str:
    names = pick(lang, " and ", " en ").join(suit_name(suit, lang) for suit in suits)
    return pick(lang, f"your partner signalled {names}", f"je maat heeft {names} geseind")


def message(view: View, card: str, lang: str) -> str:
    """What `card` tells partner, as a clause; empty if nothing."""
    if (signal := view._signal_of(card)) is None:
        return ""
    said = _said(signal, lang)
    if _is_false(view, signal):
        return pick(
            lang, f"it signals {said}, which is not so", f"je seint {said}, al klopt dat niet"
        )
    return pick(lang, f"it signals {said}", f"je seint {said}")


def false_message(view: View, card: str, lang: str) -> str:
    """A sentence, if `card` would mislead partner."""
    if (signal := view._signal_of(card)) is None or not _is_false(view, signal):
        return ""
    return pick(
        lang,
        "{} tells your partner {}, which is not so; that is counted.",
        "{} vertelt je maat {}, en dat klopt niet; dat is meegeteld.",
    ).format(named(card, lang), _said(signal, lang))


def _is_false(view: View, signal: Signal) -> bool:
    return bool(view._held & bit(signal.about)) == (signal.kind == "discourages")


def _said(signal: Signal, lang: str) -> str:
    name = card_name(signal.about, lang)
    if signal.kind == "discourages":
        return pick(lang, f"that you do not hold {name}", f"dat je {name} niet hebt")
    return pick(lang, f"that you hold {name}", f"dat je {name} hebt")
