"""Fitting a network to shards of samples."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from damcore_support.catalogue import _

from ..._weights import LOGIT
from .model import Model
from .parameters import LIMITS, PATTERNS, Floats
from .plan import Generation
from .shards import Samples, picked, read_shards

BATCH = 8192
SHARDS_AT_ONCE = 64  # bounds the memory, and is still enough games to shuffle well
WARM_UP_STEPS = 20
MOMENTUM, VARIANCE_MEMORY, COVARIANCE_MEMORY = 0.9, 0.99, 0.95
MATRICES = ("first", "second", "third")
# Adagrad starts as if each pattern had met errors already, or one game would decide a rare one.
PATTERN_PRIOR = 10.0


class Adam:
    """Adam for one array."""

    def __init__(self, like: Floats) -> None:
        self._mean = np.zeros_like(like)
        self._variance = np.zeros_like(like)

    def direction(self, gradient: Floats, step: int) -> Floats:
        self._mean += (1 - MOMENTUM) * (gradient - self._mean)
        self._variance += (1 - VARIANCE_MEMORY) * (gradient * gradient - self._variance)
        unbiasing: float = (1 - VARIANCE_MEMORY**step) ** 0.5 / (1 - MOMENTUM**step)
        return unbiasing * self._mean / (np.sqrt(self._variance) + np.float32(1e-3))


class WhitenedAdam(Adam):
    """Adam along the principal axes of a layer's inputs.

    Pieces on the board are strongly correlated, which slows plain Adam down.
    """

    def __init__(self, like: Floats) -> None:
        super().__init__(like)
        self._axes = np.eye(like.shape[1], dtype=np.float32)
        self._covariance = np.zeros_like(self._axes)

    def direction(self, gradient: Floats, step: int) -> Floats:
        if step <= WARM_UP_STEPS or step % 8 == 0:
            self._covariance *= COVARIANCE_MEMORY
            self._covariance += (gradient @ gradient.transpose(0, 2, 1)).sum(axis=0)
        if step in (1, 5, WARM_UP_STEPS) or step % 128 == 0:
            axes = np.linalg.eigh(self._covariance)[1]
            turn = axes.T @ self._axes
            self._mean, self._variance = turn @ self._mean, (turn * turn) @ self._variance
            self._axes = axes
        return self._axes @ super().direction(self._axes.T @ gradient, step)


def fit(
    model: Model,
    shards: Sequence[Path],
    sample_count: int,
    schedule: Generation,
    rng: np.random.Generator,
    advance: Callable[[int], object],
) -> None:
    """Learn from so many samples, at rates that fall to zero."""
    optimisers = {
        name: WhitenedAdam(values) if name in MATRICES else Adam(values)
        for name, values in model.parameters.items()
        if name != "patterns"
    }
    squared_errors = np.full(PATTERNS, PATTERN_PRIOR, np.float32)

    def learn_patterns(samples: Samples, errors: Floats) -> None:
        model.correct_patterns(samples, errors, squared_errors, pace * schedule.pattern_rate)

    # Small sets get small batches, so that there are still enough steps.
    size = int(np.clip(sample_count // 400, 64, BATCH))
    steps = max(1, sample_count // size)
    for step, batch in zip(range(1, steps + 1), _batches(shards, size, rng), strict=False):
        pace = min(1, step / WARM_UP_STEPS) * (1 - step / (steps + 1))
        searched = (1 + np.tanh(batch["score"] / (2 * LOGIT))) / 2
        batch["target"] += schedule.score_share * (searched - batch["target"])
        for name, gradient in model.gradient(batch, learn_patterns).items():
            values = model.parameters[name]
            values -= pace * schedule.rate * optimisers[name].direction(gradient, step)
            if name in LIMITS:
                values.clip(-LIMITS[name], LIMITS[name], out=values)
        advance(size)


def _batches(shards: Sequence[Path], size: int, rng: np.random.Generator) -> Iterator[Samples]:
    while True:
        groups = -(-len(shards) // SHARDS_AT_ONCE)
        for group in np.array_split(rng.permutation(len(shards)), groups):
            samples = read_shards(shards[number] for number in group)
            if not len(samples):
                raise ValueError(_("self-play gave no positions to learn from: play more games"))
            order = rng.permutation(len(samples))
            for batch in np.array_split(order, max(1, len(order) // size)):
                yield picked(samples, batch)
