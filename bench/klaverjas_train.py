"""Train the klaverjas playout policy by self-play, from random weights.

    python bench/klaverjas_train.py src/klaverjas/data/policy.bin

Each step plays some deals, plays out rivals of the best card at every turn, and moves the policy
towards the cards that scored best (policy gradient with an entropy bonus, Adam). The deals are
under both rule sets and every way of choosing trumps, with and without signals. In half of them
one side plays in a weak style, which the other is told.

With the default options this writes the shipped file, byte for byte: the play and its gradient
are in integers, and the steps use only operations that IEEE 754 rounds in one way.
"""

import argparse
from pathlib import Path

import numpy as np

from klaverjas import _core
from klaverjas._klaverjas.players.estimates import HEADER, read_policy

# Thirty-two rows are summed in 16 bits.
LARGEST_WEIGHT = 3.99 * _core.POLICY_UNIT
# Rows with less gradient than this are rarely used, and mostly hear noise: they move less.
QUIET_GRADIENT = 400
# Without these the weights grow until the policy is too sure of itself to learn.
DECAY = 0.08
OUTPUT_PACE = 0.1
# The step to nat is blurred by so many points for each trick to come: at first, and at last.
FIRST_BLUR, LAST_BLUR = 16, 6
DUEL_PAIRS = 20_000


def train(steps, deals, rate, softness, seed):
    """Yields the weights after each tenth of the steps."""
    rng = np.random.default_rng(seed)
    weights = rng.integers(-12, 13, _core.POLICY_SHAPE).astype(np.float32)
    weights[-1] = np.resize([192, -192], weights.shape[1])
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, steps + 1):
        remaining = 1 - (step - 1) / steps
        sums = bytearray(weights.nbytes)
        policy = _core.Policy(np.rint(weights).astype(np.int16).tobytes())
        deal_seed = int(rng.integers(2**63))
        entropy = softness * (1 + 2 * remaining)
        blur = round(LAST_BLUR + (FIRST_BLUR - LAST_BLUR) * remaining)
        _core.add_policy_gradient(policy, deal_seed, deals, entropy, blur, sums)
        gradient = np.frombuffer(sums, np.int32).reshape(weights.shape).astype(np.float32)
        mean += 0.2 * (gradient - mean)
        square += max(0.005, 1 / step) * (gradient * gradient - square)
        change = _core.POLICY_UNIT * mean / (np.sqrt(square) + QUIET_GRADIENT)
        change[:-1] -= DECAY * weights[:-1]
        change[-1] *= OUTPUT_PACE
        weights += rate * remaining * change
        np.clip(weights, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=weights)
        if step * 10 // steps > (step - 1) * 10 // steps:
            yield step, np.rint(weights).astype("<i2")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", type=Path)
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--deals", type=int, default=9600, help="deals a step")
    parser.add_argument("--rate", type=float, default=0.012)
    parser.add_argument("--softness", type=float, default=1.5, help="worth of entropy, in points")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rival", type=Path, help="weights to report the lead against")
    args = parser.parse_args()
    rival = args.rival and read_policy(args.rival)
    for step, weights in train(args.steps, args.deals, args.rate, args.softness, args.seed):
        args.output.write_bytes(HEADER + weights.tobytes())
        policy = read_policy(args.output)
        rival = rival or policy
        lead = _core.policy_duel(policy, rival, 1, DUEL_PAIRS) / (2 * DUEL_PAIRS)
        print(f"step {step}: {lead:+.1f} points a deal against the rival", flush=True)


if __name__ == "__main__":
    main()
