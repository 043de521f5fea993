"""The determinization loop of both games: which worlds to judge, on which threads, until when."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from .._core import CardWorlds, KlaberjassWorlds, Tally, Worlds
from .._pack import NUMBER, PACK
from .._play.tricks import SeatView
from ..limits import Budget

# Few worlds are possible late in a deal; each has then been drawn about this often.
ENOUGH_REPEATS = 500

_Batch = tuple[int, int, int]  # seed, worlds, options


@dataclass(frozen=True)
class Scale:
    """`surprise` is a large swing in one world: the prior on the spread while samples are few.
    `negligible` is a gain that is not worth more time."""

    surprise: float
    negligible: float


@dataclass(frozen=True)
class Finding:
    """`facts` are the means that the worlds measure, and `errors` their standard errors. `behind`
    is the loss against the best option, taken in the same worlds, with its `behind_error`."""

    option: int
    value: float
    error: float
    behind: float
    behind_error: float
    facts: list[float]
    errors: Sequence[float] = ()


def survey(
    worlds: Worlds, budget: Budget, scale: Scale, keep: int | None = None
) -> tuple[list[Finding], int]:
    """The findings, best first, and the number of worlds. Option `keep` never drops out."""
    options = range(worlds.option_count)
    contenders = set(options)
    # One world is judged whatever the clock says, so that there always is an answer.
    tally = worlds.run(budget.random.getrandbits(64), 1, _bits(options), math.inf)
    best = 0
    with _runner(worlds, budget) as run:
        while budget.seconds_left() > 0 and tally.worlds != budget.samples:
            for part in run(_next_round(tally.worlds, _bits(contenders), budget)):
                tally.merge(part)
            if budget.samples is not None:
                continue
            if tally.worlds >= ENOUGH_REPEATS * worlds.deals:
                break
            if budget.seconds_left() < (1 - budget.even_share) * budget.seconds:
                best = _best(tally, options, best)
                contenders = {o for o in options if o != best and _may_gain(tally, o, best, scale)}
                if not contenders:
                    break
                contenders |= {best} if keep is None else {best, keep}
    return _findings(tally, options, _best(tally, options, best), scale), tally.worlds


def survey_cards(
    view: SeatView,
    worlds: CardWorlds | KlaberjassWorlds,
    budget: Budget,
    scale: Scale,
    keep: str | None,
) -> tuple[dict[str, Finding], int]:
    """Each legal card, best first, and the number of worlds. The card `keep` never drops out."""
    kept = None if keep is None else worlds.cards.index(NUMBER[keep])
    findings, samples = survey(worlds, budget, scale, kept)
    cards = {PACK[worlds.cards[found.option]]: found for found in findings}
    # Of equal cards, the cheapest looks most natural and does least harm if the model is wrong.
    order = sorted(cards, key=lambda card: (cards[card].behind, view._points(card)))
    return {card: cards[card] for card in order}, samples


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
def _runner(worlds: Worlds, budget: Budget) -> Iterator[Callable[[list[_Batch]], Iterable[Tally]]]:
    def judge(batch: _Batch) -> Tally:
        seconds = budget.seconds_left()
        return worlds.run(*batch, seconds) if seconds > 0 else Tally()

    if budget.threads == 1:
        yield lambda batches: map(judge, batches)
        return
    pool = ThreadPoolExecutor(budget.threads)
    try:
        yield lambda batches: pool.map(judge, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _best(tally: Tally, options: range, best: int) -> int:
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


def _findings(tally: Tally, options: range, best: int, scale: Scale) -> list[Finding]:
    top = tally.measured(best, 0)[0][0]
    findings = []
    for option in options:
        facts, errors = tally.measured(option, 0 if tally.worlds > 1 else scale.surprise)
        facts = [round(fact, 10) for fact in facts]  # An exact value stays exact under weights.
        behind, behind_error = tally.lead(best, option, scale.surprise)
        behind = max(behind, 0)
        findings.append(
            Finding(option, top - behind, errors[0], behind, behind_error, facts, errors)
        )
    return sorted(findings, key=lambda finding: (finding.behind, finding.option != best))
