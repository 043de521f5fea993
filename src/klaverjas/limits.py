"""What bounds the thinking of a computer player or a coach, in both games."""

from threading import Event
from typing import TypedDict

__all__ = ["DEFAULT_SECONDS", "MAX_SAMPLES", "MAX_THREADS", "Limits"]

DEFAULT_SECONDS = 0.5
MAX_SAMPLES = 10**9
MAX_THREADS = 1024


class Limits(TypedDict, total=False):
    """The keyword arguments that bound a decision.

    It ends after `time` seconds or `samples` sampled deals, whichever comes first, or when `stop`
    is set. With `samples` and `seed` the outcome is the same on any number of `threads`.
    """

    time: float | None
    samples: int | None
    threads: int | None
    seed: int | None
    stop: Event | None
