"""The words of the card table, as texts of the catalogue."""

from damcore_support.catalogue import _, ngettext, pgettext

SUIT_NAMES = {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}
RANK_NAMES = {
    "7": pgettext("rank", "seven"),
    "8": pgettext("rank", "eight"),
    "9": pgettext("rank", "nine"),
    "T": pgettext("rank", "ten"),
    "J": pgettext("rank", "jack"),
    "Q": pgettext("rank", "queen"),
    "K": pgettext("rank", "king"),
    "A": pgettext("rank", "ace"),
}
SEAT_NAMES = {"N": _("North"), "E": _("East"), "S": _("South"), "W": _("West")}


def card_name(card: str) -> str:
    return pgettext(
        "card", "the {rank} of {suit}", rank=RANK_NAMES[card[0]], suit=SUIT_NAMES[card[1]]
    )


def percent(chance: float) -> str:
    """Only a certainty is shown as 0% or 100%."""
    rounded = round(100 * chance)
    return f"{min(max(rounded, 1), 99) if 1e-9 < chance < 1 - 1e-9 else rounded}%"


def points(amount: float) -> str:
    return ngettext("{n} point", "{n} points", round(amount))
