"""The self-play from which the playout policy learns."""

import numpy as np

from klaverjas import _core
from klaverjas._klaverjas.players.estimates import POLICY

STYLE_ROWS = slice(-5, -1)


def gradient(policy, seed, deals):
    sums = bytearray(4 * _core.POLICY_SHAPE[0] * _core.POLICY_SHAPE[1])
    _core.add_policy_gradient(policy, seed, deals, 1.5, 6, sums)
    return np.frombuffer(sums, np.int32).reshape(_core.POLICY_SHAPE)


def test_self_play_repeats_and_meets_every_style():
    first = gradient(POLICY, 1, 300)
    assert np.array_equal(first, gradient(POLICY, 1, 300))
    assert not np.array_equal(first, gradient(POLICY, 2, 300))
    assert first[STYLE_ROWS].any(axis=1).all()


def test_a_step_along_the_gradient_gains_and_the_shipped_policy_is_further():
    weights = np.random.default_rng(1).integers(-12, 13, _core.POLICY_SHAPE, np.int16)
    weights[-1] = np.resize([192, -192], weights.shape[1])
    before = _core.Policy(weights.tobytes())
    weights[:-1] += np.clip(gradient(before, 1, 2000)[:-1] // 500, -8, 8)
    after, pairs = _core.Policy(weights.tobytes()), 2000
    assert _core.policy_duel(after, before, 1, pairs) > 10 * 2 * pairs
    assert _core.policy_duel(POLICY, after, 1, pairs) > 10 * 2 * pairs
