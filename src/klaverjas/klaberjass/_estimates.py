"""Runs the determinization loop on a Klaberjass view."""

from dataclasses import dataclass, field

from .._thinking.determinize import Budget, Finding, Scale
from .._thinking.estimates import survey_cards
from ._deal import View

SCALE = Scale(surprise=2, trifle=0.001)


@dataclass(frozen=True)
class Estimate:
    """`expected` is the difference in game points that the round brings, from -1 to 1, and
    `error` its standard error. `margin` is the expected lead in points."""

    expected: float
    error: float
    win_chance: float
    tie_chance: float
    margin: float
    _finding: Finding = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, float]:
        return {
            "expected": round(self.expected, 4),
            "error": round(self.error, 4),
            "win_chance": round(self.win_chance, 4),
            "tie_chance": round(self.tie_chance, 4),
            "margin": round(self.margin, 2),
        }


def estimate_cards(
    view: View, budget: Budget, exact: bool = True, keep: str | None = None
) -> tuple[dict[str, Estimate], int]:
    """Each legal card, best first, and the number of worlds. `exact` solves each world."""
    view._require_turn()
    cards, samples = survey_cards(view, view._worlds(exact), budget, SCALE, keep)
    best = next(iter(cards.values()))
    return {card: _estimate(found, best) for card, found in cards.items()}, samples


def _estimate(found: Finding, best: Finding) -> Estimate:
    _, wins, ties, margin, *_ = found.facts
    # A card that dropped out early saw fewer worlds, and luck in those must not put it on top.
    expected = min(2 * wins + ties, 2 * best.facts[1] + best.facts[2]) - 1
    return Estimate(expected, found.error, wins, ties, margin, found)
