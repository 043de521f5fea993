"""Runs the determinization loop on a Klaberjass view."""

import math
from dataclasses import dataclass, field, replace

from .._core import KlaberjassWorlds
from .._thinking.determinize import Finding, Scale, survey_cards
from ..limits import Budget
from ._deal import View

# A loss of 0.04 game points is 2% less chance to win the round.
SCALE = Scale("game points", surprise=2, negligible=0.001, bounds=(0.04, 0.12, 0.3))
# The worlds in a round of sampling, by the cards in hand: early ones take long to solve.
_ROUND_SIZES = {9: 128, 8: 256, 7: 512}
# What the core measures of each option, after its value.
_WINS, _TIES, _MARGIN, WINS_TRICK = range(1, 5)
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


def scale_of(view: View) -> Scale:
    return replace(SCALE, round_size=_ROUND_SIZES.get(len(view.hand), SCALE.round_size))


def best_card(view: View, budget: Budget, exact: bool) -> str:
    """`exact` solves each world; otherwise it is played out at random."""
    return next(iter(survey_cards(view, _worlds(view, "full", exact), budget, SCALE)[0]))


def estimate_cards(
    view: View, budget: Budget, opponent: str, asked: str | None
) -> tuple[dict[str, Estimate], int]:
    """Each legal card by its `expected`, and the number of worlds. All are settled, not only the
    one `asked`, since the calibration can make any of them the best."""
    view._require_turn()
    worlds = _worlds(view, opponent, for_coach=True)
    cards, samples = survey_cards(view, worlds, budget, scale_of(view))
    constant, per_trick = ODDS_SHIFTS[opponent]
    factor = math.exp(constant + per_trick * (len(view.hand) - 1))
    top = next(iter(cards.values()))
    estimates = {
        card: _with_proof(_calibrated(found, top, factor), worlds, samples)
        for card, found in cards.items()
    }
    # The calibration can exchange cards that are close. Those that are equal keep their order.
    order = sorted(estimates, key=lambda card: -estimates[card].expected)
    best = estimates[order[0]].expected
    return {card: _behind(estimates[card], best) for card in order}, samples


def _worlds(
    view: View, opponent: str, exact: bool = True, for_coach: bool = False
) -> KlaberjassWorlds:
    gain, spread = PLAY_ERRORS[opponent]
    tricks = len(view.hand) - 1
    return view._worlds(exact, gain * tricks, spread * max(tricks, 1) ** 0.5, for_coach)


def _calibrated(found: Finding, best: Finding, factor: float) -> Estimate:
    """With its odds multiplied by `factor`, and its errors on that same scale."""
    ties, margin = found.facts[_TIES], found.facts[_MARGIN]
    # Cards may have met different worlds, so go by the gap to the best in those that both met.
    value = 2 * best.facts[_WINS] + best.facts[_TIES] - found.behind
    wins = min(max((value - ties) / 2, 0), 1 - ties)
    won, not_lost = (factor * p / (factor * p + (1 - p)) for p in (wins, min(wins + ties, 1)))
    slope = factor / (1 + (factor - 1) * (wins + best.facts[_WINS]) / 2) ** 2
    found = replace(found, behind_error=slope * found.behind_error)
    return _with_chances(
        Estimate(0, slope * found.errors[0], 0, 0, margin, found), won, max(not_lost - won, 0)
    )


def _with_chances(estimate: Estimate, win: float, tie: float) -> Estimate:
    return replace(estimate, expected=2 * win + tie - 1, win_chance=win, tie_chance=tie)


def _with_proof(estimate: Estimate, worlds: KlaberjassWorlds, samples: int) -> Estimate:
    """A chance is 0 or 1 only if that holds for every hand, and not just for those sampled."""
    doubt = min(1 / (samples + 2), 0.001)
    if doubt <= estimate.win_chance <= 1 - doubt:
        return estimate
    endings = worlds.endings(estimate._finding.option)
    if sum(endings) == 1:
        decided = replace(estimate, decided=("won", "tied", "lost")[endings.index(True)])
        return _with_chances(decided, float(endings[0]), float(endings[1]))
    chance = min(max(estimate.win_chance, doubt), 1 - doubt) if endings[0] else 0
    return _with_chances(estimate, chance, min(round(estimate.tie_chance, 6), 1 - chance))


def _behind(estimate: Estimate, best: float) -> Estimate:
    return replace(estimate, _finding=replace(estimate._finding, behind=best - estimate.expected))
