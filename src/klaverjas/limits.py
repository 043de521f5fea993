"""How hard a computer player or a coach thinks, in both games: its level and its limits."""

import math
import random
from threading import Event
from time import perf_counter
from typing import TypedDict

from damcore_support.catalogue import _
from damcore_support.checks import one_of, seconds, seed_number, whole_number
from damcore_support.machine import usable_cores

LEVELS = ("random", "rules", "flat", "full")
FLAT_WORLDS = 1000
DEFAULT_SECONDS = 0.5
MAX_SAMPLES = 10**9
MAX_THREADS = 1024
# Advice reports on every option, so this share of its time goes to all of them alike.
EVEN_SHARE = 0.2


class Limits(TypedDict, total=False):
    """The arguments of a `Budget`, for passing them on."""

    time: float | None
    samples: int | None
    threads: int | None
    seed: int | None
    stop: Event | None


class Budget:
    """The limits of one decision, checked. Its time counts from now.

    It ends after `time` seconds or `samples` sampled deals, whichever comes first, or when `stop`
    is set. With `samples` and `seed` the outcome is the same on any number of `threads`.
    """

    def __init__(
        self,
        time: float | None = None,
        samples: int | None = None,
        threads: int | None = None,
        seed: int | None = None,
        stop: Event | None = None,
    ) -> None:
        self._started = perf_counter()
        self.seconds = DEFAULT_SECONDS if samples is None else math.inf
        if time is not None:
            self.seconds = seconds("time", time)
        self.samples = None if samples is None else whole_number("samples", samples, 1, MAX_SAMPLES)
        self.threads = usable_cores()
        if threads is not None:
            self.threads = min(self.threads, whole_number("threads", threads, 1, MAX_THREADS))
        self.random = random.Random(None if seed is None else seed_number(seed))
        self.even_share = EVEN_SHARE
        self.has_clock = time is not None
        self.stop, self._has_seed = stop, seed is not None

    def seconds_left(self) -> float:
        if self.stop is not None and self.stop.is_set():
            return 0
        return self.seconds - (perf_counter() - self._started)

    def for_coach(self, view: object) -> None:
        """A coach repeats itself: it has no clock unless given one, and its view is its seed."""
        if not self.has_clock:
            self.seconds = math.inf
        if not self._has_seed:
            self.random.seed(repr(view))

    def for_player(self, level: str) -> None:
        self.even_share = 0  # A player reports nothing: only the choice matters.
        if level == "flat":
            self.samples = FLAT_WORLDS


def parse_level(level: object) -> str:
    """One of `LEVELS`, in any letter case; "café" is the level "rules"."""
    is_cafe = isinstance(level, str) and level.strip().lower() in ("cafe", "café")
    return "rules" if is_cafe else one_of(_("the level"), level, LEVELS)
