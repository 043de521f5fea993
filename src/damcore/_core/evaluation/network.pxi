# The evaluation network (docs/network.md): its weights in memory, and its incremental use.
#
# Uses: nothing.

import os

from damcore_support.machine import zeroed_memory

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uintptr_t
from libc.string cimport memcpy, memset

from damcore._core.position cimport LAST_BIT, WHITE, Bitboard, Position, bit
from native_platform cimport lowest_bit, popcount


cdef extern from "network_kernels.h" nogil:
    enum:
        WIDTH_STEP "DC_WIDTH_STEP"
        MAX_WIDTH "DC_MAX_WIDTH"
        SECOND "DC_SECOND"
        THIRD "DC_THIRD"
        HIDDEN_ONE "DC_HIDDEN_ONE"
        MAX_CHANGES "DC_MAX_CHANGES"
        WINDOWS "DC_WINDOWS"
        PATTERNS "DC_PATTERNS"

    ctypedef struct Head "dc_head":
        const int8_t* second_weights
        const int32_t* second_bias
        const int16_t* third_weights
        const int32_t* third_bias
        const int32_t* output_weights

    ctypedef struct Inputs "dc_inputs":
        int changes
        const int16_t* added[MAX_CHANGES]
        const int16_t* removed[MAX_CHANGES]
        const int8_t* patterns[WINDOWS]

    ctypedef struct Kernel "dc_kernel":
        const char* name
        int32_t (*evaluate)(const Head*, int16_t*, const Inputs*, int) noexcept nogil
        void (*arrange)(int8_t*, const int8_t*, int) noexcept nogil

    void look_up_patterns "dc_look_up_patterns"(const int8_t*, Bitboard, Bitboard, Inputs*) noexcept
    int32_t turned_pattern "dc_turned_pattern"(int32_t pattern) noexcept
    Kernel choose_kernel "dc_choose_kernel"(bint may_use_avx512) noexcept

cdef Kernel kernel = choose_kernel(os.environ.get("DAMCORE_BUILD") != "avx2")
KERNEL = kernel.name.decode()

cdef enum:
    PLANES = 4  # own men, other men, own kings, other kings
    NO_SQUARE = 63  # its row is all zeros
    MAX_BUCKETS = 16
    PIECE_COUNTS = 51
    CACHE_LINE = 64
    HUGE_PAGE = 1 << 21
    OUTPUT_PER_UNIT = 4 * HIDDEN_ONE


cdef struct Weights:
    int width
    const int16_t* rows[2][PLANES][64]  # by side to move: Black sees the board turned round
    const int16_t* first_bias
    const int8_t* pattern_rows[2]  # by side to move; NULL for a network without
    Head heads[MAX_BUCKETS]
    const int32_t* material  # for each bucket a constant, a man and a king, in score units
    const uint8_t* bucket_of  # by whether there is a king, then by the number of pieces

cdef struct Accumulator:
    # The first layer of the position that was last evaluated with this side to move. Evaluating
    # applies the difference, so making and unmaking moves costs nothing.
    Bitboard planes[PLANES]
    int16_t storage[MAX_WIDTH + CACHE_LINE]


cdef inline char* aligned(const void* address) noexcept nogil:
    return <char*>((<uintptr_t>address + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE)


cdef void reset_accumulator(Accumulator* accumulator, const Weights* weights) noexcept nogil:
    memset(accumulator.planes, 0, sizeof(accumulator.planes))
    memcpy(aligned(accumulator.storage), weights.first_bias, weights.width * sizeof(int16_t))


cdef inline int list_changes(
    Inputs* inputs, int count, const int16_t* const* rows, Bitboard* held, Bitboard pieces
) noexcept nogil:
    """Of one plane, which goes from `held` to `pieces`. Returns the new count."""
    cdef Bitboard added = pieces & ~held[0], removed = held[0] & ~pieces
    held[0] = pieces
    while added | removed:
        inputs.added[count] = rows[lowest_bit(added | bit(NO_SQUARE))]
        inputs.removed[count] = rows[lowest_bit(removed | bit(NO_SQUARE))]
        count += 1
        added &= added - 1
        removed &= removed - 1
    return count


cdef int network_evaluation(
    Accumulator* accumulator, const Weights* weights, const Position* position
) noexcept nogil:
    cdef Bitboard own = position.own, opp = position.opp, kings = position.kings
    cdef Bitboard* held = accumulator.planes
    cdef int bucket = weights.bucket_of[(kings != 0) * PIECE_COUNTS + popcount(own | opp)]
    cdef const int32_t* material = weights.material + 3 * bucket
    cdef int side = position.side, count, window
    cdef Inputs inputs
    if weights.pattern_rows[side] != NULL:
        look_up_patterns(weights.pattern_rows[side], own & ~kings, opp & ~kings, &inputs)
    else:
        for window in range(WINDOWS):
            inputs.patterns[window] = <const int8_t*>weights.rows[WHITE][0][NO_SQUARE]
    count = list_changes(&inputs, 0, weights.rows[side][0], &held[0], own & ~kings)
    count = list_changes(&inputs, count, weights.rows[side][1], &held[1], opp & ~kings)
    if kings | held[2] | held[3]:
        count = list_changes(&inputs, count, weights.rows[side][2], &held[2], own & kings)
        count = list_changes(&inputs, count, weights.rows[side][3], &held[3], opp & kings)
    inputs.changes = count
    return (
        kernel.evaluate(
            &weights.heads[bucket], <int16_t*>aligned(accumulator.storage), &inputs, weights.width
        )
        // OUTPUT_PER_UNIT
        + material[0]
        + material[1] * (popcount(own & ~kings) - popcount(opp & ~kings))
        + material[2] * (popcount(own & kings) - popcount(opp & kings))
    )


@cython.final
cdef class Network:
    """Weights ready for use; never changed, so any number of searches may share them."""

    cdef Weights weights
    cdef Py_buffer memory
    cdef char* unused

    def __cinit__(self, int width, int buckets, dict arrays not None):
        """`arrays` holds the bytes of each array that _weights.py names."""
        cdef int bucket, i
        if not (0 < width <= MAX_WIDTH and width % WIDTH_STEP == 0 and 0 < buckets <= MAX_BUCKETS):
            raise ValueError("this shape of network is not supported")
        room = sum(map(len, arrays.values())) + (len(arrays) + 1) * CACHE_LINE + 2 * MAX_WIDTH
        room += len(arrays.get("pattern_weights", b"")) + CACHE_LINE
        # The rows of the patterns are read all over, so huge pages save many page walks.
        PyObject_GetBuffer(zeroed_memory(room + -room % HUGE_PAGE), &self.memory, PyBUF_WRITABLE)
        self.unused = <char*>self.memory.buf + 2 * MAX_WIDTH  # after the row of zeros
        self.weights.width = width
        inputs = PLANES * (LAST_BIT + 1)
        self.link_rows(<int16_t*>self.keep(arrays["first_weights"], inputs * width * 2))
        self.weights.first_bias = <int16_t*>self.keep(arrays["first_bias"], width * 2)
        if "pattern_weights" in arrays:
            self.keep_patterns(arrays["pattern_weights"])
        self.weights.material = <int32_t*>self.keep(arrays["material"], buckets * 3 * 4)
        self.weights.bucket_of = <uint8_t*>self.keep(arrays["bucket_of"], 2 * PIECE_COUNTS)
        for i in range(2 * PIECE_COUNTS):
            if self.weights.bucket_of[i] >= buckets:
                raise ValueError("a position would use a bucket that does not exist")
        cdef Head first = Head(
            <int8_t*>self.keep(arrays["second_weights"], buckets * SECOND * width // 2),
            <int32_t*>self.keep(arrays["second_bias"], buckets * SECOND * 4),
            <int16_t*>self.keep(arrays["third_weights"], buckets * SECOND * THIRD * 2 * 2),
            <int32_t*>self.keep(arrays["third_bias"], buckets * THIRD * 4),
            <int32_t*>self.keep(arrays["output_weights"], buckets * THIRD * 4),
        )
        cdef const char* stored = <bytes>arrays["second_weights"]
        for bucket in range(buckets):
            i = bucket * SECOND * width // 2
            kernel.arrange(<int8_t*>first.second_weights + i, <const int8_t*>stored + i, width)
            self.weights.heads[bucket] = Head(
                first.second_weights + i,
                first.second_bias + bucket * SECOND,
                first.third_weights + bucket * SECOND * THIRD * 2,
                first.third_bias + bucket * THIRD,
                first.output_weights + bucket * THIRD,
            )

    def __dealloc__(self):
        PyBuffer_Release(&self.memory)

    cdef char* keep(self, bytes array, Py_ssize_t size) except NULL:
        """An aligned copy of an array that must have this size in bytes."""
        cdef char* copy = self.unused
        if len(array) != size:
            raise ValueError("an array does not fit the shape of the network")
        memcpy(copy, <char*>array, size)
        self.unused = aligned(copy + size)
        return copy

    cdef int keep_patterns(self, bytes array) except -1:
        """Black gets a copy in its own order, which saves turning the board round."""
        cdef char* rows = self.keep(array, WINDOWS * PATTERNS * SECOND)
        cdef char* turned = self.keep(array, WINDOWS * PATTERNS * SECOND)
        cdef int pattern
        for pattern in range(WINDOWS * PATTERNS):
            memcpy(turned + pattern * SECOND, rows + turned_pattern(pattern) * SECOND, SECOND)
        self.weights.pattern_rows[:] = [<int8_t*>rows, <int8_t*>turned]
        return 0

    cdef void link_rows(self, const int16_t* first_weights) noexcept:
        cdef int side, plane, square, seen_as
        for side in range(2):
            for plane in range(PLANES):
                for square in range(64):
                    seen_as = square if side == WHITE else LAST_BIT - square
                    self.weights.rows[side][plane][square] = (
                        first_weights + (plane * (LAST_BIT + 1) + seen_as) * self.weights.width
                        if square <= LAST_BIT else <int16_t*>self.memory.buf
                    )
