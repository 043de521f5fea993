# Reaching a running search from other threads.
#
# Uses: searcher, worker.

cimport cython
from libc.stdint cimport uint64_t

from native_platform cimport atomic_store, monotonic_ns


@cython.final
@cython.no_gc
cdef class Remote:
    """For the search that is set up now, and no later one. Dropping it stops that search."""

    cdef Searcher searcher
    cdef uint64_t number

    def __cinit__(self, Searcher searcher not None):
        self.searcher = searcher
        self.number = searcher.searches

    def __dealloc__(self):
        # Not a `__del__` in Python, which would swallow a Ctrl-C that arrived just then.
        self.signal_stop()

    cdef bint is_current(self) noexcept:
        return self.searcher is not None and self.number == self.searcher.searches

    cdef void signal_stop(self) noexcept:
        if self.is_current():
            atomic_store(&self.searcher.job.signals.stop, 1)

    def stop(self):
        self.signal_stop()

    def set_clock(self, uint64_t limit_ns, uint64_t target_ns):
        """Both count from now; 0 means none."""
        cdef Signals* signals = &self.searcher.job.signals
        if self.is_current():
            atomic_store(&signals.time_limit, 0)
            atomic_store(&signals.clock_started, monotonic_ns())
            atomic_store(&signals.time_limit, limit_ns)
            atomic_store(&signals.target_time, target_ns)
