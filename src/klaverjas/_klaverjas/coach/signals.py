"""What the coach says about signals."""

from damcore_support.catalogue import _, joined, listed

from ..._coaching.reasons import named
from ...words import SUIT_NAMES, card_name
from ..rules.deal import View
from ..rules.signals import Signal


def partner_signalled(suits: list[str]) -> str:
    return _("your partner signalled {suits}", suits=listed(SUIT_NAMES[suit] for suit in suits))


def message(view: View, card: str) -> str:
    """What `card` tells partner, as a clause; empty if nothing."""
    if (signal := view._signal_of(card)) is None:
        return ""
    if view._false_signal(card):
        return _("it signals {message}, which is not so", message=_said(signal))
    return _("it signals {message}", message=_said(signal))


def remark(view: View, card: str) -> str:
    """A sentence, if `card` breaks the convention while another card would have kept it."""
    legal = view.legal_cards()
    if (signal := view._false_signal(card)) and not all(map(view._false_signal, legal)):
        text = _("{card} tells your partner {message}, which is not so.")
        return text.format(card=named(card), message=_said(signal))
    asked = list(dict.fromkeys(other[1] for other in legal if view._answers_signal(other)))
    return joined("", [partner_signalled(asked), "."]) if asked and card[1] not in asked else ""


def _said(signal: Signal) -> str:
    if signal.kind == "discourages":
        return _("that you do not hold {card}", card=card_name(signal.about))
    return _("that you hold {card}", card=card_name(signal.about))
