"""Runs the determinization loop on a Klaberjass view."""

import math
from dataclasses import dataclass, field, replace

from .._core import KlaberjassWorlds
from .._thinking.determinize import Finding, Scale, survey_cards
from ..limits import Budget
from ._deal import View

SCALE = Scale(surprise=2, negligible=0.001)
# How far from its solved margin a round ends, for a `full` player against each level: the mean gain
# for each trick to come, and the scale of a logistic spread, which grows with their square root.
# Fitted to what bench/klaberjass_calibration.py prints.
PLAY_ERRORS = {"random": (2.4, 4.8), "rules": (1.3, 4.2), "flat": (0.0, 3.5), "full": (0.0, 3.4)}
# The worlds are drawn evenly, though a strong opponent's play tells of a good hand, and a weak one
# errs most where it counts. So the log-odds shift: by a constant, and for each trick to come.
# Fitted by logistic regression to 1,500 to 2,800 rounds of that script for each level.
ODDS_SHIFTS = {
    "random": (0.38, 0.01),
    "rules": (0.27, 0.024),
    "flat": (-0.79, 0.135),
    "full": (-0.82, 0.115),
}


@dataclass(frozen=True)
class Estimate:
    """`expected` is the difference in game points that the round brings, from -1 to 1, and
    `error` its standard error. The chances are against a player who cannot see your cards.
    `margin` is the expected lead in points under best play with open cards. `decided` is "won",
    "tied" or "lost" if nothing that is played after this card can change that."""

    expected: float
    error: float
    win_chance: float
    tie_chance: float
    margin: float
    _finding: Finding = field(repr=False, compare=False)
    decided: str | None = None

    def to_dict(self) -> dict[str, float]:
        return {
            "expected": round(self.expected, 4),
            "error": round(self.error, 4),
            "win_chance": round(self.win_chance, 4),
            "tie_chance": round(self.tie_chance, 4),
            "margin": round(self.margin, 2),
        }


def best_card(view: View, budget: Budget, exact: bool) -> str:
    """`exact` solves each world; otherwise it is played out at random."""
    return next(iter(survey_cards(view, _worlds(view, "full", exact), budget, SCALE, None)[0]))


def estimate_cards(
    view: View, budget: Budget, opponent: str, keep: str | None = None
) -> tuple[dict[str, Estimate], int]:
    """Each legal card, best first, and the number of worlds."""
    view._require_turn()
    worlds = _worlds(view, opponent)
    cards, samples = survey_cards(view, worlds, budget, SCALE, keep)
    constant, per_trick = ODDS_SHIFTS[opponent]
    factor = math.exp(constant + per_trick * (len(view.hand) - 1))
    top = next(iter(cards.values()))
    cards = {card: _calibrated(found, top, factor) for card, found in cards.items()}
    best = next(iter(cards.values()))
    return {
        card: _with_proof(_estimate(found, best), worlds, samples) for card, found in cards.items()
    }, samples


def _worlds(view: View, opponent: str, exact: bool = True) -> KlaberjassWorlds:
    gain, spread = PLAY_ERRORS[opponent]
    tricks = len(view.hand) - 1
    return view._worlds(exact, gain * tricks, spread * max(tricks, 1) ** 0.5)


def _calibrated(found: Finding, best: Finding, factor: float) -> Finding:
    """With its odds multiplied by `factor`, and its loss and errors on that same scale."""
    value, wins, ties, *others = found.facts
    won, not_lost = (factor * p / (factor * p + (1 - p)) for p in (wins, min(wins + ties, 1)))
    slope = factor / (1 + (factor - 1) * (wins + best.facts[1]) / 2) ** 2
    return replace(
        found,
        error=slope * found.error,
        behind=slope * found.behind,
        behind_error=slope * found.behind_error,
        facts=[value, won, max(not_lost - won, 0), *others],
    )


def _with_proof(estimate: Estimate, worlds: KlaberjassWorlds, samples: int) -> Estimate:
    """A chance is 0 or 1 only if that holds for every hand, and not just for those sampled."""
    doubt = min(1 / (samples + 2), 0.001)
    if doubt <= estimate.win_chance <= 1 - doubt:
        return estimate
    endings = worlds.endings(estimate._finding.option)
    if sum(endings) == 1:
        return replace(estimate, decided=("won", "tied", "lost")[endings.index(True)])
    chance = min(max(estimate.win_chance, doubt), 1 - doubt) if endings[0] else 0
    return replace(estimate, win_chance=chance)


def _estimate(found: Finding, best: Finding) -> Estimate:
    _, wins, ties, margin, *_ = found.facts
    # A card that dropped out early saw fewer worlds, and luck in those must not put it on top.
    expected = min(2 * wins + ties, 2 * best.facts[1] + best.facts[2]) - 1
    return Estimate(expected, found.error, wins, ties, margin, found)
