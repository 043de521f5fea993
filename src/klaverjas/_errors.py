"""What the card games raise about input. All are subclasses of ValueError."""

from .words import card_name, pick, suit_name


class InvalidCardError(ValueError):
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


class InvalidDealError(ValueError):
    """Hands, a contract, a history or a saved match that cannot be."""


class IllegalPlayError(ValueError):
    """A card or a call that the rules forbid now. `rule` is a key of `_REASONS`."""

    def __init__(self, choice: str, rule: str, suit: str, place: str = "") -> None:
        super().__init__(choice, rule, suit, place)
        self.choice, self.rule, self._suit, self._place = choice, rule, suit, place

    def __str__(self) -> str:
        return f"{self.choice}{self._place} is not allowed: {self._reason('en')}"

    def explain(self, lang: str = "en") -> str:
        """The rule as a sentence for the player, in English ("en") or Dutch ("nl")."""
        reason = self._reason(lang)
        return f"{reason[0].upper()}{reason[1:]}."

    def _reason(self, lang: str) -> str:
        return reason_for(self.rule, self._suit, lang, self.choice)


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


def reason_for(rule: str, suit: str, lang: str, card: str = "") -> str:
    text = pick(lang, *_REASONS[rule])
    name = card_name(card, lang) if "{card}" in text else ""
    return text.format(suit=suit_name(suit, lang), card=name)
