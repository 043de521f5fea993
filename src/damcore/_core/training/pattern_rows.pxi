# The rows that local patterns add to the second layer, forwards and backwards, for training.
#
# A sample touches 16 of a hundred thousand rows, so each is corrected at once, by Adagrad: rare
# patterns then take large steps, and common ones small.
#
# Uses: nothing.

from libc.math cimport sqrtf
from libc.stdint cimport int32_t, uint64_t

from damcore._core.position cimport WHITE
from native_platform cimport prefetch


cdef extern from "patterns.h" nogil:
    enum:
        WINDOWS "DC_WINDOWS"
        PATTERNS "DC_PATTERNS"
    void find_patterns "dc_find_patterns"(uint64_t, uint64_t, int32_t*) noexcept
    int32_t turned_pattern "dc_turned_pattern"(int32_t pattern) noexcept

cdef enum:
    ROW = 16
    LOOK_AHEAD = 4  # samples whose rows are on their way from memory

cdef int32_t turned[WINDOWS * PATTERNS]
cdef int each
for each in range(WINDOWS * PATTERNS):
    turned[each] = turned_pattern(each)


cdef int check_rows(
    const uint64_t[:, ::1] samples, const float[:, ::1] rows, const float[:, ::1] sums
) except -1:
    if (
        samples.shape[1] != 4 or rows.shape[0] != WINDOWS * PATTERNS or rows.shape[1] != ROW
        or sums.shape[0] != samples.shape[0] or sums.shape[1] != ROW
    ):
        raise ValueError("the arrays do not fit together")
    return 0


cdef inline void patterns_of(const uint64_t* sample, int32_t* patterns) noexcept nogil:
    cdef uint64_t own = sample[0] & ~sample[2]
    cdef int window
    find_patterns(own, sample[1] & ~sample[2] & ~own, patterns)
    if sample[3] >> 56 != WHITE:
        for window in range(WINDOWS):
            patterns[window] = turned[patterns[window]]


def add_patterns(
    const uint64_t[:, ::1] samples not None, const float[:, ::1] rows not None,
    float[:, ::1] sums not None,
):
    check_rows(samples, rows, sums)
    cdef int32_t patterns[LOOK_AHEAD][WINDOWS]
    cdef int32_t* slot
    cdef float total[ROW]
    cdef Py_ssize_t n, window, i
    with nogil:
        for n in range(-LOOK_AHEAD, samples.shape[0]):
            slot = patterns[(n + LOOK_AHEAD) % LOOK_AHEAD]
            if n >= 0:
                for i in range(ROW):
                    total[i] = sums[n, i]
                for window in range(WINDOWS):
                    for i in range(ROW):
                        total[i] += rows[slot[window], i]
                for i in range(ROW):
                    sums[n, i] = total[i]
            if n + LOOK_AHEAD < samples.shape[0]:
                patterns_of(&samples[n + LOOK_AHEAD, 0], slot)
                for window in range(WINDOWS):
                    prefetch(&rows[slot[window], 0])


def correct_patterns(
    const uint64_t[:, ::1] samples not None, float[:, ::1] rows not None,
    const float[:, ::1] errors not None, float[::1] squares not None, float rate, float limit,
):
    """`squares` has the squared errors that each row has met so far."""
    check_rows(samples, rows, errors)
    if squares.shape[0] != rows.shape[0]:
        raise ValueError("the arrays do not fit together")
    cdef int32_t patterns[WINDOWS]
    cdef float error[ROW]
    cdef float square, step
    cdef float* row
    cdef Py_ssize_t n, window, i
    with nogil:
        for n in range(samples.shape[0]):
            patterns_of(&samples[n, 0], patterns)
            square = 0
            for i in range(ROW):
                error[i] = errors[n, i]
                square += error[i] * error[i]
            for window in range(WINDOWS):
                squares[patterns[window]] += square
                step, row = rate / sqrtf(squares[patterns[window]]), &rows[patterns[window], 0]
                for i in range(ROW):
                    row[i] = max(-limit, min(limit, row[i] - step * error[i]))
