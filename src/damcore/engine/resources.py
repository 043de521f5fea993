"""How many threads and how much hash an analysis gets when its user has not said."""

from dataclasses import dataclass
from functools import partial

from damcore_support.machine import MAX_THREADS, MIB, free_memory, usable_cores

from .._weights import WeightsSource
from ..tables import MAX_PIECES
from ._engine import HASH_MB, TABLE_CACHE_MB, Engine

LARGEST_CHOSEN_HASH_MB = 512  # clearing more is a wait that users notice
# About what a thread writes to the transposition table.
_HASH_MB_PER_THREAD_SECOND = 16
_SHARE_OF_FREE_MEMORY = 0.25


@dataclass(frozen=True)
class Setup:
    """The limits of a search, and what the user has said of the engine for it."""

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    threads: int | None = None
    hash_mb: int | None = None
    weights: WeightsSource | None = None
    no_tables: bool = False
    table_cache_mb: int = TABLE_CACHE_MB
    engines: int = 1  # that share the machine

    def new_engine(self) -> Engine:
        """With all cores, or under a depth or node limit with one, so that results repeat.

        What is chosen here, and not by the user, gives way if the system refuses it.
        """
        make = partial(
            Engine,
            weights=self.weights,
            table_pieces=0 if self.no_tables else MAX_PIECES,
            table_cache_mb=self.table_cache_mb,
        )
        least = (self.threads or 1, self.hash_mb or HASH_MB)
        if self.depth or self.nodes:
            return make(*least)
        threads = self.threads or max(1, min(usable_cores() // self.engines, MAX_THREADS))
        try:
            engine = make(threads, self.hash_mb or hash_mb_for(threads, self.time, self.engines))
        except ValueError:
            engine = make(*least)
        engine._threads.are_required = self.threads is not None
        return engine


def hash_mb_for(threads: int, seconds: float | None, engines: int) -> int:
    """A power of two. Without `seconds` the search goes on until it is stopped."""
    written = threads * (seconds or float("inf")) * _HASH_MB_PER_THREAD_SECOND
    size = HASH_MB
    while size < min(written, LARGEST_CHOSEN_HASH_MB):
        if 2 * size * MIB * engines > free_memory() * _SHARE_OF_FREE_MEMORY:
            break
        size *= 2
    return size
