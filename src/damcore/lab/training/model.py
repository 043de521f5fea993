"""The network in floating point: its loss and its gradient."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..._core import fastest_build
from .parameters import (
    BUCKETS,
    PATTERN_LIMIT,
    SECOND,
    SECOND_ONE,
    Floats,
    Parameters,
    bucket_table,
    width_of,
)
from .shards import Samples, as_words, picked, piece_counts

if TYPE_CHECKING:
    from ..._core import sparse_portable as sparse
else:
    sparse = fastest_build("sparse")

ROWS_AT_ONCE = 512  # few enough to stay in the cache

# Takes samples, and the errors of the rows that their patterns add to the second layer.
PatternLearner = Callable[[Samples, Floats], object]


class Model:
    def __init__(self, variant: str, parameters: Parameters) -> None:
        self.parameters = parameters
        self._bucket_of = bucket_table(variant)
        width = width_of(parameters)
        self._factors = np.empty((ROWS_AT_ONCE, width), np.float32)
        self._products = np.empty((ROWS_AT_ONCE, width // 2), np.float32)

    def logits(self, samples: Samples) -> Floats:
        logits = np.empty(len(samples), np.float32)
        for bucket, indices in self._groups(samples):
            logits[indices] = self._run(bucket, picked(samples, indices))
        return logits

    def loss(self, samples: Samples) -> float:
        """Cross-entropy, less the part that no prediction could remove."""
        logits = self.logits(samples).astype(np.float64)
        target = samples["target"].astype(np.float64).clip(1e-9, 1 - 1e-9)
        entropy = -target * np.log(target) - (1 - target) * np.log(1 - target)
        return float(np.mean(np.logaddexp(0, logits) - target * logits - entropy))

    def gradient(self, samples: Samples, learn_patterns: PatternLearner) -> Parameters:
        """Of the summed cross-entropy. That of the patterns is too sparse for an array."""
        gradient = {
            name: np.zeros_like(values)
            for name, values in self.parameters.items()
            if name != "patterns"
        }
        for bucket, indices in self._groups(samples):
            self._run(bucket, picked(samples, indices), gradient, learn_patterns)
        return gradient

    def correct_patterns(
        self, samples: Samples, errors: Floats, squared_errors: Floats, rate: float
    ) -> None:
        """A step of Adagrad, which keeps the `squared_errors` that each pattern has met."""
        rows = self.parameters["patterns"]
        sparse.correct_patterns(
            as_words(samples), rows, errors, squared_errors, rate, PATTERN_LIMIT
        )

    def _groups(self, samples: Samples) -> Iterator[tuple[int, NDArray[np.intp]]]:
        buckets = self._bucket_of[(samples["kings"] != 0).view(np.uint8), piece_counts(samples)]
        order = np.argsort(buckets, kind="stable")
        edges = np.searchsorted(buckets[order], np.arange(BUCKETS + 1, dtype=np.uint8))
        for bucket, (start, end) in enumerate(pairwise(edges)):
            for first in range(start, end, ROWS_AT_ONCE):
                yield bucket, order[first : min(first + ROWS_AT_ONCE, end)]

    def _run(
        self,
        bucket: int,
        samples: Samples,
        gradient: Parameters | None = None,
        learn_patterns: PatternLearner | None = None,
    ) -> Floats:
        """The logits of samples of one bucket. Adds their share to `gradient`, if given."""
        p = self.parameters
        factors, products = self._factors[: len(samples)], self._products[: len(samples)]
        sparse.forward(as_words(samples), p["first"], factors, products)
        # Rounded as it will be stored, so that training makes up for the coarse steps.
        second_weights = np.rint(p["second"][bucket] * SECOND_ONE) / SECOND_ONE
        second = products @ second_weights + p["second_bias"][bucket]
        if "patterns" in p:
            sparse.add_patterns(as_words(samples), p["patterns"], second)
        parts = np.concatenate([second, -second], axis=1).clip(0, 1)
        third = parts @ p["third"][bucket] + p["third_bias"][bucket]
        active = third.clip(0, 1)
        material = _material(samples)
        logits: Floats = active @ p["output"][bucket] + material @ p["material"][bucket]
        if gradient is None:
            return logits

        error = (1 + np.tanh(logits / 2)) / 2 - samples["target"]
        gradient["material"][bucket] += error @ material
        gradient["output"][bucket] += error @ active
        third_error = error[:, None] * p["output"][bucket] * (active == third)
        gradient["third"][bucket] += parts.T @ third_error
        gradient["third_bias"][bucket] += np.ones_like(error) @ third_error
        parts_error = third_error @ p["third"][bucket].T * ((parts > 0) & (parts < 1))
        second_error = parts_error[:, :SECOND] - parts_error[:, SECOND:]
        if "patterns" in p and learn_patterns:
            learn_patterns(samples, second_error)
        gradient["second"][bucket] += products.T @ second_error
        gradient["second_bias"][bucket] += np.ones_like(error) @ second_error
        np.matmul(second_error, second_weights.T, out=products)
        sparse.backward(as_words(samples), gradient["first"], factors, products)
        return logits


def _material(samples: Samples) -> Floats:
    """For each sample a one, its lead in men and its lead in kings."""
    own, opp, kings = samples["own"], samples["opp"], samples["kings"]
    material = np.ones((len(samples), 3), np.float32)
    for column, kind in ((1, ~kings), (2, kings)):
        material[:, column] = np.bitwise_count(own & kind)
        material[:, column] -= np.bitwise_count(opp & kind)
    return material
