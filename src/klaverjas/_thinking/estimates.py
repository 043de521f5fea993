"""From a view's worlds to what each of its legal cards is worth."""

from .._core import CardWorlds, KlaberjassWorlds
from .._pack import NUMBER, PACK
from .._play.tricks import SeatView
from .determinize import Budget, Finding, Scale, survey


def survey_cards(
    view: SeatView,
    worlds: CardWorlds | KlaberjassWorlds,
    budget: Budget,
    scale: Scale,
    keep: str | None,
) -> tuple[dict[str, Finding], int]:
    """Each legal card, best first, and the number of worlds. The card `keep` never drops out."""
    kept = None if keep is None else worlds.cards.index(NUMBER[keep])
    findings, samples = survey(worlds, budget, scale, kept)
    cards = {PACK[worlds.cards[found.option]]: found for found in findings}
    # Of equal cards, the cheapest looks most natural and does least harm if the model is wrong.
    order = sorted(cards, key=lambda card: (cards[card].behind, view._points(card)))
    return {card: cards[card] for card in order}, samples
