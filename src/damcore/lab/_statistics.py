"""Elo, its interval and the sequential test, all over game pairs.

The two games of an opening are not independent, so the unit is the pair, which scores 0, 1/4,
1/2, 3/4 or 1. Interval and test both rest on the empirical likelihood of the mean of those five
outcomes, which stays cautious when nearly every pair is drawn.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

from damcore_support.catalogue import _

PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
# A perfect score has no finite Elo.
MAX_ELO = 1200.0
_DEFICIT_AT_95_PERCENT = NormalDist().inv_cdf(0.975) ** 2 / 2


@dataclass(frozen=True)
class Sprt:
    """Stops a match once it can tell "first is `elo0` stronger" from "first is `elo1` stronger".

    `alpha` is the chance to accept `elo1` when `elo0` is true, and `beta` the reverse.
    """

    elo0: float = 0.0
    elo1: float = 10.0
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        if not -MAX_ELO <= self.elo0 < self.elo1 <= MAX_ELO:
            message = _("the SPRT needs two Elo values within ±{most:g}, the lower first")
            raise ValueError(message.format(most=MAX_ELO))
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise ValueError(_("the error rates of the SPRT must be above 0 and below 0.5"))

    @property
    def bounds(self) -> tuple[float, float]:
        """The log-likelihood ratios at which `elo0` and `elo1` are accepted."""
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def llr(self, pairs: Sequence[int]) -> float:
        """The log-likelihood ratio, from the numbers of pairs that scored 0, 1/4, 1/2, 3/4, 1."""
        return _deficit(pairs, score_of(self.elo0)) - _deficit(pairs, score_of(self.elo1))

    def verdict(self, pairs: Sequence[int]) -> str | None:
        """Gives "H1" for `elo1`, "H0" for `elo0`, and None while more games are needed."""
        llr, (lower, upper) = self.llr(pairs), self.bounds
        return "H1" if llr >= upper else "H0" if llr <= lower else None


def score_of(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def elo_of(score: float) -> float:
    score = min(max(score, score_of(-MAX_ELO)), score_of(MAX_ELO))
    return 400 * math.log10(score / (1 - score))


def mean_score(pairs: Sequence[int]) -> float:
    points = sum(count * score for count, score in zip(pairs, PAIR_SCORES, strict=True))
    return points / sum(pairs) if any(pairs) else 0.5


def elo_interval(pairs: Sequence[int]) -> tuple[float, float]:
    """95%."""

    def is_plausible(score: float) -> bool:
        return 0 < score < 1 and _deficit(pairs, score) < _DEFICIT_AT_95_PERCENT

    mean = mean_score(pairs)
    return elo_of(_boundary(is_plausible, mean, 0)), elo_of(_boundary(is_plausible, mean, 1))


def _deficit(pairs: Sequence[int], score: float) -> float:
    """How much less likely the results are if the true mean is `score`, as a logarithm."""
    seen = [(n, value - score) for n, value in zip(pairs, PAIR_SCORES, strict=True) if n]

    def is_rising(tilt: float) -> bool:
        return sum([n * offset / (1 + tilt * offset) for n, offset in seen]) > 0

    # The Lagrange multiplier of the constraint on the mean; no probability may turn negative.
    tilt = _boundary(is_rising, -1 / (1 - score), 1 / score)
    return sum(n * math.log1p(tilt * offset) for n, offset in seen)


def _boundary(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    for _step in range(26):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return (inside + outside) / 2
