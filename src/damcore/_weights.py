"""Weights files: the network of one variant, and how its scores read (docs/network.md)."""

import math
import os
from collections.abc import Container
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from damcore_support.catalogue import _
from damcore_support.files import PathLike

from ._core import core
from ._system.container import (
    DamagedFileError,
    open_container,
    read_container,
    write_container,
)
from .engine.analysis import Chances
from .variants import variant_named

FORMAT_VERSION = 2  # which may have patterns
KIND = "weights"
MAX_BYTES = 16 << 20
SIMPLE = "simple"  # in place of a path: material, advancement and centre
LOGIT = core.SCORE_LIMITS["logit"]
ALL_BUT_CERTAIN = 0.999  # only a proof gives more
FULL_BOARD = 40
MAX_UNPROVEN_MEN = 80.0  # GUIs read anything beyond 90 as forced
SHIPPED = Path(__file__).parent / "data"

# A path, or the content of such a file, which can travel to another machine.
WeightsSource = PathLike | bytes
# An array as stored: its NumPy type, its shape and its bytes.
Array = tuple[str, tuple[int, ...], bytes]


@dataclass(frozen=True)
class Scale:
    """How scores read. The pairs are a constant and a part that grows with the pieces left."""

    units_per_man: float = core.SCORE_LIMITS["man"]
    steepness: tuple[float, float] = (1.0, 0.0)
    draw_margin: tuple[float, float] = (1.0, 0.0)
    bend: float = 0.0  # the more, the less a large lead adds to a small one; 0 in format version 1

    def __post_init__(self) -> None:
        numbers = (self.units_per_man, *self.steepness, *self.draw_margin, self.bend)
        if len(numbers) != 6 or not all(map(math.isfinite, numbers)) or self.units_per_man < 1:
            raise ValueError(_("the scale is out of range"))

    def chances(self, score: int, pieces: int, can_draw: bool = True) -> Chances:
        phase = pieces / FULL_BOARD
        lead = math.asinh(score / LOGIT * self.bend) / self.bend if self.bend else score / LOGIT
        lead *= max(0.0, self.steepness[0] + self.steepness[1] * phase)
        margin = max(0.0, self.draw_margin[0] + self.draw_margin[1] * phase) if can_draw else 0.0
        win, loss = (round((1 + math.tanh((x - margin) / 2)) / 2, 3) for x in (lead, -lead))
        win, loss = min(win, ALL_BUT_CERTAIN), min(loss, ALL_BUT_CERTAIN)
        if not can_draw:
            win = max(win, round(1 - ALL_BUT_CERTAIN, 3))
            return Chances(win, 0.0, round(1 - win, 3))
        return Chances(win, max(0.0, round(1 - win - loss, 3)), loss)


@dataclass(frozen=True)
class Weights:
    network: core.Network | None  # None for the simple evaluation
    variant: str | None  # None if any will do
    scale: Scale
    name: str
    arrays: dict[str, bytes] = field(default_factory=dict, repr=False)  # as stored

    def not_for(self, variant: str) -> ValueError:
        message = _("{name} is for {own}, not for {other}")
        return ValueError(message.format(name=self.name, own=self.variant, other=variant))

    def evaluate(self, positions: bytearray) -> bytearray:
        """From `pack_positions` to their static scores in men, as doubles."""
        return core.evaluate_many(
            self.network, positions, self.scale.units_per_man, MAX_UNPROVEN_MEN
        )


def weights_for(variant: str, chosen: Weights | None) -> Weights:
    """The chosen ones, or else those that are shipped."""
    network = variant_named(variant)._network
    weights = chosen or shipped_weights(network)
    if weights.variant and variant_named(weights.variant)._network != network:
        raise weights.not_for(variant)
    return weights


def load_weights(source: WeightsSource) -> Weights:
    if isinstance(source, bytes):
        name = "the weights"
        header, payload = open_container(memoryview(source), name, KIND, FORMAT_VERSION)
    elif source == SIMPLE:
        return Weights(None, None, Scale(), SIMPLE)
    else:
        name = os.fspath(source)
        header, payload = read_container(name, KIND, FORMAT_VERSION, MAX_BYTES)
    try:
        return _unpacked(header, payload, name)
    except (ValueError, TypeError, KeyError, OverflowError) as error:
        message = _("{name} does not hold a usable network: {cause}", name=name, cause=error)
        raise DamagedFileError(message) from None


@cache
def shipped_weights(variant: str) -> Weights:
    return load_weights(SHIPPED / f"{variant}.weights")


def save_weights(
    path: PathLike, variant: str, arrays: dict[str, Array], scale: Scale, notes: dict[str, Any]
) -> None:
    header = {
        "version": FORMAT_VERSION,
        "variant": variant,
        "network": {
            "shape": _shape_of(arrays),
            "width": arrays["first_bias"][1][0],
            "buckets": arrays["material"][1][0],
        },
        "arrays": [
            {"name": name, "type": kind, "shape": shape, "bytes": len(data)}
            for name, (kind, shape, data) in arrays.items()
        ],
        "scale": vars(scale),
        "notes": notes,
    }
    write_container(path, KIND, header, *(array[2] for array in arrays.values()))


def _shape_of(arrays: Container[str]) -> str:
    return "paired with patterns" if "pattern_weights" in arrays else "paired"


def _unpacked(header: dict[str, Any], payload: memoryview, name: str) -> Weights:
    arrays = {}
    for array in header["arrays"]:
        arrays[array["name"]] = bytes(payload[: array["bytes"]])
        payload = payload[array["bytes"] :]
    if header["network"]["shape"] != _shape_of(arrays):
        raise ValueError(_("its shape is unknown, or does not fit its arrays"))
    network = core.Network(header["network"]["width"], header["network"]["buckets"], arrays)
    variant = variant_named(header["variant"]).name
    return Weights(network, variant, Scale(**header["scale"]), name, arrays)
