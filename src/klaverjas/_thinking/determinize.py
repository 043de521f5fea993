"""The determinization loop of both games: which worlds to judge, on which threads, until when."""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from threading import Event
from time import perf_counter

from damcore_support.checks import quoted, seed_number, whole_number
from damcore_support.machine import usable_cores

from .._core import Tally, Worlds
from ..limits import DEFAULT_SECONDS, MAX_SAMPLES, MAX_THREADS

# Advice reports on every option, so this share of its time goes to all of them alike.
EVEN_SHARE = 0.2
# Few worlds are possible late in a deal; each has then been drawn about this often.
ENOUGH_REPEATS = 500

_Batch = tuple[int, int, int]  # seed, worlds, options


class Budget:
    """The `Limits` of one decision, checked. Its time counts from now."""

    def __init__(
        self,
        time: float | None = None,
        samples: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
        stop: Event | None = None,
    ) -> None:
        self._started = perf_counter()
        if time is None:
            time = DEFAULT_SECONDS if samples is None else math.inf
        elif isinstance(time, bool) or not isinstance(time, Real) or not 0 < time < 1e9:
            raise ValueError(f"the time must be a number of seconds above 0, not {quoted(time)}")
        self.seconds = float(time)
        self.samples = None if samples is None else whole_number("samples", samples, 1, MAX_SAMPLES)
        self.threads = usable_cores()
        if threads is not None:
            self.threads = min(self.threads, whole_number("threads", threads, 1, MAX_THREADS))
        self.random = random.Random(None if seed is None else seed_number(seed))
        self.even_share = EVEN_SHARE
        self._stop = stop

    def seconds_left(self) -> float:
        if self._stop is not None and self._stop.is_set():
            return 0
        return self.seconds - (perf_counter() - self._started)


@dataclass(frozen=True)
class Scale:
    """`surprise` is a large swing in one world, and `trifle` a gain not worth more time."""

    surprise: float
    trifle: float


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
    """Whether knowing the option's true value is expected to gain more than a trifle."""
    lead, error = tally.lead(option, best, scale.surprise)
    chance_to_lead = math.erfc(-lead / error / math.sqrt(2)) / 2
    density = math.exp(-((lead / error) ** 2) / 2) / math.sqrt(math.tau)
    return lead * chance_to_lead + error * density > scale.trifle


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
