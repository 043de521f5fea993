"""The network's numbers in floating point: new ones, wider ones, and to and from integers."""

import numpy as np
from numpy.typing import NDArray

from damcore_support.catalogue import _

from ..._weights import LOGIT, Array
from ...variants import VARIANTS

Floats = NDArray[np.float32]
Parameters = dict[str, Floats]

INPUTS, TILE, SECOND, THIRD = 4 * 54, 64, 16, 32
PATTERNS = 16 * 3**8  # as in native/patterns.h
BUCKETS = 8
# 1.0 as an integer, as in native/network_kernels.h.
FIRST_ONE, SECOND_ONE, THIRD_ONE, OUTPUT_ONE, HIDDEN_ONE = 255, 64, 1024, 4 * LOGIT, 127 * 64
PATTERN_ONE = HIDDEN_ONE // 32
# Within these no sum can overflow in the integer kernels.
LIMITS = {"first": 2.0, "second": 1.0, "third": 4.0, "output": 8.0}
PATTERN_LIMIT = 127 / PATTERN_ONE

# Of each stored array: its type, and its 1.0.
_STORED = {
    "first_weights": ("<i2", FIRST_ONE),
    "first_bias": ("<i2", FIRST_ONE),
    "second_weights": ("i1", SECOND_ONE),
    "second_bias": ("<i4", HIDDEN_ONE),
    "third_weights": ("<i2", THIRD_ONE),
    "third_bias": ("<i4", HIDDEN_ONE * THIRD_ONE),
    "output_weights": ("<i4", OUTPUT_ONE),
    "material": ("<i4", LOGIT),
    "bucket_of": ("u1", 1),
    "pattern_weights": ("i1", PATTERN_ONE),
}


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


def width_of(parameters: Parameters) -> int:
    return len(parameters["first"]) * TILE


def grown(parameters: Parameters, width: int, rng: np.random.Generator) -> Parameters:
    """A network that scores as this one does, with room to learn: so wide, and with patterns."""
    new = new_parameters(width, rng)
    old_tiles, new_tiles = len(parameters["first"]) // 2, len(new["first"]) // 2
    # A sum is multiplied by its counterpart in the other half, so both halves grow.
    new["first"][:old_tiles] = parameters["first"][:old_tiles]
    new["first"][new_tiles : new_tiles + old_tiles] = parameters["first"][old_tiles:]
    new["second"][:] = 0
    new["second"][:, : old_tiles * TILE] = parameters["second"]
    no_patterns = {"patterns": np.zeros((PATTERNS, SECOND), np.float32)}
    return no_patterns | parameters | {"first": new["first"], "second": new["second"]}


def bucket_table(variant: str) -> NDArray[np.uint8]:
    """By whether there is a king, then by the number of pieces."""
    men_only, with_kings = VARIANTS[variant]._bucket_starts
    counts = np.arange(51)
    rows = np.digitize(counts, men_only), len(men_only) + 1 + np.digitize(counts, with_kings)
    return np.array(rows, np.uint8)


def quantised(variant: str, p: Parameters) -> dict[str, Array]:
    first = p["first"].transpose(1, 0, 2).reshape(INPUTS + 1, -1)
    floats = {
        "first_weights": first[:INPUTS].reshape(4, INPUTS // 4, -1),
        "first_bias": first[INPUTS],
        "second_weights": p["second"].transpose(0, 2, 1),
        "second_bias": p["second_bias"],
        "third_weights": p["third"].reshape(BUCKETS, 2, SECOND, THIRD).transpose(0, 2, 3, 1),
        "third_bias": p["third_bias"],
        "output_weights": p["output"],
        "material": p["material"],
        "bucket_of": bucket_table(variant).astype(np.float32),
    }
    if "patterns" in p:
        floats["pattern_weights"] = p["patterns"].reshape(16, -1, SECOND)
    return {
        name: (kind, floats[name].shape, np.rint(floats[name] * one).astype(kind).tobytes())
        for name, (kind, one) in _STORED.items()
        if name in floats
    }


def restored(arrays: dict[str, bytes]) -> Parameters:
    """The reverse of `quantised`, for the arrays of a network that loads."""
    a = {
        name: np.frombuffer(arrays[name], kind).astype(np.float32) / np.float32(one)
        for name, (kind, one) in _STORED.items()
        if name in arrays
    }
    if len(a["material"]) != 3 * BUCKETS:
        raise ValueError(_("only a network with {n} buckets can be trained", n=BUCKETS))
    first = np.concatenate([a["first_weights"], a["first_bias"]])
    third = a["third_weights"].reshape(BUCKETS, SECOND, THIRD, 2).transpose(0, 3, 1, 2)
    parameters = {
        "first": first.reshape(INPUTS + 1, -1, TILE).transpose(1, 0, 2),
        "second": a["second_weights"].reshape(BUCKETS, SECOND, -1).transpose(0, 2, 1),
        "second_bias": a["second_bias"].reshape(BUCKETS, SECOND),
        "third": third.reshape(BUCKETS, 2 * SECOND, THIRD),
        "third_bias": a["third_bias"].reshape(BUCKETS, THIRD),
        "output": a["output_weights"].reshape(BUCKETS, THIRD),
        "material": a["material"].reshape(BUCKETS, 3),
    }
    if "pattern_weights" in a:
        parameters["patterns"] = a["pattern_weights"].reshape(PATTERNS, SECOND)
    return {name: np.ascontiguousarray(values) for name, values in parameters.items()}
