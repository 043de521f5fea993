"""Making scores readable: how many units are a man, and what chances a score gives."""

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
# Without it, the drawn endings with a large lead flatten the whole curve.
BEND = 2.0


def calibrate(variant: str, weights: Path, games: Samples, rng: np.random.Generator) -> Scale:
    """`games` were played with `weights` to their end."""
    steepness, draw_margin = fit_chances(games)
    return Scale(_units_per_man(variant, weights, games, rng), steepness, draw_margin, BEND)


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


def fit_chances(games: Samples) -> tuple[tuple[float, float], tuple[float, float]]:
    """The steepness and draw margin of `Scale`, by logistic regression on wins and losses."""
    games = games[(games["result"] != UNFINISHED) & (np.abs(games["score"]) < 8 * LOGIT)]
    lead = np.arcsinh(games["score"] / LOGIT * BEND) / BEND
    phase = piece_counts(games) / FULL_BOARD
    inputs = np.concatenate(
        [np.stack([x, x * phase, -np.ones_like(x), -phase], axis=1) for x in (lead, -lead)]
    )
    happened = np.concatenate([games["result"] == 1, games["result"] == -1])
    a, b, c, d = (round(float(x), 4) for x in _logistic_regression(inputs, happened))
    return (a, b), (c, d)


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
