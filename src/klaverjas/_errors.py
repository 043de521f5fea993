"""What the card games raise about input. All are subclasses of ValueError."""

import json
from typing import Any, Self

from .words import card_name, pick, seat_name, suit_name


class _TranslatedError(ValueError):
    """What people can cause by typing a deal is said in `dutch` too."""

    dutch: str | None = None

    def __init__(self, *args: object, dutch: str | None = None) -> None:
        super().__init__(*args)
        self.dutch = dutch


class InvalidCardError(_TranslatedError):
    """Text that is no card or suit."""


class AmbiguousCardError(InvalidCardError):
    """Text in which H may be hearts or the king (heer), as English and Dutch letters differ."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._text = text

    def __str__(self) -> str:
        return self.explain()

    def explain(self, lang: str = "en") -> str:
        """What to write instead, in English ("en") or Dutch ("nl")."""
        return pick(
            lang,
            "in {!r}, H could be the king (heer) or hearts: write the suit as a symbol or a word, "
            "as in ♣H or klaverheer for the king of clubs, and ♥H or hartenheer for that of hearts",
            "in {!r} kan H de heer zijn of harten: schrijf de kleur als teken of als woord, "
            "zoals ♣H of klaverheer, en ♥H of hartenheer",
        ).format(self._text)


class InvalidDealError(_TranslatedError):
    """Hands, a contract, a history or a saved match that cannot be."""


class IllegalPlayError(ValueError):
    """A card or a call that the rules forbid now. `rule` is a key of `_REASONS`.

    For a revoke in a history, `trick` (from 1) and `seat` tell where it is; else they are None.
    """

    def __init__(
        self,
        choice: str,
        rule: str,
        suit: str,
        place: str = "",
        spares_partner: bool = False,
        revoke: tuple[int, str] | None = None,
    ) -> None:
        super().__init__(choice, rule, suit, place, spares_partner, revoke)
        self.choice, self.rule, self._suit, self._place = choice, rule, suit, place
        self._spares_partner = spares_partner
        self.trick = revoke[0] if revoke else None
        self.seat = revoke[1] if revoke else None

    def __str__(self) -> str:
        text = f"{self.choice}{self._place} is not allowed: {self._reason('en')}"
        return (
            f"{text}; {seat_name(self.seat)} revoked in trick {self.trick}" if self.seat else text
        )

    def explain(self, lang: str = "en") -> str:
        """The rule as a sentence for the player, in English ("en") or Dutch ("nl")."""
        reason = self._reason(lang)
        if not self.seat:
            return f"{reason[0].upper()}{reason[1:]}."
        return pick(
            lang, "{} revoked in trick {} with {}: {}.", "{} verzaakt in slag {} met {}: {}."
        ).format(seat_name(self.seat, lang), self.trick, card_name(self.choice, lang), reason)

    def _reason(self, lang: str) -> str:
        return reason_for(self.rule, self._suit, lang, self.choice, self._spares_partner)


class PlayerError(ValueError):
    """In a contest, a player raised an exception or made a choice that is not allowed.

    `deal` is the JSON object of the deal up to that moment; the message holds it too.
    """

    def __init__(self, problem: str, deal: dict[str, Any]) -> None:
        ValueError.__init__(self, problem, deal)
        self.problem, self.deal = problem, deal

    def __str__(self) -> str:
        return f"{self.problem}; the deal: {json.dumps(self.deal)}"


class IllegalChoiceError(PlayerError, IllegalPlayError):
    """A `PlayerError` that is also the `IllegalPlayError` behind it."""

    def because(self, refusal: IllegalPlayError) -> Self:
        vars(self).update(vars(refusal))
        return self


_REASONS = {
    "follow_suit": ("you must follow suit ({suit})", "je moet kleur bekennen ({suit})"),
    "trump": (
        "you must trump when you cannot follow suit",
        "je moet troeven als je niet kunt bekennen",
    ),
    "overtrump": ("you must overtrump", "je moet overtroeven"),
    "no_undertrump": (
        "you may not undertrump while you hold another suit",
        "je mag niet ondertroeven zolang je een andere kleur hebt",
    ),
    "not_held": ("you do not hold {card}", "je hebt {card} niet"),
    "already_played": ("{card} has already been played", "{card} is al gespeeld"),
    "deal_over": ("the deal is over", "het spel is afgelopen"),
    "no_pass": ("you must name trumps", "je moet troef kiezen"),
    "offered_only": ("you may only play {suit} or pass", "je mag alleen {suit} spelen of passen"),
    "suit_passed": (
        "everyone passed on {suit}, so you must name another suit",
        "iedereen heeft op {suit} gepast, dus je moet een andere kleur kiezen",
    ),
}
_TRUMP_OPPONENT = (
    "you must trump when you cannot follow suit and an opponent is winning the trick",
    "je moet troeven als je niet kunt bekennen en de slag aan de tegenpartij ligt",
)


def reason_for(
    rule: str, suit: str, lang: str, card: str = "", spares_partner: bool = False
) -> str:
    text = pick(lang, *(_TRUMP_OPPONENT if spares_partner and rule == "trump" else _REASONS[rule]))
    name = card_name(card, lang) if "{card}" in text else ""
    return text.format(suit=suit_name(suit, lang), card=name)
