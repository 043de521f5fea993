"""Reasons for Klaberjass cards, in English and Dutch, from what was seen and computed."""

from collections.abc import Mapping

from .._coaching.reasons import is_clearly_better, named
from .._pack import whole_suit
from ..words import percent, pick, points
from ._deal import View
from ._estimates import Estimate

_WINS_TRICK = 4
_DECIDED = {
    "won": ("you win", "je wint"),
    "tied": ("it is a tie", "het wordt gelijk"),
    "lost": ("you lose", "je verliest"),
}


def purpose(view: View, card: str, estimate: Estimate, lang: str) -> str:
    """What the card does in this trick."""
    trick = view._trick_with(card)
    if len(trick.cards) == 1:
        return _lead_purpose(view, card, estimate._finding.facts[_WINS_TRICK], lang)
    worth = points(trick.points, lang)
    if trick.winner != view.seat:
        return pick(lang, f"it gives up a trick of {worth}", f"je laat een slag van {worth} gaan")
    if card[1] != trick.cards[0][1]:
        return pick(lang, f"it trumps a trick of {worth}", f"je troeft een slag van {worth}")
    return pick(lang, f"it takes a trick of {worth}", f"je haalt een slag van {worth}")


def _lead_purpose(view: View, card: str, chance: float, lang: str) -> str:
    if not view._possible & view._beating(card):
        return pick(lang, "the opponent cannot beat it", "de tegenstander kan er niet over")
    takes = pick(
        lang,
        f"it takes the trick against {percent(chance)} of the sampled hands",
        f"hij haalt de slag tegen {percent(chance)} van de onderzochte handen",
    )
    if chance < 0.01:
        takes = pick(
            lang,
            "it leaves the trick and the next lead to the opponent, as far as can be seen",
            "je laat de slag en de volgende uitkomst zo te zien aan de tegenstander",
        )
    if card[1] == view.trump and view._possible & whole_suit(view.trump):
        return pick(lang, f"it draws a trump, and {takes}", f"je trekt troef, en {takes}")
    if view._is_master(card) and chance < 1:
        return pick(
            lang, f"only a trump beats it, and {takes}", f"alleen troef kan erover, en {takes}"
        )
    return takes


def compare(view: View, cards: Mapping[str, Estimate], best: str, other: str, lang: str) -> str:
    name, first, second = named(other, lang), cards[best], cards[other]
    ours, theirs = percent(first.win_chance), percent(second.win_chance)
    if is_clearly_better(second._finding, 0.02):
        if first.win_chance > second.win_chance:
            return pick(
                lang,
                f"That wins the round in {ours} of the cases, against {theirs} for {name}.",
                f"Daarmee win je de ronde in {ours} van de gevallen, tegen {theirs} met {name}.",
            )
        return pick(
            lang, f"That loses less often than {name}.", f"Dat verliest minder vaak dan {name}."
        )
    gap = points(first.margin - second.margin, lang)
    if first.decided and first.decided == second.decided and first.margin - second.margin >= 1:
        return pick(
            lang,
            f"{name} scores {gap} less, which no longer changes who wins.",
            f"{name} levert {gap} minder op, maar dat verandert de uitslag niet meer.",
        )
    if first.win_chance - second.win_chance >= 0.05:
        return pick(
            lang,
            f"{name} won {theirs} against {ours}, but that may be the luck of the sampled hands.",
            f"{name} won {theirs} tegen {ours}, maar dat kan toeval zijn.",
        )
    if first.margin - second.margin >= 1:
        return pick(
            lang,
            f"{name} wins about as often, but scores {gap} less.",
            f"{name} wint ongeveer even vaak, maar levert {gap} minder op.",
        )
    return pick(lang, f"{name} is about as good.", f"{name} is ongeveer even goed.")


def outlook(view: View, estimate: Estimate, lang: str) -> str:
    chance, margin = percent(estimate.win_chance), f"{round(estimate.margin):+d}"
    if estimate.decided:
        english, dutch = _DECIDED[estimate.decided]
        return pick(
            lang,
            f"The round is decided: whatever is played after this card, {english}. "
            f"So your chance to win the round is {chance}.",
            f"De ronde is beslist: wat er na deze kaart ook gespeeld wordt, {dutch}. "
            f"Je kans om de ronde te winnen is dus {chance}.",
        )
    return pick(
        lang,
        f"Your chance to win the round is {chance}; with open cards the margin would be {margin}.",
        f"Je kans om de ronde te winnen is {chance}; met open kaarten was het verschil {margin}.",
    )
