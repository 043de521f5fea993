"""The determinization loop of both games: which worlds to judge, on which threads, until when."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace

from .._core import Tally, Worlds
from .._pack import PACK
from .._play.tricks import SeatView
from ..limits import Budget

# Few worlds are possible late in a deal; each has then been drawn about this often.
ENOUGH_REPEATS = 500
# On the clock the time is there to be used, so a smaller part of a negligible gain still counts.
ON_THE_CLOCK = 0.3

# A coach without limits samples in rounds. The first has every option; then the contenders for the
# best get up to `RACE_ROUNDS` in all, and a verdict that is in doubt up to `VERDICT_ROUNDS` more.
BATCHES_A_ROUND = 8
RACE_ROUNDS = 4
VERDICT_ROUNDS = 20
FAULTS = ("inaccuracy", "mistake", "blunder")

_Batch = tuple[int, int, int]  # seed, worlds, options
_Run = Callable[[list[_Batch]], None]


@dataclass(frozen=True)
class Scale:
    """The unit of a value, and what counts in it.

    `surprise` is a large swing in one world: the prior on the spread while samples are few.
    `negligible` is a gain that is not worth more time. `bounds` are the losses from which a choice
    is an inaccuracy, a mistake and a blunder. `round_size` is in worlds.
    """

    unit: str
    surprise: float
    negligible: float
    bounds: tuple[float, float, float]
    round_size: int = 640

    def verdict(self, found: "Finding", is_best: bool) -> str:
        """A fault has to be beyond sampling noise: a second look must not recommend it."""
        if found.behind - 2 * found.behind_error < self.bounds[0]:
            return "best" if is_best else "good"
        return FAULTS[sum(found.behind >= bound for bound in self.bounds) - 1]

    def gap(self, found: "Finding") -> str:
        """How far behind the best it is: "clear", "unsure" or "close". A fault is always clear."""
        if found.behind >= max(self.bounds[0] / 4, 2 * found.behind_error):
            return "clear"
        return "unsure" if found.behind >= self.bounds[0] else "close"

    def is_in_doubt(self, behind: float, error: float) -> bool:
        """Whether more worlds could well change the verdict."""
        least, *others = self.bounds
        is_near = any(abs(behind - bound) < 2 * error for bound in others)
        return is_near or -2 * error < behind - least < 3.5 * error


@dataclass(frozen=True)
class Finding:
    """`facts` are the means that the worlds measure, and `errors` their standard errors. `behind`
    is the loss against the best option, taken in the same worlds, with its `behind_error`;
    `second_behind` is that difference for `facts[1]`."""

    option: int
    behind: float
    behind_error: float
    facts: list[float]
    errors: list[float]
    second_behind: float


def survey(
    worlds: Worlds,
    budget: Budget,
    scale: Scale,
    options: Sequence[int],
    asked: int | None = None,
    shunned: Collection[int] = (),
) -> tuple[list[Finding], int]:
    """The findings, best first, and the number of worlds. Of equal `options` the first is best.

    With `asked`, only the finding of that option and of the best need be precise. One of the
    `shunned` is best only if no other is close behind; otherwise the two count as equal.
    """
    # One world is judged whatever the clock says, so that there always is an answer.
    tally = worlds.run(budget.random.getrandbits(64), 1, _bits(options), math.inf)
    with _runner(worlds, budget, tally) as run:
        in_rounds = budget.samples is None and budget.seconds == math.inf
        if in_rounds:
            best = _race_in_rounds(tally, run, budget, scale, options)
        else:
            _race(tally, run, budget, scale, options, asked, ENOUGH_REPEATS * worlds.deals)
            best = _best(tally, options, options[0])
        if best in shunned and (welcome := [o for o in options if o not in shunned]):
            rival = _best(tally, welcome, welcome[0])
            best = rival if scale.gap(_finding(tally, rival, best, scale)) == "close" else best
        first = _finding(tally, best, best, scale)
        if in_rounds:
            doubtful = [o for o in options if o != best and asked in (None, o)]
            _settle_verdicts(tally, run, budget, scale, best, doubtful)
    others = [_finding(tally, option, best, scale) for option in options if option != best]
    return [first, *sorted(others, key=lambda found: found.behind)], tally.worlds


def survey_cards(
    view: SeatView,
    worlds: Worlds,
    budget: Budget,
    scale: Scale,
    asked: str | None = None,
    shunned: Iterable[str] = (),
) -> tuple[dict[str, Finding], int]:
    """As `survey`, by card."""
    cards = [PACK[number] for number in worlds.cards]
    options = sorted(range(len(cards)), key=lambda option: view._reluctance(cards[option]))
    judged, avoided = cards.index(asked) if asked else None, [*map(cards.index, shunned)]
    findings, samples = survey(worlds, budget, scale, options, judged, avoided)
    return {cards[found.option]: found for found in findings}, samples


def _race(
    tally: Tally,
    run: _Run,
    budget: Budget,
    scale: Scale,
    options: Sequence[int],
    asked: int | None,
    enough: int,
) -> None:
    """Until the samples or the time are used. On the clock, hopeless options drop out."""
    contenders, best = set(options), options[0]
    scale = replace(scale, negligible=ON_THE_CLOCK * scale.negligible)
    while budget.seconds_left() > 0 and tally.worlds != budget.samples:
        run(_next_round(tally.worlds, _bits(contenders), budget))
        if budget.samples is not None:
            continue
        if tally.worlds >= enough:
            break
        if budget.seconds_left() < (1 - budget.even_share) * budget.seconds:
            best = _best(tally, options, best)
            contenders = {o for o in options if o != best and _may_gain(tally, o, best, scale)}
            if not contenders:
                break
            contenders |= {best} if asked is None else {best, asked}


def _race_in_rounds(
    tally: Tally, run: _Run, budget: Budget, scale: Scale, options: Sequence[int]
) -> int:
    """Returns the best option."""
    contenders, best = list(options), options[0]
    for _ in range(RACE_ROUNDS):
        run(_round(contenders, budget, scale))
        best = _best(tally, contenders, contenders[0])
        contenders = [o for o in contenders if o == best or _may_gain(tally, o, best, scale)]
        if len(contenders) == 1:
            break
    return best


def _settle_verdicts(
    tally: Tally, run: _Run, budget: Budget, scale: Scale, best: int, doubtful: list[int]
) -> None:
    """An option meets the same worlds whichever others go on, so a verdict equals the hint's."""
    for _ in range(VERDICT_ROUNDS):
        doubtful = [o for o in doubtful if scale.is_in_doubt(*tally.lead(best, o, scale.surprise))]
        if not doubtful:
            break
        run(_round([best, *doubtful], budget, scale))


def _round(options: Iterable[int], budget: Budget, scale: Scale) -> list[_Batch]:
    size, bits = scale.round_size // BATCHES_A_ROUND, _bits(options)
    return [(budget.random.getrandbits(64), size, bits) for _ in range(BATCHES_A_ROUND)]


def _bits(options: Iterable[int]) -> int:
    return sum(1 << option for option in options)


def _next_round(done: int, options: int, budget: Budget) -> list[_Batch]:
    """Rounds grow by a quarter. Under a sample budget they do not depend on the threads."""
    size = min(max(32, done // 16), 128)
    if budget.samples is None:
        count = size * budget.threads * min(max(1, done // (4 * size * budget.threads)), 16)
    else:
        count = min(max(4 * size, done), 256 * size, budget.samples - done)
    return [
        (budget.random.getrandbits(64), min(size, count - start), options)
        for start in range(0, count, size)
    ]


@contextmanager
def _runner(worlds: Worlds, budget: Budget, tally: Tally) -> Iterator[_Run]:
    """A function that judges batches, and adds them to `tally` in their order."""
    pool = ThreadPoolExecutor(budget.threads)  # It starts no thread until it is used.

    def judge(batch: _Batch) -> Tally:
        seconds = budget.seconds_left()
        return worlds.run(*batch, seconds) if seconds > 0 else Tally()

    def run(batches: list[_Batch]) -> None:
        for part in pool.map(judge, batches) if budget.threads > 1 else map(judge, batches):
            tally.merge(part)

    try:
        yield run
    finally:
        pool.shutdown(cancel_futures=True)


def _best(tally: Tally, options: Iterable[int], best: int) -> int:
    for option in options:
        if tally.lead(option, best, 0)[0] > 0:
            best = option
    return best


def _may_gain(tally: Tally, option: int, best: int, scale: Scale) -> bool:
    """Whether knowing the option's true value is expected to gain anything worthwhile."""
    lead, error = tally.lead(option, best, scale.surprise)
    chance_to_lead = math.erfc(-lead / error / math.sqrt(2)) / 2
    density = math.exp(-((lead / error) ** 2) / 2) / math.sqrt(math.tau)
    return lead * chance_to_lead + error * density > scale.negligible


def _finding(tally: Tally, option: int, best: int, scale: Scale) -> Finding:
    facts, errors = tally.measured(option, 0 if tally.worlds > 1 else scale.surprise)
    facts = [round(fact, 10) for fact in facts]  # An exact value stays exact under weights.
    behind, behind_error = tally.lead(best, option, scale.surprise)
    return Finding(
        option, max(behind, 0), behind_error, facts, errors, tally.lead(best, option, 0, True)[0]
    )
