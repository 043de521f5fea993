"""The network in floating point: its loss, its gradient, and its rounding to integers."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..._core import fastest_build
from ..._weights import LOGIT, Array
from ...variants import VARIANTS
from .shards import Samples, as_words, picked, piece_counts

if TYPE_CHECKING:
    from ..._core import sparse_portable as sparse
else:
    sparse = fastest_build("sparse")

Floats = NDArray[np.float32]
Parameters = dict[str, Floats]

INPUTS, TILE, SECOND, THIRD = 4 * 54, 64, 16, 32
BUCKETS = 8
# 1.0 as an integer, as in native/network_kernels.h.
FIRST_ONE, SECOND_ONE, THIRD_ONE, OUTPUT_ONE, HIDDEN_ONE = 255, 64, 1024, 4 * LOGIT, 127 * 64
# Within these no sum can overflow in the integer kernels.
LIMITS = {"first": 2.0, "second": 1.0, "third": 4.0, "output": 8.0}
ROWS_AT_ONCE = 512  # few enough to stay in the cache


def new_parameters(width: int, rng: np.random.Generator) -> Parameters:
    def for_each_bucket(values: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.repeat(values[None], BUCKETS, axis=0)

    first = rng.normal(0, 0.08, (width // TILE, INPUTS + 1, TILE))
    first[:, INPUTS] = 0.3
    parameters = {
        "first": first,
        "second": for_each_bucket(rng.normal(0, 1.5 / np.sqrt(width), (width // 2, SECOND))),
        "second_bias": np.zeros((BUCKETS, SECOND)),
        "third": for_each_bucket(rng.normal(0, 0.3, (2 * SECOND, THIRD))),
        "third_bias": np.full((BUCKETS, THIRD), 0.2),
        "output": for_each_bucket(np.resize([0.5, -0.5], THIRD)),
        "material": for_each_bucket(np.array([0.0, 1.0, 2.0])),
    }
    return {name: values.astype(np.float32) for name, values in parameters.items()}


def bucket_table(variant: str) -> NDArray[np.uint8]:
    """By whether there is a king, then by the number of pieces."""
    men_only, with_kings = VARIANTS[variant]._bucket_starts
    counts = np.arange(51)
    rows = np.digitize(counts, men_only), len(men_only) + 1 + np.digitize(counts, with_kings)
    return np.array(rows, np.uint8)


class Model:
    def __init__(self, variant: str, parameters: Parameters) -> None:
        self.parameters = parameters
        self._bucket_of = bucket_table(variant)
        width = len(parameters["first"]) * TILE
        self._factors = np.empty((ROWS_AT_ONCE, width), np.float32)
        self._products = np.empty((ROWS_AT_ONCE, width // 2), np.float32)

    def logits(self, samples: Samples) -> Floats:
        logits = np.empty(len(samples), np.float32)
        for bucket, indices in self._groups(samples):
            logits[indices] = self._run(bucket, picked(samples, indices), None)
        return logits

    def loss(self, samples: Samples) -> float:
        """Cross-entropy, less the part that no prediction could remove."""
        logits = self.logits(samples).astype(np.float64)
        target = samples["target"].astype(np.float64).clip(1e-9, 1 - 1e-9)
        entropy = -target * np.log(target) - (1 - target) * np.log(1 - target)
        return float(np.mean(np.logaddexp(0, logits) - target * logits - entropy))

    def gradient(self, samples: Samples) -> Parameters:
        """Of the summed cross-entropy."""
        gradient = {name: np.zeros_like(values) for name, values in self.parameters.items()}
        for bucket, indices in self._groups(samples):
            self._run(bucket, picked(samples, indices), gradient)
        return gradient

    def quantised(self) -> dict[str, Array]:
        p = self.parameters
        first = p["first"].transpose(1, 0, 2).reshape(INPUTS + 1, -1) * FIRST_ONE
        third = p["third"].reshape(BUCKETS, 2, SECOND, THIRD).transpose(0, 2, 3, 1)
        arrays = {
            "first_weights": ("<i2", first[:INPUTS].reshape(4, INPUTS // 4, -1)),
            "first_bias": ("<i2", first[INPUTS]),
            "second_weights": ("i1", p["second"].transpose(0, 2, 1) * SECOND_ONE),
            "second_bias": ("<i4", p["second_bias"] * HIDDEN_ONE),
            "third_weights": ("<i2", third * THIRD_ONE),
            "third_bias": ("<i4", p["third_bias"] * HIDDEN_ONE * THIRD_ONE),
            "output_weights": ("<i4", p["output"] * OUTPUT_ONE),
            "material": ("<i4", p["material"] * LOGIT),
            "bucket_of": ("u1", self._bucket_of.astype(np.float32)),
        }
        return {
            name: (kind, values.shape, np.rint(values).astype(kind).tobytes())
            for name, (kind, values) in arrays.items()
        }

    def _groups(self, samples: Samples) -> Iterator[tuple[int, NDArray[np.intp]]]:
        buckets = self._bucket_of[(samples["kings"] != 0).view(np.uint8), piece_counts(samples)]
        order = np.argsort(buckets, kind="stable")
        edges = np.searchsorted(buckets[order], np.arange(BUCKETS + 1, dtype=np.uint8))
        for bucket, (start, end) in enumerate(pairwise(edges)):
            for first in range(start, end, ROWS_AT_ONCE):
                yield bucket, order[first : min(first + ROWS_AT_ONCE, end)]

    def _run(self, bucket: int, samples: Samples, gradient: Parameters | None) -> Floats:
        """The logits of samples of one bucket. Adds their share to `gradient`, if given."""
        p = self.parameters
        factors, products = self._factors[: len(samples)], self._products[: len(samples)]
        sparse.forward(as_words(samples), p["first"], factors, products)
        # Rounded as it will be stored, so that training makes up for the coarse steps.
        second_weights = np.rint(p["second"][bucket] * SECOND_ONE) / SECOND_ONE
        second = products @ second_weights + p["second_bias"][bucket]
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
