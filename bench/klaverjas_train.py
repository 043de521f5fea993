"""Train the klaverjas playout policy by self-play, from random weights.

    python bench/klaverjas_train.py src/klaverjas/data/policy.bin

Each step plays some deals, plays out every legal card at every turn, and moves the policy
towards the cards that scored best (policy gradient with an entropy bonus, Adam).
"""

import argparse
from pathlib import Path

import numpy as np

from klaverjas import _core
from klaverjas._klaverjas._policy import HEADER, read_policy

# Sixteen rows are summed in 16 bits.
LARGEST_WEIGHT = 7.9
DUEL_PAIRS = 20_000


def quantized(weights):
    return np.rint(weights * _core.POLICY_UNIT).astype(np.int16)


def train(steps, deals, rate, softness, seed):
    """Yields the weights after each tenth of the steps."""
    rng = np.random.default_rng(seed)
    weights = rng.normal(0, 0.05, _core.POLICY_SHAPE).astype(np.float32)
    weights[-1] = np.resize([0.5, -0.5], weights.shape[1])
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, steps + 1):
        remaining = 1 - (step - 1) / steps
        sums = bytearray(weights.nbytes)
        policy = _core.Policy(quantized(weights).tobytes())
        deal_seed = int(rng.integers(2**63))
        _core.add_policy_gradient(policy, deal_seed, deals, softness * (1 + 2 * remaining), sums)
        gradient = np.frombuffer(sums, np.float32).reshape(weights.shape)
        mean += 0.1 * (gradient - mean)
        square += max(0.002, 1 / step) * (gradient**2 - square)
        weights += rate * remaining * mean / (np.sqrt(square) + 10)
        np.clip(weights, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=weights)
        if step * 10 // steps > (step - 1) * 10 // steps:
            yield step, quantized(weights)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", type=Path)
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--deals", type=int, default=128, help="deals a step")
    parser.add_argument("--rate", type=float, default=0.01)
    parser.add_argument("--softness", type=float, default=2, help="worth of entropy, in points")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rival", type=Path, help="weights to report the lead against")
    args = parser.parse_args()
    rival = args.rival and read_policy(args.rival)
    for step, weights in train(args.steps, args.deals, args.rate, args.softness, args.seed):
        args.output.write_bytes(HEADER + weights.astype("<i2").tobytes())
        policy = read_policy(args.output)
        rival = rival or policy
        lead = _core.policy_duel(policy, rival, 1, DUEL_PAIRS) / (2 * DUEL_PAIRS)
        print(f"step {step}: {lead:+.1f} points a deal against the rival", flush=True)


if __name__ == "__main__":
    main()
