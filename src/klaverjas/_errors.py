"""What the card games raise about input. All are subclasses of ValueError."""

import json
from typing import Any, Self

from damcore_support.catalogue import _, capitalised, joined, translated

from .words import SEAT_NAMES, SUIT_NAMES, card_name


class InvalidCardError(ValueError):
    """Text that is no card or suit."""


class AmbiguousCardError(InvalidCardError):
    """Text in which H may be hearts or the king (heer), as English and Dutch letters differ."""

    def __str__(self) -> str:
        return _(
            "in {text!r}, H could be the king (heer) or hearts: write the suit as a "
            "symbol or a word, as in ♣H or klaverheer for the king of clubs, and ♥H or "
            "hartenheer for that of hearts",
            text=self.args[0],
        )

    def explain(self, lang: str = "en") -> str:
        return translated(self, lang)


class InvalidDealError(ValueError):
    """Hands, a contract, a history or a saved match that cannot be."""


class IllegalPlayError(ValueError):
    """A card or a call that the rules forbid now. `rule` is a key of `_REASONS`.

    `place` is the card with its place in a history. For a revoke there, `trick` (from 1) and
    `seat` tell where it is; else they are None.
    """

    def __init__(
        self,
        choice: str,
        rule: str,
        reason: str,
        place: str = "",
        revoke: tuple[int, str] | None = None,
    ) -> None:
        super().__init__(choice, rule, reason, place, revoke)
        self.choice, self.rule, self._reason, self._place = choice, rule, reason, place or choice
        self.trick = revoke[0] if revoke else None
        self.seat = revoke[1] if revoke else None

    def __str__(self) -> str:
        if not self.seat:
            return _("{play} is not allowed: {reason}", play=self._place, reason=self._reason)
        text = _("{play} is not allowed: {reason}; {seat} revoked in trick {trick} with {card}")
        revoke = {
            "seat": SEAT_NAMES[self.seat],
            "trick": self.trick,
            "card": card_name(self.choice),
        }
        return text.format(play=self._place, reason=self._reason, **revoke)

    def explain(self, lang: str = "en") -> str:
        """The rule as a sentence for the player."""
        return translated(capitalised(joined("", [self if self.seat else self._reason, "."])), lang)


class PlayerError(ValueError):
    """In a contest, a player raised an exception or made a choice that is not allowed.

    `deal` is the JSON object of the deal up to that moment; the message holds it too.
    """

    def __init__(self, problem: str, deal: dict[str, Any]) -> None:
        ValueError.__init__(self, problem, deal)
        self.problem, self.deal = problem, deal

    def __str__(self) -> str:
        return _("{problem}; the deal: {deal}", problem=self.problem, deal=json.dumps(self.deal))


class IllegalChoiceError(PlayerError, IllegalPlayError):
    """A `PlayerError` that is also the `IllegalPlayError` behind it."""

    def because(self, refusal: IllegalPlayError) -> Self:
        vars(self).update(vars(refusal))
        return self


_REASONS = {
    "follow_suit": _("you must follow suit ({suit})"),
    "trump": _("you must trump when you cannot follow suit"),
    "overtrump": _("you must overtrump"),
    "no_undertrump": _("you may not undertrump while you hold another suit"),
    "not_held": _("you do not hold {card}"),
    "already_played": _("{card} has already been played"),
    "deal_over": _("the deal is over"),
    "no_pass": _("you must name trumps"),
    "offered_only": _("you may only play {suit} or pass"),
    "suit_passed": _("everyone passed on {suit}, so you must name another suit"),
}
_TRUMP_OPPONENT = _(
    "you must trump when you cannot follow suit and an opponent is winning the trick"
)


def reason_for(rule: str, suit: str, card: str = "", spares_partner: bool = False) -> str:
    text = _TRUMP_OPPONENT if spares_partner and rule == "trump" else _REASONS[rule]
    return text.format(suit=SUIT_NAMES[suit], card=card and card_name(card))
