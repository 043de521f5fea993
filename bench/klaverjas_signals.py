"""Play a pair that signals against a silent one, and see what becomes of the signals.

    python bench/klaverjas_signals.py --pairs 1000

Leading a signalled suit counts as sound if, with open cards, a card of that suit is a best lead.
The silent pair is counted on the same discards, which then mean nothing. The coach's chances in
the same deals are checked as in klaverjas_calibration.py.
"""

import argparse
import random
from collections import Counter, defaultdict

from klaverjas_calibration import play_advised, print_calibration

import klaverjas
from klaverjas._play.match import shuffler

ASKS = ("encourages", "has_ten", "has_jack")


def count(deal, signalling_side, tally):
    """Replays the deal as if everyone signalled."""
    replay = klaverjas.Deal.from_dict(deal.to_dict() | {"played": [], "signals": "standard"})
    asked = {}
    for card in deal.played:
        seat = replay.turn
        pair = "signalling" if seat in signalling_side else "silent"
        if not replay.current_trick and (wanted := asked.pop(seat, None)) not in (
            None,
            *replay.played,
        ):
            values = klaverjas.solve(replay)
            suits = {each[1] for each in values.cards}
            best = {each[1] for each, value in values.cards.items() if value == values.value}
            if wanted[1] in suits and len(suits) > 1:
                kind = "sound" if wanted[1] in best else "unsound"
                tally[pair, kind, card[1] == wanted[1]] += 1
        view = replay.view(seat)
        if (signal := view._signal_of(card)) and signal.kind in ASKS:
            others = [view._signal_of(each) for each in view.legal_cards()]
            if any(not s or s.kind not in ASKS or s.about in view.hand for s in others):
                tally[pair, "true", signal.about in view.hand] += 1
            asked[klaverjas.SEATS[klaverjas.SEATS.index(seat) - 2]] = signal.about
        replay.play(card)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pairs", type=int, default=1000)
    parser.add_argument("--samples", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args, tally = parser.parse_args(), Counter()
    turns = defaultdict(list)  # by pair: its two deals share their luck

    def play(seed, side):
        seeds = random.Random(seed + 1)

        def next_limits():
            return {"samples": args.samples, "threads": 1, "seed": seeds.getrandbits(64)}

        ours, theirs = ("NS", "EW") if side == 0 else ("EW", "NS")
        signals, rules = {ours: "standard", theirs: "none"}, klaverjas.RULES[seed % 2]
        match = klaverjas.Match(length=1, bidding="turned", rules=rules, signals=signals, seed=seed)
        turns[seed] += play_advised(match, next_limits)
        count(match.deal, ours, tally)
        return match.totals[ours] - match.totals[theirs]

    deals = (shuffler(args.seed, number).getrandbits(53) for number in range(args.pairs))
    result = klaverjas.ContestResult(tuple((play(seed, 0), play(seed, 1)) for seed in deals))
    print(f"signalling against silent: {result.lead:+.1f} ± {result.standard_error or 0:.1f}")
    for kind, text in (
        ("true", "asks that were true, where a false one could be avoided"),
        ("sound", "partner led the suit, when sound"),
        ("unsound", "and when not"),
    ):
        for pair in ("signalling", "silent"):
            total = tally[pair, kind, True] + tally[pair, kind, False]
            print(f"{text}, {pair}: {tally[pair, kind, True] / max(total, 1):.0%} of {total}")
    print_calibration(turns.values())


if __name__ == "__main__":
    main()
