"""Making scores readable: how many units are a man, and what chances a score gives."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ... import Board, Engine
from ..._text.fen import write_fen
from ..._weights import FULL_BOARD, LOGIT, Scale, load_weights
from ...variants import VARIANTS
from .shards import UNFINISHED, Samples, piece_counts

PROBES = 400
PROBE_DEPTH = 8
# Without a bend, the drawn endings with a large lead flatten the whole curve.
BENDS = 0.25, 0.5, 1.0, 2.0, 4.0


def calibrate(variant: str, weights: Path, games: Samples, rng: np.random.Generator) -> Scale:
    """`games` were played with `weights` to their end."""
    return replace(fit_chances(games), units_per_man=_units_per_man(variant, weights, games, rng))


def _units_per_man(variant: str, weights: Path, games: Samples, rng: np.random.Generator) -> float:
    """The median worth of a man that is lifted from a level middlegame."""
    if VARIANTS[variant].no_moves_wins:
        return Scale().units_per_man  # a man has no worth there, so this is only a unit
    geometry = VARIANTS[variant]._geometry
    share = piece_counts(games) / len(Board(variant=variant).piece_map())
    middlegames = games[(games["kings"] == 0) & (share >= 0.5) & (share <= 0.8)]
    level = middlegames[np.argsort(np.abs(middlegames["score"]), kind="stable")]
    engine, worths = Engine(hash_mb=1, weights=weights, table_pieces=0), []
    for sample in rng.permutation(level[: len(level) // 2])[:PROBES]:
        own, opp, side = int(sample["own"]), int(sample["opp"]), int(sample["side"])
        if own.bit_count() == opp.bit_count():
            opp ^= geometry.bit[rng.choice(geometry.squares_in(opp))]
            fen = write_fen((opp, own, 0, side) if side else (own, opp, 0, side), VARIANTS[variant])
            worths.append(engine.analyse(Board(fen, variant), depth=PROBE_DEPTH).score)
    so_far = load_weights(weights).scale.units_per_man
    return round(max(float(np.median(worths)) * so_far, LOGIT / 2)) if worths else so_far


def fit_chances(games: Samples) -> Scale:
    """By logistic regression on wins and losses, with the bend that fits best."""
    games = games[(games["result"] != UNFINISHED) & (np.abs(games["score"]) < 8 * LOGIT)]
    phase = piece_counts(games) / FULL_BOARD
    happened = np.concatenate([games["result"] == 1, games["result"] == -1])
    losses = {}
    for bend in BENDS:
        lead = np.arcsinh(games["score"] / LOGIT * bend) / bend
        inputs = np.concatenate(
            [np.stack([x, x * phase, -np.ones_like(x), -phase], axis=1) for x in (lead, -lead)]
        )
        coefficients = _logistic_regression(inputs, happened)
        a, b, c, d = (round(float(x), 4) for x in coefficients)
        odds = inputs @ coefficients
        scale = Scale(steepness=(a, b), draw_margin=(c, d), bend=bend)
        losses[scale] = np.sum(np.logaddexp(0, odds) - happened * odds)
    return min(losses, key=losses.__getitem__)


def _logistic_regression(
    inputs: NDArray[np.float64], happened: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """Newton's method, with a weak pull towards zero that keeps tiny sets finite."""
    coefficients = np.zeros(inputs.shape[1])
    for _ in range(25):
        chance = (1 + np.tanh(inputs @ coefficients / 2)) / 2
        curvature = inputs.T * (chance * (1 - chance)) @ inputs + np.eye(len(coefficients))
        coefficients += np.linalg.solve(curvature, inputs.T @ (happened - chance) - coefficients)
    return coefficients
