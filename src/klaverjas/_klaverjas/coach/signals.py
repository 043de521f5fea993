"""What the coach says about signals."""

from damcore_support.catalogue import _, listed

from ..._coaching.reasons import named
from ..._pack import SEATS, bit, cards_of, seat_after
from ...words import SUIT_NAMES, card_name
from ..rules.deal import View
from ..rules.signals import Signal


def asked_suits(view: View) -> list[str]:
    """Those that partner has signalled, as far as the signal may still be true."""
    claims = view._referee.claims(SEATS.index(seat_after(view.seat, 2)))
    return list(dict.fromkeys(card[1] for card in cards_of(claims & view._unseen)))


def partner_signalled(suits: list[str]) -> str:
    return _("your partner signalled {suits}", suits=listed(SUIT_NAMES[suit] for suit in suits))


def message(view: View, card: str) -> str:
    """What `card` tells partner, as a clause; empty if nothing."""
    if (signal := view._signal_of(card)) is None:
        return ""
    if _is_false(view, signal):
        return _("it signals {message}, which is not so", message=_said(signal))
    return _("it signals {message}", message=_said(signal))


def false_message(view: View, card: str) -> str:
    """A sentence, if `card` would mislead partner."""
    if (signal := view._signal_of(card)) is None or not _is_false(view, signal):
        return ""
    text = _("{card} tells your partner {message}, which is not so; that is counted.")
    return text.format(card=named(card), message=_said(signal))


def _is_false(view: View, signal: Signal) -> bool:
    return bool(view._held & bit(signal.about)) == (signal.kind == "discourages")


def _said(signal: Signal) -> str:
    if signal.kind == "discourages":
        return _("that you do not hold {card}", card=card_name(signal.about))
    return _("that you hold {card}", card=card_name(signal.about))
